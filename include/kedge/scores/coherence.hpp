#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "kedge/model/model.hpp"
#include "kedge/scores/topic_scores.hpp"

namespace kedge {

namespace detail {

/// The documents that hold each of a model's top words.
class TopWordDocuments {
 public:
  template <Real Scalar>
  TopWordDocuments(const MainModality<Scalar>& main, Index top)
      : documents_(main.documents.counts.documents()), holders_(to_size(main.model.words())) {
    const Model<Scalar>& model = main.model;
    require_at_least("top", top, 2);
    require(documents_ > 0, "coherence needs at least one document");
    std::vector<bool> is_top(holders_.size());
    for (Index t = 0; t < model.topics(); ++t) {
      for (const Index word : top_words_.emplace_back(top_rows(model.phi(), t, top))) {
        at(is_top, word) = true;
      }
    }
    const Counts<Scalar>& counts = main.documents.counts;
    for (Index d = 0; d < documents_; ++d) {
      for (const WordId word : counts.document(d).words) {
        if (at(is_top, word)) {
          at(holders_, word).push_back(d);
        }
      }
    }
  }

  [[nodiscard]] double pairs(Index top) const {
    const auto size = static_cast<double>(std::min(top, std::ssize(holders_)));
    return std::max(1.0, size * (size - 1) / 2);
  }

  /// For each topic, the mean of `score(both, first, second, all)` over the pairs among `top` words, where the
  /// arguments count documents and `first` is the likelier word's. A pair that the topic lacks scores `worst`.
  template <class Score>
  [[nodiscard]] TopicScores mean_over_pairs(Index top, double worst, const Score& score) const {
    Eigen::VectorXd means(std::ssize(top_words_));
    for (Index t = 0; t < means.size(); ++t) {
      const std::vector<Index>& words = at(top_words_, t);
      double gain = 0;
      for (std::size_t j = 1; j < words.size(); ++j) {
        for (std::size_t i = 0; i < j; ++i) {
          const std::vector<Index>& first = at(holders_, words[i]);
          const std::vector<Index>& second = at(holders_, words[j]);
          gain += score(in_both(first, second), static_cast<double>(first.size()), static_cast<double>(second.size()),
                        static_cast<double>(documents_)) -
                  worst;
        }
      }
      means[t] = worst + gain / pairs(top);
    }
    return with_mean(std::move(means));
  }

 private:
  static double in_both(const std::vector<Index>& first, const std::vector<Index>& second) {
    Index both = 0;
    for (auto a = first.begin(), b = second.begin(); a != first.end() && b != second.end();) {
      const Index lower = std::min(*a, *b);
      both += *a == *b ? 1 : 0;
      a += *a == lower ? 1 : 0;
      b += *b == lower ? 1 : 0;
    }
    return static_cast<double>(both);
  }

  Index documents_;
  std::vector<std::vector<Index>> top_words_;
  std::vector<std::vector<Index>> holders_;
};

}  // namespace detail

/// Measures whether each topic's top words occur together, from -1 to 1, and higher is better. With p the share of
/// `documents` that hold the words, the normalised pointwise mutual information of two words is
///
///     NPMI(u, w) = ln(p(u, w) / (p(u) p(w))) / -ln p(u, w).
///
/// A topic's score is the mean over the pairs of its `top` words. A pair that never meets scores -1, as do the pairs
/// that a topic of too few words lacks. A pair that is in every document scores 0. Costs O(nonzeros + topics * (words +
/// top^2 * documents)).
///
/// @include scores.cpp
template <Real Scalar, Documents Input>
TopicScores npmi(const Model<Scalar>& model, const Input& documents, Index top = 10) {
  const detail::TopWordDocuments holders(detail::MainModality(model, detail::to_corpus<Scalar>(documents)), top);
  return holders.mean_over_pairs(top, -1, [](double both, double first, double second, double all) {
    if (both == 0 || both == all) {
      return both == 0 ? -1.0 : 0.0;
    }
    return std::log(both * all / (first * second)) / std::log(all / both);
  });
}

/// Measures whether each topic's top words occur together by UMass coherence, and higher is better. With D the number
/// of documents that hold the words, and u the likelier word, a pair scores
///
///     ln((D(u, w) + 0.01) / D(u)).
///
/// A topic's score is the sum over the pairs of its `top` words. A pair that the topic or the documents lack scores the
/// least that any pair can. Costs as much as `npmi()`.
///
/// @include scores.cpp
template <Real Scalar, Documents Input>
TopicScores umass(const Model<Scalar>& model, const Input& documents, Index top = 10) {
  constexpr double offset = 0.01;
  const auto corpus = detail::to_corpus<Scalar>(documents);
  const detail::TopWordDocuments holders(detail::MainModality(model, corpus), top);
  const double worst = std::log(offset / static_cast<double>(corpus.documents()));
  const TopicScores means =
      holders.mean_over_pairs(top, worst, [&](double both, double first, double /*second*/, double /*all*/) {
        return first > 0 ? std::log((both + offset) / first) : worst;
      });
  return detail::with_mean(means.by_topic * holders.pairs(top));
}

}  // namespace kedge
