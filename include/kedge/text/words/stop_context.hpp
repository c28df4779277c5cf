#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "kedge/metadata/calendar.hpp"
#include "kedge/text/words/phrases.hpp"

namespace kedge::detail {

/// A form on a stop list may be a word all the same: "war" in an English document among German ones, or "WHO" among
/// words in lower case. This decides for each token, from its own document alone.
class StopContext {
 public:
  explicit StopContext(const TextRecipe& recipe)
      : languages_(recipe.listed_by.empty() ? 0 : recipe.languages.size()), keeps_acronyms_(recipe.keeps_acronyms) {
    for (std::size_t i = 0; i < languages_; ++i) {
      english_ |= recipe.languages[i] == "en" ? 1U << i : 0U;
    }
  }

  /// `terms` has each form's term under all the lists. Those in `always_stopped` are the user's own stop words.
  void take_new_forms(const StringTable& forms, const std::vector<StringId>& terms,
                      const std::unordered_set<StringId>& always_stopped, Lexicon& lexicon) {
    const auto first = static_cast<StringId>(facts_.size());
    facts_.resize(terms.size());
    for (StringId form = first; form < forms.size(); ++form) {
      Facts& facts = at(facts_, form);
      const StringId term = at(terms, form);
      facts.is_in_capitals = is_in_capitals(forms[form]);
      if (term != no_string && lexicon.fate(term) == Fate::stopped) {
        study(forms[form], lexicon, facts);
        facts.is_acronym = keeps_acronyms_ && may_be_acronym(forms[form]);
        const bool is_in_doubt =
            facts.is_acronym || (languages_ > 1 && std::popcount(facts.listed_by) < static_cast<int>(languages_));
        facts.as_word = is_in_doubt && !always_stopped.contains(term) ? lexicon.term_of(forms[form], 0) : no_string;
      }
    }
  }

  /// The term that a form has where it is no stop word, or `no_string` if that never changes.
  [[nodiscard]] StringId as_word(StringId form) const { return at(facts_, form).as_word; }

  /// Gives the tokens that are words here their terms.
  void resolve(std::span<const Token> tokens, std::span<Occurrence> words) const {
    const LanguageSet own = languages_ > 1 ? languages_of(tokens) : every_language;
    const auto capitals = std::ranges::count_if(tokens, [&](Token token) { return facts_of(token).is_in_capitals; });
    const bool is_mixed = 3 * capitals <= 2 * std::ssize(tokens);
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      const Facts& facts = facts_of(tokens[i]);
      if (facts.as_word != no_string &&
          ((facts.listed_by & own) == 0 || (facts.is_acronym && is_mixed && !is_shouted(tokens, i)))) {
        words[i].term = facts.as_word;
      }
    }
  }

 private:
  static constexpr std::uint8_t sure_sign = 8;

  struct Facts {
    StringId as_word = no_string;
    LanguageSet listed_by = 0;
    /// The languages that it is a sign of, and how good a sign. The weight is 0 for a form that is not stopped.
    LanguageSet shows = 0;
    std::uint8_t weight = 0;
    bool is_in_capitals = false;
    bool is_acronym = false;
  };

  static bool is_in_capitals(std::string_view form) {
    return form.size() > 1 && is_ascii_upper(form.front()) && std::ranges::none_of(form, is_ascii_lower);
  }

  static bool may_be_acronym(std::string_view form) {
    form.remove_suffix(form.ends_with("'s") ? 2 : 0);
    return form.size() >= 2 && form.size() <= 3 && std::ranges::all_of(form, is_ascii_upper) &&
           !is_among(stop_lists::stressed_english, in_ascii_lower(std::string(form)));
  }

  void study(std::string_view form, Lexicon& lexicon, Facts& facts) const {
    facts.weight = 1;
    facts.listed_by = every_language;
    if (languages_ < 2) {
      return;
    }
    facts.listed_by = 0;
    for (std::size_t i = 0; i < languages_; ++i) {
      facts.listed_by |= lexicon.fate(lexicon.term_of(form, 1U << i)) == Fate::stopped ? 1U << i : 0U;
    }
    const std::string lower = in_ascii_lower(std::string(form));
    const bool is_everywhere = std::popcount(facts.listed_by) == static_cast<int>(languages_);
    const LanguageSet if_everywhere = is_among(stop_lists::surest_english, lower) ? english_ : 0;
    facts.shows = is_everywhere ? if_everywhere : facts.listed_by;
    facts.weight = english_ != 0 && is_among(stop_lists::english_elsewhere, lower) ? 1 : sure_sign;
  }

  [[nodiscard]] const Facts& facts_of(Token token) const { return at(facts_, token.form()); }

  /// The language whose list covers most, and any that comes near it.
  [[nodiscard]] LanguageSet languages_of(std::span<const Token> tokens) const {
    std::array<Index, 32> scores{};
    for (const Token token : tokens) {
      const Facts& facts = facts_of(token);
      for (LanguageSet left = facts.shows; left != 0; left &= left - 1) {
        scores.at(static_cast<std::size_t>(std::countr_zero(left))) += facts.weight;
      }
    }
    const Index best = std::ranges::max(scores);
    // Words that are English too, as in "war poems", show no other language.
    if (english_ != 0 && best < sure_sign) {
      return english_;
    }
    LanguageSet own = 0;
    for (std::size_t i = 0; i < languages_; ++i) {
      own |= 5 * scores.at(i) >= 4 * best ? 1U << i : 0U;
    }
    return own;
  }

  /// Whether the word stands among others in capitals, as in "WHO WE ARE".
  [[nodiscard]] bool is_shouted(std::span<const Token> tokens, std::size_t i) const {
    const auto is_loud = [&](Token token) {
      const Facts& facts = facts_of(token);
      return facts.is_in_capitals && facts.weight > 0 && !facts.is_acronym;
    };
    return (i > 0 && !tokens[i].follows_mark() && is_loud(tokens[i - 1])) ||
           (i + 1 < tokens.size() && !tokens[i + 1].follows_mark() && is_loud(tokens[i + 1]));
  }

  std::size_t languages_;
  bool keeps_acronyms_;
  LanguageSet english_ = 0;
  /// For each form.
  std::vector<Facts> facts_;
};

}  // namespace kedge::detail
