#include <sstream>

#include "kedge/artm/online.hpp"
#include "kedge/corpus/sequences.hpp"
#include "kedge/corpus/synthetic.hpp"
#include "kedge/effects/effects.hpp"
#include "kedge/fit.hpp"
#include "kedge/fit/add_topics.hpp"
#include "kedge/io/model_file.hpp"
#include "kedge/model/edit.hpp"
#include "kedge/scores/perplexity.hpp"
#include "kedge/tokens/token_topics.hpp"
#include "support/testing.hpp"

namespace kedge::test {
namespace {

/// The footer, topic 0, shares "password" with the login, topic 1. Topic 2 is the battery.
Model<double> desk_with_footer() {
  const Dense phi{{0.5, 0, 0}, {0.5, 0.5, 0}, {0, 0.5, 0}, {0, 0, 1}};
  return Model<double>(phi, Vocabulary({"notice", "password", "reset", "plug"}), {.prior = {0.01, 0.02, 0.03}},
                       {.topic_shares = {0.5, 0.25, 0.25}, .documents = 100, .tokens = 1000});
}

Corpus<double> tickets_of(const Dense& counts) {
  return Corpus<double>(Counts<double>(counts), desk_with_footer().vocabulary());
}

}  // namespace

TEST_CASE("a dropped topic goes on taking its own tokens", "[model]") {
  const Model<double> before = desk_with_footer();
  const Corpus<double> tickets = tickets_of(Dense{{10, 10, 0, 5}, {4, 6, 2, 4}});
  Dense expected = before.transform(tickets).rightCols(2);
  expected.array().colwise() /= expected.rowwise().sum().array();
  REQUIRE(expected(0, 1) > 0.9);

  const Model<double> dropped = edit(before, {.drops = {0}}).model;
  std::stringstream file;
  save_model(file, place_under(dropped, edit(before, {.merges = {{1, 2}}, .drops = {0}}).model));
  const Model<double> loaded = load_model<double>(file);
  CHECK(loaded.level(0).hidden_topics() == 1);
  for (const Model<double>& model : {dropped, loaded, without_parents(loaded), loaded.with_names({"a", "b"}),
                                     loaded.with_inference(loaded.inference()),
                                     edit(loaded, {.names = {{1, "b"}}}).model, OnlineArtm<double>(dropped).model()}) {
    CHECK(model.topics() == 2);
    CHECK(distance(model.transform(tickets), expected) < 1e-6);
  }
  std::array<double, 2> theta{};
  dropped.inferencer().infer(tickets.document(1), theta);
  CHECK_THAT(theta[0], WithinAbs(expected(1, 0), 1e-9));
  CHECK_THAT(perplexity(dropped, tickets).value, WithinRel(perplexity(before, tickets).value, 1e-9));
  // By hand: 20 of the 41 tokens are the first text's footer and 8 the second's, which leaves 4 of login and 9.
  CHECK_THAT(overall_shares(dropped, tickets)[0], WithinAbs(4.0 / 13, 1e-9));
  CHECK(edit(dropped, {.drops = {0}}).model.hidden_topics() == 2);
  CHECK(segments(dropped, counts_in_order<double>({{3, 0, 1, 0, 1, 3}}, 4)).front() == std::vector<Segment>{{0, 6, 1}});
}

TEST_CASE("a hidden topic stays hidden as a model lives on", "[model]") {
  const Model<double> dropped = edit(desk_with_footer(), {.drops = {0}}).model;
  const Corpus<double> night =
      tickets_of(Dense{{10, 10, 0, 5}, {0, 5, 5, 0}, {10, 15, 5, 0}, {0, 0, 0, 5}}.replicate(20, 1));
  const Model<double> wider = add_topics(dropped, night, 1);
  CHECK(wider.topics() == 3);
  CHECK(distance(wider.phi().leftCols(2), dropped.phi()) < 1e-12);
  for (const Model<double>& model :
       {update(dropped, night, {.topics = 2}), fit<double>(night, options_like(dropped))}) {
    CHECK(model.topics() == 2);
    CHECK(model.hidden_topics() == 1);
    // The fit has learned a larger prior from these mixed documents.
    CHECK(model.with_inference(dropped.inference()).transform(night)(0, 1) > 0.9);
  }
  // Without its other word, the footer would be the login's.
  const Corpus<double> later(Counts<double>(Dense(Dense{{5, 5, 0}, {0, 0, 5}}.replicate(20, 1))),
                             Vocabulary({"password", "reset", "plug"}));
  CHECK(fit<double>(later, options_like(dropped)).hidden_topics() == 0);
}

TEST_CASE("an inferencer matches a corpus's words by name", "[model]") {
  const Model<double> model = desk_with_footer();
  Inferencer<double> inferencer = model.inferencer();
  for (const std::vector<std::string>& words :
       {std::vector<std::string>{"plug", "new", "reset"}, {"reset", "notice", "plug"}}) {
    const Corpus<double> other(Counts<double>(Dense{{7, 3, 1}}), Vocabulary(words));
    Dense theta(1, 3);
    inferencer.infer(other.document(0), {theta.data(), 3});
    CHECK(theta == model.transform(other));
  }
}

TEST_CASE("an update keeps the model's own settings for inference", "[model]") {
  const double prior = GENERATE(0.001, 2.0);
  const Model<double> model = desk_with_footer().with_inference({.steps = 7, .prior = {prior, prior, prior}});
  const Corpus<double> night = tickets_of(Dense{{10, 10, 0, 5}, {0, 5, 5, 0}});
  OnlineArtm<double> online(model);
  online.run(night);
  for (const Model<double>& later : {update(model, night), online.model()}) {
    CHECK(later.inference().steps == 7);
    CHECK_THAT(later.inference().prior[0], WithinRel(prior, 1e-6));
  }
  const Model<double> same = update(add_words(model, tickets_of(Dense(0, 4))), tickets_of(Dense(0, 4)));
  CHECK(same.phi() == model.phi());
  CHECK(same.report() == model.report());
}

TEST_CASE("spellings that are given later reach hidden topics and upper levels", "[model]") {
  const Counts<> counts = sample_corpus(plant_topics({.words = 60, .topics = 4}), {.documents = 300}).counts;
  std::vector<std::string> words(60);
  std::ranges::generate(words, [next = 0]() mutable { return "w" + std::to_string(next++); });
  const Vocabulary spellings(words);
  const auto file_of = [](const Model<>& model) {
    std::ostringstream file;
    save_model(file, model);
    return file.str();
  };
  const auto fitted = [](const Corpus<>& corpus) {
    return edit(fit(corpus, {.topics = 4, .upper_levels = {2}}), {.drops = {1}}).model;
  };
  const Model<> bare = fitted(Corpus(counts));
  const Model<> named = bare.with_vocabulary(spellings);
  CHECK(named.level(0).vocabulary() == spellings);
  CHECK(whole_of(named).vocabulary() == spellings);
  CHECK((file_of(named) == file_of(fitted(Corpus(counts, spellings)))));
  CHECK_THROWS_WITH(named.with_vocabulary(spellings), says("spellings already"));
  CHECK_THROWS_WITH(bare.with_vocabulary(Vocabulary({"one"})), says("the model's 60 words"));
}

}  // namespace kedge::test
