#pragma once

// From a codebook to a category for every document, and to the weights that will code new ones.

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "kedge/fit/categories/calibration.hpp"
#include "kedge/fit/categories/coverage.hpp"
#include "kedge/fit/categories/folds.hpp"

namespace kedge::detail {

template <Real Scalar>
class CategoryLearning {
 public:
  CategoryLearning(const CodingTexts<Scalar>& texts, const Codebook& codebook, const Execution& execution)
      : texts_(texts), codebook_(codebook), execution_(execution), coder_(trained(codebook.labels)) {
    // Seeds say nothing of how often they are right. Among many categories, more of them overlap.
    const double sharpness = 1.35 / std::log(static_cast<double>(std::max<Index>(codebook.other(), 8)));
    weights_ = scaled({.sizes = 1, .words = 2, .seeds = seed_weight}, sharpness);
    cross_validate();
    allow_for_own_words();
  }

  [[nodiscard]] const Coder<Scalar>& coder() const { return coder_; }
  [[nodiscard]] const Coding& weights() const { return weights_; }
  [[nodiscard]] const std::optional<CrossValidation>& validation() const { return validation_; }

  /// Each document's label, or else the category that the model will give it. An empty document has none.
  [[nodiscard]] std::vector<Index> final_categories() const {
    std::vector<Index> found = coder_.categories();
    coder_.for_each(OwnWords::counted, codebook_.labels,
                    [&](Index d, Clues& clues) { at(found, d) = clues.best(weights_); });
    return found;
  }

 private:
  static constexpr double seed_weight = 2.5;
  /// Enough to fit three weights.
  static constexpr Index most_examples = 1000;

  /// A label, or the category that has more of its seeds in the document than any other has. A document with neither
  /// starts in "other" if its main topic `is_uncovered`.
  [[nodiscard]] std::vector<Index> start_from(std::vector<Index> labels,
                                              const std::vector<bool>& is_uncovered = {}) const {
    for (Index d = 0; d < texts_.size(); ++d) {
      if (at(labels, d) >= 0) {
        continue;
      }
      double most = 0;
      for (const auto& hit : texts_.hits(d)) {
        if (hit.evidence >= most) {
          at(labels, d) = hit.evidence > most ? hit.category : -1;
          most = hit.evidence;
        }
      }
      if (most == 0 && !is_uncovered.empty() && at(is_uncovered, at(texts_.mixtures, d).topics.front())) {
        at(labels, d) = codebook_.other();
      }
    }
    return labels;
  }

  [[nodiscard]] Coder<Scalar> trained(const std::vector<Index>& labels, const std::vector<Index>& start,
                                      const Rounds& rounds) const {
    Coder<Scalar> coder(texts_, start, execution_);
    coder.train(labels, rounds);
    return coder;
  }

  /// Seeds hold a category in place through many rounds. Labels need not follow the subjects of the texts, which more
  /// rounds would drift to, and where the words tell little the largest category would take ever more.
  [[nodiscard]] Coder<Scalar> trained(const std::vector<Index>& labels) const {
    return codebook_.is_seeded()
               ? trained_with_other(labels)
               : trained(labels, start_from(labels), {.most = 3, .weights = {1, 3, seed_weight}, .keeps_sizes = true});
  }

  /// A topic with few seeds may be a subject that the codebook lacks, or only a corner of a category.
  [[nodiscard]] Coder<Scalar> trained_with_other(const std::vector<Index>& labels) const {
    constexpr double few_seeds = 0.2;
    constexpr double no_seeds = 0.06;
    constexpr double partial_share = 0.25;
    constexpr double least_growth = 1.1;
    constexpr double foreign_lift = -0.35;
    const Coverage coverage(texts_, codebook_.other(), labels);
    const auto start_below = [&](double limit) { return start_from(labels, coverage.is_below(limit)); };
    const auto share_below = [&](double limit) {
      return static_cast<double>(std::ranges::count(start_below(limit), codebook_.other())) /
             static_cast<double>(texts_.size());
    };
    const double narrow = share_below(no_seeds);
    const double broad = share_below(few_seeds);
    const Rounds rounds{.most = 8, .weights = {1, 1.5, seed_weight}, .holds_other = broad >= partial_share};
    // The less of the corpus a codebook covers, the likelier a topic with some seeds is only a neighbour.
    if (rounds.holds_other) {
      return trained(labels, start_below(std::clamp(0.7 * broad, few_seeds, 0.5)), rounds);
    }
    // A lacking subject is large, and draws more documents in training.
    const double large = std::min(0.1, 0.8 / static_cast<double>(codebook_.other()));
    const auto share_of_other = [&](const Coder<Scalar>& coder) {
      return coder.documents().back() / static_cast<double>(texts_.size());
    };
    if (broad > narrow) {
      if (Coder<Scalar> coder = trained(labels, start_below(few_seeds), rounds);
          share_of_other(coder) >= std::max(least_growth * broad, large)) {
        return coder;
      }
    }
    // With next to no seeds, it is enough that it is large, or that no category has its words.
    if (narrow > share_below(0)) {
      if (Coder<Scalar> coder = trained(labels, start_below(no_seeds), rounds);
          share_of_other(coder) >= large || coder.best_lift_for(codebook_.other()) < foreign_lift) {
        return coder;
      }
    }
    return trained(labels, start_below(0), rounds);
  }

  /// Trains without each fold of the labels in turn. That gives the accuracy, and the examples to fit the weights to.
  /// Labels of one category alone would show only how many of it are found.
  void cross_validate() {
    const Folds folds(texts_.counts, codebook_.labels, codebook_.size());
    if (codebook_.size() - std::ranges::count(folds.labelled, 0) < 2) {
      return;
    }
    std::vector<Example> examples;
    for (Index fold = 0; fold < Folds::count; ++fold) {
      const Coder<Scalar> coder = trained(folds.without(fold, codebook_.labels));
      for (const Index d : folds.tests_of(fold)) {
        examples.push_back({coder.clues(d, OwnWords::left_out), std::vector<double>(to_size(codebook_.size()))});
        at(examples.back().wanted, at(codebook_.labels, d)) = 1;
      }
    }
    weights_ = fitted_weights(picked(examples, evenly_among(std::ssize(examples))), weights_);
    const auto is_right = [&](const Example& example) { return at(example.wanted, example.clues.best(weights_)) > 0; };
    validation_ = {folds.labelled, static_cast<double>(std::ranges::count_if(examples, is_right)) /
                                       static_cast<double>(examples.size())};
  }

  /// A saved model has counted the words of its own documents, and would be surer of those than it should be.
  void allow_for_own_words() {
    std::vector<Example> examples;
    for (const Index d : evenly_among(texts_.size())) {
      if (at(texts_.lengths, d) > 0) {
        examples.push_back(
            {coder_.clues(d, OwnWords::counted), probabilities_of(coder_.clues(d, OwnWords::left_out), weights_)});
      }
    }
    weights_ = rescaled_weights(examples, weights_);
  }

  static std::vector<Index> evenly_among(Index count) {
    std::vector<Index> places = ids_in({0, std::min(count, most_examples)});
    for (Index& place : places) {
      place = place * count / std::ssize(places);
    }
    return places;
  }

  const CodingTexts<Scalar>& texts_;
  const Codebook& codebook_;
  Execution execution_;
  Coder<Scalar> coder_;
  Coding weights_;
  std::optional<CrossValidation> validation_;
};

}  // namespace kedge::detail
