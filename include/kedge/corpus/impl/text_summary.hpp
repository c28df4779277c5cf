#pragma once

#include <utility>

#include "kedge/core/error.hpp"
#include "kedge/core/strings/printable.hpp"

namespace kedge {
namespace detail {

KEDGE_FUNC std::string listed(const std::vector<std::string>& items) {
  std::string list;
  for (const std::string& item : items) {
    list.append(list.empty() ? "" : ", ").append(printable(item));
  }
  return list;
}

inline std::string counted(Index count, const char* noun) { return concat(count, ' ', noun, count == 1 ? "" : "s"); }

KEDGE_FUNC std::string line_of(const char* verb, const TextStep& step) {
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

KEDGE_FUNC std::string to_string(const TextSummary& summary) {
  std::string lines = detail::concat("language: ", detail::listed(summary.languages),
                                     summary.is_language_given ? "" : " (recognised; `language` sets another)");
  if (summary.languages.empty()) {
    lines = "language: none recognised, so the rules are those of English (`language` sets one)";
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
