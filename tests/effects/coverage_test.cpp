// Effects end to end, on planted truth and on pure noise.

#include <functional>

#include "kedge/corpus/synthetic.hpp"
#include "kedge/effects/restarts.hpp"
#include "kedge/fit/refit.hpp"
#include "support/planted_effects.hpp"
#include "support/testing.hpp"

namespace kedge::test {
namespace {

/// Of the first level's differences, the part whose interval leaves out 0.
double false_positives(const Model<>& model, const std::function<Corpus<>(std::uint64_t)>& sample,
                       const EffectOptions& options) {
  constexpr int trials = 100;
  double positives = 0;
  for (std::uint64_t seed = 1; seed <= trials; ++seed) {
    const Effects found = effects(model, sample(seed), options);
    positives += static_cast<double>(std::ranges::count_if(found.p_values[0], [](double p) { return p < 0.05; }));
  }
  return positives / static_cast<double>(trials * model.topics());
}

}  // namespace

TEST_CASE("with fitted topics, differences have their true size and 92% to 98% of intervals hold", "[effects]") {
  const PlantedEffects planted = GENERATE(
      PlantedEffects{.group_size = 150, .groups = 6, .least_documents = 900},
      PlantedEffects{
          .length = 30, .alpha = 0.1, .group_size = 20, .groups = 20, .least_documents = 900, .has_rare_topic = true},
      PlantedEffects{.length = 10, .group_size = 150, .groups = 6, .least_documents = 900, .has_one_topic = true});
  const Coverage found = planted.coverage(25);
  CHECK_THAT(found.shares, WithinAbs(0.95, 0.03));
  CHECK_THAT(found.differences, WithinAbs(0.95, 0.03));
  CHECK_THAT(found.size, WithinAbs(1, 0.08));
}

TEST_CASE("noise has no findings, and at most 7% false positives in groups of any size", "[effects]") {
  const Index size = GENERATE(3, 10, 40);
  const Coverage found = PlantedEffects{.alpha = 0.1,
                                        .group_size = size,
                                        .groups = 20,
                                        .least_documents = 800,
                                        .has_rare_topic = true,
                                        .groups_differ = false}
                             .coverage(20);
  CHECK(found.differences >= 0.93);
  CHECK(found.findings <= 0.05);
}

TEST_CASE("the correction undoes the blur of topics that overlap", "[effects]") {
  const PlantedEffects planted{.length = 10, .alpha = 1, .group_size = 10000, .concentration = 0.3};
  const Model<> model(planted.phi(1), {}, {.prior = std::vector(5, 1.0)});
  CHECK_THAT(effects(model, planted.sample(1), {.by = "group"}).differences[1][0].value, WithinAbs(-0.15, 0.012));
}

TEST_CASE("groups that are each wholly one of some overlapping topics differ clearly", "[effects]") {
  constexpr Index documents = 60;
  Matrix<double> phi = Matrix<double>::Constant(18, 3, 0.05 / 6);
  Matrix<float> counts(documents, 18);
  std::vector<std::string> groups;
  for (Index t = 0; t < 3; ++t) {
    phi.block(6 * t, t, 6, 1).setConstant(0.9 / 6);
    const SampleOptions sample{.documents = documents / 3, .length = 12, .seed = static_cast<std::uint64_t>(t + 1)};
    counts.middleRows(20 * t, 20) = sample_corpus(Matrix<double>(phi.col(t)), sample).counts.to_sparse().toDense();
    groups.resize(groups.size() + 20, detail::concat("group ", t));
  }
  // As in a fit, each topic is the mean of its documents, which puts the linear estimates at 0 and 1.
  for (Index t = 0; t < 3; ++t) {
    phi.col(t) = counts.middleRows(20 * t, 20).colwise().sum().transpose().cast<double>();
  }
  const Effects found = effects(Model<>(phi, {}, {.prior = std::vector(3, 0.1)}),
                                Corpus<>(counts, {}, {.metadata = {Column("group", groups)}}), {.by = "group"});
  CHECK(found.findings.size() == 3);
  // Wilson's interval for 20 documents of 20 begins at 0.84.
  CHECK(found.shares[0][0].low > 0.7);
}

TEST_CASE("copies, clusters and many adjusting columns make no false positives", "[effects]") {
  const Dense phi = plant_topics({.words = 100, .topics = 4});
  const Model<> model(phi, {}, {.prior = std::vector(4, 0.3)});
  constexpr Index rows = 120;
  const Metadata metadata{column_from("half", rows, [](Index d) { return 2 * d / rows; }),
                          column_from("parity", rows, [](Index d) { return d % 2; }),
                          column_from("pair", rows, [](Index d) { return detail::concat('p', d / 2); }),
                          column_from("run", rows, [](Index d) { return d / 12; })};
  const auto drawn = [&](std::uint64_t seed) {
    return sample_corpus(phi, {.documents = rows, .length = 30, .alpha = 0.5, .seed = seed}).counts;
  };
  const auto plain = [&](std::uint64_t seed) { return Corpus<>(drawn(seed), {}, {.metadata = metadata}); };
  const auto copied = [&](std::uint64_t seed) {
    std::vector<Index> originals = detail::ids_in({0, rows});
    std::ranges::transform(originals, originals.begin(), [](Index d) { return d / 6; });
    return Corpus<>(detail::select<float>(drawn(seed), originals), {}, {.metadata = metadata});
  };
  CHECK_THAT(false_positives(model, plain, {.by = "parity", .adjust = {"pair"}}), WithinAbs(0.045, 0.025));
  CHECK_THAT(false_positives(model, plain, {.by = "half", .cluster = "run"}), WithinAbs(0.045, 0.025));
  CHECK_THAT(false_positives(model, copied, {.by = "half"}), WithinAbs(0.045, 0.025));
}

TEST_CASE("a difference that other words for one topic can explain is no finding", "[effects]") {
  const PlantedEffects planted{
      .length = 50, .group_size = 4000, .concentration = 0.3, .groups_differ = false, .rewording = 1};
  int noted = 0;
  for (std::uint64_t seed = 1; seed <= 5; ++seed) {
    const Model<> model(planted.phi(seed), {}, {.prior = std::vector(5, 0.4)});
    const Effects found = effects(model, planted.sample(seed), {.by = "group"});
    CHECK(found.findings.empty());
    noted += found.notes.back().starts_with("The levels use different words") ? 1 : 0;
  }
  CHECK(noted > 0);
}

TEST_CASE("refits keep the planted topics and their findings, and not a wrong topic", "[effects]") {
  const Corpus<> corpus =
      PlantedEffects{.length = 30, .alpha = 0.1, .group_size = 500, .least_documents = 1000}.sample(1);
  const Model<> model = fit(corpus, {.topics = 5});
  const std::vector<Model<>> refits = refit(model, corpus);
  REQUIRE(refits.size() == 5);
  CHECK(refits[0].report().documents == 800);
  const EffectsAcrossFits across = effects_across(model, corpus, refits, {.by = "group"});
  CHECK(across.is_firm == std::vector(5, true));
  REQUIRE(across.effects.findings.size() == 2);
  CHECK(across.effects.findings[0].is_firm == true);

  // Most of one topic goes to other words.
  const Index topic = across.effects.findings[0].topic;
  Matrix<> phi = model.phi();
  phi.col(topic) = (phi.col(topic) + 3 * phi.col(topic).reverse()).eval() / 4;
  const EffectsAcrossFits changed = effects_across(Model<>(phi), corpus, refits, {.by = "group"});
  CHECK(!detail::at(changed.is_firm, topic));
  CHECK(std::ranges::count(changed.is_firm, true) == 4);
  CHECK(refit(model.with_names({"a", "b", "c", "d", "e"}), corpus).empty());
}

}  // namespace kedge::test
