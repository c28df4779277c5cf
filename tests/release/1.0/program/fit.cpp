#include "support.hpp"

namespace release_1_0 {
namespace {

/// An observer with both members.
struct Journal {
  void operator()(const kedge::PassReport& report) { passes.push_back(report.pass); }
  void on_stage(kedge::Stage stage) { stages.push_back(stage); }

  Ids passes{};
  std::vector<kedge::Stage> stages{};
};

bool every_pass(const kedge::Model<>& model, bool (*test)(const kedge::PassReport&)) {
  return !model.report().passes.empty() && std::ranges::all_of(model.report().passes, test);
}

}  // namespace

static_assert(kedge::Observer<Journal> && !kedge::Observer<kedge::SmoothPhi>);
static_assert(std::same_as<decltype(kedge::fit(some<Doubles>(), {.topics = 2})), kedge::Model<float>>);
static_assert(std::same_as<decltype(kedge::fit<double>(some<kedge::Corpus<>>(), {.topics = 2}, kedge::SparsePhi{},
                                                       kedge::LogPowerLoss{}, Journal{})),
                           kedge::Model<double>>);
static_assert(std::same_as<decltype(kedge::fit<double>(some<Blocks>(), {.topics = 2})), kedge::Model<double>>);
static_assert(
    std::same_as<decltype(kedge::update(some<kedge::Model<double>>(), some<Floats>())), kedge::Model<double>>);
static_assert(std::same_as<decltype(kedge::frozen_topic(some<kedge::Model<double>>(), 0)), kedge::TopicGuide>);
static_assert(!kedge::to_string(kedge::Stage::em).empty() && !kedge::to_string(kedge::StopReason::not_run).empty());

TEST_CASE("1.0: fit finds topics and reports how", "[1.0]") {
  const kedge::Corpus<> corpus = three_themes();
  const kedge::Model<> model = kedge::fit(corpus, {.topics = 3});
  REQUIRE(finds_themes(model.phi()));
  CHECK(model.vocabulary() == corpus.vocabulary());

  const kedge::FitReport& report = model.report();
  CHECK(report.stop_reason == kedge::StopReason::converged);
  CHECK(Ids{report.documents, report.empty_documents, report.random_topics} == Ids{60, 0, 0});
  CHECK(report.tokens == corpus.tokens());
  CHECK(lists(report.topic_shares, {1.0 / 3, 1.0 / 3, 1.0 / 3}, 0.05));
  CHECK(report.converged_words <= report.recovered_words);
  CHECK_FALSE((report.rounded_counts || report.singular_recovery || report.thetaless));
  Ids anchors_themes;
  for (const kedge::Anchor& anchor : report.anchors) {
    anchors_themes.push_back(anchor.words.at(0) / 4);
  }
  CHECK(anchors_themes == themes_of(model.phi()));

  CHECK(finds_themes(kedge::fit(dense(corpus), {.topics = 3}).phi()));
  CHECK(finds_themes(kedge::fit(corpus.to_sparse(), {.topics = 3}).phi()));
  CHECK(are_near(kedge::fit(Blocks{{corpus}}, {.topics = 3}).phi(), model.phi()));
  CHECK(are_near(kedge::fit(corpus, {.topics = 3, .execution = {.threads = 1}}).phi(), model.phi(), 0));
  CHECK_THROWS_AS(kedge::fit(corpus, {}), kedge::Error);
  CHECK_THROWS_AS(kedge::fit(corpus, {.topics = 3, .execution = {.max_memory_gib = 1e-9}}), kedge::Error);
}

TEST_CASE("1.0: fit keeps the rows of empty documents and unused words", "[1.0]") {
  const Floats counts = floats({{2.5, 0, 1}, {0, 0, 0}, {1, 0, 3}});
  const kedge::Model<> model = kedge::fit(counts, {.topics = 2});
  CHECK(is_phi(model.phi(), 3, 2));
  CHECK(is_theta(model.transform(counts), 3, 2));
  CHECK(Ids{model.report().documents, model.report().empty_documents} == Ids{3, 1});
  CHECK(model.report().rounded_counts);
}

TEST_CASE("1.0: the options of the start", "[1.0]") {
  const kedge::Corpus<> corpus = three_themes();
  for (const auto method : {kedge::RecoveryMethod::l2, kedge::RecoveryMethod::kl, kedge::RecoveryMethod::original}) {
    const kedge::Model<> start =
        kedge::fit(corpus, {.topics = 3, .passes = 0, .start = kedge::Start::anchors, .recovery = method});
    CHECK(finds_themes(start.phi()));
    CHECK(start.report().passes.empty());
  }
  for (const auto kind : {kedge::Rectification::none, kedge::Rectification::low_rank, kedge::Rectification::dense}) {
    CHECK(finds_themes(kedge::fit(corpus, {.topics = 3, .passes = 2, .rectification = kind}).phi()));
  }
  CHECK(themes_of(kedge::fit(corpus, {.topics = 3, .anchors = {8, {0, 1}}}).phi()) == Ids{2, 0, 1});

  const auto random_start = [&](std::uint64_t seed) {
    return kedge::fit(corpus, {.topics = 3, .passes = 0, .seed = seed, .start = kedge::Start::random});
  };
  CHECK(random_start(1).report().random_topics == 3);
  CHECK(are_near(random_start(1).phi(), random_start(1).phi(), 0));
  CHECK_FALSE(are_near(random_start(1).phi(), random_start(2).phi()));
}

TEST_CASE("1.0: the options of fit's EM", "[1.0]") {
  const kedge::Corpus<> corpus = three_themes();
  const kedge::FitReport fast = kedge::fit(corpus, {.topics = 3, .passes = 2, .fast_passes = 1}).report();
  REQUIRE(fast.passes.size() == 2);
  CHECK((fast.passes[0].fast && !fast.passes[1].fast));
  CHECK(fast.stop_reason == kedge::StopReason::pass_limit);

  for (const auto step : {kedge::MStep::standard, kedge::MStep::unbiased, kedge::MStep::gradient}) {
    CHECK(finds_themes(kedge::fit(corpus, {.topics = 3, .m_step = step}, kedge::Decorrelation{.tau = 1}).phi()));
  }
  for (const bool leaves_out : {false, true}) {
    CHECK(kedge::fit(corpus, {.topics = 3, .passes = 8, .leave_one_out = leaves_out}).report().leave_one_out ==
          leaves_out);
  }
  const kedge::Model<> thetaless = kedge::fit(corpus, {.topics = 3, .thetaless = true});
  CHECK(thetaless.report().thetaless);
  CHECK(thetaless.inference().steps == 1);
  CHECK(kedge::fit(corpus, {.topics = 3, .learn_prior = true}).inference().prior.size() == 3);
  CHECK(finds_themes(kedge::fit(corpus, {.topics = 3, .passes = 2, .batch_size = 20}).phi()));
  CHECK(every_pass(kedge::fit(corpus, {.topics = 3, .diagnose = true}),
                   [](const kedge::PassReport& pass) { return pass.diagnostics.has_value(); }));
  CHECK(kedge::sparsity(kedge::fit(corpus, {.topics = 3, .pruning = kedge::Pruning{.min_cost = 1}}).phi()) > 0.3);
}

TEST_CASE("1.0: fit takes regularizers, a loss and an observer in any order", "[1.0]") {
  const kedge::Corpus<> corpus = three_themes();
  Journal journal;
  const kedge::Model<> model = kedge::fit(corpus, {.topics = 3, .passes = 3}, kedge::SparsePhi{.tau = 1}, journal,
                                          kedge::LogPowerLoss{.power = 1.5}, kedge::SmoothTheta{.tau = 0.5});
  CHECK(journal.passes == Ids{1, 2, 3});
  CHECK(kedge::sparsity(model.phi()) > 0.3);
  CHECK(lists(model.inference().prior, {0.5, 0.5, 0.5}));

  Journal staged;
  static_cast<void>(kedge::fit(corpus, {.topics = 3, .learn_prior = true, .pruning = kedge::Pruning{}}, staged));
  auto rest = staged.stages.begin();  // A later release may have stages between these.
  for (const auto stage : {kedge::Stage::cooccurrence, kedge::Stage::projection, kedge::Stage::anchors,
                           kedge::Stage::recovery, kedge::Stage::prior, kedge::Stage::em, kedge::Stage::pruning}) {
    rest = std::find(rest, staged.stages.end(), stage);
    CHECK((rest != staged.stages.end()));
  }

  const auto stop = [](const kedge::PassReport& pass) { return pass.pass < 2 ? kedge::Continue : kedge::Stop; };
  CHECK(kedge::fit(corpus, {.topics = 3, .passes = 20}, stop).report().stop_reason == kedge::StopReason::observer);
}

TEST_CASE("1.0: guide t is for topic t", "[1.0]") {
  const kedge::Corpus<> corpus = three_themes();
  const kedge::Model<> old(floats({{0.5, 0.25}, {0.5, 0.75}}), kedge::Vocabulary(Strings{"rope", "anchor"}));
  const kedge::TopicGuide frozen = kedge::frozen_topic(old.with_names({"", "sea"}), 1);
  CHECK(frozen.frozen_phi == Numbers{0.25, 0.75});
  CHECK(frozen.vocabulary == old.vocabulary());

  const kedge::Model<> model = kedge::fit(
      corpus,
      {.topics = 4,
       .guides = {{.name = "sky", .seeds = {"comet", "moon"}, .seed_strength = 1}, frozen, {.background = true}}});
  CHECK(model.topic_info() ==
        std::vector<kedge::TopicInfo>{{.name = "sky"}, {.name = "sea", .frozen = true}, {.background = true}, {}});
  CHECK(themes_of(model.phi())[0] == 2);
  CHECK(lists(model.phi().col(1), {0.75, 0.25, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}));
  CHECK(lists(kedge::update(model, corpus).phi().col(1), {0.75, 0.25, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}));
  CHECK_THROWS_AS(kedge::fit(corpus, {.topics = 3, .guides = {{.seeds = {"unknown"}}}}), kedge::Error);
}

TEST_CASE("1.0: fit weighs modalities, and each sums to 1", "[1.0]") {
  std::vector<Strings> labels(60);
  for (std::size_t d = 0; d < labels.size(); ++d) {
    labels[d] = {std::to_string(d % 3)};
  }
  const kedge::Corpus<> corpus = kedge::add_modality(three_themes(), "label", labels);
  const kedge::Model<> model = kedge::fit(corpus, {.topics = 3, .modality_weights = {{"label", 2}}});
  CHECK(is_phi(model.phi().topRows(12), 12, 3));
  CHECK(is_phi(model.phi().bottomRows(3), 3, 3));
  CHECK(model.inference().modality_weights.at("label") == 2);
  const double tokens = three_themes().tokens() + 120;
  CHECK(model.report().tokens == tokens);
  CHECK(lists(model.report().modality_shares, {1 - 120 / tokens, 120 / tokens}));
  CHECK(model.predict(corpus, "label")(5, 2) > 0.6F);
}

TEST_CASE("1.0: a checkpoint resumes the fit that made it, and no other", "[1.0]") {
  const Folder folder;
  const kedge::Corpus<> corpus = three_themes();
  kedge::FitOptions options{.topics = 3, .passes = 8, .checkpoint = {folder.path / "progress", 1, "mine"}};
  const auto fail = [](const kedge::PassReport& pass) {
    if (pass.pass == 3) {
      throw kedge::Error("killed");
    }
  };
  CHECK_THROWS_AS(kedge::fit(corpus, options, fail), kedge::Error);
  Journal journal;
  CHECK(are_near(kedge::fit(corpus, options, journal).phi(), kedge::fit(corpus, {.topics = 3, .passes = 8}).phi(), 0));
  CHECK(journal.passes.at(0) > 1);
  options.checkpoint.tag = "another";
  CHECK_THROWS_AS(kedge::fit(corpus, options), kedge::Error);
}

TEST_CASE("1.0: an update keeps the model's words and topics in their places", "[1.0]") {
  const kedge::Model<> model = kedge::fit(three_themes(), {.topics = 3});
  const kedge::Corpus fresh(floats({{2, 1, 1}, {1, 2, 0}}), kedge::Vocabulary({"moon", "star", "unknown"}));
  Journal journal;
  for (const kedge::Model<>& updated :
       {kedge::update(model, fresh),
        kedge::update(model, Blocks{{fresh}}, {.passes = 2}, kedge::SmoothPhi{.tau = 0.01}, journal)}) {
    CHECK(updated.vocabulary() == model.vocabulary());
    CHECK(is_phi(updated.phi(), 12, 3));
    CHECK(themes_of(updated.phi()) == themes_of(model.phi()));
  }
  CHECK(journal.passes.size() == 2);
}

}  // namespace release_1_0
