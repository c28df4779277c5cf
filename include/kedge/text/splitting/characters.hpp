#pragma once

#include <unicode/uchar.h>
#include <unicode/unistr.h>
#include <unicode/ustring.h>
#include <unicode/utf8.h>

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "kedge/core/strings/ascii.hpp"
#include "kedge/text/icu_calls.hpp"

namespace kedge::detail {

/// Takes the first character off some UTF-8, which is not empty. Bad bytes give U+FFFD.
[[gnu::always_inline]] inline UChar32 take_character(std::string_view& text) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  std::size_t size = 0;
  UChar32 c = 0;
  U8_NEXT_OR_FFFD(bytes, size, text.size(), c);  // NOLINT(bugprone-inc-dec-in-conditions): ICU's macro
  text.remove_prefix(size);
  return c;
}

inline void append_character(UChar32 c, std::string& text) {
  std::array<std::uint8_t, U8_MAX_LENGTH> bytes{};
  std::uint8_t* const out = bytes.data();
  std::size_t size = 0;
  U8_APPEND_UNSAFE(out, size, static_cast<std::uint32_t>(c));
  text.append(reinterpret_cast<const char*>(out), size);
}

inline std::string utf8_of(const icu::UnicodeString& text) {
  // Three bytes hold any UTF-16 unit. ICU's toUTF8String would give nothing if it ran out of memory.
  std::string bytes(3 * static_cast<std::size_t>(text.length()), '\0');
  std::int32_t size = 0;
  UErrorCode status = U_ZERO_ERROR;
  u_strToUTF8WithSub(bytes.data(), 3 * text.length(), &size, text.getBuffer(), text.length(), 0xfffd, nullptr, &status);
  require_icu(status, "spell a word");
  bytes.resize(static_cast<std::size_t>(size));
  return bytes;
}

inline bool is_ideograph(UChar32 c) { return c >= 0x3000 && u_hasBinaryProperty(c, UCHAR_IDEOGRAPHIC) != 0; }
constexpr bool is_korean_syllable(UChar32 c) { return c >= 0xac00 && c <= 0xd7a3; }

/// Signs such as the one for copyright can be drawn as emoji, but seldom are.
inline bool is_emoji(UChar32 c) {
  return c >= 0x2190 && u_isalpha(c) == 0 &&
         (u_hasBinaryProperty(c, UCHAR_EXTENDED_PICTOGRAPHIC) != 0 ||
          u_hasBinaryProperty(c, UCHAR_REGIONAL_INDICATOR) != 0);
}

inline bool begins_with_emoji(std::string_view text) { return !text.empty() && is_emoji(take_character(text)); }

/// Whether it is a letter of a script that puts no blanks between words.
inline bool is_unspaced(UChar32 c) {
  constexpr UChar32 thai = 0xe00;
  const bool is_kana = c >= 0x3040 && c < 0x3100;
  return c >= thai &&
         (is_kana || is_ideograph(c) || u_getIntPropertyValue(c, UCHAR_LINE_BREAK) == U_LB_COMPLEX_CONTEXT);
}

/// Whether a link may hold the character. Chinese, Thai or Korean prose may stand against one with no blank.
inline bool is_spaced_letter(std::string_view character) {
  const UChar32 c = take_character(character);
  return (U_GET_GC_MASK(c) & (U_GC_L_MASK | U_GC_M_MASK | U_GC_ND_MASK)) != 0 && !is_unspaced(c) &&
         !is_korean_syllable(c);
}

}  // namespace kedge::detail
