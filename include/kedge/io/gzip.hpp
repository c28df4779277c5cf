#pragma once

// Needs zlib: link kedge::gzip.

#include <zlib.h>

#include <filesystem>
#include <istream>
#include <memory>
#include <streambuf>
#include <vector>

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

}  // namespace detail

/// A file for any reader, unpacked as it is read. zlib passes a file that is not compressed through unchanged.
inline Source open_gzip(const std::filesystem::path& path) {
  return {std::make_shared<detail::GzipStream>(path), path.string()};
}

}  // namespace kedge
