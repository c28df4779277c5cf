// Scores of a model's structure: kernels, shares, uniqueness and stability.

#include "kedge/scores/coherence.hpp"
#include "kedge/scores/stability.hpp"
#include "kedge/scores/topic_kernels.hpp"
#include "kedge/scores/topic_shares.hpp"
#include "kedge/scores/uniqueness.hpp"
#include "support/testing.hpp"

namespace kedge::test {

TEST_CASE("kernels, shares and top documents follow their definitions", "[scores]") {
  const Dense theta{{1, 0}, {0.5, 0.5}, {0.5, 0.5}};
  const std::vector<double> shares = topic_shares(theta, Dense{{2, 2, 0, 0}, {1, 0, 0, 0}, {0, 0, 3, 0}});
  CHECK(shares == std::vector{0.75, 0.25});
  CHECK(top_documents(theta, 0, 2) == std::vector<Index>{0, 1});
  CHECK(top_documents(theta, 1) == std::vector<Index>{1, 2});

  // p(topic 0 | word) is 1, 0.75 and 0, and the last word is in no topic.
  const TopicKernels kernels = topic_kernels(Model(Dense{{0.6, 0}, {0.4, 0.4}, {0, 0.6}, {0, 0}}), shares, 0.3);
  CHECK(kernels.size.by_topic == Eigen::Vector2d(2, 1));
  CHECK(distance(kernels.purity.by_topic, Eigen::Vector2d(1, 0.6)) < 1e-15);
  CHECK(distance(kernels.contrast.by_topic, Eigen::Vector2d(0.875, 1)) < 1e-15);
  CHECK(topic_kernels(Model(Dense::Ones(4, 2)), shares, 0.9).contrast.mean == 0);
}

TEST_CASE("UMass coherence sums over pairs, given the likelier word", "[scores]") {
  const Dense counts{{1, 1, 0}, {1, 1, 1}, {1, 0, 0}, {1, 0, 0}, {0, 0, 0}};
  const TopicScores scores = umass(Model(Dense{{3, 1}, {2, 0}, {1, 0}}), counts, 3);
  CHECK_THAT(scores.by_topic[0], WithinRel(std::log(2.01 / 4) + std::log(1.01 / 4) + std::log(1.01 / 2), 1e-13));
  CHECK_THAT(scores.by_topic[1], WithinRel(3 * std::log(0.01 / 5), 1e-13));
}

TEST_CASE("uniqueness needs both pure documents and independent zeros", "[scores]") {
  const Dense phi{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 1}};
  const Dense pure = Dense::Identity(3, 3);
  const Uniqueness both = uniqueness(phi, pure);
  CHECK(both.is_unique);
  CHECK_THAT(both.measure.mean, WithinRel(0.5, 1e-14));
  CHECK_THAT(both.normalised_measure.mean, WithinRel(1.0, 1e-14));

  const Uniqueness mixed = uniqueness(phi, Dense{{1, 0, 0}, {0, 1, 0}, {0.2, 0.2, 0.6}});
  CHECK(!mixed.is_unique);
  CHECK(mixed.has_pure_document == std::vector{true, true, false});

  // Topic 0 lacks two words, but the others are proportional on them. Topic 1 lacks too few.
  const Uniqueness dependent = uniqueness(Dense{{0, 1, 2}, {0, 2, 4}, {1, 0, 0}, {1, 1, 0}}, pure);
  CHECK(!dependent.is_unique);
  CHECK(dependent.has_independent_zeros == std::vector{false, false, true});
}

TEST_CASE("when uniqueness is claimed, every small change of basis breaks non-negativity", "[scores]") {
  const auto seed = GENERATE(range<std::uint64_t>(1, 11));
  const Dense phi = by_columns(random_counts(40, 3, seed));
  Dense theta = by_rows(random_matrix(8, 3, seed));
  theta.topRows(3).setIdentity();
  REQUIRE(uniqueness(phi, theta).is_unique);
  for (std::uint64_t trial = 0; trial < 200; ++trial) {
    // I + A, and its inverse to first order. The diagonal only rescales.
    Dense a = 1e-6 * (random_matrix(3, 3, trial).array() - 0.3);
    a.diagonal().setZero();
    CHECK(std::min((phi + phi.lazyProduct(a)).minCoeff(), (theta - theta.lazyProduct(a.transpose())).minCoeff()) < 0);
  }
}

TEST_CASE("stability takes the nearest topic under each distance", "[scores]") {
  const Model a(Dense{{0.5, 1}, {0.5, 0}, {0, 0}});
  const Model b(Dense{{0, 0.75}, {0, 0.25}, {1, 0}});
  const auto from_a = [&](TopicDistance distance) { return bias(std::vector{b}, a, {.distance = distance}).mean; };
  const auto kl = [](double p, double q) { return p * std::log(p / q); };
  CHECK_THAT(from_a(TopicDistance::l1), WithinRel(0.5, 1e-14));
  CHECK_THAT(from_a(TopicDistance::smape), WithinRel((0.4 + 2.0 / 3 + 2.0 / 7 + 2) / 4, 1e-14));
  CHECK_THAT(from_a(TopicDistance::kl), WithinRel((kl(0.5, 0.75) + kl(0.5, 0.25) + kl(1, 0.75)) / 2, 1e-14));
  CHECK_THAT(from_a(TopicDistance::jensen_shannon),
             WithinRel((kl(0.5, 0.625) + kl(0.5, 0.375) + kl(0.75, 0.625) + kl(0.25, 0.375) + kl(1, 0.875) +
                        kl(0.75, 0.875) + kl(0.25, 0.125)) /
                           2,
                       1e-14));

  CHECK_THAT(instability(std::vector{a, b}).mean, WithinRel((0.5 + 1.25) / 2, 1e-14));
  CHECK(instability(std::vector{a, Model(a.phi().rowwise().reverse())}).mean == 0);
  // Leaving out each model in turn gives 0.875, 0.875 and 0, whose jackknife error is 0.875 * 2 / 3.
  CHECK_THAT(instability(std::vector{a, a, b}).standard_error, WithinRel(0.875 * 2 / 3, 1e-14));
  CHECK_THROWS_WITH(instability(std::vector{a, Model(Dense::Ones(2, 2))}), says("same words"));
}

}  // namespace kedge::test
