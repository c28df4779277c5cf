// The original Recover, topic statistics, rectification and users' anchors.

#include <Eigen/Eigenvalues>

#include "kedge/anchors/dirichlet.hpp"
#include "kedge/anchors/fast_anchor_words.hpp"
#include "kedge/anchors/recover_kl.hpp"
#include "kedge/anchors/recover_l2.hpp"
#include "kedge/anchors/recover_original.hpp"
#include "kedge/anchors/rectify.hpp"
#include "kedge/anchors/topic_cooccurrence.hpp"
#include "kedge/corpus/synthetic.hpp"
#include "kedge/scores/matching.hpp"
#include "support/testing.hpp"

namespace kedge::test {
namespace {

Dense nearest_of_rank(const Dense& q, Index rank) {
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver{Eigen::MatrixXd(q)};
  const Dense y =
      solver.eigenvectors().rightCols(rank) * solver.eigenvalues().tail(rank).cwiseMax(0).cwiseSqrt().asDiagonal();
  return y.lazyProduct(y.transpose());
}

/// In one of five rounds, counted from 0.
Dense corrected(const Dense& q, int round) {
  return q - detail::at(std::array{1.0, 1.0, 1.5, 2.0, 1.0}, round) * q.cwiseMin(0);
}

Cooccurrence<double> noisy_cooccurrence() {
  const Dense phi = plant_topics({.words = 40, .topics = 3, .concentration = 0.5, .anchor_probability = 0.1});
  const Dense counts = sample_corpus<double>(phi, {.documents = 150, .length = 12, .alpha = 0.02}).counts.to_sparse();
  return Cooccurrence(Dense(counts + Dense::Identity(150, 40)));  // so that every word is used
}

}  // namespace

TEST_CASE("the original Recover is exact on an exact Q, and noisy on a sample", "[anchors]") {
  Dense phi = plant_topics({.words = 80, .topics = 4});
  const Eigen::Vector4d shares(0.1, 0.2, 0.3, 0.4);
  const Dense r = 0.8 * Dense(shares.asDiagonal()) + 0.2 * shares * shares.transpose();
  const auto q = Cooccurrence<double>::from_matrix(Dense(phi.lazyProduct(r)).lazyProduct(phi.transpose()));
  const Recovery<double> exact = recover_original(q, {0, 1, 2, 3});
  CHECK(distance(exact.phi, phi) < 1e-13);
  CHECK(distance(exact.topic_shares, shares) < 1e-13);
  CHECK(!exact.singular);
  CHECK(exact.negative_mass < 1e-13);
  CHECK(distance(topic_cooccurrence(q, phi), r) < 1e-13);

  const Cooccurrence sampled(sample_corpus<double>(phi, {.documents = 500, .length = 30}).counts);
  const Recovery<double> noisy = recover_original(sampled, {0, 1, 2, 3});
  CHECK(noisy.negative_mass > 0.01);
  CHECK(has_distributions_in_columns(noisy.phi));
}

TEST_CASE("the original Recover says when its system is singular", "[anchors]") {
  const auto q = Cooccurrence<double>::from_matrix(
      exact_cooccurrence(plant_topics({.words = 30, .topics = 2, .concentration = 1}), 0.1));
  const Cooccurrence never_twice(Dense{{1, 0, 1, 0}, {0, 1, 0, 1}});
  for (const auto& recovery : {recover_original(q, {0, 1, 7}), recover_original(never_twice, {0, 1})}) {
    CHECK(recovery.singular);
    CHECK(has_distributions_in_columns(recovery.phi));
    CHECK(has_distributions_in_columns(recovery.topic_shares));
  }
  CHECK_THROWS_WITH(recover_original(q, {0, {1, 2}}), says("anchor 1 has 2"));
}

TEST_CASE("the grid search finds the scale that the corpus was drawn with", "[anchors]") {
  const Dense phi = plant_topics({.words = 500, .topics = 10, .concentration = 0.03});
  const double scale = GENERATE(0.1, 1.0, 10.0);
  const auto counts = sample_corpus<double>(phi, {.documents = 1500, .length = 40, .alpha = scale / 10}).counts;
  const DirichletPrior prior = fit_dirichlet(phi, Eigen::VectorXd::Constant(10, 5), counts);
  CAPTURE(scale, prior.scale);
  CHECK(std::abs(std::log10(prior.scale / scale)) < 0.26);  // one step of the grid
  CHECK_THAT(prior.alpha[3], WithinRel(prior.scale / 10, 1e-12));
  CHECK(prior.scales.size() == 17);
}

TEST_CASE("dense rectification matches rounds of full eigendecompositions", "[anchors]") {
  const Cooccurrence q = noisy_cooccurrence();
  Dense expected = q.dense();
  for (int round = 0; round < 5; ++round) {
    expected = nearest_of_rank(expected, 3);
    expected = corrected(expected.array() + (1 - expected.sum()) / 1600, round);
  }
  const auto found = rectify_dense(q, 3, {.rounds = 5, .subspace_rounds = 10, .projection = {.rounds = 30}});
  CHECK(distance(found.dense(), expected / expected.sum()) < 1e-12);
  CHECK(distance(rectify_dense(q, 3, {.rounds = 5}).dense(), found.dense()) < 1e-6);
}

TEST_CASE("low-rank rectification matches the same with dense matrices", "[anchors]") {
  const Cooccurrence q = noisy_cooccurrence();
  Dense expected = q.dense();
  REQUIRE(nearest_of_rank(expected, 3).minCoeff() < -1e-5);
  for (int round = 0; round < 5; ++round) {
    expected = corrected(nearest_of_rank(expected, 3), round);
    expected.array() += (1 - expected.sum()) / 1600;
  }
  const Dense rows = expected.rowwise().sum().cwiseInverse().asDiagonal() * nearest_of_rank(expected, 3);
  const Dense points = rectify(q, 3, {.rounds = 5, .subspace_rounds = 10, .projection = {.rounds = 30}}).points();
  CHECK(distance(points.lazyProduct(points.transpose()), rows.lazyProduct(rows.transpose())) < 1e-10);
}

TEST_CASE("rectification nears the set of true matrices, and leaves unused words out", "[anchors]") {
  Dense padded = Dense::Zero(41, 41);
  padded.topLeftCorner(40, 40) = noisy_cooccurrence().dense();
  const auto q = Cooccurrence<double>::from_matrix(padded);
  const Dense rectified = rectify_dense(q, 3, {.rounds = 150}).dense();
  CHECK(distance(rectified, nearest_of_rank(rectified, 3)) < 1e-3 * distance(padded, nearest_of_rank(padded, 3)));
  CHECK(rectified.row(40).isZero(0));
  const auto low_rank = rectify(q, 3);
  CHECK(recover_l2(low_rank, fast_anchor_words(low_rank, 3)).phi.row(40).isZero(0));
}

TEST_CASE("two ambiguous words anchor the topic that they share", "[anchors]") {
  // Word 0 is in topics 0 and 1, and word 3 in topics 0 and 2. Topic 0 has no anchor of its own.
  Dense phi = plant_topics({.words = 300, .topics = 3, .concentration = 0.03, .anchor_probability = 0.05});
  phi.row(0) << 0.05, 0.05, 0;
  phi.row(3) << 0.05, 0, 0.05;
  const auto q = Cooccurrence<double>::from_matrix(exact_cooccurrence(phi, 0.01));
  const auto projected = project(q, 3);
  const auto error = [&](const Recovery<double>& recovery) { return match_topics(recovery.phi, phi).mean_error; };
  const std::vector<Anchor> tandem{{0, 3}, 1, 2};
  CHECK(error(recover_l2(q, tandem)) < error(recover_l2(q, {0, 1, 2})) / 3);
  CHECK(error(recover_kl(q, tandem)) < error(recover_kl(q, {0, 1, 2})) / 3);
  CHECK(distance(recover_l2(projected, tandem).phi, recover_l2(q, tandem).phi) < 0.005);
  CHECK(recover_l2(q, tandem).recovered_words == (phi.rowwise().sum().array() > 0).count() - 2);

  const Dense dense = q.dense();
  const Dense harmonic =
      ((dense.row(0).array() + 1e-10).inverse() + (dense.row(3).array() + 1e-10).inverse()).inverse();
  CHECK(distance(detail::anchor_columns(operator_of(q), tandem).view().col(0).transpose(), by_rows(harmonic)) < 1e-14);
}

TEST_CASE("given anchors stay, and the rest avoid their topics", "[anchors]") {
  Dense phi = plant_topics({.words = 300, .topics = 4, .concentration = 1});
  phi.row(10) << 0, 0, 0.02, 0;
  phi.row(11) << 0.01, 0, 0, 0;
  const auto q = Cooccurrence<double>::from_matrix(exact_cooccurrence(phi, 0.1));
  const std::vector<Anchor> given{10, {0, 11}};
  for (const auto& anchors :
       {fast_anchor_words(q, 4, {.given = given}), fast_anchor_words(q, 4, {.dimensions = 50, .given = given}),
        fast_anchor_words(project(q, 4), 4, {.given = given})}) {
    REQUIRE(anchors.size() == 4);
    CHECK(std::ranges::equal(std::span(anchors).first(2), given));
    CHECK(std::ranges::is_permutation(std::span(anchors).last(2), std::vector<Anchor>{1, 3}));
  }
  CHECK_THROWS_WITH(fast_anchor_words(q, 1, {.given = given}), says("2 given anchors for 1 topics"));
  const Vocabulary vocabulary({"a", "b", "c"});
  CHECK(anchor_of(vocabulary, {"c", "a"}) == Anchor{2, 0});
  CHECK_THROWS_WITH(anchor_of(vocabulary, {"a", "zebra"}), says("'zebra'"));
}

}  // namespace kedge::test
