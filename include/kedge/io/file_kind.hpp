#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "kedge/io/source.hpp"

namespace kedge {

/// The kinds of file that kedge writes.
enum class FileKind : std::uint8_t {
  /// The file is from `save_model()`.
  model,
  /// The file is from `write_report()`.
  report,
  /// The file is from `write_npy()`.
  npy,
  /// The file is from `write_tsv()`, and any labels are of documents or words.
  tsv,
  /// The file is from `write_ldavis()`.
  ldavis,
  /// The file is from `write_document_topics()`.
  document_topics,
  /// The file is from `write_topic_sheet()`.
  topic_sheet,
  /// The file is from `write_effects()`.
  effects,
  /// The file is from `write_document_json_lines()`.
  document_json_lines,
  /// The file is from `write_counts()`.
  counts
};

/// Returns the kind in words, such as "a model".
constexpr std::string_view to_string(FileKind kind) {
  constexpr std::array<std::string_view, 10> names{"a model",
                                                   "a report",
                                                   "a NumPy array",
                                                   "a matrix of topics",
                                                   "an export for pyLDAvis",
                                                   "a table of documents' topics",
                                                   "a sheet of topics",
                                                   "a table of effects",
                                                   "a list of results",
                                                   "a file of counts"};
  return names.at(static_cast<std::size_t>(kind));
}

/// Returns whether the source starts as a file of this kind does. Ask this before you replace a file that a user has
/// named, as the name may be a slip.
bool is_of_kind(const Source& source, FileKind kind);

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/io/impl/file_kind.hpp"
#endif
