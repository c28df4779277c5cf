#include "kedge/anchors/fast_anchor_words.hpp"
#include "kedge/anchors/recover_kl.hpp"
#include "kedge/anchors/recover_l2.hpp"
#include "kedge/corpus/synthetic.hpp"
#include "kedge/scores/matching.hpp"
#include "support/testing.hpp"

namespace kedge::test {
namespace {

template <class Q>
concept RecoverableByKl = requires(const Q& q) { recover_kl(q, {0}); };

static_assert(RecoverableByKl<Cooccurrence<double>> && !RecoverableByKl<LowRankCooccurrence<double>>);

/// p(topic | word), back from Bayes' rule.
Matrix<double> weights_of(const Recovery<double>& recovery) {
  return by_rows(recovery.phi * recovery.topic_shares.asDiagonal());
}

}  // namespace

TEST_CASE("L2 and KL recover planted topics from an exact Q", "[anchors]") {
  const auto seed = GENERATE(as<std::uint64_t>{}, 1, 2, 3);
  const double concentration = GENERATE(0.1, 1.0);
  const auto [words, topics] = GENERATE(std::pair<Index, Index>{60, 4}, std::pair<Index, Index>{200, 12});
  CAPTURE(seed, concentration, topics);
  const Matrix<double> phi =
      plant_topics({.words = words, .topics = topics, .concentration = concentration, .seed = seed});
  const auto q = Cooccurrence<double>::from_matrix(exact_cooccurrence(phi, 0.1));
  const std::vector<Anchor> anchors = fast_anchor_words(q, topics);

  for (const auto& recovery :
       {recover_l2(q, anchors), recover_l2(project(q, topics), anchors), recover_kl(q, anchors)}) {
    CHECK(match_topics(recovery.phi, phi).errors.maxCoeff() <= 1e-3);
    CHECK(distance(recovery.topic_shares, Eigen::VectorXd::Constant(topics, 1 / static_cast<double>(topics))) < 1e-4);
    CHECK(recovery.recovered_words == words - topics);
  }
}

TEST_CASE("on noisy data each word meets the optimality conditions of its loss", "[anchors]") {
  const Cooccurrence q(random_counts(50, 25, 4));
  const std::vector<Index> anchors{3, 8, 15, 20};
  const Matrix<double> rows = by_rows(q.dense());
  const Matrix<double> x = rows(anchors, Eigen::seqN(0, 25));
  const bool is_l2 = GENERATE(true, false);
  const Recovery<double> recovery = is_l2 ? recover_l2(q, {3, 8, 15, 20}) : recover_kl(q, {3, 8, 15, 20});
  CHECK(recovery.converged_words == 21);

  const Matrix<double> weights = weights_of(recovery);
  const Matrix<double> mixtures = weights.lazyProduct(x);
  const Matrix<double> slopes =
      is_l2 ? Matrix<double>(2 * (mixtures - rows)) : Matrix<double>(-rows.array() / (mixtures.array() + 1e-30));
  const Matrix<double> gradients = slopes.lazyProduct(x.transpose());
  for (Index w = 0; w < 25; ++w) {
    if (std::ranges::count(anchors, w) == 0) {
      CHECK(weights.row(w).dot(gradients.row(w)) - gradients.row(w).minCoeff() < 1e-7);
    }
  }
  CHECK(weights(anchors, Eigen::seqN(0, 4)) == Matrix<double>::Identity(4, 4));
}

TEST_CASE("the error falls as a sampled corpus grows", "[anchors]") {
  const Matrix<double> phi =
      plant_topics({.words = 100, .topics = 4, .concentration = 0.5, .anchor_probability = 0.05});
  Eigen::Array2d previous(2, 2);
  for (const Index documents : {300, 3000, 30000}) {
    const Cooccurrence q(sample_corpus(phi, {.documents = documents, .length = 30}).counts);
    const auto anchors = fast_anchor_words(q, 4, {.candidates = 50});
    const Eigen::Array2d errors(match_topics(recover_l2(q, anchors).phi, phi).mean_error,
                                match_topics(recover_kl(q, anchors).phi, phi).mean_error);
    CAPTURE(documents, errors[0], errors[1]);
    CHECK((errors < previous / 2).all());
    previous = errors;
  }
  CHECK(previous.maxCoeff() < 0.03);
}

TEST_CASE("the iteration cap is reported, and unused words get nothing", "[anchors]") {
  Matrix<double> counts = random_counts(50, 25, 4);
  counts.col(6).setZero();
  const Cooccurrence q(counts);
  const RecoveryOptions capped{.max_iterations = 2};
  for (const auto& recovery : {recover_l2(q, {1, 2, 3}, capped), recover_kl(q, {1, 2, 3}, capped)}) {
    CHECK(recovery.recovered_words == 21);
    CHECK(recovery.converged_words == 0);
    CHECK(recovery.phi.row(6).isZero(0));
    CHECK(has_distributions_in_columns(recovery.phi));
  }
  CHECK(distance(recover_l2(q, {5}).phi, q.word_probabilities()) < 1e-15);
  CHECK_THROWS_WITH(recover_l2(q, {1, 6}), says("word 6 cannot be an anchor"));
  CHECK_THROWS_WITH(recover_kl(q, {1, 1}), says("twice"));
  CHECK_THROWS_WITH(recover_l2(q, {25}), says("from 0 to 24"));
  CHECK_THROWS_WITH(recover_l2(q, {}), says("at least one anchor"));
}

TEST_CASE("in float every word meets the tolerance of KL, even between anchors that are nearly alike", "[anchors]") {
  const Dense phi = plant_topics({.words = 300, .topics = 15, .concentration = 0.03});
  Dense counts = sample_corpus<double>(phi, {.documents = 500, .length = 12}).counts.to_sparse();
  counts.col(20) = counts.col(21) = (counts.col(0) + counts.col(1)).eval();
  counts(0, 20) += 1;
  std::vector<Index> ids = detail::ids_in({2, 15});
  ids.insert(ids.end(), {20, 21});
  const Execution execution{.kernels = GENERATE(from_range(supported_kernels()))};
  const Recovery<float> recovery =
      recover_kl(Cooccurrence<float>(counts, {.execution = execution}), std::vector<Anchor>(ids.begin(), ids.end()));
  CHECK(recovery.converged_words == recovery.recovered_words);

  const Dense q = Cooccurrence(counts).dense();
  const Dense x = by_rows(q(ids, Eigen::seqN(0, 300))).array() + 1e-9;
  for (Index w = 0; w < 300; ++w) {
    if (q.row(w).sum() > 0 && std::ranges::count(ids, w) == 0) {
      const Dense weights = by_rows(recovery.phi.row(w).cast<double>().cwiseProduct(recovery.topic_shares.transpose()));
      CHECK((by_rows(q.row(w)).cwiseQuotient(weights * x) * x.transpose()).maxCoeff() - 1 < 2e-6);
    }
  }
}

TEST_CASE("a projection that starts on a sample of a large corpus finds its eigenvalues", "[anchors]") {
  const Dense phi = plant_topics({.words = 100, .topics = 3, .concentration = 1});
  const Cooccurrence q(sample_corpus(phi, {.documents = 70000}).counts);
  REQUIRE(operator_of(q).sample(3, 1));
  const Eigen::VectorXd exact = project(Cooccurrence<double>::from_matrix(q.dense()), 3).eigenvalues();
  CHECK(distance(project(q, 3).eigenvalues().cwiseQuotient(exact), Eigen::Vector3d::Ones()) < 1e-4);
}

}  // namespace kedge::test
