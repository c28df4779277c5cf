#pragma once

#include <string_view>
#include <vector>

#include "kedge/model/model.hpp"

namespace kedge {
namespace detail {

/// The weight of a word's probability in its relevance. The rest is on how much likelier the topic makes it.
inline constexpr double usual_relevance = 0.6;

}  // namespace detail

/// Returns the words by which to show each topic to a reader. Unlike `Model::top_words()`, it ranks a word lower the
/// more the whole corpus uses it, and lets no word be among the first ten of over a third of the topics. The words are
/// of the main modality unless you name another. Costs O(words * topics).
template <Real Scalar>
std::vector<std::vector<TopWord>> shown_words(const Model<Scalar>& model, Index count = 10,
                                              std::string_view modality = {});

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/model/impl/shown_words.hpp"
#endif
