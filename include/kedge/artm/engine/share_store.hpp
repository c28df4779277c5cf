#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "kedge/artm/engine/shares.hpp"
#include "kedge/core/archive.hpp"
#include "kedge/core/os/scratch_file.hpp"
#include "kedge/corpus/blocks/collection.hpp"

namespace kedge::detail {

/// The shares of this rank's non-zeros, where the documents are: in memory, or in a scratch file if they are streamed.
/// Passes change them in place. Every `Range` is some of the non-zeros, and no larger than a block.
class ShareStore {
 public:
  template <Real Scalar>
  ShareStore(const Collection<Scalar>& corpus, const ShareCode& code)
      : folder_(corpus.scratch_folder()),
        size_(corpus.own_nonzeros()),
        units_(code.units()),
        shares_(to_size((folder_ ? corpus.most_nonzeros() : size_) * units_)) {}

  ShareStore(const ShareStore& other)
      : folder_(other.folder_), size_(other.size_), units_(other.units_), shares_(other.shares_) {
    for (const Range nonzeros : other.file_ ? pieces() : Ranges()) {
      other.file_->read(offset(nonzeros), place(nonzeros));
      keep(nonzeros);
    }
  }
  ShareStore& operator=(const ShareStore& other) { return *this = ShareStore(other); }
  ShareStore(ShareStore&&) noexcept = default;
  ShareStore& operator=(ShareStore&&) noexcept = default;
  ~ShareStore() = default;

  /// Where these non-zeros' shares go. It holds stale ones unless they have just been read.
  [[nodiscard]] std::span<ShareUnit> place(Range nonzeros) {
    return std::span(shares_).subspan(to_size(folder_ ? 0 : nonzeros.begin * units_),
                                      to_size(nonzeros.size() * units_));
  }

  void read(Range nonzeros) {
    if (file_) {
      file_->read(offset(nonzeros), place(nonzeros));
    }
  }

  void keep(Range nonzeros) {
    if (folder_) {
      file_ = file_ ? std::move(file_) : std::make_unique<ScratchFile>(*folder_);
      file_->write<ShareUnit>(offset(nonzeros), place(nonzeros));
    }
  }

  void transfer(Archive& archive) {
    for (const Range nonzeros : pieces()) {
      if (archive.is_loading()) {
        archive.items(place(nonzeros));
        keep(nonzeros);
      } else {
        read(nonzeros);
        archive.items(place(nonzeros));
      }
    }
  }

 private:
  [[nodiscard]] Ranges pieces() const { return split_evenly(size_, std::max<Index>(1, std::ssize(shares_) / units_)); }

  [[nodiscard]] std::int64_t offset(Range nonzeros) const { return nonzeros.begin * units_ * Index{sizeof(ShareUnit)}; }

  std::optional<std::filesystem::path> folder_;
  Index size_;
  Index units_;
  /// Where there is a file, only a buffer.
  std::vector<ShareUnit, LineAllocator<ShareUnit>> shares_;
  std::unique_ptr<ScratchFile> file_;
};

}  // namespace kedge::detail
