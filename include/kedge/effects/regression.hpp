#pragma once

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>
#include <vector>

#include "kedge/core/function_ref.hpp"
#include "kedge/effects/gram_inverse.hpp"
#include "kedge/effects/terms.hpp"

namespace kedge::detail {

/// A document that takes part. Many have the same features, which are then one pattern.
struct Observation {
  Index row;
  Index pattern;
  Index cluster;
  double weight;
};

/// How much a sum of coefficients would vary with other documents.
struct SamplingNoise {
  /// For each response.
  Row<double> variances{};
  /// The sum of the squared weights that the clusters have in it, which for a mean of n is 1 / n.
  double scale = 0;
  /// Of the variances, which for a mean of n is n - 1. It is 0 if the residuals cannot show them.
  double degrees = 0;
};

/// Weighted least squares for several responses. Variances are by the sandwich formula, so they assume nothing of the
/// noise but that clusters are independent. Each cluster's term is divided by the part of its noise that the fit leaves
/// in its residuals. Without clusters that is HC2, and where a cluster has one pattern it is CR2.
class Regression {
 public:
  using Responses = FunctionRef<Row<double>(Index row)>;

  Regression(Kernels kernels, std::vector<Features> patterns, Index columns, std::vector<Observation> observations,
             Responses responses)
      : patterns_(std::move(patterns)),
        observations_(std::move(observations)),
        inverse_(columns, columns),
        mean_features_(Row<double>::Zero(columns)) {
    std::ranges::sort(observations_, {},
                      [](const Observation& each) { return std::tuple(each.cluster, each.pattern, each.row); });
    std::vector<double> weights(patterns_.size());
    for (const Observation& each : observations_) {
      at(weights, each.pattern) += each.weight;
    }
    for (std::size_t p = 0; p < patterns_.size(); ++p) {
      for (const auto& [i, x] : patterns_[p]) {
        mean_features_[i] += weights[p] * x;
        for (const auto& [j, y] : patterns_[p]) {
          inverse_(i, j) += weights[p] * x * y;
        }
      }
    }
    mean_features_ /= double{mean_features_[0]};
    redundant_columns_ = invert_gram(kernels, inverse_);
    coefficients_ = coefficients_of(responses);
    sum_residuals(responses);
  }

  [[nodiscard]] const std::vector<Index>& redundant_columns() const { return redundant_columns_; }
  [[nodiscard]] const Row<double>& mean_features() const { return mean_features_; }
  /// Columns x responses.
  [[nodiscard]] const PaddedMatrix<double>& coefficients() const { return coefficients_; }

  /// The same for other responses.
  [[nodiscard]] PaddedMatrix<double> coefficients_of(Responses responses) const {
    PaddedMatrix<double> moments(inverse_.rows(), responses(observations_.front().row).size());
    for (const Observation& each : observations_) {
      const Row<double> response = responses(each.row);
      for (const auto& [i, x] : at(patterns_, each.pattern)) {
        moments.row(i) += each.weight * x * response;
      }
    }
    PaddedMatrix<double> coefficients(moments.rows(), moments.cols());
    for (Index i = 0; i < moments.rows(); ++i) {
      coefficients.row(i) = weighted_sum(moments, inverse_.row(i));
    }
    return coefficients;
  }

  /// `contrast` has a factor for each column. It costs a row of work for each that is not zero.
  [[nodiscard]] Row<double> direction_of(const Row<double>& contrast) const { return weighted_sum(inverse_, contrast); }

  [[nodiscard]] SamplingNoise noise_along(const Row<double>& direction) const {
    Row<double> variances = Row<double>::Zero(coefficients_.cols());
    Sizes sizes;
    std::vector<double> pulls(patterns_.size());
    for (Index p = 0; p < std::ssize(pulls); ++p) {
      double& pull = at(pulls, p);
      double magnitude = 0;
      for (const auto& [i, x] : at(patterns_, p)) {
        pull += direction[i] * x;
        magnitude += std::abs(direction[i] * x);
      }
      // What is left of a sum that cancels would only cost time.
      pull = std::abs(pull) > 1e-9 * magnitude ? pull : 0;
      if (const Sizes& lone = at(lone_, p); pull != 0 && lone.all > 0) {
        const double square = pull * pull;
        variances += square * lone_squares_.row(p);
        sizes = {sizes.all + square * lone.all, sizes.seen + square * lone.seen,
                 sizes.squares + square * square * lone.squares};
      }
    }
    add_clusters(pulls, variances, sizes);
    if (sizes.seen <= sizes.all / 2) {
      return {variances, sizes.all, 0};
    }
    return {variances * (sizes.all / sizes.seen), sizes.all, std::max(1.0, sizes.seen * sizes.seen / sizes.squares)};
  }

