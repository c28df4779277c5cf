// The M-steps, diagnostics, pruning and thetaless training, against their mathematics.

#include "kedge/corpus/synthetic.hpp"
#include "kedge/regularizers/decorrelation.hpp"
#include "kedge/regularizers/prior.hpp"
#include "kedge/scores/sparsity.hpp"
#include "support/states.hpp"

namespace kedge::test {
namespace {

/// R = tau / 2 * the sum of the squares of both matrices.
struct Squares {
  double tau;

  void add_phi_term(PhiBlock<double>& block) const { block.term += tau * block.phi.square(); }
  void add_theta_term(ThetaRow<double>& row) const { row.term += tau * row.theta.square(); }
  [[nodiscard]] double value(const Snapshot<double>& model) const {
    return tau / 2 * (model.phi.square().sum() + model.theta.square().sum());
  }
};

/// n_wt and n_td.
std::pair<Dense, Dense> expected_counts(const Dense& counts, const ArtmState<double>& state) {
  const Dense z = counts.cwiseQuotient(state.theta.lazyProduct(state.phi.transpose()));
  return {state.phi.cwiseProduct(z.transpose().lazyProduct(state.theta)),
          state.theta.cwiseProduct(z.lazyProduct(state.phi))};
}

Diagnostics diagnostics_of(const PassReport& pass) {
  REQUIRE(pass.diagnostics.has_value());
  return pass.diagnostics.value_or(Diagnostics{});
}

}  // namespace

TEST_CASE("the gradient M-step adds the rate times dR(normalise(n))/dn, and priors as they are", "[artm]") {
  const Dense counts = random_counts(8, 9, 1).array() + 1;
  const auto start = random_state(counts, 3, 1);
  const auto [n_wt, n_td] = expected_counts(counts, start);
  const Dense r_wt =
      scaled_gradient(n_wt, [](const Dense& n) { return by_columns(n).squaredNorm(); }).cwiseQuotient(n_wt);
  const Dense r_td = scaled_gradient(n_td, [](const Dense& n) { return by_rows(n).squaredNorm(); }).cwiseQuotient(n_td);
  Artm em(counts, start, {.m_step = MStep::gradient, .gradient_rate = 7}, Squares{2}, SmoothPhi{0.5},
          SmoothTheta{0.25});
  em.run(1);
  CHECK(distance(em.phi(), by_columns(((n_wt + 7 * r_wt).array() + 0.5).max(0))) < 1e-8);
  CHECK(distance(em.theta(), by_rows(((n_td + 7 * r_td).array() + 0.25).max(0))) < 1e-8);
}

TEST_CASE("the unbiased M-step evaluates the term at the normalised counts, and moves up R", "[artm]") {
  const Dense counts = random_counts(8, 9, GENERATE(range<std::uint64_t>(1, 6))).array() + 1;
  const auto start = random_state(counts, 3, 1);
  const auto [n_wt, n_td] = expected_counts(counts, start);
  Artm em(counts, start, {.m_step = MStep::unbiased}, Squares{2});
  em.run(1);
  CHECK(distance(em.phi(), by_columns(n_wt + 2 * by_columns(n_wt).cwiseAbs2())) < 1e-14);
  CHECK(distance(em.theta(), by_rows(n_td + 2 * by_rows(n_td).cwiseAbs2())) < 1e-14);
  CHECK(em.regularization() > by_columns(n_wt).squaredNorm() + by_rows(n_td).squaredNorm());
}

TEST_CASE("every M-step keeps distributions and zeros under any strength", "[artm]") {
  const MStep m_step = GENERATE(MStep::standard, MStep::unbiased, MStep::gradient);
  const auto seed = GENERATE(range<std::uint64_t>(1, 9));
  const Matrix<> counts = random_counts(20, 25, seed).cast<float>();
  Matrix<> phi = random_phi(25, 5, seed);
  phi(3, 2) = 0;
  Artm em(counts, phi, {.m_step = m_step, .thetaless = seed % 2 == 0}, Decorrelation{std::pow(10, seed)},
          SparseTheta{0.01});
  em.run(40);
  CHECK(has_distributions_in_columns(em.phi()));
  CHECK(has_distributions_in_columns(em.theta().transpose()));
  CHECK(em.phi()(3, 2) == 0);
}

TEST_CASE("diagnostics follow their definitions, and change nothing", "[artm]") {
  const Dense counts = random_counts(8, 9, 2);
  const auto start = random_state(counts, 3, 1);
  Artm plain(counts, start, {}, Squares{2});
  Artm em(counts, start, {.diagnose = true}, Squares{2});
  const double before = em.regularization();
  plain.run(1);
  em.run(1);
  CHECK(em.phi() == plain.phi());
  CHECK(!plain.history()[0].diagnostics);

  const auto [n_wt, n_td] = expected_counts(counts, start);
  const Diagnostics found = diagnostics_of(em.history()[0]);
  const double gain = (n_wt.array() * (em.phi().array() / start.phi.array()).log()).sum() +
                      (n_td.array() * (em.theta().array() / start.theta.array()).log()).sum() + em.regularization() -
                      before;
  CHECK_THAT(found.objective, WithinRel(log_likelihood(counts, start.phi, start.theta) + before, 1e-13));
  CHECK_THAT(found.bound_gain, WithinRel(gain, 1e-12));
  CHECK(found.least_entry == std::min(em.phi().minCoeff(), em.theta().minCoeff()));
  CHECK_THAT(found.least_peak, WithinRel(std::min((n_wt + 2 * start.phi.cwiseAbs2()).colwise().maxCoeff().minCoeff(),
                                                  (n_td + 2 * start.theta.cwiseAbs2()).rowwise().maxCoeff().minCoeff()),
                                         1e-12));
  CHECK(found.revived_entries == 0);
}

TEST_CASE("L + R rises by at least the bound's gain, which smoothing never makes negative", "[artm]") {
  const auto seed = GENERATE(range<std::uint64_t>(1, 6));
  const Dense counts = random_counts(15, 20, seed);
  Artm em(counts, random_state(counts, 4, seed), {.diagnose = true}, SmoothPhi{0.2}, SmoothTheta{0.1});
  em.run(25);
  const std::vector<PassReport> history = em.history();
  for (std::size_t i = 1; i < history.size(); ++i) {
    const Diagnostics earlier = diagnostics_of(history[i - 1]);
    CHECK(earlier.bound_gain >= -1e-10);
    CHECK(diagnostics_of(history[i]).objective >= earlier.objective + earlier.bound_gain - 1e-9);
  }
}

TEST_CASE("diagnostics show revived zeros, truncation and emptying", "[artm]") {
  const Dense counts = random_counts(8, 9, 2).array() + 1;
  auto start = random_state(counts, 3, 1);
  start.phi(0, 0) = start.theta(1, 1) = 0;
  const auto first_pass = [&](const auto&... regularizers) {
    Artm em(counts, start, {.diagnose = true}, regularizers...);
    em.run(1);
    return diagnostics_of(em.history()[0]);
  };
  CHECK(first_pass(SmoothPhi{1}, SmoothTheta{1}).revived_entries == 2);
  CHECK(first_pass(SparsePhi{3}).bound_gain == -infinity);
  CHECK(first_pass(SparsePhi{1e6}).least_peak == 0);
  CHECK(first_pass(SparseTheta{1e6}).least_peak == 0);
}

TEST_CASE("an OBD cost is near the likelihood really lost", "[artm]") {
  const Dense counts = random_counts(30, 200, 1);
  Artm em(counts, random_state(counts, 4, 1), {}, SmoothPhi{0.1});
  em.run(30);
  const Dense costs = em.pruning_costs();
  const double whole = log_likelihood(counts, em.phi(), em.theta());
  for (Index i = 0; i < 40; ++i) {
    Dense without = em.phi();
    without(i) = 0;
    CHECK_THAT(costs(i), WithinAbs(whole - log_likelihood(counts, by_columns(without), em.theta()), 0.005));
  }
  CHECK(em.history().size() == 30);
}

TEST_CASE("a word's only topic and a topic's only word cost infinity", "[artm]") {
  Artm em(Dense{{1, 2, 3}, {3, 0, 1}}, Dense{{1, 1}, {0, 1}, {0, 1}});
  const Dense costs = em.pruning_costs();
  CHECK(costs(0, 0) == infinity);
  CHECK(costs(1, 1) == infinity);
  CHECK(costs(1, 0) == 0);
  em.prune({.percentile = 70});
  CHECK(has_distributions_in_columns(em.phi()));
}

TEST_CASE("pruning leaves every word a topic unless told otherwise", "[artm]") {
  const Dense counts = random_counts(10, 40, 1).array() + 0.1;
  Pruning harsh{.cost = GENERATE(PruningCost::obd, PruningCost::count), .min_cost = 4};
  const auto lost_words = [&] {
    Artm em(counts, random_state(counts, 5, 1));
    em.prune(harsh);
    CHECK(em.history()[0].pruned_entries == (em.phi().array() == 0).count());
    return (em.phi().rowwise().sum().array() == 0).count();
  };
  CHECK(lost_words() == 0);
  harsh.keep_every_word = false;
  CHECK(lost_words() > 0);
  CHECK_THROWS_WITH(Artm(counts, random_state(counts, 5, 1), {}, LogPowerLoss{2}).prune(),
                    says("`PruningCost::obd` cannot go with a loss"));
  CHECK_THROWS_WITH(Artm(counts, random_state(counts, 5, 1)).prune({.percentile = 101}), says("percentile"));
}

TEST_CASE("a thetaless step is Phi times the total derivative", "[artm]") {
  Dense counts = random_counts(9, 8, 3);
  counts.row(4).setZero();
  const Dense phi = random_phi<double>(8, 3);
  const Eigen::VectorXd lengths = counts.rowwise().sum().cwiseMax(1);
  const auto theta_of = [&](const Dense& x) -> Dense {
    return lengths.cwiseInverse().asDiagonal() * counts.lazyProduct(by_rows(x));
  };
  const auto objective = [&](const Dense& x) {
    return log_likelihood(counts, x, theta_of(x)) + x.squaredNorm() + theta_of(x).squaredNorm();
  };
  Artm em(counts, phi, {.thetaless = true}, Squares{2});
  em.run(1);
  CHECK(distance(em.phi(), by_columns(scaled_gradient(phi, objective).cwiseMax(0))) < 1e-8);

  const Model<double> model = em.model();
  CHECK(model.inference() == Inference::one_step());
  CHECK(distance(model.transform(counts.topRows(4)), theta_of(model.phi()).topRows(4)) < 1e-14);
  CHECK_THROWS_WITH(Artm(counts, phi, {.inner_steps = 2, .thetaless = true}), says("cannot go with `inner_steps`"));
  CHECK_THROWS_WITH(Artm(counts, phi, {.thetaless = true}, ExpLoss{}), says("`thetaless` cannot go with a loss"));
}

TEST_CASE("pruning, thetaless and the other M-steps give the same bits at any thread count", "[artm]") {
  const Counts<> counts = sample_corpus(plant_topics({.words = 700}), {.documents = 900}).counts;
  const bool thetaless = GENERATE(false, true);
  const auto state_with = [&](int threads) {
    Artm em(counts, random_phi(700, 21),
            {.execution = {.threads = threads}, .m_step = MStep::gradient, .thetaless = thetaless, .diagnose = true},
            Decorrelation{10});
    em.run(3);
    em.prune({.cost = thetaless ? PruningCost::count : PruningCost::obd, .min_cost = 0.1, .percentile = 5});
    return em.state();
  };
  CHECK(state_with(1).phi == state_with(3).phi);
  CHECK(state_with(1).history == state_with(3).history);
}

}  // namespace kedge::test
