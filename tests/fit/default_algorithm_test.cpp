// The default algorithm with regularizers, batches, modalities and scales.

#include "support/blocks.hpp"
#include "support/extras.hpp"
#include "support/reloading.hpp"

namespace kedge::test {
namespace {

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

}  // namespace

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
  if (batch_size > 0 && weak.roles().selects_topics) {
    CHECK_THROWS_WITH(fit(corpus, options, weak), says("never reaches zero"));
    return;
  }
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

TEST_CASE("plain EM starts close enough to end near its limit in a few passes", "[fit]") {
  const Dense planted = plant_topics({.words = 400, .topics = 20});
  const Counts<> counts = sample_corpus(planted).counts;
  const auto error_after = [&](std::optional<int> passes) {
    return match_topics(fit(counts, {.topics = 20, .passes = passes, .leave_one_out = false}).phi(), planted)
        .mean_error;
  };
  CHECK(error_after(std::nullopt) < 1.06 * error_after(200));
}

TEST_CASE("the report says why passes were plain", "[fit]") {
  const Corpus<> corpus = of_four_topics(300, 20);
  using Reasons = std::vector<PlainReason>;
  const auto [options, leaves_out, reasons] = GENERATE(table<FitOptions, bool, Reasons>({
      {{.topics = 4}, true, {}},
      {{.topics = 4, .passes = 1}, true, {}},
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
                    says("a loss other than the logarithm cannot go with `leave_one_out`"));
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

TEST_CASE("an update's weights count against those that the model has", "[fit]") {
  const Corpus<> corpus = with_labels(of_four_topics(300, 20));
  const Model<> model = fit(corpus, {.topics = 4, .modality_weights = {{"@default_class", 2}, {"label", 3}}});
  CHECK(update(model, corpus, {.relative_modality_weights = {{"label", 0.25}}}).inference().modality_weights ==
        ModalityWeights{{"@default_class", 2}, {"label", 10}});
  const ModalityWeights expected{{"", 5}, {"label", 3}};
  CHECK(update(model, corpus, {.modality_weights = {{"", 5}}}).inference().modality_weights == expected);
  OnlineArtm online(model, {.em = {.modality_weights = {{"", 5}}}});
  online.run(corpus);
  CHECK(online.model().inference().modality_weights == expected);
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
