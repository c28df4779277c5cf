#pragma once

#include <algorithm>

#include "kedge/corpus/renumbering.hpp"

namespace kedge {

template <Real Scalar>
std::vector<Categorized> categorize(const Model<Scalar>& model, const AnyDocuments<Scalar>& documents,
                                    const Execution& execution) {
  const Model<Scalar> level = detail::categories_of(model);
  const Corpus<Scalar>& corpus = documents;
  const Counts<Scalar> counts = detail::align(corpus, level.vocabulary(), level.words()).counts;
  const Matrix<Scalar> probabilities = level.transform(counts, {.execution = execution});
  const auto is_known = [&](Index word) { return level.phi()(word, detail::likeliest(level.phi(), word)) > 0; };
  std::vector<Categorized> coded(detail::to_size(counts.documents()));
  for (Index d = 0; d < counts.documents(); ++d) {
    if (std::ranges::any_of(counts.document(d).words, is_known)) {
      const Index c = detail::likeliest(probabilities, d);
      detail::at(coded, d) = {c, detail::at(level.topic_info(), c).name, static_cast<double>(probabilities(d, c))};
    }
  }
  return coded;
}

}  // namespace kedge
