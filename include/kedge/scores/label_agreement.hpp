#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kedge/metadata/metadata.hpp"
#include "kedge/model/model.hpp"

namespace kedge {

/// This describes the scored documents that have one main topic.
struct TopicLabel {
  /// Their commonest label, which is empty if there are no such documents. Ties go to the label that comes first in
  /// the column.
  std::string label{};
  /// How many they are.
  Index documents = 0;
  /// This share of them has that label. It is 0 if there are none.
  double purity = 0;
};

/// How the documents of each label were coded.
struct Confusions {
  /// The names of the model's categories, and after them any labels that are none of those.
  std::vector<std::string> labels{};
  /// The number of documents, with a row for each of the `labels` and a column for each category.
  std::vector<std::vector<Index>> documents{};
  /// This share of the documents got the category that their label names.
  double accuracy = 0;
};

/// `label_agreement()` returns how well the documents' main topics agree with their labels.
struct LabelAgreement {
  /// The mutual information of main topic and label, over the arithmetic mean of their entropies. It is 1 if both
  /// group the documents alike, and 0 if one says nothing of the other.
  double nmi = 0;
  /// This share of the scored documents has the commonest label of its main topic.
  double purity = 0;
  /// How many documents were scored.
  Index documents = 0;
  /// How many different labels the scored documents have.
  Index labels = 0;
  /// How many documents were left out for having no label.
  Index unlabelled_documents = 0;
  /// How many labelled documents were left out for having no word that the model knows, and so no main topic.
  Index empty_documents = 0;
  /// Each topic's documents and their commonest label.
  std::vector<TopicLabel> by_topic{};
  /// If the model has categories, this compares them with the labels, which are matched by name.
  std::optional<Confusions> confusions{};
};

/// Compares each document's main topic, which is the one with the largest share in `Model::transform()`, with its cell
/// of `labels`. Ties go to the lower topic. An empty cell is no label, and among numbers or dates neither is a mark
/// such as NA. Throws if no document has both a label and a word that the model knows.
template <Real Scalar>
LabelAgreement label_agreement(const Model<Scalar>& model, const AnyDocuments<Scalar>& documents, const Column& labels,
                               const Execution& execution = {});

/// Takes the labels from the column of the documents' metadata that has this name. Unless a column has it, the name
/// "label" stands for `DocumentInfo::labels`. Any other name throws a `ColumnError` that lists the columns.
template <Real Scalar>
LabelAgreement label_agreement(const Model<Scalar>& model, const AnyDocuments<Scalar>& documents,
                               std::string_view column, const Execution& execution = {});

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/scores/impl/label_agreement.hpp"
#endif
