#pragma once

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "kedge/fit/seeds/pull.hpp"
#include "kedge/fit/seeds/subjects.hpp"
#include "kedge/model/parent_documents.hpp"
#include "kedge/model/top_words.hpp"

namespace kedge::detail {

/// Keeps each seeded topic's share of every other word within its limits. Normalising Phi would give back whatever a
/// topic loses, so that goes to its seeds instead, and a topic that reaches too far shrinks.
class SubjectLimits {
 public:
  static constexpr std::string_view name = "the subjects of the seeds";

  /// Seeds of strength 0 are not held.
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

  /// Takes the name from each topic that has left its seeds: they do not lead it, and most of it is past its limits.
  template <Real Scalar>
  void unname_strays(ModelParts<Scalar>& model) const {
    for (Index s = 0; s < std::ssize(seeds_); ++s) {
      if (!is_led_by(at(seeds_, s), model) && part_past_limits(s, model) > 0.5) {
        at(model.topics, at(seeds_, s).topic).name.clear();
      }
    }
  }

 private:
  /// Whether the seeds, all together, would be among the topic's leading words.
  template <Real Scalar>
  static bool is_led_by(const Seeds& seeds, const ModelParts<Scalar>& model) {
    constexpr Index leading_words = 20;
    const std::vector<Index> top =
        top_rows(*model.phi, seeds.topic, leading_words, words_of_modality(model.vocabulary, model.phi.rows(), {}));
    Scalar together = 0;
    for (const Index word : seeds.words) {
      together += model.phi(word, seeds.topic);
    }
    return !top.empty() && together >= model.phi(top.back(), seeds.topic);
  }

  template <Real Scalar>
  [[nodiscard]] double part_past_limits(Index s, const ModelParts<Scalar>& model) const {
    const std::vector<double> shares = shares_of(model);
    const Index topic = at(seeds_, s).topic;
    double past = 0;
    for (Index w = 0; w < model.phi.rows(); ++w) {
      double total = 0;
      for (Index t = 0; t < model.phi.cols(); ++t) {
        total += at(shares, t) * static_cast<double>(model.phi(w, t));
      }
      past += std::max(at(shares, topic) * static_cast<double>(model.phi(w, topic)) - limits_->most(w, s) * total, 0.0);
    }
    return past / std::max(at(shares, topic), 1e-30);
  }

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
        if (within != count_of(t) && at(seeds_, s).strength > 0) {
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

}  // namespace kedge::detail
