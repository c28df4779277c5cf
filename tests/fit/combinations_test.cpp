// The default algorithm with everything else: regularizers, batches, modalities, guides and scales.

#include "kedge/artm/artm.hpp"
#include "kedge/fit.hpp"
#include "kedge/regularizers/decorrelation.hpp"
#include "kedge/regularizers/document_graph.hpp"
#include "kedge/regularizers/on_topics.hpp"
#include "kedge/regularizers/relative.hpp"
#include "kedge/regularizers/scheduled.hpp"
#include "kedge/regularizers/topic_selection.hpp"
#include "kedge/scores/sparsity.hpp"
#include "support/blocks.hpp"
#include "support/files.hpp"
#include "support/reloading.hpp"

namespace kedge::test {
namespace {

Corpus<> with_labels(const Corpus<>& corpus) {
  std::vector<std::vector<std::string>> labels(detail::to_size(corpus.documents()));
  for (Index d = 0; d < corpus.documents(); ++d) {
    detail::at(labels, d) = {std::to_string(d % 3)};
  }
  return add_modality(corpus, "label", labels);
}

/// Sharpens Theta, and is no prior.
struct Entropy {
  double tau;

  void add_theta_term(ThetaRow<>& row) const {
    row.term += static_cast<float>(tau) * row.theta * (row.theta + 1e-9F).log();
  }
};

/// A user's adaptor.
template <class R>
struct Twice {
  R inner;

  [[nodiscard]] Roles roles() const { return roles_of(inner); }
  void add_theta_term(ThetaRow<>& row) const {
    inner.add_theta_term(row);
    inner.add_theta_term(row);
  }
};

/// Smooths training, and leaves the model the default prior.
struct OnlyInTraining {
  static Roles roles() { return {.theta = true, .exact_on_theta = true}; }
  static void add_theta_term(ThetaRow<>& row) { row.term += 1; }
};

struct Combination {
  /// So many seeds ask for nothing more, then for one topic a document, then shortlists, and then dealt batches.
  static constexpr std::uint64_t seeds_a_kind = 80;

  explicit Combination(std::uint64_t seed) : random(seed) {
    choose_em();
    choose_guides();
    choose_regularizers();
    const std::uint64_t kind = (seed - 1) / seeds_a_kind;
    options.one_topic = kind == 1;
    options.shortlist = kind == 2 || (kind > 0 && one_in(3)) ? 3 : 0;
    options.dealt_batches = kind == 3 ? 4 : 0;
  }

  bool one_in(Index cases) { return random.below(cases) == 0; }

  void choose_em() {
    options.fast_passes = one_in(6) ? 1 : 0;
    options.m_step = static_cast<MStep>(random.below(3));
    options.thetaless = one_in(8);
    options.batch_size = one_in(3) ? 70 : 0;
    options.pruning = one_in(5) ? std::optional(Pruning{.passes = 2}) : std::nullopt;
    options.learn_prior = one_in(10);
    options.leave_one_out = one_in(3) ? std::optional(one_in(2)) : std::nullopt;
    loss.power = one_in(8) ? 1.5 : 1;
    if (one_in(2)) {
      corpus = with_labels(corpus);
      (one_in(2) ? options.modality_weights : options.relative_modality_weights)["label"] = one_in(2) ? 0.3 : 50;
    }
  }

  void choose_guides() {
    options.guides.resize(3);
    options.guides[0].background = one_in(5);
    if (one_in(5)) {
      options.guides[1].seeds = {corpus.vocabulary().label(0)};
    }
    if (one_in(5)) {
      options.guides[2] = frozen_topic(Model<>(four_topics(), of_four_topics(1, 1).vocabulary()), 2);
    }
  }

  void choose_regularizers() {
    const auto perhaps = [&](const auto& regularizer) {
      return one_in(5) ? regularizers.add(regularizer) : regularizers;
    };
    perhaps(SmoothPhi{0.3});
    perhaps(Scheduled(SparsePhi{0.5}, ramp(2, 3)));
    perhaps(OnTopics(SparseTheta{0.5}, {1, 3}));
    perhaps(Relative(Decorrelation{1}, {.tau = 0.05}));
    perhaps(TopicSelection{0.2});
    perhaps(Entropy{0.5});
  }

  detail::Random random;
  Corpus<> corpus = of_four_topics(200, 20);
  FitOptions options{.topics = 5, .passes = 6, .execution = {.threads = 1}};
  Regularizers<> regularizers;
  LogPowerLoss loss;
};

struct EventCounter {
  int events = 0;

