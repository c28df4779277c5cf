#include "support.hpp"

namespace release_1_1 {

TEST_CASE("1.1: words that tell topics apart, and words that do not", "[1.1]") {
  const kedge::Model<> model(floats({{0.4, 0.4}, {0.35, 0}, {0.25, 0.05}, {0, 0.55}}),
                             kedge::Vocabulary({"the", "rope", "tide", "oven"}));
  const kedge::BackgroundWords background = kedge::background_words(model, {0.5, 0.5}, {.threshold = 0.1});
  CHECK(background.ids == Ids{0});
  CHECK(lists(Numbers{background.word_share, background.token_share}, {0.25, 0.4}));
  CHECK(kedge::background_words(model, {0.5, 0.5}, {.threshold = 0.7, .reverse = true}).ids == Ids{0, 1, 2, 3});

  CHECK(kedge::frex_words(model, 0, 1).at(0).text == "rope");
  CHECK(kedge::all_frex_words(model, 1).at(1).at(0).id == 3);
  const kedge::TopicScores scores = kedge::exclusivity(model, 1);
  CHECK(lists(scores.by_topic, {1 / (0.7 / 0.5 + 0.3), 1}));
}

TEST_CASE("1.1: twins, junk and drift go by the numbers of topics", "[1.1]") {
  const kedge::Model<> model = three_topics();
  CHECK(kedge::likely_twins(model).empty());
  Floats phi = Floats::Zero(12, 4);
  for (Index i = 0; i < phi.size(); ++i) {
    phi(i / 4, i % 4) = model.phi()(i / 4, std::array<Index, 4>{0, 2, 1, 2}.at(static_cast<std::size_t>(i % 4)));
  }
  const kedge::Model<> other(phi, model.vocabulary(), {}, {.topic_shares = {0, 0.25, 0.5, 0.25}});
  const kedge::Twins twins = kedge::likely_twins(other, {.threads = 1}).at(0);
  CHECK((twins.first == 1 && twins.second == 3 && is_near(twins.similarity, 1)));
  CHECK(kedge::likely_junk(other).at(0).topic == 0);
  CHECK_FALSE(kedge::likely_junk(other, three_themes(), {.threads = 1}).at(0).reason.empty());

  const std::vector<kedge::TopicDrift> drift = kedge::topic_drift(model, other);
  REQUIRE(drift.size() == 3);
  CHECK(lists(Numbers{drift[0].distance, drift[0].top_overlap, drift[1].distance, drift[1].top_overlap}, {0, 1, 1, 0}));
  CHECK((!drift[0].changed_subject && drift[1].changed_subject));
}

TEST_CASE("1.1: labels are scored on the documents that have one", "[1.1]") {
  const kedge::Model<> model(floats({{1, 0}, {0, 1}, {1, 0}, {0, 1}}),
                             kedge::Vocabulary({"rope", "oven", "sea", "food"}, {"text", "text", "tag", "tag"}));
  const kedge::Corpus<> corpus =
      corpus_of("a |text rope |tag sea\nb |text rope |tag sea\nc |text rope |tag food\nd |text oven\n");
  const kedge::LabelPrecision precision = kedge::label_precision(model, corpus, "tag", {.threads = 1});
  CHECK(lists(Numbers{precision.value, precision.balanced}, {2.0 / 3, 0.5}));
  CHECK(precision.documents == 3);
}

TEST_CASE("1.1: typical documents are rows, and no two are the same", "[1.1]") {
  const kedge::Corpus<> corpus = corpus_of("a oven:90\nb rope:90 anchor:9\nc rope:90 anchor:9\nd rope:60 oven:30\n");
  const Ids rows = kedge::typical_documents(two_topics().transform(corpus), corpus, 0, 2);
  CHECK((rows == Ids{1, 3} || rows == Ids{2, 3}));
}

TEST_CASE("1.1: topics meet in documents, and words in windows", "[1.1]") {
  const kedge::Corpus<> pairs = corpus_of("a anchor rope\nb rope anchor\nc bread zebra\n", {.keep_order = true});
  const kedge::WindowCoherence npmi = kedge::c_npmi(two_topics(), pairs, {.top = 2, .window = 2});
  CHECK(lists(npmi.scores.by_topic, {1, 0}));
  CHECK(npmi.absent_words == Ids{3});
  CHECK(lists(kedge::c_v(two_topics(), pairs, {.top = 2, .window = 2}).scores.by_topic, {1, 0}));

  const Doubles together = kedge::topic_cooccurrence(three_topics(), three_themes(), {.threads = 1});
  CHECK(holds(together, {{1.0 / 3, 0, 0}, {0, 1.0 / 3, 0}, {0, 0, 1.0 / 3}}, 0.03));
}

}  // namespace release_1_1
