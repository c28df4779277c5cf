#include "kedge/artm/leave_out_step.hpp"

#include "support/testing.hpp"

namespace kedge::test {
namespace {

struct NaiveLeaveOut {
  Dense counts;
  Dense phi;
  /// Modalities x topics. Words alternate between the modalities in pairs.
  Dense cost;
  Dense least_phi;
  Eigen::ArrayXd alpha;
  std::array<double, 2> tokens;

  [[nodiscard]] Eigen::ArrayXd weights(const Dense& n_td, Index d, Index w, bool from_phi) const {
    const Index m = w / 2 % 2;
    const Eigen::ArrayXd h = n_td.row(d).transpose().array() + alpha;
    Eigen::ArrayXd word = phi.row(w).transpose();
    const Eigen::ArrayXd q = word * h / (word * h).sum();
    if (from_phi) {
      word = (word - counts(d, w) * q * cost.row(m).transpose().array()).max(least_phi.row(m).transpose().array());
    }
    return word * (h - std::min(counts(d, w), detail::at(tokens, m)) * q).max(alpha);
  }

  /// The next n_td, or n_wt.
  [[nodiscard]] Dense sums(const Dense& n_td, bool from_phi, bool by_word) const {
    Dense out = Dense::Zero(by_word ? counts.cols() : counts.rows(), phi.cols());
    for (Index d = 0; d < counts.rows(); ++d) {
      for (Index w = 0; w < counts.cols(); ++w) {
        const Eigen::ArrayXd p = weights(n_td, d, w, from_phi);
        out.row(by_word ? w : d) += (counts(d, w) * p / p.sum()).matrix().transpose();
      }
    }
    return out;
  }
};

}  // namespace

TEMPLATE_TEST_CASE("the leave-one-out step is its formula, in every kernel set", "[artm]", float, double) {
  using Padded = detail::PaddedMatrix<TestType>;
  const Index topics = GENERATE(1, 5, 37);
  const Kernels kernels = GENERATE(from_range(supported_kernels()));
  const NaiveLeaveOut naive{
      random_counts(60, 70, 1),          by_columns(random_matrix(70, topics, 2)), random_matrix(2, topics, 3) / 20,
      random_matrix(2, topics, 4) / 300, random_matrix(topics, 1, 5).array() / 5,  {1, 2.5}};
  std::vector<std::string> modalities(70);
  for (std::size_t w = 0; w < modalities.size(); ++w) {
    modalities[w] = w / 2 % 2 == 0 ? "text" : "tag";
  }
  const detail::Collection corpus(Corpus<TestType>(naive.counts, Vocabulary(std::vector<std::string>(70), modalities)));
  detail::LeaveOutStep<TestType> step(corpus, topics, {.kernels = kernels});
  const Padded phi(naive.phi);
  const Padded cost(naive.cost);
  const Padded least_phi(naive.least_phi);
  const Padded alpha(naive.alpha.transpose());
  const double tolerance = std::same_as<TestType, float> ? 1e-3 : 1e-10;

  Dense n_td = Dense::Zero(60, topics);
  for (const bool from_phi : {false, true, true, false}) {
    typename detail::LeaveOutStep<TestType>::Call call{phi, alpha, {}, 1};
    for (const Index m : {0, 1}) {
      call.left_out.push_back({from_phi ? cost.data(m) : nullptr, least_phi.data(m), alpha.data(),
                               static_cast<TestType>(detail::at(naive.tokens, m))});
    }
    Padded n_wt(70, topics);
    const detail::LeaveOutTotals totals = step.run(call, n_wt);

    const Dense theta = by_rows(n_td.rowwise() + naive.alpha.matrix().transpose());
    const double likelihood = (naive.counts.array() * theta.lazyProduct(naive.phi.transpose()).array().log()).sum();
    CHECK_THAT(totals.likelihood.log, WithinRel(likelihood, tolerance));
    n_td = naive.sums(n_td, from_phi, false);
    CHECK(distance(n_wt.view(), naive.sums(n_td, from_phi, true)) < tolerance);
    const Dense used = n_td.array() / (n_td.array().rowwise() + naive.alpha.transpose());
    CHECK(distance(totals.uses, used.colwise().sum().array() * naive.alpha.transpose()) < tolerance);
  }
}

}  // namespace kedge::test
