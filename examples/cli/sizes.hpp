#pragma once

#include <functional>
#include <vector>

#include "output.hpp"

namespace kedge::cli {

/// How several numbers of topics did on held-out documents.
struct SizeTrials {
  /// A row for each.
  std::vector<Json> table;
  /// The one of least perplexity.
  Model<> best;
};

/// Has `fit_size` fit each size to nine tenths of the documents, smallest first, and scores it on the other tenth. An
/// interrupt ends the trials.
SizeTrials try_sizes(const Corpus<>& corpus, const Arguments& arguments,
                     const std::function<Model<>(const Corpus<>&, Index)>& fit_size);

}  // namespace kedge::cli
