#pragma once

#include <memory>
#include <vector>

#include "kedge/inference/settings.hpp"
#include "kedge/model/report.hpp"
#include "kedge/model/shared_matrix.hpp"
#include "kedge/model/topic_info.hpp"

namespace kedge::detail {

/// The tokens behind Phi, apart from what was added to them. An update that took Phi itself for the counts would
/// regularize them again in every call.
template <Real Scalar>
struct SeenCounts {
  /// n_t within each modality, modalities x topics. Empty if the model does not know its counts.
  Matrix<double> sizes{};
  /// What the default smoothing added to every n_wt, likewise.
  Matrix<double> smoothing{};
  /// n_wt, words x topics. It is kept only where Phi is more than those counts and that smoothing, normalised.
  SharedMatrix<Scalar> by_word{};
  /// Whether regularizers besides the smoothing have shaped Phi.
  bool is_regularized = false;
  /// Whether one of them took the place of that smoothing, as sparsing does.
  bool is_replaced = false;

  [[nodiscard]] bool empty() const { return sizes.size() == 0; }
};

template <Real Scalar>
struct ModelParts;

inline constexpr Index most_levels = 16;

/// The level above a model's own, if there is one.
template <Real Scalar>
struct Lineage {
  std::shared_ptr<const ModelParts<Scalar>> parent{};
  /// p(topic | parent), topics x parents.
  Matrix<double> psi{};

  /// With the model's own.
  [[nodiscard]] Index levels() const {
    Index count = 1;
    for (const Lineage* level = this; level->parent; level = &level->parent->lineage) {
      ++count;
    }
    return count;
  }
};

/// All that a model holds.
template <Real Scalar>
struct ModelParts {
  SharedMatrix<Scalar> phi;
  Vocabulary vocabulary;
  Inference inference;
  FitReport report;
  std::vector<TopicInfo> topics;
  SeenCounts<Scalar> seen{};
  Lineage<Scalar> lineage{};
  /// If topics were dropped: a flat model of these topics, and after them the hidden ones.
  std::shared_ptr<const ModelParts> whole{};
};

}  // namespace kedge::detail
