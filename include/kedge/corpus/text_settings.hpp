#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <tuple>
#include <vector>

#include "kedge/corpus/text_summary.hpp"

namespace kedge {
namespace detail {

/// What was learned from a text, so that other text can be treated alike. A term is what the spellings of one word have
/// in common: their folded key, or its stem.
struct TextRecipe {
  std::vector<std::string> languages{};
  bool parses_html = false;
  /// The keys of the built-in lists that were used, and the entries of `stop_words` that stood for those lists.
  std::vector<std::string> listed{};
  std::vector<std::string> stand_ins{};
  /// Terms.
  std::vector<std::string> uninformative{};
  std::vector<std::string> mended{};
  std::vector<std::vector<std::string>> phrases{};
  /// The spelling of each term in the vocabulary.
  std::map<std::string, std::string> spellings{};
  TextSummary summary{};

  bool operator==(const TextRecipe&) const = default;
};

}  // namespace detail

/// Where one word ends and the next begins.
enum class Splitting : std::uint8_t {
  /// By Unicode's rules, with dictionaries for scripts that have no blanks.
  words,
  /// At blanks alone, for text that is split already.
  blanks,
  /// As in release 1.0, whose models have it. No field after `stop_words` then applies.
  release_1_0
};

/// How raw text becomes words. It travels with the vocabulary, so that a model can treat new text as it did the old.
struct TextSettings {
  /// Shorter words are dropped, except ideographs and Korean syllables.
  int min_length = 2;
  bool keep_case = false;
  /// Keep tokens that have digits but no letter.
  bool keep_numbers = false;
  /// If all of `default_stop_words()` are among them, those stand for the built-in list of the text's language.
  std::vector<std::string> stop_words{};
  /// An ISO 639-1 code, which sets that list, the casing, elision and the stemmer. Empty lets the text decide.
  std::string language{};
  Splitting splitting = Splitting::words;
  /// Take tags, entities, links, e-mail addresses and @handles for text.
  bool keep_markup = false;
  /// Count the forms of a word as one. It needs `TextOptions::stemmer`.
  bool stem = false;
  /// Join collocations of up to four words, as in "climate_change".
  bool phrases = false;
  /// The settings of a vocabulary also carry the language, phrases and spellings that its text turned out to have.
  /// Reset this to learn them anew.
  std::shared_ptr<const detail::TextRecipe> recipe{};

  /// By what was asked for, and not by what was learned. A model of release 1.0 asked for words.
  bool operator==(const TextSettings& other) const { return asked() == other.asked(); }

 private:
  [[nodiscard]] std::tuple<int, bool, bool, const std::vector<std::string>&, const std::string&, bool, bool, bool, bool>
  asked() const {
    return {min_length,  keep_case, keep_numbers, stop_words, language, splitting == Splitting::blanks,
            keep_markup, stem,      phrases};
  }
};

}  // namespace kedge
