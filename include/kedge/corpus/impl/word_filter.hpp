#pragma once

#include "kedge/core/error.hpp"

namespace kedge {
namespace detail {

KEDGE_FUNC void check(const WordFilter& filter) {
  require_at_least("min_documents", filter.min_documents, 0);
  require(filter.max_share > 0 && filter.max_share <= 1, "max_share must be above 0 and at most 1, got ",
          filter.max_share);
  require_at_least("max_words", filter.max_words, 0);
}

KEDGE_FUNC Index most_holders(const WordFilter& filter, Index documents) {
  return static_cast<Index>(filter.max_share * static_cast<double>(documents) + 1e-9);
}

}  // namespace detail

KEDGE_FUNC WordFilter default_word_filter(Index documents) {
  if (documents < 20) {
    return {.max_words = 50000};
  }
  return {.min_documents = documents < 500 ? 2 : 5, .max_words = 50000};
}

}  // namespace kedge
