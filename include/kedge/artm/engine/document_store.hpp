#pragma once

#include <cstdint>
#include <memory>
#include <utility>

#include "kedge/core/archive.hpp"
#include "kedge/core/scratch_file.hpp"
#include "kedge/corpus/collection.hpp"
#include "kedge/model/document_em.hpp"

namespace kedge::detail {

/// What a rule keeps of each document between passes.
enum class DocumentRows : std::uint8_t {
  /// Its row of Theta, which sums to 1.
  mixtures,
  /// n_td, in tokens.
  counts
};

/// Scales each row to sum 1. One of zeros becomes uniform.
template <Real Scalar>
void normalise_each_row(PaddedMatrix<Scalar>& rows) {
  for (Index d = 0; d < rows.rows(); ++d) {
    if (const Scalar sum = rows.row(d).sum(); sum >= least_sum<Scalar>) {
      rows.row(d) /= sum;
    } else {
      rows.row(d).setConstant(1 / static_cast<Scalar>(rows.cols()));
    }
  }
}

/// A row for each of this rank's documents, where they are: in memory, or in a scratch file if they are streamed. A
/// pass reads one copy and drafts another, so one that fails changes nothing. Every `Range` is the documents of a
/// block.
template <Real Scalar>
class DocumentStore {
 public:
  /// Every row must be drafted and committed before it is read.
  DocumentStore(Collection<Scalar> corpus, Index topics)
      : corpus_(std::move(corpus)),
        present_(corpus_.is_streamed() ? corpus_.most_documents() : corpus_.own_documents().size(), topics),
        draft_(present_.rows(), topics) {
    if (const auto& folder = corpus_.scratch_folder()) {
      file_ = std::make_unique<ScratchFile>(*folder);
    }
  }

  DocumentStore(const DocumentStore& other) : DocumentStore(other.corpus_, other.present_.cols()) {
    for (const Range documents : corpus_.blocks()) {
      draft(documents) = other.read(documents);
      keep(documents);
    }
    commit(other.kind_);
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
    if (kind == kind_) {
      return read(block.documents());
    }
    converted_ = PaddedMatrix<Scalar>(read(block.documents()));
    if (kind == DocumentRows::mixtures) {
      normalise_each_row(converted_);
    }
    for (Index d = 0; kind == DocumentRows::counts && d < converted_.rows(); ++d) {
      converted_.row(d) *= static_cast<Scalar>(block.length(d));
    }
    return std::as_const(converted_).view();
  }

  /// Fill these in, and then `keep` them.
  [[nodiscard]] BlockView<Scalar> draft(Range documents) { return draft_.view(place(documents)); }

  void keep(Range documents) {
    if (file_) {
      file_->write<Scalar>(offset(1 - half_, documents), numbers(draft_, documents));
    }
  }

  /// Makes the draft, which is of this kind, the present rows.
  void commit(DocumentRows kind) noexcept {
    std::swap(present_, draft_);
    half_ = 1 - half_;
    kind_ = kind;
    converted_ = {};
  }

  /// A copy of all the rows as mixtures.
  [[nodiscard]] PaddedMatrix<Scalar> theta() const {
    PaddedMatrix<Scalar> all(corpus_.own_documents().size(), present_.cols());
    for (const Range documents : corpus_.blocks()) {
      all.view(documents) = read(documents);
    }
    if (kind_ == DocumentRows::counts) {
      normalise_each_row(all);
    }
    return all;
  }

  /// All the rows, if they are not streamed.
  [[nodiscard]] const PaddedMatrix<Scalar>& present() const { return present_; }

  void transfer(Archive& archive) {
    archive(kind_);
    for (const Range documents : corpus_.blocks()) {
      if (archive.is_loading()) {
        archive.items(numbers(draft_, documents));
        keep(documents);
      } else {
        static_cast<void>(read(documents));
        archive.items(numbers(present_, documents));
      }
    }
    if (archive.is_loading()) {
      commit(kind_);
    }
  }

  [[nodiscard]] const PaddedMatrix<Scalar>& drafted() const { return draft_; }

 private:
  [[nodiscard]] BlockView<const Scalar> read(Range documents) const {
    if (file_) {
      file_->read(offset(half_, documents), numbers(present_, documents));
    }
    return std::as_const(present_).view(place(documents));
  }

  [[nodiscard]] Range place(Range documents) const { return file_ ? Range{0, documents.size()} : documents; }

  [[nodiscard]] std::span<Scalar> numbers(PaddedMatrix<Scalar>& matrix, Range documents) const {
    return {matrix.data(place(documents).begin), to_size(documents.size() * matrix.stride())};
  }

  [[nodiscard]] std::int64_t offset(int half, Range documents) const {
    return (half * corpus_.own_documents().size() + documents.begin) * present_.stride() * Index{sizeof(Scalar)};
  }

  Collection<Scalar> corpus_;
  DocumentRows kind_ = DocumentRows::mixtures;
  mutable PaddedMatrix<Scalar> present_;  // only a buffer where there is a file
  PaddedMatrix<Scalar> draft_;
  PaddedMatrix<Scalar> converted_;
  std::unique_ptr<ScratchFile> file_;
  int half_ = 0;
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
