#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <span>

namespace kedge {
namespace detail {

KEDGE_FUNC void check(const Covariates& covariates, Index topics) {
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

KEDGE_FUNC Index Covariates::feature(std::string_view column, std::string_view level) const {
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

KEDGE_FUNC bool Covariates::operator==(const Covariates& other) const {
  return columns == other.columns && coefficients.rows() == other.coefficients.rows() &&
         coefficients.cols() == other.coefficients.cols() &&
         std::equal(coefficients.data(), coefficients.data() + coefficients.size(), other.coefficients.data());
}

}  // namespace kedge
