#pragma once

#include <string_view>
#include <utility>

#include "kedge/corpus/blocks/disk_writer.hpp"
#include "kedge/io/entries.hpp"
#include "kedge/io/line_writer.hpp"
#include "kedge/io/read_notes.hpp"
#include "kedge/io/vocabulary_file.hpp"

namespace kedge {
namespace detail {

template <Real Scalar>
void write_uci(const Sink& sink, const Corpus<Scalar>& corpus) {
  const auto counts = to_write(corpus);
  sink.write([&](std::ostream& out) {
    LineWriter line(out);
    line.add(counts.documents(), '\n', counts.words(), '\n', counts.nonzeros()).end_line();
    write_triples(line, counts);
  });
}

}  // namespace detail

template <Real Scalar, Place Where>
CorpusIn<Scalar, Where> read_uci(const Source& docword, const ReadOptions& options, const Where& place) {
  detail::Scanner scanner(docword);
  const auto header = [&](std::string_view what, Index most) {
    if (!scanner.has_field() && !scanner.next_filled_line("%#")) {
      scanner.fail("expected ", what, ", but the file ends");
    }
    return scanner.integer(what, 0, most);
  };
  const Index documents = header("the number of documents", detail::most_ids);
  const Index words = header("the number of words", detail::most_ids);
  const Index promised = header("the number of entries", detail::most_entries);
  scanner.expect_line_end("the header's three numbers");
  const Index all_words = detail::words_with_vocabulary(docword.name(), words, options);

  detail::Entries<Scalar, Where> entries(docword.name(), place);
  detail::read_promised_lines(scanner, promised, [&] {
    const Index document = scanner.integer("a document id", 1, documents);
    const Index word = scanner.integer("a word id", 1, words);
    entries.add(document - 1, word - 1, scanner.count());
    scanner.expect_line_end("the count");
  });
  return std::move(entries).finish(documents, all_words, options.vocabulary);
}

template <Real Scalar, Place Where>
CorpusIn<Scalar, Where> read_uci(const Source& docword, const Source& vocabulary, const Where& place) {
  return read_uci<Scalar>(docword, ReadOptions{.vocabulary = read_vocabulary(vocabulary)}, place);
}

}  // namespace kedge
