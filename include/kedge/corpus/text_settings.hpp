#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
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
  /// For each of `listed`, a bit for each of the languages whose list has it. If it is empty, all of them do.
  std::vector<std::uint32_t> listed_by{};
  /// Models of format version 2 have neither of these two rules.
  bool keeps_acronyms = false;
  bool stems_with_cedillas = false;
  /// What the `TextOptions` asked for besides their settings.
  std::vector<std::string> kept_words{};
  std::optional<Index> min_documents{};
  std::optional<double> max_share{};
  std::optional<Index> max_words{};
  Index passage_words = 0;
  /// Whether each passage became a transaction of its text.
  bool has_transactions = false;
  bool drops_duplicates = false;

  bool operator==(const TextRecipe&) const = default;
};

}  // namespace detail

/// Where one word ends and the next begins.
enum class Splitting : std::uint8_t {
  /// Words are found by Unicode's rules, with dictionaries for scripts that have no blanks.
  words,
  /// Words end at blanks alone, which suits text that is split already.
  blanks,
  /// Words are split as in release 1.0, whose models have this value. The fields of `TextSettings` after `stop_words`
  /// then do not apply.
  release_1_0
};

/// These settings say how raw text becomes words. They travel with the vocabulary, so that a model can treat new text
/// as it did the old.
///
/// Wide letters and ligatures become ordinary letters, and invisible characters are removed. A word that was hyphenated
/// at the end of a line is made whole. If the line end has become a blank, as in "govern- ment", the halves are joined
/// only if the whole word occurs elsewhere.
struct TextSettings {
  /// Shorter words are dropped, except ideographs and Korean syllables. Raising it drops more words.
  int min_length = 2;
  /// Switching this on keeps "Apple" and "apple" apart.
  bool keep_case = false;
  /// Switching this on keeps tokens that have digits but no letter.
  bool keep_numbers = false;
  /// These words are dropped. The entry `built_in_stop_list` stands for the list of the text's language.
  std::vector<std::string> stop_words{};
  /// This ISO 639-1 code chooses the built-in stop list, the stemmer, and the rules for case and elision. If it is
  /// empty, the language is recognised from the text.
  std::string language{};
  /// This rule finds the ends of words.
  Splitting splitting = Splitting::words;
  /// Switching this on treats tags, entities, links, e-mail addresses and `@handles` as ordinary text.
  bool keep_markup = false;
  /// Switching this on counts the forms of a word as one word. It needs `TextOptions::stemmer`.
  bool stem = false;
  /// Switching this on joins up to four words that often stand together, as in "climate_change".
  bool phrases = false;
  /// The settings of a vocabulary carry here the language, phrases and spellings that its text turned out to have.
  /// Reset this pointer to learn them anew.
  std::shared_ptr<const detail::TextRecipe> recipe{};

  /// Compares what was asked for, and not what was learned.
  bool operator==(const TextSettings& other) const {
    return min_length == other.min_length && keep_case == other.keep_case && keep_numbers == other.keep_numbers &&
           stop_words == other.stop_words && language == other.language && splitting == other.splitting &&
           keep_markup == other.keep_markup && stem == other.stem && phrases == other.phrases;
  }
};

}  // namespace kedge
