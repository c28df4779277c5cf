#include "support.hpp"

namespace release_1_0 {
namespace {

using Anchors = std::vector<kedge::Anchor>;
using WideQ = kedge::Cooccurrence<double>;
using WideProjection = kedge::LowRankCooccurrence<double>;

/// Word t is the only anchor of topic t.
Floats planted_phi() { return floats({{0.4, 0}, {0, 0.3}, {0.4, 0.1}, {0.1, 0.4}, {0.1, 0.2}}); }

kedge::Cooccurrence<> planted_q() {
  return kedge::Cooccurrence<>::from_matrix(kedge::exact_cooccurrence(planted_phi(), 0.5), {.threads = 1});
}

}  // namespace

static_assert(std::same_as<decltype(kedge::Cooccurrence(some<Doubles>())), WideQ>);
static_assert(std::same_as<decltype(kedge::Cooccurrence(some<Blocks>())), kedge::Cooccurrence<float>>);
static_assert(std::same_as<decltype(WideQ::from_matrix(some<Floats>()).dense()), Doubles>);
static_assert(std::same_as<decltype(kedge::project(some<WideQ>(), 2)), WideProjection>);
static_assert(std::same_as<decltype(kedge::rectify(some<WideQ>(), 2)), WideProjection>);
static_assert(std::same_as<decltype(kedge::rectify_dense(some<WideQ>(), 2)), WideQ>);
static_assert(std::same_as<decltype(kedge::fast_anchor_words(some<WideQ>(), 2)), Anchors>);
static_assert(std::same_as<decltype(kedge::fast_anchor_words(some<WideProjection>(), 2)), Anchors>);
static_assert(std::same_as<decltype(kedge::recover_l2(some<WideQ>(), {0, 1})), kedge::Recovery<double>>);
static_assert(std::same_as<decltype(kedge::recover_l2(some<WideProjection>(), {0, 1})), kedge::Recovery<double>>);
static_assert(std::same_as<decltype(kedge::recover_kl(some<WideQ>(), {0, 1})), kedge::Recovery<double>>);
static_assert(std::same_as<decltype(kedge::recover_original(some<WideQ>(), {0, 1})), kedge::Recovery<double>>);
static_assert(std::same_as<decltype(kedge::topic_cooccurrence(some<WideQ>(), some<Doubles>())), Doubles>);
static_assert(std::same_as<decltype(kedge::fit_dirichlet(some<Doubles>(), some<Eigen::VectorXd>(), some<Blocks>())),
                           kedge::DirichletPrior>);

TEST_CASE("1.0: an anchor is a list of word ids", "[1.0]") {
  const kedge::Anchor one = Index{3};
  CHECK(one.words == Ids{3});
  CHECK(kedge::Anchor().words.empty());
  CHECK(kedge::Anchor{1, 2} == kedge::Anchor(Ids{1, 2}));
  CHECK(kedge::anchor_of(three_themes().vocabulary(), {"rope", "bread"}).words == Ids{1, 4});
  CHECK_THROWS_AS(kedge::anchor_of(three_themes().vocabulary(), {"unknown"}), kedge::Error);
}

TEST_CASE("1.0: co-occurrence is of two different tokens of a document", "[1.0]") {
  const kedge::Corpus corpus(floats({{1, 1, 0}, {0, 2, 1}}));
  const kedge::Cooccurrence q(corpus, {.weighting = kedge::Weighting::length});
  CHECK(q.words() == 3);
  CHECK(holds(q.dense(), {{0, 0.2, 0}, {0.2, 0.2, 0.2}, {0, 0.2, 0}}));
  CHECK(lists(q.word_probabilities(), {0.2, 0.6, 0.2}));
  CHECK(holds(q * floats({{1}, {2}, {3}}), {{0.4}, {1.2}, {0.4}}));
  CHECK(is_near(kedge::Cooccurrence(corpus, {.weighting = kedge::Weighting::equal}).dense()(0, 1), 0.25));
}

TEST_CASE("1.0: anchors are found in Q and in its projections", "[1.0]") {
  const kedge::Cooccurrence<> q = planted_q();
  const kedge::LowRankCooccurrence<> projected = kedge::project(q, 2, {.rounds = 4});
  const Eigen::VectorXd eigenvalues = projected.eigenvalues();
  const Floats points = projected.points();
  CHECK(Ids{projected.words(), projected.rank(), eigenvalues.size(), points.rows(), points.cols()} ==
        Ids{5, 2, 2, 5, 2});
  CHECK(eigenvalues[0] > eigenvalues[1]);
  CHECK(std::ranges::is_permutation(kedge::fast_anchor_words(projected, 2), Anchors{0, 1}));
  CHECK(kedge::fast_anchor_words(projected, 2, {.given = {1}}) == Anchors{1, 0});
  CHECK(kedge::fast_anchor_words(q, 2, {.given = {0}}) == Anchors{0, 1});

  // An exact Q needs no rectification.
  CHECK(lists(kedge::rectify(q, 2, {.rounds = 2}).eigenvalues(), {eigenvalues[0], eigenvalues[1]}, 1e-3));
  CHECK(are_near(kedge::rectify_dense(q, 2, {.rounds = 2}).dense(), q.dense(), 1e-3));
}

TEST_CASE("1.0: topic t is recovered from anchor t", "[1.0]") {
  const kedge::Cooccurrence<> q = planted_q();
  const kedge::RecoveryOptions options{.max_iterations = 1000, .tolerance = 1e-9};
  for (const kedge::Recovery<>& recovery :
       {kedge::recover_l2(q, {0, 1}, options), kedge::recover_l2(kedge::project(q, 2), {0, 1}, options),
        kedge::recover_kl(q, {0, 1}, options), kedge::recover_original(q, {0, 1})}) {
    CHECK(are_near(recovery.phi, planted_phi(), 0.01));
    CHECK(lists(recovery.topic_shares, {0.5, 0.5}, 0.01));
    CHECK(recovery.recovered_words == 3);
    CHECK(recovery.converged_words <= 3);
    CHECK_FALSE(recovery.singular);
    CHECK(is_near(recovery.negative_mass, 0));
  }
  CHECK(holds(kedge::topic_cooccurrence(q, planted_phi()), {{0.375, 0.125}, {0.125, 0.375}}, 1e-3));
}

TEST_CASE("1.0: a Dirichlet prior is a scale times the topics' shares", "[1.0]") {
  const Eigen::VectorXd shares{{0.25, 0.75}};
  const kedge::Corpus corpus(floats({{9, 0, 8, 2, 1}, {0, 6, 2, 9, 4}, {4, 3, 5, 5, 3}}));
  const kedge::DirichletPrior prior =
      kedge::fit_dirichlet(planted_phi(), shares, corpus, {.min_scale = 0.1, .max_scale = 10, .scales = 3});
  REQUIRE(lists(prior.scales, {0.1, 1, 10}));
  CHECK(prior.log_likelihoods.size() == 3);
  CHECK(lists(prior.alpha, {0.25 * prior.scale, 0.75 * prior.scale}));
}

}  // namespace release_1_0
