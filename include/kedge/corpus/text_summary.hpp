#pragma once

#include <string>
#include <utility>
#include <vector>

#include "kedge/core/printable.hpp"
#include "kedge/core/types.hpp"

namespace kedge {

/// What one step in reading raw text removed or joined.
struct TextStep {
  std::string name{};
  /// For a step that removes words, the documents that it left empty. Otherwise those that it changed.
  Index documents = 0;
  Index words = 0;
  Index tokens = 0;
  /// The commonest first. Words that went for being frequent are all here.
  std::vector<std::string> examples{};

  bool operator==(const TextStep&) const = default;
};

/// What became of a raw text.
struct TextSummary {
  /// ISO 639-1 codes, the main one first. Empty if none was given or recognised.
  std::vector<std::string> languages{};
  bool is_language_given = false;
  /// Before and after any cutting into passages.
  Index texts = 0;
  Index documents = 0;
  /// Before any was removed or joined.
  Index tokens = 0;
  Index kept_words = 0;
  Index kept_tokens = 0;
  /// The words that came to the filter, of which it kept those.
  Index filtered_words = 0;
  /// In their order, and only those that did something.
  std::vector<TextStep> removed{};
  std::vector<TextStep> joined{};

  bool operator==(const TextSummary&) const = default;
};

namespace detail {

inline std::string listed(const std::vector<std::string>& items) {
  std::string list;
  for (const std::string& item : items) {
    list.append(list.empty() ? "" : ", ").append(printable(item));
  }
  return list;
}

inline std::string counted(Index count, const char* noun) { return concat(count, ' ', noun, count == 1 ? "" : "s"); }

inline std::string line_of(const char* verb, const TextStep& step) {
  std::vector<std::string> sizes;
  for (const auto& [count, noun] :
       {std::pair{step.words, "word"}, std::pair{step.tokens, "token"}, std::pair{step.documents, "document"}}) {
    if (count > 0) {
      sizes.push_back(counted(count, noun));
    }
  }
  return concat("  ", verb, ' ', printable(step.name), " (", listed(sizes),
                step.examples.empty() ? ")" : "): ", listed(step.examples), '\n');
}

}  // namespace detail

/// A few lines for a person to read.
inline std::string to_string(const TextSummary& summary) {
  std::string lines = detail::concat("language: ", detail::listed(summary.languages),
                                     summary.is_language_given ? "" : " (recognised; --language sets another)");
  if (summary.languages.empty()) {
    lines = "language: none recognised, so the rules are those of English (--language sets one)";
  }
  lines += detail::concat("\ntext: ", detail::counted(summary.texts, "document"));
  if (summary.documents != summary.texts) {
    lines += " in " + detail::counted(summary.documents, "passage");
  }
  lines += detail::concat("; kept ", detail::counted(summary.kept_words, "word"), ", and ", summary.kept_tokens, " of ",
                          detail::counted(summary.tokens, "token"), '\n');
  for (const TextStep& step : summary.joined) {
    lines += detail::line_of("joined", step);
  }
  for (const TextStep& step : summary.removed) {
    lines += detail::line_of("removed", step);
  }
  return lines;
}

}  // namespace kedge
