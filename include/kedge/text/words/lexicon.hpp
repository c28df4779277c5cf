#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kedge/text/options.hpp"
#include "kedge/text/splitting/splitter.hpp"
#include "kedge/text/words/folding.hpp"
#include "kedge/text/words/recipe.hpp"
#include "kedge/text/words/stems.hpp"

namespace kedge::detail {

/// What becomes of a term. The steps that remove one come in this order.
enum class Fate : std::uint8_t { too_short, emoji, stopped, uninformative, too_rare, too_common, over_limit, kept };

inline bool is_one_ideograph(std::string_view word) {
  return !word.empty() && is_ideograph(take_character(word)) && word.empty();
}

/// ICU's dictionary lacks many Chinese and Japanese words, and leaves an ideograph of each apart, as in 服务 器.
inline bool may_be_one_word(std::string_view first, std::string_view second) {
  const auto begins_unspaced = [](std::string_view word) { return !word.empty() && is_unspaced(take_character(word)); };
  return (is_one_ideograph(first) && begins_unspaced(second)) || (begins_unspaced(first) && is_one_ideograph(second));
}

/// Whether a user may ask for a term of this fate to stay.
inline bool is_no_word(Fate fate) { return fate == Fate::too_short || fate == Fate::emoji; }

/// With underscores between words.
inline std::string phrase_of(const std::vector<std::string_view>& parts) {
  std::string phrase;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    phrase.append(i == 0 || may_be_one_word(parts[i - 1], parts[i]) ? "" : "_").append(parts[i]);
  }
  return phrase;
}

/// Gives each form its term, which is what the spellings of one word have in common: their key, or its stem.
class Lexicon {
 public:
  /// It takes the languages and lists from the recipe.
  Lexicon(const TextOptions& options, const TextRecipe& recipe)
      : folding_(options.settings, recipe.languages),
        has_finished_forms_(options.settings.splitting == Splitting::release_1_0),
        joins_particles_(!recipe.languages.empty() && recipe.languages.front() != "en") {
    for (std::size_t i = 0; i < recipe.listed.size(); ++i) {
      const StringId key = listed_.id_of(recipe.listed[i]);
      listed_by_.resize(to_size(listed_.size()));
      at(listed_by_, key) = recipe.listed_by.empty() ? every_language : recipe.listed_by[i];
    }
    if (options.settings.stem) {
      stems_.emplace(options, recipe);
      stem_again(recipe);
    }
  }

  [[nodiscard]] StringId size() const { return terms_.size(); }
  void reserve(StringId terms) { terms_.reserve(terms); }
  [[nodiscard]] Fate fate(StringId term) const { return at(fates_, term); }
  void set_fate(StringId term, Fate fate) { at(fates_, term) = fate; }

  /// A name under which `term_named` finds the term again, in this text or another.
  [[nodiscard]] std::string name(StringId term) const { return std::string(terms_[term]); }

  StringId term_named(std::string_view name) {
    const StringId term = terms_.id_of(name);
    if (term == std::ssize(fates_)) {
      const Fate if_long = name.starts_with(stop_mark) ? Fate::stopped : Fate::kept;
      const bool is_short = name.starts_with(short_mark);
      const Fate if_short = is_short && begins_with_emoji(name.substr(1)) ? Fate::emoji : Fate::too_short;
      fates_.push_back(is_short ? if_short : if_long);
    }
    return term;
  }

  /// Only the stop lists of these `languages` apply.
  StringId term_of(std::string_view form, LanguageSet languages = every_language) {
    if (has_finished_forms_) {
      return marked_term(finished_mark, form);
    }
    if (const std::string_view key = folding_.plain_key(form); !key.empty()) {
      return is_listed(key, languages) ? marked_term(stop_mark, key) : term_of_key(key);
    }
    const std::string_view spelling = folding_.spelling(form);
    if (spelling.find('_') == std::string_view::npos || !folding_.is_long_enough(spelling)) {
      return term_of_word(spelling, languages);
    }
    std::vector<StringId> terms;
    for (const std::string& part : parts_of(std::string(spelling), '_')) {
      terms.push_back(term_of_word(folding_.spelling(part), languages));
    }
    return term_of_phrase(terms);
  }

