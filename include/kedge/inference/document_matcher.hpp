#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "kedge/corpus/corpus.hpp"
#include "kedge/corpus/word_matching.hpp"

namespace kedge::detail {

/// Gives one document at a time the ids of one model's words. It remembers the last corpus's words.
template <Real Scalar>
class DocumentMatcher {
 public:
  /// The result holds until the next call.
  Document<Scalar> in_words_of(const Document<Scalar>& document, const Vocabulary& vocabulary, Index words) {
    if (document.corpus_words == nullptr) {
      return document;
    }
    if (document.corpus_words != known_.get()) {
      learn(*document.corpus_words, vocabulary, words);
    }
    if (!ids_) {
      return document;
    }
    require(document.words.size() == document.counts.size(), "the document has ", document.words.size(), " words but ",
            document.counts.size(), " counts");
    entries_.clear();
    for (Index i = 0; i < document.size(); ++i) {
      const WordId word = at(document.words, i);
      require(word >= 0 && word < known_->size, "word ids must be from 0 to ", known_->size - 1, ", got ", word);
      if (const Index id = at(*ids_, word); id >= 0) {
        entries_.emplace_back(static_cast<WordId>(id), at(document.counts, i));
      }
    }
    // In the order of a transform's sums.
    std::ranges::sort(entries_);
    words_.resize(entries_.size());
    counts_.resize(entries_.size());
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      std::tie(words_[i], counts_[i]) = entries_[i];
    }
    return {words_, counts_};
  }

 private:
  void learn(const CorpusWords& own, const Vocabulary& vocabulary, Index words) {
    const bool has_spellings = !own.vocabulary.empty() && !vocabulary.empty();
    const bool has_input_ids = own.vocabulary.input_words() || vocabulary.input_words();
    ids_ = has_spellings || has_input_ids ? ids_between(own.vocabulary, own.size, vocabulary, words) : std::nullopt;
    known_ = own.shared_from_this();
  }

  /// Held, so that no other corpus's words can come to have their address.
  std::shared_ptr<const CorpusWords> known_;
  std::optional<std::vector<Index>> ids_;
  std::vector<std::pair<WordId, Scalar>> entries_;
  std::vector<WordId> words_;
  std::vector<Scalar> counts_;
};

}  // namespace kedge::detail
