#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "kedge/corpus/vocabulary.hpp"
#include "kedge/io/sink.hpp"
#include "kedge/io/source.hpp"

namespace kedge {
namespace detail {

std::optional<Index> as_id(std::string_view text);

}  // namespace detail

/// The options of `read_vocabulary()`.
struct VocabularyOptions {
  /// Switching this on lets a word be followed by its modality, as BigARTM has it. It is off by default, since "new
  /// york" may be one word.
  bool modality_column = false;
};

/// Reads one word a line, without the blanks around it, or a gensim dictionary saved as text. A blank line before the
/// last word is an error, since skipping it or counting it would give the later words different ids.
Vocabulary read_vocabulary(const Source& source, const VocabularyOptions& options = {});

/// Returns the path of the vocabulary that belongs to a file of ids, if there is one. It is the file's own with
/// `.vocab` added, or put in place of `.gz`, which is where gensim and the command write it.
std::optional<std::filesystem::path> vocabulary_path_beside(const std::filesystem::path& counts);

/// Reads the file that `vocabulary_path_beside()` finds, with any modalities. The result is empty if there is none, or
/// if it only counts from 0, as gensim's does for words that have no spelling.
Vocabulary read_vocabulary_beside(const std::filesystem::path& counts);

/// Writes one word a line, with a tab and its modality if there are several modalities. Throws on a word that would not
/// read back, because it is empty, has a line break or has blanks around it.
void write_vocabulary(const Sink& sink, const Vocabulary& vocabulary);

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/io/impl/vocabulary_file.hpp"
#endif
