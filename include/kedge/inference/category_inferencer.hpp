#pragma once

// p(category | document), for a model whose topics are categories.

#include <algorithm>
#include <cmath>
#include <span>
#include <unordered_map>
#include <vector>

#include "kedge/inference/coding.hpp"
#include "kedge/inference/topic_posterior.hpp"

namespace kedge::detail {

template <Real Scalar>
struct CategoryPlan {
  Coding weights;
  /// p(category), in one row.
  PaddedMatrix<Scalar> sizes;
  /// p(word | category), smoothed. A word that no category has met has zeros.
  PaddedMatrix<Scalar> words;
  std::unordered_map<Index, std::vector<Index>> seeded_by{};
};

/// It serves one thread.
template <Real Scalar>
class CategoryInferencer {
 public:
  CategoryInferencer(Kernels kernels, const CategoryPlan<Scalar>& plan)
      : plan_(&plan), posterior_(kernels, plan.sizes.cols(), {}), seeds_(1, plan.sizes.cols()) {}

  Evidence infer(const Document<Scalar>& document, std::span<Scalar> probabilities) {
    const auto known_count = [&](Index i) {
      return plan_->words(at(document.words, i), 0) > 0 ? damped(static_cast<double>(at(document.counts, i))) : 0;
    };
    double length = 0;
    for (Index i = 0; i < document.size(); ++i) {
      length += known_count(i);
    }
    const Coding& weights = plan_->weights;
    posterior_.start();
    posterior_.multiply_by(plan_->sizes.data(), static_cast<Scalar>(length > 0 ? weights.sizes : 1));
    std::fill_n(seeds_.data(), seeds_.cols(), Scalar{1});
    for (Index i = 0; i < document.size() && length > 0; ++i) {
      const Index word = at(document.words, i);
      const double count = known_count(i);
      posterior_.multiply_by(plan_->words.data(word), static_cast<Scalar>(weights.words * count / std::sqrt(length)));
      if (const auto seeded = plan_->seeded_by.find(word); seeded != plan_->seeded_by.end()) {
        for (const Index c : seeded->second) {
          seeds_(0, c) += static_cast<Scalar>(count);
        }
      }
    }
    posterior_.multiply_by(seeds_.data(), static_cast<Scalar>(weights.seeds));
    posterior_.normalise();
    std::copy_n(posterior_.theta(), probabilities.size(), probabilities.begin());
    return length > 0 ? Evidence::words : Evidence::none;
  }

 private:
  const CategoryPlan<Scalar>* plan_;
  TopicPosterior<Scalar> posterior_;
  /// One more than the count of each category's seeds.
  PaddedMatrix<Scalar> seeds_;
};

}  // namespace kedge::detail
