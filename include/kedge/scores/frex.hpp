#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "kedge/core/ranking.hpp"
#include "kedge/model/model.hpp"
#include "kedge/scores/topic_scores.hpp"

namespace kedge::detail {

/// Ascending ranks from 1, with ties averaged, divided by their number.
inline std::vector<double> relative_ranks(const std::vector<double>& values) {
  const Index size = std::ssize(values);
  std::vector<Index> order = ids_in({0, size});
  std::ranges::sort(order, {}, [&](Index i) { return at(values, i); });
  std::vector<double> ranks(values.size());
  for (Index begin = 0, end = 0; begin < size; begin = end) {
    while (end < size && at(values, at(order, end)) == at(values, at(order, begin))) {
      ++end;
    }
    for (Index i = begin; i < end; ++i) {
      at(ranks, at(order, i)) = static_cast<double>(begin + 1 + end) / static_cast<double>(2 * size);
    }
  }
  return ranks;
}

/// FREX over the words of a model's main modality, which it numbers from 0.
template <Real Scalar>
class Frex {
 public:
  Frex(const Model<Scalar>& whole, bool shrinks)
      : whole_(whole),
        ids_(words_of_modality(whole.vocabulary(), whole.words(), {})),
        sums_(ids_.size()),
        shrinkage_(ids_.size()) {
    for (Index i = 0; i < std::ssize(ids_); ++i) {
      for (Index t = 0; t < whole.topics(); ++t) {
        at(sums_, i) += phi(i, t);
      }
    }
    if (const double tokens = occurrences(); shrinks && tokens > 0 && !whole.report().topic_shares.empty()) {
      for (Index i = 0; i < std::ssize(ids_); ++i) {
        at(shrinkage_, i) = shrinkage(i, tokens);
      }
    }
  }

  /// The harmonic mean of each word's ranks by probability and by exclusivity.
  [[nodiscard]] std::vector<double> scores(Index topic, double exclusivity_weight) const {
    std::vector<double> probabilities(ids_.size());
    std::vector<double> exclusivities(ids_.size());
    for (Index i = 0; i < std::ssize(ids_); ++i) {
      at(probabilities, i) = phi(i, topic);
      at(exclusivities, i) = at(shrinkage_, i) * even_part() + (1 - at(shrinkage_, i)) * part(i, topic);
    }
    std::vector<double> means = relative_ranks(probabilities);
    const std::vector<double> ranks = relative_ranks(exclusivities);
    for (std::size_t i = 0; i < means.size(); ++i) {
      means[i] = 1 / ((1 - exclusivity_weight) / means[i] + exclusivity_weight / ranks[i]);
    }
    return means;
  }

  [[nodiscard]] std::vector<TopWord> best_words(Index topic, Index count) const {
    require_at_least("count", count, 0);
    const std::vector<double> frex = scores(topic, 0.5);
    std::vector<TopWord> best;
    for (const Index i : top_ids(words_of(topic), count, [&](Index word) { return at(frex, word); })) {
      best.push_back({at(ids_, i), whole_.vocabulary().label(at(ids_, i)), phi(i, topic)});
    }
    return best;
  }

  [[nodiscard]] std::vector<Index> likeliest(Index topic, Index count) const {
    return top_ids(words_of(topic), count, [&](Index i) { return phi(i, topic); });
  }

  /// The mean part that each topic has of its ten likeliest words, from 0 to 1. Ranks would hide that twins halve it.
  [[nodiscard]] Eigen::VectorXd own_parts() const {
    Eigen::VectorXd means = Eigen::VectorXd::Zero(whole_.topics());
    for (Index t = 0; t < means.size(); ++t) {
      const std::vector<Index> words = likeliest(t, 10);
      for (const Index i : words) {
        means[t] += part(i, t) / static_cast<double>(words.size());
      }
    }
    return means;
  }

 private:
  [[nodiscard]] double phi(Index i, Index topic) const { return static_cast<double>(whole_.phi()(at(ids_, i), topic)); }
  [[nodiscard]] double even_part() const { return 1 / static_cast<double>(whole_.topics()); }

  /// The topic's part of the word's probabilities in all topics.
  [[nodiscard]] double part(Index i, Index topic) const { return at(sums_, i) > 0 ? phi(i, topic) / at(sums_, i) : 0; }

  [[nodiscard]] std::vector<Index> words_of(Index topic) const {
    std::vector<Index> words = ids_in({0, std::ssize(ids_)});
    std::erase_if(words, [&](Index i) { return phi(i, topic) <= 0; });
    return words;
  }

  /// Unlike `tokens`, these are not weighted.
  [[nodiscard]] double occurrences() const {
    const FitReport& report = whole_.report();
    return report.mean_length > 0 ? report.mean_length * static_cast<double>(report.documents - report.empty_documents)
                                  : report.tokens;
  }

  /// James and Stein's, toward even parts: a rare word is in one topic by chance.
  [[nodiscard]] double shrinkage(Index i, double tokens) const {
    double count = 0;
    double variance = 0;
    double spread = 0;
    for (Index t = 0; t < whole_.topics(); ++t) {
      const double own = part(i, t);
      count += tokens * at(whole_.report().topic_shares, t) * phi(i, t);
      variance += own * (1 - own);
      spread += (own - even_part()) * (own - even_part());
    }
    return count > 1 && spread > 0 ? std::min(1.0, variance / ((count - 1) * spread)) : 1;
  }

  Model<Scalar> whole_;
  std::vector<Index> ids_;
  std::vector<double> sums_;
  std::vector<double> shrinkage_;
};

}  // namespace kedge::detail
