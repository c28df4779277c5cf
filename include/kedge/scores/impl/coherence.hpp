#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "kedge/model/main_modality.hpp"
#include "kedge/model/top_words.hpp"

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
    top_words_ = top_rows_by_column(model.phi(), top);
    for (const std::vector<Index>& words : top_words_) {
      for (const Index word : words) {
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
    std::vector<std::uint8_t> has_second(to_size(documents_));
    for (Index t = 0; t < means.size(); ++t) {
      const std::vector<Index>& words = at(top_words_, t);
      double gain = 0;
      for (std::size_t j = 1; j < words.size(); ++j) {
        const std::vector<Index>& second = at(holders_, words[j]);
        mark(second, 1, has_second);
        for (std::size_t i = 0; i < j; ++i) {
          const std::vector<Index>& first = at(holders_, words[i]);
          gain += score(marked_among(first, has_second), static_cast<double>(first.size()),
                        static_cast<double>(second.size()), static_cast<double>(documents_)) -
                  worst;
        }
        mark(second, 0, has_second);
      }
      means[t] = worst + gain / pairs(top);
    }
    return with_mean(std::move(means));
  }

 private:
  static void mark(const std::vector<Index>& documents, std::uint8_t value, std::span<std::uint8_t> marks) {
    for (const Index d : documents) {
      at(marks, d) = value;
    }
  }

  static double marked_among(const std::vector<Index>& documents, const std::vector<std::uint8_t>& marks) {
    Index count = 0;
    for (const Index d : documents) {
      count += at(marks, d);
    }
    return static_cast<double>(count);
  }

  Index documents_;
  std::vector<std::vector<Index>> top_words_;
  std::vector<std::vector<Index>> holders_;
};

}  // namespace detail

template <Real Scalar>
TopicScores npmi(const Model<Scalar>& model, const AnyDocuments<Scalar>& documents, Index top) {
  const detail::TopWordDocuments holders(detail::MainModality(model, documents), top);
  return holders.mean_over_pairs(top, -1, [](double both, double first, double second, double all) {
    if (both == 0 || both == all) {
      return both == 0 ? -1.0 : 0.0;
    }
    return std::log(both * all / (first * second)) / std::log(all / both);
  });
}

template <Real Scalar>
TopicScores umass(const Model<Scalar>& model, const AnyDocuments<Scalar>& documents, Index top) {
  constexpr double offset = 0.01;
  const Corpus<Scalar>& corpus = documents;
  const detail::TopWordDocuments holders(detail::MainModality(model, corpus), top);
  const double worst = std::log(offset / static_cast<double>(corpus.documents()));
  const TopicScores means =
      holders.mean_over_pairs(top, worst, [&](double both, double first, double /*second*/, double /*all*/) {
        return first > 0 ? std::log((both + offset) / first) : worst;
      });
  return detail::with_mean(means.by_topic * holders.pairs(top));
}

}  // namespace kedge
