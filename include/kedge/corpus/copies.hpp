#pragma once

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "kedge/corpus/counts_builder.hpp"

namespace kedge::detail {

/// For each document, the first one with the same counts. A few words may well be the same by chance.
template <Real Scalar>
std::vector<Index> first_copies(const Counts<Scalar>& counts) {
  constexpr Index least_words = 4;
  std::vector<Index> first = ids_in({0, counts.documents()});
  std::unordered_multimap<std::size_t, Index> seen;
  for (Index d = 0; d < counts.documents(); ++d) {
    const Document<Scalar> document = counts.document(d);
    std::size_t hash = 0;
    for (Index i = 0; i < document.size(); ++i) {
      hash = (hash * 1000003 + to_size(at(document.words, i))) * 31 + static_cast<std::size_t>(at(document.counts, i));
    }
    for (auto [other, end] = seen.equal_range(hash); other != end; ++other) {
      const Document<Scalar> earlier = counts.document(other->second);
      if (std::ranges::equal(earlier.words, document.words) && std::ranges::equal(earlier.counts, document.counts)) {
        at(first, d) = other->second;
      }
    }
    if (at(first, d) == d && document.size() >= least_words) {
      seen.emplace(hash, d);
    }
  }
  return first;
}

}  // namespace kedge::detail
