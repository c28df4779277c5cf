#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "kedge/core/function_ref.hpp"
#include "kedge/corpus/corpus.hpp"
#include "kedge/corpus/places.hpp"

namespace kedge {
namespace detail {

/// The metadata of a block that is not in the file, from what else is known of it and from its place among the
/// documents.
using BlockColumns = std::function<Metadata(const DocumentInfo& block, Range documents)>;

template <Real Scalar>
struct DiskContents;

}  // namespace detail

/// A corpus in a binary scratch file, which training reads a block at a time. The file has no name, and
/// disappears with the last copy or with the program. A disk corpus is immutable, and copies share the file. It is a
/// `BlockSource` itself.
///
/// A block has up to 32,768 documents or 4 million non-zeros. The file takes 8 bytes a non-zero. Dealing the documents
/// into batches takes as much again.
template <Real Value = float>
class DiskCorpus {
 public:
  /// The type of the numbers, float or double.
  using Scalar = Value;

  /// Reads `source` once, into a new scratch file. Throws on a bad count, as `Counts` does, or if the disk is full.
  template <BlockSource Source>
    requires(!std::same_as<std::remove_cvref_t<Source>, DiskCorpus>)
  explicit DiskCorpus(Source&& source, const OnDisk& place = {})  // NOLINT(*-missing-std-forward): only called
      : DiskCorpus(store(
            [&](Visit take) {
              source.for_each_block([&](const Documents auto& block) { take(detail::to_corpus<Scalar>(block)); });
            },
            place)) {}

  /// @cond LIBRARY_ONLY
  explicit DiskCorpus(std::shared_ptr<const detail::DiskContents<Scalar>> contents);
  /// @endcond

  /// Returns the number of documents in the file, empty ones included.
  [[nodiscard]] Index documents() const;
  /// Returns the number of word ids, unused ones included.
  [[nodiscard]] Index words() const;
  /// Returns the number of pairs of a document and a word that it holds.
  [[nodiscard]] Index nonzeros() const;
  /// Returns the sum of all the counts.
  [[nodiscard]] double tokens() const;
  /// Returns the spellings of the words. The vocabulary is empty if the words have only ids.
  [[nodiscard]] Vocabulary vocabulary() const { return vocabulary_; }

  /// Returns the number of documents in the whole input, of which this corpus may hold only one MPI rank's share.
  [[nodiscard]] Index input_documents() const;
  /// Returns, for each word, the number of documents of the whole input that hold it.
  [[nodiscard]] std::vector<Index> input_frequencies() const;

  /// Calls `visit` with a `Corpus` of each block in turn.
  template <class Function>
  void for_each_block(const Function& visit) const {
    visit_blocks([&](const Corpus<Scalar>& block) { visit(block); });
  }

  /// Reads the whole corpus into memory.
  [[nodiscard]] Corpus<Scalar> load() const;

  /// Reads the named columns of the metadata into memory. Throws a `ColumnError` if one is missing.
  [[nodiscard]] Metadata columns(const std::vector<std::string>& names) const;

  /// @cond LIBRARY_ONLY
  friend const detail::DiskContents<Scalar>& contents_of(const DiskCorpus& corpus) { return *corpus.contents_; }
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
  using Visit = detail::FunctionRef<void(const Corpus<Scalar>&)>;

  static DiskCorpus store(detail::FunctionRef<void(Visit)> for_each_block, const OnDisk& place);

  void visit_blocks(Visit visit) const;

  [[nodiscard]] Corpus<Scalar> with_own_columns(const Corpus<Scalar>& block, detail::Range documents) const;

  std::shared_ptr<const detail::DiskContents<Scalar>> contents_;
  Vocabulary vocabulary_;
  detail::BlockColumns columns_;
};

/// A reader returns this type, which is a `Corpus` for `InMemory` and a `DiskCorpus` for `OnDisk`.
template <Real Scalar, Place Where>
using CorpusIn = std::conditional_t<std::same_as<Where, OnDisk>, DiskCorpus<Scalar>, Corpus<Scalar>>;

/// A disk corpus holds floats, unless its source names double as its `Scalar`.
template <BlockSource Source>
DiskCorpus(Source&&, const OnDisk& = {}) -> DiskCorpus<detail::ScalarOf<Source>>;

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/corpus/impl/disk_corpus.hpp"
#endif
