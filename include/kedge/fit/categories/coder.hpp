#pragma once

// Self-training. Each round gives every document wholly to its likeliest category, as judged by the other documents.
// Sharing a document out would let a small category grow, round by round, into a part of a large one.

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <vector>

#include "kedge/core/simd/row_kernels.hpp"
#include "kedge/core/simd/vector_math.hpp"
#include "kedge/fit/categories/texts.hpp"

namespace kedge::detail {

/// What speaks for each category in one document: a row for each field of `Coding`, and a column for each category.
struct Clues {
  explicit Clues(Index categories) : sizes(to_size(categories)), words(sizes), seeds(sizes) {}

  [[nodiscard]] double score(const Coding& weights, Index c) const {
    return weights.sizes * at(sizes, c) + weights.words * at(words, c) + weights.seeds * at(seeds, c);
  }

  [[nodiscard]] Index best(const Coding& weights) const {
    Index found = 0;
    for (Index c = 1; c < std::ssize(sizes); ++c) {
      found = score(weights, c) > score(weights, found) ? c : found;
    }
    return found;
  }

  std::vector<double> sizes;
  std::vector<double> words;
  std::vector<double> seeds;
};

/// Whether a document's own words are among the counts that judge it, as they are once a model is saved.
enum class OwnWords : std::uint8_t { left_out, counted };

struct Rounds {
  int most = 0;
  Coding weights{};
  /// Whether the categories' sizes stay as they start, and do not follow the rounds.
  bool keeps_sizes = false;
  /// Whether the documents that start in "other" are held there, as by one seed.
  bool holds_other = false;
};

template <Real Scalar>
class Coder {
 public:
  /// `start` has each document's category, or -1.
  Coder(const CodingTexts<Scalar>& texts, const std::vector<Index>& start, const Execution& execution)
      : texts_(&texts),
        execution_(execution),
        categories_(start.size(), -1),
        by_word_(Matrix<double>::Zero(texts.counts.words(), texts.categories)),
        by_topic_(Matrix<double>::Zero(texts.topics, texts.categories)),
        tokens_(to_size(texts.categories)),
        documents_(tokens_),
        log_sizes_(tokens_),
        log_words_(texts.counts.words(), texts.categories),
        log_topics_(by_topic_) {
    move_to(start);
  }

  /// Documents that have one of the `labels` keep it. It stops early once hardly any move.
  void train(const std::vector<Index>& labels, const Rounds& rounds) {
    constexpr Index settled_part = 500;
    const std::vector<Index> start = categories_;
    const std::vector<double> first_sizes = log_sizes_;
    std::vector<Index> next = start;
    for (int round = 0; round < rounds.most; ++round) {
      for_each(OwnWords::left_out, labels, [&](Index d, Clues& clues) {
        add_topics(d, rounds.weights, clues);
        clues.sizes = rounds.keeps_sizes ? first_sizes : log_sizes_;
        clues.seeds.back() += rounds.holds_other && at(start, d) == texts_->categories - 1 ? std::numbers::ln2 : 0;
        at(next, d) = clues.best(rounds.weights);
      });
      if (move_to(next) <= texts_->size() / settled_part) {
        return;
      }
    }
  }

  /// Visits, on several threads, each document that has words and none of the `labels`.
  void for_each(OwnWords own, const std::vector<Index>& labels, FunctionRef<void(Index, Clues&)> visit) const {
    parallel_for(execution_, split_evenly(texts_->size(), 256), [&](Range rows) {
      Clues clues(texts_->categories);
      PaddedMatrix<Scalar> sums(1, texts_->categories);
      for (Index d = rows.begin; d < rows.end; ++d) {
        if (at(labels, d) < 0 && at(texts_->lengths, d) > 0) {
          gather(d, own, sums, clues);
          visit(d, clues);
        }
      }
    });
  }

  [[nodiscard]] Clues clues(Index d, OwnWords own) const {
    Clues found(texts_->categories);
    PaddedMatrix<Scalar> sums(1, texts_->categories);
    gather(d, own, sums, found);
    return found;
  }

  /// How well the words of one category are explained by the best of the rest: the mean logarithm of their probability
  /// there, over that in all documents.
  [[nodiscard]] double best_lift_for(Index category) const {
    std::vector<double> lifts(to_size(texts_->categories));
    for (Index w = 0; w < by_word_.rows(); ++w) {
      for (Index c = 0; c < texts_->categories; ++c) {
        at(lifts, c) += by_word_(w, category) * static_cast<double>(log_words_(w, c));
      }
    }
    lifts.erase(lifts.begin() + category);
    return std::ranges::max(lifts) / std::max(at(tokens_, category), 1.0);
  }

  [[nodiscard]] const std::vector<Index>& categories() const { return categories_; }
  /// The damped counts, words x categories.
  [[nodiscard]] const Matrix<double>& by_word() const { return by_word_; }
  [[nodiscard]] const std::vector<double>& documents() const { return documents_; }

