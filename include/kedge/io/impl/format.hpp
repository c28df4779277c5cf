#pragma once

#include <string>
#include <system_error>
#include <utility>

#include "kedge/core/execution.hpp"
#include "kedge/core/strings/ascii.hpp"
#include "kedge/io/ldac.hpp"
#include "kedge/io/matrix_market.hpp"
#include "kedge/io/svmlight.hpp"
#include "kedge/io/uci.hpp"
#include "kedge/io/vowpal_wabbit.hpp"

namespace kedge {
namespace detail {

template <Real Scalar>
void write_counts(const Sink& sink, Format format, const Corpus<Scalar>& corpus) {
  switch (format) {
    case Format::uci:
      return write_uci(sink, corpus);
    case Format::ldac:
      return write_ldac(sink, corpus);
    case Format::matrix_market:
      return write_matrix_market(sink, corpus);
    case Format::svmlight:
      return write_svmlight(sink, corpus);
    case Format::vowpal_wabbit:
      return write_vowpal_wabbit(sink, corpus);
    default:
      fail("write_counts cannot write ", to_string(format), ", which is raw text");
  }
}

}  // namespace detail

KEDGE_FUNC Format format_named(std::string_view name) {
  std::string names;
  for (std::size_t number = 0; number < detail::format_facts.size(); ++number) {
    const auto format = static_cast<Format>(number);
    if (to_string(format) == name) {
      return format;
    }
    names.append(to_string(format)).append(", ");
  }
  detail::fail("the format must be one of ", names, "got ", detail::excerpt(name));
}

KEDGE_FUNC std::optional<Format> format_of(const std::filesystem::path& path, const FormatHints& hints) {
  if (std::error_code missing; std::filesystem::is_directory(path, missing)) {
    return Format::text;
  }
  std::string name = detail::in_ascii_lower(path.filename().string());
  name.resize(name.size() - (name.ends_with(".gz") ? 3 : 0));
  constexpr std::array<std::pair<std::string_view, Format>, 15> endings{{{".uci", Format::uci},
                                                                         {".ldac", Format::ldac},
                                                                         {".lda-c", Format::ldac},
                                                                         {".dat", Format::ldac},
                                                                         {".mm", Format::matrix_market},
                                                                         {".mtx", Format::matrix_market},
                                                                         {".svmlight", Format::svmlight},
                                                                         {".svm", Format::svmlight},
                                                                         {".libsvm", Format::svmlight},
                                                                         {".vw", Format::vowpal_wabbit},
                                                                         {".mallet", Format::mallet},
                                                                         {".csv", Format::csv},
                                                                         {".tsv", Format::csv},
                                                                         {".jsonl", Format::json_lines},
                                                                         {".ndjson", Format::json_lines}}};
  for (const auto& [ending, format] : endings) {
    if (name.ends_with(ending)) {
      return format;
    }
  }
  if (hints.has_text_column) {
    return name.ends_with(".json") ? Format::json_lines : Format::csv;
  }
  if (name.find("docword") != std::string::npos || hints.has_vocabulary) {
    return Format::uci;
  }
  if (name.ends_with("vw.txt") || name.starts_with("vw.") || name.starts_with("vw_")) {
    return Format::vowpal_wabbit;
  }
  return name.ends_with(".txt") ? std::optional(Format::text) : std::nullopt;
}

template <Real Scalar, Place Where>
CorpusIn<Scalar, Where> read_counts(const Source& source, Format format, const ReadOptions& options,
                                    const Where& place) {
  switch (format) {
    case Format::uci:
      return read_uci<Scalar>(source, options, place);
    case Format::ldac:
      return read_ldac<Scalar>(source, options, place);
    case Format::matrix_market:
      return read_matrix_market<Scalar>(source, options, place);
    case Format::svmlight:
      return read_svmlight<Scalar>(source, options, place);
    case Format::vowpal_wabbit:
      return read_vowpal_wabbit<Scalar>(source, options, place);
    default:
      detail::fail("read_counts cannot read ", to_string(format), ", which is raw text");
  }
}

}  // namespace kedge
