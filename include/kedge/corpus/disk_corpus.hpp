#pragma once

#include <algorithm>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "kedge/corpus/blocks/block.hpp"
#include "kedge/corpus/blocks/block_cache.hpp"
#include "kedge/corpus/corpus_writer.hpp"
#include "kedge/corpus/places.hpp"
#include "kedge/corpus/spellings.hpp"

namespace kedge {

namespace detail {

/// The metadata of a block that is not in the file, from what else is known of it and from its place among the
/// documents.
using BlockColumns = std::function<Metadata(const DocumentInfo& block, Range documents)>;

template <Real Scalar>
struct DiskContents {
  explicit DiskContents(const std::filesystem::path& folder) : cache(folder) {}

  BlockCache<Scalar> cache;
  Vocabulary vocabulary;
  Index words = 0;
  Index documents = 0;
  Index nonzeros = 0;
  double tokens = 0;
  /// Of all shares.
  Frequencies frequencies;
};

}  // namespace detail

/// This is a corpus in a binary scratch file, which training reads a block at a time. The file has no name, and
/// disappears with the last copy or with the program. A disk corpus is immutable, and copies share the file. It is a
/// `BlockSource` itself.
template <Real Value = float>
class DiskCorpus {
 public:
  /// This is the type of the numbers, float or double.
  using Scalar = Value;

  /// Reads `source` once, into a new scratch file. Throws on a bad count, as `Counts` does, or if the disk is full.
  template <BlockSource Source>
    requires(!std::same_as<std::remove_cvref_t<Source>, DiskCorpus>)
  explicit DiskCorpus(Source&& source, const OnDisk& place = {})  // NOLINT(*-missing-std-forward): only called
      : DiskCorpus(store(source, place)) {}

  /// @cond LIBRARY_ONLY
  explicit DiskCorpus(std::shared_ptr<const detail::DiskContents<Scalar>> contents)
      : contents_(std::move(contents)), vocabulary_(contents_->vocabulary) {}
  /// @endcond

  /// Returns the number of documents in the file, empty ones included.
  [[nodiscard]] Index documents() const { return contents_->documents; }
  /// Returns the number of word ids, unused ones included.
  [[nodiscard]] Index words() const { return contents_->words; }
  /// Returns the number of pairs of a document and a word that it holds.
  [[nodiscard]] Index nonzeros() const { return contents_->nonzeros; }
  /// Returns the sum of all the counts.
  [[nodiscard]] double tokens() const { return contents_->tokens; }
  /// Returns the spellings of the words. The vocabulary is empty if the words have only ids.
  [[nodiscard]] Vocabulary vocabulary() const { return vocabulary_; }

  /// Returns the number of documents in the whole input, of which this corpus may hold only one MPI rank's share.
  [[nodiscard]] Index input_documents() const { return contents_->frequencies.documents; }
  /// Returns, for each word, the number of documents of the whole input that hold it.
  [[nodiscard]] std::vector<Index> input_frequencies() const { return contents_->frequencies.by_word; }

  /// Calls `visit` with a `Corpus` of each block in turn.
  template <class Visit>
  void for_each_block(const Visit& visit) const {
    Index end = 0;
    contents_->cache.for_each_corpus(words(), vocabulary(), [&](const Corpus<Scalar>& block) {
      const Index begin = std::exchange(end, end + block.documents());
      visit(with_own_columns(block, {begin, end}));
    });
  }

  /// Reads the whole corpus into memory.
  [[nodiscard]] Corpus<Scalar> load() const {
    detail::CorpusWriter<Scalar> writer;
    contents_->cache.for_each_corpus(words(), vocabulary(),
                                     [&](const Corpus<Scalar>& block) { detail::copy_documents(block, {}, writer); });
    return with_own_columns(std::move(writer).finish(words(), vocabulary()), {0, documents()});
  }

  /// Reads the named columns of the metadata into memory. Throws a `ColumnError` if one is missing.
  [[nodiscard]] Metadata columns(const std::vector<std::string>& names) const {
    detail::MetadataBuilder all;
    for_each_block(
        [&](const Corpus<Scalar>& block) { all.add_all(detail::columns_named(block.info().metadata, names)); });
    return std::move(all).finish();
  }

