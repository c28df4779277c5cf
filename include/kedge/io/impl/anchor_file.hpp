#pragma once

#include <optional>

#include "kedge/core/strings/blanks.hpp"
#include "kedge/io/scanner.hpp"

namespace kedge {

KEDGE_FUNC AnchorFile::AnchorFile(const Source& source) : name_(source.name()) {
  for (detail::Scanner scanner(source); scanner.next_filled_line();) {
    lines_.emplace_back(scanner.line(), detail::split_at_blanks(scanner.rest()));
  }
  detail::require(!lines_.empty(), name_, " holds no anchors");
}

KEDGE_FUNC std::vector<std::string> AnchorFile::words() const {
  std::vector<std::string> all;
  for (const auto& [line, words] : lines_) {
    all.insert(all.end(), words.begin(), words.end());
  }
  return all;
}

KEDGE_FUNC std::vector<Anchor> AnchorFile::anchors_in(const AnyWords& corpus, const Respell& respell) const {
  const Vocabulary vocabulary = corpus.vocabulary();
  std::vector<Anchor> anchors;
  for (const auto& [line, words] : lines_) {
    std::vector<Index> ids;
    for (const std::string& word : words) {
      const std::optional<Index> spelled = vocabulary.find(respell ? respell(vocabulary, word) : word);
      ids.push_back(spelled ? *spelled : detail::word_numbered(word, vocabulary, corpus.words()).value_or(-1));
      detail::require(ids.back() >= 0, name_, ':', line, ": the anchor word ", detail::excerpt(word),
                      " is not in the vocabulary; words are separated by blanks");
    }
    anchors.emplace_back(std::move(ids));
  }
  return anchors;
}

template <Real Scalar>
std::string anchor_text(const Model<Scalar>& model, const Anchor& anchor) {
  const Vocabulary vocabulary = model.vocabulary();
  std::string line;
  for (const Index id : anchor.words) {
    const std::string word = vocabulary.label(id);
    const bool reads_back = vocabulary.empty() || (vocabulary.find(word) == id && !word.empty() &&
                                                   word.find(' ') == std::string::npos && printable(word) == word);
    line.append(line.empty() ? "" : " ").append(reads_back ? word : Vocabulary().label(id));
  }
  return line;
}

}  // namespace kedge