 private:
  void gather(Index d, OwnWords own, PaddedMatrix<Scalar>& sums, Clues& clues) const {
    const Document<Scalar> document = texts_->counts.document(d);
    const double scale = 1 / std::sqrt(at(texts_->lengths, d));
    sums.set_zero({0, 1});
    add_rows(execution_.kernels, PickedRows<Scalar>(log_words_, document.words), document.counts.data(), sums.data());
    clues.sizes = log_sizes_;
    for (Index c = 0; c < texts_->categories; ++c) {
      const bool is_own = own == OwnWords::left_out && c == at(categories_, d);
      at(clues.words, c) = scale * (is_own ? log_without(d, c) : static_cast<double>(sums(0, c)));
      at(clues.seeds, c) = 0;
    }
    for (const auto& hit : texts_->hits(d)) {
      at(clues.seeds, hit.category) = hit.evidence;
    }
  }

  [[nodiscard]] Scalar log_lift(Index word, double count, double tokens) const {
    const double frequency = at(texts_->frequencies, word);
    return vector_log(static_cast<Scalar>(smoothed_in_category(std::max(count, 0.0), tokens, frequency) / frequency));
  }

  [[nodiscard]] double log_without(Index d, Index c) const {
    const Document<Scalar> document = texts_->counts.document(d);
    const double tokens = at(tokens_, c) - at(texts_->lengths, d);
    Scalar sum = 0;
    for (Index i = 0; i < document.size(); ++i) {
      const Index word = at(document.words, i);
      const Scalar count = at(document.counts, i);
      sum += count * log_lift(word, by_word_(word, c) - static_cast<double>(count), tokens);
    }
    return static_cast<double>(sum);
  }

  /// The topics carry a category to words that its documents have not yet had.
  void add_topics(Index d, const Coding& weights, Clues& clues) const {
    const Mixture& mixture = at(texts_->mixtures, d);
    for (std::size_t i = 0; i < Mixture::size; ++i) {
      const double weight = static_cast<double>(mixture.parts.at(i)) / weights.words;
      for (Index c = 0; c < texts_->categories; ++c) {
        at(clues.words, c) += weight * log_topics_(mixture.topics.at(i), c);
      }
    }
  }

  void count(Index d, Index c, double sign) {
    if (c < 0) {
      return;
    }
    const Document<Scalar> document = texts_->counts.document(d);
    for (Index i = 0; i < document.size(); ++i) {
      by_word_(at(document.words, i), c) += sign * static_cast<double>(at(document.counts, i));
    }
    const Mixture& mixture = at(texts_->mixtures, d);
    for (std::size_t i = 0; i < Mixture::size; ++i) {
      by_topic_(mixture.topics.at(i), c) += sign * static_cast<double>(mixture.parts.at(i));
    }
    at(tokens_, c) += sign * at(texts_->lengths, d);
    at(documents_, c) += sign;
  }

  /// Returns how many documents moved.
  Index move_to(const std::vector<Index>& next) {
    Index moved = 0;
    for (Index d = 0; d < texts_->size(); ++d) {
      if (at(next, d) != at(categories_, d) && at(texts_->lengths, d) > 0) {
        count(d, std::exchange(at(categories_, d), at(next, d)), -1);
        count(d, at(next, d), 1);
        ++moved;
      }
    }
    take_logarithms();
    return moved;
  }

  void take_logarithms() {
    // No topic rules a category out.
    constexpr double least_lift = 0.01;
    const Index size = texts_->categories;
    const double all = std::accumulate(documents_.begin(), documents_.end(), 0.0);
    for (Index c = 0; c < size; ++c) {
      at(log_sizes_, c) = std::log(category_prior(at(documents_, c), all, size));
    }
    for (Index t = 0; t < texts_->topics; ++t) {
      const double total = std::accumulate(&by_topic_(t, 0), &by_topic_(t, 0) + size, 0.0);
      for (Index c = 0; c < size; ++c) {
        const double expected = total * category_prior(at(documents_, c), all, size);
        log_topics_(t, c) = expected > 1e-6 ? std::log(std::max(by_topic_(t, c), 0.0) / expected + least_lift) : 0;
      }
    }
    parallel_for(execution_, log_words_.row_ranges(), [&](Range words) {
      for (Index w = words.begin; w < words.end; ++w) {
        for (Index c = 0; c < size && at(texts_->frequencies, w) > 0; ++c) {
          log_words_(w, c) = log_lift(w, by_word_(w, c), at(tokens_, c));
        }
      }
    });
  }

  const CodingTexts<Scalar>* texts_;
  Execution execution_;
  std::vector<Index> categories_;
  Matrix<double> by_word_;
  Matrix<double> by_topic_;
  std::vector<double> tokens_;
  std::vector<double> documents_;
  /// The logarithms of p(category), and of what a word and a topic multiply that by.
  std::vector<double> log_sizes_;
  PaddedMatrix<Scalar> log_words_;
  Matrix<double> log_topics_;
};

}  // namespace kedge::detail
