#pragma once

#include <cstdint>
#include <memory>
#include <utility>

#include "kedge/core/archive.hpp"
#include "kedge/core/scratch_file.hpp"
#include "kedge/corpus/collection.hpp"

namespace kedge::detail {

/// Theta of this rank's documents, where they are: in memory, or in a scratch file if they are streamed. A pass reads
/// one copy and drafts another, so one that fails changes nothing. Every `Range` is the documents of a block.
template <Real Scalar>
class ThetaStore {
 public:
  ThetaStore(const Collection<Scalar>& corpus, Index topics)
      : documents_(corpus.own_documents().size()),
        present_(corpus.is_streamed() ? corpus.most_documents() : documents_, topics),
        draft_(present_.rows(), topics) {
    if (const auto& folder = corpus.scratch_folder()) {
      file_ = std::make_unique<ScratchFile>(*folder);
    }
  }

  /// Valid until the next call.
  [[nodiscard]] BlockView<const Scalar> read(Range documents) const {
    if (file_) {
      file_->read(offset(half_, documents), numbers(present_, documents));
    }
    return std::as_const(present_).view(place(documents));
  }

  /// Fill these in, and then `keep` them.
  [[nodiscard]] BlockView<Scalar> draft(Range documents) { return draft_.view(place(documents)); }

  void keep(Range documents) {
    if (file_) {
      file_->write<Scalar>(offset(1 - half_, documents), numbers(draft_, documents));
    }
  }

  /// Makes the draft the present Theta.
  void commit() noexcept {
    std::swap(present_, draft_);
    half_ = 1 - half_;
  }

  /// All of it, if it is not streamed.
  [[nodiscard]] const PaddedMatrix<Scalar>& present() const { return present_; }
  [[nodiscard]] const PaddedMatrix<Scalar>& drafted() const { return draft_; }

  void transfer(Archive& archive, const Ranges& blocks) {
    for (const Range documents : blocks) {
      if (archive.is_loading()) {
        archive.items(numbers(draft_, documents));
        keep(documents);
      } else {
        static_cast<void>(read(documents));
        archive.items(numbers(present_, documents));
      }
    }
    if (archive.is_loading()) {
      commit();
    }
  }

 private:
  [[nodiscard]] Range place(Range documents) const { return file_ ? Range{0, documents.size()} : documents; }

  [[nodiscard]] std::span<Scalar> numbers(PaddedMatrix<Scalar>& matrix, Range documents) const {
    return {matrix.data(place(documents).begin), to_size(documents.size() * matrix.stride())};
  }

  [[nodiscard]] std::int64_t offset(int half, Range documents) const {
    return (half * documents_ + documents.begin) * present_.stride() * Index{sizeof(Scalar)};
  }

  Index documents_;
  mutable PaddedMatrix<Scalar> present_;  // only a buffer where there is a file
  PaddedMatrix<Scalar> draft_;
  std::unique_ptr<ScratchFile> file_;
  int half_ = 0;
};

/// The sum over a block's documents of n_d theta_td.
template <Real Scalar, class Theta>
Row<double> tokens_by_topic(const Execution& execution, const Block<Scalar>& block, const Theta& theta) {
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
