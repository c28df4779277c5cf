#pragma once

#include <string_view>
#include <utility>

#include "kedge/corpus/corpus.hpp"
#include "kedge/io/entries.hpp"
#include "kedge/io/vocabulary_file.hpp"

namespace kedge {
namespace detail {

/// `notes` gains what is legal but may be a mistake.
template <Real Scalar>
Corpus<Scalar> parse_uci(const Source& docword, const Vocabulary& vocabulary,
                         std::vector<std::string>* notes = nullptr) {
  Scanner scanner(docword.stream(), docword.name());
  constexpr std::string_view comments = "%#";
  const auto header = [&](std::string_view what, Index most) {
    if (!scanner.has_field() && !scanner.next_filled_line(comments)) {
      scanner.fail("expected ", what, ", but the file ends");
    }
    return scanner.integer(what, 0, most);
  };
  const Index documents = header("the number of documents", most_ids);
  const Index words = header("the number of words", most_ids);
  const Index promised = header("the number of entries", Index{1} << 52U);
  scanner.expect_line_end("the header's three numbers");
  // gensim states the largest id in use, which can be short of its vocabulary.
  require(vocabulary.empty() || vocabulary.size() >= words, docword.name(), " has ", words,
          " words, but the vocabulary has only ", vocabulary.size());

  if (vocabulary.size() > words && notes != nullptr) {
    notes->push_back(concat("the vocabulary has ", vocabulary.size(), " words, but the header says ", words,
                            "; if its first line is a title, every word is off by one"));
  }

  Entries<Scalar> entries;
  while (scanner.next_filled_line(comments)) {
    if (entries.size() == promised) {
      scanner.fail("the header promises ", promised, " entries, but there are more");
    }
    const Index document = scanner.integer("a document id", 1, documents);
    const Index word = scanner.integer("a word id", 1, words);
    entries.add(document - 1, word - 1, scanner.count());
    scanner.expect_line_end("the count");
  }
  if (entries.size() < promised) {
    scanner.fail("the file ends after ", entries.size(), " of the ", promised, " entries that its header promises");
  }
  return Corpus<Scalar>(std::move(entries).to_counts(docword.name(), documents, std::max(words, vocabulary.size())),
                        vocabulary);
}

}  // namespace detail

/// Reads a UCI bag of words: the numbers of documents, words and entries, then a line "document word count" for each
/// entry, with ids from 1. Entries may come in any order, and repeats add up. Errors give the file, line and cause.
template <Real Scalar = float>
Corpus<Scalar> read_uci(const Source& docword) {
  return detail::parse_uci<Scalar>(docword, {});
}

/// The same with a vocabulary, whose line n is word n.
template <Real Scalar = float>
Corpus<Scalar> read_uci(const Source& docword, const Source& vocabulary) {
  return detail::parse_uci<Scalar>(docword, read_vocabulary(vocabulary));
}

}  // namespace kedge
