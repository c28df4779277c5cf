#pragma once

// How a variable enters a regression.

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "kedge/metadata/variable.hpp"

namespace kedge::detail {

/// The non-zero features of a row, each after its column.
using Features = std::vector<std::pair<Index, double>>;

/// A column for each level but the first, or else a natural cubic spline. Either goes beside a constant.
class RegressionTerm {
 public:
  static constexpr Index most_knots = 5;

  RegressionTerm(const Variable& variable, bool is_smooth, Index first_column)
      : positions_(variable.positions), first_column_(first_column) {
    const Index levels = std::ssize(positions_);
    for (Index k = 0, knots = std::min(levels, most_knots); is_smooth && levels > 1 && k < knots; ++k) {
      knots_.push_back(scaled(at(positions_, (k * (levels - 1) + (knots - 1) / 2) / (knots - 1))));
    }
  }

  [[nodiscard]] Index first_column() const { return first_column_; }
  [[nodiscard]] Index end_column() const {
    return first_column_ + std::max<Index>(0, (knots_.empty() ? std::ssize(positions_) : std::ssize(knots_)) - 1);
  }

  void add_level(Index level, Features& features) const {
    if (!knots_.empty()) {
      add_position(at(positions_, level), features);
    } else if (level > 0) {
      features.emplace_back(first_column_ + level - 1, 1);
    }
  }

  /// Only a spline has a value between its levels.
  void add_position(double position, Features& features) const {
    const double x = scaled(position);
    const auto bend = [&](std::size_t k) { return std::pow(std::max(x - knots_[k], 0.0), 3) / (1 - knots_[k]); };
    features.emplace_back(first_column_, x);
    for (std::size_t k = 0; k + 2 < knots_.size(); ++k) {
      features.emplace_back(first_column_ + 1 + static_cast<Index>(k), bend(k) - bend(knots_.size() - 2));
    }
  }

 private:
  [[nodiscard]] double scaled(double position) const {
    return (position - positions_.front()) / (positions_.back() - positions_.front());
  }

  std::vector<double> positions_;
  Index first_column_;
  /// From 0 to 1, at even steps among the levels.
  std::vector<double> knots_;
};

}  // namespace kedge::detail
