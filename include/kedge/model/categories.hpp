#pragma once

// Applying a model whose top level is the user's own categories.

#include <algorithm>
#include <string>
#include <vector>

#include "kedge/inference/coding.hpp"
#include "kedge/model/model.hpp"

namespace kedge {

/// Returns whether the model's top level, `model.level(0)`, is categories.
template <Real Scalar>
bool has_categories(const Model<Scalar>& model) {
  return model.level(0).inference().coding.has_value();
}

/// Where one document belongs.
struct Categorized {
  /// The likeliest category has this number among the topics of `model.level(0)`. It is -1 if the document has no word
  /// that the model knows.
  Index category = -1;
  /// The category's name, which is empty if there is none.
  std::string name{};
  /// The probability that the category is right.
  double confidence = 0;
};

/// Gives each document its category. `model.level(0).transform()` gives the probabilities of all of them. Throws if the
/// model has no categories. Costs O((nonzeros + words) * categories).
///
/// @include categories.cpp
template <Real Scalar>
std::vector<Categorized> categorize(const Model<Scalar>& model, const AnyDocuments<Scalar>& documents,
                                    const Execution& execution = {});

namespace detail {

template <Real Scalar>
Model<Scalar> categories_of(const Model<Scalar>& model) {
  require(has_categories(model), "the model has no categories; fit it with `categories` or `categories_from`");
  return model.level(0);
}

/// The column of a row's largest entry. Ties go to the first.
template <Real Scalar>
Index likeliest(const Matrix<Scalar>& probabilities, Index row) {
  const std::span entries(&probabilities(row, 0), to_size(probabilities.cols()));
  return std::ranges::max_element(entries) - entries.begin();
}

/// Whether it is "other", under that name or a new one.
inline bool takes_the_rest(const TopicInfo& category) {
  return category.name == other_category || std::ranges::count(category.aliases, other_category) > 0;
}

}  // namespace detail
}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/model/impl/categories.hpp"
#endif
