#pragma once

// A standard stream turns any exception into a flag, and some take a failed read for the end of the file. These two
// pass every failure on to their caller.

#include <functional>
#include <istream>
#include <locale>
#include <ostream>
#include <span>
#include <streambuf>
#include <string_view>
#include <utility>
#include <vector>

namespace kedge::detail {

inline constexpr std::size_t stream_buffer_bytes = std::size_t{1} << 16U;

/// Reads what a function supplies.
class PullStream : private std::streambuf, public std::istream {
 public:
  /// Fills the start of its argument and returns how much of it, which is 0 only at the end.
  using Pull = std::function<std::size_t(std::span<char>)>;

  explicit PullStream(Pull pull) : std::istream(this), pull_(std::move(pull)), buffer_(stream_buffer_bytes) {
    exceptions(std::ios::badbit);
  }

 private:
  std::streambuf::int_type underflow() override {
    using Traits = std::streambuf::traits_type;
    const std::size_t size = pull_(buffer_);
    setg(buffer_.data(), buffer_.data(), buffer_.data() + size);
    return size > 0 ? Traits::to_int_type(buffer_.front()) : Traits::eof();
  }

  Pull pull_;
  std::vector<char> buffer_;
};

/// Hands what is written to a function, in pieces of at most `stream_buffer_bytes`. Only `flush` hands over the last.
class PushStream : private std::streambuf, public std::ostream {
 public:
  using Push = std::function<void(std::string_view)>;

  explicit PushStream(Push push) : std::ostream(this), push_(std::move(push)), buffer_(stream_buffer_bytes) {
    setp(buffer_.data(), buffer_.data() + buffer_.size());
    std::ostream::imbue(std::locale::classic());
    exceptions(std::ios::badbit | std::ios::failbit);
  }

 private:
  int sync() override {
    push_({pbase(), pptr()});
    setp(buffer_.data(), buffer_.data() + buffer_.size());
    return 0;
  }

  std::streambuf::int_type overflow(std::streambuf::int_type character) override {
    using Traits = std::streambuf::traits_type;
    sync();
    return character == Traits::eof() ? Traits::not_eof(character) : sputc(Traits::to_char_type(character));
  }

  Push push_;
  std::vector<char> buffer_;
};

}  // namespace kedge::detail
