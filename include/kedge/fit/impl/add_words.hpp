#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "kedge/corpus/new_words.hpp"
#include "kedge/fit/growth.hpp"
#include "kedge/fit/levels.hpp"

namespace kedge::detail {

/// New words x topics: one token of each word, shared among the topics as its documents are. Smoothing alone would
/// give a word to the smallest topic of its first document, and a sparse model has none. `padded` has zeros for them.
template <Real Scalar, class AnyCorpus>
Matrix<double> first_tokens(const Model<Scalar>& padded, Index old_words, const AnyCorpus& corpus,
                            const Execution& execution) {
  const Index words = padded.words() - old_words;
  Matrix<double> counts = Matrix<double>::Zero(words, padded.topics());
  std::vector<double> least(to_size(words), 1);
  for_each_mixture(padded, corpus, execution, [&](const Document<Scalar>& document, const Row<double>& theta) {
    for (Index i = 0; i < document.size(); ++i) {
      if (const Index w = at(document.words, i) - old_words; w >= 0) {
        const auto count = static_cast<double>(at(document.counts, i));
        // No topic is shut out, since EM never moves a zero.
        counts.row(w).array() += count * (theta + 0.01 / static_cast<double>(theta.size()));
        at(least, w) = std::min(at(least, w), count);
      }
    }
  });
  const Vocabulary vocabulary = padded.vocabulary();
  const std::vector<double> weights = weights_in_order(padded.inference().modality_weights, vocabulary);
  for (Index w = 0; w < words; ++w) {
    if (const double sum = counts.row(w).sum(); sum > 0) {
      counts.row(w) *=
          at(least, w) * (weights.empty() ? 1 : at(weights, modality_ids_of(vocabulary)[old_words + w])) / sum;
    }
  }
  return counts;
}

template <Real Scalar>
void append_zero_rows(Matrix<Scalar>& matrix, Index rows) {
  const Index added = rows - matrix.rows();
  matrix.conservativeResize(rows, matrix.cols());
  matrix.bottomRows(added).setZero();
}

/// Fills the last rows of Phi as if the model had seen these counts of their words.
template <Real Scalar>
void count_new_words(const Model<Scalar>& old, const Matrix<double>& counts, ModelParts<Scalar>& parts) {
  const ModalityIds modality_of = modality_ids_of(parts.vocabulary);
  const SeenCounts<Scalar> before = sizes_behind(old);
  const Matrix<double> totals = smoothed_sizes(before, modality_of, old.words());
  Matrix<Scalar>& phi = parts.phi.to_change();
  Matrix<Scalar>& by_word = parts.seen.by_word.to_change();
  for (Index w = old.words(); w < parts.phi.rows(); ++w) {
    const Index m = modality_of[w];
    for (Index t = 0; t < old.topics(); ++t) {
      if (at(parts.topics, t).frozen || totals(m, t) == 0) {
        continue;
      }
      const double count = counts(w - old.words(), t);
      phi(w, t) = static_cast<Scalar>((count + before.smoothing(m, t)) / totals(m, t));
      if (!parts.seen.empty()) {
        parts.seen.sizes(m, t) += count;
      }
      if (parts.seen.by_word.size() > 0) {
        by_word(w, t) = static_cast<Scalar>(count);
      }
    }
  }
}

template <Real Scalar, class AnyCorpus>
Model<Scalar> add_words_to_whole(const Model<Scalar>& model, const AnyCorpus& corpus, const AddWordsOptions& options) {
  Frequencies frequencies = frequencies_of(corpus);
  const GrownWords grown =
      WordAdder({model.vocabulary(), model.words(), model.report().documents},
                {corpus.vocabulary(), corpus.words(), frequencies.documents}, std::move(frequencies.by_word), options)
          .run();
  if (options.report != nullptr) {
    *options.report = grown.report;
  }
  require_memory(options.execution, 6 * PaddedMatrix<Scalar>::bytes(grown.words, model.topics()), "a model of ",
                 grown.words, " words and ", model.topics(), " topics");

  ModelParts<Scalar> parts = parts_of(model);
  parts.lineage = {};
  parts.vocabulary = grown.vocabulary;
  append_zero_rows(parts.phi.to_change(), grown.words);
  if (parts.seen.by_word.size() > 0) {
    append_zero_rows(parts.seen.by_word.to_change(), grown.words);
  }
  if (grown.words > model.words()) {
    const auto known = renumbered(corpus, grown.new_ids, grown.words, grown.vocabulary);
    count_new_words(model, first_tokens(Model<Scalar>(parts), model.words(), known, options.execution), parts);
  }
  return Model<Scalar>(std::move(parts));
}

template <Real Scalar, class AnyCorpus>
Model<Scalar> add_words_to_level(const Model<Scalar>& model, const AnyCorpus& corpus, const AddWordsOptions& options) {
  return changed_whole<Scalar>(model,
                               [&](const Model<Scalar>& whole) { return add_words_to_whole(whole, corpus, options); });
}

template <Real Scalar, class AnyCorpus>
Model<Scalar> add_words_from(const Model<Scalar>& model, const AnyCorpus& corpus, const AddWordsOptions& options) {
  AddWordsOptions unreported = options;
  unreported.report = nullptr;
  return with_upper_levels_changed<Scalar>(
      model, add_words_to_level(model, corpus, options), options.execution,
      [&](const Model<Scalar>& level) { return add_words_to_level(level, corpus, unreported); });
}

template <Real Scalar>
Model<Scalar> add_words(const Model<Scalar>& model, CorpusRef<Scalar> documents, const AddWordsOptions& options) {
  return documents.visit([&](const auto& corpus) { return add_words_from(model, corpus, options); });
}

}  // namespace kedge::detail
