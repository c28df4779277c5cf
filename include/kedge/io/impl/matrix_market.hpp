#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>

#include "kedge/corpus/blocks/disk_writer.hpp"
#include "kedge/io/entries.hpp"
#include "kedge/io/line_writer.hpp"
#include "kedge/io/read_notes.hpp"

namespace kedge {
namespace detail {

struct MatrixMarketHeader {
  bool is_dense = false;
  bool is_pattern = false;
  bool is_symmetric = false;
  Index rows = 0;
  Index cols = 0;
  Index entries = 0;
};

inline std::string banner_word(Scanner& scanner, std::string_view what,
                               std::initializer_list<std::string_view> allowed) {
  std::string word(scanner.field(what));
  std::ranges::transform(word, word.begin(),
                         [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; });
  if (std::ranges::find(allowed, word) == allowed.end()) {
    scanner.fail("expected ", what, ", got ", excerpt(word));
  }
  return word;
}

inline MatrixMarketHeader read_matrix_market_header(Scanner& scanner) {
  scanner.next_filled_line();
  banner_word(scanner, "the banner %%MatrixMarket", {"%%matrixmarket"});
  banner_word(scanner, "'matrix'", {"matrix"});
  MatrixMarketHeader header;
  header.is_dense = banner_word(scanner, "'coordinate' or 'array'", {"coordinate", "array"}) == "array";
  header.is_pattern = banner_word(scanner, "'real', 'integer' or 'pattern'",
                                  {"real", "double", "integer", "unsigned-integer", "pattern"}) == "pattern";
  header.is_symmetric = banner_word(scanner, "'general' or 'symmetric'", {"general", "symmetric"}) == "symmetric";

  scanner.next_filled_line("%");
  header.rows = scanner.integer("the number of rows", 0, most_ids);
  header.cols = scanner.integer("the number of columns", 0, most_ids);
  if (header.is_symmetric && header.rows != header.cols) {
    scanner.fail("a symmetric matrix must be square, got ", header.rows, " x ", header.cols);
  }
  if (!header.is_dense) {
    header.entries = scanner.integer("the number of entries", 0, most_entries);
  } else if (header.is_pattern) {
    scanner.fail("an array must have values, so it cannot be a pattern");
  } else {
    header.entries = header.is_symmetric ? header.rows * (header.rows + 1) / 2 : header.rows * header.cols;
  }
  scanner.expect_line_end("the matrix's size");
  return header;
}

template <Real Scalar>
void write_matrix_market(const Sink& sink, const Corpus<Scalar>& corpus) {
  const auto counts = to_write(corpus);
  sink.write([&](std::ostream& out) {
    LineWriter line(out);
    line.add("%%MatrixMarket matrix coordinate real general\n", counts.documents(), ' ', counts.words(), ' ',
             counts.nonzeros())
        .end_line();
    write_triples(line, counts);
  });
}

}  // namespace detail

template <Real Scalar, Place Where>
CorpusIn<Scalar, Where> read_matrix_market(const Source& source, const ReadOptions& options, const Where& place) {
  detail::Scanner scanner(source);
  const detail::MatrixMarketHeader header = detail::read_matrix_market_header(scanner);
  const Index documents = options.transposed ? header.cols : header.rows;
  const Index words = options.transposed ? header.rows : header.cols;
  if (const Index known = options.vocabulary.size(); known > 0 && known == documents && known != words) {
    scanner.fail("the vocabulary's ", known, " words match the documents and not the ", words,
                 " words; rows are taken as documents unless `transposed` is set");
  }
  const Index all_words = detail::words_with_vocabulary(source.name(), words, options);

  detail::Entries<Scalar, Where> entries(source.name(), place);
  const auto add = [&](Index row, Index col, double count) {
    entries.add(options.transposed ? col : row, options.transposed ? row : col, count);
  };
  Index row = -1;
  Index col = 0;
  detail::read_promised_lines(scanner, header.entries, [&] {
    if (!header.is_dense) {
      row = scanner.integer("a row", 1, header.rows) - 1;
      col = scanner.integer("a column of the stored part", 1, header.is_symmetric ? row + 1 : header.cols) - 1;
    } else if (++row == header.rows) {
      ++col;
      row = header.is_symmetric ? col : 0;
    }
    const double count = header.is_pattern ? 1 : scanner.count();
    scanner.expect_line_end("the entry");
    add(row, col, count);
    if (header.is_symmetric && row != col) {
      add(col, row, count);  // NOLINT(readability-suspicious-call-argument): the mirror image
    }
  });
  return std::move(entries).finish(documents, all_words, options.vocabulary);
}

}  // namespace kedge
