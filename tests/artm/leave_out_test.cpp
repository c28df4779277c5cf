#include <atomic>
#include <memory>

#include "kedge/artm/artm.hpp"
#include "kedge/artm/online.hpp"
#include "kedge/corpus/synthetic.hpp"
#include "kedge/scores/matching.hpp"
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
  const Index topics = GENERATE(1, 5, 37);
  const Kernels kernels = GENERATE(from_range(supported_kernels()));
  const Dense sizes = 30 / random_matrix(2, topics, 3).array();
  const Dense least_prior = random_matrix(2, topics, 4) / 5;
  NaiveLeaveOut naive{random_counts(60, 70, 1),
                      random_matrix(70, topics, 2),
                      1.5 / sizes.array(),
                      least_prior.cwiseQuotient(sizes),
                      random_matrix(topics, 1, 5).array() / 5,
                      {1, 2.5}};
  std::vector<std::string> modalities(70);
  for (std::size_t w = 0; w < modalities.size(); ++w) {
    modalities[w] = w / 2 % 2 == 0 ? "text" : "tag";
  }
  const detail::Collection corpus(Corpus<TestType>(naive.counts, Vocabulary(std::vector<std::string>(70), modalities)));
  const Execution execution = detail::resolve(Execution{.kernels = kernels});
  detail::TrainState<TestType> state(naive.phi.cast<TestType>(), corpus.vocabulary());
  naive.phi = state.phi.unpadded().template cast<double>();
  state.sizes = sizes;
  detail::keep_documents(execution, corpus, {}, state);
  const double tolerance = std::same_as<TestType, float> ? 1e-3 : 1e-10;

  Dense n_td = (naive.counts.rowwise().sum() / static_cast<double>(topics)).replicate(1, topics);
  for (const bool from_phi : {false, true, true, false}) {
    const detail::Phase<TestType> phase{
        .rule = detail::rule_of<detail::LeaveOutRule, TestType>({{1, 2.5}, from_phi ? 1.5 : 0}),
        .least_priors = {least_prior, naive.alpha.transpose()}};
    detail::WordCounts<TestType> counts(70, topics);
    const detail::SweepTotals totals = detail::sweep(execution, phase, corpus, {}, state, counts).totals;
    state.documents->commit(detail::count_rows);  // NOLINT(*-optional-access)

    const Dense theta = by_rows(n_td.rowwise() + naive.alpha.matrix().transpose());
    const double likelihood = (naive.counts.array() * theta.lazyProduct(naive.phi.transpose()).array().log()).sum();
    CHECK_THAT(totals.likelihood.log, WithinRel(likelihood, tolerance));
    n_td = naive.sums(n_td, from_phi, false);
    CHECK(distance(counts.by_word.view(), naive.sums(n_td, from_phi, true)) < tolerance);
    const Dense used = n_td.array() / (n_td.array().rowwise() + naive.alpha.transpose());
    CHECK(distance(totals.prior_uses, used.colwise().sum().array() * naive.alpha.transpose()) < tolerance);
  }
}

TEST_CASE("leave-one-out EM pauses and goes on with the same bits, and survives a failed pass", "[artm]") {
  struct FailsOnce {
    std::shared_ptr<std::atomic<bool>> has_failed = std::make_shared<std::atomic<bool>>(false);
    void add_phi_term(PhiBlock<>& block) const {
      detail::require(block.pass != 5 || has_failed->exchange(true), "it fails");
    }
  };
  const Dense counts = random_counts(40, 30, 1);
  const ArtmOptions options{.leave_one_out = true};
  const FailsOnce functor;
  Artm first(counts, random_phi(30, 4), options, functor);
  first.run(3);
  Artm second(counts, random_phi(30, 4, 2), options, functor);
  second.restore(first.save());
  CHECK_THROWS_WITH(second.run(3), says("it fails"));
  second.run(2);
  second.finish();

  Artm whole(counts, random_phi(30, 4), options, functor);
  whole.run(6);
  whole.finish();
  CHECK(whole.history().size() == 9);
  CHECK(second.phi() == whole.phi());
  CHECK(second.theta() == whole.theta());
  CHECK(second.model().report() == whole.model().report());
  CHECK(has_distributions_in_columns(whole.theta().transpose()));
  CHECK(has_distributions_in_columns(first.phi()));

  CHECK_THROWS_WITH(Artm(Dense(counts.topRows(9)), first.phi(), options).restore(first.save()),
                    says("of other documents"));
  CHECK_THROWS_WITH(Artm(counts, random_phi(30, 5), options).restore(first.save()), says("of other words, topics"));
  CHECK_THROWS_WITH(Artm(counts, random_phi(30, 4), options, ExpLoss{}),
                    says("other than the logarithm cannot go with"));
  CHECK_THROWS_WITH(Artm(counts, random_phi(30, 4), {.recount = true, .leave_one_out = true}), says("recount"));
}

TEST_CASE("a restored trainer gives the model that was saved, pruned or not", "[artm]") {
  const Dense counts = random_counts(40, 30, 1);
  Artm em(counts, random_phi(30, 4), ArtmOptions::as_in_fit());
  Artm other = em;
  const auto check_restores = [&] {
    other.restore(em.save());
    CHECK(other.phi() == em.phi());
    CHECK(other.model().report() == em.model().report());
  };
  check_restores();
  em.run(100);
  check_restores();
  em.finish();
  check_restores();
  em.prune();
  check_restores();
}

TEST_CASE("leave-one-out EM compares only the perplexities of its own main passes", "[artm]") {
  const Dense counts = random_counts(40, 30, 1);
  const ArtmOptions options{.tolerance = 0.9, .leave_one_out = true};
  Artm plain(counts, random_phi(30, 4));
  plain.run(5);
  Artm resumed(counts, plain.state(), options);
  CHECK(!resumed.model().report().leave_one_out);
  resumed.run(3);
  CHECK(resumed.history().size() == 8);
  CHECK(resumed.model().report().leave_one_out);

  OnlineArtm online(random_phi(30, 4), {.em = options});
  online.run(counts, 3);
  CHECK(online.run(random_counts(40, 30, 2), 3) == StopReason::pass_limit);
  CHECK(online.model().inference().prior == std::vector(4, static_cast<double>(0.1F)));
}

TEST_CASE("a copy of a trainer goes on alone, and asking for costs changes nothing", "[artm]") {
  static_assert(std::copyable<OnlineArtm<>>);
  const Dense counts = random_counts(40, 30, 1);
  Artm em(counts, random_phi(30, 4), {.leave_one_out = true}, SparseTheta{2});
  em.run(3);
  Artm copy = em;
  CHECK(copy.pruning_costs().rows() == 30);
  copy.run(2);
  CHECK(em.history().size() == 3);
  em.run(2);
  CHECK(copy.phi() == em.phi());
}

TEST_CASE("online EM leaves tokens out too, and so fits short documents better", "[artm]") {
  const Dense phi = plant_topics({.words = 200, .topics = 10, .concentration = 0.5, .anchor_probability = 0.005});
  const Counts<> counts = sample_corpus(phi, {.documents = 4000, .length = 8, .alpha = 0.05}).counts;
  const auto error = [&](bool leave_one_out) {
    OnlineArtm<float> em(phi, {.batch_size = 200, .em = {.inner_steps = 5, .leave_one_out = leave_one_out}});
    em.run(counts, 10);
    CHECK(em.model().report().leave_one_out == leave_one_out);
    return match_topics(em.phi(), phi).mean_error;
  };
  CHECK(error(true) < 0.8 * error(false));
}

}  // namespace kedge::test
