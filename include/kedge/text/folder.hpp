#pragma once

#include <filesystem>

#include "kedge/text/folder_options.hpp"

namespace kedge {

/// Lists the files below a folder, except system files and names that start with a dot. Links are followed, and a
/// subfolder is listed once, however many links lead to it. Pipes, sockets and devices are passed over, as is a link to
/// a folder above, which is a loop. Throws on a broken link, and on a pattern that matches nothing.
FolderContents list_folder(const std::filesystem::path& folder, const FolderOptions& options = {});

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/text/impl/folder.hpp"
#endif
