#pragma once

#include <algorithm>
#include <bitset>
#include <numeric>
#include <string>
#include <vector>
#include "kedge/core/ranking.hpp"

#include "kedge/text/splitting/string_table.hpp"
#include "kedge/text/words/folding.hpp"

namespace kedge::detail {

/// Finds the languages of a text from its frequent forms. A language covers those on its stop list, and those with its
/// own letters or elisions.
class LanguageRecognition {
 public:
  LanguageRecognition(const StringTable& forms, const std::vector<Index>& counts)
      : tokens_(static_cast<double>(std::accumulate(counts.begin(), counts.end(), Index{0}))) {
    for (StringId form = 0; form < forms.size(); ++form) {
      if (static_cast<double>(at(counts, form)) >= least_frequent_share * tokens_) {
        add(forms[form], at(counts, form));
      }
    }
    for (const Language& language : known_languages) {
      covered_.push_back(has_script_of(language) ? covered_by(language) : std::vector<StringId>());
    }
  }

  /// The one that covers most, and then any that covers much of the rest, as in a corpus of several languages.
  std::vector<std::string> run() && {
    std::vector<std::string> codes;
    for (;;) {
      Coverage best;
      for (Index i = 0; i < std::ssize(known_languages); ++i) {
        const Coverage coverage = coverage_of(i);
        const bool is_clear = codes.empty() ? coverage.share >= least_share && coverage.words >= 2
                                            : coverage.share >= least_further_share && coverage.words >= 10;
        best = is_clear && coverage.share > best.share ? coverage : best;
      }
      if (best.words == 0) {
        return codes;
      }
      codes.emplace_back(at(known_languages, best.language).code);
      for (const StringId key : at(covered_, best.language)) {
        at(counts_, key) = 0;
      }
    }
  }

 private:
  static constexpr double least_frequent_share = 1e-4;
  /// Prose has 20% to 50%. Lists of keywords meet a few per cent of any list by chance.
  static constexpr double least_share = 0.07;
  static constexpr double least_further_share = 0.005;

  struct Coverage {
    Index language = 0;
    double share = 0;
    Index words = 0;
  };

  void add(std::string_view form, Index count) {
    lower_case(form, false, lower_);
    fold(lower_, false, key_);
    const StringId key = keys_.id_of(key_);
    counts_.resize(to_size(keys_.size()));
    letters_.resize(counts_.size());
    at(counts_, key) += count;
    first_bytes_.set(static_cast<unsigned char>(lower_.front()));
    for (std::string_view rest = form; !rest.empty();) {
      if (const UChar32 c = take_character(rest); c >= 0x80) {
        at(letters_, key) += static_cast<char32_t>(c);
      }
    }
  }

  /// By the first byte of a letter in UTF-8, of which a script has few.
  [[nodiscard]] bool has_script_of(const Language& language) const {
    return std::ranges::any_of(language.stop_list,
                               [&](char c) { return first_bytes_.test(static_cast<unsigned char>(c)); });
  }

  std::vector<StringId> covered_by(const Language& language) {
    std::vector<StringId> covered;
    for_each_field(language.stop_list, [&](std::string_view word) {
      fold(word, false, key_);
      // A single Latin letter is a word in too many languages, and a name in formulas.
      if (const StringId key = keys_.find(key_); key != no_string && word.size() > 1) {
        covered.push_back(key);
      }
    });
    const std::size_t listed = covered.size();
    const std::vector<std::string> elided = split_at_blanks(language.elided);
    const auto is_own = [&](char32_t c) {
      for (std::size_t i = 0; i < language.own_letters.size(); i += 2) {
        if (c >= language.own_letters[i] && c <= language.own_letters[i + 1]) {
          return true;
        }
      }
      return false;
    };
    for (StringId key = 0; key < keys_.size() && !(elided.empty() && language.own_letters.empty()); ++key) {
      if (std::ranges::any_of(at(letters_, key), is_own) || (!elided.empty() && is_elided(keys_[key], elided))) {
        covered.push_back(key);
      }
    }
    // English keywords such as "car", "son" and "door" are on other languages' lists.
    std::size_t signs = covered.size() - listed;
    for_each_field(language.commonest, [&](std::string_view word) {
      fold(word, false, key_);
      signs += keys_.find(key_) != no_string ? 1U : 0U;
    });
    covered.resize(signs >= (tokens_ < 50 ? 1U : 2U) ? covered.size() : 0);
    sort_distinct(covered);
    return covered;
  }

  [[nodiscard]] Coverage coverage_of(Index language) const {
    Coverage coverage{language};
    for (const StringId key : at(covered_, language)) {
      coverage.share += static_cast<double>(at(counts_, key)) / tokens_;
      coverage.words += at(counts_, key) > 0 ? 1 : 0;
    }
    return coverage;
  }

  double tokens_;
  std::bitset<256> first_bytes_;
  StringTable keys_;
  /// For each key, its tokens that no chosen language covers, and its forms' letters beyond ASCII.
  std::vector<Index> counts_;
  std::vector<std::u32string> letters_;
  std::vector<std::vector<StringId>> covered_;
  std::string lower_;
  std::string key_;
};

}  // namespace kedge::detail
