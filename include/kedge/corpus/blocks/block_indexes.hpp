#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "kedge/core/os/scratch_file.hpp"
#include "kedge/corpus/blocks/block.hpp"

namespace kedge::detail {

/// Indexing a block costs about as much as a pass over it, so it is done once, when blocks are first wanted. The
/// indexes stay in memory or, for streamed documents, in a scratch file, at 12 bytes for each float non-zero.
template <Real Scalar>
class BlockIndexes {
 public:
  /// Visits the counts of each block in order.
  using Read = std::function<void(const FunctionRef<void(const Counts<Scalar>&)>&)>;

  /// Every call must have the same documents and folder. Any thread may make it.
  void for_each_block(const Read& read, const std::optional<std::filesystem::path>& scratch_folder,
                      FunctionRef<void(const Block<Scalar>&)> visit) {
    index(read, scratch_folder);
    if (!file_) {
      for (const Block<Scalar>& block : kept_) {
        visit(block);
      }
      return;
    }
    std::int64_t offset = 0;
    Archive archive(true, [&](std::span<char> bytes) { offset = file_->read(offset, bytes); });
    Block<Scalar> block;
    read([&](const Counts<Scalar>& counts) {
      block.transfer(archive, counts);
      visit(block);
    });
  }

 private:
  void index(const Read& read, const std::optional<std::filesystem::path>& scratch_folder) {
    const std::scoped_lock lock(mutex_);
    if (is_indexed_) {
      return;
    }
    kept_.clear();
    file_ = scratch_folder ? std::make_unique<ScratchFile>(*scratch_folder) : nullptr;
    std::int64_t end = 0;
    Archive archive(false, [&](std::span<char> bytes) { end = file_->write<char>(end, bytes); });
    Index first = 0;
    read([&](const Counts<Scalar>& counts) {
      Block<Scalar> block(counts, std::exchange(first, first + counts.documents()));
      if (file_) {
        block.transfer(archive, counts);
      } else {
        kept_.push_back(std::move(block));
      }
    });
    is_indexed_ = true;
  }

  std::mutex mutex_;
  bool is_indexed_ = false;
  std::vector<Block<Scalar>> kept_;
  std::unique_ptr<ScratchFile> file_;
};

}  // namespace kedge::detail
