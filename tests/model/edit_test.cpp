#include "kedge/model/edit.hpp"

#include "kedge/corpus/synthetic.hpp"
#include "support/reloading.hpp"
#include "support/testing.hpp"

namespace kedge::test {
namespace {

Model<double> model_to_edit() {
  return Model<double>(random_matrix(6, 4, 1), {}, {.prior = {1, 2, 3, 4}},
                       {.anchors = {Anchor(), 1, 2}, .topic_shares = {0.1, 0.2, 0.3, 0.4}, .tokens = 100},
                       {{}, {.name = "b"}, {.name = "c", .frozen = true}, {}});
}

TEST_CASE("An edit merges, drops and names by the old numbers") {
  const Model<double> before = model_to_edit();
  const auto [model, new_ids] = edit(before, {.names = {{3, "d"}}, .merges = {{2, 0}}, .drops = {1}});
  CHECK(new_ids == std::vector<Index>{0, -1, 0, 1});
  CHECK(distance(model.phi().col(0), 0.25 * before.phi().col(0) + 0.75 * before.phi().col(2)) < 1e-12);
  CHECK(distance(model.phi().col(1), before.phi().col(3)) < 1e-12);
  CHECK_THAT(model.report().topic_shares[0], WithinAbs(0.5, 1e-12));
  CHECK_THAT(model.report().topic_shares[1], WithinAbs(0.5, 1e-12));
  CHECK_THAT(model.report().tokens, WithinAbs(80, 1e-9));
  CHECK(model.inference().prior == std::vector<double>{4, 4});
  CHECK(model.report().anchors == std::vector<Anchor>{2});
  CHECK(model.topic_info() == std::vector<TopicInfo>{{.name = "c"}, {.name = "d"}});

  CHECK(edit(before, {.merges = {{3, 2}, {1, 3}}}).new_ids == std::vector<Index>{0, 1, 1, 1});
  CHECK(edit(before, {}).model.report() == before.report());
  const Model<double> bare(before.phi());
  CHECK(distance(edit(bare, {.merges = {{0, 1, 2, 3}}}).model.phi(), bare.phi().rowwise().mean()) < 1e-12);
}

TEST_CASE("A merge averages the coefficients of covariates by the topics' priors") {
  const Covariates covariates{{{.name = "side", .levels = {"left", "right"}}}, random_matrix(3, 4, 2)};
  const Model<double> before = model_to_edit().with_inference({.prior = {1, 2, 3, 4}, .covariates = covariates});
  const Matrix<double> merged = edit(before, {.merges = {{0, 1, 3}}}).model.inference().covariates.coefficients;
  const Matrix<double>& old = covariates.coefficients;
  CHECK(distance(merged.col(0), (old.col(0) + 2 * old.col(1) + 4 * old.col(3)) / 7) < 1e-12);
  CHECK(distance(merged.col(1), old.col(2)) == 0);
}

TEST_CASE("An edit refuses contradictions") {
  const Model<double> model = model_to_edit();
  CHECK_THROWS_WITH(edit(model, {.names = {{4, "e"}}}), says("names must be from 0 to 3"));
  CHECK_THROWS_WITH(edit(model, {.merges = {{0, -1}}}), says("merges must be from 0 to 3"));
  CHECK_THROWS_WITH(edit(model, {.drops = {4}}), says("drops must be from 0 to 3"));
  CHECK_THROWS_WITH(edit(model, {.merges = {{1, 1}}}), says("two different topics"));
  CHECK_THROWS_WITH(edit(model, {.merges = {{0, 1}}, .drops = {1}}), says("both merges and drops"));
  CHECK_THROWS_WITH(edit(model, {.names = {{1, "a"}}, .drops = {1}}), says("both names and drops"));
  CHECK_THROWS_WITH(edit(model, {.drops = {0, 1, 2, 3}}), says("keep at least one"));
  CHECK_THROWS_WITH(edit(model, {.names = {{0, "x"}, {1, "y"}}, .merges = {{0, 1}}}), says("give one name"));
  CHECK_THROWS_WITH(edit(model, {.names = {{0, "b"}}}), says("both be named"));
  CHECK_NOTHROW(edit(model, {.names = {{1, "c"}, {2, "b"}}}));
}

TEST_CASE("A merge adds the counts of each modality, and the model can be saved and updated") {
  std::vector<std::string> words;
  std::vector<std::string> modalities;
  for (int w = 0; w < 120; ++w) {
    words.push_back(std::to_string(w));
    modalities.emplace_back(w < 100 ? "text" : "tags");
  }
  const Corpus<> corpus(sample_corpus(plant_topics({.words = 120, .topics = 5}), {.documents = 200}).counts,
                        Vocabulary(words, modalities));
  const auto counts_in = [](const Model<>& model) {
    const Vocabulary vocabulary = model.vocabulary();
    return detail::unsmoothed(model.phi(), seen_by(model), modality_ids_of(vocabulary),
                              detail::smoothed_sizes(seen_by(model), modality_ids_of(vocabulary), model.words()))
        .unpadded();
  };
  const Model<> before = fit(corpus, {.topics = 5});
  const Model<> model = reloaded(edit(before, {.names = {{3, "both"}}, .merges = {{1, 3}}, .drops = {0}}).model);
  const Matrix<> counts = counts_in(before);
  CHECK(distance(counts_in(model).col(0), counts.col(1) + counts.col(3)) < 0.01);
  CHECK_THAT(seen_by(model).sizes.sum(), WithinRel(model.report().tokens, 1e-3));

  const Model<> updated = update(model, select_documents(corpus, {0}));
  CHECK(distance(updated.phi(), model.phi()) < 0.02);
  CHECK(updated.topic_info()[0].name == "both");
}

}  // namespace
}  // namespace kedge::test
