#pragma once

#include <string>
#include <vector>

namespace kedge {

/// How raw text becomes words. It travels with the vocabulary, so that a model can treat new text as it did the old.
struct TextSettings {
  /// Shorter words are dropped, except ideographs.
  int min_length = 2;
  bool keep_case = false;
  /// Keep tokens that have digits but no letter.
  bool keep_numbers = false;
  std::vector<std::string> stop_words{};

  bool operator==(const TextSettings&) const = default;
};

}  // namespace kedge
