#pragma once

// A footer, a greeting or a form's question makes a topic of its own.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>

#include "kedge/text/words/worded_text.hpp"

namespace kedge::detail {

struct RepeatedText {
  std::string words;
  /// The percentage of the documents that have it.
  Index percent = 0;
};

/// The commonest run of ten tokens near the ends of some documents, if a tenth of them have it.
inline std::optional<RepeatedText> repeated_text(const WordedText& worded) {
  constexpr Index most_documents = 400;
  constexpr std::size_t run_size = 10;
  constexpr std::size_t edge = 60;
  struct Holders {
    Index count = 0;
    Index last = 0;
  };
  std::unordered_map<std::uint64_t, Holders> runs;
  Index documents = 0;
  Index most = 0;
  std::vector<Token> commonest;
  const auto add_run = [&](std::span<const Token> run) {
    std::uint64_t hash = 0;
    for (const Token token : run) {
      hash = (hash + static_cast<std::uint64_t>(token.form()) + 1) * 0x9e3779b97f4a7c15U;
    }
    Holders& holders = runs[hash];
    if (std::exchange(holders.last, documents) != documents && ++holders.count > most) {
      most = holders.count;
      commonest.assign(run.begin(), run.end());
    }
  };
  const auto add_document = [&](const WordedText::Document& document) {
    ++documents;
    const std::size_t size = document.tokens.size();
    for (std::size_t i = 0; i + run_size <= size; i = i == edge && size > 2 * edge + 1 ? size - edge : i + 1) {
      add_run(document.tokens.subspan(i, run_size));
    }
  };
  worded.for_each(add_document, worded.text.store.documents() / most_documents + 1);
  if (most < std::max<Index>(10, documents / 10)) {
    return std::nullopt;
  }
  RepeatedText found{"", 100 * most / documents};
  for (const Token token : commonest) {
    found.words.append(found.words.empty() ? "" : " ").append(worded.text.forms[token.form()]);
  }
  return found;
}

}  // namespace kedge::detail
