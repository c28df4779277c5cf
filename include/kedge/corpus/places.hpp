#pragma once

// Where documents come from, and where a reader puts them.

#include <concepts>
#include <filesystem>

#include "kedge/core/types.hpp"

namespace kedge {

/// This tells a reader to keep the corpus in memory, as it does by default.
struct InMemory {};

namespace detail {

struct IgnoreBlock {
  template <class Block>
  void operator()(const Block& /*block*/) const {}
};

}  // namespace detail

/// A block source hands over documents a block at a time, because they do not fit in memory. It needs one member:
///
///     void for_each_block(const auto& visit);
///
/// That member calls `visit(block)` for each block, in order. A block is any `Documents`, of any size. The source is
/// read only once. Blocks that have vocabularies are joined by spelling, so each may have its own. Blocks without
/// vocabularies are joined by word id.
///
/// @include streaming.cpp
template <class S>
concept BlockSource = requires(S& source) { source.for_each_block(detail::IgnoreBlock{}); };

/// This tells a reader or a `DiskCorpus` to keep the documents in a scratch file, and which of them to keep.
struct OnDisk {
  /// The corpus goes into this folder, and so does Theta during training. Empty means the system's temporary folder,
  /// which must be on a real disk.
  std::filesystem::path folder{};
  /// The first document that is kept has this number, counted from 0. An MPI rank gives its own number.
  Index share = 0;
  /// One document in this many is kept, so raising it keeps fewer. An MPI rank gives the number of ranks.
  Index shares = 1;
};

/// A place says where a reader puts the documents. `InMemory` gives a `Corpus`, and `OnDisk` gives a `DiskCorpus`.
template <class P>
concept Place = std::same_as<P, InMemory> || std::same_as<P, OnDisk>;

}  // namespace kedge
