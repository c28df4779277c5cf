#pragma once

#include <unicode/brkiter.h>
#include <unicode/normalizer2.h>

#include <algorithm>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kedge/text/splitting/characters.hpp"

namespace kedge::detail {

/// A word as the text has it, in NFC.
struct BrokenWord {
  std::string form{};
  /// Whether anything but blanks stands before it.
  bool follows_mark = false;
};

struct BrokenText {
  std::vector<BrokenWord> words{};
  bool ends_in_mark = false;
};

/// The authority on where words end: ICU's rules and dictionaries, with a few changes. It serves one thread.
class WordBreaker {
 public:
  WordBreaker() {
    const auto load = [&](UErrorCode& status) {
      nfc_ = icu::Normalizer2::getNFCInstance(status);
      nfkc_ = icu::Normalizer2::getNFKCInstance(status);
      breaks_.reset(icu::BreakIterator::createWordInstance(icu::Locale::getRoot(), status));
    };
    require_icu(call_icu(0, load), "split words");
  }

  BrokenText by_words(std::string_view utf8) {
    icu::UnicodeString text = normalised(utf8);
    part_glued_words(text);
    find_boundaries(text);
    BrokenText broken;
    for (std::size_t i = 1; i < boundaries_.size(); ++i) {
      const std::int32_t begin = boundaries_[i - 1];
      while (i + 2 < boundaries_.size() && is_compound_at(text, i, begin)) {
        i += 2;
      }
      add_segment(text.tempSubStringBetween(begin, boundaries_[i]), broken);
    }
    return broken;
  }

  [[nodiscard]] BrokenText by_blanks(std::string_view utf8) const {
    const icu::UnicodeString text = normalised(utf8);
    BrokenText broken;
    for (std::int32_t begin = 0, end = 0; begin < text.length(); begin = ++end) {
      while (end < text.length() && !is_blank(text[end])) {
        ++end;
      }
      if (end > begin) {
        broken.words.push_back({utf8_of(text.tempSubStringBetween(begin, end))});
      }
    }
    return broken;
  }

  /// Whether a run of such characters is sure to be one word, and to stay as it is.
  [[nodiscard]] bool is_plain_letter(UChar32 c) const {
    return u_isalpha(c) != 0 && u_getIntPropertyValue(c, UCHAR_WORD_BREAK) == U_WB_ALETTER && !is_variant(c) &&
           !is_invisible(c) && !is_apostrophe(c) && nfc_->hasBoundaryBefore(c) != 0 &&
           u_getIntPropertyValue(c, UCHAR_NFC_QUICK_CHECK) == UNORM_YES;
  }

 private:
  static constexpr std::size_t most_marks = 30;

  static bool is_blank(UChar32 c) { return c <= ' ' || c == 0x200b || u_isUWhiteSpace(c) != 0; }
  static bool is_katakana(UChar32 c) { return c >= 0x30a1 && c <= 0x30fe && c != 0x30fb; }
  static bool is_apostrophe(UChar32 c) { return c == 0x2018 || c == 0x2019 || c == 0x2bc || c == 0xb4; }

  /// A zero-width space is a break, and Persian is spelled with the non-joiner.
  static bool is_invisible(UChar32 c) {
    return c >= 0xad && c != 0x200b && c != 0x200c && u_hasBinaryProperty(c, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) != 0;
  }

  /// A joiner makes one emoji of two, and a tone of skin makes no other.
  static bool is_seen(UChar32 c, const icu::UnicodeString& before, std::string_view after) {
    const bool is_tone = c >= 0x1f3fb && c <= 0x1f3ff;
    if ((c == 0x200d || is_tone) && is_emoji(before.char32At(before.length() - 1))) {
      return !is_tone && begins_with_emoji(after);
    }
    return !is_invisible(c);
  }

  /// Whether it is only another width or shape of ordinary characters. NFKC would go further: it glues footnote marks
  /// to words, and takes apart a Thai vowel that the dictionary needs whole.
  static bool is_variant(UChar32 c) {
    switch (u_getIntPropertyValue(c, UCHAR_DECOMPOSITION_TYPE)) {
      case U_DT_WIDE:
      case U_DT_NARROW:
      case U_DT_FONT:
      case U_DT_NOBREAK:
      case U_DT_SMALL:
      case U_DT_VERTICAL:
      case U_DT_INITIAL:
      case U_DT_MEDIAL:
      case U_DT_FINAL:
      case U_DT_ISOLATED:
        return true;
      default:
        return (c >= 0xfb00 && c <= 0xfb06) || c == 0x132 || c == 0x133 || c == 0x17f;  // ligatures, and the long s
    }
  }

