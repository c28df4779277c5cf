#pragma once

#include <algorithm>
#include <utility>

#include "kedge/corpus/corpus.hpp"
#include "kedge/io/entries.hpp"
#include "kedge/io/read_options.hpp"
#include "kedge/io/vocabulary_file.hpp"

namespace kedge {

/// Reads counts in the LDA-C format. Each document is a line `pairs id:count id:count ...`. Ids start at
/// `ReadOptions::first_id`, or else at 0. With `OnDisk` as the `place`, the result is a `DiskCorpus`.
///
/// @include read_ldac.cpp
template <Real Scalar = float, Place Where = InMemory>
CorpusIn<Scalar, Where> read_ldac(const Source& source, const ReadOptions& options = {}, const Where& place = {}) {
  detail::check_first_id(options);
  detail::Scanner scanner(source);
  const Index first_id = options.first_id.value_or(0);
  const Index known = options.vocabulary.size();
  detail::Entries<Scalar, Where> entries(source.name(), place);
  Index documents = 0;
  Index words = 0;
  for (; scanner.next_filled_line(); ++documents) {
    detail::require(scanner.line() == documents + 1, scanner.name(), ':', documents + 1,
                    ": the line is blank; an empty document is written as 0");
    const Index promised = scanner.integer("the number of pairs", 0, detail::most_ids);
    Index pairs = 0;
    for (; scanner.has_field(); ++pairs) {
      const auto [key, count] = scanner.pair("id:count");
      const Index word = scanner.to_integer(key, "a word id", first_id, detail::most_ids - 1) - first_id;
      if (known > 0 && word >= known) {
        scanner.fail("word id ", key, " is past the vocabulary's ", known, " words",
                     word == known && first_id == 0 ? "; if ids start at 1, set `first_id`" : "");
      }
      entries.add(documents, word, count);
      words = std::max(words, word + 1);
    }
    if (pairs != promised) {
      scanner.fail("the line promises ", promised, " pairs, but has ", pairs);
    }
  }
  return std::move(entries).finish(documents, detail::words_with_vocabulary(words, options), options.vocabulary);
}

/// Writes counts in the LDA-C format, with ids from 0.
template <Documents Input>
void write_ldac(const Sink& sink, const Input& documents) {
  const auto counts = detail::to_write(documents);
  sink.write([&](std::ostream& out) {
    detail::LineWriter line(out);
    for (Index d = 0; d < counts.documents(); ++d) {
      detail::add_pairs(line.add(counts.document(d).size()), counts.document(d), 0);
      line.end_line();
    }
  });
}

}  // namespace kedge
