#pragma once

#include <array>
#include <charconv>
#include <concepts>
#include <deque>
#include <filesystem>
#include <functional>
#include <ostream>
#include <string>
#include <string_view>
#include <utility>

#include "kedge/core/os/output_file.hpp"
#include "kedge/corpus/document.hpp"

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
  Sink(const Path& path)
      : open_([file = std::filesystem::path(path)](const Writer& write) { detail::write_file(file, write); }) {}

  /// Borrows `stream`, which must outlive the sink.
  Sink(std::ostream& stream)
      : open_([&stream](const Writer& write) {
          write(stream);
          detail::require(!stream.flush().fail(), "cannot write to the stream");
        }) {}

  /// Makes a sink of your own. `open` must call its argument with a stream, and then finish that stream.
  explicit Sink(std::function<void(const Writer&)> open) : open_(std::move(open)) {}

  /// Calls `writer` with the stream. Throws if not all of the content was written.
  void write(const Writer& writer) const { open_(writer); }

 private:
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
  [[nodiscard]] Sink add(const std::filesystem::path& path) {
    return Sink([&file = files_.emplace_back(path)](const Sink::Writer& write) { file.write(write); });
  }

  /// Puts all the written files in their places. Without this call, nothing is replaced.
  void commit() {
    detail::OutputFile::commit_together(files_);
    files_.clear();
  }

 private:
  std::deque<detail::OutputFile> files_;
};

namespace detail {

/// Builds lines of text and numbers, whatever the stream's locale.
class LineWriter {
 public:
  explicit LineWriter(std::ostream& out) : out_(&out) {}

  template <class... Parts>
  LineWriter& add(const Parts&... parts) {
    (append(parts), ...);
    return *this;
  }

  void end_line() {
    line_ += '\n';
    out_->write(line_.data(), std::ssize(line_));
    line_.clear();
  }

 private:
  void append(std::string_view text) { line_ += text; }
  void append(char character) { line_ += character; }

  /// A whole number has no exponent, as some readers take only integers; any other reads back exactly.
  template <class Number>
    requires std::is_arithmetic_v<Number>
  void append(Number value) {
    std::array<char, 32> digits{};
    char* const end = digits.data() + digits.size();
    const auto whole = static_cast<Index>(value);
    line_.append(digits.data(), (static_cast<Number>(whole) == value ? std::to_chars(digits.data(), end, whole)
                                                                     : std::to_chars(digits.data(), end, value))
                                    .ptr);
  }

  std::ostream* out_;
  std::string line_;
};

/// " id:count" for each word.
template <Real Scalar>
void add_pairs(LineWriter& line, const Document<Scalar>& document, Index first_id) {
  for (std::size_t i = 0; i < document.words.size(); ++i) {
    line.add(' ', document.words[i] + first_id, ':', document.counts[i]);
  }
}

/// A line "document word count" for each non-zero, with ids from 1.
template <class Counts>
void write_triples(LineWriter& line, const Counts& counts) {
  for (Index d = 0; d < counts.documents(); ++d) {
    const auto document = counts.document(d);
    for (std::size_t i = 0; i < document.words.size(); ++i) {
      line.add(d + 1, ' ', document.words[i] + Index{1}, ' ', document.counts[i]).end_line();
    }
  }
}

}  // namespace detail
}  // namespace kedge
