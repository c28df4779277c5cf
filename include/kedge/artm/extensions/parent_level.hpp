#pragma once

#include <memory>
#include <utility>

#include "kedge/artm/engine/extension.hpp"
#include "kedge/model/parent_documents.hpp"

namespace kedge::detail {

/// The level above the one in training. Its topics join every batch as documents.
template <Real Scalar>
class ParentLevel final : public Extension<Scalar> {
 public:
  struct Settings {
    /// What the parents weigh, as a multiple of the batch.
    double weight;
    /// Only the closing steps sparse Psi, as a zero stays and topics move far in training.
    double sparsing;
  };

  /// Training starts from `state`. `shares` are those of the modalities in the corpus. Psi starts from `psi`,
  /// whose zeros stay.
  ParentLevel(std::shared_ptr<const ModelParts<Scalar>> parent, const TrainState<Scalar>& state,
              const std::vector<double>& shares, const Matrix<double>& psi, Settings settings,
              const Execution& execution)
      : parent_(std::move(parent)),
        documents_(*parent_, state.vocabulary, state.phi.rows(), shares, psi),
        settings_(settings) {
    documents_.follow(execution, state.phi, opening_steps);
  }

  /// The counts keep their sum, so that priors and regularizers are as strong as in a flat fit.
  void after_batch(const Execution& execution, const PaddedMatrix<Scalar>& phi, WordCounts<Scalar>& counts) override {
    const double weight = settings_.weight;
    if (weight == 0) {
      documents_.follow(execution, phi, 1);
      return;
    }
    documents_.add_counts(execution, phi, counts.by_topic.sum() * weight / (1 + weight), 1 / (1 + weight),
                          counts.by_word);
    counts.sum_topics(execution);
  }

  void transfer(Archive& archive) override { documents_.transfer(archive); }

  void complete(const Execution& execution, ModelParts<Scalar>& model) override {
    documents_.follow(execution, PaddedMatrix<Scalar>(*model.phi), closing_steps, settings_.sparsing);
    model.lineage = {parent_, documents_.psi()};
  }

 private:
  /// Steps on Psi alone: from a uniform one before training, and on the finished Phi after it.
  static constexpr int opening_steps = 5;
  static constexpr int closing_steps = 10;

  std::shared_ptr<const ModelParts<Scalar>> parent_;
  ParentDocuments<Scalar> documents_;
  Settings settings_;
};

}  // namespace kedge::detail
