#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "kedge/io/source.hpp"
#include "kedge/model/model.hpp"
#include "kedge/regularizers/has_words.hpp"

namespace kedge {

/// This reads a file of anchors for `FitOptions::anchors`. Each line has the words of one topic's anchor, with blanks
/// between them. A word is given by its spelling, or as `#` and its id.
class AnchorFile {
 public:
  /// A function of this type returns the vocabulary's spelling of a word that someone typed. For raw text it should
  /// call `spelled_in()`.
  using Respell = std::function<std::string(const Vocabulary& vocabulary, const std::string& typed)>;

  /// Reads the whole file. Throws if it has no anchor.
  explicit AnchorFile(const Source& source);

  /// Returns all the words as they were typed. Put them in `TextOptions::kept_words`, so that reading the text does not
  /// drop them.
  [[nodiscard]] std::vector<std::string> words() const;

  /// Returns the anchors in the word ids of a `Corpus` or a `DiskCorpus`. If the corpus lacks a word, it throws an
  /// error that gives the line.
  [[nodiscard]] std::vector<Anchor> anchors_in(const AnyWords& corpus, const Respell& respell = {}) const;

 private:
  std::string name_;
  std::vector<std::pair<Index, std::vector<std::string>>> lines_;
};

/// Returns one of a model's anchors as a line of an `AnchorFile`. A word that would not read back is written as `#` and
/// its id.
template <Real Scalar>
std::string anchor_text(const Model<Scalar>& model, const Anchor& anchor);

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/io/impl/anchor_file.hpp"
#endif
