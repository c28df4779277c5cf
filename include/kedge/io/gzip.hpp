#pragma once

// Needs zlib: link kedge::gzip.

#include <zlib.h>

#include <algorithm>
#include <filesystem>
#include <memory>
#include <new>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "kedge/core/error.hpp"
#include "kedge/core/os/streams.hpp"
#include "kedge/io/sink.hpp"
#include "kedge/io/source.hpp"

namespace kedge {
namespace detail {

inline constexpr int with_gzip_header = MAX_WBITS + 16;

/// Z_BUF_ERROR only says that zlib wants more input or room.
inline int checked_zlib(int code, const z_stream& state, const char* action, const std::string& name) {
  if (code == Z_MEM_ERROR) {
    throw std::bad_alloc();
  }
  require(code == Z_OK || code == Z_STREAM_END || code == Z_BUF_ERROR, "cannot ", action, ' ', name, ": ",
          state.msg != nullptr ? state.msg : zError(code));
  return code;
}

/// Unpacks one gzip member after another. zlib's own gzread ends in silence at a member that it does not recognise.
class Inflater {
 public:
  explicit Inflater(Source packed) : packed_(std::move(packed)), name_(packed_.name()) {
    checked_zlib(inflateInit2(&state_, with_gzip_header), state_, "read", name_);
  }
  ~Inflater() { inflateEnd(&state_); }
  Inflater(const Inflater&) = delete;
  Inflater& operator=(const Inflater&) = delete;

  /// For a `PullStream`.
  std::size_t pull(std::span<char> out) {
    if (has_input() && is_plain_) {
      const std::size_t size = rest_.copy(out.data(), out.size());
      rest_.remove_prefix(size);
      return size;
    }
    state_.next_out = reinterpret_cast<Bytef*>(out.data());
    state_.avail_out = static_cast<uInt>(out.size());
    while (state_.avail_out == out.size() && has_input() && (is_in_member_ || start_member())) {
      state_.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(rest_.data()));
      state_.avail_in = static_cast<uInt>(rest_.size());
      is_in_member_ = checked_zlib(inflate(&state_, Z_NO_FLUSH), state_, "read", name_) != Z_STREAM_END;
      rest_.remove_prefix(rest_.size() - state_.avail_in);
    }
    require(state_.avail_out < out.size() || !is_in_member_, name_, " is truncated: its compressed data end early");
    return out.size() - state_.avail_out;
  }

 private:
  bool has_input() {
    if (rest_.empty()) {
      const bool is_first = !std::exchange(has_begun_, true);
      rest_ = input_ = read_bytes(packed_, stream_buffer_bytes);
      is_plain_ = is_first ? !rest_.starts_with("\x1f\x8b") : is_plain_;
    }
    return !rest_.empty();
  }

  /// False if only zeros are left, with which tapes pad a file.
  bool start_member() {
    if (rest_.front() == '\x1f') {
      checked_zlib(inflateReset(&state_), state_, "read", name_);
      return true;
    }
    for (; has_input(); rest_ = {}) {
      require(rest_.find_first_not_of('\0') == std::string_view::npos, name_,
              " is damaged: its compressed data are followed by something else");
    }
    return false;
  }

  Source packed_;
  std::string name_;
  std::string input_;
  std::string_view rest_;
  z_stream state_{};
  bool has_begun_ = false;
  bool is_plain_ = false;
  bool is_in_member_ = false;
};

/// Compresses into a stream.
class Deflater {
 public:
  explicit Deflater(std::ostream& out) : out_(&out), buffer_(stream_buffer_bytes) {
    check(deflateInit2(&state_, Z_DEFAULT_COMPRESSION, Z_DEFLATED, with_gzip_header, 8, Z_DEFAULT_STRATEGY));
  }
  ~Deflater() { deflateEnd(&state_); }
  Deflater(const Deflater&) = delete;
  Deflater& operator=(const Deflater&) = delete;

  /// zlib counts in 32 bits, which the pieces of a `PushStream` fit.
  void compress(std::string_view piece, int mode) {
    state_.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(piece.data()));
    state_.avail_in = static_cast<uInt>(piece.size());
    do {
      state_.next_out = reinterpret_cast<Bytef*>(buffer_.data());
      state_.avail_out = static_cast<uInt>(buffer_.size());
      check(deflate(&state_, mode));
      out_->write(buffer_.data(), std::ssize(buffer_) - state_.avail_out);
    } while (state_.avail_out == 0);
  }

 private:
  void check(int code) const { checked_zlib(code, state_, "compress", "the output"); }

  std::ostream* out_;
  std::vector<char> buffer_;
  z_stream state_{};
};

}  // namespace detail

/// Opens a file for any reader, and unpacks it as it is read. A file that is not compressed passes through unchanged.
/// All its members are read. Include `kedge/io/gzip.hpp`, and link `kedge::gzip`.
inline Source open_gzip(const std::filesystem::path& path) {
  const auto inflater = std::make_shared<detail::Inflater>(Source(path));
  return {std::make_shared<detail::PullStream>([inflater](std::span<char> out) { return inflater->pull(out); }),
          path.string()};
}

/// Returns a sink that compresses what any writer writes, on its way to `sink`. Include `kedge/io/gzip.hpp`, and link
/// `kedge::gzip`.
inline Sink gzipped(Sink sink) {
  return Sink([sink = std::move(sink)](const Sink::Writer& write) {
    sink.write([&](std::ostream& out) {
      detail::Deflater deflater(out);
      detail::PushStream stream([&](std::string_view piece) { deflater.compress(piece, Z_NO_FLUSH); });
      write(stream);
      detail::require(stream.flush().good(), "cannot write to the stream");
      deflater.compress({}, Z_FINISH);
    });
  });
}

/// Returns a file for any writer, which is compressed as it is written. Include `kedge/io/gzip.hpp`, and link
/// `kedge::gzip`.
inline Sink create_gzip(const std::filesystem::path& path) { return gzipped(path); }

}  // namespace kedge
