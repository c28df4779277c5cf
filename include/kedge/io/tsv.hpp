#pragma once

#include <array>
#include <charconv>
#include <string>
#include <string_view>
#include <vector>

#include "kedge/core/error.hpp"
#include "kedge/core/types.hpp"
#include "kedge/io/sink.hpp"

namespace kedge {

/// The labels that `write_tsv()` puts around a matrix. Without labels, the file holds only numbers.
struct TsvLabels {
  /// These labels make a first column, with one for each row.
  std::vector<std::string> rows{};
  /// These labels make a first line, with one for each column. The column of row labels needs one too.
  std::vector<std::string> header{};
};

namespace detail {

/// The shortest digits that read back as the same number.
template <class T>
void append_number(std::string& line, T value) {
  std::array<char, 32> digits{};
  line.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr);
}

/// A label that stays one cell of text. An apostrophe stops a spreadsheet from taking it as a formula or a quotation.
std::string text_cell(std::string_view label);

/// `labels.header` first, if there is one.
template <class Values>
void write_tsv_rows(std::ostream& out, const Values& values, const TsvLabels& labels) {
  std::string line;
  const auto end_line = [&] {
    if (!line.empty()) {
      line.back() = '\n';
      out << line;
      line.clear();
    }
  };
  for (const std::string& label : labels.header) {
    line += text_cell(label) + '\t';
  }
  end_line();
  for (Index i = 0; i < values.rows(); ++i) {
    line += labels.rows.empty() ? "" : text_cell(at(labels.rows, i)) + '\t';
    for (Index j = 0; j < values.cols(); ++j) {
      append_number(line, values(i, j));
      line += '\t';
    }
    end_line();
  }
}

}  // namespace detail

/// Writes a matrix as tab-separated text, with numbers that read back exactly.
template <class Derived>
void write_tsv(const Sink& sink, const Eigen::MatrixBase<Derived>& matrix, const TsvLabels& labels = {}) {
  const Index columns = matrix.cols() + (labels.rows.empty() ? 0 : 1);
  detail::require(labels.rows.empty() || std::ssize(labels.rows) == matrix.rows(), "labels.rows must be empty or have ",
                  matrix.rows(), " entries, got ", labels.rows.size());
  detail::require(labels.header.empty() || std::ssize(labels.header) == columns, "labels.header must be empty or have ",
                  columns, " entries, got ", labels.header.size());
  sink.write([&](std::ostream& out) { detail::write_tsv_rows(out, matrix.eval(), labels); });
}

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/io/impl/tsv.hpp"
#endif
