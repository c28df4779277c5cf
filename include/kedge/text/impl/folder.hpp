#pragma once

#include <utility>

#include "kedge/text/folder_walk.hpp"

namespace kedge {

KEDGE_FUNC FolderContents list_folder(const std::filesystem::path& folder, const FolderOptions& options) {
  detail::FolderWalk walk(folder, options);
  detail::require_no_faults(folder, walk.faults);
  return std::move(walk.contents);
}

}  // namespace kedge
