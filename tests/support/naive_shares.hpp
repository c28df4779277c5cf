#pragma once

// Leave-out EM as the manual states it, with a full row of shares for each non-zero and no care for speed.

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>
#include <vector>

#include "support/testing.hpp"

namespace kedge::test {

struct NaiveShares {
  using Numbers = Eigen::ArrayXd;

  struct Step {
    double word_share = 0;
    double overshoot = 1;
    bool holds_h = false;
    /// Whether, above 32 topics, a non-zero keeps only two of each set of eight.
    bool lists = true;
  };

  Dense counts;
  Dense phi;
  /// What a token adds to each entry of Phi.
  Dense cost;
  /// For each word: the tokens that stay in its entries of Phi, and the most that is left out of a document.
  Numbers beta;
  Numbers token;
  /// Documents x topics.
  Dense alpha;
  std::map<std::pair<Index, Index>, Numbers> shares{};
  double log_likelihood = 0;

  [[nodiscard]] Index topics() const { return phi.cols(); }

  [[nodiscard]] std::vector<Index> words_of(Index d) const {
    std::vector<Index> words = detail::ids_in({0, counts.cols()});
    std::erase_if(words, [&](Index w) { return counts(d, w) == 0; });
    return words;
  }

  [[nodiscard]] Numbers h_of(Index d) const {
    Numbers h = alpha.row(d).transpose();
    for (const Index w : words_of(d)) {
      h += counts(d, w) * shares.at({d, w});
    }
    return h;
  }

  [[nodiscard]] Dense n_wt(const std::vector<Index>& documents) const {
    Dense sums = Dense::Zero(phi.rows(), topics());
    for (const Index d : documents) {
      for (const Index w : words_of(d)) {
        sums.row(w) += counts(d, w) * shares.at({d, w}).matrix().transpose();
      }
    }
    return sums;
  }

  /// Plain steps from the weights `h`, and then a document's first shares.
  void open(Index d, Numbers h, int plain_steps, bool lists = true) {
    for (int i = 0; i < plain_steps; ++i) {
      Numbers next = alpha.row(d).transpose();
      for (const Index w : words_of(d)) {
        const Numbers joint = phi.row(w).transpose().array() * h;
        next += counts(d, w) * joint / joint.sum();
      }
      h = next;
    }
    for (const Index w : words_of(d)) {
      shares[{d, w}] = Numbers::Zero(topics());
    }
    step(d, h, h.sum(), {.holds_h = true, .lists = lists});
  }

  /// Four, two or one of the non-zeros in a modality see the same h.
  void step(Index d, Numbers h, double sum, const Step& how) {
    const std::vector<Index> words = words_of(d);
    const Index together = std::clamp<Index>(std::ssize(words) / 4, 1, 4);
    Numbers seen = h;
    for (Index i = 0, group_end = 0; i < std::ssize(words); ++i) {
      const Index w = detail::at(words, i);
      if (!how.holds_h && i == group_end) {
        // Words of another modality have another token here.
        while (group_end < std::min(i + together, std::ssize(words)) &&
               token[detail::at(words, group_end)] == token[w]) {
          ++group_end;
        }
        group_end -= group_end == i + 3 ? 1 : 0;
        seen = h;
      }
      const Numbers q = shares.at({d, w});
      const Numbers word = phi.row(w).transpose().array().max(0);
      const Numbers costs = cost.row(w).transpose();
      log_likelihood += counts(d, w) * std::log((word * seen).sum() / sum);
      const Numbers weights =
          (word - how.word_share * counts(d, w) * q * costs).max(word.min(beta[w] * costs)) *
          (seen - std::min(counts(d, w), token[w]) * q * (2 - q)).max(seen.min(alpha.row(d).minCoeff()));
      const Numbers moved = (q + how.overshoot * (weights / weights.sum() - q)).max(0);
      shares.at({d, w}) = how.lists ? listed(moved) : moved / moved.sum();
      h += counts(d, w) * (shares.at({d, w}) - q);
      shares.at({d, w}) = how.lists ? rounded(shares.at({d, w})) : shares.at({d, w});
    }
  }

  /// A pass in which Phi takes the moves of each of 16 turns. `sizes` are the topics' tokens in all modalities.
  void pass_in_turns(const Numbers& sizes, const Step& how) {
    const Dense start = phi;
    const Dense start_cost = cost;
    const std::vector<Index> all = detail::ids_in({0, counts.rows()});
    const Dense before = n_wt(all);
    for (Index turn = 0; turn < 16; ++turn) {
      for (Index d = turn; d < counts.rows(); d += 16) {
        step(d, h_of(d), h_of(d).sum(), how);
      }
      const Dense moves = n_wt(all) - before;
      const Eigen::VectorXd scales = sizes / (sizes + moves.colwise().sum().transpose().array()).max(sizes / 2);
      phi = (start + moves.cwiseProduct(start_cost)) * scales.asDiagonal();
      cost = start_cost * scales.asDiagonal();
    }
    phi = start;
    cost = start_cost;
  }

  /// Up to 256 topics, a listed share has so few bits that they can decide which topic is kept.
  [[nodiscard]] Numbers rounded(const Numbers& exact) const {
    const double whole = 65536 / std::exp2(std::ceil(std::log2(static_cast<double>(topics()) / 8))) - 1;
    return topics() > 32 && topics() <= 256 ? Numbers((exact * whole).round() / whole) : exact;
  }

  /// The shares that are kept, scaled to sum 1.
  [[nodiscard]] Numbers listed(const Numbers& all) const {
    Numbers kept = all;
    for (Index t = 0; topics() > 32 && t < topics(); ++t) {
      int better = 0;
      for (Index other = t % 8; other < topics(); other += 8) {
        better += all[other] > all[t] ? 1 : 0;
      }
      kept[t] *= better < 2 ? 1 : 0;
    }
    return kept / kept.sum();
  }
};

}  // namespace kedge::test
