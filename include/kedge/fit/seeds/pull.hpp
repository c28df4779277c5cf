#pragma once

#include <algorithm>
#include <map>
#include <vector>

#include "kedge/fit/seeds/matching.hpp"
#include "kedge/regularizers/concepts.hpp"

namespace kedge::detail {

/// Moves a share of each seed word's tokens from other topics to those that it seeds. The word keeps its total, so
/// p(word) is not distorted as it would be by smoothing.
class SeedPull {
 public:
  static constexpr std::string_view name = "the seed words";

  explicit SeedPull(const std::vector<Seeds>& seeds) {
    for (const Seeds& topic : seeds) {
      for (const Index word : topic.words) {
        Pull& pull = pulls_[word];
        pull.topics.push_back(topic.topic);
        pull.strength = std::max(pull.strength, topic.strength);
      }
    }
  }

  template <class Block>
  void add_phi_term(Block& block) const {
    using Scalar = typename Block::Scalar;
    const auto end = pulls_.lower_bound(block.first_word + block.term.rows());
    for (auto entry = pulls_.lower_bound(block.first_word); entry != end; ++entry) {
      const Pull& pull = entry->second;
      const Index row = entry->first - block.first_word;
      Scalar total = 0;
      for (Index t = 0; t < block.term.cols(); ++t) {
        if (std::ranges::count(pull.topics, t) == 0) {
          const Scalar moved = static_cast<Scalar>(pull.strength) * std::max(block.counts(row, t), Scalar{0});
          block.term(row, t) -= moved;
          total += moved;
        }
      }
      for (const Index topic : pull.topics) {
        block.term(row, topic) += total / static_cast<Scalar>(pull.topics.size());
      }
    }
  }

  /// Exact as it is in every M-step, like a prior, but in place of none.
  [[nodiscard]] static Roles roles() { return {.phi = true, .exact_on_phi = true}; }

 private:
  struct Pull {
    std::vector<Index> topics;
    double strength = 0;
  };

  std::map<Index, Pull> pulls_;
};

}  // namespace kedge::detail
