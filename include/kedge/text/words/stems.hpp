#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "kedge/text/options.hpp"

namespace kedge::detail {

/// A word of a model, and the stem that it had when the model's text was read.
struct SavedStem {
  std::string key;
  std::string stem;
};

/// Gives a key its stem. A stemmer's rules change between its versions, so stems are translated into the model's own.
class Stems {
 public:
  Stems(const TextOptions& options, const TextRecipe& recipe)
      : stemmer_(options.stemmer(recipe.languages.empty() ? "en" : recipe.languages.front())),
        needs_cedillas_(recipe.stems_with_cedillas && !recipe.languages.empty() && recipe.languages.front() == "ro") {}

  void keep(const std::vector<SavedStem>& saved) {
    std::vector<std::string> present;
    for (const SavedStem& word : saved) {
      if (present.emplace_back(present_stem(word.key)) != word.stem) {
        by_key_.emplace(word.key, word.stem);
        by_stem_.emplace(present.back(), word.stem);
      }
    }
    // Where two of the model's words now share a stem, the one that always had it keeps it.
    for (std::size_t i = 0; i < saved.size() && !by_stem_.empty(); ++i) {
      if (present[i] == saved[i].stem) {
        by_stem_.erase(present[i]);
      }
    }
  }

  [[nodiscard]] std::string of(std::string_view key) const {
    if (by_key_.empty()) {
      return present_stem(key);
    }
    if (const auto word = by_key_.find(std::string(key)); word != by_key_.end()) {
      return word->second;
    }
    const std::string stem = present_stem(key);
    const auto saved = by_stem_.find(stem);
    return saved == by_stem_.end() ? stem : saved->second;
  }

 private:
  static std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at)) {
      text.replace(at, from.size(), to);
    }
    return text;
  }

  /// Keys have ș and ț, but before its version 3 Snowball's Romanian knows only ş and ţ.
  [[nodiscard]] std::string present_stem(std::string_view key) const {
    const std::string stem =
        needs_cedillas_
            ? replaced(replaced(stemmer_(replaced(replaced(std::string(key), "ș", "ş"), "ț", "ţ")), "ş", "ș"), "ţ", "ț")
            : stemmer_(key);
    return stem.empty() ? std::string(key) : stem;
  }

  Stemmer stemmer_;
  bool needs_cedillas_;
  /// Only for the words whose stems have changed.
  std::unordered_map<std::string, std::string> by_key_;
  std::unordered_map<std::string, std::string> by_stem_;
};

}  // namespace kedge::detail
