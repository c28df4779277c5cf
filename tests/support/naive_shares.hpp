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
  };

  struct Entry {
    Numbers shares;
    /// Above 32 topics, the two of each set of eight that it holds.
    std::vector<Index> held;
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
  std::map<std::pair<Index, Index>, Entry> entries{};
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
      h += counts(d, w) * entries.at({d, w}).shares;
    }
    return h;
  }

  [[nodiscard]] Dense n_wt(const std::vector<Index>& documents) const {
    Dense sums = Dense::Zero(phi.rows(), topics());
    for (const Index d : documents) {
      for (const Index w : words_of(d)) {
        sums.row(w) += counts(d, w) * entries.at({d, w}).shares.matrix().transpose();
      }
    }
    return sums;
  }

  /// Plain steps from the weights `h`, and then a document's first shares.
  void open(Index d, Numbers h, int plain_steps) {
    for (int i = 0; i < plain_steps; ++i) {
      Numbers next = alpha.row(d).transpose();
      for (const Index w : words_of(d)) {
        const Numbers joint = phi.row(w).transpose().array() * h;
        next += counts(d, w) * joint / joint.sum();
      }
      h = next;
    }
    for (const Index w : words_of(d)) {
      entries[{d, w}] = {Numbers::Zero(topics()), detail::ids_in({0, topics() > 32 ? 16 : topics()})};
    }
    step(d, h, h.sum(), {.holds_h = true});
  }

  /// Up to four non-zeros see the same h.
  void step(Index d, Numbers h, double sum, const Step& how) {
    const std::vector<Index> words = words_of(d);
    const Index together = std::clamp<Index>(std::ssize(words) / 4, 1, 4);
    Numbers seen = h;
    for (Index i = 0, in_group = 0; i < std::ssize(words); ++i, ++in_group) {
      const Index w = detail::at(words, i);
      // Words of another modality, which have another token here, begin a group.
      if (!how.holds_h && (in_group == together || (i > 0 && token[w] != token[detail::at(words, i - 1)]))) {
        seen = h;
        in_group = 0;
      }
      Entry& entry = entries.at({d, w});
      const Numbers q = entry.shares;
      const Numbers word = phi.row(w).transpose().array().max(0);
      const Numbers costs = cost.row(w).transpose();
      log_likelihood += counts(d, w) * std::log((word * seen).sum() / sum);
      const Numbers weights =
          (word - how.word_share * counts(d, w) * q * costs).max(word.min(beta[w] * costs)) *
          (seen - std::min(counts(d, w), token[w]) * q * (2 - q)).max(seen.min(alpha.row(d).minCoeff()));
      const Numbers is_held = offer_places(weights, entry.held);
      const Numbers p = weights * is_held / (weights * is_held).sum();
      entry.shares = (q + how.overshoot * (p - q)).max(0) * is_held;
      entry.shares /= entry.shares.sum();
      h += counts(d, w) * (entry.shares - q);
    }
  }

  /// A pass in which Phi takes the moves of each of 16 turns. `sizes` are the topics' tokens in all modalities.
  void pass_in_turns(const Numbers& sizes, const Step& how) {
    const Dense start = phi;
    Numbers gained = Numbers::Zero(topics());
    for (Index turn = 0; turn < 16; ++turn) {
      std::vector<Index> documents = detail::ids_in({0, counts.rows()});
      std::erase_if(documents, [&](Index d) { return d % 16 != turn; });
      const Dense before = n_wt(documents);
      for (const Index d : documents) {
        step(d, h_of(d) * sizes / (sizes + gained).max(sizes / 2), h_of(d).sum(), how);
      }
      const Dense moves = n_wt(documents) - before;
      phi += moves.cwiseProduct(cost);
      gained += moves.colwise().sum().transpose().array();
    }
    phi = start;
  }

 private:
  /// Returns 1 for the topics that are held afterwards, and 0 for the others.
  [[nodiscard]] Numbers offer_places(const Numbers& weights, std::vector<Index>& held) const {
    for (Index t = 0; topics() > 32 && t < 8; ++t) {
      Index& first = detail::at(held, t);
      Index& second = detail::at(held, t + 8);
      Index& worse = weights[second] < weights[first] ? second : first;
      Index best = worse;
      for (Index other = t; other < topics(); other += 8) {
        best = other != first && other != second && weights[other] > weights[best] ? other : best;
      }
      worse = best;
    }
    Numbers is_held = Numbers::Zero(topics());
    is_held(held) = 1;
    return is_held;
  }
};

}  // namespace kedge::test
