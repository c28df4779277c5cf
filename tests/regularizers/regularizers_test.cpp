#include "kedge/regularizers/regularizers.hpp"

#include "kedge/regularizers/decorrelation.hpp"
#include "kedge/regularizers/prior.hpp"
#include "support/testing.hpp"

namespace kedge::test {
namespace {

using Padded = detail::PaddedMatrix<double>;
using List = Regularizers<double>;

constexpr Index words = 7;
constexpr Index documents = 6;
constexpr Index topics = 3;

/// x * dR/dx for each entry x, by central differences.
template <class Value>
Matrix<double> numeric_term(const Padded& point, const Value& value) {
  Matrix<double> term(point.rows(), point.cols());
  for (Index i = 0; i < point.rows(); ++i) {
    for (Index j = 0; j < point.cols(); ++j) {
      const auto scaled = [&](double factor) {
        Padded moved = point;
        moved.row(i)[j] *= factor;
        return value(std::as_const(moved).view());
      };
      term(i, j) = (scaled(1 + 1e-5) - scaled(1 - 1e-5)) / 2e-5;
    }
  }
  return term;
}

void check_terms_are_derivatives(const List& list) {
  list.check(words, topics);
  const Padded phi(by_columns(random_matrix(words, topics, 1)));
  const Padded theta(by_rows(random_matrix(documents, topics, 2)));
  Padded phi_term(words, topics);
  Padded theta_term(documents, topics);
  for (const detail::Range rows : detail::split_evenly(words, 3)) {
    PhiBlock<double> block{phi_term.view(rows), phi.view(rows), phi.view(rows), phi.view(), phi.row(0), rows.begin, 1};
    list.add_phi_term(block);
  }
  for (Index d = 0; d < documents; ++d) {
    ThetaRow<double> row{theta_term.row(d), theta.row(d), theta.row(d), theta.view(), d, 1, 1};
    list.add_theta_term(row);
  }
  CHECK(phi_term.view().abs().sum() + theta_term.view().abs().sum() > 0.01);
  CHECK(distance(phi_term.view(), numeric_term(phi, [&](const auto& x) { return list.phi_value(x); })) < 1e-7);
  CHECK(distance(theta_term.view(), numeric_term(theta, [&](const auto& x) { return list.theta_value(x); })) < 1e-7);
}

}  // namespace

TEST_CASE("each regularizer's term is x dR/dx of its value", "[regularizers]") {
  const std::vector<double> by_word{1, 0, 2, 3, 0.5, 1, 4};
  const std::vector<double> by_topic{2, 0, 0.5};
  const std::vector<List> lists{List().add(SmoothPhi{.tau = 0.5}),
                                List().add(SmoothPhi{.tau = 0.5, .word_weights = by_word}),
                                List().add(SparsePhi{.tau = 2, .word_weights = by_word, .topic_weights = by_topic}),
                                List().add(SmoothTheta{.tau = 0.3, .topic_weights = by_topic}),
                                List().add(SparseTheta{.tau = 0.3}),
                                List().add(Decorrelation{.tau = 20})};
  List all;
  for (const List& list : lists) {
    check_terms_are_derivatives(list);
    all.add(list);
  }
  check_terms_are_derivatives(all);
}

TEST_CASE("values follow their formulas, and leave out zeros", "[regularizers]") {
  const Matrix<double> phi{{0.5, 1}, {0.5, 0}};
  const SparsePhi sparse{.tau = 2, .word_weights = {1, 3}, .topic_weights = {5, 7}};
  CHECK_THAT(sparse.phi_value(phi), WithinRel(-2 * 5 * (1 + 3) * std::log(0.5), 1e-14));
  CHECK_THAT(Decorrelation{.tau = 6}.phi_value(phi), WithinRel(-6 * 0.5, 1e-14));
}

TEST_CASE("bad weights and strengths are named", "[regularizers]") {
  CHECK_THROWS_WITH((SmoothPhi{.tau = 1, .word_weights = {1, 2}}.check(3, 2)),
                    says("SmoothPhi.word_weights") && says("3 entries, got 2"));
  CHECK_THROWS_WITH((SparseTheta{.tau = 1, .topic_weights = {1, -2}}.check(3, 2)), says("SparseTheta.topic_weights"));
  CHECK_THROWS_WITH(Decorrelation{}.check(3, 2), says("Decorrelation.tau must be given"));
}

}  // namespace kedge::test
