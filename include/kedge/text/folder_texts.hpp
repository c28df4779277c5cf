#pragma once

#include <algorithm>
#include <array>
#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kedge/core/function_ref.hpp"
#include "kedge/metadata/calendar.hpp"
#include "kedge/text/collector.hpp"
#include "kedge/text/decode.hpp"
#include "kedge/text/folder.hpp"
#include "kedge/text/folder_walk.hpp"
#include "kedge/text/prose_check.hpp"

namespace kedge::detail {

/// What a file that starts so is, if that is known not to be text.
inline std::optional<std::string_view> kind_of_file(std::string_view start) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 12> kinds{{
      {"%PDF-", "a PDF file"},
      {"PK\x03\x04", "a Word, Excel or zip file"},
      {"\xd0\xcf\x11\xe0", "a Word or Excel file"},
      {"{\\rtf", "an RTF file"},
      {"\x1f\x8b", "a gzip file"},
      {"\xfd\x37zXZ", "an xz file"},
      {"\x89PNG", "an image"},
      {"\xff\xd8\xff", "an image"},
      {"GIF87a", "an image"},
      {"GIF89a", "an image"},
      {{"II*\0", 4}, "an image"},
      {{"MM\0*", 4}, "an image"},
  }};
  for (const auto& [mark, kind] : kinds) {
    if (start.starts_with(mark)) {
      return kind;
    }
  }
  return std::nullopt;
}

/// Decodes files, and keeps the reasons why some cannot be.
class TextFiles {
 public:
  TextFiles(std::string encoding, std::vector<std::string> faults)
      : encoding_(std::move(encoding)), faults_(std::move(faults)) {
    // An unknown encoding is no file's fault.
    const Decoder trial("", encoding_);
  }

  /// Nothing once any file has failed.
  std::optional<std::string> read(const std::filesystem::path& file) {
    try {
      std::string text = decode(file, encoding_);
      if (!is_known_kind(file, text) && faults_.empty()) {
        return text;
      }
    } catch (const Error& error) {
      if (!is_known_kind(file, start_of(file))) {
        add_fault(file, error.what());
      }
    }
    return std::nullopt;
  }

  void require_all_read(const std::filesystem::path& folder) const {
    std::string advice = "; a file may not be text, and `patterns` can pick files, such as '*.txt'";
    for (const std::string& fix : fixes_) {
      advice += "; if it is text, " + fix;
    }
    require_no_faults(folder, faults_, has_other_files_ ? advice : "");
  }

 private:
  static std::string start_of(const std::filesystem::path& file) {
    try {
      return read_bytes(file, 8);
    } catch (const Error&) {
      return "";
    }
  }

  bool is_known_kind(const std::filesystem::path& file, std::string_view start) {
    const std::optional<std::string_view> kind = kind_of_file(start);
    if (kind) {
      faults_.push_back(concat(file.string(), ": it starts like ", *kind));
      has_other_files_ = true;
    }
    return kind.has_value();
  }

  /// The decoder's fix follows a semicolon, and is given once for all files.
  void add_fault(const std::filesystem::path& file, std::string_view message) {
    constexpr std::string_view preamble = "cannot read ";
    message.remove_prefix(message.starts_with(preamble) ? preamble.size() : 0);
    const std::size_t fix = message.find("; ", file.string().size());
    faults_.emplace_back(message.substr(0, fix));
    if (fix != std::string_view::npos) {
      fixes_.emplace(message.substr(fix + 2));
      has_other_files_ = true;
    }
  }

  std::string encoding_;
  std::vector<std::string> faults_;
  std::set<std::string> fixes_;
  bool has_other_files_ = false;
};

inline void note_passed_over(const TextOptions& options, const char* what, const std::filesystem::path& folder,
                             const std::vector<std::filesystem::path>& paths) {
  constexpr std::size_t most_named = 3;
  std::vector<std::string> names;
  for (std::size_t i = 0; i < std::min(paths.size(), most_named); ++i) {
    names.push_back(paths[i].lexically_relative(folder).generic_string());
  }
  if (!paths.empty()) {
    note(options, what, " passed over: ", paths.size(), paths.size() > most_named ? " (such as " : " (",
         excerpts(names), ')');
  }
}

/// Looks at some of a folder's files. A few of another kind do little harm among the rest.
class FolderProseCheck {
 public:
  explicit FolderProseCheck(std::size_t files)
      : step_(files / most_checked + 1), checked_((files + step_ - 1) / step_) {}

  void add(std::string_view text, const std::filesystem::path& file) {
    const std::string_view format = seen_++ % step_ == 0 ? ProseCheck::message_format_of(text) : "";
    require(format.empty() || 10 * ++others_ <= checked_, file.string(), " looks like ", format, prose_advice);
  }

 private:
  static constexpr std::size_t most_checked = 200;

  std::size_t step_;
  std::size_t checked_;
  std::size_t seen_ = 0;
  std::size_t others_ = 0;
};

/// Calls `take` with each file's text and its path within the folder.
inline void for_each_text(const std::filesystem::path& folder, const FolderOptions& picked, const TextOptions& options,
                          FunctionRef<void(std::string_view, const std::filesystem::path&)> take) {
  const FolderWalk walk(folder, picked);
  note_passed_over(options, "system files", folder, walk.contents.system_files);
  note_passed_over(options, "files that match no pattern", folder, walk.contents.unmatched_files);
  TextFiles files(options.encoding, walk.faults);
  FolderProseCheck prose(walk.contents.files.size());
  for (const std::filesystem::path& file : walk.contents.files) {
    if (const std::optional<std::string> text = files.read(file)) {
      if (!options.is_prose) {
        prose.add(*text, file);
      }
      take(*text, file.lexically_relative(folder));
    }
  }
  files.require_all_read(folder);
  require(!walk.contents.files.empty(), "the folder ", folder.string(), " holds no files",
          walk.contents.system_files.empty() ? "" : " but system files");
}

}  // namespace kedge::detail
