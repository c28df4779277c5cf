#include "kedge/fit/add_topics.hpp"
#include "kedge/fit/add_words.hpp"
#include "kedge/io/vowpal_wabbit.hpp"
#include "kedge/regularizers/prior.hpp"
#include "kedge/scores/drift.hpp"
#include "kedge/scores/matching.hpp"
#include "support/blocks.hpp"
#include "support/files.hpp"
#include "support/reloading.hpp"

namespace kedge::test {
namespace {

/// Four topics, of which the first year has three. Words from 200 on are new in the second: ten are topic 0's, and ten
/// the new topic's.
struct TwoYears {
  static Dense topics_of_both() {
    Dense phi = Dense::Zero(220, 4);
    phi.topRows(200) = plant_topics({.words = 200, .topics = 4});
    phi.block(200, 0, 10, 1).setConstant(0.005);
    phi.block(210, 3, 10, 1).setConstant(0.03);
    return by_columns(phi);
  }

  /// Topic t grows from planted topic t.
  [[nodiscard]] Model<> first_model(FitOptions options = {}, const Regularizers<>& regularizers = {}) const {
    options.topics = 3;
    options.guides = {{.name = "a", .seeds = {"w0"}}, {.name = "b", .seeds = {"w1"}}, {.name = "c", .seeds = {"w2"}}};
    return fit(first, options, regularizers);
  }

  /// The l1 distance from the planted topic of the same number, over the words of `numbered_words`.
  [[nodiscard]] double error_of(const Model<>& model, Index topic) const {
    double error = 0;
    for (Index w = 0; w < planted.rows(); ++w) {
      const auto id = model.vocabulary().find(detail::concat('w', w));
      error += std::abs(planted(w, topic) - (id ? static_cast<double>(model.phi()(*id, topic)) : 0));
    }
    return error;
  }

