#pragma once

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

#include "kedge/core/ranking.hpp"
#include "kedge/model/model.hpp"
#include "kedge/scores/topic_scores.hpp"

namespace kedge::detail {

/// The ascending rank from 1 of a value with so many above it and so many equal to it, over their number.
inline double relative_rank(Index above, Index equal, Index size) {
  return static_cast<double>(2 * (size - above) - equal + 1) / static_cast<double>(2 * size);
}

inline double relative_rank(const std::vector<double>& values, Index index) {
  const double own = at(values, index);
  return relative_rank(std::ranges::count_if(values, [&](double each) { return each > own; }),
                       std::ranges::count(values, own), std::ssize(values));
}

/// The relative ranks of the `count` largest values and of any that tie with those, and 0 for the rest.
inline std::vector<double> leading_ranks(const std::vector<double>& values, Index count) {
  const Index size = std::ssize(values);
  std::vector<double> ranks = values;
  const auto last = ranks.begin() + std::min(count, size) - 1;
  std::nth_element(ranks.begin(), last, ranks.end(), std::greater());
  std::vector<std::pair<double, Index>> leaders;
  for (Index i = 0; i < size; ++i) {
    if (at(values, i) >= *last) {
      leaders.emplace_back(-at(values, i), i);
    }
  }
  std::ranges::sort(leaders);
  std::ranges::fill(ranks, 0);
  for (Index begin = 0, end = 0; begin < std::ssize(leaders); begin = end) {
    while (end < std::ssize(leaders) && at(leaders, end).first == at(leaders, begin).first) {
      ++end;
    }
    for (Index i = begin; i < end; ++i) {
      at(ranks, at(leaders, i).second) = relative_rank(begin, end - begin, size);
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

  /// The sum of the FREX of the topic's likeliest words.
  [[nodiscard]] double exclusivity(Index topic, Index top) const {
    const Values values = values_in(topic);
    double sum = 0;
    for (const Index i : likeliest(topic, top)) {
      sum += harmonic_mean(relative_rank(values.probabilities, i), relative_rank(values.exclusivities, i), 0.7);
    }
    return sum;
  }

  /// The best are near the top by both ranks, so it ranks only as many as it takes to be sure of them.
  [[nodiscard]] std::vector<TopWord> best_words(Index topic, Index count) const {
    require_at_least("count", count, 0);
    const Index size = std::ssize(ids_);
    const Values values = values_in(topic);
    std::vector<Index> words;
    for (Index ranked = 32 * (std::min(count, size) + 1);; ranked *= 4) {
      std::vector<double> frex = leading_ranks(values.probabilities, ranked);
      const std::vector<double> others = leading_ranks(values.exclusivities, ranked);
      const double unranked = ranked < size ? harmonic_mean(1, relative_rank(ranked, 1, size), 0.5) : 0;
      words.clear();
      for (Index i = 0; i < size; ++i) {
        if (at(frex, i) > 0 && at(others, i) > 0 && at(values.probabilities, i) > 0) {
          at(frex, i) = harmonic_mean(at(frex, i), at(others, i), 0.5);
          if (at(frex, i) > unranked) {
            words.push_back(i);
          }
        }
      }
      if (std::ssize(words) >= count || ranked >= size) {
        words = top_ids(std::move(words), count, [&](Index i) { return at(frex, i); });
        break;
      }
    }
    std::vector<TopWord> best(words.size());
    std::ranges::transform(words, best.begin(), [&](Index i) {
      return TopWord{at(ids_, i), whole_.vocabulary().label(at(ids_, i)), phi(i, topic)};
    });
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
  /// What FREX ranks, for each word.
  struct Values {
    std::vector<double> probabilities;
    std::vector<double> exclusivities;
  };

  static double harmonic_mean(double by_probability, double by_exclusivity, double exclusivity_weight) {
    return 1 / ((1 - exclusivity_weight) / by_probability + exclusivity_weight / by_exclusivity);
  }

  [[nodiscard]] Values values_in(Index topic) const {
    Values values{std::vector<double>(ids_.size()), std::vector<double>(ids_.size())};
    for (Index i = 0; i < std::ssize(ids_); ++i) {
      at(values.probabilities, i) = phi(i, topic);
      at(values.exclusivities, i) = at(shrinkage_, i) * even_part() + (1 - at(shrinkage_, i)) * part(i, topic);
    }
    return values;
  }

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
