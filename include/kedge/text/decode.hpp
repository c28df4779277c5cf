#pragma once

#include <unicode/ucnv.h>

#include <algorithm>
#include <array>
#include <limits>
#include <string>

#include "kedge/io/printable.hpp"
#include "kedge/io/source.hpp"

namespace kedge::detail {

/// The whole of `source` in UTF-8, without a byte-order mark. `encoding` is any name that ICU knows.
inline std::string decode(const Source& source, const std::string& encoding) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUConverterPointer from(ucnv_open(encoding.c_str(), &status));
  const icu::LocalUConverterPointer to(ucnv_open("UTF-8", &status));
  ucnv_setToUCallBack(from.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
  require(!encoding.empty() && U_SUCCESS(status) != 0, "the encoding ", excerpt(encoding),
          " is unknown; try UTF-8, UTF-16 or windows-1252");

  const std::string bytes = read_bytes(source, std::numeric_limits<std::uint64_t>::max());
  const char* next = bytes.data();
  std::string text;
  std::array<char, 16384> piece{};
  std::array<UChar, 1024> pivot{};
  UChar* pivot_read = pivot.data();
  UChar* pivot_write = pivot.data();
  do {
    status = U_ZERO_ERROR;
    char* end = piece.data();
    ucnv_convertEx(to.getAlias(), from.getAlias(), &end, piece.data() + piece.size(), &next,
                   bytes.data() + bytes.size(), pivot.data(), &pivot_read, &pivot_write, pivot.data() + pivot.size(), 0,
                   1, &status);
    text.append(piece.data(), end);
  } while (status == U_BUFFER_OVERFLOW_ERROR);

  // Text has no zero characters, but UTF-16 read as anything else is full of them.
  const auto zero = std::ranges::find(text, '\0');
  if (U_FAILURE(status) != 0 || zero != text.end()) {
    fail(source.name(), ':', std::count(text.begin(), zero, '\n') + 1, ": this is not ", encoding, " text",
         zero != text.end() ? ", as it has a zero byte" : "",
         "; set the encoding (--encoding) to the one it was saved in, such as windows-1252, windows-1251 or UTF-16");
  }
  if (text.starts_with("\xef\xbb\xbf")) {
    text.erase(0, 3);
  }
  return text;
}

}  // namespace kedge::detail
