#pragma once

// What holds a seeded topic to its seeds, in training and after it.

#include <algorithm>
#include <map>
#include <memory>
#include <utility>
#include <vector>

#include "kedge/fit/seeds/subjects.hpp"
#include "kedge/model/parts.hpp"
#include "kedge/model/top_words.hpp"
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

/// Keeps each seeded topic's share of every other word within its limits. Normalising Phi would give back whatever a
/// topic loses, so that goes to its seeds instead, and a topic that reaches too far shrinks.
class SubjectLimits {
 public:
  static constexpr std::string_view name = "the subjects of the seeds";

  SubjectLimits(std::vector<Seeds> seeds, ShareLimits limits)
      : seeds_(std::move(seeds)), limits_(std::make_shared<const ShareLimits>(std::move(limits))) {}

  template <Real Scalar>
  [[nodiscard]] PhiTerm<Scalar> prepare_phi_term(PhiBlock<Scalar>& whole) const {
    const std::vector<double> raising = raising_of(whole);
    std::vector<double> lost(to_size(whole.counts.cols()));
    for_each_change<Scalar>(whole, raising, [&](Index /*row*/, Index t, double change) { at(lost, t) -= change; });
    return [this, raising, lost](PhiBlock<Scalar>& block) {
      for_each_change<Scalar>(block, raising, [&](Index row, Index t, double change) {
        block.term(row, t) += static_cast<Scalar>(change);
      });
      for (const Seeds& own : seeds_) {
        add_to_seeds(own, std::max(at(lost, own.topic), 0.0), block);
      }
    };
  }

  [[nodiscard]] static Roles roles() { return SeedPull::roles(); }

 private:
  template <Real Scalar>
  static double total_of(const PhiBlock<Scalar>& block, Index row) {
    double total = 0;
    for (Index t = 0; t < block.counts.cols(); ++t) {
      total += std::max(static_cast<double>(block.counts(row, t)), 0.0);
    }
    return total;
  }

  /// How far each topic's lower limits apply, from 0 to 1. They are rough, and would only blur a topic that has
  /// nearly all of its subject.
  template <Real Scalar>
  [[nodiscard]] std::vector<double> raising_of(const PhiBlock<Scalar>& whole) const {
    constexpr double tolerated_lack = 0.2;
    std::vector<double> wanted(seeds_.size());
    std::vector<double> lacking(seeds_.size());
    for (Index w = 0; w < whole.counts.rows(); ++w) {
      const double total = total_of(whole, w);
      for (Index s = 0; s < std::ssize(seeds_); ++s) {
        const double least = limits_->least(w, s) * total;
        at(wanted, s) += least;
        at(lacking, s) += std::max(least - static_cast<double>(whole.counts(w, at(seeds_, s).topic)), 0.0);
      }
    }
    for (Index s = 0; s < std::ssize(seeds_); ++s) {
      at(lacking, s) = std::clamp(at(lacking, s) / std::max(tolerated_lack * at(wanted, s), 1e-30) - 1, 0.0, 1.0);
    }
    return lacking;
  }

  /// In proportion to what the topic has of them.
  template <Real Scalar>
  static void add_to_seeds(const Seeds& seeds, double tokens, PhiBlock<Scalar>& block) {
    double total = 0;
    for (const Index word : seeds.words) {
      total += static_cast<double>(block.all_phi(word, seeds.topic));
    }
    for (const Index word : seeds.words) {
      if (const Index row = word - block.first_word; total > 0 && row >= 0 && row < block.term.rows()) {
        block.term(row, seeds.topic) += static_cast<Scalar>(tokens / total) * block.all_phi(word, seeds.topic);
      }
    }
  }

  /// A word keeps its total: the topics that are within their limits make up for the others.
  template <Real Scalar>
  void for_each_change(const PhiBlock<Scalar>& block, const std::vector<double>& raising,
                       FunctionRef<void(Index, Index, double)> visit) const {
    // So that a topic without the word can be given some.
    constexpr double least_part = 1e-3;
    const Index topics = block.counts.cols();
    std::vector<double> held(to_size(topics));
    for (Index row = 0; row < block.counts.rows(); ++row) {
      const auto count_of = [&](Index t) { return std::max(static_cast<double>(block.counts(row, t)), 0.0); };
      const double total = total_of(block, row);
      std::ranges::fill(held, -1);
      double bound = 0;
      for (Index s = 0; s < std::ssize(seeds_); ++s) {
        const Index word = block.first_word + row;
        const Index t = at(seeds_, s).topic;
        const double within =
            std::clamp(count_of(t), at(raising, s) * limits_->least(word, s) * total, limits_->most(word, s) * total);
        if (within != count_of(t)) {
          bound += at(held, t) = within;
        }
      }
      double loose = 0;
      for (Index t = 0; t < topics && bound > 0; ++t) {
        loose += at(held, t) < 0 ? count_of(t) + least_part * total : 0;
      }
      const double left = loose > 0 ? std::max(total - bound, 0.0) : 0;
      for (Index t = 0; t < topics && bound > 0; ++t) {
        const double wanted =
            at(held, t) < 0 ? (count_of(t) + least_part * total) * left / loose : at(held, t) * (total - left) / bound;
        visit(row, t, wanted - count_of(t));
      }
    }
  }

  std::vector<Seeds> seeds_;
  std::shared_ptr<const ShareLimits> limits_;
};

/// Takes the name from each topic whose seeds, all together, would not be among its leading words.
template <Real Scalar>
void unname_strays(const std::vector<Seeds>& all_seeds, ModelParts<Scalar>& model) {
  constexpr Index leading_words = 20;
  for (const Seeds& seeds : all_seeds) {
    const std::string modality = model.vocabulary.empty() ? "" : model.vocabulary.modality(seeds.words.front());
    const std::vector<Index> top = top_rows(model.phi, seeds.topic, leading_words,
                                            words_of_modality(model.vocabulary, model.phi.rows(), modality));
    Scalar together = 0;
    for (const Index word : seeds.words) {
      together += model.phi(word, seeds.topic);
    }
    if (top.empty() || together < model.phi(top.back(), seeds.topic)) {
      at(model.topics, seeds.topic).name.clear();
    }
  }
}

}  // namespace kedge::detail