 private:
  /// The documents of one pattern in one cluster.
  struct Cell {
    Index cluster;
    Index pattern;
    double weight;
  };

  /// Sums over clusters of their squared weights.
  struct Sizes {
    double all = 0;
    /// Of those whose residuals show their noise.
    double seen = 0;
    /// Of the squares of these, each divided by the part that it shows.
    double squares = 0;

    /// Returns the factor on the cluster's squared residual.
    double add(double size, double shown) {
      constexpr double least_shown = 0.02;
      const double factor = shown > least_shown ? 1 / shown : 0;
      all += size;
      seen += factor > 0 ? size : 0;
      squares += size * size * factor;
      return factor;
    }
  };

  [[nodiscard]] double leverage_of(const Features& features) const {
    double sum = 0;
    for (const auto& [i, x] : features) {
      for (const auto& [j, y] : features) {
        sum += x * inverse_(i, j) * y;
      }
    }
    return sum;
  }

  /// Most clusters have one pattern. Those are summed by it here, so that an estimate need not go through them again.
  void sum_residuals(Responses responses) {
    lone_.resize(patterns_.size());
    lone_squares_ = {std::ssize(patterns_), coefficients_.cols()};
    Row<double> sum(coefficients_.cols());
    for (std::size_t begin = 0, end = 0; begin < observations_.size(); begin = end) {
      Cell cell{observations_[begin].cluster, observations_[begin].pattern, 0};
      const auto is_in_cluster = [&](std::size_t i) {
        return i < observations_.size() && observations_[i].cluster == cell.cluster;
      };
      sum.setZero();
      for (; is_in_cluster(end) && observations_[end].pattern == cell.pattern; ++end) {
        sum += observations_[end].weight * responses(observations_[end].row);
        cell.weight += observations_[end].weight;
      }
      for (const auto& [i, x] : at(patterns_, cell.pattern)) {
        sum -= cell.weight * x * coefficients_.row(i);
      }
      if (is_in_cluster(begin - 1) || is_in_cluster(end)) {
        cells_.push_back(cell);
        cell_sums_.push_back(sum);
      } else {
        const double shown = 1 - cell.weight * leverage_of(at(patterns_, cell.pattern));
        lone_squares_.row(cell.pattern) += at(lone_, cell.pattern).add(cell.weight * cell.weight, shown) * sum.square();
      }
    }
  }

  /// Those with several patterns.
  void add_clusters(const std::vector<double>& pulls, Row<double>& variances, Sizes& sizes) const {
    Row<double> sum(variances.size());
    Features features;
    std::vector<std::size_t> places(to_size(inverse_.rows()));
    for (std::size_t begin = 0, end = 0; begin < cells_.size(); begin = end) {
      sum.setZero();
      features.clear();
      double size = 0;
      double noise = 0;
      for (; end < cells_.size() && cells_[end].cluster == cells_[begin].cluster; ++end) {
        const double pull = at(pulls, cells_[end].pattern);
        const double weight = pull * cells_[end].weight;
        if (pull == 0) {
          continue;
        }
        sum += pull * cell_sums_[end];
        size += weight * weight;
        noise += pull * weight;
        for (const auto& [i, x] : at(patterns_, cells_[end].pattern)) {
          if (at(places, i) >= features.size() || features[at(places, i)].first != i) {
            at(places, i) = features.size();
            features.emplace_back(i, 0);
          }
          features[at(places, i)].second += weight * x;
        }
      }
      if (size > 0) {
        variances += sizes.add(size, 1 - leverage_of(features) / noise) * sum.square();
      }
    }
  }

  std::vector<Features> patterns_;
  std::vector<Observation> observations_;
  /// The inverse of X'WX.
  PaddedMatrix<double> inverse_;
  PaddedMatrix<double> coefficients_;
  Row<double> mean_features_;
  std::vector<Index> redundant_columns_;
  /// By pattern, with the squares of their weighted residuals.
  std::vector<Sizes> lone_;
  PaddedMatrix<double> lone_squares_;
  /// The cells of the other clusters, with the sums of their weighted residuals.
  std::vector<Cell> cells_;
  std::vector<Row<double>> cell_sums_;
};

}  // namespace kedge::detail
