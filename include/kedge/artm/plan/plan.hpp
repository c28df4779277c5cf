#pragma once

// From a method to its phases: which rule, batches and blend each has, and when it ends.

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "kedge/artm/plan/method.hpp"
#include "kedge/artm/policies.hpp"
#include "kedge/artm/rules/in_order.hpp"
#include "kedge/artm/rules/leave_out.hpp"
#include "kedge/artm/rules/one_topic.hpp"
#include "kedge/artm/rules/plain.hpp"
#include "kedge/artm/rules/thetaless.hpp"

namespace kedge::detail {

template <Real Scalar>
struct Plan {
  std::vector<Phase<Scalar>> phases{};
  /// The phase that goes on until it has settled. Those after it finish the model.
  Index main_index = 0;
  /// What the model adds to n_td in inference, besides the priors among the regularizers. It may be empty.
  Row<double> inference_prior{};
  /// Whether the phase before the main one is for mini-batches that are not yet in the counts.
  bool has_opening = false;

  [[nodiscard]] const Phase<Scalar>& main_phase() const { return at(phases, main_index); }

  /// The phase of a pass, in training that the caller stops. `known_after` passes came before the present documents,
  /// which are therefore not in the counts during the pass that follows those.
  [[nodiscard]] const Phase<Scalar>& phase_of(int pass, int known_after = 0) const {
    for (const Phase<Scalar>& phase : std::span(phases).first(to_size(main_index))) {
      if (pass <= phase.end.last_pass) {
        return phase;
      }
    }
    return at(phases, has_opening && pass == known_after + 1 ? main_index - 1 : main_index);
  }
};

/// Zeroes the defaults wherever a regularizer's prior takes their place: they would cancel a sparsing of their own
/// size.
inline Priors left_to_default(Priors defaults, const Roles& roles, const Vocabulary& vocabulary) {
  const std::vector<std::string> modalities = vocabulary.modalities();
  for (Index m = 0; m < defaults.phi.rows(); ++m) {
    const std::vector<double> is_left = left_to_default(roles, defaults.phi.cols(), at(modalities, m));
    for (Index t = 0; t < defaults.phi.cols(); ++t) {
      defaults.phi(m, t) *= at(is_left, t);
    }
  }
  if (defaults.theta.size() > 0) {
    const std::vector<double> is_left = left_to_default(roles, defaults.theta.size());
    defaults.theta *= RowView<const double>(is_left.data(), defaults.theta.size());
  }
  return defaults;
}

template <Real Scalar>
class Planner {
 public:
  Planner(const Method& method, const Policies<Scalar>& policies, const Vocabulary& vocabulary)
      : method_(method),
        em_(method.em),
        policies_(policies),
        priors_(left_to_default(method.defaults, policies.regularizers.roles(), vocabulary)) {
    if (priors_.theta.size() == 0) {
      priors_.theta = method.theta_prior;
    } else if (method.theta_prior.size() > 0) {
      priors_.theta += method.theta_prior;
    }
  }

  [[nodiscard]] Plan<Scalar> plan() const {
    Plan<Scalar> plan{.inference_prior = priors_.theta};
    const int after_fast = em_.fast_passes > 0 ? em_defaults::passes_after_fast : 0;
    if (em_.fast_passes > 0) {
      plan.phases.push_back(plain(erase_loss<Scalar>(FastLoss{}), {.last_pass = em_.fast_passes}));
    }
    if (method_.algorithm == Algorithm::one_topic) {
      add_one_topic_phases(after_fast, plan);
    } else if (method_.pace == Pace::dealt) {
      add_dealt_phases(after_fast, plan);
    } else if (method_.algorithm == Algorithm::leave_out) {
      add_leave_out_phases(after_fast, plan);
    } else {
      plan.main_index = std::ssize(plan.phases);
      plan.phases.push_back(plain(policies_.loss, {End::never, method_.passes, em_.tolerance, after_fast}));
    }
    if (method_.pruning) {
      plan.phases.push_back(pruning(*method_.pruning));
    }
    return plan;
  }

  /// The default smoothing of Phi would fill the zeros again.
  [[nodiscard]] Phase<Scalar> pruning(const Pruning& pruning) const {
    Phase<Scalar> phase = plain(policies_.loss, {.passes = pruning.passes, .passes_if_stopped = pruning.passes});
    phase.priors.phi = {};
    phase.pruning = pruning;
    return phase;
  }

