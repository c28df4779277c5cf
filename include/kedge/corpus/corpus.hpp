#pragma once

#include <utility>
#include <vector>

#include "kedge/corpus/counts.hpp"
#include "kedge/corpus/vocabulary.hpp"

namespace kedge {

/// Counts that know their words' spelling. A corpus goes wherever `Counts` do.
template <Real Scalar = float>
class Corpus : public Counts<Scalar> {
 public:
  Corpus() = default;

  /// `vocabulary` has a word for each column, or is empty.
  explicit Corpus(Counts<Scalar> counts, Vocabulary vocabulary = {})
      : Counts<Scalar>(std::move(counts)), vocabulary_(std::move(vocabulary)) {
    detail::require(vocabulary_.empty() || vocabulary_.size() == this->words(), "the vocabulary has ",
                    vocabulary_.size(), " words, but the counts have ", this->words(), " columns");
  }

  template <Real Other>
    requires(!std::same_as<Other, Scalar>)
  Corpus(const Corpus<Other>& other) : Corpus(Counts<Scalar>(other), other.vocabulary()) {}

  [[nodiscard]] Vocabulary vocabulary() const { return vocabulary_; }

 private:
  Vocabulary vocabulary_;
};

template <detail::EigenMatrix Source>
Corpus(Source&&, Vocabulary = {}) -> Corpus<detail::ScalarOf<Source>>;

/// What every function takes as its documents: a `Corpus`, `Counts`, or a sparse or dense Eigen matrix with a row
/// for each document and a column for each word.
template <class T>
concept Documents = detail::EigenMatrix<T> || std::derived_from<std::remove_cvref_t<T>, Counts<float>> ||
                    std::derived_from<std::remove_cvref_t<T>, Counts<double>>;

namespace detail {

template <Real Scalar, Documents Input>
Corpus<Scalar> to_corpus(Input&& documents) {
  Vocabulary vocabulary;
  if constexpr (requires { documents.vocabulary(); }) {
    vocabulary = documents.vocabulary();
  }
  return Corpus<Scalar>(Counts<Scalar>(std::forward<Input>(documents)), std::move(vocabulary));
}

template <Real Scalar>
struct AlignedCounts {
  Counts<Scalar> counts;
  double unknown_tokens = 0;
};

/// Word w becomes `new_ids[w]`, or is dropped if that is negative.
template <Real Scalar>
AlignedCounts<Scalar> renumber(const Counts<Scalar>& corpus, const std::vector<Index>& new_ids, Index words) {
  CountsBuilder<Scalar> builder(words, corpus.nonzeros());
  double unknown_tokens = 0;
  for (Index d = 0; d < corpus.documents(); ++d) {
    const Document<Scalar> document = corpus.document(d);
    for (Index i = 0; i < document.size(); ++i) {
      const auto count = static_cast<double>(at(document.counts, i));
      if (const Index id = at(new_ids, at(document.words, i)); id >= 0) {
        builder.add(id, count);
      } else {
        unknown_tokens += count;
      }
    }
    builder.end_document();
  }
  return {std::move(builder).finish(), unknown_tokens};
}

/// Renumbers a corpus for a model with `words` words: by spelling where both sides have one, otherwise by position.
template <Real Scalar>
AlignedCounts<Scalar> align(const Corpus<Scalar>& corpus, const Vocabulary& vocabulary, Index words) {
  const Vocabulary own = corpus.vocabulary();
  if (own.empty() || vocabulary.empty() || own == vocabulary) {
    require(corpus.words() == words, "the documents have ", corpus.words(), " words (columns), but the model has ",
            words, "; words are matched by position unless both have a vocabulary");
    return {corpus};
  }
  std::vector<Index> new_ids;
  new_ids.reserve(own.words().size());
  for (const std::string& word : own.words()) {
    new_ids.push_back(vocabulary.find(word).value_or(-1));
  }
  return renumber<Scalar>(corpus, new_ids, words);
}

}  // namespace detail
}  // namespace kedge
