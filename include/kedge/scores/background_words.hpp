#pragma once

#include <cmath>
#include <limits>
#include <vector>

#include "kedge/model/model.hpp"

namespace kedge {

/// These are the options of `background_words()`.
struct BackgroundOptions {
  /// A background word has at most this divergence, in nats. Raising it takes in more words.
  double threshold = 0.5;
  /// Switching this on measures `KL(p(topic | word) || p(topic))`, which stays finite where Phi has zeros.
  bool reverse = false;
};

/// `background_words()` returns the words that say little about the topic.
struct BackgroundWords {
  /// These are the words' rows in the model's Phi, in increasing order.
  std::vector<Index> ids{};
  /// The words make up this share of the main modality's vocabulary.
  double word_share = 0;
  /// The words make up this share of the tokens that the model expects in the main modality.
  double token_share = 0;
};

/// Finds the words that say little about the topic. A word is background if
///
///     KL(p(topic) || p(topic | word)) <= threshold.
///
/// `shares` is p(topic), as from `topic_shares()` or the model's report. A word that no topic holds is not background.
/// Costs O(words * topics).
template <Real Scalar>
BackgroundWords background_words(const Model<Scalar>& model, const std::vector<double>& shares,
                                 const BackgroundOptions& options = {}) {
  detail::require(std::ssize(shares) == model.topics(), "shares must have an entry for each of the ", model.topics(),
                  " topics, got ", shares.size());
  double total = 0;
  for (const double share : shares) {
    detail::require_non_negative("shares", share);
    total += share;
  }
  detail::require_positive("the sum of shares", total);
  detail::require_non_negative("threshold", options.threshold);
  const detail::Row<double> prior = RowView<const double>(shares.data(), model.topics()) / total;
  const auto divergence = [](const detail::Row<double>& p, const detail::Row<double>& q) {
    double sum = 0;
    for (Index t = 0; t < p.size(); ++t) {
      if (p[t] > 0) {
        sum += q[t] > 0 ? p[t] * std::log(p[t] / q[t]) : std::numeric_limits<double>::infinity();
      }
    }
    return sum;
  };

  BackgroundWords found;
  const std::vector<Index> words = detail::words_of_modality(model.vocabulary(), model.words(), {});
  for (const Index w : words) {
    detail::Row<double> posterior = prior * model.phi().row(w).array().template cast<double>();
    if (const double probability = posterior.sum(); probability > 0) {
      posterior /= probability;
      if ((options.reverse ? divergence(posterior, prior) : divergence(prior, posterior)) <= options.threshold) {
        found.ids.push_back(w);
        found.token_share += probability;
      }
    }
  }
  found.word_share = static_cast<double>(found.ids.size()) / static_cast<double>(words.size());
  return found;
}

}  // namespace kedge
