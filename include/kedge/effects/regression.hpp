#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>
#include <utility>
#include <vector>

#include "kedge/effects/gram_inverse.hpp"
#include "kedge/effects/student.hpp"
#include "kedge/effects/terms.hpp"
#include "kedge/effects/types.hpp"

namespace kedge::detail {

/// A row of the responses that takes part. Many have the same features, which are then one pattern.
struct Observation {
  Index row;
  Index pattern;
  Index cluster;
  double weight;
};

/// Weighted least squares for each column of the responses. Errors are by the sandwich formula, so they assume nothing
/// of the noise but that clusters are independent.
class Regression {
 public:
  Regression(const Execution& execution, std::vector<Features> patterns, Index columns,
             std::vector<Observation> observations, const PaddedMatrix<double>& responses)
      : execution_(execution),
        patterns_(std::move(patterns)),
        observations_(std::move(observations)),
        responses_(responses),
        inverse_(columns, columns),
        coefficients_(columns, responses.cols()),
        mean_features_(to_size(columns)) {
    std::ranges::sort(observations_, {},
                      [](const Observation& each) { return std::tuple(each.cluster, each.pattern, each.row); });
    std::vector<double> weights(patterns_.size());
    PaddedMatrix<double> sums(std::ssize(patterns_), responses.cols());
    double total = 0;
    for (const Observation& each : observations_) {
      add(each.weight, responses.data(each.row), sums.data(each.pattern));
      at(weights, each.pattern) += each.weight;
      total += each.weight;
    }
    PaddedMatrix<double> moments(columns, responses.cols());
    for (Index p = 0; p < sums.rows(); ++p) {
      for (const auto& [i, x] : at(patterns_, p)) {
        add(x, sums.data(p), moments.data(i));
        at(mean_features_, i) += at(weights, p) * x / total;
        for (const auto& [j, y] : at(patterns_, p)) {
          inverse_(i, j) += at(weights, p) * x * y;
        }
      }
    }
    redundant_columns_ = invert_gram(execution.kernels, inverse_);
    for (Index i = 0; i < columns; ++i) {
      for (Index j = 0; j < columns; ++j) {
        add(inverse_(i, j), moments.data(j), coefficients_.data(i));
      }
    }
    sum_residuals();
  }

  [[nodiscard]] const std::vector<Index>& redundant_columns() const { return redundant_columns_; }
  [[nodiscard]] const std::vector<double>& mean_features() const { return mean_features_; }

  /// That sum of coefficients, for each response. With a_g the weight that cluster g has in it, it rests on
  /// n = (sum a_g^2)^2 / sum a_g^4 clusters in effect. Its variance is raised by n / (n - 1), and its interval is
  /// Student's with n - 1 degrees, which for a plain mean is the usual one.
  [[nodiscard]] std::vector<Interval> estimates(const Features& contrast) const {
    PaddedMatrix<double> direction(1, inverse_.cols());
    PaddedMatrix<double> rows(2, responses_.cols());
    for (const auto& [i, x] : contrast) {
      add_multiple(execution_.kernels, x, inverse_.data(i), inverse_.stride(), direction.data());
      add(x, coefficients_.data(i), rows.data(0));
    }
    const double clusters = add_variances(direction, rows.data(1));
    const bool is_known = clusters > 1 + 1e-6;
    const double reach = student_quantile(std::max(1.0, clusters - 1));
    std::vector<Interval> all;
    for (Index t = 0; t < rows.cols(); ++t) {
      const double error =
          is_known ? std::sqrt(rows(1, t) * clusters / (clusters - 1)) : std::numeric_limits<double>::infinity();
      all.push_back({rows(0, t), error, rows(0, t) - reach * error, rows(0, t) + reach * error});
    }
    return all;
  }

 private:
  /// The documents of one pattern in one cluster.
  struct Cell {
    Index cluster;
    Index pattern;
    double weight;
  };

  /// Sums over all the clusters that have just one pattern, the same for each.
  struct Lone {
    double squared_weights = 0;
    double fourth_powers = 0;
  };

