#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "kedge/corpus/renumbering.hpp"

namespace kedge {

template <Real Scalar>
LabelPrecision label_precision(const Model<Scalar>& model, const AnyDocuments<Scalar>& documents,
                               std::string_view modality, const Execution& execution) {
  const Corpus<Scalar>& corpus = documents;
  const Matrix<Scalar> predicted = model.predict(corpus, modality, {.execution = execution});
  const std::vector<Index> ids = detail::words_of_modality(model.vocabulary(), model.words(), modality);
  const Counts<Scalar> labels = detail::renumber(detail::align(corpus, model.vocabulary(), model.words()).counts,
                                                 detail::positions_in(ids, model.words()), std::ssize(ids))
                                    .counts;
  LabelPrecision precision;
  std::vector<double> hits(ids.size());
  for (Index d = 0; d < labels.documents(); ++d) {
    const std::span row(&predicted(d, 0), ids.size());
    const Index best = std::ranges::max_element(row) - row.begin();
    const std::span<const WordId> own = labels.document(d).words;
    precision.documents += own.empty() ? 0 : 1;
    if (std::ranges::count(own, best) > 0) {
      ++precision.value;
      for (const WordId label : own) {
        ++detail::at(hits, label);
      }
    }
  }
  detail::require(precision.documents > 0, "no document has a label that the model knows in the modality ",
                  detail::excerpt(modality));
  precision.value /= static_cast<double>(precision.documents);

  const std::vector<Index> holders = labels.document_frequencies();
  const auto occurring = static_cast<double>(std::ssize(holders) - std::ranges::count(holders, 0));
  for (std::size_t label = 0; label < hits.size(); ++label) {
    precision.balanced += holders[label] > 0 ? hits[label] / static_cast<double>(holders[label]) / occurring : 0;
  }
  return precision;
}

}  // namespace kedge
