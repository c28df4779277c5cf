#pragma once

#include "kedge/core/error.hpp"

namespace kedge {
namespace detail {

KEDGE_FUNC std::string excerpt(std::string_view text) {
  constexpr std::size_t longest = 40;
  return concat('\'', printable(text.substr(0, longest)), text.size() > longest ? "...'" : "'");
}

KEDGE_FUNC std::string excerpts(std::span<const std::string> texts) {
  std::string list;
  for (const std::string& text : texts) {
    list.append(list.empty() ? "" : ", ").append(excerpt(text));
  }
  return list;
}

}  // namespace detail

KEDGE_FUNC std::string printable(std::string_view text) {
  std::string shown;
  const auto spell = [&](unsigned byte) {
    constexpr std::string_view digits = "0123456789abcdef";
    shown += {'\\', 'x', digits[byte / 16], digits[byte % 16]};
  };
  for (std::size_t i = 0; i < text.size(); ++i) {
    const unsigned byte = static_cast<unsigned char>(text[i]);
    const unsigned next = i + 1 < text.size() ? static_cast<unsigned char>(text[i + 1]) : 0U;
    if (byte < 0x20 || byte == 0x7f) {
      spell(byte);
    } else if (byte == 0xc2 && next >= 0x80 && next < 0xa0) {  // the C1 controls, in UTF-8
      spell(byte);
      spell(next);
      ++i;
    } else {
      shown += text[i];
    }
  }
  return shown;
}

}  // namespace kedge
