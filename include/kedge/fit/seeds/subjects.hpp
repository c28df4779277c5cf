#pragma once

// How much of each word belongs to the subject of some seeds. Around a word that only the subject uses, its seeds have
// some density gamma. Around a word of which it has the share p, they have about p times that.

#include <algorithm>
#include <cmath>
#include <vector>

#include "kedge/corpus/blocks/collection.hpp"
#include "kedge/fit/seeds/matching.hpp"

namespace kedge::detail {

/// Limits on p(topic | word), with a row for each word and a column for each topic that has seeds.
struct ShareLimits {
  Matrix<double> least;
  Matrix<double> most;
};

class Subjects {
 public:
  template <Real Scalar>
  Subjects(const Collection<Scalar>& corpus, const std::vector<Seeds>& seeds)
      : seeded_by_(to_size(corpus.words())),
        is_main_(is_in_main_modality(corpus.vocabulary(), corpus.words())),
        tokens_(Eigen::VectorXd::Zero(corpus.words())),
        densities_(Matrix<double>::Zero(corpus.words(), std::ssize(seeds))),
        squares_(densities_) {
    for (Index s = 0; s < std::ssize(seeds); ++s) {
      for (const Index word : at(seeds, s).words) {
        at(seeded_by_, word).push_back(s);
      }
    }
    std::vector<double> hits(seeds.size());
    corpus.for_each_counts([&](const Counts<Scalar>& counts) {
      for (Index d = 0; d < counts.documents(); ++d) {
        add(counts.document(d), hits);
      }
    });
    corpus.ranks().sum(tokens_);
    corpus.ranks().sum(densities_);
    corpus.ranks().sum(squares_);
  }

  /// `free_topics` have no limits. Without any, the upper limits of a word are widened to hold all of it.
  [[nodiscard]] ShareLimits limits(Index free_topics) const {
    ShareLimits found{Matrix<double>::Zero(densities_.rows(), densities_.cols()),
                      Matrix<double>::Ones(densities_.rows(), densities_.cols())};
    for (Index s = 0; s < densities_.cols(); ++s) {
      limit(s, found);
    }
    for (Index w = 0; w < densities_.rows(); ++w) {
      found.most.row(w) /= std::min(1.0, found.most.row(w).sum() + static_cast<double>(free_topics));
      found.least.row(w) /= std::max(1.0, found.least.row(w).sum());
    }
    return found;
  }

 private:
  /// Seeds also occur outside their subject, at about this part of their mean density.
  static constexpr double stray_part = 0.3;
  /// The estimates are rough, and must not bind a topic that has just its subject.
  static constexpr double slack = 1.2;
  /// No word is shut out, since EM never moves a zero.
  static constexpr double least_part = 0.05;

  [[nodiscard]] bool is_seed(Index word, Index s) const { return std::ranges::count(at(seeded_by_, word), s) > 0; }

  /// A word is no neighbour of itself, as words come in bursts whatever their subject.
  template <Real Scalar>
  void add(const Document<Scalar>& document, std::vector<double>& hits) {
    std::ranges::fill(hits, 0);
    for (Index i = 0; i < document.size(); ++i) {
      for (const Index s : at(seeded_by_, at(document.words, i))) {
        at(hits, s) += static_cast<double>(at(document.counts, i));
      }
    }
    const double length = document.tokens();
    for (Index i = 0; i < document.size() && document.size() > 1; ++i) {
      const Index word = at(document.words, i);
      const auto count = static_cast<double>(at(document.counts, i));
      tokens_[word] += at(is_main_, word) ? count : 0;
      for (Index s = 0; s < std::ssize(hits) && at(is_main_, word); ++s) {
        if (at(hits, s) > 0) {
          const double density = count * (at(hits, s) - (is_seed(word, s) ? count : 0)) / (length - count);
          densities_(word, s) += density;
          squares_(word, s) += density * density;
        }
      }
    }
  }

  /// How far the density summed over a word's tokens is above the mean, less its standard error.
  [[nodiscard]] double sure_excess(Index word, Index s, double mean) const {
    return densities_(word, s) - std::sqrt(squares_(word, s)) - mean * tokens_[word];
  }

  /// Gamma: the mean density around the words that clearly go with the seeds, each weighing as its excess.
  [[nodiscard]] double own_density(Index s, double mean) const {
    double excesses = 0;
    double weighted = 0;
    for (Index w = 0; w < tokens_.size(); ++w) {
      if (const double excess = sure_excess(w, s, mean); excess > 0) {
        excesses += excess;
        weighted += excess * densities_(w, s) / tokens_[w];
      }
    }
    return excesses > 0 ? weighted / excesses : 0;
  }

  void limit(Index s, ShareLimits& limits) const {
    const double total = densities_.col(s).sum();
    if (total <= 0) {
      return;
    }
    const double mean = total / tokens_.sum();
    // What one seed adds to a neighbour. Where no word goes with the seeds, their own documents are the subject.
    const double one_seed = squares_.col(s).sum() / total;
    const double found = own_density(s, mean);
    const double own = found > 0 ? found : std::max(one_seed, 2 * mean);
    for (Index w = 0; w < tokens_.size(); ++w) {
      if (tokens_[w] > 0 && !is_seed(w, s)) {
        // A rare word gets as many more tokens as would meet one seed within the subject.
        const double tokens = tokens_[w] + one_seed / own;
        const double likely = (densities_(w, s) + mean * one_seed / own) / tokens;
        limits.most(w, s) = slack * std::max(likely - stray_part * mean, least_part * mean) / (own - stray_part * mean);
        limits.least(w, s) = std::clamp(sure_excess(w, s, mean) / tokens_[w] / (own - mean), 0.0, limits.most(w, s));
      }
    }
  }

  /// For each word, the lists of seeds that have it.
  std::vector<std::vector<Index>> seeded_by_;
  std::vector<bool> is_main_;
  /// Over each word's tokens: their number, the density of the seeds around them, and its square by document.
  Eigen::VectorXd tokens_;
  Matrix<double> densities_;
  Matrix<double> squares_;
};

}  // namespace kedge::detail
