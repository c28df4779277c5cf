#pragma once

#include <unicode/ucnv.h>

#include <algorithm>
#include <array>
#include <functional>
#include <optional>
#include <sstream>
#include <string>

#include "kedge/core/printable.hpp"
#include "kedge/corpus/disk_corpus.hpp"
#include "kedge/io/scanner.hpp"
#include "kedge/io/source.hpp"

namespace kedge::detail {

/// Calls `take` with one piece of `source` after another, in UTF-8. `encoding` is any name that ICU knows.
inline void decode(const Source& source, const std::string& encoding,
                   const std::function<void(std::string_view)>& take) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUConverterPointer from(ucnv_open(encoding.c_str(), &status));
  const icu::LocalUConverterPointer to(ucnv_open("UTF-8", &status));
  ucnv_setToUCallBack(from.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
  require(!encoding.empty() && U_SUCCESS(status) != 0, "the encoding ", excerpt(encoding),
          " is unknown; try UTF-8, UTF-16 or windows-1252");

  std::array<char, 16384> piece{};
  std::array<UChar, 1024> pivot{};
  UChar* pivot_read = pivot.data();
  UChar* pivot_write = pivot.data();
  Index line = 1;
  for (bool is_last = false; !is_last;) {
    const std::string bytes = read_bytes(source, 1U << 20U);
    const char* next = bytes.data();
    is_last = !source.stream().good();
    do {
      status = U_ZERO_ERROR;
      char* end = piece.data();
      ucnv_convertEx(to.getAlias(), from.getAlias(), &end, piece.data() + piece.size(), &next,
                     bytes.data() + bytes.size(), pivot.data(), &pivot_read, &pivot_write, pivot.data() + pivot.size(),
                     0, is_last ? 1 : 0, &status);
      // Text has no zero characters, but UTF-16 read as anything else is full of them.
      char* const zero = std::find(piece.data(), end, '\0');
      line += std::count(piece.data(), zero, '\n');
      require(
          (U_SUCCESS(status) != 0 || status == U_BUFFER_OVERFLOW_ERROR) && zero == end, source.name(), ':', line,
          ": this is not ", encoding, " text", zero != end ? ", as it has a zero byte" : "",
          "; set the encoding (--encoding) to the one it was saved in, such as windows-1252, windows-1251 or UTF-16");
      take({piece.data(), end});
    } while (status == U_BUFFER_OVERFLOW_ERROR);
  }
}

/// The whole of `source`, without a byte-order mark.
inline std::string decode(const Source& source, const std::string& encoding) {
  std::string text;
  decode(source, encoding, [&](std::string_view piece) { text += piece; });
  return text.erase(0, text.starts_with("\xef\xbb\xbf") ? 3 : 0);
}

/// Text in UTF-8 that can be scanned many times, kept where its corpus will be.
class DecodedText {
 public:
  DecodedText(const Source& source, const std::string& encoding, InMemory /*place*/) : name_(source.name()) {
    decode(source, encoding, [&](std::string_view piece) { memory_ << piece; });
  }

  DecodedText(const Source& source, const std::string& encoding, const OnDisk& place) : name_(source.name()) {
    ScratchFile& file = file_.emplace(place.folder);
    std::int64_t end = 0;
    decode(source, encoding, [&](std::string_view piece) { end = file.write(end, std::span(piece)); });
  }

  /// From the first line. It ends the use of any earlier one.
  Scanner scan() {
    memory_.clear();
    return {file_ ? file_->rewound() : memory_.seekg(0), name_};
  }

 private:
  std::string name_;
  std::stringstream memory_;
  std::optional<ScratchFile> file_;
};

}  // namespace kedge::detail
