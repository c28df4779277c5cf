#include "kedge/corpus/synthetic.hpp"
#include "kedge/regularizers/prior.hpp"
#include "support/reloading.hpp"
#include "support/testing.hpp"

namespace kedge::test {
namespace {

/// One step of EM, which returns n_td.
Eigen::ArrayXd naive_step(const Eigen::ArrayXd& counts, const Dense& phi, const Eigen::ArrayXd& prior,
                          Eigen::ArrayXd& theta) {
  Eigen::ArrayXd n_td = Eigen::ArrayXd::Zero(theta.size());
  for (Index w = 0; w < phi.rows(); ++w) {
    const Eigen::ArrayXd joint = phi.row(w).transpose().array() * theta;
    n_td += counts[w] * joint / joint.sum();
  }
  theta = (n_td + prior) / (n_td + prior).sum();
  return n_td;
}

Eigen::ArrayXd naive_shortlist(const Eigen::ArrayXd& counts, const Dense& phi, const Eigen::ArrayXd& prior, Index size,
                               int steps) {
  Eigen::ArrayXd theta = Eigen::ArrayXd::Ones(phi.cols());
  naive_step(counts, phi, prior, theta);
  const Eigen::ArrayXd n_td = naive_step(counts, phi, prior, theta);
  const std::vector<Index> chosen = detail::top_ids(detail::ids_in({0, phi.cols()}), size, [&](Index t) {
    const double octave = std::exp2(std::floor(std::log2(n_td[t])));
    return octave * std::floor(8 * n_td[t] / octave);
  });

  // Each column of `parts` is a narrow topic, as a mixture of the model's.
  Dense parts = Dense::Zero(phi.cols(), size + 1);
  parts.col(size) = theta;
  for (Index j = 0; j < size; ++j) {
    parts(detail::at(chosen, j), j) = 1;
    parts(detail::at(chosen, j), size) = 0;
  }
  parts = by_columns(parts);
  const Dense members = parts.cwiseSign().transpose();
  Eigen::ArrayXd narrow = members.lazyProduct(theta.matrix());
  for (int step = 3; step < steps; ++step) {
    naive_step(counts, phi.lazyProduct(parts), members.lazyProduct(prior.matrix()), narrow);
  }
  theta = parts.lazyProduct(narrow.matrix());
  naive_step(counts, phi, prior, theta);
  return theta;
}

}  // namespace

TEST_CASE("inference over a shortlist is its formulas", "[model]") {
  const Index size = GENERATE(1, 15, 16, 149);
  const Dense counts = random_counts(6, 900, 1);
  const Dense phi = by_columns(random_matrix(900, 150, 2).array().pow(20));
  const Eigen::ArrayXd prior = random_matrix(150, 1, 3);
  Dense expected(6, 150);
  for (Index d = 0; d < 6; ++d) {
    expected.row(d) = naive_shortlist(counts.row(d), phi, prior, size, 9);
  }
  const Model model(phi, {}, {.steps = 9, .prior = {prior.begin(), prior.end()}, .shortlist = size});
  for (const Kernels kernels : supported_kernels()) {
    CHECK(distance(model.transform(counts, {.execution = {.kernels = kernels}}), expected) < 1e-13);
  }
}

TEST_CASE("a shortlist stays close to steps over all topics, whatever documents came before", "[model]") {
  const Dense phi = plant_topics({.words = 2000, .topics = 400, .concentration = 0.02});
  const Counts<> counts = sample_corpus(phi, {.documents = 40, .length = 60, .length_spread = 1, .alpha = 0.01}).counts;
  const std::vector<double> prior(400, 0.025);
  const Model<> model(phi, {}, {.prior = prior, .shortlist = 127});
  const Matrix<> theta = model.transform(counts);
  const Matrix<> exact = model.with_inference({.prior = prior}).transform(counts);
  CHECK(theta != exact);
  CHECK((theta - exact).cwiseAbs().rowwise().sum().maxCoeff() < 0.05);
  CHECK(reloaded(model).inference() == model.inference());

  Inferencer<> used = model.inferencer();
  Matrix<> row(1, 400);
  for (Index d = counts.documents() - 1; d >= 0; --d) {
    used.infer(counts.document(d), {row.data(), 400});
    Inferencer<> copy = used;
    copy.infer(counts.document(d), {row.data(), 400});
    CHECK(row == theta.row(d));
  }
}

TEST_CASE("a shortlist is not used where it would be wrong or spare nothing", "[model]") {
  const Dense counts = random_counts(10, 30, 1);
  const Model exact(random_matrix(30, 8, 2));
  CHECK(exact.with_inference({.shortlist = 8}).transform(counts) == exact.transform(counts));
  CHECK(exact.with_inference({.shortlist = 2}).transform(counts, {}, SmoothTheta{1}) ==
        exact.transform(counts, {}, SmoothTheta{1}));
  CHECK(exact.with_inference({.steps = 2, .shortlist = 2}).transform(counts) ==
        exact.with_inference({.steps = 2}).transform(counts));
  CHECK_THROWS_WITH(exact.with_inference({.shortlist = -1}), says("inference.shortlist"));
}

TEST_CASE("a shortlist treats empty and emptied documents as steps over all topics do", "[model]") {
  const Dense phi{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 1}, {0, 0, 0, 0}};
  const Dense counts{{0, 0, 0, 0}, {0, 0, 0, 5}, {1, 0, 0, 0}, {3, 0, 1, 2}};
  const auto prior = GENERATE(std::vector<double>(), std::vector<double>{1, 2, 3, 3}, std::vector<double>(4, -2));
  TransformReport exact;
  TransformReport report;
  CHECK(distance(Model(phi, {}, {.prior = prior, .shortlist = 2}).transform(counts, {.report = &report}),
                 Model(phi, {}, {.prior = prior}).transform(counts, {.report = &exact})) < 1e-12);
  CHECK(report.empty_documents == exact.empty_documents);
  CHECK(report.emptied_documents == exact.emptied_documents);
}

TEST_CASE("a fit gives a shortlist to a smoothed model of many topics", "[fit]") {
  const Dense counts = random_counts(40, 30, 1);
  const auto shortlist_of = [&](FitOptions options, auto... regularizers) {
    options.passes = 1;
    options.start = Start::random;
    return fit(counts, options, regularizers...).inference().shortlist;
  };
  CHECK(shortlist_of({.topics = 128}) == 0);
  CHECK(shortlist_of({.topics = 129}) == 127);
  CHECK(shortlist_of({.topics = 129}, SparseTheta{0.1}) == 0);
  CHECK(shortlist_of({.topics = 129, .thetaless = true}) == 0);
  CHECK(shortlist_of({.topics = 129, .one_topic = true}) == 0);
}

}  // namespace kedge::test
