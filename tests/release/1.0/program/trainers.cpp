#include <numbers>

#include "support.hpp"

namespace release_1_0 {
namespace {

/// A user's loss, which is the likelihood's.
struct OwnLoss {
  static constexpr std::string_view name = "OwnLoss";
  [[nodiscard]] float derivative(float probability) const { return factor / probability; }

  float factor = 1;
};

// Small enough for a pass to be worked out by hand.
kedge::Corpus<> two_documents() { return kedge::Corpus(floats({{4, 0}, {4, 8}})); }
Floats first_phi() { return floats({{0.75, 0.25}, {0.25, 0.75}}); }

kedge::ArtmOptions textbook() { return {.inner_steps = 1, .reset_theta = false, .recount = false}; }

}  // namespace

static_assert(kedge::Loss<OwnLoss> && kedge::Loss<kedge::LogLoss, double> && !kedge::Loss<kedge::SmoothPhi>);
static_assert(kedge::ExpLoss::name == "ExpLoss" && kedge::LogPowerLoss::name == "LogPowerLoss");
static_assert(kedge::Stop != kedge::Control::Continue && kedge::Continue != kedge::Control::Stop);
static_assert(kedge::probability_floor == 1e-12);
static_assert(std::same_as<decltype(kedge::random_phi<double>(2, 2)), Doubles>);
static_assert(std::same_as<decltype(kedge::Artm(some<Floats>(), some<Doubles>())), kedge::Artm<double>>);
static_assert(std::same_as<decltype(kedge::Artm(some<Blocks>(), kedge::ArtmState<double>{})), kedge::Artm<double>>);
static_assert(std::same_as<decltype(kedge::OnlineArtm(some<Doubles>())), kedge::OnlineArtm<double>>);
static_assert(std::same_as<decltype(kedge::OnlineArtm(some<kedge::Model<double>>())), kedge::OnlineArtm<double>>);

TEST_CASE("1.0: a loss gives its derivative", "[1.0]") {
  CHECK(kedge::LogLoss{}.derivative(0.25F) == 4);
  CHECK(kedge::FastLoss{}.derivative(0.25) == 1);
  CHECK(is_near(kedge::ExpLoss{}.derivative(1.0), std::numbers::e));
  CHECK(is_near(kedge::LogPowerLoss{.power = 2}.derivative(0.5), 4 * std::numbers::ln2));
}

TEST_CASE("1.0: a pass of Artm is the textbook iteration", "[1.0]") {
  kedge::Artm em(kedge::Corpus(floats({{8, 0}, {4, 4}})), first_phi(), textbook());
  CHECK(em.model().report().stop_reason == kedge::StopReason::not_run);
  CHECK(em.run(1) == kedge::StopReason::pass_limit);
  CHECK(holds(em.phi(), {{0.9, 0.5}, {0.1, 0.5}}));
  CHECK(holds(em.theta(), {{0.75, 0.25}, {0.5, 0.5}}));
  CHECK(are_near(em.model().phi(), em.phi()));

  const std::vector<kedge::PassReport> history = em.history();
  const kedge::PassReport& pass = history.at(0);
  CHECK(Ids{pass.pass, pass.zero_probabilities, pass.emptied_topics, pass.emptied_documents, pass.pruned_entries} ==
        Ids{1, 0, 0, 0, 0});
  CHECK(is_near(pass.log_likelihood, -16 * std::numbers::ln2));
  CHECK(is_near(pass.perplexity, 2));

  kedge::Artm own(two_documents(), first_phi(), textbook(), OwnLoss{}, kedge::SmoothPhi{.tau = 4});
  own.run(1);
  CHECK(holds(own.phi(), {{0.625, 0.375}, {0.375, 0.625}}));
  CHECK(is_near(own.regularization(), 8 * std::log(0.625 * 0.375)));
  own.set_functors(kedge::FastLoss{});
  own.run(1);
  CHECK(own.history().at(1).fast);
  CHECK(own.regularization() == 0);
}

TEST_CASE("1.0: Artm stops and resumes", "[1.0]") {
  const kedge::Corpus<> corpus = three_themes();
  const Floats start = kedge::random_phi(12, 3, 7);
  CHECK(is_phi(start, 12, 3));
  CHECK(is_phi(kedge::random_phi(4, 2), 4, 2));

  kedge::Artm em(corpus, start);
  const auto stop = [](const kedge::PassReport& pass) { return pass.pass < 2 ? kedge::Continue : kedge::Stop; };
  CHECK(em.run(9, stop) == kedge::StopReason::observer);
  const kedge::ArtmState<> state = em.state();
  CHECK(is_theta(state.theta, 60, 3));
  CHECK(state.history.size() == 2);

  kedge::Artm resumed(corpus, state);
  em.run(2);
  resumed.run(2);
  CHECK(are_near(resumed.phi(), em.phi(), 0));
  CHECK(resumed.history() == em.history());
  CHECK(kedge::Artm(corpus, start, {.tolerance = 0.01}).run(500) == kedge::StopReason::converged);
}

TEST_CASE("1.0: the options of Artm", "[1.0]") {
  const auto after_a_pass = [](const kedge::ArtmOptions& options) {
    kedge::Artm em(two_documents(), floats({{0.5, 0.25}, {0.5, 0.75}}), options);
    em.run(1);
    return em.state();
  };
  CHECK(is_near(after_a_pass({.inner_steps = 2}).theta(0, 0), 0.8));
  CHECK(after_a_pass({.fast_passes = 1}).history.at(0).fast);
  CHECK_FALSE(after_a_pass({.inner_steps = 2, .fast_steps = 1}).history.at(0).fast);
  CHECK(is_near(after_a_pass({.inner_steps = 1, .thetaless = true}).theta(0, 0), 2.0 / 3));
  const Floats frozen = after_a_pass({.frozen_topics = {1}}).phi;
  CHECK((is_near(frozen(0, 1), 0.25) && !is_near(frozen(0, 0), 0.5)));

  const kedge::PassReport pass = after_a_pass({.inner_steps = 1, .diagnose = true}).history.at(0);
  const kedge::Diagnostics found = pass.diagnostics.value_or(kedge::Diagnostics{});
  CHECK(found != kedge::Diagnostics{});
  CHECK(is_near(found.objective, pass.log_likelihood));
  CHECK(is_near(found.least_entry, 1.0 / 3));
  CHECK((found.revived_entries == 0 && found.least_peak > 0 && found.bound_gain >= 0));

  const kedge::ArtmOptions bigartm = kedge::ArtmOptions::bigartm();
  CHECK((bigartm.inner_steps == 10 && bigartm.reset_theta && bigartm.recount && bigartm.flush_below == 1e-16));
}

TEST_CASE("1.0: pruning zeroes the cheap entries of Phi", "[1.0]") {
  kedge::Artm em(two_documents(), first_phi(), textbook());
  CHECK(holds(em.pruning_costs(kedge::PruningCost::count), {{6, 2}, {2, 6}}));
  const Doubles costs = em.pruning_costs(kedge::PruningCost::obd);
  CHECK(costs(0, 0) > costs(0, 1));
  CHECK(em.pruning_costs().rows() == 2);

  Index pruned = 0;
  em.prune({.cost = kedge::PruningCost::count, .min_cost = 3, .percentile = 0, .passes = 1},
           [&](const kedge::PassReport& pass) { pruned += pass.pruned_entries; });
  CHECK(pruned == 2);
  CHECK(holds(em.phi(), {{1, 0}, {0, 1}}));
  CHECK(em.prune() == kedge::StopReason::pass_limit);
}

TEST_CASE("1.0: OnlineArtm goes on from Phi or from a model", "[1.0]") {
  const kedge::Corpus<> corpus = three_themes();
  const kedge::Model<> model = kedge::fit(corpus, {.topics = 3});
  kedge::OnlineArtm from_phi(model.phi(), {.batch_size = 20}, kedge::SmoothPhi{.tau = 0.01});
  Ids passes;
  CHECK(from_phi.run(corpus, 2, [&](const kedge::PassReport& pass) { passes.push_back(pass.pass); }) ==
        kedge::StopReason::pass_limit);
  CHECK(passes == Ids{1, 2});
  CHECK(themes_of(from_phi.phi()) == themes_of(model.phi()));

  kedge::OnlineArtm from_model(model);
  from_model.run(corpus);
  CHECK(from_model.history().size() == 1);
  CHECK(from_model.model().vocabulary() == corpus.vocabulary());
  CHECK(themes_of(from_model.model().phi()) == themes_of(model.phi()));

  const kedge::OnlineOptions bigartm = kedge::OnlineOptions::bigartm();
  CHECK((bigartm.offset == 1024 && bigartm.decay == 0.7 && !bigartm.shuffle && !bigartm.rescale && bigartm.em.recount));
}

}  // namespace release_1_0
