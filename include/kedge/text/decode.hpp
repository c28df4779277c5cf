#pragma once

#include <unicode/ucnv.h>

#include <algorithm>
#include <array>
#include <functional>
#include <memory>
#include <string>
#include <utility>

#include "kedge/core/os/spool.hpp"
#include "kedge/core/strings/printable.hpp"
#include "kedge/corpus/disk_corpus.hpp"
#include "kedge/io/scanner.hpp"
#include "kedge/io/source.hpp"
#include "kedge/text/icu_calls.hpp"

namespace kedge::detail {

/// Turns bytes into UTF-8. `encoding` is any name that ICU knows.
class Decoder {
 public:
  using Take = std::function<void(std::string_view)>;

  Decoder(std::string name, std::string encoding) : name_(std::move(name)), encoding_(std::move(encoding)) {
    const UErrorCode opened = call_icu(0, [&](UErrorCode& status) {
      from_.adoptInstead(ucnv_open(encoding_.c_str(), &status));
      to_.adoptInstead(ucnv_open("UTF-8", &status));
      ucnv_setToUCallBack(from_.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
    });
    require(U_SUCCESS(opened) != 0 && !encoding_.empty(), "the encoding ", excerpt(encoding_),
            " is unknown; try UTF-8, UTF-16 or windows-1252");
  }

  /// No piece is empty, or longer than a stream's buffer.
  void add(std::string_view bytes, bool is_last, const Take& take) {
    if (!bytes.empty() && std::exchange(is_at_start_, false)) {
      check_byte_order(bytes);
    }
    const char* next = bytes.data();
    for (UErrorCode status = U_BUFFER_OVERFLOW_ERROR; status == U_BUFFER_OVERFLOW_ERROR;) {
      status = U_ZERO_ERROR;
      char* end = piece_.data();
      ucnv_convertEx(to_.getAlias(), from_.getAlias(), &end, piece_.data() + piece_.size(), &next,
                     bytes.data() + bytes.size(), pivot_.data(), &pivot_read_, &pivot_write_,
                     pivot_.data() + pivot_.size(), 0, is_last ? 1 : 0, &status);
      const std::string_view piece(piece_.data(), end);
      check(piece, U_SUCCESS(status) != 0 || status == U_BUFFER_OVERFLOW_ERROR);
      if (!piece.empty()) {
        take(piece);
      }
    }
  }

  /// A text of its own, which errors call `name`.
  std::string whole(std::string_view bytes, std::string name) {
    name_ = std::move(name);
    ucnv_reset(from_.getAlias());
    ucnv_reset(to_.getAlias());
    pivot_read_ = pivot_write_ = pivot_.data();
    line_feeds_ = returns_ = 0;
    is_at_start_ = true;
    std::string text;
    add(bytes.empty() ? "" : bytes, true, [&](std::string_view piece) { text += piece; });
    return text;
  }

 private:
  /// Without a mark ICU assumes big-endian, which few files are. A zero first is taken as a sign of it.
  void check_byte_order(std::string_view start) const {
    const UConverterType type = ucnv_getType(from_.getAlias());
    const bool is_clear = start.starts_with('\0') || start.starts_with("\xff\xfe") || start.starts_with("\xfe\xff");
    const char* const form = type == UCNV_UTF16 ? "UTF-16" : "UTF-32";
    require(is_clear || (type != UCNV_UTF16 && type != UCNV_UTF32), name_,
            " has no byte-order mark; set the encoding (`encoding`) to ", form, "LE, or ", form,
            "BE if it is big-endian");
  }

  void check(std::string_view piece, bool is_valid) {
    // No text has a zero or U+0A00. UTF-16 read as bytes is full of the one, and has the other for its line feeds if
    // its byte order is mistaken.
    const std::size_t wrong = std::min(piece.find('\0'), piece.find("\xe0\xa8\x80"));
    count_lines(piece.substr(0, wrong));
    if (is_valid && wrong == std::string_view::npos) {
      return;
    }
    if (wrong == std::string_view::npos) {
      count_lines(std::u16string_view(pivot_read_, pivot_write_));
    }
    fail(name_, ':', 1 + (line_feeds_ > 0 ? line_feeds_ : returns_), ": this is not ", encoding_, " text",
         wrong != std::string_view::npos && piece[wrong] == '\0' ? ", as it has a zero byte" : "",
         "; set the encoding (`encoding`) to the one it was saved in, such as windows-1252, windows-1251 or UTF-16LE");
  }

  template <class Text>
  void count_lines(Text text) {
    line_feeds_ += std::ranges::count(text, '\n');
    returns_ += line_feeds_ > 0 ? 0 : std::ranges::count(text, '\r');
  }

  std::string name_;
  std::string encoding_;
  icu::LocalUConverterPointer from_;
  icu::LocalUConverterPointer to_;
  std::array<char, stream_buffer_bytes / 4> piece_{};
  /// Decoded, but not yet in UTF-8.
  std::array<UChar, 1024> pivot_{};
  UChar* pivot_read_ = pivot_.data();
  UChar* pivot_write_ = pivot_.data();
  Index line_feeds_ = 0;
  Index returns_ = 0;
  bool is_at_start_ = true;
};

/// Calls `take` with one piece of `source` after another, in UTF-8.
inline void decode(const Source& source, const std::string& encoding, const Decoder::Take& take) {
  Decoder decoder(source.name(), encoding);
  for (bool is_last = false; !is_last;) {
    const std::string bytes = read_bytes(source, 1U << 20U);
    is_last = !source.stream().good();
    decoder.add(bytes, is_last, take);
  }
}

/// The whole of `source`, without a byte-order mark.
inline std::string decode(const Source& source, const std::string& encoding) {
  std::string text;
  decode(source, encoding, [&](std::string_view piece) { text += piece; });
  return text.erase(0, text.starts_with("\xef\xbb\xbf") ? 3 : 0);
}

/// `source` in UTF-8, decoded as it is read.
inline Source decoding(const Source& source, const std::string& encoding) {
  auto pull = [source, decoder = std::make_shared<Decoder>(source.name(), encoding), held = std::string(),
               taken = std::size_t{0}, is_last = false](std::span<char> out) mutable {
    while (taken == held.size() && !is_last) {
      held.clear();
      taken = 0;
      const std::string bytes = read_bytes(source, stream_buffer_bytes);
      is_last = !source.stream().good();
      decoder->add(bytes, is_last, [&](std::string_view piece) { held += piece; });
    }
    const std::size_t size = held.copy(out.data(), out.size(), taken);
    taken += size;
    return size;
  };
  return {std::make_shared<PullStream>(std::move(pull)), source.name()};
}

/// Text in UTF-8 that can be scanned many times. It is in a scratch file if it is long, or if its corpus will be.
class DecodedText {
 public:
  DecodedText(const Source& source, const std::string& encoding, InMemory /*place*/)
      : DecodedText(source, encoding, Spool()) {}

