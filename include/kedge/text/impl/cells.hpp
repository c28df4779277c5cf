#pragma once

#include <string>
#include <string_view>

#include "kedge/text/date_format.hpp"

namespace kedge {
namespace detail {

/// In NFC, with plain blanks, and without what cannot be seen. The joiners stay, as some scripts spell with them.
inline std::string spelling_of_cell(std::string_view cell) {
  std::string plain;
  bool needs_normalising = false;
  while (!cell.empty()) {
    const std::string_view before = cell;
    const UChar32 c = take_character(cell);
    if (c <= ' ' || (c >= 0x80 && u_isUWhiteSpace(c) != 0)) {
      plain += ' ';
    } else if (c < 0xad || c == 0x200c || c == 0x200d ||
               u_hasBinaryProperty(c, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) == 0) {
      plain += before.substr(0, before.size() - cell.size());
      needs_normalising = needs_normalising || c >= 0x300;
    }
  }
  if (needs_normalising) {
    icu::UnicodeString normal;
    const auto normalise = [&](UErrorCode& status) {
      if (const icu::Normalizer2* nfc = icu::Normalizer2::getNFCInstance(status); nfc != nullptr) {
        normal = nfc->normalize(icu::UnicodeString::fromUTF8(plain), status);
      }
    };
    require_icu(call_icu(plain.size(), normalise), "normalise a cell");
    plain = utf8_of(normal);
  }
  return std::string(without_padding(plain));
}

}  // namespace detail

KEDGE_FUNC CellRules unicode_cells() {
  static constexpr detail::UnicodeTools tools{detail::spelling_of_cell, detail::icu_time_reader, detail::date_advice};
  return {.unicode = &tools};
}

}  // namespace kedge