 private:
  using LeaveOut = LeaveOutSettings;

  [[nodiscard]] bool has_batches() const { return method_.pace != Pace::whole; }

  [[nodiscard]] bool is_update() const { return method_.pace == Pace::update; }

  /// 1. An opening pass gives counts to leave tokens out of.
  /// 2. Where documents are kept, passes begin warm and cool down, so that no token settles too soon.
  /// 3. Main passes leave tokens out of Phi and Theta, until the gain is small.
  /// 4. The last pass leaves less out of Phi, and does not overshoot.
  void add_leave_out_phases(int after_fast, Plan<Scalar>& plan) const {
    const int passes = method_.passes;
    const int first = em_.fast_passes + 1;
    plan.phases.push_back(leave_out(opening(), {1, std::min(first, passes - 1), 0, 1}));
    const int cooling = has_batches() ? 0 : std::clamp(passes - first - 1, 0, em_defaults::cooling_passes);
    for (int pass = 1; pass <= cooling; ++pass) {
      plan.phases.push_back(warm({1, first + pass, 0, pass <= after_fast ? 1 : 0},
                                 static_cast<double>(cooling + 1 - pass) / (cooling + 1)));
    }
    plan.main_index = std::ssize(plan.phases);
    plan.phases.push_back(leave_out(leaving_out(main_word_share()),
                                    {End::never, passes - 1, em_.tolerance, std::max(after_fast - cooling, 0)}));
    // Regularizers may have further to go.
    const Roles roles = policies_.regularizers.roles();
    plan.phases.back().end.needs_one_pass = method_.has_thin_counts && !roles.phi && !roles.theta;
    LeaveOut closing = passes == first ? opening() : leaving_out(has_batches() ? 0 : em_defaults::closing_word_share);
    closing.is_last = !has_batches();
    plan.phases.push_back(leave_out(closing, {1, passes, 0, 1}));
    if (!has_batches()) {
      // It saves the M-step that would take the least prior out again.
      plan.phases.back().least_priors.phi = {};
    }
    plan.has_opening = has_batches();
  }

  /// For a large corpus. A batch's documents are as good as new, so there is nothing to leave out of Phi.
  /// 1. Main passes see a few batches each, until their perplexity gains little.
  /// 2. The last pass sees all, takes one more step, and counts every token once.
  void add_dealt_phases(int after_fast, Plan<Scalar>& plan) const {
    LeaveOut settings = leaving_out(0);
    settings.overshoot = em_defaults::dealt_overshoot;
    plan.main_index = std::ssize(plan.phases);
    plan.phases.push_back(leave_out(settings, {End::never, method_.passes - 1, em_.tolerance, after_fast}));
    settings.is_last = true;
    ++settings.steps;
    plan.phases.push_back(leave_out(settings, {1, method_.passes, 0, 1}));
    plan.phases.back().batches.hands = method_.dealt_batches;
    plan.phases.back().blend = RunningMean{std::get<MovingMean>(method_.blend).tokens};
  }

  /// 1. The opening pass and a few main ones of an ordinary fit give the start, in at most a third of the passes.
  /// 2. Documents that are unsure of their topic let the topics move far. Where topics differ little they would merge,
  ///    but then the left-out perplexity rises, which ends the phase. So its tolerance holds even for a set number of
  ///    passes.
  /// 3. Surer documents settle the topics. An update has only this phase.
  void add_one_topic_phases(int after_fast, Plan<Scalar>& plan) const {
    namespace defaults = em_defaults;
    const OneTopic& wanted = method_.one_topic;
    const int passes = method_.passes;
    if (!has_batches()) {
      const int last_start = em_.fast_passes + (passes - em_.fast_passes) / 3;
      const int last_exploring = passes - 1 - (passes - last_start) / 5;
      plan.phases.push_back(leave_out(opening(), {1, last_start, 0, 1}));
      plan.phases.push_back(
          leave_out(leaving_out(1), {std::max(defaults::starting_passes, after_fast), last_start, 0, after_fast}));
      plan.phases.push_back(one_topic({wanted.token, wanted.exploring_evidence},
                                      {End::never, last_exploring, wanted.exploring_tolerance, 0, false}));
    }
    plan.main_index = std::ssize(plan.phases);
    plan.phases.push_back(one_topic({wanted.token, defaults::settling_factor * wanted.exploring_evidence},
                                    {End::never, passes, em_.tolerance > 0 ? defaults::settling_tolerance : 0,
                                     has_batches() ? 0 : defaults::least_settling_passes}));
  }

