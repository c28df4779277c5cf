#pragma once

// From a form, as the text has it, to its spelling in the vocabulary and to the key that it is matched by.

#include <unicode/casemap.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "kedge/core/strings/blanks.hpp"
#include "kedge/corpus/text_settings.hpp"
#include "kedge/text/languages.hpp"
#include "kedge/text/splitting/characters.hpp"

namespace kedge::detail {

inline void lower_case(std::string_view form, bool is_turkic, std::string& lower) {
  if (!is_turkic && std::ranges::all_of(form, [](char c) { return is_ascii(c); })) {
    lower.resize(form.size());
    std::ranges::transform(form, lower.begin(), [](char c) { return ascii_lower(c); });
    return;
  }
  lower.resize(2 * form.size());
  UErrorCode status = U_ZERO_ERROR;
  const std::int32_t size =
      icu::CaseMap::utf8ToLower(is_turkic ? "tr" : "", 0, form.data(), static_cast<std::int32_t>(form.size()),
                                lower.data(), static_cast<std::int32_t>(lower.size()), nullptr, status);
  require_icu(status, "change case");
  lower.resize(static_cast<std::size_t>(size));
  // Outside Turkish, İ keeps its dot as a second one.
  for (std::size_t dot = 0; (dot = lower.find("i\u0307", dot)) != std::string::npos;) {
    lower.erase(++dot, 2);
  }
}

/// The letter that writers use alike with this one, or 0 for a mark that they often leave out. Accents that tell words
/// apart stay, and so does ß.
constexpr UChar32 folded(UChar32 c) {
  constexpr std::u16string_view variants = u"ёςάέήίόύώϊϋΐΰşţأإآٱیىک";
  constexpr std::u16string_view ordinary = u"еσαεηιουωιυιυșțااااييك";
  const bool is_vowel_point = (c >= 0x591 && c <= 0x5c7) || (c >= 0x64b && c <= 0x65f) || c == 0x670;
  if (is_vowel_point || c == 0x640 || c == 0x200c || c == 0x301) {  // stretching, the non-joiner, stress
    return 0;
  }
  const bool is_ordinary = c < 0x15f || (c > 0x3ce && c < 0x451) || c > 0x6cc;
  const std::size_t found = is_ordinary ? std::string_view::npos : variants.find(static_cast<char16_t>(c));
  return found == std::string_view::npos ? c : static_cast<UChar32>(ordinary[found]);
}

/// Hyphens within a word go too, so that "e-mail" is "email", but not between digits.
inline void fold(std::string_view spelling, bool is_turkic, std::string& key) {
  key.clear();
  const char* copied = spelling.data();
  for (std::string_view rest = spelling; !rest.empty();) {
    const char* const begin = rest.data();
    const UChar32 c = take_character(rest);
    const bool is_inner_hyphen = c == '-' && begin != spelling.data() && !rest.empty() &&
                                 !(is_ascii_digit(begin[-1]) && is_ascii_digit(rest.front()));
    // Snowball's Turkish needs its own ş.
    const UChar32 letter = is_turkic && c == u'ş' ? c : folded(c);
    const UChar32 plain = is_inner_hyphen ? 0 : letter;
    if (plain != c || c == u'œ') {
      key.append(copied, begin);
      copied = rest.data();
      if (c == u'œ') {
        key += "oe";
      } else if (plain != 0) {
        append_character(plain, key);
      }
    }
  }
  key.append(copied, spelling.data() + spelling.size());
}

/// Whether a word starts with one of `elided` and an apostrophe, in either case.
inline bool is_elided(std::string_view word, const std::vector<std::string>& elided) {
  const std::string_view prefix = word.substr(0, word.find('\''));
  return prefix.size() + 1 < word.size() && std::ranges::any_of(elided, [&](const std::string& each) {
           return std::ranges::equal(prefix, each, {}, ascii_lower);
         });
}

/// The rules of a text's languages. What it returns is valid until the same function is called again.
class Folding {
 public:
  Folding(const TextSettings& settings, const std::vector<std::string>& codes)
      : settings_(settings), is_turkic_(!codes.empty() && language_named(codes.front()).is_turkic) {
    for (const std::string& code : codes) {
      const std::vector<std::string> more = split_at_blanks(language_named(code).elided);
      elided_.insert(elided_.end(), more.begin(), more.end());
    }
  }

