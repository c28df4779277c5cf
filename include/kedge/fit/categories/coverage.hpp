#pragma once

// Which free topics the seeds do not reach. Their documents are where "other" starts.

#include <algorithm>
#include <cmath>
#include <vector>

#include "kedge/fit/categories/texts.hpp"

namespace kedge::detail {

class Coverage {
 public:
  template <Real Scalar>
  Coverage(const CodingTexts<Scalar>& texts, const Codebook& codebook)
      : hits_(Matrix<double>::Zero(texts.topics, codebook.other())),
        chances_(to_size(texts.topics)),
        documents_(chances_),
        coverage_(chances_) {
    std::vector<bool> has_label(chances_.size());
    for (Index d = 0; d < texts.size(); ++d) {
      const Index t = at(texts.mixtures, d).topics.front();
      at(chances_, t) += std::sqrt(at(texts.lengths, d));
      at(documents_, t) += at(texts.lengths, d) > 0 ? 1 : 0;
      for (const auto& hit : texts.hits(d)) {
        if (hit.category != codebook.other()) {
          hits_(t, hit.category) += hit.evidence;
        }
      }
      if (const Index label = at(codebook.labels, d); label >= 0 && label != codebook.other()) {
        at(has_label, t) = true;
      }
    }
    for (Index c = 0; c < hits_.cols(); ++c) {
      if (!is_scattered(c)) {
        add_category(c);
      }
    }
    for (Index t = 0; t < texts.topics; ++t) {
      if (at(has_label, t) || at(documents_, t) < least_documents) {
        at(coverage_, t) = 1;
      }
    }
  }

  /// The rate of the seeds in a topic, for the category where it is highest: 1 as within that category, and 0 as
  /// outside it.
  [[nodiscard]] double of(Index topic) const { return at(coverage_, topic); }

 private:
  static constexpr double least_documents = 10;

  [[nodiscard]] double rate(Index t, Index c) const { return at(chances_, t) > 0 ? hits_(t, c) / at(chances_, t) : 0; }

  /// Rare seeds that favour no topic tell nothing of the documents that lack them.
  [[nodiscard]] bool is_scattered(Index c) const {
    constexpr double rare_part = 0.1;
    const double one_hit = std::log(2.0);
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

  void add_category(Index c) {
    constexpr double outside_part = 0.1;
    // The rate in the topic of a typical seed, which no number of topics without seeds dilutes.
    double inside = 0;
    for (Index t = 0; t < hits_.rows(); ++t) {
      inside += hits_(t, c) * rate(t, c);
    }
    inside /= hits_.col(c).sum();
    double hits_outside = 0;
    double chances_outside = 1;
    for (Index t = 0; t < hits_.rows(); ++t) {
      if (rate(t, c) < outside_part * inside) {
        hits_outside += hits_(t, c);
        chances_outside += at(chances_, t);
      }
    }
    const double outside = hits_outside / chances_outside;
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
