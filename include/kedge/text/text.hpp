#pragma once

// Raw text in, a corpus out. Needs ICU: link kedge::text.

#include <algorithm>
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "kedge/io/scanner.hpp"
#include "kedge/text/collector.hpp"
#include "kedge/text/decode.hpp"
#include "kedge/text/folder.hpp"
#include "kedge/text/folder_texts.hpp"
#include "kedge/text/prose_check.hpp"
#include "kedge/text/stop_file.hpp"

namespace kedge {

/// Reads raw text with one document a line. A blank line is an empty document, unless it comes after the last line with
/// text. It throws if the first lines look like another format. With `OnDisk` as the `place`, the result is a
/// `DiskCorpus`. Include `kedge/text/text.hpp`, and link `kedge::text`.
///
/// @include read_text.cpp
template <Place Where = InMemory>
CorpusIn<float, Where> read_text(const Source& source, const TextOptions& options = {}, const Where& place = {}) {
  detail::Scanner scanner(detail::decoding(source, options.encoding));
  TextCollector collector(options, place);
  detail::ProseCheck prose;
  bool is_in_doubt = !options.is_prose;
  Index documents = 0;
  const auto add_empty_up_to = [&](Index line) {
    for (; documents < line; ++documents) {
      collector.add_row("");
    }
  };
  for (; scanner.next_filled_line(); ++documents) {
    add_empty_up_to(scanner.line() - 1);
    const std::string_view line = scanner.rest();
    if (is_in_doubt && !prose.add(line)) {
      prose.require_prose(source.name());
      is_in_doubt = false;
    }
    collector.add_row(line);
  }
  if (documents == 0) {
    add_empty_up_to(scanner.line());
  }
  if (is_in_doubt) {
    prose.require_prose(source.name());
  }
  return std::move(collector).finish();
}

/// Reads each file that `list_folder()` finds as one document of raw text. A document's name is its path within the
/// folder, and its label is the subfolder that it is in. One error lists all the files that cannot be read. Include
/// `kedge/text/text.hpp`, and link `kedge::text`.
///
/// @include read_text_folder.cpp
template <Place Where = InMemory>
CorpusIn<float, Where> read_text_folder(const std::filesystem::path& folder, const TextOptions& options = {},
                                        const Where& place = {}, const FolderOptions& files = {}) {
  TextCollector collector(options, place);
  collector.describe({.is_folder = true});
  detail::for_each_text(folder, files, options, [&](std::string_view text, const std::filesystem::path& name) {
    collector.add_row(text, name.generic_string(), name.parent_path().generic_string());
  });
  return std::move(collector).finish();
}

}  // namespace kedge
