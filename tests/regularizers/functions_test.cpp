#include "kedge/regularizers/functions.hpp"

#include "kedge/fit.hpp"
#include "kedge/regularizers/relative.hpp"
#include "support/testing.hpp"

namespace kedge::test {
namespace {

struct SquaresOnBothSides {
  template <Real Scalar>
  void add_phi_term(PhiBlock<Scalar>& block) const {
    block.term += 30 * block.phi.square();
  }
  template <Real Scalar>
  void add_theta_term(ThetaRow<Scalar>& row) const {
    row.term += 5 * row.theta.square();
  }
};

struct RootInFloat {
  [[nodiscard]] static double derivative(float s) { return 1 / std::sqrt(static_cast<double>(s)); }
};

constexpr auto to_float = [](auto s) { return static_cast<float>(s); };
constexpr auto from_float = [](float s) { return static_cast<double>(s); };
constexpr auto in_double = [](double s) { return s; };
static_assert(detail::RoundsToFloat<RootInFloat> && detail::RoundsToFloat<decltype(LossDerivative{to_float})> &&
              detail::RoundsToFloat<decltype(LossDerivative{from_float})>);
static_assert(!detail::RoundsToFloat<LogPowerLoss> && !detail::RoundsToFloat<decltype(LossDerivative{in_double})>);

}  // namespace

TEMPLATE_TEST_CASE("generic lambdas regularize as a struct does, beside a generic observer", "[regularizers]", float,
                   double) {
  const Dense counts = random_counts(40, 20, 1);
  const FitOptions options{.topics = 3, .passes = 4};
  const PhiFunction on_phi{[](auto& block) { block.term += 30 * block.phi.square(); }};
  const ThetaFunction on_theta{[](auto& row) { row.term += 5 * row.theta.square(); }};
  int passes = 0;
  const auto model = fit<TestType>(counts, options, on_phi, on_theta, [&](const auto& pass) { passes = pass.pass; });
  CHECK(passes == 4);
  CHECK(model.phi() == fit<TestType>(counts, options, SquaresOnBothSides{}).phi());
  CHECK(distance(model.phi(), fit<TestType>(counts, options).phi()) > 1e-3);
  CHECK(model.transform(counts, {}, on_theta) == model.transform(counts, {}, SquaresOnBothSides{}));
  CHECK(has_distributions_in_columns(fit<TestType>(counts, options, Relative(on_phi, {.tau = 0.1})).phi()));
}

TEST_CASE("a lambda as the loss keeps a fit's double precision", "[regularizers]") {
  const Dense counts = random_counts(40, 20, 1);
  const FitOptions options{.topics = 3, .passes = 4};
  const LossDerivative loss{[](auto s) { return 2 * -std::log(s) / s; }};
  CHECK(distance(fit<double>(counts, options, loss).phi(), fit<double>(counts, options, LogPowerLoss{2}).phi()) <
        1e-13);
}

}  // namespace kedge::test
