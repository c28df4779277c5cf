#pragma once

// What the defaults need to know of a corpus.

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "kedge/artm/options.hpp"
#include "kedge/corpus/blocks/collection.hpp"

namespace kedge::detail {

/// For each modality, the count that stands for one occurrence: about the least that one non-zero in twenty has. It is
/// 1 in real text, and 100 if all its counts were multiplied by 100.
template <Real Scalar>
std::vector<double> usual_least_counts(const Collection<Scalar>& corpus) {
  constexpr int octaves = 64;
  constexpr double rare_share = 0.05;
  const ModalityIds modality_of = modality_ids_of(corpus.vocabulary());
  // Two numbers for each modality and octave of counts from 1 up: how many there are, and their sum.
  std::vector<double> histogram(to_size(modality_of.count * octaves * 2));
  corpus.for_each_counts([&](const Counts<Scalar>& counts) {
    for (Index d = 0; d < counts.documents(); ++d) {
      const Document<Scalar> document = counts.document(d);
      for (Index i = 0; i < document.size(); ++i) {
        const auto count = static_cast<double>(at(document.counts, i));
        const auto octave = static_cast<Index>(std::bit_width(static_cast<std::uint64_t>(count) / 2));
        double* cell = &at(histogram, (modality_of[at(document.words, i)] * octaves + octave) * 2);
        cell[0] += 1;
        cell[1] += count;
      }
    }
  });
  corpus.ranks().sum(std::span(histogram));

  std::vector<double> least(to_size(modality_of.count));
  for (Index m = 0; m < modality_of.count; ++m) {
    const double* cells = &at(histogram, m * octaves * 2);
    double all = 0;
    for (Index octave = 0; octave < octaves; ++octave) {
      all += cells[2 * octave];
    }
    for (double seen = 0; seen < rare_share * all; cells += 2) {
      seen += cells[0];
      at(least, m) = cells[0] > 0 ? cells[1] / cells[0] : 0;
    }
  }
  return least;
}

/// The size of a corpus, and of its tokens.
struct Scale {
  /// What a count of 1 weighs, which is less than 1 if counts are fractions.
  double token = 1;
  /// For each modality: its weight, its words, its tokens before weighting, and the count of one occurrence.
  std::vector<double> weights{};
  std::vector<double> words{};
  std::vector<double> tokens{};
  std::vector<double> occurrence{};
  Index main_modality = 0;
  /// The documents that have any tokens.
  double documents = 0;

  [[nodiscard]] Index modalities() const { return std::ssize(weights); }
  /// As if the corpus were this many times as large.
  [[nodiscard]] Scale times(double factor) const {
    Scale larger = *this;
    larger.documents *= factor;
    for (double& count : larger.tokens) {
      count *= factor;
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
              .occurrence = usual_least_counts(corpus),
              .main_modality = corpus.vocabulary().modality_index({}),
              .documents = static_cast<double>(census.documents - census.empty_documents)};
  scale.weights.resize(to_size(modality_of.count), 1);
  for (Index w = 0; w < corpus.words(); ++w) {
    at(scale.words, modality_of[w]) += 1;
    at(scale.tokens, modality_of[w]) += census.word_totals[w];
  }
  for (double& occurrence : scale.occurrence) {
    occurrence = std::max(occurrence, scale.token);
  }
  return scale;
}

}  // namespace kedge::detail
