#pragma once

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <functional>
#include <memory>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "kedge/core/ranks.hpp"
#include "kedge/corpus/blocks/block_indexes.hpp"
#include "kedge/corpus/blocks/disk_writer.hpp"
#include "kedge/corpus/training_documents.hpp"
#include "kedge/metadata/stacking.hpp"

namespace kedge::detail {

/// Totals over the documents of all ranks.
struct Census {
  Index documents = 0;
  Index empty_documents = 0;
  /// Documents with two or more tokens.
  Index paired_documents = 0;
  Index nonzeros = 0;
  double tokens = 0;
  /// With every count rounded up.
  double whole_tokens = 0;
  Index fractional_counts = 0;
  Eigen::VectorXd word_totals{};
  /// Documents with a `TokenOrder`: of any kind, one that follows the input, and one that has transactions.
  Index ordered_documents = 0;
  Index documents_in_sequence = 0;
  Index documents_among_transactions = 0;

  template <Real Scalar>
  void add(const Counts<Scalar>& counts) {
    documents += counts.documents();
    nonzeros += counts.nonzeros();
    ordered_documents += counts.order().documents();
    documents_in_sequence += counts.order().is_sequence() ? counts.documents() : 0;
    documents_among_transactions += counts.order().has_transactions() ? counts.documents() : 0;
    for (Index d = 0; d < counts.documents(); ++d) {
      const Document<Scalar> document = counts.document(d);
      double length = 0;
      Index whole_length = 0;
      for (Index i = 0; i < document.size(); ++i) {
        const auto count = static_cast<double>(at(document.counts, i));
        const auto floor = static_cast<Index>(count);
        const Index is_fractional = static_cast<double>(floor) < count ? 1 : 0;
        length += count;
        whole_length += floor + is_fractional;
        fractional_counts += is_fractional;
        word_totals[at(document.words, i)] += count;
      }
      tokens += length;
      whole_tokens += static_cast<double>(whole_length);
      empty_documents += document.size() == 0 ? 1 : 0;
      paired_documents += length >= 2 ? 1 : 0;
    }
  }

  void sum_over(const Ranks& ranks) {
    ranks.sum_each(documents, empty_documents, paired_documents, nonzeros, tokens, whole_tokens, fractional_counts,
                   ordered_documents, documents_in_sequence, documents_among_transactions);
    ranks.sum(word_totals);
  }
};

/// What one token weighs: 1 for whole counts, and less for fractions, which default smoothing would swamp.
inline double token_weight(const Census& census) {
  return census.whole_tokens > 0 ? census.tokens / census.whole_tokens : 1;
}

/// The documents as every algorithm sees them: blocks to visit, and ranks to sum over. Whether the blocks are in
/// memory or on disk, and whether there are other ranks, is known here and nowhere else. Copies are cheap.
template <Real Value>
class Collection {
 public:
  using Scalar = Value;
  using VisitCounts = FunctionRef<void(const Counts<Scalar>&)>;
  using Names = std::vector<std::string>;

  explicit Collection(const Corpus<Scalar>& corpus, const Ranks& ranks = {})
      : Collection(corpus, corpus.vocabulary(), ranks) {
    own_columns_ = [corpus](const Names& names) { return columns_named(corpus.info().metadata, names); };
    own_labels_ = [corpus](const Names& names) { return columns_named(with_label_column(corpus.info()), names); };
  }

  // NOLINTNEXTLINE(*-pass-by-value): each caller would compile the copies
  [[gnu::noinline]] Collection(const Counts<Scalar>& counts, const Vocabulary& vocabulary, const Ranks& ranks)
      : vocabulary_(vocabulary), words_(counts.words()), ranks_(ranks) {
    read_ = [counts](const VisitCounts& visit) {
      for (const Range documents : cut_into_blocks(counts)) {
        visit(slice(counts, documents));
      }
    };
    survey();
  }

  explicit Collection(const DiskCorpus<Scalar>& corpus, Ranks ranks = {})
      : vocabulary_(corpus.vocabulary()),
        words_(corpus.words()),
        ranks_(std::move(ranks)),
        scratch_folder_(cache_of(corpus).folder()),
        read_([corpus](const VisitCounts& visit) { cache_of(corpus).for_each_counts(corpus.words(), visit); }),
        own_columns_([corpus](const Names& names) { return corpus.columns(names); }) {
    survey();
  }

  // Out of line, as each caller would compile its own copy of them.
  [[gnu::noinline]] Collection(const Collection&) = default;
  [[gnu::noinline]] Collection(Collection&&) noexcept = default;
  [[gnu::noinline]] Collection& operator=(const Collection&) = default;
  [[gnu::noinline]] Collection& operator=(Collection&&) noexcept = default;
  [[gnu::noinline]] ~Collection() = default;

  /// The same documents with `change(word, count)` for each count, where 0 drops it.
  [[nodiscard]] Collection changed(std::function<double(WordId, double)> change) const {
    return with_blocks([change = std::move(change)](const Counts<Scalar>& counts) {
      return CountsBuilder<Scalar>::map(counts, change);
    });
  }

