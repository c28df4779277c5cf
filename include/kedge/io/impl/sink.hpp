#pragma once

#include <deque>

#include "kedge/core/os/output_file.hpp"

namespace kedge {

struct FileSet::Files {
  std::deque<detail::OutputFile> list;
};

KEDGE_FUNC Sink::Sink(std::ostream& stream)
    : open_([&stream](const Writer& write) {
        write(stream);
        detail::require(!stream.flush().fail(), "cannot write to the stream");
      }) {}

KEDGE_FUNC Sink Sink::to_file(std::filesystem::path path) {
  return Sink([file = std::move(path)](const Writer& write) { detail::write_file(file, write); });
}

KEDGE_FUNC Sink FileSet::add(const std::filesystem::path& path) {
  files_ = files_ ? files_ : std::make_shared<Files>();
  return Sink([&file = files_->list.emplace_back(path)](const Sink::Writer& write) { file.write(write); });
}

KEDGE_FUNC void FileSet::commit() {
  if (files_) {
    detail::OutputFile::commit_together(files_->list);
  }
  files_.reset();
}

}  // namespace kedge
