#pragma once

// What a model keeps of its covariates. ../fit/COVARIATES.md is the manual page.

#include <algorithm>
#include <cmath>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "kedge/metadata/variable.hpp"

namespace kedge {

/// A covariate is a column of metadata that shapes each document's prior on its topics. It has a feature for each
/// level. A number or date between two levels belongs in part to both.
struct Covariate {
  /// The column has this heading.
  std::string name{};
  /// The column is read as this kind of value.
  Variable::Kind kind = Variable::Kind::category;
  /// These are the categories in the order of their bytes, or the names of the knots.
  std::vector<std::string> levels{};
  /// For numbers and dates, these are the positions of the levels, in the units of `Variable::positions`.
  std::vector<double> knots{};
  /// Dates are read with these options. The order stays automatic if the dates of the fit did not show it.
  DateOptions dates = DateOptions();

  /// Compares all the fields.
  bool operator==(const Covariate&) const = default;
};

/// This holds what a model has learned of how metadata changes a document's prior. With x the document's features,
///
///     prior = average prior * exp(x * coefficients)
struct Covariates {
  /// The prior depends on these columns of metadata.
  std::vector<Covariate> columns{};
  /// This matrix is features x topics. The first feature is a constant, and the levels of each column follow.
  Matrix<double> coefficients{};

  /// Returns whether the model has no covariates.
  [[nodiscard]] bool empty() const { return columns.empty(); }

  /// Returns the number of rows of `coefficients`.
  [[nodiscard]] Index features() const {
    Index count = empty() ? 0 : 1;
    for (const Covariate& column : columns) {
      count += std::ssize(column.levels);
    }
    return count;
  }

  /// Returns the row of `coefficients` for a level of a column. Throws if there is none.
  [[nodiscard]] Index feature(std::string_view column, std::string_view level) const {
    Index first = 1;
    for (const Covariate& each : columns) {
      if (each.name == column) {
        const Index place = std::ranges::find(each.levels, level) - each.levels.begin();
        const auto shown = std::span(each.levels).first(std::min<std::size_t>(each.levels.size(), 30));
        detail::require(place < std::ssize(each.levels), "the covariate ", detail::excerpt(column), " has no level ",
                        detail::excerpt(level), ", only ", detail::excerpts(shown));
        return first + place;
      }
      first += std::ssize(each.levels);
    }
    detail::fail("the model has no covariate ", detail::excerpt(column), "; its inference() lists those that it has");
  }

  /// Compares the columns and every coefficient.
  bool operator==(const Covariates& other) const {
    return columns == other.columns && coefficients.rows() == other.coefficients.rows() &&
           coefficients.cols() == other.coefficients.cols() &&
           std::equal(coefficients.data(), coefficients.data() + coefficients.size(), other.coefficients.data());
  }
};

namespace detail {

inline void check(const Covariates& covariates, Index topics) {
  const Matrix<double>& coefficients = covariates.coefficients;
  require(coefficients.rows() == covariates.features() && (covariates.empty() || coefficients.cols() == topics),
          "inference.covariates.coefficients is ", coefficients.rows(), " x ", coefficients.cols(), ", but there are ",
          covariates.features(), " features and ", topics, " topics");
  const auto is_moderate = [](double number) { return std::abs(number) <= 1e300; };
  require(std::all_of(coefficients.data(), coefficients.data() + coefficients.size(), is_moderate),
          "inference.covariates.coefficients must be finite");
  for (const Covariate& column : covariates.columns) {
    const auto rises = [](const auto& list) {
      return !list.empty() && std::adjacent_find(list.begin(), list.end(), std::greater_equal<>()) == list.end();
    };
    require(column.kind == Variable::Kind::category
                ? rises(column.levels)
                : rises(column.knots) && column.knots.size() == column.levels.size() &&
                      std::ranges::all_of(column.knots, is_moderate),
            "the covariate ", excerpt(column.name),
            " needs categories in increasing order, or a finite knot for each level in increasing order");
  }
}

}  // namespace detail
}  // namespace kedge