  /// @cond LIBRARY_ONLY
  friend const detail::BlockCache<Scalar>& cache_of(const DiskCorpus& corpus) { return corpus.contents_->cache; }
  friend detail::Frequencies frequencies_of(const DiskCorpus& corpus) { return corpus.contents_->frequencies; }
  friend const detail::BlockColumns& columns_of(const DiskCorpus& corpus) { return corpus.columns_; }
  friend DiskCorpus with_columns(DiskCorpus corpus, detail::BlockColumns columns) {
    corpus.columns_ = std::move(columns);
    return corpus;
  }
  friend DiskCorpus with_vocabulary(DiskCorpus corpus, Vocabulary vocabulary) {
    corpus.vocabulary_ = std::move(vocabulary);
    return corpus;
  }
  /// @endcond

 private:
  template <class Source>
  static DiskCorpus store(Source& source, const OnDisk& place);

  [[nodiscard]] Corpus<Scalar> with_own_columns(const Corpus<Scalar>& block, detail::Range documents) const {
    if (!columns_) {
      return block;
    }
    DocumentInfo info = block.info();
    const Metadata joined = columns_(info, documents);
    info.metadata.insert(info.metadata.end(), joined.begin(), joined.end());
    return Corpus<Scalar>(block, block.vocabulary(), std::move(info));
  }

  std::shared_ptr<const detail::DiskContents<Scalar>> contents_;
  Vocabulary vocabulary_;
  detail::BlockColumns columns_;
};

/// Returns the same documents with more columns of metadata, which stay in memory. They are matched as for a `Corpus`.
/// Throws if the corpus is only one share of its input.
template <Real Scalar>
DiskCorpus<Scalar> with_metadata(const DiskCorpus<Scalar>& corpus, const Metadata& metadata,
                                 const std::string& join = {}) {
  detail::require(corpus.documents() == corpus.input_documents(), "metadata cannot be joined to one share of a corpus");
  detail::TextNames names;
  Index end = 0;
  with_columns(corpus, {}).for_each_block([&](const Corpus<Scalar>& block) {
    names.add(block.info(), {end, end + block.documents()});
    end += block.documents();
  });
  return with_columns(corpus, [own = columns_of(corpus), rows = names.joined(metadata, join)](const DocumentInfo& block,
                                                                                              detail::Range documents) {
    Metadata all = own ? own(block, documents) : Metadata();
    std::ranges::copy(detail::select_rows(rows, detail::texts_of(block, documents)), std::back_inserter(all));
    return all;
  });
}

/// A reader returns this type, which is a `Corpus` for `InMemory` and a `DiskCorpus` for `OnDisk`.
template <Real Scalar, Place Where>
using CorpusIn = std::conditional_t<std::same_as<Where, OnDisk>, DiskCorpus<Scalar>, Corpus<Scalar>>;

/// A disk corpus holds floats, unless its source names double as its `Scalar`.
template <BlockSource Source>
DiskCorpus(Source&&, const OnDisk& = {}) -> DiskCorpus<detail::ScalarOf<Source>>;

namespace detail {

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

  /// Of all shares.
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

/// As for a `Corpus`, into a new file.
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

/// Gives the words of a `BlockSource` one numbering.
template <Real Scalar>
class BlockJoiner {
 public:
  explicit BlockJoiner(const OnDisk& place) : writer_(place) {}

  void add(const Corpus<Scalar>& block) {
    const Vocabulary vocabulary = block.vocabulary();
    if (block.words() > 0) {
      require(words_ == 0 || vocabulary.empty() == last_.empty(),
              "some blocks have a vocabulary and others do not, so their words cannot be matched");
    }
    if (!vocabulary.empty() && vocabulary != last_) {
      new_ids_ = spellings_.ids_of(vocabulary);
      last_ = vocabulary;
    }
    words_ = std::max({words_, spellings_.size(), vocabulary.empty() ? block.words() : 0});
    copy_documents(block, new_ids_, writer_);
  }

  DiskCorpus<Scalar> finish() && {
    return std::move(writer_).finish(words_,
                                     with_choice(spellings_.vocabulary(last_.text_settings()), choice_of(last_)));
  }

 private:
  CorpusWriter<Scalar, OnDisk> writer_;
  Spellings spellings_;
  Vocabulary last_;
  std::vector<Index> new_ids_;
  Index words_ = 0;
};

}  // namespace detail

/// @cond LIBRARY_ONLY
template <Real Value>
template <class Source>
DiskCorpus<Value> DiskCorpus<Value>::store(Source& source, const OnDisk& place) {
  detail::BlockJoiner<Scalar> joiner(place);
  source.for_each_block(
      [&](const Documents auto& block) { joiner.add(detail::in_input_ids(detail::to_corpus<Scalar>(block))); });
  return std::move(joiner).finish();
}
/// @endcond

}  // namespace kedge
