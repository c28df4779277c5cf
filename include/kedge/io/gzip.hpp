#pragma once

// Needs zlib: link kedge::gzip.

#include <zlib.h>

#include <filesystem>
#include <istream>
#include <memory>
#include <streambuf>
#include <vector>

#include "kedge/io/sink.hpp"
#include "kedge/io/source.hpp"

namespace kedge {
namespace detail {

class GzipStream : private std::streambuf, public std::istream {
 public:
  explicit GzipStream(const std::filesystem::path& path)
      : std::istream(this), name_(path.string()), file_(open(path), gzclose), buffer_(1U << 18U) {
    // Otherwise the stream would swallow the message.
    exceptions(std::ios::badbit);
  }

 private:
  static gzFile open(const std::filesystem::path& path) {
    errno = 0;
    gzFile file = gzopen(path.string().c_str(), "rb");
    if (file == nullptr) {
      const std::string cause = last_system_error();
      detail::fail("cannot read ", path.string(), ": ", cause);
    }
    return file;
  }

  std::streambuf::int_type underflow() override {
    const int size = gzread(file_.get(), buffer_.data(), static_cast<unsigned>(buffer_.size()));
    int code = Z_OK;
    const char* message = gzerror(file_.get(), &code);
    require(code != Z_BUF_ERROR, name_, " is truncated: its compressed data end early");
    require(code == Z_OK, "cannot read ", message);
    setg(buffer_.data(), buffer_.data(), buffer_.data() + size);
    using Traits = std::streambuf::traits_type;
    return size > 0 ? Traits::to_int_type(buffer_.front()) : Traits::eof();
  }

  std::string name_;
  std::unique_ptr<gzFile_s, int (*)(gzFile)> file_;
  std::vector<char> buffer_;
};

/// Compresses what is written to it into another stream.
class Deflater : public std::streambuf {
 public:
  explicit Deflater(std::ostream& out) : out_(&out), buffer_(1U << 16U) {
    constexpr int with_gzip_header = MAX_WBITS + 16;
    require(deflateInit2(&state_, Z_DEFAULT_COMPRESSION, Z_DEFLATED, with_gzip_header, 8, Z_DEFAULT_STRATEGY) == Z_OK,
            "zlib cannot start");
  }
  ~Deflater() override { deflateEnd(&state_); }
  Deflater(const Deflater&) = delete;
  Deflater& operator=(const Deflater&) = delete;

  void finish() { compress(nullptr, 0, Z_FINISH); }

 private:
  std::streamsize xsputn(const char* text, std::streamsize size) override {
    compress(text, size, Z_NO_FLUSH);
    return size;
  }

  int_type overflow(int_type character) override {
    const char byte = traits_type::to_char_type(character);
    compress(&byte, 1, Z_NO_FLUSH);
    return character;
  }

  void compress(const char* text, std::streamsize size, int mode) {
    state_.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(text));
    state_.avail_in = static_cast<uInt>(size);
    do {
      state_.next_out = reinterpret_cast<Bytef*>(buffer_.data());
      state_.avail_out = static_cast<uInt>(buffer_.size());
      deflate(&state_, mode);
      out_->write(buffer_.data(), std::ssize(buffer_) - state_.avail_out);
    } while (state_.avail_out == 0);
  }

  std::ostream* out_;
  std::vector<char> buffer_;
  z_stream state_{};
};

}  // namespace detail

/// A file for any reader, unpacked as it is read. zlib passes a file that is not compressed through unchanged.
inline Source open_gzip(const std::filesystem::path& path) {
  return {std::make_shared<detail::GzipStream>(path), path.string()};
}

/// A file for any corpus writer, compressed as it is written.
inline Sink create_gzip(const std::filesystem::path& path) {
  return Sink([path](const Sink::Writer& write) {
    detail::write_file(path, [&](std::ostream& file) {
      detail::Deflater deflater(file);
      std::ostream stream(&deflater);
      write(stream);
      deflater.finish();
    });
  });
}

}  // namespace kedge
