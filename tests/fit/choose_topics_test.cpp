#include "kedge/fit/choose_topics.hpp"

#include "kedge/corpus/synthetic.hpp"
#include "kedge/fit.hpp"
#include "kedge/regularizers/decorrelation.hpp"
#include "kedge/scores/matching.hpp"
#include "support/testing.hpp"

namespace kedge::test {
namespace {

Corpus<> corpus_of_size(Index topics, Index documents = 300, Index length = 50) {
  return Corpus<>(
      sample_corpus(plant_topics({.words = 300, .topics = topics}), {.documents = documents, .length = length}).counts);
}

TEST_CASE("The automatic range closes in on any peak") {
  for (Index peak = 2; peak <= 224; ++peak) {
    detail::SizeRange range(2, 1000);
    Index best = 1000;
    Index tries = 0;
    while (const auto size = range.next(best)) {
      best = std::abs(*size - peak) < std::abs(best - peak) ? *size : best;
      ++tries;
    }
    CHECK(best == peak);
    CHECK(tries <= 25);
  }
}

TEST_CASE("Readability finds a planted number of topics") {
  CHECK(choose_topics(corpus_of_size(11, 1500, 15), {}).topics == 11);
  const auto choice = choose_topics(corpus_of_size(6), {});
  CHECK(choice.topics == 6);
  CHECK(choice.model.topics() == 6);
  CHECK(choice.model.report().documents == 300);
  CHECK(choice.model.report().anchors.size() == 6);
  CHECK(!choice.is_at_edge);
  CHECK(!choice.is_stopped);
  CHECK(choice.other_models.empty());
  CHECK(std::ranges::is_sorted(choice.table, {}, &SizeScores::topics));
  const SizeScores best = std::ranges::max(choice.table, {}, &SizeScores::score);
  CHECK(best.topics == 6);
  for (const SizeScores& row : choice.table) {
    const bool is_end = row.topics == choice.coarse || row.topics == choice.fine;
    if (is_end || row.topics < choice.coarse || row.topics > choice.fine) {
      CHECK((row.score > 0.75 * best.score) == is_end);
    }
  }
  CHECK((choice.coarse < 6 && choice.fine > 6));
  CHECK_THAT(best.score,
             WithinRel(best.coherence * std::sqrt(best.exclusivity - 1.0 / 6) * best.stability.value_or(0), 1e-12));
}

TEST_CASE("Sizes that share a projection get the topics of a fit of their own") {
  const Corpus<> corpus = corpus_of_size(6);
  const auto choice = choose_topics(corpus, {.sizes = {20, 6, 12, 6}, .keep_models = true});
  CHECK(choice.table.size() == 3);
  CHECK(choice.is_at_edge);
  CHECK(choice.other_models.size() == 2);
  CHECK(choice.other_models.at(12).topics() == 12);
  CHECK(match_topics(choice.model.phi(), fit(corpus, {.topics = 6}).phi()).mean_error < 0.01);
  CHECK(choose_topics(corpus, {.sizes = {2, 3}}).is_at_edge);
}

TEST_CASE("The perplexity rule holds out a tenth, and then fits all") {
  const Corpus<> corpus = corpus_of_size(6);
  const auto choice = choose_topics(corpus, {.sizes = {3, 6}, .rule = SizeRule::perplexity}, {.seed = 2});
  const auto split = split_documents(corpus, {.seed = 2});
  CHECK(choice.table[0].held_out_perplexity ==
        perplexity(fit(split.train, {.topics = 3, .seed = 2}), split.test).value);
  CHECK(!choice.table[0].stability);
  CHECK(distance(choice.model.phi(), fit(corpus, {.topics = 6, .seed = 2}).phi()) == 0);
}

TEST_CASE("A stopped choice gives the best size so far") {
  const Corpus<> corpus = corpus_of_size(6);
  for (const SizeRule rule : {SizeRule::readability, SizeRule::perplexity}) {
    const Index seen = rule == SizeRule::perplexity ? 270 : 300;
    for (const Control control : {Stop, StopNow}) {
      const auto on_size = [&](Index topics) { return topics == 6 ? control : Continue; };
      const auto choice = choose_topics(corpus, {.sizes = {3, 6}, .rule = rule, .on_size = on_size});
      CHECK(choice.is_stopped);
      CHECK(choice.topics == 3);
      CHECK(choice.model.report().documents == (control == Stop ? 300 : seen));
    }
    const auto cut = choose_topics(corpus, {.sizes = {3, 6}, .rule = rule}, {}, [](const PassReport&) { return Stop; });
    CHECK(cut.is_stopped);
    CHECK(cut.table.empty());
    CHECK(cut.model.topics() == 3);
  }
}

TEST_CASE("A choice of size respects guides, even with a seed that one document has") {
  Dense counts = random_counts(60, 40, 1);
  counts.col(0).setZero();
  counts(7, 0) = 1;
  const FitOptions options{.guides = {{.name = "rare", .seeds = {"#0"}}, {.background = true}, {}, {}}};
  const auto choice = choose_topics(counts, {}, options);
  CHECK(choice.table.front().topics == 4);
  CHECK(choice.model.topic_info()[0].name == "rare");
  CHECK_THROWS_WITH(choose_topics(counts, {.sizes = {3, 5}}, options), says("sizes must be at least 4"));
}

TEST_CASE("A choice of size passes on options, regularizers and modalities") {
  const Corpus<> corpus = corpus_of_size(6);
  const SizeOptions sizes{.sizes = {2, 6, 20}};
  CHECK(choose_topics(corpus, sizes, {.start = Start::random}).model.report().random_topics > 0);
  CHECK(choose_topics(corpus, sizes, {.learn_prior = true}).topics == 6);
  CHECK(choose_topics(corpus, sizes, {.batch_size = 50}).topics == 6);
  CHECK(seen_by(choose_topics(corpus, sizes, {}, Decorrelation{.tau = 1}).model).is_regularized);

  std::vector<std::string> words;
  std::vector<std::string> modalities;
  for (int w = 0; w < 300; ++w) {
    words.push_back(std::to_string(w));
    modalities.emplace_back(w < 250 ? "text" : "tags");
  }
  const auto tagged = choose_topics(Corpus<>(corpus, Vocabulary(words, modalities)), sizes);
  CHECK(tagged.topics == 6);
  CHECK(has_distributions_in_columns(tagged.model.only("tags").phi()));
}

TEST_CASE("A choice of size copes with a tiny corpus, or says why not") {
  CHECK(choose_topics(Dense{{1, 2, 0}, {0, 1, 3}}, {}).topics == 2);
  CHECK(choose_topics(Dense{{1, 0}, {0, 1}}, {.sizes = {1, 5}}).table.size() == 2);
  CHECK_THROWS_WITH(choose_topics(Dense{{1, 2}, {0, 0}}, {}), says("too few documents"));
  CHECK_THROWS_WITH(choose_topics(Dense{{1, 2}}, {.sizes = {0}}), says("sizes must be at least 1"));
}

}  // namespace
}  // namespace kedge::test