  void on_stage(Stage /*stage*/) { ++events; }
  void operator()(const PassReport& /*pass*/) { ++events; }
};

}  // namespace

TEST_CASE("any combination gives the same distributions threaded, streamed and resumed, or is refused at once",
          "[fit]") {
  const auto seed = GENERATE(range<std::uint64_t>(1, 4 * Combination::seeds_a_kind + 1));
  CAPTURE(seed);
  const Combination chosen(seed);
  const auto with = [&](auto&& documents, const FitOptions& options, auto&& observer) {
    return fit(documents, options, chosen.regularizers, chosen.loss, observer);
  };
  EventCounter counter;
  std::optional<Model<>> model;
  try {
    model = with(chosen.corpus, chosen.options, counter);
  } catch (const Error& error) {
    CAPTURE(error.what());
    CHECK(counter.events == 0);
    return;
  }
  for (const std::string& modality : model->vocabulary().modalities()) {
    CHECK(has_distributions_in_columns(model->only(modality).phi()));
  }
  CHECK(has_distributions_in_columns(model->transform(chosen.corpus).transpose()));
  CHECK((model->report().leave_one_out || !model->report().plain_reasons.empty() ||
         chosen.options.leave_one_out == false));
  CHECK(model->report().shortlist == chosen.options.shortlist);
  CHECK(model->report().dealt_batches == chosen.options.dealt_batches);
  CHECK(model->inference().one_topic == chosen.options.one_topic);

  const Scratch scratch;
  FitOptions other = chosen.options;
  other.execution.threads = 3;
  other.checkpoint = {scratch.path("progress")};
  const auto killed_at = static_cast<int>(1 + seed % model->report().passes.size());
  CHECK_THROWS_WITH(with(InBlocks{chosen.corpus}, other,
                         [&](const PassReport& pass) { detail::require(pass.pass < killed_at, "killed"); }),
                    "killed");
  const Model<> resumed = with(InBlocks{chosen.corpus}, other, EventCounter{});
  CHECK(resumed.phi() == model->phi());
  CHECK(resumed.report() == model->report());
  CHECK(resumed.inference() == model->inference());
}

TEST_CASE("a regularizer that is weak enough gives the default's topics", "[fit]") {
  const Corpus<> corpus = of_four_topics(300, 20);
  const auto [batch_size, shortlist, batches] =
      GENERATE(table<Index, Index, Index>({{0, 0, 0}, {100, 0, 0}, {0, 6, 0}, {0, 0, 3}}));
  const FitOptions options{
      .topics = 6, .passes = 10, .batch_size = batch_size, .shortlist = shortlist, .dealt_batches = batches};
  const auto only = [](const auto& regularizer) -> Regularizers<> { return Regularizers<>().add(regularizer); };
  const Regularizers<> weak =
      GENERATE_COPY(only(SparsePhi{1e-6}), only(SmoothPhi{0.005}), only(SparseTheta{1e-6}), only(SmoothTheta{1e-3}),
                    only(Decorrelation{1e-6}), only(TopicSelection{1e-6}), only(Entropy{1e-6}));
  CAPTURE(batch_size, shortlist, batches, detail::RegularizersAccess<float>::names(weak));
  const Model<> model = fit(corpus, options, weak);
  CHECK(model.report().leave_one_out);
  // Sparsing of Phi takes the place of the default smoothing.
  const bool is_unsmoothed = detail::RegularizersAccess<float>::names(weak).front() == "SparsePhi";
  const Model<> usual = is_unsmoothed ? fit(corpus, options, SmoothPhi{0}) : fit(corpus, options);
  CHECK(distance(model.phi(), usual.phi()) < (is_unsmoothed ? 2e-5 : 2e-4));
}

TEST_CASE("leave-one-out EM lets sparsing and graphs do their job", "[fit]") {
  const Corpus<> corpus = of_four_topics(300, 20);
  const Index shortlist = GENERATE(0, 3);
  const Model<> sparse = fit(corpus, {.topics = 4, .shortlist = shortlist}, SparsePhi{0.5});
  CHECK(sparse.report().leave_one_out);
  CHECK(sparsity(sparse.phi()) > 0.4);

  Dense links = Dense::Zero(300, 300);
  links.diagonal(150).setOnes();
  links.diagonal(-150).setOnes();
  const auto gap = [&](double tau) {
    Artm em(corpus, sparse.phi(), {.leave_one_out = true, .shortlist = shortlist}, DocumentGraph{tau, Graph(links)});
    em.run(20);
    return (em.theta().topRows(150) - em.theta().bottomRows(150)).cwiseAbs().mean();
  };
  CHECK(gap(15) < 0.8 * gap(0));
}

TEST_CASE("the report says why passes were plain", "[fit]") {
  const Corpus<> corpus = of_four_topics(300, 20);
  using Reasons = std::vector<PlainReason>;
  const auto [options, leaves_out, reasons] = GENERATE(table<FitOptions, bool, Reasons>({
      {{.topics = 4}, true, {}},
      {{.topics = 4, .passes = 1}, false, {}},
      {{.topics = 4, .leave_one_out = false}, false, {}},
      {{.topics = 4, .learn_prior = true, .m_step = MStep::gradient, .batch_size = 50}, true, {}},
      {{.topics = 4, .fast_passes = 1, .pruning = Pruning{}}, true, {PlainReason::fast_passes, PlainReason::pruning}},
      {{.topics = 4, .thetaless = true}, false, {PlainReason::thetaless}},
      {{.topics = 4, .diagnose = true}, false, {PlainReason::diagnostics}},
  }));
  const FitReport report = reloaded(fit(corpus, options)).report();
  CHECK(report.leave_one_out == leaves_out);
  CHECK(report.plain_reasons == reasons);
}

TEST_CASE("other losses and rare words make EM plain, and an update does not", "[fit]") {
  const Corpus<> corpus = of_four_topics(300, 20);
  const Model<> by_loss = fit(corpus, {.topics = 4}, LogPowerLoss{2});
  CHECK(by_loss.report().plain_reasons == std::vector{PlainReason::loss});
  CHECK(fit(Dense::Identity(4, 4), {.topics = 2}).report().plain_reasons == std::vector{PlainReason::rare_words});
  CHECK_THROWS_WITH(fit(corpus, {.topics = 4, .leave_one_out = true}, LogPowerLoss{2}),
                    says("cannot have another loss"));
  const FitReport updated = update(by_loss, corpus).report();
  CHECK((updated.leave_one_out && updated.plain_reasons.empty()));
  CHECK(!update(by_loss, corpus, {.leave_one_out = false}).report().leave_one_out);
}

TEST_CASE("Artm steps through the algorithm of fit", "[fit]") {
  const Corpus<> corpus = of_four_topics(300, 20);
  Artm em(corpus, fit(corpus, {.topics = 4, .passes = 0}).phi(), ArtmOptions::as_in_fit(), SparseTheta{0.1});
  while (em.run(1) != StopReason::converged) {
  }
  em.finish();
  const Model<> fitted = fit(corpus, {.topics = 4}, SparseTheta{0.1});
  CHECK(em.history().size() == fitted.report().passes.size());
  CHECK(distance(em.phi(), fitted.phi()) < 1e-6);
  CHECK(em.model().inference() == fitted.inference());
}

TEST_CASE("multiplying all the counts changes nothing in leave-one-out EM", "[fit]") {
  const Dense counts = of_four_topics(300, 20).to_sparse().cast<double>();
  const auto phi_of = [&](double factor) {
    Artm em(Dense(factor * counts), random_phi<double>(120, 4), {.leave_one_out = true}, SmoothPhi{0});
    em.run(12);
    return em.phi();
  };
  CHECK(distance(phi_of(100), phi_of(1)) < 1e-10);
  CHECK(distance(fit(Dense(100 * counts), {.topics = 4}, SmoothPhi{0}).phi(),
                 fit(counts, {.topics = 4}, SmoothPhi{0}).phi()) < 1e-5);
}

TEST_CASE("a relative weight is a share of the main modality's tokens", "[fit]") {
  const Corpus<> corpus = with_labels(of_four_topics(300, 20));
  const Model<> model = fit(corpus, {.topics = 4, .relative_modality_weights = {{"label", 0.25}}});
  CHECK(model.inference().modality_weights == ModalityWeights{{"label", 5}});
  CHECK(model.phi() == fit(corpus, {.topics = 4, .modality_weights = {{"label", 5}}}).phi());
  CHECK_THROWS_WITH(
      fit(corpus, {.topics = 4, .modality_weights = {{"label", 5}}, .relative_modality_weights = {{"label", 1}}}),
      says("both a weight and a relative one"));
  CHECK_THROWS_WITH(fit(corpus, {.topics = 4, .relative_modality_weights = {{"@default_class", 1}}}),
                    says("share of the main modality"));
}

TEST_CASE("a user's adaptor passes roles on, and each role can be had alone", "[fit]") {
  const Corpus<> corpus = of_four_topics(100, 20);
  const Model<> twice = fit(corpus, {.topics = 4}, Twice<SparseTheta>{{0.25}});
  CHECK(twice.phi() == fit(corpus, {.topics = 4}, SparseTheta{0.5}).phi());
  CHECK(twice.inference().prior == std::vector(4, -0.5));

  const Model<> unsaved = fit(corpus, {.topics = 4}, OnlyInTraining{});
  CHECK(unsaved.phi() == fit(corpus, {.topics = 4}, SmoothTheta{1}).phi());
  CHECK(unsaved.inference() == fit(corpus, {.topics = 4}).inference());
}

}  // namespace kedge::test
