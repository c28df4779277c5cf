#pragma once

// The documents as coding sees them.

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <vector>

#include "kedge/fit/categories/codebook.hpp"
#include "kedge/model/model.hpp"

namespace kedge::detail {

/// The damped counts of the main modality.
template <Real Scalar>
Counts<Scalar> counts_to_code(const Counts<Scalar>& counts, const Vocabulary& vocabulary) {
  const std::vector<bool> is_main = is_in_main_modality(vocabulary, counts.words());
  return CountsBuilder<Scalar>::map(counts,
                                    [&](WordId word, double count) { return at(is_main, word) ? damped(count) : 0; });
}

/// A document's leading topics, the first being its main one, and their parts of its tokens.
struct Mixture {
  static constexpr std::size_t size = 6;

  std::array<Index, size> topics{};
  std::array<float, size> parts{};
};

template <Real Scalar>
class CodingTexts {
 public:
  /// `free` has topics that know nothing of the categories.
  CodingTexts(const Counts<Scalar>& documents, const Codebook& codebook, const Model<Scalar>& free,
              const Execution& execution)
      : counts(counts_to_code(documents, free.vocabulary())),
        lengths(counts.lengths()),
        frequencies(to_size(counts.words())),
        categories(codebook.size()),
        topics(free.topics()),
        mixtures(lengths.size()),
        seeded_by_(frequencies.size()) {
    const double tokens = counts.tokens();
    for (Index d = 0; d < size(); ++d) {
      const Document<Scalar> document = counts.document(d);
      for (Index i = 0; i < document.size(); ++i) {
        at(frequencies, at(document.words, i)) += static_cast<double>(at(document.counts, i)) / tokens;
      }
    }
    for (Index c = 0; c < categories; ++c) {
      for (const Index word : at(codebook.seeds, c)) {
        at(seeded_by_, word).push_back(c);
      }
    }
    list_hits();
    find_mixtures(documents, free, execution);
  }

  /// A category whose seeds a document holds, and the logarithm of one more than their damped count.
  struct Hit {
    Index category;
    double evidence;
  };

  [[nodiscard]] Index size() const { return counts.documents(); }
  [[nodiscard]] std::span<const Hit> hits(Index d) const {
    return slice(std::span(hits_), {at(first_hits_, d), at(first_hits_, d + 1)});
  }

  Counts<Scalar> counts;
  std::vector<double> lengths;
  /// p(word).
  std::vector<double> frequencies;
  Index categories;
  Index topics;
  std::vector<Mixture> mixtures;

 private:
  void list_hits() {
    std::vector<double> held(to_size(categories));
    for (Index d = 0; d < size(); ++d) {
      const Document<Scalar> document = counts.document(d);
      for (Index i = 0; i < document.size(); ++i) {
        for (const Index c : at(seeded_by_, at(document.words, i))) {
          at(held, c) += static_cast<double>(at(document.counts, i));
        }
      }
      for (Index c = 0; c < categories; ++c) {
        if (at(held, c) > 0) {
          hits_.push_back({c, std::log1p(std::exchange(at(held, c), 0))});
        }
      }
      first_hits_.push_back(std::ssize(hits_));
    }
  }

  /// Without the prior, which would give every short text the largest topics, and in few steps, which leave a mixture
  /// broad enough to link related topics.
  void find_mixtures(const Counts<Scalar>& documents, const Model<Scalar>& free, const Execution& execution) {
    constexpr int steps = 2;
    const Matrix<Scalar> theta = free.with_inference({.steps = steps}).transform(documents, {.execution = execution});
    parallel_for(execution, split_evenly(size(), 1024), [&](Range rows) {
      std::vector<Scalar> row(to_size(topics));
      for (Index d = rows.begin; d < rows.end; ++d) {
        std::copy_n(&theta(d, 0), topics, row.begin());
        Mixture& mixture = at(mixtures, d);
        float total = 0;
        for (std::size_t i = 0; i < Mixture::size; ++i) {
          const auto largest = std::ranges::max_element(row);
          mixture.topics.at(i) = largest - row.begin();
          total += mixture.parts.at(i) = static_cast<float>(std::exchange(*largest, 0));
        }
        for (float& part : mixture.parts) {
          part /= total;
        }
      }
    });
  }

  std::vector<std::vector<Index>> seeded_by_;
  std::vector<Hit> hits_;
  std::vector<Index> first_hits_{0};
};

}  // namespace kedge::detail