  DecodedText(const Source& source, const std::string& encoding, const OnDisk& place)
      : DecodedText(source, encoding, Spool(place.folder, 0)) {}

  [[nodiscard]] const std::string& name() const { return name_; }
  /// Whether it came in UTF-8 with no byte-order mark. Any other table is likely to be from Excel.
  [[nodiscard]] bool is_plain_utf8() const { return is_plain_utf8_; }

  /// From the first line. It must not outlive the text.
  [[nodiscard]] Source open() const {
    const auto pull = [this, offset = std::int64_t{0}](std::span<char> out) mutable {
      const std::size_t size = bytes_.read(offset, out);
      offset += static_cast<std::int64_t>(size);
      return size;
    };
    return {std::make_shared<PullStream>(pull), name_};
  }

 private:
  DecodedText(const Source& source, const std::string& encoding, Spool spool)
      : name_(source.name()), bytes_(std::move(spool)) {
    is_plain_utf8_ = ucnv_compareNames(encoding.c_str(), "UTF-8") == 0;
    decode(source, encoding, [&](std::string_view piece) {
      is_plain_utf8_ = is_plain_utf8_ && (bytes_.size() > 0 || !piece.starts_with("\xef\xbb\xbf"));
      bytes_.append(piece);
    });
  }

  std::string name_;
  Spool bytes_;
  bool is_plain_utf8_ = true;
};

}  // namespace kedge::detail
