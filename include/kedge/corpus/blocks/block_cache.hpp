#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "kedge/core/bytes.hpp"
#include "kedge/core/os/scratch_file.hpp"
#include "kedge/corpus/corpus.hpp"
#include "kedge/metadata/stacking.hpp"

namespace kedge::detail {

void layout(auto& io, Is<OrderStorage> auto& order) {
  io(order.offsets, order.words, order.ends, order.counts, order.types, order.type_names, order.is_sequence);
}

/// The metadata follows it, by `pack_columns`.
void layout(auto& io, Is<DocumentInfo> auto& info) {
  io(info.names, info.labels, info.openings, info.sources, info.originals);
}

/// Blocks of documents in a scratch file, as they lie in memory: 8 bytes for each document and float non-zero. A block
/// keeps its order and its `DocumentInfo` beside its counts.
template <Real Scalar>
class BlockCache {
 public:
  explicit BlockCache(std::filesystem::path folder) : folder_(std::move(folder)), file_(folder_) {}

  void append(const Corpus<Scalar>& block) {
    ByteWriter notes;
    notes(block.info());
    pack_columns(notes, block.info().metadata);
    unicode_ = unicode_ != nullptr ? unicode_ : unicode_tools_of(block.info().metadata);
    append_counts(block);
    entries_.back().note_bytes = notes.bytes().size();
    end_ = file_.write(end_, std::span(notes.bytes()));
  }

  /// Only `counts_of` and `for_each_counts` can read these.
  void append_counts(const Counts<Scalar>& block) {
    const ByteWriter order = packed(block.order());
    entries_.push_back({end_, block.documents(), block.nonzeros(), order.bytes().size(), 0});
    const CountsStorage<Scalar>& storage = CountsBuilder<Scalar>::storage_of(block);
    end_ = file_.write(end_, std::span(storage.offsets));
    end_ = file_.write(end_, std::span(storage.ids));
    end_ = file_.write(end_, std::span(storage.values));
    end_ = file_.write(end_, std::span(order.bytes()));
  }

  void for_each_counts(Index words, const std::function<void(const Counts<Scalar>&)>& visit) const {
    for (const Entry& entry : entries_) {
      visit(read_counts(entry, words).first);
    }
  }

  /// Reads one block. Blocks are numbered in the order that they were appended.
  [[nodiscard]] Counts<Scalar> counts_of(Index block, Index words) const {
    return read_counts(at(entries_, block), words).first;
  }

  /// With the documents' `DocumentInfo`.
  void for_each_corpus(Index words, const Vocabulary& vocabulary,
                       const std::function<void(const Corpus<Scalar>&)>& visit) const {
    for (const Entry& entry : entries_) {
      auto [counts, notes_offset] = read_counts(entry, words);
      std::string notes(entry.note_bytes, '\0');
      file_.read(notes_offset, std::span(notes));
      ByteReader in(notes);
      DocumentInfo info;
      in(info);
      info.metadata = unpack_columns(in, unicode_);
      visit(Corpus<Scalar>(std::move(counts), vocabulary, std::move(info)));
    }
  }

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

 private:
  struct Entry {
    std::int64_t offset;
    Index documents;
    Index nonzeros;
    std::size_t order_bytes;
    std::size_t note_bytes;
  };

  static ByteWriter packed(const TokenOrder& order) {
    ByteWriter out;
    if (!order.empty()) {
      out(storage_of(order));
    }
    return out;
  }

  static TokenOrder order_in(ByteReader in) {
    if (in.empty()) {
      return {};
    }
    OrderStorage storage;
    in(storage);
    return TokenOrder(std::move(storage));
  }

  /// Returns the counts, and the offset that follows them.
  [[nodiscard]] std::pair<Counts<Scalar>, std::int64_t> read_counts(const Entry& entry, Index words) const {
    CountsStorage<Scalar> storage{std::vector<Index>(to_size(entry.documents + 1)),
                                  std::vector<WordId>(to_size(entry.nonzeros)),
                                  std::vector<Scalar>(to_size(entry.nonzeros))};
    std::int64_t offset = file_.read(entry.offset, std::span(storage.offsets));
    offset = file_.read(offset, std::span(storage.ids));
    offset = file_.read(offset, std::span(storage.values));
    std::string order(entry.order_bytes, '\0');
    offset = file_.read(offset, std::span(order));
    return {with_order(CountsBuilder<Scalar>::adopt(std::move(storage), words), order_in(ByteReader(order))), offset};
  }

  std::filesystem::path folder_;
  mutable ScratchFile file_;
  std::vector<Entry> entries_;
  std::int64_t end_ = 0;
  const UnicodeTools* unicode_ = nullptr;
};

}  // namespace kedge::detail
