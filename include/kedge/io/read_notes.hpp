#pragma once

// The checks and notes that the readers of counts share.

#include <algorithm>
#include <set>
#include <string>
#include <string_view>

#include "kedge/core/error.hpp"
#include "kedge/core/strings/blanks.hpp"
#include "kedge/io/read_options.hpp"

namespace kedge::detail {

template <class... Parts>
void note(const ReadOptions& options, const Parts&... parts) {
  if (options.notes != nullptr) {
    options.notes->push_back(concat(parts...));
  }
}

inline void check_first_id(const ReadOptions& options) {
  const int first_id = options.first_id.value_or(0);
  require(first_id == 0 || first_id == 1, "first_id must be 0 or 1, got ", first_id);
}

/// Whether words look like BigARTM's lines "word modality": after a tab or with an @, or mostly with a few names.
inline bool seems_to_have_modalities(const Vocabulary& vocabulary) {
  std::set<std::string_view> names;
  Index named = 0;
  for (const std::string_view word : vocabulary.spellings()) {
    if (const std::size_t gap = word.find_last_of(blanks); gap != std::string_view::npos) {
      if (word[gap] == '\t' || word.substr(gap + 1).starts_with('@')) {
        return true;
      }
      names.insert(word.substr(gap + 1));
      ++named;
    }
  }
  return 2 * named > vocabulary.size() && std::ssize(names) < std::min(named, most_modalities);
}

/// Notes what may be wrong with the vocabulary of a file that, by `evidence`, has `words` words.
inline void note_vocabulary(const ReadOptions& options, std::string_view evidence, Index words) {
  const Vocabulary& vocabulary = options.vocabulary;
  if (vocabulary.size() > words) {
    note(options, "the vocabulary has ", vocabulary.size(), " words, but ", evidence, ' ', words,
         "; if its first line is a title, every word is off by one");
  }
  if (options.notes != nullptr && vocabulary.modalities().size() == 1 && seems_to_have_modalities(vocabulary)) {
    note(options, "each whole line of the vocabulary was read as a word; if its last field is a modality, set ",
         "`modality_column`");
  }
}

/// The corpus's number of words, given the number that its header states. gensim states the largest id in use, which
/// can be short of its vocabulary.
inline Index words_with_vocabulary(const std::string& name, Index stated, const ReadOptions& options) {
  const Index known = options.vocabulary.size();
  require(known == 0 || known >= stated, name, " has ", stated, " words, but the vocabulary has only ", known);
  note_vocabulary(options, "the header says", stated);
  return std::max(stated, known);
}

/// The number of words in a format with no header, given the number that its largest id needs.
inline Index words_with_vocabulary(Index used, const ReadOptions& options) {
  // A file of a few documents may lack any number of the last words, and a title is short.
  constexpr Index most_title_lines = 3;
  const Index known = options.vocabulary.size();
  note_vocabulary(options, "the ids reach only", known - used <= most_title_lines ? used : known);
  return std::max(used, known);
}

}  // namespace kedge::detail
