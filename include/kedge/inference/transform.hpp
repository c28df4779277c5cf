#pragma once

#include <vector>

#include "kedge/core/execution.hpp"
#include "kedge/core/types.hpp"

namespace kedge {

/// What `Model::transform()` met on the way.
struct TransformReport {
  /// How many documents were empty, or had no word that any topic has. See `Evidence::none`.
  Index empty_documents = 0;
  /// Sparsing left this many documents with nothing positive, so their theta is unregularized.
  Index emptied_documents = 0;
  /// How many tokens were left out because the model lacks their spelling.
  double unknown_tokens = 0;
  /// How many documents got the average prior, because the value of a covariate was missing or not seen in training.
  Index documents_without_covariates = 0;
  /// These rows of Theta are the `empty_documents`, in increasing order. They hold only the prior.
  std::vector<Index> empty_rows{};

  /// Adds the counts of another report to these, and appends its rows.
  TransformReport& operator+=(const TransformReport& other) {
    empty_documents += other.empty_documents;
    emptied_documents += other.emptied_documents;
    unknown_tokens += other.unknown_tokens;
    documents_without_covariates += other.documents_without_covariates;
    empty_rows.insert(empty_rows.end(), other.empty_rows.begin(), other.empty_rows.end());
    return *this;
  }
};

/// The options of `Model::transform()`.
struct TransformOptions {
  /// The threads, vector kernels and memory limit of the call.
  Execution execution{};
  /// If this is not null, it receives the numbers of empty documents and unknown tokens.
  TransformReport* report = nullptr;
};

}  // namespace kedge
