#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

#include "kedge/model/main_modality.hpp"
#include "kedge/model/prediction.hpp"

namespace kedge {
namespace detail {

/// How many tokens up to `position` stand at odd positions. Fractions of a token count in proportion.
inline double odd_tokens_before(double position) {
  const double pairs = std::floor(position / 2);
  return pairs + std::max(0.0, position - 2 * pairs - 1);
}

/// Lays each document's tokens out by word id, and keeps those at even positions or those at odd ones.
template <Real Scalar>
Counts<Scalar> alternate_tokens(const Counts<Scalar>& counts, bool odd) {
  CountsBuilder<Scalar> builder(counts.words());
  for (Index d = 0; d < counts.documents(); ++d) {
    const Document<Scalar> document = counts.document(d);
    double position = 0;
    for (Index i = 0; i < document.size(); ++i) {
      const auto count = static_cast<double>(at(document.counts, i));
      const double odd_count = odd_tokens_before(position + count) - odd_tokens_before(position);
      const double kept = std::min(odd ? odd_count : count - odd_count, count);
      builder.add(at(document.words, i), kept >= min_count ? kept : 0);
      position += count;
    }
    builder.end_document();
  }
  return std::move(builder).finish();
}

}  // namespace detail

template <Real Scalar>
Perplexity perplexity(const Model<Scalar>& model, const AnyDocuments<Scalar>& documents, const Execution& execution) {
  const Corpus<Scalar>& corpus = documents;
  const detail::MainModality main(whole_of(model), corpus);
  const auto& [counts, unknown_tokens] = main.documents;
  const detail::Likelihood likelihood = detail::predictive_likelihood(
      main.model, detail::alternate_tokens(counts, false), detail::alternate_tokens(counts, true),
      detail::resolve(execution),
      detail::prior_factors_of<Scalar>(main.model.inference().covariates, corpus.info().metadata, corpus.documents()));
  detail::require(likelihood.tokens > 0, "perplexity needs a document with at least two tokens that the model knows");
  return {likelihood.perplexity(), likelihood.log, likelihood.tokens, unknown_tokens, likelihood.zeros};
}

}  // namespace kedge
