#pragma once

#include <algorithm>
#include <vector>

#include "kedge/effects/gram_inverse.hpp"
#include "kedge/model/model.hpp"

namespace kedge::detail {

/// A document's word frequencies x have the mean Phi theta, so B x has the mean theta if B Phi = I, however short the
/// document is. Of those B, the one with least noise for a typical document is (Phi' W Phi)^-1 Phi' W, where W divides
/// by each word's probability.
template <Real Scalar>
struct LinearEstimator {
  LinearEstimator(const Model<Scalar>& model, const Execution& execution)
      : by_word(model.words(), model.topics()), typical(1, model.topics()) {
    const Index topics = model.topics();
    const std::vector<double>& known = model.report().topic_shares;
    const PaddedMatrix<double> phi(model.phi());
    for (Index t = 0; t < topics; ++t) {
      typical(0, t) = std::max(known.empty() ? 1 : at(known, t), 0.01 / static_cast<double>(topics));
    }
    for (Index w = 0; w < phi.rows(); ++w) {
      probabilities.push_back(dot_product(execution.kernels, phi.data(w), typical.data(), phi.stride()));
    }
    const auto weighted = [&](Index w, Index t) { return phi(w, t) > 0 ? phi(w, t) / at(probabilities, w) : 0; };

    PaddedMatrix<double> gram(topics, topics);
    parallel_for(execution, split_evenly(topics, 32), [&](Range rows) {
      for (Index w = 0; w < phi.rows(); ++w) {
        for (Index t = rows.begin; t < rows.end; ++t) {
          add_multiple(execution.kernels, weighted(w, t), phi.data(w), phi.stride(), gram.data(t));
        }
      }
    });
    redundant_topics = invert_gram(execution.kernels, gram);
    parallel_for(execution, phi.row_ranges(), [&](Range words) {
      PaddedMatrix<double> row(1, topics);
      for (Index w = words.begin; w < words.end; ++w) {
        row.set_zero({0, 1});
        for (Index t = 0; t < topics; ++t) {
          add_multiple(execution.kernels, weighted(w, t), gram.data(t), gram.stride(), row.data());
        }
        by_word.row(w) = row.row(0).template cast<Scalar>();
      }
    });
  }

  /// B', words x topics.
  PaddedMatrix<Scalar> by_word;
  /// The mixture of the typical document, in one row, and each word's probability in it.
  PaddedMatrix<double> typical;
  std::vector<double> probabilities;
  /// The topics that are mixtures of earlier ones, and whose shares therefore go to those.
  std::vector<Index> redundant_topics;
};

}  // namespace kedge::detail
