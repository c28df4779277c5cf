#pragma once

// Which free topics the seeds do not reach. Their documents are where "other" starts.

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <vector>

#include "kedge/fit/categories/texts.hpp"

namespace kedge::detail {

class Coverage {
 public:
  /// `other` is the number of that category, which is the last.
  template <Real Scalar>
  Coverage(const CodingTexts<Scalar>& texts, Index other, const std::vector<Index>& labels)
      : hits_(Matrix<double>::Zero(texts.topics, other)),
        chances_(to_size(texts.topics)),
        documents_(chances_),
        coverage_(chances_) {
    std::vector<bool> has_label(chances_.size());
    for (Index d = 0; d < texts.size(); ++d) {
      const Index t = at(texts.mixtures, d).topics.front();
      at(chances_, t) += std::sqrt(at(texts.lengths, d));
      at(documents_, t) += at(texts.lengths, d) > 0 ? 1 : 0;
      for (const auto& hit : texts.hits(d)) {
        if (hit.category != other) {
          hits_(t, hit.category) += hit.evidence;
        }
      }
      if (const Index label = at(labels, d); label >= 0 && label != other) {
        at(has_label, t) = true;
      }
    }
    const std::vector<Index> owner_of = owners();
    for (Index c = 0; c < hits_.cols(); ++c) {
      if (!is_scattered(c)) {
        add_category(c, owner_of);
      }
    }
    for (Index t = 0; t < texts.topics; ++t) {
      if (at(has_label, t) || at(documents_, t) < least_documents) {
        at(coverage_, t) = 1;
      }
    }
  }

  /// For each topic. Its coverage is the rate of the seeds in it, for the category where that is highest: 1 as within
  /// that category, and 0 as outside it.
  [[nodiscard]] std::vector<bool> is_below(double limit) const {
    std::vector<bool> found(coverage_.size());
    for (std::size_t t = 0; t < found.size(); ++t) {
      found[t] = coverage_[t] < limit;
    }
    return found;
  }

 private:
  static constexpr double least_documents = 10;

  [[nodiscard]] double rate(Index t, Index c) const { return at(chances_, t) > 0 ? hits_(t, c) / at(chances_, t) : 0; }

  /// Rare seeds that favour no topic tell nothing of the documents that lack them.
  [[nodiscard]] bool is_scattered(Index c) const {
    constexpr double rare_part = 0.1;
    constexpr double one_hit = std::numbers::ln2;
    const double hits = hits_.col(c).sum();
    const double mean = hits / std::accumulate(chances_.begin(), chances_.end(), 0.0);
    double chi_square = 0;
    for (Index t = 0; t < hits_.rows() && hits > 0; ++t) {
      chi_square += at(chances_, t) * std::pow(rate(t, c) - mean, 2) / (mean * one_hit);
    }
    const auto topics = static_cast<double>(hits_.rows());
    const bool is_rare = hits / one_hit < rare_part * std::accumulate(documents_.begin(), documents_.end(), 0.0);
    return is_rare && chi_square < 2 * topics + 3 * std::sqrt(topics);
  }

  /// The rate in the topic of a typical seed, which no number of topics without seeds dilutes.
  [[nodiscard]] double inside_rate(Index c) const {
    double sum = 0;
    for (Index t = 0; t < hits_.rows(); ++t) {
      sum += hits_(t, c) * rate(t, c);
    }
    return sum > 0 ? sum / hits_.col(c).sum() : 1;
  }

  /// For each topic, the category whose seeds are clearly at home in it, or -1.
  [[nodiscard]] std::vector<Index> owners() const {
    constexpr double least_part = 0.5;
    std::vector<Index> found(chances_.size(), -1);
    std::vector<double> best(chances_.size(), least_part);
    for (Index c = 0; c < hits_.cols(); ++c) {
      const double inside = inside_rate(c);
      for (Index t = 0; t < hits_.rows(); ++t) {
        if (rate(t, c) / inside > at(best, t)) {
          at(best, t) = rate(t, c) / inside;
          at(found, t) = c;
        }
      }
    }
    return found;
  }

  /// Outside a category are the topics of the others, and those with next to none of its seeds.
  void add_category(Index c, const std::vector<Index>& owner_of) {
    constexpr double outside_part = 0.1;
    const double inside = inside_rate(c);
    double hits_outside = 0;
    double chances_outside = 1;
    for (Index t = 0; t < hits_.rows(); ++t) {
      if (rate(t, c) < outside_part * inside || (at(owner_of, t) >= 0 && at(owner_of, t) != c)) {
        hits_outside += hits_(t, c);
        chances_outside += at(chances_, t);
      }
    }
    const double outside = std::min(hits_outside / chances_outside, inside / 2);
    for (Index t = 0; t < hits_.rows(); ++t) {
      at(coverage_, t) = std::max(at(coverage_, t), (rate(t, c) - outside) / (inside - outside));
    }
  }

  /// By the documents' main topics: the evidence of each category's seeds, and how much there could be.
  Matrix<double> hits_;
  std::vector<double> chances_;
  std::vector<double> documents_;
  std::vector<double> coverage_;
};

}  // namespace kedge::detail
