#pragma once

#include <unicode/brkiter.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include <memory>
#include <string>
#include <string_view>
#include <unordered_set>
#include <utility>
#include <vector>

#include "kedge/core/error.hpp"
#include "kedge/corpus/text_settings.hpp"
#include "kedge/text/splitting/characters.hpp"

namespace kedge::detail {

inline void require_splittable(std::string_view text) {
  constexpr std::size_t longest = std::size_t{1} << 28U;
  require(text.size() < longest, "a document is longer than ", longest >> 20U, " MiB");
}

/// Splits UTF-8 text exactly as release 1.0 did, for the models that it saved and those fitted to counts. Words come
/// out case-folded and in NFC. It serves one thread.
class Tokenizer {
 public:
  explicit Tokenizer(TextSettings settings) : settings_(std::move(settings)) {
    require_at_least("min_length", settings_.min_length, 1);
    const auto load = [&](UErrorCode& status) {
      nfc_ = icu::Normalizer2::getNFCInstance(status);
      breaks_.reset(icu::BreakIterator::createWordInstance(icu::Locale::getRoot(), status));
    };
    require_icu(call_icu(0, load), "split words");
    for (const std::string& word : settings_.stop_words) {
      stop_words_.insert(spelling(normalised(word)));
    }
  }

  /// Calls `visit(word)` for each word that the settings keep.
  template <class Visit>
  void for_each_word(std::string_view text, const Visit& visit) {
    const icu::UnicodeString clean = normalised(text);
    for (std::int32_t begin = 0; const std::int32_t end : boundaries_of(clean)) {
      if (const icu::UnicodeString token = clean.tempSubStringBetween(std::exchange(begin, end), end); is_word(token)) {
        if (const std::string word = spelling(token); !stop_words_.contains(word)) {
          visit(word);
        }
      }
    }
  }

 private:
  const std::vector<std::int32_t>& boundaries_of(const icu::UnicodeString& text) {
    boundaries_.clear();
    // No call has a status.
    call_icu(static_cast<std::size_t>(text.length()), [&](UErrorCode& /*status*/) {
      breaks_->setText(text);
      for (std::int32_t end = breaks_->next(); end != icu::BreakIterator::DONE; end = breaks_->next()) {
        boundaries_.push_back(end);
      }
    });
    require((boundaries_.empty() ? 0 : boundaries_.back()) == text.length(), "ICU did not split all of a text");
    return boundaries_;
  }

  [[nodiscard]] icu::UnicodeString normalised(std::string_view utf8) const {
    require_splittable(utf8);
    icu::UnicodeString plain;
    const auto normalise = [&](UErrorCode& status) {
      const auto text = icu::UnicodeString::fromUTF8({utf8.data(), static_cast<std::int32_t>(utf8.size())});
      plain = nfc_->normalize(visible(text), status);
      if (!settings_.keep_case) {
        plain = nfc_->normalize(plain.foldCase(), status);
      }
      if (text.isBogus() != 0 || plain.isBogus() != 0) {
        status = U_MEMORY_ALLOCATION_ERROR;
      }
    };
    require_icu(call_icu(utf8.size(), normalise), "normalise text");
    return plain;
  }

  /// Soft hyphens and the like are invisible, and word processors curl apostrophes. A zero-width space is a break.
  [[nodiscard]] static icu::UnicodeString visible(const icu::UnicodeString& text) {
    icu::UnicodeString plain(text.length(), 0, 0);
    for (std::int32_t i = 0; i < text.length() && plain.isBogus() == 0; i = text.moveIndex32(i, 1)) {
      if (const UChar32 c = text.char32At(i); c == 0x2019) {
        plain.append(u'\'');
      } else if (c < 0xad || c == 0x200b || u_hasBinaryProperty(c, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) == 0) {
        plain.append(c);
      }
    }
    return plain;
  }

  [[nodiscard]] static std::int32_t stem_length(const icu::UnicodeString& token) {
    return token.length() - (token.endsWith(u"'s", 2) != 0 ? 2 : 0);
  }

  /// Without an English possessive.
  [[nodiscard]] static std::string spelling(const icu::UnicodeString& token) {
    return utf8_of(token.tempSubString(0, stem_length(token)));
  }

  [[nodiscard]] bool is_word(const icu::UnicodeString& token) const {
    bool has_content = false;
    int length = 0;
    for (std::int32_t i = 0; i < stem_length(token); i = token.moveIndex32(i, 1), ++length) {
      const UChar32 c = token.char32At(i);
      if (c >= 0x3000 && u_hasBinaryProperty(c, UCHAR_IDEOGRAPHIC) != 0) {
        return true;
      }
      has_content = has_content || u_isalpha(c) != 0 || (settings_.keep_numbers && u_isdigit(c) != 0);
    }
    return has_content && length >= settings_.min_length;
  }

  TextSettings settings_;
  const icu::Normalizer2* nfc_ = nullptr;
  std::unique_ptr<icu::BreakIterator> breaks_;
  std::unordered_set<std::string> stop_words_;
  std::vector<std::int32_t> boundaries_;
};

}  // namespace kedge::detail
