#pragma once

#include "kedge/fit/checkpoint_file.hpp"

namespace kedge {

KEDGE_FUNC void remove_checkpoint(const std::filesystem::path& path, int rank, int ranks) {
  for (const std::filesystem::path& file : detail::CheckpointFile::paths_of(path, {rank, ranks})) {
    std::filesystem::remove(file);
  }
}

}  // namespace kedge
