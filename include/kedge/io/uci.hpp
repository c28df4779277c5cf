#pragma once

#include <string_view>
#include <utility>

#include "kedge/corpus/corpus.hpp"
#include "kedge/io/entries.hpp"
#include "kedge/io/read_options.hpp"
#include "kedge/io/vocabulary_file.hpp"

namespace kedge {

/// Reads counts in the UCI bag-of-words format. The file gives the numbers of documents, words and entries, and then a
/// line `document word count` for each entry, with ids from 1.
///
/// Entries may come in any order, and repeats add up. Errors give the file, line and cause. With `OnDisk` as the
/// `place`, the result is a `DiskCorpus`.
///
/// @include read_uci.cpp
template <Real Scalar = float, Place Where = InMemory>
CorpusIn<Scalar, Where> read_uci(const Source& docword, const ReadOptions& options = {}, const Where& place = {}) {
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

/// Reads counts in the UCI bag-of-words format, together with a vocabulary file whose line n is word n.
///
/// @include read_uci.cpp
template <Real Scalar = float, Place Where = InMemory>
CorpusIn<Scalar, Where> read_uci(const Source& docword, const Source& vocabulary, const Where& place = {}) {
  return read_uci<Scalar>(docword, ReadOptions{.vocabulary = read_vocabulary(vocabulary)}, place);
}

/// Writes counts in the UCI bag-of-words format. The words' spellings need a second file, which `write_vocabulary()`
/// writes.
template <Documents Input>
void write_uci(const Sink& sink, const Input& documents) {
  const auto counts = detail::to_write(documents);
  sink.write([&](std::ostream& out) {
    detail::LineWriter line(out);
    line.add(counts.documents(), '\n', counts.words(), '\n', counts.nonzeros()).end_line();
    detail::write_triples(line, counts);
  });
}

}  // namespace kedge
