#pragma once

// Divides documents into groups by coarse topics.

#include <algorithm>
#include <type_traits>
#include <utility>
#include <vector>

#include "kedge/core/distributions.hpp"
#include "kedge/core/simd/row_kernels.hpp"
#include "kedge/corpus/blocks/collection.hpp"

namespace kedge::detail {

/// Some documents, with only the words that they have.
template <Real Scalar>
struct DocumentGroup {
  Collection<Scalar> documents;
  /// The id that each of its words has in the corpus.
  std::vector<Index> words;
};

template <Real Scalar>
DocumentGroup<Scalar> with_own_words(const Counts<Scalar>& counts, const Ranks& ranks) {
  Eigen::VectorXd totals = counts.word_totals();
  ranks.sum(totals);
  std::vector<Index> words;
  std::vector<WordId> own_ids(to_size(counts.words()));
  for (Index w = 0; w < counts.words(); ++w) {
    if (totals[w] > 0) {
      at(own_ids, w) = static_cast<WordId>(words.size());
      words.push_back(w);
    }
  }
  CountsStorage<Scalar> storage = CountsBuilder<Scalar>::storage_of(counts);
  for (WordId& word : storage.ids) {
    word = at(own_ids, word);
  }
  const Counts<Scalar> own = CountsBuilder<Scalar>::adopt(std::move(storage), std::ssize(words));
  return {{own, {}, ranks}, std::move(words)};
}

/// Calls `visit(document, topic)` in order, with the topic that one step of EM from a uniform Theta gives most of it.
template <Real Scalar>
void for_each_with_main_topic(const Execution& execution, const Collection<Scalar>& corpus, const Matrix<Scalar>& phi,
                              std::type_identity_t<FunctionRef<void(const Document<Scalar>&, Index)>> visit) {
  PaddedMatrix<Scalar> given_word(phi);
  for (Index w = 0; w < given_word.rows(); ++w) {
    given_word.scale_row(w, safe_ratio(Scalar{1}, given_word.row(w).sum()));
  }
  corpus.for_each_counts([&](const Counts<Scalar>& counts) {
    std::vector<Index> main_topics(to_size(counts.documents()));
    parallel_for(execution, split_evenly(counts.documents(), 256), [&](Range rows) {
      PaddedMatrix<Scalar> sums(rows.size(), phi.cols());
      for (Index d = rows.begin; d < rows.end; ++d) {
        const Document<Scalar> document = counts.document(d);
        Scalar* sum = sums.data(d - rows.begin);
        add_rows(execution.kernels, PickedRows<Scalar>(given_word, document.words), document.counts.data(), sum);
        at(main_topics, d) = std::max_element(sum, sum + phi.cols()) - sum;
      }
    });
    for (Index d = 0; d < counts.documents(); ++d) {
      visit(counts.document(d), at(main_topics, d));
    }
  });
}

/// For each topic, the documents that it is the main one of. A few coarse topics know nothing of a small subject, and
/// would scatter its documents, so they are first made anew from their documents a few times.
template <Real Scalar>
std::vector<Counts<Scalar>> documents_by_topic(const Execution& execution, const Collection<Scalar>& corpus,
                                               Matrix<Scalar> phi) {
  constexpr int rounds = 8;
  for (int round = 0; round < rounds; ++round) {
    Matrix<Scalar> counts = Matrix<Scalar>::Zero(phi.rows(), phi.cols());
    for_each_with_main_topic(execution, corpus, phi, [&](const Document<Scalar>& document, Index topic) {
      for (const WordId word : document.words) {
        ++counts(word, topic);
      }
    });
    corpus.ranks().sum(counts);
    normalise_columns(counts);
    phi = std::move(counts);
  }
  std::vector<CountsBuilder<Scalar>> builders(to_size(phi.cols()), CountsBuilder<Scalar>(corpus.words()));
  for_each_with_main_topic(execution, corpus, phi, [&](const Document<Scalar>& document, Index topic) {
    at(builders, topic).append(document);
  });
  std::vector<Counts<Scalar>> groups;
  groups.reserve(builders.size());
  for (CountsBuilder<Scalar>& builder : builders) {
    groups.push_back(std::move(builder).finish());
  }
  return groups;
}

}  // namespace kedge::detail
