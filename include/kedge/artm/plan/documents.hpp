#pragma once

// The documents as training takes them, and what it needs of them.

#include <algorithm>
#include <utility>
#include <vector>

#include "kedge/artm/engine/shares.hpp"
#include "kedge/artm/plan/features.hpp"
#include "kedge/inference/model_shape.hpp"
#include "kedge/inference/token_em.hpp"

namespace kedge::detail {

template <Real Scalar>
void require_tokens(const Collection<Scalar>& corpus) {
  require(corpus.census().nonzeros > 0, "the corpus has no tokens (", corpus.census().documents, " documents, ",
          corpus.words(), " words)");
}

/// Throws unless the documents have the order that a token functor needs, and the types that `weights` name.
template <Real Scalar>
void check_positions(const Collection<Scalar>& corpus, const FeatureSet& features, const TransactionWeights& weights,
                     Index topics, const Execution& execution) {
  if (!features.has_any(feature::in_order)) {
    return;
  }
  if (features.has(feature::token_functor) && corpus.census().documents_in_sequence < corpus.census().documents) {
    require_sequence({}, "a token functor");
  }
  std::vector<std::string> types;
  corpus.for_each_counts([&](const Counts<Scalar>& counts) {
    require_token_memory<Scalar>(execution, counts.order(), topics);
    for (const std::string& type : counts.order().types()) {
      if (std::ranges::count(types, type) == 0) {
        types.push_back(type);
      }
    }
  });
  for (const auto& [type, weight] : weights) {
    require(corpus.ranks().any(std::ranges::count(types, type) > 0), "there are no transactions of the type ",
            excerpt(type), types.empty() ? "; the documents have only counts" : "; the types are " + excerpts(types));
  }
}

/// The documents with positions if training goes through them in order, and otherwise with their counts weighted.
template <Real Scalar>
Collection<Scalar> as_trained(const Collection<Scalar>& corpus, const FeatureSet& features,
                              const ModalityWeights& weights) {
  if (features.has_any(feature::in_order)) {
    return corpus.with_positions();
  }
  std::vector<double> ordered = weights_in_order(weights, corpus.vocabulary());
  if (ordered.empty()) {
    return corpus;
  }
  return corpus.changed([ordered = std::move(ordered), vocabulary = corpus.vocabulary()](WordId word, double count) {
    return count * at(ordered, modality_ids_of(vocabulary)[word]);
  });
}

/// The tokens that one pass adds to the counts. `corpus` comes from `as_trained`.
template <Real Scalar>
double counted_tokens(const Collection<Scalar>& corpus, const FeatureSet& features,
                      const TransactionWeights& of_types) {
  if (of_types.empty() || !features.has_any(feature::in_order)) {
    return corpus.census().tokens;
  }
  double tokens = 0;
  corpus.for_each_counts([&](const Counts<Scalar>& counts) {
    const TokenWeights weights(counts.order(), of_types);
    for (Index d = 0; d < counts.documents(); ++d) {
      for (Index i = 0; i < counts.order().size(d); ++i) {
        const TokenView token = counts.order().at(d, i);
        tokens +=
            weights.of(token) * static_cast<double>(std::ssize(token.words) - std::ranges::count(token.words, -1));
      }
    }
  });
  corpus.ranks().sum_each(tokens);
  return tokens;
}

template <Real Scalar>
ModelShape shape_of(const Collection<Scalar>& corpus, Index topics) {
  return {corpus.words(), topics, corpus.is_whole() ? corpus.census().documents : 0, corpus.vocabulary()};
}

/// Throws if the options name a topic or a modality that the model lacks.
inline void check(const ArtmOptions& options, const ModelShape& shape) {
  for (const Index topic : options.frozen_topics) {
    require(topic >= 0 && topic < shape.topics, "frozen_topics must be from 0 to ", shape.topics - 1, ", got ", topic);
  }
  if (!shape.vocabulary.empty()) {
    weights_in_order(options.modality_weights, shape.vocabulary);
  }
}

/// EM keeps three matrices of Phi's size and three of Theta's, and a model two more. The anchor stage needs less.
/// `shared` are the non-zeros whose shares are in memory at once.
template <Real Scalar>
void require_training_memory(Index documents, Index words, Index topics, const Execution& execution, Index shared = 0) {
  const ShareCode code(std::min(topics, ShareCode::most_topics));
  const double bytes = 5 * PaddedMatrix<Scalar>::bytes(words, topics) +
                       3 * PaddedMatrix<Scalar>::bytes(documents, topics) +
                       static_cast<double>(shared * code.units()) * sizeof(ShareUnit);
  require_memory(execution, bytes, "training ", topics, " topics on ", words, " words",
                 documents > 0 ? concat(" and ", documents, " documents") : "",
                 shared > 0 ? concat(" with ", shared, " non-zeros") : "");
  require(shared == 0 || topics <= ShareCode::most_topics, "leaving tokens out takes up to ", ShareCode::most_topics,
          " topics, got ", topics);
}

/// The non-zeros whose shares a whole pass has in memory at once.
template <Real Scalar>
Index held_nonzeros(const Collection<Scalar>& corpus) {
  return corpus.is_streamed() ? corpus.most_nonzeros() : corpus.own_nonzeros();
}

/// The documents whose rows a whole pass has in memory at once.
template <Real Scalar>
Index held_documents(const Collection<Scalar>& corpus) {
  return corpus.is_streamed() ? corpus.most_documents() : corpus.own_documents().size();
}

}  // namespace kedge::detail
