// The statistics under the effects, against statsmodels 0.15.0 and SciPy.

#include "kedge/effects/regression.hpp"
#include "kedge/effects/intervals.hpp"
#include "kedge/effects/smoother.hpp"
#include "kedge/effects/student.hpp"

#include "kedge/core/random.hpp"
#include "kedge/effects/binning.hpp"
#include "support/testing.hpp"

namespace kedge::test {
namespace {

using detail::Row;

Row<double> response_of(Index i, bool is_raised) {
  return Row<double>::Constant(1, static_cast<double>(i * 37 % 23) / 23 + (is_raised ? 0.3 : 0));
}

Row<double> unit(Index size, Index column) { return Eigen::RowVectorXd::Unit(size, column); }

detail::NoisyShare proportion(double share, double documents) {
  return {share, detail::spread_of(share) / documents, 1 / documents, 0, documents - 1, 1.959963985};
}

}  // namespace

TEST_CASE("a Gram matrix of several panels is inverted without the columns that earlier ones explain", "[effects]") {
  constexpr Index size = 130;
  detail::Random random(3, detail::Stream::shuffling);
  Eigen::MatrixXd x = Eigen::MatrixXd::NullaryExpr(400, size, [&] { return random.uniform(); });
  x.col(5) = x.col(1) + x.col(2);
  x.col(48) = x.col(47);
  x.col(120) = x.col(3) - x.col(60) + x.col(119);
  const std::vector<Index> redundant{5, 48, 120};
  std::vector<Index> kept = detail::ids_in({0, size});
  std::erase_if(kept, [&](Index column) { return std::ranges::count(redundant, column) > 0; });
  const Eigen::MatrixXd products = x.transpose() * x;

  detail::PaddedMatrix<double> gram(products);
  CHECK(detail::invert_gram(detail::resolve(Execution{}).kernels, gram) == redundant);
  Eigen::MatrixXd inverse = gram.unpadded();
  CHECK((Eigen::MatrixXd(inverse(kept, kept)) * Eigen::MatrixXd(products(kept, kept))).isIdentity(1e-9));
  inverse(kept, kept).setZero();
  CHECK(inverse.isZero(0));
}

TEST_CASE("the regression equals weighted least squares with HC2", "[effects]") {
  std::vector<detail::Features> patterns;
  std::vector<detail::Observation> observations;
  for (Index i = 0; i < 40; ++i) {
    patterns.push_back({{0, 1}, {1, (i / 2 + i / 7) % 2}, {2, i % 3 == 1}, {3, i % 3 == 2}});
    observations.push_back({i, i, i, static_cast<double>(1 + i * 7 % 5)});
  }
  const detail::Regression regression(detail::resolve(Execution{}).kernels, patterns, 4, observations,
                                      [](Index i) { return response_of(i, i % 3 == 1); });
  const Dense expected{{0.45158144, 0.14680913, 0.29442727, -0.04671039},
                       {0.09258333, 0.0863064, 0.08826631, 0.11682194}};
  for (Index column = 0; column < 4; ++column) {
    CHECK_THAT(regression.coefficients()(column, 0), WithinAbs(expected(0, column), 1e-8));
    CHECK_THAT(std::sqrt(regression.noise_along(regression.direction_of(unit(4, column))).variances[0]),
               WithinAbs(expected(1, column), 1e-8));
  }
}

TEST_CASE("clusters that span the levels get the usual correction and degrees", "[effects]") {
  std::vector<detail::Observation> observations(48);
  for (Index i = 0; i < 48; ++i) {
    detail::at(observations, i) = {i, i % 2, i / 4, 1};
  }
  const detail::Regression regression(detail::resolve(Execution{}).kernels, {{{0, 1}}, {{0, 1}, {1, 1}}}, 2,
                                      observations, [](Index i) { return response_of(i, i % 2 == 1); });
  const detail::SamplingNoise noise = regression.noise_along(regression.direction_of(unit(2, 1)));
  // Besides 12 / 11 for the clusters, statsmodels multiplies by (rows - 1) / (rows - columns).
  CHECK_THAT(std::sqrt(noise.variances[0] * 47 / 46), WithinAbs(0.10471693, 1e-8));
  CHECK_THAT(noise.degrees, WithinAbs(11, 1e-9));
}

TEST_CASE("Student's distribution equals SciPy's", "[effects]") {
  for (const auto& [degrees, quantile] :
       {std::pair{1.0, 12.7062047}, {2.5, 3.5746548}, {10, 2.2281389}, {1e6, 1.9599664}}) {
    CHECK_THAT(detail::student_quantile(degrees), WithinRel(quantile, 1e-6));
  }
  CHECK_THAT(detail::student_tails(0.5, 3), WithinRel(0.651447964848, 1e-9));
  CHECK_THAT(detail::student_tails(-5, 7.5), WithinRel(0.00127622280352, 1e-9));
  CHECK_THAT(detail::student_tails(6, 60), WithinRel(1.22868461076e-07, 1e-9));
  CHECK_THAT(detail::student_tails(4.5, 400), WithinRel(8.92128537805e-06, 1e-3));
}

TEST_CASE("proportions get Wilson's interval, and their difference Newcombe's", "[effects]") {
  const Interval some = proportion(0.15, 20).interval();
  const Interval none = proportion(0, 20).interval();
  const Interval difference = detail::difference_of(some, none, 0);
  CHECK(distance(Dense{{some.low, some.high, none.low, none.high, difference.low, difference.high}},
                 Dense{{0.0523687459, 0.3604188647, 0, 0.1611251581, -0.0383963331, 0.3604188647}}) < 1e-8);
}

TEST_CASE("a curve is as smooth as its data, and its band holds the truth", "[effects]") {
  constexpr Index points = 40;
  constexpr int trials = 30;
  constexpr double documents = 200;
  const auto [wave, burst] = GENERATE(table<double, double>({{0, 0}, {0.1, 0}, {0, 0.5}}));
  const auto truth = [size = wave, jump = burst](Index i) {
    return 0.2 + size * std::sin(static_cast<double>(i) / 4) + (i == 25 ? jump : 0);
  };
  std::vector<double> positions(points);
  std::iota(positions.begin(), positions.end(), 0);
  const detail::Smoother smoother(positions);
  detail::Random random(1);
  double covered = 0;
  double squares = 0;
  for (int trial = 0; trial < trials; ++trial) {
    detail::NoisyShares periods;
    for (Index i = 0; i < points; ++i) {
      periods.push_back(proportion(random.binomial(documents, truth(i)) / documents, documents));
    }
    const detail::NoisyShares curve = smoother.curve(periods, proportion(0.2, documents * points));
    CHECK_THAT(curve[25].value, WithinAbs(truth(25), 0.12));
    for (Index i = 0; i < points; ++i) {
      const Interval band = detail::at(curve, i).interval();
      covered += band.low <= truth(i) && truth(i) <= band.high ? 1 : 0;
      squares += std::pow(band.value - truth(i), 2);
    }
  }
  CHECK(covered / (trials * points) > 0.92);
  // As a part of the squared error of the periods themselves.
  CHECK(squares / (trials * points) / (0.16 / documents) < (wave > 0 ? 0.4 : 0.2));
}

TEST_CASE("runs of levels are even, and keep every level once", "[effects]") {
  detail::Random random(1);
  for (int trial = 0; trial < 200; ++trial) {
    std::vector<double> sizes(detail::to_size(2 + random.below(40)));
    std::ranges::generate(sizes, [&] { return static_cast<double>(1 + random.below(4)); });
    const Index most = 2 + random.below(10);
    const std::vector<detail::Range> runs = detail::even_runs(sizes, most, 2);
    REQUIRE(std::ssize(runs) <= most);
    Index next = 0;
    for (const detail::Range run : runs) {
      CHECK(std::exchange(next, run.end) == run.begin);
      CHECK(std::accumulate(sizes.begin() + run.begin, sizes.begin() + run.end, 0.0) >= 2);
    }
    CHECK(next == std::ssize(sizes));
  }
  CHECK(detail::even_runs(std::vector(100, 1.0), 4, 1)[2].begin == 50);
}

}  // namespace kedge::test
