#include <atomic>
#include <memory>

#include "kedge/artm/artm.hpp"
#include "kedge/artm/online.hpp"
#include "kedge/artm/random_start.hpp"
#include "kedge/corpus/synthetic.hpp"
#include "kedge/regularizers/prior.hpp"
#include "kedge/scores/matching.hpp"
#include "support/naive_shares.hpp"

namespace kedge::test {
namespace {

/// Words alternate between two modalities in threes.
Index modality_of(Index word) { return word / 3 % 2; }

Vocabulary in_two_modalities(Index words) {
  std::vector<std::string> modalities;
  for (const Index word : detail::ids_in({0, words})) {
    modalities.emplace_back(modality_of(word) == 0 ? "text" : "tag");
  }
  return Vocabulary(std::vector<std::string>(modalities.size()), modalities);
}

}  // namespace

TEMPLATE_TEST_CASE("passes of leave-one-out EM are its formula, in every kernel set", "[artm]", float, double) {
  constexpr Index documents = 21;
  constexpr Index words = 50;
  const Index topics = GENERATE(1, 5, 13, 24, 32, 37, 300);
  const Kernels kernels = GENERATE(from_range(supported_kernels()));
  CAPTURE(topics, kernels);
  const Dense counts = random_counts(documents, words, 1);
  const detail::Collection corpus(Corpus<TestType>(counts, in_two_modalities(words)));
  const Execution execution = detail::resolve(Execution{.kernels = kernels});
  detail::TrainState<TestType> state(random_matrix(words, topics, 2).array().pow(4).matrix().cast<TestType>(),
                                     corpus.vocabulary());
  state.sizes = 200 / random_matrix(2, topics, 3).array();
  detail::keep_documents(execution, corpus, {}, state, detail::DocumentRows::counts);

  const Dense least_phi = Eigen::Vector2d(0.1, 0.3).replicate(1, topics);
  const Dense alpha = random_matrix(1, topics, 5) / 5;
  NaiveShares naive{counts,
                    state.phi.unpadded().template cast<double>(),
                    Dense(words, topics),
                    Eigen::ArrayXd(words),
                    Eigen::ArrayXd(words),
                    alpha.replicate(documents, 1)};
  for (Index w = 0; w < words; ++w) {
    naive.cost.row(w) = state.sizes.row(modality_of(w)).cwiseInverse();
    naive.beta[w] = least_phi(modality_of(w), 0);
    naive.token[w] = modality_of(w) == 0 ? 1 : 2.5;
  }

  const std::vector<Index> all = detail::ids_in({0, documents});
  detail::ShareStore shares(corpus, detail::ShareCode(topics));
  detail::PaddedMatrix<TestType> spare(words, topics);
  bool has_shares = false;
  for (const double word_share : {1.0, 1.5, 1.0, 0.0}) {
    CAPTURE(has_shares, word_share);
    const detail::Phase<TestType> phase{.rule = detail::rule_of<detail::LeaveOutRule, TestType>(
                                            {.tokens = {1, 2.5}, .word_share = word_share, .overshoot = 1.7}),
                                        .least_priors = {least_phi, alpha}};
    detail::WordCounts<TestType> found(words, topics);
    const detail::SweepTotals totals = detail::sweep(execution, phase, corpus, {}, state, found,
                                                     {.shares = &shares, .has_shares = has_shares, .spare = &spare})
                                           .totals;

    naive.log_likelihood = 0;
    if (has_shares && word_share > 0) {
      naive.pass_in_turns(state.sizes.colwise().sum().transpose(), {word_share, 1.7});
    }
    for (Index d = 0; d < documents && (!has_shares || word_share == 0); ++d) {
      has_shares ? naive.step(d, naive.h_of(d), naive.h_of(d).sum(), {}) : naive.open(d, alpha.transpose(), 1);
    }
    // Shares are kept to between 13 and 17 bits.
    CHECK_THAT(totals.likelihood.log, WithinRel(naive.log_likelihood, 1e-4));
    CHECK(distance(found.by_word.view(), naive.n_wt(all)) < 5e-3);
    has_shares = true;
  }

  // Where nothing is kept, two of six steps are plain, and the overshoot falls to 1.
  state.documents.reset();
  for (const double word_share : {0.0, 1.0}) {
    const detail::Phase<TestType> phase{.rule = detail::rule_of<detail::LeaveOutRule, TestType>(
                                            {.tokens = {1, 2.5}, .word_share = word_share, .steps = 6, .overshoot = 2}),
                                        .least_priors = {least_phi, alpha}};
    detail::WordCounts<TestType> found(words, topics);
    detail::sweep(execution, phase, corpus, {}, state, found);
    const bool lists = topics > 256;
    for (Index d = 0; d < documents; ++d) {
      naive.open(d, alpha.transpose(), 2, lists);
      for (const double overshoot : {2.0, 1.5, 1.0}) {
        naive.step(d, naive.h_of(d), 1, {.word_share = word_share, .overshoot = overshoot, .lists = lists});
      }
    }
    for (auto& [position, held] : naive.shares) {
      held = naive.listed(held);
    }
    CHECK(distance(found.by_word.view(), naive.n_wt(all)) < 5e-3);
  }
}

TEST_CASE("packed shares come back with their topics, and as precisely as their bits allow", "[artm]") {
  using Simd = detail::SimdOf<float, Kernels::portable>;
  const auto [topics, bits] =
      GENERATE(table<Index, int>({{40, 13}, {100, 12}, {256, 11}, {257, 17}, {1000, 16}, {65536, 10}}));
  const detail::ShareCode code(topics);
  detail::Random random(1);
  for (int trial = 0; trial < 50; ++trial) {
    detail::ShareList<float> given{};
    for (Index place = 0; place < detail::listed_places; ++place) {
      *given.topics.at(place) =
          static_cast<std::int32_t>((trial == 0 ? code.groups() - 1 : random.below(code.groups())) * 8 + place % 8);
      *given.shares.at(place) = trial == 0 ? 1 : static_cast<float>(random.below(1000)) / 1000;
    }
    std::array<detail::ShareUnit, 3> packed{};
    detail::ShareList<float> found{};
    code.pack<Simd>(given, packed.data());
    code.open<Simd>(packed.data(), found);
    CHECK(found.topics.numbers == given.topics.numbers);
    CHECK(distance(Eigen::Map<Eigen::VectorXf>(found.shares.at(0), 16),
                   Eigen::Map<Eigen::VectorXf>(given.shares.at(0), 16)) < std::ldexp(0.6, -bits));
  }
}

TEST_CASE("shortlists find the topics that all of them do, from a Theta too, and pause with the same bits", "[artm]") {
  const Dense planted = plant_topics({.words = 600, .topics = 60, .concentration = 0.02});
  const Counts<> counts = sample_corpus(planted, {.documents = 1500, .length = 40, .alpha = 0.03}).counts;
  Artm<float> plain(counts, Dense(planted.array() + 2.0 / 600));
  plain.run(2);
  const auto trainer = [&](Index shortlist) {
    return Artm<float>(counts, plain.state(), {.leave_one_out = true, .shortlist = shortlist});
  };
  Artm all = trainer(0);
  Artm listed = trainer(16);
  Artm paused = trainer(16);
  all.run(8);
  listed.run(3);
  paused.restore(listed.save());
  listed.run(5);
  paused.run(5);
  CHECK(paused.phi() == listed.phi());
  CHECK(paused.theta() == listed.theta());
  CHECK(has_distributions_in_columns(listed.theta().transpose()));
  CHECK(match_topics(listed.phi(), planted).mean_error < 1.02 * match_topics(all.phi(), planted).mean_error);
  CHECK((listed.theta() - all.theta()).cwiseAbs().rowwise().sum().mean() < 0.15);
  CHECK(listed.model().report().shortlist == 16);
  CHECK_THROWS_WITH(Artm<float>(counts, planted, {.shortlist = 8}), says("cannot go with `shortlist`"));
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
  CHECK(whole.history().size() == 7);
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
