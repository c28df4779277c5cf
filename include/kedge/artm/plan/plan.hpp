#pragma once

// From a method to its phases: which rule, batches and blend each has, and when it ends.

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "kedge/artm/plan/method.hpp"
#include "kedge/artm/policies.hpp"
#include "kedge/artm/rules/in_order.hpp"
#include "kedge/artm/rules/leave_out.hpp"
#include "kedge/artm/rules/one_topic.hpp"
#include "kedge/artm/rules/plain.hpp"
#include "kedge/artm/rules/shortlisted.hpp"
#include "kedge/artm/rules/thetaless.hpp"

namespace kedge::detail {

template <Real Scalar>
struct Plan {
  std::vector<Phase<Scalar>> phases{};
  /// The phase that goes on until it has settled. Those after it finish the model.
  Index main_index = 0;
  /// What the model adds to n_td in inference, besides the priors among the regularizers. It may be empty.
  Row<double> inference_prior{};
  /// Whether the phase before the main one is for documents that are not yet in the counts.
  bool has_opening = false;

  [[nodiscard]] const Phase<Scalar>& main_phase() const { return at(phases, main_index); }

  /// The phase of a pass, in training that the caller stops. `known_after` passes came before the present documents,
  /// which are therefore not in the counts during the pass that follows those.
  [[nodiscard]] const Phase<Scalar>& phase_of(int pass, int known_after = 0) const {
    if (pass <= phases.front().end.last_pass) {
      return phases.front();
    }
    const bool is_opening =
        has_opening && (pass <= at(phases, main_index - 1).end.last_pass || pass == known_after + 1);
    return at(phases, is_opening ? main_index - 1 : main_index);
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
  /// 2. Main passes leave them out of Phi and Theta, and learn the prior on Theta, until the gain is small.
  /// 3. Finishing passes leave them out of Theta alone, which gives rare words back their topics.
  void add_leave_out_phases(int after_fast, Plan<Scalar>& plan) const {
    namespace defaults = em_defaults;
    const int passes = method_.passes;
    const int first = em_.fast_passes + 1;
    const int finishing = has_batches() ? defaults::online_finishing_passes : defaults::finishing_passes;
    const int last_main = passes - std::clamp((passes - em_.fast_passes) / 3, 1, finishing);
    const LeaveOut from_theta = leaving_out(0);
    LeaveOut closing = passes == first ? opening() : from_theta;
    closing.keeps_zeros = !has_batches();

    plan.phases.push_back(leave_out(opening(), Replace{},
                                    {.passes = 1, .last_pass = std::min(first, passes - 1), .passes_if_stopped = 1}));
    plan.main_index = std::ssize(plan.phases);
    plan.phases.push_back(
        main_leave_out({.last_pass = last_main, .tolerance = em_.tolerance, .passes_if_stopped = after_fast}));
    plan.phases.push_back(
        leave_out(from_theta, Overshoot{defaults::overshoot},
                  {.passes = finishing - 1, .last_pass = passes - 1, .passes_if_stopped = finishing - 1}));
    plan.phases.push_back(leave_out(closing, Replace{}, {.passes = 1, .last_pass = passes, .passes_if_stopped = 1}));
    if (!has_batches()) {
      // It saves the M-step that would take the least prior out again.
      plan.phases.back().least_priors.phi = {};
    }
    plan.has_opening = true;
  }

  /// For a large corpus. A batch's documents are as good as new, so there is nothing to leave out of Phi.
  /// 1. Main passes see a few batches each, until their perplexity gains little.
  /// 2. The last pass sees all, and counts every token once.
  void add_dealt_phases(int after_fast, Plan<Scalar>& plan) const {
    LeaveOut settings = leaving_out(0);
    plan.main_index = std::ssize(plan.phases);
    plan.phases.push_back(leave_out(settings, {}, {End::never, method_.passes - 1, em_.tolerance, after_fast}));
    plan.phases.back().shape_memory =
        std::min(em_defaults::shape_memory(method_.scale), em_defaults::dealt_shape_memory);
    settings.keeps_zeros = true;
    plan.phases.push_back(leave_out(settings, {}, {1, method_.passes, 0, 1}));
    plan.phases.back().batches.hands = method_.dealt_batches;
    plan.phases.back().blend = RunningMean{std::get<MovingMean>(method_.blend).tokens};
  }

  /// 1. The opening and main passes of an ordinary fit give the start, in at most a third of the passes.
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
      plan.phases.push_back(leave_out(opening(), Replace{}, {1, last_start, 0, 1}));
      plan.phases.push_back(main_leave_out({End::never, last_start, wanted.start_tolerance, after_fast, false}));
      plan.phases.push_back(one_topic({wanted.token, wanted.exploring_evidence},
                                      {End::never, last_exploring, wanted.exploring_tolerance, 0, false}));
    }
    plan.main_index = std::ssize(plan.phases);
    plan.phases.push_back(one_topic({wanted.token, defaults::settling_factor * wanted.exploring_evidence},
                                    {End::never, passes, em_.tolerance > 0 ? defaults::settling_tolerance : 0,
                                     has_batches() ? 0 : defaults::finishing_passes}));
  }

