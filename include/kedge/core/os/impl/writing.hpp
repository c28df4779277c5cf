#pragma once

#include <system_error>

#include "kedge/core/os/output_file.hpp"

namespace kedge {

KEDGE_FUNC void check_writable(const std::filesystem::path& path, std::uintmax_t bytes) {
  const Destination destination = destination_of(path);
  // Opening a named pipe and closing it again would end its reader.
  if (!destination.is_direct || destination.descriptor) {
    const detail::OutputFile trial(path);
  }
  std::error_code unknown;
  const std::filesystem::space_info disk = std::filesystem::space(destination.file.parent_path(), unknown);
  detail::require(destination.is_direct || unknown || disk.capacity == 0 || disk.free >= bytes, "cannot write ",
                  path.string(), ": it needs ", bytes, " bytes, but its disk has ", disk.free, " free");
}

KEDGE_FUNC void remove_drafts() noexcept { detail::Draft::remove_all(); }

}  // namespace kedge