  void add(double factor, const double* row, double* sum) const {
    add_multiple(execution_.kernels, factor, row, responses_.stride(), sum);
  }

  /// Most clusters have one pattern. Those are summed by it here, so that an estimate need not go through them again.
  void sum_residuals() {
    const Index responses = responses_.cols();
    lone_.resize(patterns_.size());
    lone_squares_ = {std::ssize(patterns_), responses};
    PaddedMatrix<double> sum(1, responses);
    for (std::size_t begin = 0, end = 0; begin < observations_.size(); begin = end) {
      Cell cell{observations_[begin].cluster, observations_[begin].pattern, 0};
      const auto is_in_cluster = [&](std::size_t i) {
        return i < observations_.size() && observations_[i].cluster == cell.cluster;
      };
      sum.set_zero({0, 1});
      for (; is_in_cluster(end) && observations_[end].pattern == cell.pattern; ++end) {
        add(observations_[end].weight, responses_.data(observations_[end].row), sum.data());
        cell.weight += observations_[end].weight;
      }
      for (const auto& [i, x] : at(patterns_, cell.pattern)) {
        add(-cell.weight * x, coefficients_.data(i), sum.data());
      }
      if (is_in_cluster(begin - 1) || is_in_cluster(end)) {
        cells_.push_back(cell);
        cell_sums_.insert(cell_sums_.end(), sum.data(), sum.data(1));
        continue;
      }
      at(lone_, cell.pattern).squared_weights += std::pow(cell.weight, 2);
      at(lone_, cell.pattern).fourth_powers += std::pow(cell.weight, 4);
      for (Index t = 0; t < responses; ++t) {
        lone_squares_(cell.pattern, t) += sum(0, t) * sum(0, t);
      }
    }
  }

  /// Returns the clusters in effect.
  double add_variances(const PaddedMatrix<double>& direction, double* variances) const {
    std::vector<double> pulls(patterns_.size());
    double squares = 0;
    double fourth_powers = 0;
    for (Index p = 0; p < std::ssize(pulls); ++p) {
      double& pull = at(pulls, p);
      for (const auto& [i, x] : at(patterns_, p)) {
        pull += direction(0, i) * x;
      }
      add(pull * pull, lone_squares_.data(p), variances);
      squares += pull * pull * at(lone_, p).squared_weights;
      fourth_powers += pull * pull * pull * pull * at(lone_, p).fourth_powers;
    }
    PaddedMatrix<double> sum(1, responses_.cols());
    double square = 0;
    for (std::size_t i = 0; i < cells_.size(); ++i) {
      const double pull = at(pulls, cells_[i].pattern);
      add(pull, cell_sums_.data() + i * to_size(sum.stride()), sum.data());
      square += std::pow(pull * cells_[i].weight, 2);
      if (i + 1 == cells_.size() || cells_[i + 1].cluster != cells_[i].cluster) {
        for (Index t = 0; t < sum.cols(); ++t) {
          variances[t] += std::pow(std::exchange(sum(0, t), 0.0), 2);
        }
        squares += square;
        fourth_powers += std::pow(std::exchange(square, 0.0), 2);
      }
    }
    return fourth_powers > 0 ? squares * squares / fourth_powers : 0;
  }

  Execution execution_;
  std::vector<Features> patterns_;
  std::vector<Observation> observations_;
  const PaddedMatrix<double>& responses_;
  /// The inverse of X'WX.
  PaddedMatrix<double> inverse_;
  PaddedMatrix<double> coefficients_;
  std::vector<double> mean_features_;
  std::vector<Index> redundant_columns_;
  /// By pattern, with the squares of their weighted residuals.
  std::vector<Lone> lone_;
  PaddedMatrix<double> lone_squares_;
  /// The cells of the other clusters, with the sums of their weighted residuals.
  std::vector<Cell> cells_;
  std::vector<double, LineAllocator<double>> cell_sums_;
};

}  // namespace kedge::detail
