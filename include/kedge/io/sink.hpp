#pragma once

#include <concepts>
#include <filesystem>
#include <functional>
#include <memory>
#include <ostream>
#include <utility>

namespace kedge {

/// A sink is where a writer writes: a file given by its path, or any stream. A file is replaced only once the new one
/// is whole.
class Sink {
 public:
  /// A function of this type writes the whole content to the stream that it is given.
  using Writer = std::function<void(std::ostream&)>;

  /// Makes a sink for the file at `path`. Nothing is opened until it is written.
  template <class Path>
    requires std::constructible_from<std::filesystem::path, const Path&>
  Sink(const Path& path) : Sink(to_file(std::filesystem::path(path))) {}

  /// Borrows `stream`, which must outlive the sink.
  Sink(std::ostream& stream);

  /// Makes a sink of your own. `open` must call its argument with a stream, and then finish that stream.
  explicit Sink(std::function<void(const Writer&)> open) : open_(std::move(open)) {}

  /// Calls `writer` with the stream. Throws if not all of the content was written.
  void write(const Writer& writer) const { open_(writer); }

 private:
  static Sink to_file(std::filesystem::path path);

  std::function<void(const Writer&)> open_;
};

/// This writes files that belong together, such as counts and their words. Either all replace the old files, or none
/// does.
///
///     kedge::FileSet files;
///     kedge::write_uci(files.add("docword.txt"), corpus);
///     kedge::write_vocabulary(files.add("vocab.txt"), corpus.vocabulary());
///     files.commit();
class FileSet {
 public:
  /// Adds a file to the set, and returns a sink for one writer. The sink must not outlive the set.
  [[nodiscard]] Sink add(const std::filesystem::path& path);

  /// Puts all the written files in their places. Without this call, nothing is replaced.
  void commit();

 private:
  struct Files;

  std::shared_ptr<Files> files_;
};

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/io/impl/sink.hpp"
#endif