  /// The same documents, all with positions. Those that have only counts get a position for each non-zero.
  [[nodiscard]] Collection with_positions() const {
    if (census().ordered_documents == census().documents) {
      return *this;
    }
    return with_blocks([](const Counts<Scalar>& counts) {
      CountsBuilder<Scalar> builder(counts.words(), counts.nonzeros());
      for (Index d = 0; d < counts.documents(); ++d) {
        builder.append(counts, d);
      }
      builder.order();
      return std::move(builder).finish();
    });
  }

  /// The named columns of the metadata, with a row for each document of every rank.
  [[nodiscard]] Metadata columns(const Names& names) const {
    Metadata own = own_documents().size() > 0 ? own_columns_(names) : Metadata();
    if (ranks_.size == 1) {
      return own;
    }
    ByteWriter out;
    pack_columns(out, own);
    MetadataBuilder all;
    for (const std::string& bytes : ranks_.gather(std::string(out.bytes()))) {
      all.add_all(unpack_columns(ByteReader(bytes), unicode_tools_of(own)));
    }
    return std::move(all).finish();
  }

  /// One column, where "label" may stand for the labels of documents in memory.
  [[nodiscard]] Column labels(const std::string& name) const {
    return (own_labels_ ? own_labels_({name}) : columns({name})).front();
  }

  /// This rank's blocks, in order.
  void for_each_block(FunctionRef<void(const Block<Scalar>&)> visit) const {
    indexes_->for_each_block(read_, scratch_folder_, visit);
  }

  /// Visits each block's counts alone, with no indexes built.
  void for_each_counts(const VisitCounts& visit) const { read_(visit); }

  [[nodiscard]] const Vocabulary& vocabulary() const { return vocabulary_; }
  [[nodiscard]] Index words() const { return words_; }
  [[nodiscard]] const Census& census() const { return survey_->census; }
  [[nodiscard]] const Ranks& ranks() const { return ranks_; }

  /// The documents of each of this rank's blocks, and the scratch space that serves any of them.
  [[nodiscard]] const Ranges& blocks() const { return survey_->blocks; }
  [[nodiscard]] Index most_documents() const { return survey_->most_documents; }
  [[nodiscard]] Index most_nonzeros() const { return survey_->most_nonzeros; }

  /// This rank's documents among those of all ranks.
  [[nodiscard]] Range own_documents() const { return survey_->own_documents; }
  [[nodiscard]] Index own_nonzeros() const { return survey_->own_nonzeros; }

  [[nodiscard]] bool is_streamed() const { return scratch_folder_.has_value(); }
  /// Whether every document is at hand at once.
  [[nodiscard]] bool is_whole() const { return !is_streamed() && ranks_.size == 1; }
  /// Where state that grows with the documents goes, if they are streamed.
  [[nodiscard]] const std::optional<std::filesystem::path>& scratch_folder() const { return scratch_folder_; }

 private:
  struct Survey {
    Census census;
    Ranges blocks;
    Index most_documents = 0;
    Index most_nonzeros = 0;
    Range own_documents;
    Index own_nonzeros = 0;
  };

  [[nodiscard]] Collection with_blocks(std::function<Counts<Scalar>(const Counts<Scalar>&)> change) const {
    Collection other = *this;
    other.read_ = [read = read_, change = std::move(change)](const VisitCounts& visit) {
      read([&](const Counts<Scalar>& counts) { visit(change(counts)); });
    };
    other.survey();
    return other;
  }

  void survey() {
    auto found = std::make_shared<Survey>();
    found->census.word_totals.setZero(words_);
    read_([&](const Counts<Scalar>& counts) {
      const Index first = found->census.documents;
      found->blocks.push_back({first, first + counts.documents()});
      found->most_documents = std::max(found->most_documents, counts.documents());
      found->most_nonzeros = std::max(found->most_nonzeros, counts.nonzeros());
      found->census.add(counts);
    });
    const std::vector<Index> shares = ranks_.gather(found->census.documents);
    const Index before = std::accumulate(shares.begin(), shares.begin() + ranks_.rank, Index{0});
    found->own_documents = {before, before + found->census.documents};
    found->own_nonzeros = found->census.nonzeros;
    found->census.sum_over(ranks_);
    survey_ = std::move(found);
    indexes_ = std::make_shared<BlockIndexes<Scalar>>();
  }

  Vocabulary vocabulary_;
  Index words_;
  Ranks ranks_;
  std::optional<std::filesystem::path> scratch_folder_;
  std::function<void(const VisitCounts&)> read_;
  std::function<Metadata(const Names&)> own_columns_;
  std::function<Metadata(const Names&)> own_labels_;
  std::shared_ptr<const Survey> survey_;
  std::shared_ptr<BlockIndexes<Scalar>> indexes_;
};

template <Real Scalar>
Collection<Scalar> collection_of(CorpusRef<Scalar> documents, const Ranks& ranks = {}) {
  return documents.visit([&](const auto& corpus) { return Collection<Scalar>(corpus, ranks); });
}

/// The documents in the word ids of a model.
template <Real Scalar>
Collection<Scalar> collection_in_words_of(CorpusRef<Scalar> documents, const Vocabulary& vocabulary, Index words) {
  return documents.visit(
      [&](const auto& corpus) { return Collection<Scalar>(in_words_of(corpus, vocabulary, words)); });
}

template <Real Scalar, TrainingDocuments Input>
Collection<Scalar> to_collection(Input&& documents) {
  return Collection<Scalar>(to_stored<Scalar>(std::forward<Input>(documents)));
}

}  // namespace kedge::detail
