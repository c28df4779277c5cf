#pragma once

// What the defaults need to know of a corpus.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <numeric>
#include <vector>

#include "kedge/artm/options.hpp"
#include "kedge/corpus/blocks/collection.hpp"

namespace kedge::detail {

/// The counts of one modality.
struct CountSizes {
  static constexpr std::size_t octaves = 64;

  void add(double count) {
    const auto whole = static_cast<Index>(count);
    const auto octave = static_cast<std::size_t>(std::bit_width(to_size(whole) / 2));
    number[octave] += 1;
    sum[octave] += count;
    divisor = divisor == 1 ? 1 : std::gcd(divisor, whole);
  }

  void sum_over(const Ranks& ranks) {
    ranks.sum(std::span<double>(number));
    ranks.sum(std::span<double>(sum));
    for (const Index other : ranks.gather(divisor)) {
      divisor = std::gcd(divisor, other);
    }
  }

  [[nodiscard]] double nonzeros() const { return std::accumulate(number.begin(), number.end(), 0.0); }

  /// About the least that one non-zero in twenty has. It is 1 in real text, and 100 if all its counts were multiplied
  /// by 100.
  [[nodiscard]] double usual_least() const {
    constexpr double rare_share = 0.05;
    double seen = 0;
    for (std::size_t octave = 0; octave < octaves; ++octave) {
      seen += number[octave];
      if (seen > 0 && seen >= rare_share * nonzeros()) {
        return sum[octave] / number[octave];
      }
    }
    return 0;
  }

  /// For each octave of counts from 1 up, how many there are and their sum.
  std::array<double, octaves> number{};
  std::array<double, octaves> sum{};
  /// Of their whole parts.
  Index divisor = 0;
};

template <Real Scalar>
std::vector<CountSizes> count_sizes(const Collection<Scalar>& corpus) {
  const ModalityIds modality_of = modality_ids_of(corpus.vocabulary());
  std::vector<CountSizes> sizes(to_size(modality_of.count));
  corpus.for_each_counts([&](const Counts<Scalar>& counts) {
    for (Index d = 0; d < counts.documents(); ++d) {
      const Document<Scalar> document = counts.document(d);
      for (Index i = 0; i < document.size(); ++i) {
        at(sizes, modality_of[at(document.words, i)]).add(static_cast<double>(at(document.counts, i)));
      }
    }
  });
  for (CountSizes& each : sizes) {
    each.sum_over(corpus.ranks());
  }
  return sizes;
}

/// The size of a corpus, and of its tokens.
struct Scale {
  /// What a count of 1 weighs, which is less than 1 if counts are fractions.
  double token = 1;
  /// For each modality: its weight, its words, its tokens before weighting, the count of one occurrence, and its
  /// non-zeros.
  std::vector<double> weights{};
  std::vector<double> words{};
  std::vector<double> tokens{};
  std::vector<double> occurrence{};
  std::vector<double> nonzeros{};
  Index main_modality = 0;
  /// The documents that have any tokens.
  double documents = 0;

  [[nodiscard]] Index modalities() const { return std::ssize(weights); }
  /// As if the corpus were this many times as large.
  [[nodiscard]] Scale times(double factor) const {
    Scale larger = *this;
    larger.documents *= factor;
    for (Index m = 0; m < modalities(); ++m) {
      at(larger.tokens, m) *= factor;
      at(larger.nonzeros, m) *= factor;
    }
    return larger;
  }

  /// The occurrences in a modality.
  [[nodiscard]] double occurrences(Index modality) const { return at(tokens, modality) / at(occurrence, modality); }
  [[nodiscard]] double weighted_occurrence(Index modality) const {
    return at(occurrence, modality) * at(weights, modality);
  }
  /// A document's occurrences in the main modality, on average.
  [[nodiscard]] double length() const { return occurrences(main_modality) / documents; }
};

/// The scale of a corpus whose counts are not yet weighted.
template <Real Scalar>
Scale scale_of(const Collection<Scalar>& corpus, const ModalityWeights& weights) {
  const Census& census = corpus.census();
  const ModalityIds modality_of = modality_ids_of(corpus.vocabulary());
  Scale scale{.token = token_weight(census),
              .weights = weights_in_order(weights, corpus.vocabulary()),
              .words = std::vector<double>(to_size(modality_of.count)),
              .tokens = std::vector<double>(to_size(modality_of.count)),
              .main_modality = corpus.vocabulary().modality_index({}),
              .documents = static_cast<double>(census.documents - census.empty_documents)};
  scale.weights.resize(to_size(modality_of.count), 1);
  for (Index w = 0; w < corpus.words(); ++w) {
    at(scale.words, modality_of[w]) += 1;
    at(scale.tokens, modality_of[w]) += census.word_totals[w];
  }
  for (const CountSizes& sizes : count_sizes(corpus)) {
    // In a table with few zeros, even the least counts may be many occurrences.
    const bool is_deep = census.fractional_counts == 0 &&
                         2 * sizes.nonzeros() > scale.documents * at(scale.words, std::ssize(scale.nonzeros));
    scale.occurrence.push_back(
        std::max(is_deep ? static_cast<double>(sizes.divisor) : sizes.usual_least(), scale.token));
    scale.nonzeros.push_back(sizes.nonzeros());
  }
  return scale;
}

}  // namespace kedge::detail
