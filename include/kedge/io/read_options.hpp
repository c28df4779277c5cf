#pragma once

#include <optional>
#include <string>
#include <vector>

#include "kedge/corpus/vocabulary.hpp"

namespace kedge {

/// The options of the readers of counts. Each reader takes the fields that apply to its format.
///
/// Files of counts in UTF-16 are refused. In a file that has line feeds, a carriage return by itself is a blank.
struct ReadOptions {
  /// This spells the words, if the file holds only their ids.
  Vocabulary vocabulary{};
  /// In LDA-C and SVMlight, the first word has this id, which is 0 or 1.
  std::optional<int> first_id{};
  /// Switching this on reads the rows of a Matrix Market file as words, and its columns as documents.
  bool transposed = false;
  /// Only these modalities of a Vowpal Wabbit file are read, and the first is the main one. If the list is empty, all
  /// are read, and the main one is that with the most entries.
  std::vector<std::string> modalities{};
  /// If this is not null, the list gains a line for each thing that is legal but may be a mistake.
  std::vector<std::string>* notes = nullptr;
  /// Switching this on keeps the order of the tokens of a Vowpal Wabbit file.
  /// Transactions are kept in any case.
  bool keep_order = false;
};

}  // namespace kedge
