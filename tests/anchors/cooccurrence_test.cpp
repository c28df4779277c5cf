#include <Eigen/Eigenvalues>

#include "kedge/anchors/fast_anchor_words.hpp"
#include "kedge/corpus/synthetic.hpp"
#include "support/testing.hpp"

namespace kedge::test {
namespace {

/// Counts ordered pairs of different tokens, one by one.
Matrix<double> count_pairs(const Matrix<double>& counts, Weighting weighting) {
  Matrix<double> q = Matrix<double>::Zero(counts.cols(), counts.cols());
  for (Index d = 0; d < counts.rows(); ++d) {
    std::vector<Index> tokens;
    for (Index w = 0; w < counts.cols(); ++w) {
      tokens.insert(tokens.end(), static_cast<std::size_t>(counts(d, w)), w);
    }
    const auto length = static_cast<double>(tokens.size());
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      for (std::size_t j = 0; j < tokens.size(); ++j) {
        q(tokens[i], tokens[j]) += i == j ? 0 : (weighting == Weighting::length ? length : 1) / (length * (length - 1));
      }
    }
  }
  return q / q.sum();
}

/// The point farthest from the span of `others`, by Gram-Schmidt from scratch.
Index farthest_from(Matrix<double> points, const std::vector<Index>& others) {
  for (const Index other : others) {
    const Eigen::RowVectorXd direction = points.row(other).normalized();
    for (Index i = 0; i < points.rows(); ++i) {
      points.row(i) -= points.row(i).dot(direction) * direction;
    }
  }
  Index best = 0;
  points.rowwise().norm().maxCoeff(&best);
  return best;
}

std::vector<Anchor> as_anchors(const std::vector<Index>& ids) { return {ids.begin(), ids.end()}; }

std::vector<Anchor> sorted(std::vector<Anchor> anchors) {
  std::ranges::sort(anchors, {}, &Anchor::words);
  return anchors;
}

}  // namespace

TEST_CASE("the operator equals counted token pairs", "[anchors]") {
  const Weighting weighting = GENERATE(Weighting::length, Weighting::equal);
  Matrix<double> counts = random_counts(30, 140, 1);
  counts.topRows(3).setZero();
  counts(1, 4) = 1;  // one token
  counts(2, 5) = 3;  // one word
  counts.col(9).setZero();
  const Matrix<double> expected = count_pairs(counts, weighting);
  const Cooccurrence q(counts, {.weighting = weighting});
  CHECK(distance(q.dense(), expected) < 1e-15);
  CHECK(distance(q.word_probabilities(), expected.rowwise().sum()) < 1e-15);
  const Matrix<double> x = random_matrix(140, 3, 2);
  CHECK(distance(q * x, expected.lazyProduct(x)) < 1e-15);
  CHECK(distance(Cooccurrence<double>::from_matrix(7 * expected) * x, expected.lazyProduct(x)) < 1e-15);
}

TEST_CASE("a sample's co-occurrence is an unbiased estimate of the exact one", "[anchors]") {
  const Matrix<double> phi = plant_topics({.words = 12, .topics = 3, .concentration = 1});
  const auto sample =
      sample_corpus<double>(phi, {.documents = 400000, .length = 4, .length_spread = 0.7, .alpha = 0.3});
  const Cooccurrence q(sample.counts, {.weighting = GENERATE(Weighting::length, Weighting::equal)});
  CHECK(distance(q.dense(), exact_cooccurrence(phi, 0.3)) < 1e-3);
}

TEST_CASE("what cannot be a co-occurrence is refused with the cause", "[anchors]") {
  using Q = Cooccurrence<double>;
  CHECK_THROWS_WITH(Q(Matrix<double>{{1.5, 2}}), says("fractional"));
  CHECK_THROWS_WITH(Q(Matrix<double>::Identity(3, 3)), says("no document has two tokens"));
  CHECK_THROWS_WITH(Q::from_matrix(Matrix<double>::Ones(2, 3)), says("square"));
  CHECK_THROWS_WITH(Q::from_matrix(Matrix<double>{{1, 2}, {3, 1}}), says("symmetric"));
  CHECK_THROWS_WITH(Q::from_matrix(Matrix<double>{{1, -2}, {-2, 1}}), says("Q(0, 1) is -2"));
  CHECK_THROWS_WITH(Q::from_matrix(Matrix<double>::Zero(2, 2)), says("sum of Q"));
  CHECK_THROWS_WITH(Q(Matrix<double>::Ones(1, 100000)).dense(), says("100000 words") && says("GiB"));
  CHECK_THROWS_WITH(Q(Matrix<double>::Ones(1, 3)) * Matrix<double>::Ones(2, 2), says("3 words"));
}

