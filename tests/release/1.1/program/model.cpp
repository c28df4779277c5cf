#include "support.hpp"

namespace release_1_1 {

static_assert(std::same_as<decltype(kedge::edit(some<kedge::Model<double>>(), {})), kedge::Edited<double>>);

TEST_CASE("1.1: edits go by the old numbers of topics", "[1.1]") {
  const kedge::Edited<> merged = kedge::edit(three_topics(), {.names = {{2, "both"}}, .merges = {{2, 0}}});
  CHECK(merged.new_ids == Ids{0, 1, 0});
  CHECK(kedge::topic_titles(merged.model) == Strings{"both", "topic_1"});
  CHECK(lists(Numbers{merged.model.phi()(0, 0), merged.model.phi()(8, 0)}, {0.2, 0.2}));

  const kedge::Edited<> dropped = kedge::edit(three_topics(), {.drops = {0}});
  CHECK(dropped.new_ids == Ids{-1, 0, 1});
  CHECK(themes_of(dropped.model.phi()) == Ids{1, 2});
  CHECK_THROWS_AS(kedge::edit(three_topics(), {.drops = {3}}), kedge::Error);
}

TEST_CASE("1.1: Psi has a row for each topic and a column for each parent", "[1.1]") {
  const kedge::Model<> flat = three_topics();
  CHECK((flat.levels() == 1 && flat.psi().size() == 0));
  CHECK(kedge::main_parents(flat) == Ids{-1, -1, -1});

  const kedge::Model<> tree = kedge::place_under(flat, kedge::edit(flat, {.merges = {{0, 2}}}).model, {.threads = 1});
  CHECK(are_near(tree.phi(), flat.phi()));
  CHECK(holds(tree.psi(), {{0.5, 0}, {0, 1}, {0.5, 0}}, 1e-3));
  CHECK(holds(kedge::parent_probabilities(tree), {{1, 0}, {0, 1}, {1, 0}}, 1e-3));
  CHECK(kedge::main_parents(tree) == Ids{0, 1, 0});
  CHECK(kedge::without_parents(tree).levels() == 1);
  CHECK(kedge::topic_titles(kedge::edit(tree, {.names = {{1, "food"}}, .level = 0}).model.level(0)).at(1) == "food");
}

TEST_CASE("1.1: with one topic a document, theta is the probability of each", "[1.1]") {
  const kedge::Model<> model(floats({{0.75, 0.25}, {0.25, 0.75}}), {}, {.one_topic = true});
  const kedge::Corpus<> corpus(floats({{2, 0}}));
  CHECK(holds(model.transform(corpus), {{0.9, 0.1}}));
  CHECK(holds(model.with_inference({.one_topic = true, .token = 2}).transform(corpus), {{0.75, 0.25}}));
}

TEST_CASE("1.1: a transaction weighs as its type does", "[1.1]") {
  const kedge::Model<> model = two_topics().with_inference({.steps = 5, .transaction_weights = {{"buy", 3}}});
  CHECK(holds(model.transform(corpus_of("a rope ||buy bread oven ||\n")), {{0.25, 0.75}}));
}

TEST_CASE("1.1: covariates multiply the prior", "[1.1]") {
  Doubles coefficients = Doubles::Zero(3, 2);
  coefficients(2, 1) = std::log(3.0);
  const kedge::Model<> model = two_topics().with_inference(
      {.steps = 5,
       .prior = {1, 1},
       .covariates = {.columns = {{.name = "desk", .levels = {"a", "b"}}}, .coefficients = coefficients}});
  const kedge::Corpus<> corpus = kedge::with_metadata(kedge::in_words_of(model, corpus_of("a rope\nb rope\n")),
                                                      {kedge::Column("desk", {"b", "unseen"})});
  const Floats factors = model.prior_factors(corpus);
  CHECK(holds(factors, {{1, 3}, {1, 1}}));

  kedge::TransformReport report;
  CHECK(holds(model.transform(corpus, {.report = &report}), {{0.4, 0.6}, {2.0 / 3, 1.0 / 3}}));
  CHECK(report.documents_without_covariates == 1);
  CHECK_FALSE(kedge::transform_notes(report).empty());
  CHECK(kedge::transform_notes({}).empty());

  std::array<float, 2> theta{};
  model.inferencer().infer(corpus.document(0), theta, 0, std::span(factors.data(), 2));
  CHECK(lists(theta, {0.4, 0.6}));
}

}  // namespace release_1_1
