#pragma once

#include <cmath>
#include <limits>

#include "kedge/core/distributions.hpp"

namespace kedge {

template <Real Scalar>
BackgroundWords background_words(const Model<Scalar>& model, const std::vector<double>& shares,
                                 const BackgroundOptions& options) {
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
