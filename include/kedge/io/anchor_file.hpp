#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "kedge/core/strings/blanks.hpp"
#include "kedge/io/scanner.hpp"
#include "kedge/model/model.hpp"

namespace kedge {

/// This reads a file of anchors for `FitOptions::anchors`. Each line has the words of one topic's anchor, with blanks
/// between them. A word is given by its spelling, or as `#` and its id.
class AnchorFile {
 public:
  /// A function of this type returns the vocabulary's spelling of a word that someone typed. For raw text it should
  /// call `spelled_in()`.
  using Respell = std::function<std::string(const Vocabulary& vocabulary, const std::string& typed)>;

  /// Reads the whole file. Throws if it has no anchor.
  explicit AnchorFile(const Source& source) : name_(source.name()) {
    for (detail::Scanner scanner(source); scanner.next_filled_line();) {
      lines_.emplace_back(scanner.line(), detail::split_at_blanks(scanner.rest()));
    }
    detail::require(!lines_.empty(), name_, " holds no anchors");
  }

  /// Returns all the words as they were typed. Put them in `TextOptions::kept_words`, so that reading the text does not
  /// drop them.
  [[nodiscard]] std::vector<std::string> words() const {
    std::vector<std::string> all;
    for (const auto& [line, words] : lines_) {
      all.insert(all.end(), words.begin(), words.end());
    }
    return all;
  }

  /// Returns the anchors in the word ids of a `Corpus` or a `DiskCorpus`. If the corpus lacks a word, it throws an
  /// error that gives the line.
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

/// Returns one of a model's anchors as a line of an `AnchorFile`. A word that would not read back is written as `#` and
/// its id.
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
