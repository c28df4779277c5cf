#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "kedge/core/padded_matrix.hpp"
#include "kedge/core/simd/vector_kernels.hpp"

namespace kedge::detail {

/// Finds the frequent words that tell nothing of any topic, without knowing their language.
///
/// A document's profile is how far its share of each frequent word v is from that word's share p_v of the corpus, over
/// sqrt(p_v). A word's score is the mean product of the profiles of two different documents that hold it, itself left
/// aside. So it is 0 for a word that falls anywhere, however common, and large for a subject.
class UninformativeWords {
 public:
  static constexpr Index most_words = 512;
  static constexpr Index least_documents = 100;
  /// A sample of so many is enough.
  static constexpr Index most_documents = 20000;

  /// `shares` has each frequent word's share of the tokens.
  explicit UninformativeWords(const std::vector<double>& shares)
      : words_(shares.size()),
        sums_(std::ssize(shares), std::ssize(shares)),
        rows_(2, sums_.cols()),
        counts_(shares.size()) {
    for (Index w = 0; w < sums_.cols(); ++w) {
      at(words_, w).share = at(shares, w);
      rows_(mean, w) = shortened(static_cast<float>(-std::sqrt(at(shares, w))));
    }
  }

  /// A document of `length` tokens, of which `tokens` are the frequent ones, each as its place among them.
  void add(std::span<const Index> tokens, Index length) {
    held_.clear();
    for (const Index w : tokens) {
      if (at(counts_, w)++ == 0) {
        held_.push_back(w);
      }
    }
    rows_.copy_row(profile, rows_, mean);
    for (const Index w : held_) {
      rows_(profile, w) = shortened(rows_(mean, w) - at(counts_, w) / static_cast<float>(length) / rows_(mean, w));
    }
    const float* row = rows_.data(profile);
    const auto square = static_cast<double>(dot_product(Kernels::portable, row, row, rows_.stride()));
    for (const Index w : held_) {
      add_multiple(kernels_, at(counts_, w), row, rows_.stride(), sums_.data(w));
      const auto count = static_cast<double>(std::exchange(at(counts_, w), 0));
      Word& word = at(words_, w);
      ++word.documents;
      word.tokens += count;
      word.squares += count * count;
      word.own_products += count * count * (square - static_cast<double>(row[w] * row[w]));
    }
    ++documents_;
    token_pairs_ += static_cast<double>(length) * static_cast<double>(length - 1);
  }

  /// Their places.
  [[nodiscard]] std::vector<Index> find() const {
    std::vector<double> scores(words_.size());
    for (Index w = 0; w < std::ssize(scores); ++w) {
      at(scores, w) = score_of(w);
    }
    std::vector<double> sorted = scores;
    std::ranges::sort(sorted);
    // Unless most scores are positive they are noise: the documents are too few, or have no topics.
    if (documents_ < least_documents || sorted.empty() || sorted[sorted.size() / 4] <= 0) {
      return {};
    }
    std::vector<Index> found;
    for (Index w = 0; w < std::ssize(scores); ++w) {
      const Word& word = at(words_, w);
      const bool is_frequent =
          word.documents >= least_holders &&
          static_cast<double>(word.documents) >= least_document_share * static_cast<double>(documents_);
      if (is_frequent && at(scores, w) < greatest_score && repeats_by_chance(word)) {
        found.push_back(w);
      }
    }
    return found;
  }

 private:
  enum : std::uint8_t { mean, profile };

  /// In articles and reviews, four in five tokens of function words score less.
  static constexpr double greatest_score = 0.02;
  static constexpr double least_document_share = 0.05;
  static constexpr Index least_holders = 30;
  struct Word {
    double share = 0;
    Index documents = 0;
    double tokens = 0;
    double squares = 0;
    double own_products = 0;
  };

  /// To 10 bits. Its product with a count is then exact, so all kernels give the same sums, and all machines the same
  /// words.
  static float shortened(float x) { return std::bit_cast<float>(std::bit_cast<std::uint32_t>(x) & 0xffffc000U); }

  [[nodiscard]] double score_of(Index w) const {
    const Word& word = at(words_, w);
    const auto all = static_cast<double>(dot_product(Kernels::portable, sums_.data(w), sums_.data(w), sums_.stride()));
    const auto itself = static_cast<double>(sums_(w, w));
    return word.documents < 2
               ? 0
               : (all - itself * itself - word.own_products) / (word.tokens * word.tokens - word.squares);
  }

  /// A word that comes in bursts is a subject. So is one that every document names just once.
  [[nodiscard]] bool repeats_by_chance(const Word& word) const {
    const double over_chance = (word.squares - word.tokens) / (word.share * word.share * token_pairs_);
    return over_chance > 0.25 && over_chance < 3;
  }

  Kernels kernels_ = resolve(Execution{}).kernels;
  std::vector<Word> words_;
  /// For each word, the sum of its tokens' documents' profiles.
  PaddedMatrix<float> sums_;
  PaddedMatrix<float> rows_;
  Index documents_ = 0;
  double token_pairs_ = 0;
  // For one document.
  std::vector<float> counts_;
  std::vector<Index> held_;
};

}  // namespace kedge::detail
