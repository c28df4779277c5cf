#pragma once

// How far the levels' words are from being mixtures of the topics, and what that does to their shares.

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "kedge/effects/design.hpp"

namespace kedge::detail {

/// A weighted mean of rows, with its variance over clusters.
class ClusteredMean {
 public:
  explicit ClusteredMean(Index size) : sum_(Row<double>::Zero(size)), squares_(sum_), open_(sum_) {}

  void add(Index i, double weighted_value) {
    touched_.push_back(i);
    open_[i] += weighted_value;
  }

  void end_cluster(double weight) {
    for (const Index i : touched_) {
      sum_[i] += open_[i];
      squares_[i] += open_[i] * open_[i];
      open_[i] = 0;
    }
    touched_.clear();
    weight_ += weight;
    squared_weights_ += weight * weight;
  }

  /// A cluster whose weighted sum is known whole.
  void add_cluster(const Row<double>& sum, double weight) {
    sum_ += sum;
    squares_ += sum.square();
    end_cluster(weight);
  }

  [[nodiscard]] Row<double> mean() const { return sum_ / weight_; }

  /// It needs two clusters.
  [[nodiscard]] Row<double> variance() const {
    return (squares_ - squared_weights_ * mean().square()) / (weight_ * weight_ - squared_weights_);
  }

 private:
  Row<double> sum_;
  Row<double> squares_;
  Row<double> open_;
  std::vector<Index> touched_;
  double weight_ = 0;
  double squared_weights_ = 0;
};

/// A group may use a word more than its topics explain, as one year says "UN" and another "United Nations". Each such
/// word moves the shares by a known amount. Their squares, less what chance gives, add up to an error.
class Wording {
 public:
  template <Real Scalar>
  Wording(const DocumentShares<Scalar>& found, const Design& design, const Execution& execution)
      : words_(top_ids(ids_in({0, found.counts.words()}), most_words,
                       [&](Index w) { return at(found.estimator.probabilities, w); })),
        places_(positions_in(words_, found.counts.words())),
        phi_(found.model.topics(), std::ssize(words_)),
        squared_pulls_(squared_pulls(found, [](double /*chance*/, double linear) { return linear * linear; })),
        excess_(design.levels(), std::ssize(words_)),
        chance_(excess_) {
    for (Index i = 0; i < std::ssize(words_); ++i) {
      for (Index t = 0; t < phi_.rows(); ++t) {
        phi_(t, i) = static_cast<double>(found.model.phi()(at(words_, i), t));
      }
    }
    std::vector<Correction> levels(to_size(design.levels()));
    parallel_for(execution, design.levels(), [&](Index level) {
      if (!design.is_one_cluster(level)) {
        at(levels, level) = measure(found, design, level);
      }
    });
    Correction all;
    for (Index level = 0; level < design.levels(); ++level) {
      all.square += design.parts[level] * at(levels, level).square;
      all.error += design.parts[level] * at(levels, level).error;
    }
    trust_ = all.square > 0 ? std::clamp(1 - all.error / all.square, 0.0, 1.0) : 0;
    // A word misleads only as far as it may be credited to another topic than its own. The fit has taken up part of
    // the excess, so what is left counts for more.
    squared_pulls_ = squared_pulls(found, [](double chance, double linear) {
      constexpr double unseen = 1.5;
      return std::pow(unseen * (linear - chance), 2) + chance * (1 - chance);
    });
  }

  /// The part of the linear correction that is neither chance nor wording, from 0 to 1.
  [[nodiscard]] double trust() const { return trust_; }

  /// For each topic, the squared error in a sum of the levels' shares with these factors.
  [[nodiscard]] Row<double> error_of(const Row<double>& factors) const {
    return weighted_sum(squared_pulls_,
                        weighted_sum(excess_, factors).square() - weighted_sum(chance_, factors.square()))
        .max(0);
  }

 private:
  /// Rarer ones add next to nothing.
  static constexpr Index most_words = 2000;

  /// Of a level's mean correction, summed over the topics: its square, and the part of that which is error.
  struct Correction {
    double square = 0;
    double error = 0;
  };

  /// Words x topics, from p(topic | word) and what the word adds to the linear estimate.
  template <Real Scalar, class Square>
  [[nodiscard]] PaddedMatrix<double> squared_pulls(const DocumentShares<Scalar>& found, const Square& square) const {
    const LinearEstimator<Scalar>& estimator = found.estimator;
    PaddedMatrix<double> squares(std::ssize(words_), found.topics);
    for (Index i = 0; i < squares.rows(); ++i) {
      const Index w = at(words_, i);
      for (Index t = 0; t < found.topics && at(estimator.probabilities, w) > 0; ++t) {
        const double joint = static_cast<double>(found.model.phi()(w, t)) * estimator.typical(0, t);
        squares(i, t) = square(joint / at(estimator.probabilities, w), static_cast<double>(found.pulls(w, t)));
      }
    }
    return squares;
  }

  /// Also fills in the level's excess and chance.
  template <Real Scalar>
  Correction measure(const DocumentShares<Scalar>& found, const Design& design, Index level) {
    // Words stray together, as all those about one event do, which a sum over single words leaves out.
    constexpr double straying_together = 4;
    ClusteredMean frequencies(phi_.cols());
    ClusteredMean correction(phi_.rows());
    Row<double> assigned = Row<double>::Zero(phi_.rows());
    Row<double> sum = assigned;
    design.for_each_cluster(level, [&](std::span<const Observation> cluster) {
      double total = 0;
      sum.setZero();
      for (const Observation& each : cluster) {
        const Index d = at(found.facts.holder, each.row);
        total += each.weight;
        add_words(found.counts.document(d), each.weight / at(found.lengths, d), frequencies);
        assigned += each.weight * found.assigned.row(d).array().template cast<double>();
        sum += each.weight * found.correction.row(d).template cast<double>();
      }
      frequencies.end_cluster(total);
      correction.add_cluster(sum, total);
    });
    excess_.row(level) = frequencies.mean() - weighted_sum(phi_, assigned / assigned.sum() + correction.mean());
    chance_.row(level) = frequencies.variance();
    const double wording = weighted_sum(squared_pulls_, excess_.row(level).square() - chance_.row(level)).max(0).sum();
    return {correction.mean().head(found.topics).square().sum(),
            correction.variance().head(found.topics).sum() + straying_together * wording};
  }

  template <Real Scalar>
  void add_words(const Document<Scalar>& document, double factor, ClusteredMean& frequencies) const {
    for (Index i = 0; i < document.size(); ++i) {
      if (const Index place = at(places_, at(document.words, i)); place >= 0) {
        frequencies.add(place, factor * static_cast<double>(at(document.counts, i)));
      }
    }
  }

  /// The commonest, and the place of each word among them.
  std::vector<Index> words_;
  std::vector<Index> places_;
  /// Topics x words.
  PaddedMatrix<double> phi_;
  /// Words x topics: the square of what a word adds to a share.
  PaddedMatrix<double> squared_pulls_;
  /// Levels x words: the frequency beyond what the level's topics explain, and its variance by chance.
  PaddedMatrix<double> excess_;
  PaddedMatrix<double> chance_;
  double trust_ = 0;
};

}  // namespace kedge::detail
