#pragma once

#include <filesystem>

namespace kedge {

/// Deletes all the files of a checkpoint. Call it once the model is saved. With MPI, each of the `ranks` passes its
/// `rank`.
void remove_checkpoint(const std::filesystem::path& path, int rank = 0, int ranks = 1);

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/fit/impl/checkpoint.hpp"
#endif