  [[nodiscard]] Phase<Scalar> one_topic(const typename OneTopicRule<Scalar>::Settings& settings, End end) const {
    Phase<Scalar> phase = common(rule_of<OneTopicRule, Scalar>(settings), end);
    phase.least_priors.phi = method_.least_priors.phi;
    return phase;
  }

  [[nodiscard]] LeaveOut leaving_out(double word_share) const {
    return {em_defaults::left_out_tokens(method_.scale), word_share, em_.inner_steps,
            has_batches() ? em_defaults::online_overshoot : em_defaults::overshoot, em_.shortlist};
  }

  /// An update may have no least prior on Phi, without which a rare word would be left with nothing.
  [[nodiscard]] double main_word_share() const { return is_update() ? 0 : 1; }

  /// The documents are not yet in Phi.
  [[nodiscard]] LeaveOut opening() const { return leaving_out(is_update() ? em_defaults::new_word_share : 0); }

  /// At a `heat` of 0 it would be a main pass, but for its overshoot.
  [[nodiscard]] Phase<Scalar> warm(End end, double heat) const {
    LeaveOut settings = leaving_out(std::lerp(1.0, em_defaults::warm_word_share, heat));
    settings.overshoot = em_defaults::warm_overshoot;
    Phase<Scalar> phase = leave_out(settings, end);
    phase.least_priors.theta *= std::lerp(1.0, em_defaults::warm_prior_factor, heat);
    return phase;
  }

  [[nodiscard]] Phase<Scalar> leave_out(const LeaveOut& settings, End end) const {
    Phase<Scalar> phase = common(rule_of<LeaveOutRule, Scalar>(settings), end);
    // The default prior is for inference. Training has its own.
    phase.priors.theta = method_.theta_prior;
    phase.least_priors = method_.least_priors;
    if (!keeps_rows(method_, policies_.regularizers.roles())) {
      phase.rule.traits.rows = DocumentRows::none;
    }
    if (!is_update()) {
      const Scale& scale = method_.scale;
      phase.prior_source = {scale.main_modality, scale.weighted_occurrence(scale.main_modality),
                            method_.pace == Pace::dealt};
    }
    return phase;
  }

  [[nodiscard]] Phase<Scalar> plain(const LossFunction<Scalar>& loss, End end) const {
    Phase<Scalar> phase = common(plain_rule(loss), end);
    phase.is_fast = loss.kind == LossKind::fast;
    phase.diagnose = em_.diagnose;
    return phase;
  }

  [[nodiscard]] AnyRule<Scalar> plain_rule(const LossFunction<Scalar>& loss) const {
    const int steps = em_.leave_one_out ? std::max(em_.inner_steps, em_defaults::plain_steps) : em_.inner_steps;
    if (method_.algorithm == Algorithm::in_order) {
      return rule_of<InOrderRule, Scalar>(
          {policies_.token_functors, em_.transaction_weights, steps, em_.reset_theta, em_.recount, em_.flush_below});
    }
    return method_.algorithm == Algorithm::thetaless
               ? rule_of<ThetalessRule, Scalar>()
               : rule_of<PlainRule, Scalar>(
                     {loss, steps, em_.fast_steps, em_.reset_theta, em_.recount, em_.flush_below});
  }

  [[nodiscard]] Phase<Scalar> common(AnyRule<Scalar> rule, End end) const {
    // At the last Phi a strong term oscillates, and an update's result would turn on the number of batches.
    const bool needs_unbiased = is_update() && em_.m_step == MStep::standard;
    return {.rule = std::move(rule),
            .batches = method_.batches,
            .blend = method_.blend,
            .regularizers = policies_.regularizers,
            .priors = priors_,
            .maximisation = {needs_unbiased ? MStep::unbiased : em_.m_step, em_.m_step, em_.gradient_rate,
                             em_.flush_below, em_.frozen_topics},
            .end = end};
  }

  const Method& method_;
  const ArtmOptions& em_;
  const Policies<Scalar>& policies_;
  Priors priors_;
};

template <Real Scalar>
Plan<Scalar> plan_of(const Method& method, const Policies<Scalar>& policies, const Vocabulary& vocabulary) {
  return Planner(method, policies, vocabulary).plan();
}

}  // namespace kedge::detail
