#include "kedge/artm/artm.hpp"

#include "kedge/artm/random_start.hpp"
#include "kedge/corpus/synthetic.hpp"
#include "kedge/regularizers/decorrelation.hpp"
#include "kedge/regularizers/prior.hpp"
#include "support/states.hpp"

namespace kedge::test {
namespace {

/// One pass with dense matrices, straight from the formulas, with `beta` added to n_wt and `alpha` to n_td.
ArtmState<double> naive_pass(const Dense& n, ArtmState<double> state, const ArtmOptions& options, double beta,
                             double alpha) {
  auto& [phi, theta, history] = state;
  if (options.reset_theta) {
    theta.setConstant(1 / static_cast<double>(theta.cols()));
  }
  const auto z = [&](bool fast) { return fast ? n : Dense(n.cwiseQuotient(theta.lazyProduct(phi.transpose()))); };
  const auto word_counts = [&](bool fast) { return Dense(phi.cwiseProduct(z(fast).transpose().lazyProduct(theta))); };
  const bool fast_pass = options.fast_passes > 0;
  Dense n_wt;
  for (int step = 0; step < options.inner_steps; ++step) {
    const bool fast = fast_pass || step < options.fast_steps;
    n_wt = word_counts(fast);
    const Dense n_td = n.rowwise().sum().asDiagonal() * by_rows(theta.cwiseProduct(z(fast).lazyProduct(phi)));
    theta = by_rows(n_td.array() + alpha);
  }
  if (options.recount) {
    n_wt = word_counts(fast_pass);
  }
  phi = by_columns((n_wt * n.sum() / n_wt.sum()).array() + beta);
  return state;
}

struct Reciprocal {
  [[nodiscard]] static double derivative(double s) { return 1 / s; }
};

struct Constant {
  double value;
  [[nodiscard]] double derivative(double /*s*/) const { return value; }
};

struct PhiPoison {
  double value;
  void add_phi_term(PhiBlock<double>& block) const { block.term(0, 0) += block.pass == 3 ? value : 0; }
};

struct ThetaPoison {
  double value;
  std::string name = "poison";
  void add_theta_term(ThetaRow<double>& row) const { row.term[1] += row.pass == 3 && row.document == 5 ? value : 0; }
};

/// Checks all that a functor is shown against the state before the pass.
struct Witness {
  const Dense* counts;
  const ArtmState<double>* before;

  void add_phi_term(const PhiBlock<double>& block) const {
    CHECK(distance(block.all_phi, before->phi) == 0);
    CHECK(distance(block.phi, before->phi.middleRows(block.first_word, block.phi.rows())) == 0);
    CHECK(distance(block.counts.rowwise().sum().transpose(),
                   counts->colwise().sum().segment(block.first_word, block.phi.rows())) < 1e-10);
    CHECK_THAT(block.topic_counts.sum(), WithinRel(counts->sum(), 1e-12));
  }