  [[nodiscard]] icu::UnicodeString normalised(std::string_view utf8) const {
    icu::UnicodeString normal;
    const auto normalise = [&](UErrorCode& status) {
      icu::UnicodeString plain;
      icu::UnicodeString ordinary;
      std::size_t marks = 0;
      for (std::string_view rest = utf8; !rest.empty();) {
        const UChar32 c = take_character(rest);
        // No language stacks so many, and putting them in order takes quadratic time.
        if (c >= 0x300 && nfc_->hasBoundaryBefore(c) == 0) {
          ++marks;
        } else if (!is_invisible(c)) {
          marks = 0;
        }
        if (marks > most_marks) {
          continue;
        }
        if (is_apostrophe(c)) {
          plain.append(u'\'');
        } else if (c == 0x2010 || c == 0x2011) {
          plain.append(u'-');
        } else if (c >= 0x80 && is_variant(c) && nfkc_->getDecomposition(c, ordinary) != 0) {
          plain.append(ordinary);
        } else if (is_seen(c, plain, rest)) {
          plain.append(c);
        }
      }
      normal = nfc_->normalize(plain, status);
      status = plain.isBogus() != 0 || normal.isBogus() != 0 ? U_MEMORY_ALLOCATION_ERROR : status;
    };
    require_icu(call_icu(utf8.size(), normalise), "normalise text");
    return normal;
  }

  /// ICU's versions differ on @ and the colon. A full stop joins only digits, or single letters as in "U.S.".
  static void part_glued_words(icu::UnicodeString& text) {
    // Past either end there is U+FFFF, which is neither.
    const auto is_letter = [&](std::int32_t i) { return u_isalpha(text[i]) != 0; };
    const auto is_digit = [&](std::int32_t i) { return u_isdigit(text[i]) != 0; };
    for (std::int32_t i = 0; i < text.length(); ++i) {
      const auto is_in_number = [&] { return is_digit(i - 1) && is_digit(i + 1); };
      const auto is_in_initials = [&] {
        return is_letter(i - 1) && is_letter(i + 1) && !is_letter(i - 2) && !is_letter(i + 2);
      };
      const bool is_glue = text[i] == u'.' && !is_in_number() && !is_in_initials();
      if (is_glue || text[i] == u'@' || text[i] == u':') {
        text.setCharAt(i, u'!');
      }
    }
  }

  void find_boundaries(const icu::UnicodeString& text) {
    boundaries_.assign(1, 0);
    // No call has a status.
    call_icu(static_cast<std::size_t>(text.length()), [&](UErrorCode& /*status*/) {
      breaks_->setText(text);
      for (std::int32_t end = breaks_->next(); end != icu::BreakIterator::DONE; end = breaks_->next()) {
        // The dictionary knows few loanwords, and cuts the others into syllables.
        if (!is_katakana(text[end - 1]) || !is_katakana(text[end])) {
          boundaries_.push_back(end);
        }
      }
    });
    require(boundaries_.back() == text.length(), "ICU did not split all of a text");
  }

  /// Whether boundary i has a lone hyphen that joins two words, as in "x-ray" and "covid-19".
  [[nodiscard]] bool is_compound_at(const icu::UnicodeString& text, std::size_t i, std::int32_t begin) const {
    const std::int32_t hyphen = boundaries_[i];
    const auto can_join = [](UChar32 c) {
      return (U_GET_GC_MASK(c) & (U_GC_L_MASK | U_GC_M_MASK | U_GC_ND_MASK)) != 0 && !is_unspaced(c);
    };
    return text[hyphen] == u'-' && boundaries_[i + 1] == hyphen + 1 && u_isalnum(text.char32At(begin)) != 0 &&
           can_join(text.char32At(hyphen - 1)) && can_join(text.char32At(hyphen + 1));
  }

  static void add_segment(const icu::UnicodeString& segment, BrokenText& broken) {
    const auto is_edge = [&](std::int32_t i) {
      return segment[i] == u'_' || segment[i] == u'\'' || segment[i] == 0x200c;
    };
    std::int32_t begin = 0;
    std::int32_t end = segment.length();
    for (; begin < end && is_edge(begin); ++begin) {
    }
    for (; begin < end && is_edge(end - 1); --end) {
    }
    bool is_word = false;
    for (std::int32_t i = begin; i < end && !is_word; ++i) {
      is_word = u_isalnum(segment.char32At(i)) != 0 || is_ideograph(segment.char32At(i));
    }
    if (!is_word) {
      if (is_emoji(segment.char32At(0))) {
        broken.words.push_back({utf8_of(segment), true});
      }
      broken.ends_in_mark = broken.ends_in_mark || !is_blank(segment[0]);
      return;
    }
    broken.words.push_back({utf8_of(segment.tempSubStringBetween(begin, end)), broken.ends_in_mark || begin > 0});
    broken.ends_in_mark = end < segment.length();
  }

  const icu::Normalizer2* nfc_ = nullptr;
  const icu::Normalizer2* nfkc_ = nullptr;
  std::unique_ptr<icu::BreakIterator> breaks_;
  std::vector<std::int32_t> boundaries_;
};

}  // namespace kedge::detail
