// What `fit` does differently with many topics or many documents.

#include <set>

#include "kedge/fit.hpp"
#include "kedge/regularizers/decorrelation.hpp"
#include "kedge/regularizers/document_graph.hpp"
#include "kedge/regularizers/prior.hpp"
#include "kedge/regularizers/scheduled.hpp"
#include "kedge/regularizers/topic_selection.hpp"
#include "kedge/scores/perplexity.hpp"
#include "support/blocks.hpp"
#include "support/naive_shares.hpp"
#include "support/reloading.hpp"

namespace kedge::test {
namespace {

/// Subjects that share no words, each with topics of its own.
Counts<> of_subjects(Index subjects, Index topics_each, Index documents_each, std::uint64_t seed) {
  constexpr Index words_each = 300;
  detail::CountsBuilder<float> all(subjects * words_each);
  for (Index subject = 0; subject < subjects; ++subject) {
    const Dense phi = plant_topics(
        {.words = words_each, .topics = topics_each, .concentration = 0.03, .seed = detail::to_size(subject)});
    const Counts<> counts =
        sample_corpus(phi, {.documents = documents_each, .length = 30, .alpha = 0.02, .seed = seed}).counts;
    for (Index d = 0; d < documents_each; ++d) {
      const Document<float> document = counts.document(d);
      for (Index i = 0; i < document.size(); ++i) {
        all.add(subject * words_each + detail::at(document.words, i),
                static_cast<double>(detail::at(document.counts, i)));
      }
      all.end_document();
    }
  }
  return std::move(all).finish();
}

detail::Census census_of(Index documents, Index nonzeros, Index words) {
  return {.documents = documents, .nonzeros = nonzeros, .word_totals = Eigen::VectorXd::Ones(words)};
}

/// n_wt of some documents, each after two plain steps, its first shares, steps that overshoot and one that does not.
Dense naive_batch_counts(NaiveShares& naive, const std::vector<Index>& ids, bool is_last) {
  for (const Index d : ids) {
    naive.open(d, naive.alpha.row(d).transpose(), 2);
    for (const double overshoot : is_last ? std::vector{2.5, 1.75, 1.0} : std::vector{2.5, 1.0}) {
      naive.step(d, naive.h_of(d), 1, {.overshoot = overshoot});
    }
  }
  return naive.n_wt(ids);
}

}  // namespace

TEST_CASE("anchors within groups are as good as anchors all at once, where fit switches", "[fit]") {
  const Corpus<> corpus(of_subjects(8, 32, 800, 1));
  const Counts<> held_out = of_subjects(8, 32, 100, 2);
  const Model<> at_once = fit(corpus, {.topics = 256});
  const Model<> in_groups = fit(corpus, {.topics = 257, .execution = {.threads = 1}});
  CHECK(at_once.report().anchor_groups == 0);
  CHECK(in_groups.report().anchor_groups > 1);
  CHECK(in_groups.report().random_topics == 0);
  CHECK(perplexity(in_groups, held_out).value < 1.02 * perplexity(at_once, held_out).value);
  const Model<> streamed = fit(InBlocks{corpus}, {.topics = 257, .execution = {.threads = 3}});
  CHECK(streamed.phi() == in_groups.phi());
  CHECK(reloaded(streamed).report() == in_groups.report());
}

TEST_CASE("given anchors keep their topics among groups, and the rest are random where groups run out", "[fit]") {
  const Corpus<> corpus = of_four_topics(300, 20);
  const Model<> model = fit(corpus, {.topics = 300, .passes = 3, .anchors = {2, 0}});
  const FitReport& report = model.report();
  CHECK(report.anchors.at(0) == Anchor(2));
  CHECK(report.anchors.at(1) == Anchor(0));
  CHECK(report.anchor_groups > 0);
  CHECK(report.random_topics == 300 - std::ssize(report.anchors));
  CHECK(report.shortlist == 0);
  std::set<Index> words;
  for (const Anchor& anchor : report.anchors) {
    words.insert(anchor.words.front());
  }
  CHECK(words.size() == report.anchors.size());
  CHECK(has_distributions_in_columns(model.phi()));
}

TEST_CASE("a large group of boilerplate leaves its share of the anchors to the others", "[fit]") {
  const Counts<> subjects = of_subjects(8, 32, 300, 1);
  detail::CountsBuilder<float> counts(subjects.words() + 30);
  for (Index d = 0; d < subjects.documents(); ++d) {
    counts.append(subjects.document(d));
    for (Index w = subjects.words(); w < subjects.words() + 30; ++w) {
      counts.add(w, 1);
    }
    counts.end_document();
  }
  const Model<> model = fit(std::move(counts).finish(), {.topics = 257, .passes = 0});
  CHECK(model.report().anchor_groups > 1);
  CHECK(model.report().random_topics == 0);
}

TEST_CASE("topic selection drops topics from shortlists and dealt batches too", "[fit]") {
  const Corpus<> corpus = of_four_topics(600, 40);
  const auto [shortlist, batches] = GENERATE(table<Index, Index>({{0, 0}, {6, 0}, {0, 3}, {6, 3}}));
  CAPTURE(shortlist, batches);
  const FitOptions options{.topics = 12, .passes = 60, .shortlist = shortlist, .dealt_batches = batches};
  CHECK(fit(corpus, options, TopicSelection{0.5}).without_unused_topics().topics() == 4);
}

TEST_CASE("the memory limit counts the shares, and Theta only if it is kept", "[fit]") {
  const Corpus<> corpus = of_four_topics(2000, 10);
  FitOptions options{.topics = 200, .passes = 2, .execution = {.max_memory_gib = 0.003}};
  CHECK(fit(corpus, options).topics() == 200);
  CHECK_THROWS_WITH(fit(corpus, options, SmoothTheta{0.1}), says("would need"));
  options.execution.max_memory_gib = 0.0008;
  CHECK_THROWS_WITH(fit(corpus, options), says("non-zeros"));
  CHECK_THROWS_WITH(fit(of_four_topics(200, 10), {.topics = 65537, .start = Start::random}),
                    says("up to 65536 topics"));
}

TEST_CASE("a deal gives each document to one hand, and every hand a part of each stretch of the corpus", "[fit]") {
  const Corpus<> corpus = of_four_topics(103, 20);
  const detail::Deal in_memory(detail::to_collection<float>(corpus), 10, 1);
  const detail::Deal on_disk(detail::to_collection<float>(InBlocks{corpus, 7}), 10, 1);
  std::multiset<Index> dealt;
  for (Index hand = 0; hand < 10; ++hand) {
    const std::vector<Index> ids = in_memory.ids(hand);
    for (Index round = 0; round < 10; ++round) {
      CHECK(ids.at(detail::to_size(round)) / 10 == round);
    }
    dealt.insert(ids.begin(), ids.end());
    for (const auto* deal : {&in_memory, &on_disk}) {
      CHECK(deal->documents(hand).census().word_totals == select_documents(corpus, ids).word_totals());
    }
  }
  CHECK(std::vector(dealt.begin(), dealt.end()) == detail::ids_in({0, 103}));
  CHECK(in_memory.ids(0) != detail::Deal(detail::Collection(corpus), 10, 2).ids(0));
}

TEST_CASE("a sample is drawn from the whole corpus", "[fit]") {
  const detail::Collection corpus(Corpus<>(of_subjects(2, 2, 2000, 1)));
  const detail::Census sample = detail::sample_of(corpus, 0.25, 1).census();
  CHECK_THAT(sample.word_totals.head(300).sum(), WithinRel(500.0 * 30, 0.15));
  CHECK_THAT(sample.word_totals.tail(300).sum(), WithinRel(500.0 * 30, 0.15));
}

TEST_CASE("a fit in dealt batches is the naive one", "[fit]") {
  const Corpus<> corpus = of_four_topics(90, 20);
  const Dense counts = corpus.to_sparse().cast<double>();
  const detail::Collection collection(corpus);
  const detail::Deal deal(collection, 5, 1);
  const detail::Scale scale = detail::scale_of(collection, {});
  const detail::Priors least = detail::em_defaults::least_priors(scale.times(0.4), 4);
  const Dense start = fit(corpus, {.topics = 4, .passes = 0}).phi().cast<double>();
  NaiveShares naive{counts,
                    start,
                    Dense::Zero(120, 4),
                    Eigen::ArrayXd::Zero(120),
                    Eigen::ArrayXd::Ones(120),
                    least.theta.matrix().replicate(90, 1)};

  Dense n_wt = start * counts.sum() / 4;
  Index hand = 0;
  double learned = 0;
  for (const int pass : {1, 2, 3}) {
    const bool is_last = pass == 3;
    Dense seen = Dense::Zero(120, 4);
    for (Index batch = 0; batch < (is_last ? 5 : 3); ++batch) {
      if (learned > 4 * least.theta.sum() || (batch == 0 && !is_last)) {
        detail::TrainState<float> state(naive.phi.cast<float>(), {});
        state.topic_tokens = n_wt.colwise().sum();
        learned = prior_from_moments(detail::resolve(Execution{}), deal.documents(hand % 5), state, {}).sum();
        naive.alpha.setConstant(std::max(1.15 * learned / 4, least.theta[0]));
      }
      const std::vector<Index> ids = deal.ids(hand++ % 5);
      const Dense fresh = naive_batch_counts(naive, ids, is_last);
      seen += fresh;
      n_wt = is_last ? Dense(seen * counts.sum() / seen.sum()) : 0.3 * n_wt + 0.7 * fresh * counts.sum() / fresh.sum();
      naive.phi = by_columns(n_wt.array() + least.phi(0, 0));
    }
  }
  const double smoothing = detail::em_defaults::priors(scale, 4, true).phi(0, 0);
  const Model<> model = fit(corpus, {.topics = 4, .passes = 3, .dealt_batches = 5});
  CHECK(distance(model.phi(), by_columns(n_wt.array() + smoothing)) < 1e-5);
}

TEST_CASE("dealt batches fit a sorted corpus as well as whole passes do", "[fit]") {
  const Counts<> counts = of_subjects(4, 3, 2000, 1);
  const Counts<> held_out = of_subjects(4, 3, 200, 2);
  const Model<> dealt = fit(counts, {.topics = 12, .dealt_batches = 12});
  CHECK(dealt.report().stop_reason == StopReason::converged);
  CHECK_THAT(perplexity(dealt, held_out).value,
             WithinRel(perplexity(fit(counts, {.topics = 12}), held_out).value, 0.01));
  CHECK_THROWS_WITH(fit(counts, {.topics = 2, .dealt_batches = 8001}), says("8001 dealt batches for 8000 documents"));
  CHECK_THROWS_WITH(update(dealt, counts, {.dealt_batches = 2}), says("cannot go with `update()`"));
}

TEST_CASE("fit deals a corpus that has enough for each topic, unless something needs whole passes", "[fit]") {
  const detail::Census large = census_of(200'000, 10'000'000, 20'000);
  const auto batches = [](const detail::Census& census, const FitOptions& options, const auto&... functors) {
    const auto features = detail::features_of(options, {}) | features_of(detail::Policies<float>::of(functors...));
    const bool leaves_out = !features.has(detail::feature::plain_em) && !reason_for_plain_em(features, census);
    return batches_to_deal(options, features, leaves_out, census);
  };
  CHECK(batches(large, {.topics = 100}) == 20);
  CHECK(batches(large, {.topics = 100}, Decorrelation{1}, SparseTheta{0.1}) == 20);
  CHECK(batches(large, {.topics = 333}) == 6);
  CHECK(batches(large, {.topics = 334}) == 0);
  CHECK(batches(census_of(20'000, 10'000'000, 20'000), {.topics = 100}) == 0);
  CHECK(batches(census_of(200'000, 10'000'000, 200'000), {.topics = 100}) == 0);

  CHECK(batches(large, {.topics = 100, .passes = 5}) == 20);
  CHECK(batches(large, {.topics = 100, .start = Start::random}) == 0);
  CHECK(batches(large, {.topics = 100, .thetaless = true}) == 0);
  CHECK(batches(large, {.topics = 100, .dealt_batches = 0}) == 0);
  CHECK(batches(large, {.topics = 100}, DocumentGraph{1, Graph(Dense::Ones(2, 2))}) == 0);
  CHECK(batches(large, {.topics = 100}, Scheduled(SparsePhi{0.1}, ramp(2, 3))) == 0);
}

}  // namespace kedge::test