  /// In lower case, and without what an apostrophe attaches to it.
  std::string_view spelling(std::string_view form) {
    std::string_view word = settings_.keep_case ? form : lower(form);
    if (settings_.splitting == Splitting::blanks || word.find('\'') == std::string_view::npos) {
      return word;
    }
    while (is_elided(word, elided_)) {
      word.remove_prefix(word.find('\'') + 1);
    }
    const std::size_t last = word.rfind('\'');
    const bool is_ending = word.ends_with("'s") || (is_turkic_ && word.find('_', last) == std::string_view::npos);
    return is_ending ? word.substr(0, last) : word;
  }

  std::string_view key(std::string_view spelling) {
    fold(spelling, is_turkic_, key_);
    return key_;
  }

  /// A short cut. If the form is only letters that map one by one, and is long enough, it gives `key(spelling(form))`.
  /// Otherwise it gives nothing.
  std::string_view plain_key(std::string_view form) {
    plain_.resize(form.size());
    char* out = plain_.data();
    int length = 0;
    for (; !form.empty(); ++length) {
      const UChar32 c = take_character(form);
      if (c >= std::ssize(plain_letters_)) {
        return {};
      }
      Letter& letter = at(plain_letters_, c);
      letter = letter.size < 0 ? plain_letter(c) : letter;
      if (letter.size == 0) {
        return {};
      }
      out[letter.size - 1] = letter.last;
      out[0] = letter.first;
      out += letter.size;
    }
    return length >= settings_.min_length ? plain_ : std::string_view();
  }

  /// The key to look for in a built-in list. Where case is kept, "The" is a stop word and "US" is not.
  std::string_view key_in_list(std::string_view key) {
    return settings_.keep_case && (key.size() < 2 || !is_ascii_upper(key[1])) ? lower(key, list_key_) : key;
  }

  [[nodiscard]] bool is_long_enough(std::string_view spelling) const {
    bool has_content = false;
    for (int length = 1; !spelling.empty(); ++length) {
      const UChar32 c = take_character(spelling);
      has_content = has_content || u_isalpha(c) != 0 || (settings_.keep_numbers && u_isdigit(c) != 0);
      if ((has_content && length >= settings_.min_length) || is_ideograph(c) || is_korean_syllable(c)) {
        return true;
      }
    }
    return false;
  }

 private:
  /// A letter's key in UTF-8. Its size is 0 if there is no short cut, and negative until that is known.
  struct Letter {
    std::int8_t size = -1;
    char first = 0;
    char last = 0;
  };

  [[gnu::noinline]] Letter plain_letter(UChar32 c) {
    std::string letter;
    append_character(c, letter);
    const std::string_view its = key(spelling(letter));
    const bool is_plain = u_isalpha(c) != 0 && its.size() == letter.size();
    return is_plain ? Letter{static_cast<std::int8_t>(its.size()), its.front(), its.back()} : Letter{0};
  }

  std::string_view lower(std::string_view form) { return lower(form, lower_); }

  std::string_view lower(std::string_view form, std::string& buffer) const {
    lower_case(form, is_turkic_, buffer);
    return buffer;
  }

  const TextSettings& settings_;
  bool is_turkic_;
  std::vector<std::string> elided_;
  std::array<Letter, 0x800> plain_letters_{};
  std::string plain_;
  std::string lower_;
  std::string key_;
  std::string list_key_;
};

}  // namespace kedge::detail
