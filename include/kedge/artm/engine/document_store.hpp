#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "kedge/artm/engine/document_rows.hpp"
#include "kedge/artm/engine/share_store.hpp"
#include "kedge/core/archive.hpp"
#include "kedge/core/os/scratch_file.hpp"
#include "kedge/corpus/blocks/collection.hpp"

namespace kedge::detail {

/// A row for each of this rank's documents, where they are: in memory, or in a scratch file if they are streamed. A
/// pass reads one copy and drafts another, so one that fails changes nothing. Every `Range` is the documents of a
/// block.
template <Real Scalar>
class DocumentStore {
 public:
  /// Every row must be drafted and committed before it is read.
  DocumentStore(Collection<Scalar> corpus, Index topics) : corpus_(std::move(corpus)), topics_(topics) {
    if (const auto& folder = corpus_.scratch_folder()) {
      present_file_ = std::make_unique<ScratchFile>(*folder);
      draft_file_ = std::make_unique<ScratchFile>(*folder);
    }
  }

  DocumentStore(const DocumentStore& other) : DocumentStore(other.corpus_, other.topics_) {
    for (const Range documents : corpus_.blocks()) {
      draft(other.kind_, documents) = other.read(documents);
      keep(documents);
    }
    commit(other.kind_);
    shares = other.shares;
  }
  DocumentStore& operator=(const DocumentStore& other) {
    *this = DocumentStore(other);
    return *this;
  }
  DocumentStore(DocumentStore&&) noexcept = default;
  DocumentStore& operator=(DocumentStore&&) noexcept = default;
  ~DocumentStore() = default;

  [[nodiscard]] DocumentRows kind() const { return kind_; }

  /// A block's rows for a rule that may keep another kind than the one before it. Valid until the next call.
  [[nodiscard]] BlockView<const Scalar> read_as(DocumentRows kind, const Block<Scalar>& block) {
    if (kind == kind_ || kind == DocumentRows::none) {
      return read(block.documents());
    }
    converted_ = converted<Scalar>(block, read(block.documents()), kind, topics_);
    return std::as_const(converted_).view();
  }

  /// Fill these in, and then `keep` them. The first that a store gives are zeros.
  [[nodiscard]] BlockView<Scalar> draft(DocumentRows kind, Range documents) {
    if (const Index cols = kind == DocumentRows::none ? 0 : topics_; draft_.rows() == 0 || draft_.cols() != cols) {
      draft_ = {corpus_.is_streamed() ? corpus_.most_documents() : corpus_.own_documents().size(), cols};
    }
    return draft_.view(place(documents));
  }

  void keep(Range documents) {
    if (draft_file_) {
      draft_file_->write<Scalar>(offset(draft_, documents), numbers(draft_, documents));
    }
  }

  /// Makes the draft, which is of this kind, the present rows.
  void commit(DocumentRows kind) noexcept {
    std::swap(present_, draft_);
    std::swap(present_file_, draft_file_);
    kind_ = kind;
    converted_ = {};
  }

  /// A copy of all the rows as mixtures.
  [[nodiscard]] PaddedMatrix<Scalar> theta() const {
    PaddedMatrix<Scalar> all(corpus_.own_documents().size(), topics_);
    for (const Range documents : corpus_.blocks()) {
      const PaddedMatrix<Scalar> rows(read(documents));
      std::copy(rows.data(), rows.data(rows.rows()), all.data(documents.begin));
    }
    if (kind_ != DocumentRows::mixtures) {
      normalise_each_row(all);
    }
    return all;
  }

  /// All the rows, if they are not streamed.
  [[nodiscard]] const PaddedMatrix<Scalar>& present() const { return present_; }

  void transfer(Archive& archive) {
    bool has_shares = shares.has_value();
    archive(kind_, has_shares);
    for (const Range documents : corpus_.blocks()) {
      if (archive.is_loading()) {
        static_cast<void>(draft(kind_, documents));
        archive.items(numbers(draft_, documents));
        keep(documents);
      } else {
        static_cast<void>(read(documents));
        archive.items(numbers(present_, documents));
      }
    }
    if (archive.is_loading()) {
      commit(kind_);
      shares = has_shares ? std::optional(ShareStore(corpus_, ShareCode(topics_))) : std::nullopt;
    }
    if (shares) {
      shares->transfer(archive);
    }
  }

  [[nodiscard]] const PaddedMatrix<Scalar>& drafted() const { return draft_; }

  /// Those of the last pass, if its rule has any.
  std::optional<ShareStore> shares;

 private:
  [[nodiscard]] BlockView<const Scalar> read(Range documents) const {
    if (present_file_) {
      present_file_->read(offset(present_, documents), numbers(present_, documents));
    }
    return std::as_const(present_).view(place(documents));
  }

  [[nodiscard]] Range place(Range documents) const {
    return corpus_.is_streamed() ? Range{0, documents.size()} : documents;
  }

  [[nodiscard]] std::span<Scalar> numbers(PaddedMatrix<Scalar>& matrix, Range documents) const {
    return {matrix.data(place(documents).begin), to_size(documents.size() * matrix.stride())};
  }

  [[nodiscard]] static std::int64_t offset(const PaddedMatrix<Scalar>& matrix, Range documents) {
    return documents.begin * matrix.stride() * Index{sizeof(Scalar)};
  }

  Collection<Scalar> corpus_;
  Index topics_;
  DocumentRows kind_ = DocumentRows::mixtures;
  // Where there are files, these two are only buffers.
  mutable PaddedMatrix<Scalar> present_;
  PaddedMatrix<Scalar> draft_;
  PaddedMatrix<Scalar> converted_;
  std::unique_ptr<ScratchFile> present_file_;
  std::unique_ptr<ScratchFile> draft_file_;
};

/// The sum over a block's documents of n_d theta_td.
template <Real Scalar>
Row<double> tokens_by_topic(const Execution& execution, const Block<Scalar>& block, const BlockView<Scalar>& theta) {
  return parallel_sum(execution, split_evenly(theta.rows(), 128), Row<double>::Zero(theta.cols()).eval(),
                      [&](Range rows) {
                        Row<Scalar> sums = Row<Scalar>::Zero(theta.cols());
                        for (Index d = rows.begin; d < rows.end; ++d) {
                          sums += static_cast<Scalar>(block.length(d)) * theta.row(d);
                        }
                        return Row<double>(sums.template cast<double>());
                      });
}

}  // namespace kedge::detail
