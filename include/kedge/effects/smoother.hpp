#pragma once

// A curve through the shares of periods, as smooth as they allow.

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "kedge/effects/intervals.hpp"
#include "kedge/effects/terms.hpp"

namespace kedge::detail {

/// A share is a smooth curve, plus a burst in a few periods, plus noise. The curve pays for its squared second
/// differences, at the rate that makes the shares likeliest.
class Smoother {
 public:
  explicit Smoother(const std::vector<double>& positions)
      : roughness_(Eigen::MatrixXd::Zero(std::ssize(positions), std::ssize(positions))) {
    const std::vector<double> places = even_places(positions);
    const auto gap = [&](Index i) { return (at(places, i + 1) - at(places, i)) * static_cast<double>(points() - 1); };
    for (Index i = 0; i + 2 < points(); ++i) {
      const Eigen::Vector3d bend(1 / gap(i), -1 / gap(i) - 1 / gap(i + 1), 1 / gap(i + 1));
      roughness_.block<3, 3>(i, i) += bend.lazyProduct(bend.transpose()) * 2 / (gap(i) + gap(i + 1));
    }
  }

  /// `overall` is the mean of the periods.
  [[nodiscard]] NoisyShares curve(const NoisyShares& periods, const NoisyShare& overall) const {
    constexpr int most_bursts = 6;
    Eigen::ArrayXd shares(points());
    std::ranges::transform(periods, shares.begin(), &NoisyShare::value);
    Eigen::ArrayXd growths(points());
    std::ranges::transform(periods, growths.begin(), &NoisyShare::growth);
    Eigen::ArrayXd bursts = Eigen::ArrayXd::Zero(points());
    Eigen::ArrayXd noise = noise_at(periods, Eigen::ArrayXd::Constant(points(), overall.value), overall.value);
    Fit fit = best_fit(shares, noise);
    for (int round = 0; round <= most_bursts; ++round) {
      noise = noise_at(periods, fit.curve, overall.value);
      fit = best_fit(shares, noise + bursts);
      if (round == most_bursts || !add_burst(fit, shares, noise, growths, bursts)) {
        break;
      }
    }

    NoisyShares smooth;
    for (Index i = 0; i < points(); ++i) {
      const double own = bursts[i] / (bursts[i] + noise[i]);
      const double part = (1 - own) * (1 - own) * fit.variances[i] / noise[i] + own;
      const double value =
          std::clamp(std::lerp(fit.curve[i], shares[i], own), std::min(shares[i], overall.value) / 2, 1.0);
      const double variance = own > 0 ? at(periods, i).growth * spread_of(value) : 0;
      smooth.push_back({value, std::isinf(overall.variance) ? unknown_error : part * std::max(noise[i], variance),
                        part * at(periods, i).growth, std::min(part, 1.0) * at(periods, i).doubt, overall.degrees,
                        overall.reach});
    }
    return smooth;
  }

 private:
  struct Fit {
    Eigen::ArrayXd curve{};
    Eigen::ArrayXd variances{};
  };

  [[nodiscard]] Index points() const { return roughness_.rows(); }

  /// A small period's own variance goes with its share, and weighing by that would pull the curve down.
  static Eigen::ArrayXd noise_at(const NoisyShares& periods, const Eigen::ArrayXd& curve, double overall) {
    constexpr double firm_degrees = 40;
    Eigen::ArrayXd noise(curve.size());
    for (Index i = 0; i < noise.size(); ++i) {
      const NoisyShare& period = at(periods, i);
      const double spread = std::max({spread_of(curve[i]), spread_of(overall) / 4, 1e-9});
      noise[i] = std::max(period.growth * spread,
                          period.degrees > firm_degrees && std::isfinite(period.variance) ? period.variance : 0);
    }
    return noise;
  }

