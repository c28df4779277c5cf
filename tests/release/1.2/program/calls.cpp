#include <array>

#include "saved_models.hpp"

namespace release_1_2 {

using release_1_1::is_near, release_1_1::mentions, release_1_1::three_desks, release_1_1::three_topics;

TEST_CASE("1.2: documents are coded into categories, and scored against their labels", "[1.2]") {
  const kedge::Corpus<> corpus = three_desks();
  const kedge::Model<> model = kedge::fit(corpus, {.categories_from = "desk"});
  CHECK((kedge::has_categories(model) && !kedge::has_categories(three_topics())));
  const kedge::Categorized second = kedge::categorize(model, corpus).at(1);
  CHECK((second.category == 1 && second.name == "b" && second.confidence > 0.5));
  const kedge::CategoryAdvice advice = kedge::category_advice(model, corpus);
  CHECK((advice.further_seeds.size() == 4 && advice.misleading_seeds.empty() && advice.worth_labelling.empty()));

  CHECK(kedge::label_agreement(model, corpus, "desk").confusions.value_or(kedge::Confusions()).accuracy == 1);
  const kedge::LabelAgreement agreement = kedge::label_agreement(three_topics(), corpus, "desk");
  CHECK((is_near(agreement.nmi, 1) && agreement.purity == 1 && agreement.documents == 60 && agreement.labels == 3));
  CHECK(agreement.by_topic.at(2).label == "c");
}

TEST_CASE("1.2: effects have findings, strata and a table", "[1.2]") {
  // Topic t is that of desk t. Unlike those of `three_desks`, these documents all differ.
  const kedge::Model<> inside = kedge::load_model(saved("categories/model.kedge"));
  const kedge::Model<> model(inside.phi(), inside.vocabulary(), inside.inference());
  const kedge::Corpus<> corpus =
      kedge::with_metadata(kedge::read_vowpal_wabbit(saved("train.vw")), three_desks().info().metadata);
  const kedge::Effects found = kedge::effects(model, corpus, {.by = "desk"});
  CHECK((found.versus == kedge::Effects::all_others && found.versus_name() == "all others"));
  CHECK((found.main_documents.at(1).at(1) == 20 && found.p_values.at(1).at(1) < 0.01));
  const kedge::Finding finding = found.findings.at(0);
  CHECK((finding.kind == kedge::Finding::Kind::gap && finding.level == finding.topic && finding.size > 0.5));
  const std::vector<kedge::ResultColumn> table = kedge::effects_table(model, found);
  CHECK(std::visit([](const auto& cells) { return cells.size(); }, table.at(0).cells) == 9);
  CHECK(kedge::effects(model, corpus, {.by = "desk", .within = "year", .bins = 2}).within.size() == 2);

  const std::vector<kedge::Model<>> refits = kedge::refit(model, corpus, {.fits = 2});
  REQUIRE(refits.size() == 2);
  CHECK(kedge::effects_across(model, corpus, refits, {.by = "desk"}).is_firm == std::vector{true, true, true});
}

TEST_CASE("1.2: an index finds documents of the same topic", "[1.2]") {
  const kedge::Model<> model = three_topics();
  const kedge::DocumentIndex index(model, three_desks());
  CHECK(index.documents() == 60);
  const kedge::Neighbour nearest = index.nearest(model.transform(three_desks()).row(1), 3).at(0);
  CHECK((nearest.document % 3 == 1 && nearest.similarity > 0.5));
  CHECK(index.nearest_to_document(2, 3).at(2).document % 3 == 2);
}

TEST_CASE("1.2: lambdas work as regularizers and as a loss", "[1.2]") {
  const kedge::PhiFunction on_phi{[](auto& block) { block.term += 0.01F * block.phi; }};
  const kedge::ThetaFunction on_theta{[](auto& row) { row.term += 0.01F * row.theta; }};
  const kedge::LossDerivative loss{[](auto probability) { return 1 / probability; }};
  CHECK(release_1_1::finds_themes(kedge::fit(three_desks(), {.topics = 3}, on_phi, on_theta, loss).phi()));
}

TEST_CASE("1.2: a program that wraps kedge can check, translate and interrupt", "[1.2]") {
  CHECK_THROWS_AS(kedge::check_combination({.thetaless = true, .one_topic = true}, {}), kedge::Error);
  const std::array names{kedge::FieldName{"topics", "n"}};
  CHECK(kedge::rename_fields("lower `topics`", names) == "lower n");
  CHECK_THROWS_AS(
      kedge::fit(three_desks(), {.topics = 3, .execution = {.poll = [] { throw std::range_error("stop"); }}}),
      std::range_error);
  const kedge::Condition condition = kedge::parse_condition("year>=2022");
  CHECK(
      (condition.column == "year" && condition.value == "2022" && condition.comparison == kedge::Comparison::at_least));

  std::stringstream file;
  kedge::write_document_json_lines(file, three_topics(), three_desks());
  CHECK(mentions(file.str(), "\"desk\""));
  CHECK(kedge::is_of_kind(file, kedge::FileKind::document_json_lines));
}

TEST_CASE("1.2: a model shows its words, and starts a fit like its own", "[1.2]") {
  const kedge::Model<> model = three_topics();
  CHECK(kedge::shown_words(model, 2).at(1).at(0).id == 4);
  const kedge::FitOptions like = kedge::options_like(model);
  CHECK((like.topics == 3 && like.guides.size() == 3));
  kedge::TransformReport report;
  static_cast<void>(model.transform(release_1_1::corpus_of("a | rope\nb | zebra\n"), {.report = &report}));
  CHECK(report.empty_rows == std::vector<kedge::Index>{1});
}

}  // namespace release_1_2