  Dense planted = topics_of_both();
  Corpus<> first{sample_corpus(planted.topLeftCorner(200, 3), {.documents = 300, .length = 60}).counts,
                 numbered_words(200)};
  Corpus<> second{sample_corpus(planted, {.documents = 400, .length = 60, .seed = 2}).counts, numbered_words(220)};
};

Corpus<> corpus_of_lines(const std::string& lines) {
  std::istringstream in(lines);
  return read_vowpal_wabbit(in);
}

std::string joined_spellings(const Model<>& model) {
  std::string all;
  for (const std::string& word : model.vocabulary().spellings()) {
    all += word + ' ';
  }
  return all;
}

Dense counts_behind(const Model<>& model) {
  const Vocabulary vocabulary = model.vocabulary();
  return detail::unsmoothed(model.phi(), seen_by(model), modality_ids_of(vocabulary),
                            detail::smoothed_sizes(seen_by(model), modality_ids_of(vocabulary), model.words()))
      .unpadded()
      .cast<double>();
}

Corpus<> with_words_reversed(const Corpus<>& corpus) {
  std::vector<Index> ids = detail::ids_in({0, corpus.words()});
  std::vector<std::string> words = corpus.vocabulary().spellings();
  std::ranges::reverse(ids);
  std::ranges::reverse(words);
  return detail::renumbered(corpus, ids, corpus.words(), Vocabulary(words));
}

}  // namespace

TEST_CASE_METHOD(TwoYears, "adding words keeps the old counts, and gives each new word one token", "[fit]") {
  const Model<> old = first_model();
  const Model<> grown = add_words(old, second);
  REQUIRE(grown.vocabulary() == numbered_words(220));
  const Dense counts = counts_behind(grown);
  CHECK(distance(counts.topRows(200), counts_behind(old)) < 0.02);
  CHECK(distance(counts.bottomRows(20).rowwise().sum(), Dense::Ones(20, 1)) < 1e-3);
  CHECK(counts.block(200, 0, 10, 1).mean() > 0.6);
  CHECK(add_words(grown, second).phi() == grown.phi());
}

TEST_CASE_METHOD(TwoYears, "a new subject gets a new topic, and the old topics stay", "[fit]") {
  const int kind = GENERATE(range(0, 6));
  CAPTURE(kind);
  const Regularizers<> regularizers = kind == 1 ? Regularizers<>().add(SparsePhi{0.05}) : Regularizers<>();
  Model<> old = first_model({.thetaless = kind == 2, .pruning = kind == 3 ? std::optional(Pruning{}) : std::nullopt},
                            regularizers);
  if (kind >= 4) {
    old =
        Model<>(old.phi(), old.vocabulary(), old.inference(), kind == 4 ? old.report() : FitReport(), old.topic_info());
  }
  const Model<> grown = reloaded(add_topics(add_words(old, second), second, 1));
  const Model<> newer = update(grown, second, {}, regularizers);
  REQUIRE(newer.topics() == 4);
  for (Index t = 0; t < 4; ++t) {
    CHECK(error_of(newer, t) < (old.report().thetaless ? 0.25 : 0.2));
  }
  CHECK(newer.phi().block(200, 0, 10, 1).sum() > 0.015);
  CHECK(newer.topic_info()[2].name == "c");
  CHECK(newer.topic_info()[3] == TopicInfo{});
  CHECK(std::ranges::none_of(topic_drift(old, newer), &TopicDrift::changed_subject));
}

TEST_CASE_METHOD(TwoYears, "adding topics changes neither the old ones nor the tokens seen", "[fit]") {
  const Model<> old = add_words(first_model(), second);
  const Model<> grown = add_topics(old, second, 2);
  CHECK(grown.phi().leftCols(3) == old.phi());
  CHECK(add_topics(first_model(), second, 2).phi() == grown.phi());
  CHECK(add_topics(reloaded(add_words(first_model(), second, {.max_words = 205})), second, 1).words() == 205);
  CHECK(grown.inference().prior.size() == old.inference().prior.size() / 3 * 5);
  CHECK(update(grown, second).report().tokens == update(old, second).report().tokens);
  CHECK_THROWS_WITH(add_topics(old, second, -1), says("count"));
  CHECK_THROWS_WITH(add_topics(old, Dense::Zero(1, old.words()), 1), says("no tokens that the model knows"));
}

TEST_CASE_METHOD(TwoYears, "streamed documents add the same words and topics", "[fit]") {
  const Model<> old = first_model();
  const DiskCorpus<> streamed(InBlocks{second, 70});
  CHECK(add_topics(add_words(old, streamed), streamed, 1).phi() == add_topics(add_words(old, second), second, 1).phi());
}

TEST_CASE_METHOD(TwoYears, "a frozen topic takes no new words, and is frozen in a fit like its model", "[fit]") {
  const Model<> old = fit(first, {.topics = 3, .guides = {frozen_topic(first_model(), 0)}});
  for (const Model<>& newer : {update(add_topics(add_words(old, second), second, 1), second),
                               fit(second, {.topics = 4, .guides = topics_like(old)})}) {
    CHECK(newer.topic_info()[0].frozen);
    CHECK(distance(newer.phi().col(0).head(200), old.phi().col(0)) < 1e-7);
    CHECK(newer.phi().col(0).tail(20).sum() == 0);
    CHECK(error_of(newer, 3) < 0.4);
  }
}

TEST_CASE("new words pass the filter that the model remembers", "[fit]") {
  const Corpus<> old = corpus_of_lines("1 | the a b\n2 | the a once\n3 | the b c\n4 | the c\n5 | the\n6 | the\n");
  const Corpus<> fresh = corpus_of_lines("1 | news the once a\n2 | news the once rare\n3 | news b\n4 | news c\n");
  const WordFilter filter{.min_documents = 2, .max_share = 0.5};
  const Model<> model =
      reloaded(GENERATE(true, false) ? fit(filter_words(old, filter).corpus, {.topics = 2})
                                     : fit(filter_words(DiskCorpus<>(InBlocks{old}), filter).corpus, {.topics = 2}));
  AddWordsReport report;
  // "news" is in 4 of all the 10 documents. "the" is in only half of the new ones, but is known to be common.
  const Model<> grown = add_words(model, fresh, {.report = &report});
  CHECK(joined_spellings(grown) == "a b c news once ");
  CHECK(report.knew_filter);
  CHECK(std::vector{report.added, report.too_rare, report.too_common} == std::vector<Index>{2, 1, 1});
  // The second night gives "rare" its second document.
  CHECK(joined_spellings(add_words(reloaded(update(grown, fresh)), fresh)) == "a b c news once rare ");

  CHECK(joined_spellings(add_words(model, fresh, {.max_words = 4, .report = &report})) == "a b c news ");
  CHECK(report.over_limit == 1);
  CHECK(joined_spellings(add_words(model, fresh, {.min_documents = 1, .max_share = 1})) == "a b c news the once rare ");
  CHECK_THROWS_WITH(add_words(model, fresh, {.max_share = 2}), says("max_share"));
  CHECK_THROWS_WITH(add_words(model, Dense::Ones(2, 3)), says("need spellings"));
}

TEST_CASE("new words join their own modality, and only the main one is filtered", "[fit]") {
  const Corpus<> old =
      corpus_of_lines("1 |text a b c |tag x\n2 |text a b c |tag x\n3 |text d e |tag y\n4 |text d e |tag y\n");
  const Corpus<> fresh = corpus_of_lines("1 |text a b z rare |tag t |author me\n2 |text a c z |tag x\n");
  const Model<> model =
      fit(filter_words(old, {.min_documents = 2}).corpus, {.topics = 2, .modality_weights = {{"tag", 3}}});
  AddWordsReport report;
  const Model<> newer = update(add_topics(add_words(model, fresh, {.report = &report}), fresh, 1), fresh);
  CHECK(joined_spellings(newer.only("text")) == "a b c d e z ");
  CHECK(joined_spellings(newer.only("tag")) == "x y t ");
  CHECK(report.without_place == 1);
  CHECK(distance(newer.phi().colwise().sum(), Dense::Constant(1, 3, 2)) < 1e-5);
  CHECK(newer.inference().modality_weights == model.inference().modality_weights);
  const Model<> grown = add_words(model, fresh);
  CHECK_THAT(counts_behind(grown).row(grown.vocabulary().find("t", "tag").value_or(0)).sum(), WithinRel(3, 1e-3));
}

TEST_CASE("words without spellings join by their ids in the input", "[fit]") {
  const Dense old{{1, 4, 4, 0}, {0, 4, 4, 0}, {0, 0, 4, 4}, {0, 0, 4, 4}};
  const Dense fresh{{2, 4, 0, 0, 0, 1, 3}, {2, 4, 0, 0, 0, 0, 3}};
  const Model<> bare = fit(old, {.topics = 2});
  CHECK(update(add_words(bare, fresh), fresh).words() == 7);
  CHECK_THROWS_WITH(add_words(bare, fresh, {.min_documents = 2}), says("bare columns"));

  const Model<> filtered = fit(filter_words(old, {.min_documents = 2, .remember_ids = true}).corpus, {.topics = 2});
  AddWordsReport report;
  const Model<> newer = update(add_words(filtered, fresh, {.report = &report}), fresh);
  REQUIRE(newer.words() == 4);
  CHECK(newer.vocabulary().label(3) == "#6");
  CHECK(std::vector{report.too_rare, report.without_place} == std::vector<Index>{1, 1});
  CHECK(topic_drift(filtered, add_words(filtered, fresh))[0].distance < 0.1);
}

TEST_CASE_METHOD(TwoYears, "a fit like a model keeps its numbers and names, in other words and with more topics",
                 "[fit]") {
  const Model<> old = first_model();
  const FitOptions way = GENERATE(FitOptions{}, FitOptions{.start = Start::random}, FitOptions{.batch_size = 100},
                                  FitOptions{.leave_one_out = false});
  FitOptions options = way;
  options.topics = 4;
  options.guides = topics_like(old);
  const Model<> newer = fit(with_words_reversed(second), options);
  for (Index t = 0; t < 4; ++t) {
    CHECK(error_of(newer, t) < 0.2);
  }
  CHECK(newer.topic_info()[1] == old.topic_info()[1]);
  CHECK(newer.report().random_topics == (way.start == Start::random ? 1 : 0));
}

TEST_CASE_METHOD(TwoYears, "topics like a model's start as they were, with a tenth of the word frequencies", "[fit]") {
  const Model<> old = fit(first, {.topics = 4, .guides = {{.name = "common", .background = true}}});
  const Model<> start = fit(first, {.topics = 4, .passes = 0, .guides = topics_like(old)});
  const Dense mixed = (0.9 * old.phi().cast<double>()).colwise() + 0.1 * first.word_totals() / first.tokens();
  CHECK(distance(start.phi(), mixed) < 1e-6);
  CHECK(start.topic_info() == old.topic_info());

  CHECK_THROWS_WITH(fit(first, {.topics = 3, .guides = topics_like(old)}), says("4 guides for 3 topics"));
  CHECK_THROWS_WITH(fit(first, {.topics = 4, .anchors = {Anchor(0), Anchor(1)}, .guides = {{.start_phi = {1}}}}),
                    says("has a start"));
  CHECK_THROWS_WITH(fit(corpus_of_lines("d | x y"), {.topics = 4, .guides = topics_like(old)}),
                    says("none of the corpus's words"));
}

TEST_CASE_METHOD(TwoYears, "a fit like a model resumes from its checkpoint, and from no other model's", "[fit]") {
  const Scratch scratch;
  FitOptions options{.topics = 4, .guides = topics_like(first_model())};
  const Model<> whole = fit(second, options);
  options.checkpoint.path = scratch.path("progress");
  CHECK_THROWS_WITH(fit(second, options, KillAfter{3}), says("killed"));
  CHECK(fit(second, options).phi() == whole.phi());
  std::swap(options.guides[0].start_phi, options.guides[1].start_phi);
  CHECK_THROWS_WITH(fit(second, options), says("options"));
}

TEST_CASE_METHOD(TwoYears, "an update with new words and topics resumes from its checkpoint", "[fit]") {
  const Scratch scratch;
  const Model<> old = first_model();
  const auto grown = [&] { return add_topics(add_words(old, second), second, 1); };
  const FitOptions options{.passes = 3, .checkpoint = {scratch.path("progress")}};
  CHECK_THROWS_WITH(update(grown(), second, options, KillAfter{2}), says("killed"));
  CHECK(update(grown(), second, options).phi() == update(grown(), second, {.passes = 3}).phi());
}

TEST_CASE("drift is half the l1 distance over words matched by spelling", "[fit]") {
  const Model<double> before(Dense{{0.5, 0.8, 0.1}, {0.3, 0.2, 0.6}, {0.2, 0, 0.3}}, Vocabulary({"a", "b", "c"}));
  const Model<double> after(Dense{{0.1, 0.7, 0, 1}, {0.3, 0.1, 0.6, 0}, {0.6, 0.2, 0.4, 0}},
                            Vocabulary({"new", "b", "a"}));
  const std::vector<TopicDrift> drifts = topic_drift(before, after);
  REQUIRE(drifts.size() == 3);
  CHECK_THAT(drifts[0].distance, WithinAbs(0.2, 1e-12));
  CHECK_THAT(drifts[1].distance, WithinAbs(0.7, 1e-12));
  CHECK_THAT(drifts[2].distance, WithinAbs(0.3, 1e-12));
  CHECK(std::vector{drifts[0].changed_subject, drifts[1].changed_subject, drifts[2].changed_subject} ==
        std::vector{false, true, false});
  CHECK(topic_drift(after, after)[3].distance == 0);
  CHECK_THROWS_WITH(topic_drift(before, Model<double>(Dense::Ones(3, 2))), says("fewer"));
}

TEST_CASE("a new top word changes the subject, unless the earlier filter had dropped it as too common", "[fit]") {
  const Model<double> after(Dense{{0.3}, {0.3}, {0.4}}, Vocabulary({"a", "b", "un"}));
  const Dense phi{{0.5}, {0.5}};
  CHECK(topic_drift(Model<double>(phi, Vocabulary({"a", "b"})), after)[0].changed_subject);
  const Vocabulary filtered =
      filter_words(corpus_of_lines("1 | a un\n2 | b un\n"), {.max_share = 0.5}).corpus.vocabulary();
  CHECK_FALSE(topic_drift(Model<double>(phi, filtered), after)[0].changed_subject);
}

}  // namespace kedge::test
