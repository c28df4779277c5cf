#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "kedge/core/blanks.hpp"
#include "kedge/io/scanner.hpp"
#include "kedge/model/model.hpp"

namespace kedge {

/// A file of anchors for `FitOptions::anchors`. Each line has the words of one topic's anchor, with blanks between
/// them. A word is its spelling, or #ROW with its id.
class AnchorFile {
 public:
  /// Gives the vocabulary's spelling of a word that someone typed. For raw text, call `spelled_in`.
  using Respell = std::function<std::string(const Vocabulary& vocabulary, const std::string& typed)>;

  /// Reads the whole file. Throws if it has no anchor.
  explicit AnchorFile(const Source& source) : name_(source.name()) {
    for (detail::Scanner scanner(source); scanner.next_filled_line();) {
      lines_.emplace_back(scanner.line(), detail::split_at_blanks(scanner.rest()));
    }
    detail::require(!lines_.empty(), name_, " holds no anchors");
  }

  /// All the words as they were typed. Put them in `TextOptions::kept_words`, so that no filter drops them.
  [[nodiscard]] std::vector<std::string> words() const {
    std::vector<std::string> all;
    for (const auto& [line, words] : lines_) {
      all.insert(all.end(), words.begin(), words.end());
    }
    return all;
  }

  /// The anchors in the ids of a `Corpus` or a `DiskCorpus`. Throws, with the line, on a word that the corpus lacks.
  template <class AnyCorpus>
  [[nodiscard]] std::vector<Anchor> anchors_in(const AnyCorpus& corpus, const Respell& respell = {}) const {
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

 private:
  std::string name_;
  std::vector<std::pair<Index, std::vector<std::string>>> lines_;
};

/// One of a model's anchors as a line of an `AnchorFile`. A word that would not read back is written as #ROW.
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
