#pragma once

#include <string_view>
#include <utility>

#include "kedge/text/folder_texts.hpp"

namespace kedge {

template <Place Where>
CorpusIn<float, Where> read_text(const Source& source, const TextOptions& options, const Where& place) {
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

template <Place Where>
CorpusIn<float, Where> read_text_folder(const std::filesystem::path& folder, const TextOptions& options,
                                        const Where& place, const FolderOptions& files) {
  TextCollector collector(options, place);
  collector.describe({.is_folder = true});
  detail::for_each_text(folder, files, options, [&](std::string_view text, const std::filesystem::path& name) {
    collector.add_row(text, name.generic_string(), name.parent_path().generic_string());
  });
  return std::move(collector).finish();
}

}  // namespace kedge
