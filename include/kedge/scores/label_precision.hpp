#pragma once

#include <string_view>

#include "kedge/model/model.hpp"

namespace kedge {

/// `label_precision()` returns how often a model predicts the right label.
struct LabelPrecision {
  /// For this share of the scored documents, the likeliest label is one of their own.
  double value = 0;
  /// The precision among the documents of each label, averaged over the labels that occur. Rare labels weigh as
  /// much as common ones.
  double balanced = 0;
  /// How many documents were scored. They are those with a label that the model knows.
  Index documents = 0;
};

/// Measures how often a document's likeliest label is one of its own. Labels are the words of `modality`, and
/// `Model::predict()` predicts them from the other modalities. Ties go to the lower id. Throws if no document has a
/// label that the model knows.
template <Real Scalar>
LabelPrecision label_precision(const Model<Scalar>& model, const AnyDocuments<Scalar>& documents,
                               std::string_view modality, const Execution& execution = {});

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/scores/impl/label_precision.hpp"
#endif
