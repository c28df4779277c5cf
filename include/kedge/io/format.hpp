#pragma once

// The formats of a corpus as a value, for programs that learn the format at run time.

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>

#include "kedge/corpus/disk_corpus.hpp"
#include "kedge/io/read_options.hpp"
#include "kedge/io/sink.hpp"
#include "kedge/io/source.hpp"

namespace kedge {

/// How a corpus is stored, for programs that learn the format at run time.
enum class Format : std::uint8_t {
  /// The file holds counts as a UCI bag of words, which `read_uci()` reads.
  uci,
  /// The file holds counts in Blei's LDA-C format, which `read_ldac()` reads.
  ldac,
  /// The file holds counts in the Matrix Market format, which `read_matrix_market()` reads.
  matrix_market,
  /// The file holds counts in the SVMlight format, which `read_svmlight()` reads.
  svmlight,
  /// The file holds counts in Vowpal Wabbit's format as BigARTM has it, which `read_vowpal_wabbit()` reads.
  vowpal_wabbit,
  /// The file holds MALLET's lines of raw text, which `read_mallet()` reads.
  mallet,
  /// The file has a document on each line for `read_text()`, or is a folder for `read_text_folder()`.
  text,
  /// The file is a table with commas, tabs or another separator, which `read_table()` reads.
  csv,
  /// The file has a JSON object on each line, which `read_json_lines()` reads.
  json_lines
};

namespace detail {

struct FormatFacts {
  std::string_view name;
  bool is_raw_text;
  bool holds_ids;
};

/// In the order of `Format`.
inline constexpr std::array<FormatFacts, 9> format_facts{{{"uci", false, true},
                                                          {"ldac", false, true},
                                                          {"mm", false, true},
                                                          {"svmlight", false, true},
                                                          {"vw", false, false},
                                                          {"mallet", true, false},
                                                          {"text", true, false},
                                                          {"csv", true, false},
                                                          {"jsonl", true, false}}};

constexpr const FormatFacts& facts_of(Format format) { return format_facts.at(static_cast<std::size_t>(format)); }

}  // namespace detail

/// Returns a format's short name, such as "mm" or "vw".
constexpr std::string_view to_string(Format format) { return detail::facts_of(format).name; }

/// Returns the format with this short name. Throws if there is none.
Format format_named(std::string_view name);

/// Returns whether the format holds text that has yet to be split into words.
constexpr bool is_raw_text(Format format) { return detail::facts_of(format).is_raw_text; }

/// Returns whether the format holds only the ids of words, so that their spellings need a vocabulary file.
constexpr bool holds_ids(Format format) { return detail::facts_of(format).holds_ids; }

/// These hints tell `format_of()` what a user has said about a file. They settle the format if the file's ending does
/// not.
struct FormatHints {
  /// Switching this on says that a column of text was named, so the file is taken for a table, or for JSON Lines if it
  /// ends in `.json`.
  bool has_text_column = false;
  /// Switching this on says that a vocabulary was given, so the file is taken for the UCI format.
  bool has_vocabulary = false;
};

/// Returns the format that a file's name shows, or nothing. Case and a last `.gz` are ignored, and the file is not
/// opened. A folder holds text.
std::optional<Format> format_of(const std::filesystem::path& path, const FormatHints& hints = {});

/// Reads counts in a format that is chosen at run time. Throws if the format is raw text, whose readers need
/// `kedge::text`. With `OnDisk` as the `place`, the result is a `DiskCorpus`.
///
/// @include read_counts.cpp
template <Real Scalar = float, Place Where = InMemory>
CorpusIn<Scalar, Where> read_counts(const Source& source, Format format, const ReadOptions& options = {},
                                    const Where& place = {});

namespace detail {

template <Real Scalar>
void write_counts(const Sink& sink, Format format, const Corpus<Scalar>& corpus);

}  // namespace detail

/// Writes counts in a format that is chosen at run time. Throws if the format is raw text.
template <Documents Input>
void write_counts(const Sink& sink, Format format, const Input& documents) {
  detail::write_counts(sink, format, detail::to_corpus<detail::ScalarOf<Input>>(documents));
}

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/io/impl/format.hpp"
#endif
