#pragma once

// The words of each topic that set each level apart.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "kedge/effects/design.hpp"

namespace kedge::detail {

/// A word counts once in a cluster, so that one speaker's habit sets no level apart. It goes to its likeliest topic in
/// the document. Words are ranked by the likelihood ratio of their rates in the level and outside it.
template <Real Scalar>
class LevelWords {
 public:
  LevelWords(const DocumentShares<Scalar>& found, const Design& design, const Execution& execution)
      : found_(found), uses_(to_size(design.levels())), all_(found.counts.words(), found.model.topics()) {
    for (Index w = 0; w < all_.rows(); ++w) {
      const Scalar* phi = found.model.phi().row(w).data();
      usual_topics_.push_back(static_cast<std::int32_t>(std::max_element(phi, phi + all_.cols()) - phi));
    }
    parallel_for(execution, design.levels(), [&](Index level) {
      std::vector<const Observation*> last_cluster(to_size(all_.rows()));
      design.for_each_cluster(level, [&](std::span<const Observation> cluster) {
        for (const Observation& each : cluster) {
          add_uses(at(found.facts.holder, each.row), at(uses_, level), [&](WordId word) {
            return std::exchange(at(last_cluster, word), cluster.data()) != cluster.data();
          });
        }
      });
    });
    totals_.setZero(all_.cols());
    for (const std::vector<Use>& uses : uses_) {
      for (const Use& use : uses) {
        ++all_(use.word, use.topic);
        ++totals_[use.topic];
      }
    }
  }

  /// By level, and then by topic.
  [[nodiscard]] std::vector<std::vector<std::vector<std::string>>> words() const {
    std::vector<std::vector<std::vector<std::string>>> found;
    found.reserve(uses_.size());
    PaddedMatrix<float> counts(all_.rows(), all_.cols());
    for (const std::vector<Use>& uses : uses_) {
      found.push_back(words_among(uses, counts));
    }
    return found;
  }

 private:
  struct Use {
    WordId word;
    std::int32_t topic;
  };

  template <class IsNew>
  void add_uses(Index d, std::vector<Use>& uses, const IsNew& is_new) const {
    const Scalar* shares = found_.assigned.row(d).data();
    const Scalar least = *std::max_element(shares, shares + all_.cols()) / 4;
    std::vector<std::int32_t> leading(to_size(all_.cols()));
    std::size_t count = 0;
    for (std::int32_t t = 0; t < all_.cols(); ++t) {
      leading[count] = t;
      count += shares[t] >= least ? 1 : 0;
    }
    for (const WordId word : found_.counts.document(d).words) {
      if (!is_new(word)) {
        continue;
      }
      const Scalar* phi = found_.model.phi().row(word).data();
      std::int32_t best = at(usual_topics_, word);
      Scalar greatest = shares[best] * phi[best];
      for (const std::int32_t t : std::span(leading.data(), count)) {
        best = shares[t] * phi[t] > greatest ? t : best;
        greatest = std::max(greatest, shares[t] * phi[t]);
      }
      uses.push_back({word, best});
    }
  }

  /// `counts` is all zeros, and is left so.
  std::vector<std::vector<std::string>> words_among(const std::vector<Use>& uses, PaddedMatrix<float>& counts) const {
    constexpr Index most_words = 6;
    constexpr double least_uses = 3;
    constexpr double error_rate = 0.01;
    Row<double> totals = Row<double>::Zero(all_.cols());
    for (const Use& use : uses) {
      ++counts(use.word, use.topic);
      ++totals[use.topic];
    }
    std::vector<std::vector<std::pair<double, WordId>>> scored(to_size(all_.cols()));
    for (const Use& use : uses) {
      if (const double here = std::exchange(counts(use.word, use.topic), 0.F); here >= least_uses) {
        const double part = totals[use.topic] / totals_[use.topic];
        at(scored, use.topic).emplace_back(-log_ratio(here, all_(use.word, use.topic), part), use.word);
      }
    }
    std::vector<std::vector<std::string>> words(to_size(found_.topics));
    const Vocabulary vocabulary = found_.model.vocabulary();
    for (Index t = 0; t < found_.topics; ++t) {
      auto& candidates = at(scored, t);
      const auto tests = static_cast<double>(candidates.size());
      std::erase_if(candidates,
                    [&](const auto& each) { return tests * std::erfc(std::sqrt(-each.first)) / 2 >= error_rate; });
      std::ranges::sort(candidates);
      for (Index i = 0; i < std::min(most_words, std::ssize(candidates)); ++i) {
        at(words, t).emplace_back(vocabulary.label(at(candidates, i).second));
      }
    }
    return words;
  }

  /// Of `here` out of `all` uses, against the level's `part` of them. It is 0 unless there are more.
  static double log_ratio(double here, double all, double part) {
    const double elsewhere = all - here;
    if (here <= part * all) {
      return 0;
    }
    const double outside = elsewhere > 0 ? elsewhere * std::log(elsewhere / ((1 - part) * all)) : 0;
    return std::max(0.0, here * std::log(here / (part * all)) + outside);
  }

  const DocumentShares<Scalar>& found_;
  /// For each word. It is tried besides the document's leading topics.
  std::vector<std::int32_t> usual_topics_;
  std::vector<std::vector<Use>> uses_;
  /// Words x topics, and each topic's sum.
  PaddedMatrix<float> all_;
  Row<double> totals_;
};

}  // namespace kedge::detail
