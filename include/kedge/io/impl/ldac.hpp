#pragma once

#include <algorithm>
#include <utility>

#include "kedge/corpus/blocks/disk_writer.hpp"
#include "kedge/io/entries.hpp"
#include "kedge/io/line_writer.hpp"
#include "kedge/io/read_notes.hpp"

namespace kedge {
namespace detail {

template <Real Scalar>
void write_ldac(const Sink& sink, const Corpus<Scalar>& corpus) {
  const auto counts = to_write(corpus);
  sink.write([&](std::ostream& out) {
    LineWriter line(out);
    for (Index d = 0; d < counts.documents(); ++d) {
      add_pairs(line.add(counts.document(d).size()), counts.document(d), 0);
      line.end_line();
    }
  });
}

}  // namespace detail

template <Real Scalar, Place Where>
CorpusIn<Scalar, Where> read_ldac(const Source& source, const ReadOptions& options, const Where& place) {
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

}  // namespace kedge
