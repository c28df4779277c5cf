#pragma once

// What a model keeps of its covariates.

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
  /// The categories in the order of their bytes, or the names of the knots.
  std::vector<std::string> levels{};
  /// For numbers and dates, these are the positions of the levels, in the units of `Variable::positions`.
  std::vector<double> knots{};
  /// Dates are read with these options. The order stays automatic if the dates of the fit did not show it.
  DateOptions dates = DateOptions();

  /// Compares all the fields.
  bool operator==(const Covariate&) const = default;
};

/// What a model has learned of how metadata changes a document's prior. With x the document's features,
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
  [[nodiscard]] Index feature(std::string_view column, std::string_view level) const;

  /// Compares the columns and every coefficient.
  bool operator==(const Covariates& other) const;
};

namespace detail {

void check(const Covariates& covariates, Index topics);

}  // namespace detail
}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/inference/impl/covariates.hpp"
#endif
