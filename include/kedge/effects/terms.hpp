#pragma once

// How a variable enters a regression.

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>
#include <vector>

#include "kedge/metadata/variable.hpp"

namespace kedge::detail {

/// The non-zero features of a row, each after its column.
using Features = std::vector<std::pair<Index, double>>;

/// The median of some numbers, of which there is at least one.
inline double median_of(std::vector<double> values) {
  std::ranges::nth_element(values, values.begin() + std::ssize(values) / 2);
  return values[values.size() / 2];
}

/// Rising positions, from 0 to 1, with no gap far from the usual one. A curve over them stays well conditioned however
/// skewed the values are.
inline std::vector<double> even_places(const std::vector<double>& positions) {
  constexpr double most_uneven = 4;
  std::vector<double> places(positions.size());
  if (places.size() > 1) {
    std::adjacent_difference(positions.begin(), positions.end(), places.begin());
    const double usual = median_of({places.begin() + 1, places.end()});
    places.front() = 0;
    for (std::size_t i = 1; i < places.size(); ++i) {
      places[i] = places[i - 1] + std::clamp(places[i] / usual, 1 / most_uneven, most_uneven);
    }
    std::ranges::transform(places, places.begin(), [span = places.back()](double place) { return place / span; });
  }
  return places;
}

/// A column for each level but the first, or else a natural cubic spline. Either goes beside a constant.
class RegressionTerm {
 public:
  static constexpr Index most_knots = 5;

  RegressionTerm(const Variable& variable, bool is_smooth, Index first_column)
      : places_(even_places(variable.positions)), first_column_(first_column) {
    const Index levels = std::ssize(places_);
    for (Index k = 0, knots = std::min(levels, most_knots); is_smooth && levels > 1 && k < knots; ++k) {
      knots_.push_back(at(places_, (k * (levels - 1) + (knots - 1) / 2) / (knots - 1)));
    }
  }

  [[nodiscard]] Index first_column() const { return first_column_; }
  [[nodiscard]] Index end_column() const {
    return first_column_ + std::max<Index>(0, (knots_.empty() ? std::ssize(places_) : std::ssize(knots_)) - 1);
  }

  void add_level(Index level, Features& features) const {
    if (!knots_.empty()) {
      add_bends(at(places_, level), features);
    } else if (level > 0) {
      features.emplace_back(first_column_ + level - 1, 1);
    }
  }

 private:
  void add_bends(double x, Features& features) const {
    const auto bend = [&](std::size_t k) { return std::pow(std::max(x - knots_[k], 0.0), 3) / (1 - knots_[k]); };
    features.emplace_back(first_column_, x);
    for (std::size_t k = 0; k + 2 < knots_.size(); ++k) {
      features.emplace_back(first_column_ + 1 + static_cast<Index>(k), bend(k) - bend(knots_.size() - 2));
    }
  }

  std::vector<double> places_;
  Index first_column_;
  /// From 0 to 1, at even steps among the levels.
  std::vector<double> knots_;
};

}  // namespace kedge::detail
