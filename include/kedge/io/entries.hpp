#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

#include "kedge/corpus/counts.hpp"
#include "kedge/io/scanner.hpp"

namespace kedge::detail {

/// The most documents, and the most words, that a file may have.
inline constexpr Index most_ids = std::numeric_limits<std::int32_t>::max();

inline constexpr Index most_entries = Index{1} << 52U;

/// Empty documents and unused words take memory but no space in a file. Past this many, the file is refused.
inline constexpr Index most_unused_ids = Index{1} << 24U;

/// (document, word, count) triples in any order. It grows with what was read, never with what a header claims.
template <Real Scalar>
class Entries {
 public:
  void add(Index document, Index word, double count) {
    entries_.push_back({static_cast<std::int32_t>(document), static_cast<WordId>(word), static_cast<Scalar>(count)});
  }

  [[nodiscard]] Index size() const { return std::ssize(entries_); }

  Counts<Scalar> to_counts(const std::string& name, Index documents, Index words) && {
    require(documents <= most_ids, name, " has more than ", most_ids, " documents");
    require(documents <= size() + most_unused_ids, name, " has ", documents, " documents but only ", size(),
            " entries; at most ", most_unused_ids, " documents may be empty");
    require(words <= size() + most_unused_ids, name, " has ", words, " words but only ", size(), " entries; at most ",
            most_unused_ids, " words may be unused");
    if (!std::ranges::is_sorted(entries_, {}, &Entry::document)) {
      std::ranges::sort(entries_, {}, &Entry::document);
    }
    CountsBuilder<Scalar> builder(words, size());
    try {
      auto entry = entries_.begin();
      for (Index d = 0; d < documents; ++d) {
        for (; entry != entries_.end() && entry->document == d; ++entry) {
          builder.add(entry->word, static_cast<double>(entry->count));
        }
        builder.end_document();
      }
    } catch (const Error& error) {  // repeats can add up past the limit
      fail(name, ": ", error.what());
    }
    return std::move(builder).finish();
  }

 private:
  struct Entry {
    std::int32_t document;
    WordId word;
    Scalar count;
  };

  std::vector<Entry> entries_;
};

/// Calls `read_line` on each remaining line, of which a header has promised a number.
template <class ReadLine>
void read_promised_lines(Scanner& scanner, Index promised, const ReadLine& read_line) {
  Index lines = 0;
  for (; scanner.next_filled_line("%#"); ++lines) {
    if (lines == promised) {
      scanner.fail("the header promises ", promised, " entries, but there are more");
    }
    read_line();
  }
  if (lines < promised) {
    scanner.fail("the file ends after ", lines, " of the ", promised, " entries that its header promises");
  }
}

}  // namespace kedge::detail
