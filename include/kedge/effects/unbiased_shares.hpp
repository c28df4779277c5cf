#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

#include "kedge/effects/gram_inverse.hpp"
#include "kedge/model/main_modality.hpp"
#include "kedge/model/model.hpp"

namespace kedge::detail {

/// For each document, an estimate of its topics that is right on average however short it is. Theta is not: the prior
/// draws a short document toward the mean, and with it every difference between groups.
///
/// A document's word frequencies x have the mean Phi theta, so B x has the mean theta if B Phi = I. Of those B, the one
/// with least noise for a typical document is (Phi' W Phi)^-1 Phi' W, where W divides by each word's probability. One
/// document's estimates add up to 1, but may be negative.
struct UnbiasedShares {
  template <Real Scalar>
  UnbiasedShares(const MainModality<Scalar>& main, const Execution& execution) {
    const Counts<Scalar>& counts = main.documents.counts;
    const Model<Scalar> whole = whole_of(main.model);
    const Index topics = whole.topics();
    require_memory(execution, PaddedMatrix<double>::bytes(counts.documents() + 2 * counts.words(), topics),
                   "the shares of ", topics, " topics in ", counts.documents(), " documents");
    std::vector<bool> is_possible;
    const PaddedMatrix<double> by_word = estimator(whole, execution, is_possible);
    shares = {counts.documents(), topics};
    tokens.resize(to_size(counts.documents()));
    parallel_for(execution, shares.row_ranges(), [&](Range rows) {
      for (Index d = rows.begin; d < rows.end; ++d) {
        const Document<Scalar> document = counts.document(d);
        for (Index i = 0; i < document.size(); ++i) {
          const WordId word = at(document.words, i);
          const double count = at(is_possible, word) ? static_cast<double>(at(document.counts, i)) : 0;
          add_multiple(execution.kernels, count, by_word.data(word), shares.stride(), shares.data(d));
          at(tokens, d) += count;
        }
        shares.scale_row(d, at(tokens, d) > 0 ? 1 / at(tokens, d) : 0);
      }
    });
    if (main.model.hidden_topics() > 0) {
      keep_first(main.model.topics());
    }
  }

  /// Documents x topics.
  PaddedMatrix<double> shares;
  /// Each document's tokens, counting only words that some topic has.
  std::vector<double> tokens;
  /// The topics that are mixtures of earlier ones, and whose shares therefore go to those.
  std::vector<Index> redundant_topics;

 private:
  /// The shares become those of the tokens that these topics are estimated to have.
  void keep_first(Index topics) {
    PaddedMatrix<double> kept(shares.rows(), topics);
    for (Index d = 0; d < shares.rows(); ++d) {
      const double part = std::accumulate(shares.data(d), shares.data(d) + topics, 0.0);
      double& own = at(tokens, d);
      own = own * part >= std::min(own, 1.0) / 2 ? own * part : 0;
      std::copy_n(shares.data(d), topics, kept.data(d));
      kept.scale_row(d, own > 0 ? 1 / part : 0);
    }
    shares = std::move(kept);
    std::erase_if(redundant_topics, [&](Index topic) { return topic >= topics; });
  }

  /// B', words x topics.
  template <Real Scalar>
  PaddedMatrix<double> estimator(const Model<Scalar>& model, const Execution& execution,
                                 std::vector<bool>& is_possible) {
    const Index topics = model.topics();
    const std::vector<double>& known = model.report().topic_shares;
    const PaddedMatrix<double> phi(model.phi());
    PaddedMatrix<double> typical(1, topics);
    for (Index t = 0; t < topics; ++t) {
      typical(0, t) = std::max(known.empty() ? 1 : at(known, t), 0.01 / static_cast<double>(topics));
    }
    std::vector<double> weights(to_size(phi.rows()));
    for (Index w = 0; w < phi.rows(); ++w) {
      const double probability = dot_product(execution.kernels, phi.data(w), typical.data(), phi.stride());
      at(weights, w) = probability > 0 ? 1 / probability : 0;
      is_possible.push_back(probability > 0);
    }

    PaddedMatrix<double> gram(topics, topics);
    parallel_for(execution, split_evenly(topics, 32), [&](Range rows) {
      for (Index w = 0; w < phi.rows(); ++w) {
        for (Index t = rows.begin; t < rows.end; ++t) {
          add_multiple(execution.kernels, at(weights, w) * phi(w, t), phi.data(w), phi.stride(), gram.data(t));
        }
      }
    });
    redundant_topics = invert_gram(execution.kernels, gram);
    PaddedMatrix<double> by_word(phi.rows(), topics);
    parallel_for(execution, phi.row_ranges(), [&](Range words) {
      for (Index t = 0; t < topics; ++t) {
        for (Index w = words.begin; w < words.end; ++w) {
          add_multiple(execution.kernels, at(weights, w) * phi(w, t), gram.data(t), gram.stride(), by_word.data(w));
        }
      }
    });
    return by_word;
  }
};

}  // namespace kedge::detail