  void add_theta_term(const ThetaRow<double>& row) const {
    CHECK(distance(row.all_theta, before->theta) == 0);
    CHECK((distance(row.theta, before->theta.row(row.document)) == 0) == (row.step == 1));
    CHECK_THAT(row.counts.sum(), WithinRel(counts->row(row.document).sum(), 1e-12));
  }
};

}  // namespace

TEST_CASE("every setting of the trainer matches the dense formulas", "[artm]") {
  const Dense counts = random_counts(20, 900, 1);  // some documents span two runs of the kernel
  const auto [inner_steps, fast_steps] = GENERATE(std::pair{1, 0}, std::pair{4, 0}, std::pair{4, 3});
  const bool reset_theta = GENERATE(false, true);
  const bool recount = GENERATE(false, true);
  const int fast_passes = GENERATE(0, 1);
  const ArtmOptions options{.inner_steps = inner_steps,
                            .reset_theta = reset_theta,
                            .recount = recount,
                            .fast_passes = fast_passes,
                            .fast_steps = fast_steps};
  CAPTURE(inner_steps, fast_steps, reset_theta, recount, fast_passes);
  const auto start = random_state(counts, 5, 2);
  Artm em(counts, start, options, SmoothPhi{.tau = 0.3}, SmoothTheta{.tau = 0.7});
  em.run(1);
  const auto expected = naive_pass(counts, start, options, 0.3, 0.7);
  CHECK(distance(em.phi(), expected.phi) < 1e-14);
  CHECK(distance(em.theta(), expected.theta) < 1e-13);
  CHECK(em.history()[0].fast == (fast_passes == 1));
}

TEST_CASE("a corpus of several blocks matches the dense formulas", "[artm]") {
  const Dense counts = random_counts(70000, 6, 1).array() + 1;
  const auto start = random_state(counts, 3, 2);
  Artm em(counts, start);
  em.run(1);
  const auto expected = naive_pass(counts, start, {}, 0, 0);
  CHECK(distance(em.phi(), expected.phi) < 1e-12);
  CHECK(distance(em.theta(), expected.theta) < 1e-12);
}

TEST_CASE("plain EM never lowers the likelihood, and keeps distributions", "[artm]") {
  const auto seed = GENERATE(range<std::uint64_t>(1, 13));
  detail::Random random(seed);
  const Index documents = 2 + random.below(40);
  const Dense counts = random_counts(documents, 5 + random.below(40), seed) * (seed % 2 == 0 ? 1 : 0.37);
  Artm em(counts, random_state(counts, 1 + random.below(20), seed));
  double previous = -infinity;
  em.run(30, [&](const PassReport& pass) {
    CHECK(pass.log_likelihood >= previous - 1e-9);
    previous = pass.log_likelihood;
  });
  CHECK(has_distributions_in_columns(em.phi()));
  CHECK(has_distributions_in_columns(em.theta().transpose()));
}

TEST_CASE("threads, pauses and restarts change no bit", "[artm]") {
  const Counts<> counts = sample_corpus(plant_topics({.words = 700}), {.documents = 900}).counts;
  const auto make = [&](const ArtmState<float>& start, int threads) {
    return Artm(counts, start, {.inner_steps = 2, .fast_passes = 1, .execution = {.threads = threads}},
                Decorrelation{.tau = 100}, SparseTheta{.tau = 0.1});
  };
  const ArtmState<float> start{.phi = random_phi(700, 21)};
  auto whole = make(start, 1);
  whole.run(6);
  auto first = make(start, 2);
  first.run(1);
  first.run(2);
  auto second = make(first.state(), 5);
  second.run(3);
  CHECK(second.phi() == whole.phi());
  CHECK(second.theta() == whole.theta());
  CHECK(second.history() == whole.history());
}

TEST_CASE("a run says why it ended", "[artm]") {
  const Counts<> counts = sample_corpus(plant_topics({.words = 100, .topics = 4}), {.documents = 300}).counts;
  Artm em(counts, random_phi(100, 4), {.tolerance = 1e-3});
  CHECK(em.run(2) == StopReason::pass_limit);
  CHECK(em.run(9, [](const auto& pass) { return pass.pass == 3 ? Stop : Continue; }) == StopReason::observer);
  CHECK(em.history().size() == 3);
  CHECK(em.run(500) == StopReason::converged);
  CHECK(em.model().report().stop_reason == StopReason::converged);
  const std::vector<PassReport> history = em.history();
  CHECK_THAT(history.back().perplexity, WithinRel(history[history.size() - 2].perplexity, 1e-3));
}

TEST_CASE("the perplexity has settled when its changes are small and not growing", "[artm]") {
  const auto has_settled = [](const std::vector<double>& perplexities) {
    return detail::has_settled(perplexities, 0.01);
  };
  CHECK(has_settled({200, 100, 99.5, 99.4}));
  CHECK(has_settled({100, 100.5, 100.6}));
  CHECK(!has_settled({200, 100, 99.9}));
  CHECK(!has_settled({100, 99.9, 99.5}));
  CHECK(!has_settled({100, 100}));
  CHECK(!has_settled({infinity, 100, 100}));
}

TEST_CASE("a user's loss takes the same path as the built-in one with its derivative", "[artm]") {
  const Dense counts = random_counts(20, 30, 1);
  const auto phi_with = [&](auto loss) {
    Artm em(counts, random_state(counts, 4, 1), {.inner_steps = 2}, SmoothPhi{.tau = 0.1}, loss);
    em.run(3);
    return em.phi();
  };
  CHECK(distance(phi_with(Reciprocal{}), phi_with(LogLoss{})) < 1e-14);
  CHECK(distance(phi_with(Constant{5}), phi_with(FastLoss{})) < 1e-14);
  CHECK_THROWS_WITH(phi_with(Constant{-1}), says("negative derivative"));
  CHECK_THROWS_WITH(phi_with(Constant{nan}), says("the loss gave NaN or infinity in pass 1"));
}

TEST_CASE("what sparsing empties is left unregularized and counted", "[artm]") {
  Dense counts = random_counts(12, 10, 3);
  counts.row(4).setZero();
  const auto start = random_state(counts, 3, 1);
  Artm plain(counts, start);
  Artm emptied(counts, start, {}, SparsePhi{.tau = 1e6}, SparseTheta{.tau = 1e6});
  plain.run(4);
  emptied.run(4);
  CHECK(distance(emptied.phi(), plain.phi()) < 1e-14);
  CHECK(distance(emptied.theta(), plain.theta()) < 1e-14);
  CHECK(emptied.history().back().emptied_topics == 3);
  CHECK(emptied.history().back().emptied_documents == 11);
  CHECK(plain.history().back().emptied_documents == 0);
}

TEST_CASE("a topic that no document uses keeps its words", "[artm]") {
  const Dense counts = random_counts(12, 10, 3);
  auto start = random_state(counts, 3, 1);
  start.theta.col(2).setZero();
  Artm em(counts, start);
  em.run(2);
  CHECK(em.phi().col(2) == start.phi.col(2));
  CHECK(em.history().back().emptied_topics == 1);
}

TEST_CASE("a word of probability zero is skipped, counted and charged", "[artm]") {
  Artm em(Dense{{3, 1, 2}}, Dense{{1}, {1}, {0}});
  em.run(1);
  CHECK(distance(em.phi(), Dense{{0.75}, {0.25}, {0}}) < 1e-15);
  CHECK(em.history()[0].zero_probabilities == 1);
  CHECK_THAT(em.history()[0].log_likelihood, WithinRel(4 * std::log(0.5) + 2 * std::log(probability_floor), 1e-14));
}

TEST_CASE("harsh regularizers and collapse never give NaN", "[artm]") {
  const auto seed = GENERATE(range<std::uint64_t>(1, 21));
  detail::Random random(seed);
  const auto tau = [&](double decades) { return std::pow(10, decades * random.uniform() - 2); };
  const Matrix<> counts = random_counts(25, 30, seed).cast<float>();
  const ArtmOptions options{
      .inner_steps = 2, .fast_passes = seed % 3 == 0 ? 30 : 0, .flush_below = seed % 2 == 0 ? 1e-16 : 0};
  Artm em(counts, random_phi(30, 7, seed), options, SparsePhi{tau(4)}, SparseTheta{tau(4)}, Decorrelation{tau(10)});
  em.run(60);
  CHECK(has_distributions_in_columns(em.phi()));
  CHECK(has_distributions_in_columns(em.theta().transpose()));
  CHECK(std::isfinite(em.history().back().perplexity));
}

TEST_CASE("a functor that gives NaN or infinity is named, and the last good state stays", "[artm]") {
  const Dense counts = random_counts(12, 10, 3);
  const auto start = random_state(counts, 3, 1);
  Artm good(counts, start);
  good.run(2);
  const double value = GENERATE(as<double>{}, nan, infinity, -infinity);
  Artm by_phi(counts, start, {}, SmoothPhi{.tau = 0}, PhiPoison{value});
  Artm by_theta(counts, start, {}, ThetaPoison{value});
  CHECK_THROWS_WITH(by_phi.run(5), "regularizer 2 gave NaN or infinity in pass 3");
  CHECK_THROWS_WITH(by_theta.run(5), "poison gave NaN or infinity in pass 3");
  for (const auto* em : {&by_phi, &by_theta}) {
    CHECK(em->phi() == good.phi());
    CHECK(em->theta() == good.theta());
    CHECK(em->model().report().topic_shares == good.model().report().topic_shares);
    CHECK(em->history() == good.history());
  }
}

TEST_CASE("functors see the previous state, their ids and the counts", "[artm]") {
  const Dense counts = random_counts(6, 300, 3);
  const auto start = random_state(counts, 3, 1);
  Artm(counts, start, {.inner_steps = 2, .execution = {.threads = 1}}, Witness{&counts, &start}).run(1);
}

TEST_CASE("misuse of the trainer names the argument", "[artm]") {
  const Dense counts = Dense::Ones(2, 3);
  const Dense phi = Dense::Ones(3, 2);
  CHECK_THROWS_WITH(Artm(counts, Dense::Ones(2, 3)), says("3 rows, got 2 x 3"));
  CHECK_THROWS_WITH(Artm(counts, Dense{{1, 0}, {1, 0}, {1, 0}}), says("topic 1 of phi is all zeros"));
  CHECK_THROWS_WITH(Artm(counts, phi * nan), says("phi(0, 0)"));
  CHECK_THROWS_WITH(Artm(counts, ArtmState<double>{phi, Dense::Ones(2, 3)}), says("theta must be documents x topics"));
  CHECK_THROWS_WITH(Artm(counts * 0, phi), says("no tokens"));
  CHECK_THROWS_WITH(Artm(counts, phi, {.inner_steps = 0}), says("inner_steps must be at least 1"));
  CHECK_THROWS_WITH(Artm(counts, phi, {.fast_steps = 1}), says("fast_steps must be from 0 to 0"));
  CHECK_THROWS_WITH(Artm(counts, phi, {}, SparsePhi{.tau = -1}), says("SparsePhi.tau"));
  CHECK_THROWS_WITH(Artm(counts, phi).run(-1), says("passes"));
}

}  // namespace kedge::test
