#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <span>
#include <utility>

#include "kedge/core/leaders.hpp"
#include "kedge/core/ranking.hpp"

namespace kedge {
namespace detail {

/// For each topic, the `count` of `words` with the highest p(word | topic) / p(word)^(1 - usual_relevance).
template <Real Scalar>
std::vector<Leaders> most_relevant(const Model<Scalar>& model, const std::vector<Index>& words, Index count) {
  const std::vector<double>& shares = model.report().topic_shares;
  std::vector<Leaders> leaders(to_size(model.topics()), Leaders(to_size(count)));
  for (const Index w : words) {
    const std::span row(&model.phi()(w, 0), leaders.size());
    double overall = 0;
    for (std::size_t t = 0; t < row.size(); ++t) {
      overall += static_cast<double>(row[t]) * (shares.empty() ? 1 : std::max(shares[t], 1e-12));
    }
    const double factor = std::pow(overall, usual_relevance - 1);
    for (std::size_t t = 0; t < row.size(); ++t) {
      if (row[t] > 0) {
        leaders[t].offer(w, static_cast<double>(row[t]) * factor);
      }
    }
  }
  return leaders;
}

/// A word that leads too many topics stays at the front of those in which it is likeliest, and goes to the back of the
/// others.
template <Real Scalar>
void limit_repeats(const Matrix<Scalar>& phi, std::size_t front, std::vector<std::vector<Index>>& rankings) {
  const auto most = to_size(std::max<Index>(1, phi.cols() / 3));
  // The words of a ranking that have not been sent to its back.
  std::vector<std::size_t> unmoved(rankings.size());
  std::ranges::transform(rankings, unmoved.begin(), &std::vector<Index>::size);
  for (bool has_moved = true; std::exchange(has_moved, false);) {
    std::map<Index, std::vector<Index>> led;
    for (Index t = 0; t < phi.cols(); ++t) {
      for (const Index w : std::span(at(rankings, t)).first(std::min(front, at(unmoved, t)))) {
        led[w].push_back(t);
      }
    }
    for (const auto& entry : led) {
      const Index w = entry.first;
      const std::vector<Index> topics = top_ids(entry.second, phi.cols(), [&](Index t) { return phi(w, t); });
      for (const Index t : std::span(topics).subspan(std::min(most, topics.size()))) {
        const auto place = std::ranges::find(at(rankings, t), w);
        std::rotate(place, place + 1, at(rankings, t).end());
        --at(unmoved, t);
        has_moved = true;
      }
    }
  }
  // Past the front, they may come back.
  for (std::size_t t = 0; t < rankings.size(); ++t) {
    const auto moved = rankings[t].begin() + static_cast<Index>(unmoved[t]);
    std::rotate(rankings[t].begin() + static_cast<Index>(std::min(front, unmoved[t])), moved, rankings[t].end());
  }
}

}  // namespace detail

template <Real Scalar>
std::vector<std::vector<TopWord>> shown_words(const Model<Scalar>& model, Index count, std::string_view modality) {
  constexpr Index front = 10;
  constexpr Index spare = 50;
  detail::require_at_least("count", count, 0);
  const Vocabulary vocabulary = model.vocabulary();
  std::vector<std::vector<Index>> rankings;
  for (const detail::Leaders& each : detail::most_relevant(
           model, detail::words_of_modality(vocabulary, model.words(), modality), std::max(count, spare))) {
    rankings.push_back(each.ids());
  }
  detail::limit_repeats(model.phi(), front, rankings);
  std::vector<std::vector<TopWord>> words(rankings.size());
  for (Index t = 0; t < model.topics(); ++t) {
    const std::span ranking(detail::at(rankings, t));
    for (const Index w : ranking.first(std::min(ranking.size(), detail::to_size(count)))) {
      detail::at(words, t).push_back({w, vocabulary.label(w), static_cast<double>(model.phi()(w, t))});
    }
  }
  return words;
}

}  // namespace kedge