  /// It is also the term of those words typed with underscores between them.
  StringId term_of_phrase(std::span<const StringId> terms) {
    std::vector<std::string_view> parts(terms.size());
    std::ranges::transform(terms, parts.begin(), [&](StringId term) {
      const std::string_view part = terms_[term];
      return part.substr(part.starts_with(stop_mark) || part.starts_with(short_mark) ? 1 : 0);
    });
    return term_named(phrase_of(parts));
  }

  /// The terms that start as this does, and its own, but for stop words and those that are too short.
  [[nodiscard]] std::vector<StringId> terms_starting(std::string_view start) {
    const std::string key(folding_.key(folding_.spelling(start)));
    const StringId own = term_of(start);
    std::vector<StringId> found;
    for (StringId term = 0; term < size(); ++term) {
      if ((term == own || terms_[term].starts_with(key)) && fate(term) == Fate::kept) {
        found.push_back(term);
      }
    }
    return found;
  }

  [[nodiscard]] std::string spelling(std::string_view form) {
    return std::string(has_finished_forms_ ? form : folding_.spelling(form));
  }

  static std::vector<std::string> parts_of(std::string form, char separator) {
    std::ranges::replace(form, separator, ' ');
    return split_at_blanks(form);
  }

 private:
  // No form starts with these. They keep a stop word apart from a stem that is spelled like it.
  static constexpr char short_mark = '\t';
  static constexpr char stop_mark = ' ';
  static constexpr char finished_mark = '\v';

  bool is_listed(std::string_view key, LanguageSet languages) {
    const StringId place = listed_.find(folding_.key_in_list(key));
    return place != no_string && (at(listed_by_, place) & languages) != 0;
  }

  /// Tells the stemmer of each word in the recipe's spellings, and of the stem that it had.
  void stem_again(const TextRecipe& recipe) {
    std::vector<SavedStem> saved;
    for (const auto& [term, spelling] : recipe.spellings) {
      const std::vector<std::string> stems = parts_of(term, '_');
      const std::vector<std::string> words = parts_of(spelling, '_');
      for (std::size_t i = 0; i < words.size() && stems.size() == words.size(); ++i) {
        const std::string key(folding_.key(words[i]));
        if (folding_.is_long_enough(words[i]) && (stems[i] != key || !is_listed(key, every_language))) {
          saved.push_back({key, stems[i]});
        }
      }
    }
    stems_->keep(saved);  // NOLINT(bugprone-unchecked-optional-access): the caller has made it
  }

  /// True for "est-ce" and "кто-нибудь". In English such a compound is a word of its own, as "well-being" is.
  bool has_only_listed_parts(std::string_view spelling, LanguageSet languages) {
    const std::vector<std::string> parts = parts_of(std::string(spelling), '-');
    return parts.size() > 1 && std::ranges::all_of(parts, [&](const std::string& part) {
             return is_listed(folding_.key(part), languages);
           });
  }

  StringId marked_term(char mark, std::string_view key) { return term_named(name_.assign(1, mark).append(key)); }

  StringId term_of_word(std::string_view spelling, LanguageSet languages) {
    const bool has_listed_parts =
        joins_particles_ && spelling.find('-') != std::string_view::npos && has_only_listed_parts(spelling, languages);
    const std::string_view key = folding_.key(spelling);
    if (has_listed_parts || is_listed(key, languages)) {
      return marked_term(stop_mark, key);
    }
    return folding_.is_long_enough(spelling) ? term_of_key(key) : marked_term(short_mark, key);
  }

  StringId term_of_key(std::string_view key) { return stems_ ? term_named(stems_->of(key)) : term_named(key); }

  Folding folding_;
  bool has_finished_forms_;
  bool joins_particles_;
  std::optional<Stems> stems_;
  StringTable listed_;
  std::vector<LanguageSet> listed_by_;
  StringTable terms_;
  std::vector<Fate> fates_;
  std::string name_;
};

}  // namespace kedge::detail