  [[nodiscard]] Phase<Scalar> one_topic(const typename OneTopicRule<Scalar>::Settings& settings, End end) const {
    Phase<Scalar> phase = common(rule_of<OneTopicRule, Scalar>(settings), end);
    phase.least_priors.phi = method_.least_priors.phi;
    return phase;
  }

  [[nodiscard]] LeaveOut leaving_out(double word_share) const {
    return {em_defaults::left_out_tokens(method_.scale), word_share, em_.inner_steps};
  }

  /// The documents are not yet in Phi. Offline, they have no counts of their own either.
  [[nodiscard]] LeaveOut opening() const {
    if (has_batches()) {
      return leaving_out(is_update() ? em_defaults::new_word_share : 0);
    }
    return {.tokens = std::vector<double>(to_size(method_.scale.modalities())), .steps = em_defaults::plain_steps};
  }

  [[nodiscard]] Phase<Scalar> main_leave_out(End end) const {
    // An update may have no least prior on Phi, without which a rare word would be left with nothing.
    const double online_share = is_update() ? 0 : em_defaults::online_word_share;
    LeaveOut settings = leaving_out(has_batches() ? online_share : em_defaults::word_share);
    settings.overshoot = em_defaults::overshoot;
    Phase<Scalar> phase = leave_out(settings, Overshoot{em_defaults::overshoot}, end);
    phase.shape_memory = em_defaults::shape_memory(method_.scale);
    return phase;
  }

  [[nodiscard]] Phase<Scalar> leave_out(const LeaveOut& settings, const Blend& offline_blend, End end) const {
    Phase<Scalar> phase = common(leave_out_rule(settings), end);
    phase.rule.traits.leaves_out = std::ranges::count(settings.tokens, 0) < std::ssize(settings.tokens);
    phase.blend = has_batches() ? method_.blend : offline_blend;
    // The default prior is for inference. Training has its own, whose shape it learns.
    phase.priors.theta = method_.theta_prior;
    phase.least_priors = method_.least_priors;
    return phase;
  }

  [[nodiscard]] AnyRule<Scalar> leave_out_rule(const LeaveOut& settings) const {
    if (em_.shortlist == 0) {
      return rule_of<LeaveOutRule, Scalar>(settings);
    }
    const double occurrence = method_.scale.weighted_occurrence(method_.scale.main_modality);
    AnyRule<Scalar> rule =
        rule_of<ShortlistedRule, Scalar>({settings, em_.shortlist, em_defaults::least_listed * occurrence});
    rule.traits.rows.places = em_.shortlist;
    return rule;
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
