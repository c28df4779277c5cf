#pragma once

#include <array>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "kedge/artm/engine/document_store.hpp"
#include "kedge/artm/engine/word_counts.hpp"
#include "kedge/core/distributions.hpp"
#include "kedge/core/random.hpp"
#include "kedge/corpus/blocks/deal.hpp"
#include "kedge/model/report.hpp"

namespace kedge::detail {

/// Where a plan stands.
struct Cursor {
  Index phase = 0;
  /// The passes that were made before that phase.
  int earlier_passes = 0;
  /// Whether a phase has ended because it met its tolerance.
  bool has_settled = false;
};

/// The words of a model that an update has no rows for. They still take their part of each topic.
struct OtherWords {
  Index words = 0;
  /// Their counts together, in one row.
  Matrix<double> counts{};
};

/// All that one pass leaves for the next, and so all that a checkpoint holds.
template <Real Scalar>
struct TrainState {
  /// The columns of `start` are scaled to sum 1 within each modality.
  TrainState(Matrix<Scalar> start, Vocabulary words)
      : vocabulary(std::move(words)),
        phi(checked_topics("phi", std::move(start), EmptyTopics::refuse, modality_ids_of(vocabulary))) {}

  [[nodiscard]] Index topics() const { return phi.cols(); }
  [[nodiscard]] int passes() const { return static_cast<int>(history.size()); }

  /// It leaves out what the start of training gives again: the vocabulary, `old_counts`, `other_words` and the deal.
  void transfer(Archive& archive) {
    const std::array<Index, 3> shape{phi.rows(), topics(), sizes.rows()};
    auto saved_shape = shape;
    archive(saved_shape);
    require(saved_shape == shape, "the saved state is of other words, topics or modalities");
    archive(phi, counts.by_word, counts.by_topic, has_counts, sizes, topic_tokens, learned_prior, is_prior_rising,
            earlier_prior, history, watched, cursor, has_left_out, updates, random, hands_taken);
    if (documents) {
      documents->transfer(archive);
    }
  }

  Vocabulary vocabulary;
  PaddedMatrix<Scalar> phi;
  /// The counts that gave Phi, if `has_counts`.
  WordCounts<Scalar> counts{phi.rows(), topics()};
  bool has_counts = false;
  /// What the regularized counts were divided by to give Phi, modalities x topics. It is 0 where no token is in Phi.
  Matrix<double> sizes = Matrix<double>::Zero(modality_ids_of(vocabulary).count, topics());
  /// n_t as regularizers of Theta see it, and as the model reports it.
  Row<double> topic_tokens = Row<double>::Ones(topics());
  /// The prior on Theta that the documents' moments gave, in tokens.
  Row<double> learned_prior = Row<double>::Zero(topics());
  /// Blurred topics give too small a prior, which in turn keeps them blurred. So training goes on while it rises.
  bool is_prior_rising = false;
  /// The total that it is judged against.
  double earlier_prior = 0;
  /// Online training keeps nothing of the documents.
  std::optional<DocumentStore<Scalar>> documents{};
  std::vector<PassReport> history{};
  /// For each pass, the perplexity that tells when to stop.
  std::vector<double> watched{};
  Cursor cursor{};
  bool has_left_out = false;

  // These are for mini-batches.
  /// The batches that the counts stand for.
  double updates = 0;
  Random random{0};
  /// The counts of the model that an update goes on from.
  WordCounts<Scalar> old_counts{};
  OtherWords other_words{};
  /// The corpus, if batches are to be drawn from all over it.
  std::shared_ptr<const Deal<Scalar>> deal{};
  Index hands_taken = 0;
};

}  // namespace kedge::detail
