#pragma once

// From metadata to each document's features, and from those to the factors on its prior.

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kedge/inference/covariates.hpp"
#include "kedge/metadata/cell_readers.hpp"

namespace kedge::detail {

/// Documents with the same features share a pattern, and all that costs an exponential is done once for each.
class CovariateDesign {
 public:
  /// One column's part of a pattern: `feature` is 1 - `next_share`, and the feature after it is `next_share`.
  struct Place {
    Index feature = 0;
    double next_share = 0;
  };

  CovariateDesign() = default;

  [[gnu::noinline]] CovariateDesign(const std::vector<Covariate>& covariates, const Metadata& metadata, Index documents)
      : pattern_of_(to_size(documents)), places_(1, std::vector<Place>(1)), first_features_{0, 1} {
    for (const Covariate& covariate : covariates) {
      split_patterns(steps_of(covariate, metadata));
      first_features_.push_back(first_features_.back() + std::ssize(covariate.levels));
    }
  }

  /// Each document's pattern, or -1 if it lacks a value that the covariates know.
  [[nodiscard]] const std::vector<Index>& pattern_of() const { return pattern_of_; }
  [[nodiscard]] Index patterns() const { return std::ssize(places_); }
  /// The constant, and then each column. The features of one term add up to 1 in every pattern.
  [[nodiscard]] Index terms() const { return std::ssize(first_features_) - 1; }
  [[nodiscard]] Index first_feature(Index term) const { return at(first_features_, term); }
  [[nodiscard]] Place place(Index pattern, Index term) const { return at(at(places_, pattern), term); }

  /// exp(features * coefficients), patterns x topics.
  [[nodiscard, gnu::noinline]] Matrix<double> exponentials(const Matrix<double>& coefficients) const {
    constexpr double limit = 30;  // so that a float holds any prior
    Matrix<double> all(patterns(), coefficients.cols());
    for (Index p = 0; p < all.rows(); ++p) {
      for (Index t = 0; t < all.cols(); ++t) {
        double sum = 0;
        for (const auto& [feature, next_share] : at(places_, p)) {
          sum += (1 - next_share) * coefficients(feature, t);
          sum += next_share > 0 ? next_share * coefficients(feature + 1, t) : 0;
        }
        all(p, t) = std::exp(std::clamp(sum, -limit, limit));
      }
    }
    return all;
  }

 private:
  /// Positions are rounded to so many steps between two knots, or each document could have a pattern of its own.
  static constexpr Index steps_a_level = 32;

  /// From the first level, or -1.
  static Index step_of_category(std::string_view cell, const Covariate& covariate) {
    const auto level = std::ranges::lower_bound(covariate.levels, cell, std::less<>());
    return level != covariate.levels.end() && *level == cell ? (level - covariate.levels.begin()) * steps_a_level : -1;
  }

  /// The step that a number or a date falls in.
  static Index step_at(std::optional<double> position, const Covariate& covariate) {
    if (!position) {
      return -1;
    }

    const std::vector<double>& knots = covariate.knots;
    const Index next = std::ranges::upper_bound(knots, *position) - knots.begin();
    if (next == 0 || next == std::ssize(knots)) {
      return std::max<Index>(next - 1, 0) * steps_a_level;
    }
    const double share = (*position - at(knots, next - 1)) / (at(knots, next) - at(knots, next - 1));
    return (next - 1) * steps_a_level + std::lround(share * steps_a_level);
  }

  /// Each cell is read by itself, so that no document's prior turns on the others.
  static Index step_of(const std::string& cell, const Covariate& covariate, const CellRules& rules,
                       const TimeReader& read_time) {
    const std::string spelling = rules.spelling(cell);
    if (covariate.kind == Variable::Kind::category) {
      // A level keeps its normal form if it came from a column without ICU's rules.
      const Index step = step_of_category(without_padding(cell), covariate);
      return step >= 0 ? step : step_of_category(spelling, covariate);
    }
    if (covariate.kind == Variable::Kind::number) {
      return step_at(number_in_cell(spelling, rules.has_decimal_commas), covariate);
    }
    const std::optional<Time> time = read_time(spelling);
    return time ? step_at(start_of(covariate.dates.period, time->days), covariate) : -1;
  }

  /// For each document.
  [[nodiscard]] std::vector<Index> steps_of(const Covariate& covariate, const Metadata& metadata) const {
    std::vector<Index> steps(pattern_of_.size(), -1);
    if (columns_called(metadata, covariate.name).empty()) {
      return steps;
    }
    const Column& column = column_named(metadata, covariate.name);
    const TimeReader read_time = time_reader(covariate.dates, column.rules());
    constexpr Index unread = -2;
    std::vector<Index> step_of_code(column.values().size(), unread);
    for (Index d = 0; d < column.rows(); ++d) {
      Index& step = at(step_of_code, column.code(d));
      step = step == unread ? step_of(column[d], covariate, column.rules(), read_time) : step;
      at(steps, d) = step;
    }
    return steps;
  }

  void split_patterns(const std::vector<Index>& steps) {
    std::map<Index, Index> known;
    std::vector<std::vector<Place>> places;
    for (std::size_t d = 0; d < steps.size(); ++d) {
      Index& pattern = pattern_of_[d];
      if (pattern < 0 || steps[d] < 0) {
        pattern = -1;
        continue;
      }
      const auto [entry, is_new] = known.try_emplace(steps[d] * patterns() + pattern, std::ssize(places));
      if (is_new) {
        places.push_back(at(places_, pattern));
        places.back().push_back({first_features_.back() + steps[d] / steps_a_level,
                                 static_cast<double>(steps[d] % steps_a_level) / steps_a_level});
      }
      pattern = entry->second;
    }
    places_ = std::move(places);
  }

  std::vector<Index> pattern_of_;
  std::vector<std::vector<Place>> places_;
  /// The first feature of each term, and then the number of all features.
  std::vector<Index> first_features_;
};

/// What each document's smoothing of Theta is multiplied by.
template <Real Scalar>
class PriorFactors {
 public:
  PriorFactors() = default;

  [[gnu::noinline]] PriorFactors(const CovariateDesign& design, const Matrix<double>& by_pattern)
      : pattern_of_(design.pattern_of()),
        topics_(by_pattern.cols()),
        factors_(by_pattern.data(), by_pattern.data() + by_pattern.size()) {}

  /// Empty for a document that has the average prior.
  [[nodiscard]] std::span<const Scalar> of(Index document) const { return of_pattern(pattern_of(document)); }

  [[nodiscard]] Index patterns() const { return factors_.empty() ? 0 : std::ssize(factors_) / topics_; }
  [[nodiscard]] Index pattern_of(Index document) const { return pattern_of_.empty() ? -1 : at(pattern_of_, document); }

  [[nodiscard]] std::span<const Scalar> of_pattern(Index pattern) const {
    return pattern < 0 ? std::span<const Scalar>() : std::span(&at(factors_, pattern * topics_), to_size(topics_));
  }

  [[nodiscard]] Index documents_without_values() const {
    return std::count(pattern_of_.begin(), pattern_of_.end(), -1);
  }

 private:
  std::vector<Index> pattern_of_;
  Index topics_ = 0;
  std::vector<Scalar> factors_;
};

template <Real Scalar>
PriorFactors<Scalar> prior_factors_of(const Covariates& covariates, const Metadata& metadata, Index documents) {
  if (covariates.empty()) {
    return {};
  }
  const CovariateDesign design(covariates.columns, metadata, documents);
  return {design, design.exponentials(covariates.coefficients)};
}

}  // namespace kedge::detail
