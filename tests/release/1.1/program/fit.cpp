#include "support.hpp"

namespace release_1_1 {
namespace {

kedge::Corpus<> with_tools() {
  std::string lines = "rare hammer zebra\n";
  for (int d = 0; d < 20; ++d) {
    lines += d % 2 == 0 ? "tools hammer:9 nail:6 saw:3\n" : "sea anchor:8 rope:6 sail:4 tide:2\n";
  }
  return corpus_of(lines);
}

}  // namespace

static_assert(std::same_as<decltype(kedge::Under{some<kedge::Model<double>>()}), kedge::Under<double>>);
static_assert(std::same_as<decltype(kedge::choose_topics<double>(some<Floats>(), {})), kedge::SizeChoice<double>>);
static_assert(std::same_as<decltype(kedge::add_words(two_topics(), some<kedge::DiskCorpus<>>())), kedge::Model<>>);
static_assert(std::same_as<decltype(kedge::add_topics(two_topics(), some<kedge::DiskCorpus<>>(), 1)), kedge::Model<>>);
static_assert(std::equality_comparable<kedge::Covariate> && std::equality_comparable<kedge::Covariates>);

TEST_CASE("1.1: options are checked before any documents", "[1.1]") {
  CHECK_NOTHROW(kedge::check_options(kedge::FitOptions{.topics = 2}));
  CHECK_THROWS_AS(kedge::check_options(kedge::FitOptions{.topics = 2, .passes = -1}), kedge::Error);
  CHECK_NOTHROW(kedge::check_options(two_topics(), {}));
  CHECK_THROWS_AS(kedge::check_options(two_topics(), {.topics = 3}), kedge::Error);
  const kedge::ModelShape shape{.words = 4, .topics = 2, .documents = 3};
  CHECK_NOTHROW(kedge::check_options({.topics = 2}, shape, kedge::SmoothPhi{.tau = 1}));
  CHECK_THROWS_AS(kedge::check_options({.topics = 2}, shape, kedge::SmoothPhi{.tau = 1, .word_weights = {1}}),
                  kedge::Error);
}

TEST_CASE("1.1: a fit reports how it trained", "[1.1]") {
  const kedge::FitOptions options{.topics = 3, .one_topic = true};
  const kedge::Model<> single = kedge::fit(three_themes(), options);
  CHECK(finds_themes(single.phi()));
  CHECK((single.report().one_topic && single.inference().one_topic));
  CHECK(is_near(single.report().mean_length, 22.25));
  CHECK_FALSE(kedge::fit_notes(single, options).empty());
  CHECK(kedge::update(single, three_themes()).inference().one_topic);
  CHECK(kedge::suggests_one_topic({.mean_length = 3}));
  CHECK_FALSE(kedge::suggests_one_topic({.one_topic = true, .mean_length = 3}));

  CHECK(kedge::fit(three_themes(), {.topics = 3, .shortlist = 2}).report().shortlist == 2);
  CHECK(kedge::fit(three_themes(), {.topics = 3, .dealt_batches = 5}).report().dealt_batches == 5);
  CHECK(kedge::fit(three_themes(), {.topics = 3, .thetaless = true}).report().plain_reasons ==
        std::vector{kedge::PlainReason::thetaless});
  const auto stop = [](const kedge::PassReport& /*pass*/) { return kedge::StopNow; };
  CHECK(kedge::fit(three_themes(), {.topics = 3}, stop).report().passes.size() == 1);
}

TEST_CASE("1.1: a model keeps the weights of its fit", "[1.1]") {
  const kedge::Corpus<> tagged = corpus_of("a |text rope:6 tide:2 |tag x\nb |text oven:8 |tag y\n");
  const kedge::Model<> model = kedge::fit(tagged, {.topics = 2, .relative_modality_weights = {{"tag", 0.5}}});
  CHECK(is_near(model.inference().modality_weights.at("tag"), 4));

  const kedge::TransactionWeights weights{{"buy", 2}};
  const kedge::Corpus<> bought = corpus_of("a rope ||buy rope tide ||\nb oven ||buy oven bread ||\n");
  CHECK(kedge::fit(bought, {.topics = 2, .transaction_weights = weights}).inference().transaction_weights == weights);
}

TEST_CASE("1.1: covariates give each document its own prior", "[1.1]") {
  const kedge::Model<> model = kedge::fit(three_desks(), {.topics = 3, .covariates = {"desk"}});
  const kedge::Covariates covariates = model.inference().covariates;
  CHECK_FALSE(covariates.empty());
  CHECK(covariates.columns.at(0).levels == Strings{"a", "b", "c"});
  CHECK(Ids{covariates.features(), covariates.feature("desk", "b")} == Ids{4, 2});
  CHECK(Ids{covariates.coefficients.rows(), covariates.coefficients.cols()} == Ids{4, 3});
  CHECK_THROWS_AS(covariates.feature("desk", "d"), kedge::Error);

  const Floats factors = model.prior_factors(three_desks());
  const Index own = themes_of(model.phi()).at(0);
  CHECK(factors(own, 0) > factors((own + 1) % 3, 0));
}

TEST_CASE("1.1: a fit has levels above it, from the top", "[1.1]") {
  const kedge::Model<> tree = kedge::fit(
      three_themes(), {.topics = 3, .upper_levels = {1, 2}, .parent_weight = 0.2, .hierarchy_sparsing = 0.1});
  CHECK(Ids{tree.levels(), tree.level(0).topics(), tree.level(1).topics(), tree.level(1).levels()} == Ids{3, 1, 2, 2});
  CHECK(is_phi(tree.psi(), 3, 2));

  const kedge::Model<> coarse = kedge::without_parents(tree.level(1));
  const kedge::Model<> children = kedge::fit(three_themes(), {.topics = 3}, kedge::Under{coarse});
  CHECK(children.levels() == 2);
  CHECK(are_near(children.level(0).phi(), coarse.phi()));
}

TEST_CASE("1.1: the number of topics is chosen", "[1.1]") {
  Ids tried;
  const auto note = [&](Index topics) {
    tried.push_back(topics);
    return topics < 4 ? kedge::Continue : kedge::Stop;
  };
  const kedge::SizeChoice<> choice = kedge::choose_topics(
      three_themes(), {.sizes = {1, 3, 4}, .rule = kedge::SizeRule::perplexity, .on_size = note, .keep_models = true},
      {.seed = 2});
  CHECK(tried == Ids{1, 3, 4});
  CHECK((choice.topics == 3 && choice.is_stopped && choice.is_at_edge));
  CHECK(finds_themes(choice.model.phi()));
  CHECK(choice.other_models.at(1).topics() == 1);
  REQUIRE(choice.table.size() == 2);
  CHECK(choice.table[1].topics == 3);
  CHECK(choice.table[1].held_out_perplexity == -choice.table[1].score);

  const kedge::SizeChoice<> readable =
      kedge::choose_topics(three_themes(), {.sizes = {2, 3}, .rule = kedge::SizeRule::readability});
  CHECK(readable.table.at(0).stability.has_value());
  CHECK(readable.model.topics() == readable.topics);
}

TEST_CASE("1.1: new words and topics come after the old ones", "[1.1]") {
  const kedge::Model<> model = kedge::fit(three_themes(), {.topics = 3});
  kedge::AddWordsReport report;
  const kedge::Model<> wider =
      kedge::add_words(model, with_tools(), {.min_documents = 2, .max_share = 1, .max_words = 14, .report = &report});
  CHECK(Ids{report.added, report.too_rare, report.too_common, report.over_limit, report.without_place} ==
        Ids{2, 1, 0, 1, 0});
  CHECK((report.filter.min_documents == 2 && !report.knew_filter));
  CHECK(is_phi(wider.phi(), 14, 3));
  CHECK((wider.vocabulary().label(11) == "star" && wider.vocabulary().label(12) == "hammer"));
  CHECK_FALSE(kedge::add_words_notes(report).empty());

  const kedge::Model<> larger = kedge::add_topics(wider, with_tools(), 1, {.seed = 2});
  CHECK(is_phi(larger.phi(), 14, 4));
  CHECK(is_near(larger.phi()(0, 0), wider.phi()(0, 0)));
  CHECK(kedge::update(larger, with_tools()).top_words(3, 1).at(0).text == "hammer");
}

TEST_CASE("1.1: an update is told what the model weighs", "[1.1]") {
  const kedge::FitOptions options{.seen_tokens = 100};
  const kedge::Model<> told = kedge::update(three_topics(), three_themes(), options);
  CHECK(lists(Numbers{told.report().assumed_tokens, told.report().tokens}, {100, 1435}));
  static_assert(std::same_as<decltype(kedge::update_notes(told, options)), Strings>);
  CHECK_FALSE(kedge::update_notes(kedge::update(three_topics(), three_themes())).empty());
}

TEST_CASE("1.1: a new fit keeps the numbers of an old model's topics", "[1.1]") {
  const std::vector<kedge::TopicGuide> guides = kedge::topics_like(three_topics());
  CHECK(guides.size() == 3);
  CHECK(is_near(guides.at(1).start_phi.at(4), 0.4));
  CHECK(themes_of(kedge::fit(three_themes(), {.topics = 3, .guides = guides}).phi()) == Ids{0, 1, 2});
}

TEST_CASE("1.1: a checkpoint is removed whole", "[1.1]") {
  const Folder folder;
  static_cast<void>(kedge::fit(three_themes(), {.topics = 3, .checkpoint = {folder.path / "progress"}}));
  CHECK_FALSE(std::filesystem::is_empty(folder.path));
  kedge::remove_checkpoint(folder.path / "progress");
  CHECK(std::filesystem::is_empty(folder.path));
  CHECK_NOTHROW(kedge::remove_checkpoint(folder.path / "progress", 1, 2));
}

TEST_CASE("1.1: Artm runs the algorithm of fit, and is saved and restored", "[1.1]") {
  const kedge::Corpus<> corpus = three_themes();
  const kedge::ArtmOptions options = kedge::ArtmOptions::as_in_fit();
  CHECK(options.leave_one_out);
  kedge::Artm em(corpus, kedge::random_phi(12, 3, 7), options);
  em.run(2);
  const std::vector<char> saved = em.save();
  kedge::Artm restored(corpus, kedge::random_phi(12, 3, 7), options);
  restored.restore(saved);
  em.finish();
  restored.finish();
  CHECK(em.history().size() > 2);
  CHECK(are_near(restored.phi(), em.phi(), 0));
}

}  // namespace release_1_1
