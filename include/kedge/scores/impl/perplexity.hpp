#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include "kedge/core/simd/row_kernels.hpp"
#include "kedge/inference/covariate_design.hpp"
#include "kedge/inference/likelihood.hpp"
#include "kedge/model/main_modality.hpp"

namespace kedge {
namespace detail {

/// How many tokens up to `position` stand at odd positions. Fractions of a token count in proportion.
inline double odd_tokens_before(double position) {
  const double pairs = std::floor(position / 2);
  return pairs + std::max(0.0, position - 2 * pairs - 1);
}

/// Lays a document's tokens out by word id, and parts those at even positions from those at odd ones.
template <Real Scalar>
class AlternateTokens {
 public:
  void split(const Document<Scalar>& document) {
    for (Half& half : halves_) {
      half.words.resize(document.words.size());
      half.counts.resize(document.words.size());
      half.size = 0;
    }
    double position = 0;
    double odd_so_far = 0;
    for (Index i = 0; i < document.size(); ++i) {
      const auto count = static_cast<double>(at(document.counts, i));
      position += count;
      const double odd_before = std::exchange(odd_so_far, odd_tokens_before(position));
      const double odd = std::min(odd_so_far - odd_before, count);
      halves_[0].add(at(document.words, i), count - odd);
      halves_[1].add(at(document.words, i), odd);
    }
  }

  [[nodiscard]] Document<Scalar> even() const { return halves_[0].document(); }
  [[nodiscard]] Document<Scalar> odd() const { return halves_[1].document(); }

 private:
  struct Half {
    /// With no branch, as which half a word falls in is a toss-up.
    void add(WordId word, double count) {
      words[size] = word;
      counts[size] = static_cast<Scalar>(count);
      size += count >= min_count ? 1 : 0;
    }

    [[nodiscard]] Document<Scalar> document() const { return {{words.data(), size}, {counts.data(), size}}; }

    std::vector<WordId> words;
    std::vector<Scalar> counts;
    std::size_t size = 0;
  };

  std::array<Half, 2> halves_;
};

/// The likelihood of each document's odd tokens, under the theta of its even ones.
template <Real Scalar>
Likelihood completion_likelihood(const Model<Scalar>& model, const Counts<Scalar>& counts,
                                 const PriorFactors<Scalar>& factors, const Execution& execution) {
  const PaddedMatrix<Scalar>& phi = padded_phi(model);
  return parallel_sum(execution, split_evenly(counts.documents(), 32), Likelihood{}, [&](Range documents) {
    Inferencer<Scalar> inferencer = model.inferencer(execution);
    PaddedMatrix<Scalar> theta(1, model.topics());
    AlternateTokens<Scalar> tokens;
    std::vector<Scalar> probabilities;
    Likelihood likelihood;
    for (Index d = documents.begin; d < documents.end; ++d) {
      tokens.split(counts.document(d));
      inferencer.infer(tokens.even(), {theta.data(), to_size(model.topics())}, d, factors.of(d));
      const Document<Scalar> scored = tokens.odd();
      probabilities.resize(scored.words.size());
      dot_rows(execution.kernels, PickedRows<Scalar>(phi, scored.words), theta.data(), probabilities.data());
      likelihood += likelihood_of(execution.kernels, scored.counts, probabilities.data());
    }
    return likelihood;
  });
}

}  // namespace detail

template <Real Scalar>
Perplexity perplexity(const Model<Scalar>& model, const AnyDocuments<Scalar>& documents, const Execution& execution) {
  const Corpus<Scalar>& corpus = documents;
  const detail::MainModality main(whole_of(model), corpus);
  const auto& [counts, unknown_tokens] = main.documents;
  const detail::Likelihood likelihood = detail::completion_likelihood(
      main.model, counts,
      detail::prior_factors_of<Scalar>(main.model.inference().covariates, corpus.info().metadata, corpus.documents()),
      detail::resolve(execution));
  detail::require(likelihood.tokens > 0, "perplexity needs a document with at least two tokens that the model knows");
  return {likelihood.perplexity(), likelihood.log, likelihood.tokens, unknown_tokens, likelihood.zeros};
}

}  // namespace kedge
