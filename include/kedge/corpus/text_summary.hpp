#pragma once

#include <string>
#include <vector>

#include "kedge/core/types.hpp"

namespace kedge {

/// What one step in reading raw text removed or joined.
struct TextStep {
  /// The summary calls the step by this name.
  std::string name{};
  /// A step that removes words left this many documents empty. Any other step changed this many documents.
  Index documents = 0;
  /// The step removed or made this many different words.
  Index words = 0;
  /// The step removed or joined this many tokens.
  Index tokens = 0;
  /// These are some of the words, the commonest first. All the words that were dropped for being frequent are listed.
  /// No rare word, number or link is, since a model keeps the summary.
  std::vector<std::string> examples{};

  /// Compares all the fields.
  bool operator==(const TextStep&) const = default;
};

/// What became of a raw text on its way to counts. `Vocabulary::text_summary()` returns it.
struct TextSummary {
  /// The ISO 639-1 codes of the text, the main one first. The list is empty if none was given or recognised.
  std::vector<std::string> languages{};
  /// Whether the settings named the language, and false if it was left to be recognised.
  bool is_language_given = false;
  /// There were this many texts before any were cut into passages.
  Index texts = 0;
  /// There are this many documents after any cutting into passages.
  Index documents = 0;
  /// There were this many tokens before any was removed or joined.
  Index tokens = 0;
  /// The vocabulary has this many words in the end.
  Index kept_words = 0;
  /// The documents have this many tokens in the end.
  Index kept_tokens = 0;
  /// How many words came to the `WordFilter`, which chose the kept words among them.
  Index filtered_words = 0;
  /// These steps removed something. They are in the order in which they ran.
  std::vector<TextStep> removed{};
  /// These steps joined something. They are in the order in which they ran.
  std::vector<TextStep> joined{};

  /// Compares all the fields.
  bool operator==(const TextSummary&) const = default;
};

namespace detail {

std::string listed(const std::vector<std::string>& items);
std::string line_of(const char* verb, const TextStep& step);

}  // namespace detail

/// Returns the summary as a few lines for a person to read.
std::string to_string(const TextSummary& summary);

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/corpus/impl/text_summary.hpp"
#endif