  /// Averages over the rates by their likelihood, so that the variances allow for not knowing the rate.
  [[nodiscard]] Fit best_fit(const Eigen::ArrayXd& shares, const Eigen::ArrayXd& noise) const {
    const auto n = static_cast<double>(points());
    const Eigen::ArrayXd weights = noise.inverse();
    std::vector<Eigen::ArrayXd> curves;
    std::vector<double> costs;
    Eigen::LLT<Eigen::MatrixXd> best;
    // From a curve through every point to a straight line.
    for (double rate = 1e-4; rate < 10 * n * n * n * n; rate *= 5) {
      Eigen::MatrixXd precision = rate * weights.mean() * roughness_;
      precision.diagonal() += weights.matrix();
      const Eigen::LLT<Eigen::MatrixXd> factors(precision);
      const Eigen::VectorXd solved = factors.solve((weights * shares).matrix());
      const Eigen::ArrayXd& curve = curves.emplace_back(solved);
      const double cost = 2 * factors.matrixLLT().diagonal().array().log().sum() - (n - 2) * std::log(rate) +
                          (weights * shares * (shares - curve)).sum();
      if (costs.empty() || cost < std::ranges::min(costs)) {
        best = factors;
      }
      costs.push_back(cost);
    }
    const double least = std::ranges::min(costs);
    Fit fit{Eigen::ArrayXd::Zero(points()), Eigen::ArrayXd::Zero(points())};
    double total = 0;
    for (std::size_t i = 0; i < costs.size(); ++i) {
      const double likelihood = std::exp((least - costs[i]) / 2);
      fit.curve += likelihood * curves[i];
      fit.variances += likelihood * curves[i].square();
      total += likelihood;
    }
    fit.curve /= total;
    fit.variances = (fit.variances / total - fit.curve.square()).max(0);
    for (Index i = 0; i < points(); ++i) {
      fit.variances[i] += best.matrixL().solve(Eigen::VectorXd::Unit(points(), i)).squaredNorm();
    }
    return fit;
  }

  /// Frees the period that the others predict worst, if chance cannot explain it.
  static bool add_burst(const Fit& fit, const Eigen::ArrayXd& shares, const Eigen::ArrayXd& noise,
                        const Eigen::ArrayXd& growths, Eigen::ArrayXd& bursts) {
    constexpr double least_surprise = 3.5;
    const Eigen::ArrayXd unexplained = (1 - fit.variances / (noise + bursts)).max(1e-9);
    // Small shares are skewed, so the noise is taken halfway to the period's own share if that gives more.
    const Eigen::ArrayXd middle = (shares + fit.curve) / 2;
    const Eigen::ArrayXd surprises =
        (shares - fit.curve).square() / (unexplained * (noise.max(growths * middle * (1 - middle)) + bursts));
    Index worst = 0;
    if (surprises.maxCoeff(&worst) < least_surprise * least_surprise) {
      return false;
    }
    bursts[worst] += std::min(1.0, std::pow((shares[worst] - fit.curve[worst]) / unexplained[worst], 2));
    return true;
  }

  Eigen::MatrixXd roughness_;
};

/// Clusters that span the periods move them all together, which no smoothing takes out. This gives the part of the
/// periods' variance that they share, from how much more their mean with these `parts` varies than if they shared none.
inline double shared_part(const NoisyShares& periods, const Row<double>& parts, const NoisyShare& overall) {
  double if_none = 0;
  double if_all = 0;
  for (Index i = 0; i < parts.size(); ++i) {
    const NoisyShare& period = at(periods, i);
    const double variance = std::isinf(period.variance) ? period.growth * spread_of(overall.value) : period.variance;
    if_none += parts[i] * parts[i] * variance;
    if_all += parts[i] * std::sqrt(variance);
  }
  const double range = if_all * if_all - if_none;
  return range > 0 ? std::clamp((overall.variance - if_none) / range, 0.0, 0.95) : 0;
}

/// Topics are smoothed apart. Those that moved the way of the excess go back toward their own shares until it is gone.
inline void restore_sum(NoisyShares& smooth, const NoisyShares& own) {
  double gained = 0;
  double lost = 0;
  for (std::size_t t = 0; t < smooth.size(); ++t) {
    (smooth[t].value > own[t].value ? gained : lost) += std::abs(smooth[t].value - own[t].value);
  }
  for (std::size_t t = 0; t < smooth.size(); ++t) {
    const double moved = smooth[t].value > own[t].value ? gained : lost;
    if (moved > 0) {
      const double back = 1 - std::min(gained, lost) / moved;
      // In a burst of one topic, the others have only that period's documents to go by.
      const double own_part = back * back * std::min(1.0, std::abs(gained - lost) / std::sqrt(own[t].growth));
      smooth[t].value = std::lerp(smooth[t].value, own[t].value, back);
      smooth[t].variance += own_part * own[t].growth * spread_of(smooth[t].value);
      smooth[t].growth = std::lerp(smooth[t].growth, own[t].growth, own_part);
    }
  }
}

}  // namespace kedge::detail
