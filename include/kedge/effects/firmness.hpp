#pragma once

// Which topics and findings come back in other fits.

#include <algorithm>
#include <vector>

#include "kedge/effects/findings.hpp"
#include "kedge/scores/assignment.hpp"
#include "kedge/scores/cosines.hpp"

namespace kedge::detail {

/// They can differ only if one fit can read a document that another cannot.
inline void require_same_levels(const Effects& effects, const Effects& other) {
  const auto has_same_levels = [](const Effects& a, const Effects& b) { return a.levels.size() == b.levels.size(); };
  require(has_same_levels(effects, other) && std::ranges::equal(effects.within, other.within, has_same_levels),
          "another fit knows the words of other documents than the model does, so their levels differ");
}

/// A model's topics, paired one to one with those of each other fit.
class Partners {
 public:
  template <Real Scalar>
  Partners(const Model<Scalar>& model, const std::vector<Model<Scalar>>& refits, const Execution& execution) {
    for (const Model<Scalar>& other : refits) {
      require(other.vocabulary() == model.vocabulary() && other.words() == model.words(),
              "another fit must have the model's words");
      require(other.topics() >= model.topics(), "another fit must have at least the model's ", model.topics(),
              " topics, got ", other.topics());
      const Matrix<double> cosines = column_cosines(execution, padded_phi(model.only()), padded_phi(other.only()));
      Pairing& pairing = pairings_.emplace_back();
      pairing.topics = Assignment::solve(1 - cosines.array());
      for (Index t = 0; t < model.topics(); ++t) {
        pairing.is_back.push_back(cosines(t, at(pairing.topics, t)) >= least_cosine);
      }
    }
  }

  [[nodiscard]] const std::vector<Index>& topics_in(Index refit) const { return at(pairings_, refit).topics; }

  /// It is empty without other fits.
  [[nodiscard]] std::vector<bool> firm_topics() const {
    std::vector<bool> is_firm(pairings_.empty() ? 0 : pairings_.front().is_back.size());
    for (std::size_t t = 0; t < is_firm.size(); ++t) {
      is_firm[t] = is_most(std::ranges::count_if(pairings_, [&](const Pairing& each) { return each.is_back[t]; }));
    }
    return is_firm;
  }

  /// `others` has the same effects for each other fit.
  void mark_findings(Effects& effects, const std::vector<Effects>& others) const {
    for (const Effects& other : others) {
      require_same_levels(effects, other);
    }
    for (Finding& finding : effects.findings) {
      mark(finding, [&](Index refit, Index topic) { return size_in(at(others, refit), finding, topic); });
    }
    for (Index s = 0; s < std::ssize(effects.within); ++s) {
      for (Finding& finding : at(effects.within, s).findings) {
        mark(finding, [&](Index refit, Index topic) {
          const double size = size_in(at(at(others, refit).within, s), finding, topic);
          return finding.kind == Finding::Kind::interaction
                     ? size - gap_outside(at(others, refit), s, at(at(effects.within, s).levels, finding.level), topic)
                     : size;
        });
      }
    }
  }

 private:
  static constexpr double least_cosine = 0.7;

  struct Pairing {
    std::vector<Index> topics;
    std::vector<bool> is_back;
  };

  [[nodiscard]] bool is_most(Index votes) const { return 2 * votes > std::ssize(pairings_); }

  template <class Size>
  void mark(Finding& finding, const Size& size_in_refit) const {
    Index votes = 0;
    for (Index refit = 0; refit < std::ssize(pairings_); ++refit) {
      const Pairing& pairing = at(pairings_, refit);
      const double part = size_in_refit(refit, at(pairing.topics, finding.topic)) / finding.size;
      votes += at(pairing.is_back, finding.topic) && part >= 0.5 ? 1 : 0;
    }
    if (!pairings_.empty()) {
      finding.is_firm = is_most(votes);
    }
  }

  static double size_in(const Effects& effects, const Finding& finding, Index topic) {
    return finding.level < 0 ? at(effects.slopes, topic).value * span_of(effects)
                             : effects.share_against(finding.level, topic, finding.level) -
                                   effects.share_against(finding.level, topic, finding.versus);
  }

  static double gap_outside(const Effects& effects, Index stratum, const EffectLevel& level, Index topic) {
    double sum = 0;
    double documents = 0;
    for (Index s = 0; s < std::ssize(effects.within); ++s) {
      const Effects& other = at(effects.within, s);
      const auto found = std::ranges::find(other.levels, level.name, &EffectLevel::name);
      if (s != stratum && found != other.levels.end()) {
        const Finding gap{.level = found - other.levels.begin(), .versus = Effects::all_others};
        sum += static_cast<double>(found->documents) * size_in(other, gap, topic);
        documents += static_cast<double>(found->documents);
      }
    }
    return sum / documents;
  }

  std::vector<Pairing> pairings_;
};

}  // namespace kedge::detail
