#include "kedge/scores/diversity.hpp"
#include "kedge/scores/matching.hpp"
#include "kedge/scores/sparsity.hpp"
#include "support/files.hpp"
#include "support/judge.hpp"

namespace kedge::test {

TEST_CASE("perplexity and NPMI match an independent NumPy implementation", "[scores]") {
  const Verdict verdict = judge(Corpus(golden("counts")), golden("phi_warm"));
  CHECK_THAT(verdict.perplexity.value, WithinRel(8.138419165273055, 1e-12));
  CHECK(verdict.perplexity.tokens == 104);
  CHECK_THAT(verdict.npmi, WithinRel(0.03872884638048266, 1e-12));
}

TEST_CASE("a uniform model's perplexity is the vocabulary size", "[scores]") {
  const Model model(Dense::Ones(40, 3));
  CHECK_THAT(perplexity(model, random_counts(10, 40, 1) * GENERATE(1.0, 0.37)).value, WithinRel(40.0, 1e-12));
  CHECK(perplexity(model, Dense::Constant(1, 40, 0.25)).tokens == 5);
  CHECK_THROWS_WITH(perplexity(model, Dense::Identity(40, 40)), says("two tokens"));
}

TEST_CASE("no token is predicted from itself", "[scores]") {
  // A topic for each word would score 2 on these pairs if it saw both tokens.
  const Perplexity score = perplexity(Model(Dense::Identity(4, 4)), Dense{{1, 1, 0, 0}, {0, 0, 1, 1}});
  CHECK(score.zero_probabilities == 2);
  CHECK_THAT(score.value, WithinRel(1 / probability_floor, 1e-9));
}

TEST_CASE("NPMI has its fixed points", "[scores]") {
  const Dense counts{{1, 1, 1, 1, 1, 0}, {1, 1, 1, 1, 0, 0}, {0, 0, 1, 1, 1, 0}, {0, 0, 1, 1, 0, 1}};
  Dense phi = Dense::Zero(6, 4);
  phi(0, 0) = phi(1, 0) = 1;  // always together
  phi(2, 1) = phi(3, 1) = 1;  // in every document
  phi(0, 2) = phi(4, 2) = 1;  // independent
  phi(0, 3) = phi(5, 3) = 1;  // never together
  CHECK(distance(npmi(Model(phi), counts, 2).by_topic, Eigen::Vector4d(1, 0, 0, -1)) < 1e-15);
}

TEST_CASE("degenerate models never score well", "[scores]") {
  const Dense counts = golden("counts");
  const Model good(golden("phi_warm"));
  const Model collapsed(Dense::Identity(25, 4));
  const Model dead(Dense::Zero(25, 4));
  for (const Model<double>& model : {collapsed, dead}) {
    CHECK(perplexity(model, counts).value > 1000 * perplexity(good, counts).value);
    CHECK(npmi(model, counts).mean == -1);
    CHECK(diversity(model, 5) <= 0.2);
  }
  CHECK(diversity(Model(Dense::Ones(25, 4)), 5) == 0.25);
}

TEST_CASE("diversity and sparsity count what they say", "[scores]") {
  const Dense phi{{4, 0}, {3, 4}, {0, 3}, {1e-9, 1}};
  CHECK(diversity(Model(phi), 2) == 0.75);
  CHECK(sparsity(phi) == 0.25);
  CHECK(sparsity(phi, 1e-6) == 0.375);
}

TEST_CASE("the assignment is the best of all permutations", "[scores]") {
  const auto seed = GENERATE(range<std::uint64_t>(1, 41));
  const auto rows = static_cast<Index>(1 + seed % 6);
  const Dense costs = seed % 4 == 0 ? random_counts(rows, 6, seed) : random_matrix(rows, 6, seed);
  const auto total = [&](const std::vector<Index>& columns) {
    double sum = 0;
    for (Index row = 0; row < rows; ++row) {
      sum += costs(row, detail::at(columns, row));
    }
    return sum;
  };
  std::vector<Index> order{0, 1, 2, 3, 4, 5};
  double best = total(order);
  while (std::ranges::next_permutation(order).found) {
    best = std::min(best, total(order));
  }
  std::vector<Index> found = detail::Assignment::solve(costs);
  CHECK_THAT(total(found), WithinAbs(best, 1e-12));
  std::ranges::sort(found);
  CHECK(std::ranges::adjacent_find(found) == found.end());
}

TEST_CASE("matching undoes a shuffle and gives l1 distances", "[scores]") {
  const Dense phi = by_columns(random_matrix(20, 5, 1));
  const std::vector<Index> picks{3, 0, 4};
  const Dense reference = by_columns(phi(Eigen::seqN(0, 20), picks) + 0.01 * random_matrix(20, 3, 2));
  const Matching matching = match_topics(phi * 9, reference);
  CHECK(matching.topics == picks);
  CHECK(distance(matching.errors.transpose(), (phi(Eigen::seqN(0, 20), picks) - reference).cwiseAbs().colwise().sum()) <
        1e-14);
  CHECK(match_topics(phi * 0, reference).mean_error == 2);
  CHECK_THROWS_WITH(match_topics(phi.leftCols(2), reference), says("fewer than"));
}

}  // namespace kedge::test