TEST_CASE("projection keeps the algebraically largest eigenpairs", "[anchors]") {
  // Two tokens a document and no topics: the negative eigenvalues are as large as the positive ones.
  const auto counts = sample_corpus<double>(Matrix<double>::Ones(150, 1), {.documents = 600, .length = 2}).counts;
  const Cooccurrence q(counts);
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> exact(Eigen::MatrixXd(q.dense()));
  const auto projected = project(q, 25, {.rounds = 150});
  REQUIRE(projected.rank() == 25);
  CHECK(distance(projected.eigenvalues(), exact.eigenvalues().tail(25).reverse()) < 1e-9);
  CHECK(project(q, 25).rank() == 25);
}

TEMPLATE_TEST_CASE("projection keeps the geometry of a low-rank Q, and finds its rank", "[anchors]", float, double) {
  const Matrix<double> exact = exact_cooccurrence(plant_topics({.words = 60, .topics = 5, .concentration = 1}), 0.1);
  const auto projected = project(Cooccurrence<TestType>::from_matrix(exact), GENERATE(5, 9, 100));
  REQUIRE(projected.rank() == 5);
  const Matrix<double> points = projected.points().template cast<double>();
  const Matrix<double> rows = by_rows(exact);
  CHECK(distance(points.lazyProduct(points.transpose()), rows.lazyProduct(rows.transpose())) <
        (std::same_as<TestType, float> ? 1e-5 : 1e-12));
}

TEST_CASE("FastAnchorWords makes the picks of a from-scratch search", "[anchors]") {
  int changed_by_clean_up = 0;
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    const Cooccurrence q(random_counts(40, 30, seed));
    const Matrix<double> points = by_rows(q.dense());
    std::vector<Index> greedy;
    while (greedy.size() < 8) {
      greedy.push_back(farthest_from(points, greedy));
    }
    std::vector<Index> cleaned = greedy;
    for (Index k = 0; k < 8; ++k) {
      std::vector<Index> others = cleaned;
      others.erase(others.begin() + k);
      detail::at(cleaned, k) = farthest_from(points, others);
    }
    CHECK(fast_anchor_words(q, 8, {.clean_up = false}) == as_anchors(greedy));
    CHECK(fast_anchor_words(q, 8) == as_anchors(cleaned));
    changed_by_clean_up += greedy != cleaned ? 1 : 0;
  }
  CHECK(changed_by_clean_up > 0);
}

TEMPLATE_TEST_CASE("planted anchors are found, and no more than there are", "[anchors]", float, double) {
  const Matrix<double> phi = plant_topics({.words = 400, .topics = 6, .concentration = 0.7});
  const auto q = Cooccurrence<TestType>::from_matrix(exact_cooccurrence(phi, 0.1));
  const std::vector<Anchor> planted{0, 1, 2, 3, 4, 5};
  const Index topics = GENERATE(6, 10, 1000);
  CHECK(sorted(fast_anchor_words(q, topics)) == planted);
  CHECK(sorted(fast_anchor_words(q, topics, {.dimensions = 150})) == planted);
  CHECK(sorted(fast_anchor_words(project(q, topics), topics)) == planted);
}

TEST_CASE("only candidates become anchors, and ties go to the lowest id", "[anchors]") {
  Matrix<double> counts = random_counts(60, 12, 3);
  counts.col(11).setZero();
  counts(0, 11) = 9;  // rare, so its row is the most extreme
  const Cooccurrence q(counts);
  CHECK(fast_anchor_words(q, 1, {.candidates = 12}) == std::vector<Anchor>{11});
  CHECK(fast_anchor_words(q, 1) != std::vector<Anchor>{11});
  CHECK(fast_anchor_words(q, 1, {.candidates = 12, .min_documents = 2}) != std::vector<Anchor>{11});
  CHECK(fast_anchor_words(q, 1, {.candidates = 11}) != std::vector<Anchor>{11});
  CHECK(fast_anchor_words(q, 5, {.candidates = 3}).size() == 3);
  CHECK(fast_anchor_words(q, 5, {.min_documents = 61}).empty());
  CHECK_THROWS_WITH(fast_anchor_words(q, 0), says("topics must be at least 1"));

  const auto twins =
      Cooccurrence<double>::from_matrix(Matrix<double>{{1, 1, 0, 0}, {1, 1, 0, 0}, {0, 0, 1, 1}, {0, 0, 1, 1}});
  CHECK(fast_anchor_words(twins, 2) == std::vector<Anchor>{0, 2});
  CHECK(fast_anchor_words(project(twins, 2), 2) == std::vector<Anchor>{0, 2});
}

}  // namespace kedge::test
