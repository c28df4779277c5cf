#pragma once

#include <system_error>

#include "kedge/core/error.hpp"
#include "kedge/core/strings/numbers.hpp"

namespace kedge {

KEDGE_FUNC Destination destination_of(const std::filesystem::path& path) {
  namespace fs = std::filesystem;
  constexpr int most_links = 40;
  detail::require(!path.empty(), "cannot write a file with an empty name");
  try {
    fs::path file = fs::absolute(path);
    for (int links = 0; links < most_links; ++links) {
      file = fs::canonical(file.parent_path()) / file.filename();
      if (std::error_code missing; fs::equivalent(file.parent_path(), "/dev/fd", missing)) {
        return {file, detail::number_in<int>(file.filename().string()), true};
      }
      if (!fs::is_symlink(file)) {
        detail::require(!fs::is_directory(file), "cannot write ", path.string(), ": it is a directory");
        return {file, {}, fs::is_other(file)};
      }
      file = file.parent_path() / fs::read_symlink(file);
    }
  } catch (const fs::filesystem_error& error) {
    detail::fail("cannot write ", path.string(), ": ", error.code().message());
  }
  detail::fail("cannot write ", path.string(), ": its links form a loop");
}

}  // namespace kedge
