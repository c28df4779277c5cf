#pragma once

// Writing a corpus to the disk, and renumbering the words of either kind of corpus.

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "kedge/corpus/blocks/block.hpp"
#include "kedge/corpus/blocks/block_cache.hpp"
#include "kedge/corpus/corpus_writer.hpp"
#include "kedge/corpus/renumbering.hpp"

namespace kedge {

template <Real Value>
class DiskCorpus;

namespace detail {

template <Real Scalar>
struct DiskContents {
  explicit DiskContents(const std::filesystem::path& folder) : cache(folder) {}

  BlockCache<Scalar> cache;
  Vocabulary vocabulary;
  Index words = 0;
  Index documents = 0;
  Index nonzeros = 0;
  double tokens = 0;
  /// The words' frequencies, over the shares of all ranks.
  Frequencies frequencies;
};

template <Real Scalar>
const BlockCache<Scalar>& cache_of(const DiskCorpus<Scalar>& corpus) {
  return contents_of(corpus).cache;
}

template <Real Scalar>
Frequencies frequencies_of(const DiskCorpus<Scalar>& corpus) {
  return contents_of(corpus).frequencies;
}

template <Real Scalar>
class CorpusWriter<Scalar, OnDisk> {
 public:
  explicit CorpusWriter(const OnDisk& place)
      : place_(checked(place)), contents_(std::make_shared<DiskContents<Scalar>>(place.folder)) {}

  void add(Index word, double count) {
    if (count > 0) {
      tally(word);
    }
    if (is_kept()) {
      block_.add(word, count);
    }
  }

  OrderBuilder& order() { return is_kept() ? block_.order() : passed_over_; }

  void end_document(DocumentNotes notes = {}) {
    if (is_kept()) {
      block_.end_document(std::move(notes));
    } else {
      passed_over_ = {};
    }
    ++contents_->frequencies.documents;
    if (work_of(block_.documents(), block_.nonzeros()) >= block_work) {
      end_block();
    }
  }

  /// The number of documents in the shares of all ranks.
  [[nodiscard]] Index documents() const { return contents_->frequencies.documents; }

  /// `frequencies` are those of all shares, where what was written is one already.
  DiskCorpus<Scalar> finish(Index words, Vocabulary vocabulary = {}, std::optional<Frequencies> frequencies = {}) && {
    end_block();
    contents_->words = words;
    contents_->vocabulary = std::move(vocabulary);
    contents_->frequencies.by_word.resize(to_size(words));
    if (frequencies) {
      contents_->frequencies = std::move(*frequencies);
    }
    return DiskCorpus<Scalar>(std::move(contents_));
  }

 private:
  static OnDisk checked(const OnDisk& place) {
    require_at_least("shares", place.shares, 1);
    require(place.share >= 0 && place.share < place.shares, "share must be from 0 to ", place.shares - 1, ", got ",
            place.share);
    return place;
  }

  [[nodiscard]] bool is_kept() const { return place_.shares == 1 || documents() % place_.shares == place_.share; }

  void tally(Index word) {
    if (word >= std::ssize(last_holder_)) {
      last_holder_.resize(to_size(word + 1), -1);
      contents_->frequencies.by_word.resize(to_size(word + 1));
    }
    at(contents_->frequencies.by_word, word) +=
        std::exchange(at(last_holder_, word), documents()) != documents() ? 1 : 0;
  }

  void end_block() {
    if (block_.documents() == 0) {
      return;
    }
    const Corpus<Scalar> block = std::move(block_).finish(most_ids);
    contents_->cache.append(block);
    contents_->documents += block.documents();
    contents_->nonzeros += block.nonzeros();
    contents_->tokens += block.tokens();
    block_ = CorpusWriter<Scalar>({}, contents_->documents);
  }

  OnDisk place_;
  std::shared_ptr<DiskContents<Scalar>> contents_;
  CorpusWriter<Scalar> block_;
  /// Takes the positions of a document of another share.
  OrderBuilder passed_over_;
  std::vector<Index> last_holder_;
};

/// Writes the documents into a new file, with their words under new ids.
template <Real Scalar>
DiskCorpus<Scalar> renumbered(const DiskCorpus<Scalar>& corpus, const std::vector<Index>& new_ids, Index words,
                              Vocabulary vocabulary) {
  CorpusWriter<Scalar, OnDisk> writer({.folder = cache_of(corpus).folder()});
  with_columns(corpus, {}).for_each_block([&](const Corpus<Scalar>& block) { copy_documents(block, new_ids, writer); });
  const Frequencies old = frequencies_of(corpus);
  Frequencies frequencies{old.documents, std::vector<Index>(to_size(words))};
  for (std::size_t w = 0; w < new_ids.size(); ++w) {
    if (new_ids[w] >= 0) {
      at(frequencies.by_word, new_ids[w]) += old.by_word[w];
    }
  }
  return with_columns(std::move(writer).finish(words, std::move(vocabulary), std::move(frequencies)),
                      columns_of(corpus));
}

/// A `Corpus` or a `DiskCorpus` renumbered for a model, with the model's vocabulary if there is one.
template <class AnyCorpus>
AnyCorpus in_words_of(const AnyCorpus& corpus, const Vocabulary& vocabulary, Index words) {
  const auto new_ids = ids_between(corpus.vocabulary(), corpus.words(), vocabulary, words);
  if (!new_ids && (vocabulary.empty() || !corpus.vocabulary().empty())) {
    return corpus;
  }
  return renumbered(corpus, new_ids.value_or(ids_in({0, words})), words, vocabulary);
}

/// A `Corpus` or a `DiskCorpus` whose words have no spelling gets back the ids that a filter took, since they are all
/// that tells its words apart.
template <class AnyCorpus>
AnyCorpus in_input_ids(const AnyCorpus& corpus) {
  const Vocabulary vocabulary = corpus.vocabulary();
  const std::optional<Index> words = vocabulary.input_words();
  const std::span<const Index> ids = input_ids_of(vocabulary);
  return vocabulary.empty() && words ? renumbered(corpus, {ids.begin(), ids.end()}, *words, {}) : corpus;
}

/// For a format that holds ids.
template <Documents Input>
Corpus<ScalarOf<Input>> to_write(const Input& documents) {
  return in_input_ids(to_corpus<ScalarOf<Input>>(documents));
}

}  // namespace detail
}  // namespace kedge
