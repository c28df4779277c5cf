#pragma once

#include <algorithm>
#include <span>
#include <string_view>
#include <vector>

#include "kedge/model/model.hpp"

namespace kedge {

/// `label_precision()` returns how often a model predicts the right label.
struct LabelPrecision {
  /// For this share of the scored documents, the likeliest label is one of their own.
  double value = 0;
  /// This is the precision among the documents of each label, averaged over the labels that occur. Rare labels weigh as
  /// much as common ones.
  double balanced = 0;
  /// This many documents were scored. They are those with a label that the model knows.
  Index documents = 0;
};

/// Measures how often a document's likeliest label is one of its own. Labels are the words of `modality`, and
/// `Model::predict()` predicts them from the other modalities. Ties go to the lower id. Throws if no document has a
/// label that the model knows.
template <Real Scalar, Documents Input>
LabelPrecision label_precision(const Model<Scalar>& model, const Input& documents, std::string_view modality,
                               const Execution& execution = {}) {
  const Corpus<Scalar> corpus = detail::to_corpus<Scalar>(documents);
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
