#include "support.hpp"

namespace release_1_0 {

static_assert(std::same_as<kedge::Model<>::Scalar, float>);
static_assert(std::same_as<decltype(kedge::Model(some<Eigen::MatrixXd>())), kedge::Model<double>>);
static_assert(std::same_as<decltype(some<kedge::Model<double>>().transform(some<Floats>())), Doubles>);
static_assert(std::same_as<decltype(some<kedge::Model<double>>().predict(some<Floats>(), "a")), Doubles>);
static_assert(std::same_as<decltype(some<kedge::Model<double>>().inferencer()), kedge::Inferencer<double>>);

// A model lends its parts, and a temporary one gives copies.
static_assert(std::same_as<decltype(some<kedge::Model<>>().phi()), const Floats&>);
static_assert(std::same_as<decltype(some<kedge::Model<>>().inference()), const kedge::Inference&>);
static_assert(std::same_as<decltype(some<kedge::Model<>>().report()), const kedge::FitReport&>);
static_assert(std::same_as<decltype(some<kedge::Model<>>().topic_info()), const std::vector<kedge::TopicInfo>&>);
static_assert(std::same_as<decltype(two_topics().phi()), Floats>);
static_assert(std::same_as<decltype(two_topics().inference()), kedge::Inference>);
static_assert(std::same_as<decltype(two_topics().report()), kedge::FitReport>);
static_assert(std::same_as<decltype(two_topics().topic_info()), std::vector<kedge::TopicInfo>>);

TEST_CASE("1.0: a model is made from its parts", "[1.0]") {
  const kedge::FitReport report{.topic_shares = {0.5, 0, 0.5}};
  const kedge::Model<float> model(Eigen::MatrixXd{{3, 1, 1}, {1, 1, 4}}, {}, kedge::Inference::one_step(), report,
                                  {{.name = "a"}, {.name = "b"}, {.name = "c"}});
  CHECK(Ids{model.words(), model.topics()} == Ids{2, 3});
  CHECK(holds(model.phi(), {{0.75, 0.5, 0.2}, {0.25, 0.5, 0.8}}));
  CHECK(model.report() == report);
  CHECK(model.inference() == kedge::Inference{.steps = 1});
  CHECK(model.with_inference({.steps = 7}).inference().steps == 7);
  CHECK(model.with_names({"x", "y", "z"}).topic_info().at(1).name == "y");
  CHECK(holds(model.without_unused_topics().phi(), {{0.75, 0.2}, {0.25, 0.8}}));
  CHECK(model.without_unused_topics().topic_info().at(1).name == "c");
  CHECK(model.top_words(2).at(0).text == "#1");

  const std::vector<kedge::TopWord> top = two_topics().top_words(1, 1);
  REQUIRE(top.size() == 1);
  CHECK((top[0].id == 3 && is_near(top[0].probability, 0.6)));
  std::ostringstream printed;
  printed << top[0];
  CHECK(printed.str() == "oven");
}

TEST_CASE("1.0: transform gives a row for each document", "[1.0]") {
  const kedge::Model<> model = two_topics();
  CHECK(holds(model.transform(floats({{2, 1, 1, 0}})), {{0.75, 0.25}}));
  CHECK_THROWS_AS(model.transform(floats({{2, 1}})), kedge::Error);

  const kedge::Corpus fresh(floats({{3, 0, 1}, {0, 2, 0}, {0, 0, 2}}), kedge::Vocabulary({"oven", "unknown", "rope"}));
  kedge::TransformReport report;
  CHECK(holds(model.transform(fresh, {.report = &report}), {{0.25, 0.75}, {0.5, 0.5}, {1, 0}}));
  report += {.empty_documents = 10, .emptied_documents = 20, .unknown_tokens = 30};
  CHECK((report.empty_documents == 11 && report.emptied_documents == 20 && report.unknown_tokens == 32));

  const kedge::Model<> smoothed = model.with_inference({.steps = 5, .prior = {3, 1}});
  CHECK(holds(smoothed.transform(fresh), {{0.5, 0.5}, {0.75, 0.25}, {5.0 / 6, 1.0 / 6}}));
  CHECK(holds(smoothed.transform(fresh, {}, kedge::SmoothTheta{.tau = 1}),
              {{1.0 / 3, 2.0 / 3}, {0.5, 0.5}, {0.75, 0.25}}));

  Ids rows;
  model.transform(Blocks{{fresh, fresh}}, [&](const kedge::Corpus<>& block, const Floats& theta) {
    rows.push_back(block.documents());
    CHECK(are_near(theta, model.transform(fresh)));
  });
  CHECK(rows == Ids{3, 3});
}

TEST_CASE("1.0: an inferencer takes one document at a time", "[1.0]") {
  const std::array<kedge::WordId, 2> words{3, 0};
  const std::array<float, 2> counts{1, 3};
  std::array<float, 2> theta{};
  kedge::Inferencer<> inferencer = two_topics().inferencer();
  CHECK(inferencer.infer({words, counts}, theta) == kedge::Evidence::words);
  CHECK(lists(theta, {0.75, 0.25}));
  CHECK(inferencer.infer({}, theta, 7) == kedge::Evidence::none);
  CHECK(two_topics().inferencer({.threads = 1}, kedge::SparseTheta{.tau = 9}).infer({words, counts}, theta) ==
        kedge::Evidence::emptied);
}

TEST_CASE("1.0: predict has a column for each word of the modality", "[1.0]") {
  const kedge::Vocabulary words({"rope", "sea", "oven", "food", "tide"}, {"text", "tag", "text", "tag", "text"});
  const kedge::Model model(floats({{1, 0}, {0.9, 0.2}, {0, 1}, {0.1, 0.8}, {1, 0}}), words,
                           {.steps = 5, .modality_weights = {{"tag", 4}}});
  CHECK(holds(model.only().phi(), {{0.5, 0}, {0, 1}, {0.5, 0}}));
  CHECK(model.only("tag").vocabulary().spellings() == Strings{"sea", "food"});
  CHECK(model.top_words(1, 1, "tag").at(0).id == 3);
  const kedge::Corpus fresh(floats({{1, 0, 0, 9, 0}, {1, 0, 1, 0, 0}}), words);
  CHECK(holds(model.predict(fresh, "tag"), {{0.9, 0.1}, {0.55, 0.45}}));
  CHECK(holds(model.predict(fresh, "tag", {}, kedge::SmoothTheta{.tau = 0.5}), {{0.725, 0.275}, {0.55, 0.45}}));
}

TEST_CASE("1.0: scores of a model on documents", "[1.0]") {
  const kedge::Model<> model = two_topics();
  const kedge::Corpus held_out(floats({{4, 0, 3}, {0, 2, 0}}), kedge::Vocabulary({"anchor", "oven", "unknown"}));
  const kedge::Perplexity found = kedge::perplexity(model, held_out, {.threads = 1});
  CHECK(is_near(found.log_likelihood, std::log(0.75 * 0.75 * 0.6)));
  CHECK(is_near(found.value, std::exp(-found.log_likelihood / 3)));
  CHECK((found.tokens == 3 && found.unknown_tokens == 3 && found.zero_probabilities == 0));
  CHECK(kedge::perplexity(model, held_out).value == found.value);

  const kedge::Corpus corpus(floats({{1, 1, 0, 0}, {1, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 3}}));
  const kedge::TopicScores npmi = kedge::npmi(model, corpus, 2);
  CHECK((lists(npmi.by_topic, {1, -1}) && is_near(npmi.mean, 0)));
  CHECK(lists(kedge::umass(model, corpus, 2).by_topic, {std::log(2.01 / 2), std::log(0.01)}));
  CHECK(Ids{kedge::npmi(model, corpus).by_topic.size(), kedge::umass(model, corpus).by_topic.size()} == Ids{2, 2});

  const Floats theta = floats({{1, 0}, {0.5, 0.5}, {0, 1}, {0.25, 0.75}});
  CHECK(lists(kedge::topic_shares(theta, corpus), {3.75 / 8, 4.25 / 8}));
  CHECK(kedge::top_documents(theta, 1) == Ids{2, 3, 1});
  CHECK(kedge::top_documents(theta, 0, 1) == Ids{0});
  CHECK(Numbers{kedge::sparsity(theta), kedge::sparsity(theta, 0.25)} == Numbers{0.25, 0.375});
}

TEST_CASE("1.0: scores of topics alone", "[1.0]") {
  const kedge::Model<> model = two_topics();
  CHECK(kedge::diversity(model, 2) == 1);
  CHECK(kedge::diversity(model) > 0);
  const kedge::Model shared(floats({{0.75, 0.25}, {0.25, 0.75}}));
  const kedge::TopicKernels kernels = kedge::topic_kernels(shared, {0.5, 0.5}, 0.5);
  CHECK(lists(Numbers{kernels.size.mean, kernels.purity.mean, kernels.contrast.mean}, {1, 0.75, 0.75}));
  CHECK(kedge::topic_kernels(model, {0.5, 0.5}).size.mean == 2);

  const kedge::Matching matching =
      kedge::match_topics(floats({{0, 1, 0}, {0, 0, 1}, {1, 0, 0}}), floats({{1, 0}, {0, 0.75}, {0, 0.25}}));
  CHECK(matching.topics == Ids{1, 2});
  CHECK((lists(matching.errors, {0, 0.5}) && is_near(matching.mean_error, 0.25)));

  const kedge::Uniqueness unique = kedge::uniqueness(model.phi(), floats({{1, 0}, {0.1, 0.9}}));
  CHECK_FALSE(unique.is_unique);
  CHECK(unique.has_pure_document == std::vector{true, false});
  CHECK(unique.has_independent_zeros == std::vector{true, true});
  CHECK(lists(unique.measure.by_topic, {std::hypot(0.4, 0.6), std::hypot(0.75, 0.25)}));
  CHECK(is_near(unique.normalised_measure.mean, 1));
  CHECK(kedge::uniqueness(model.phi(), floats({{1, 0}, {0.1, 0.9}}), {.purity_tolerance = 0.2}).is_unique);
}

TEST_CASE("1.0: distances between restarts", "[1.0]") {
  const kedge::Model even(floats({{0.5}, {0.5}}));
  const kedge::Model uneven(floats({{0.25}, {0.75}}));
  const auto distance = [&](kedge::TopicDistance kind) {
    return kedge::bias(std::vector{uneven}, even, {.distance = kind}).mean;
  };
  CHECK(is_near(distance(kedge::TopicDistance::l1), 0.5));
  CHECK(is_near(distance(kedge::TopicDistance::smape), (2.0 / 3 + 0.4) / 2));
  CHECK(is_near(distance(kedge::TopicDistance::kl), std::log(4.0 / 3) / 2));
  CHECK(is_near(distance(kedge::TopicDistance::jensen_shannon),
                std::log(4.0 / 3 * 0.8) / 2 + std::log(2.0 / 3) / 4 + 0.75 * std::log(1.2)));
  CHECK(is_near(kedge::bias(std::vector{even}, even).mean, 0));

  const kedge::Estimate estimate = kedge::instability(std::vector{even, uneven}, {kedge::TopicDistance::l1});
  CHECK((is_near(estimate.mean, 0.5) && estimate.standard_error == 0));
  CHECK(is_near(kedge::instability(std::vector{even, even}).mean, 0));
}

}  // namespace release_1_0
