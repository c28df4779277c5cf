#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>
#include <vector>

#include "kedge/anchors/divergence.hpp"
#include "kedge/anchors/exponentiated_gradient.hpp"

namespace kedge::detail {

/// Minimises one word's divergence by exponentiated gradient, c' = normalise(c * exp(rate * gain)). A gradient is dear
/// here, so each topic has a rate of its own, from the curvature, and steps see only the topics that the word uses. The
/// duality gap is the largest gain, so a look at all topics shows whether one is missing.
template <Real Scalar>
class DivergenceSolver {
 public:
  DivergenceSolver(const Divergence<Scalar>& divergence, Index topics, const RecoveryOptions& options)
      : divergence_(&divergence),
        topics_(topics),
        most_steps_(options.max_iterations),
        tolerance_(tolerance_in<Scalar>(options)) {}

  /// Moves `weights` from a start to the optimum, and returns whether they met the tolerance.
  bool solve(std::span<Scalar> weights) {
    const Scalar least = entering_weight * *std::ranges::max_element(weights);
    for (Index t = 0; t < std::ssize(weights); ++t) {
      if (at(weights, t) >= least) {
        mixture_.push_back({t, static_cast<double>(at(weights, t))});
      }
    }
    normalise(mixture_);
    const bool has_converged = converge();
    std::ranges::fill(weights, Scalar{0});
    for (const Component& each : mixture_) {
      at(weights, each.topic) = static_cast<Scalar>(each.weight);
    }
    return has_converged;
  }

 private:
  static constexpr auto entering_weight = static_cast<Scalar>(1e-3);
  static constexpr double least_weight = 1e-30;
  static constexpr double largest_exponent = 3;
  /// A step that changes no gain by this much hardly changes a curvature.
  static constexpr double least_curving_change = 3e-3;
  /// The first round need only find most of the topics.
  static constexpr double rough_gap = 1e-2;
  /// After these no topic leaves, so none can come and go for ever.
  static constexpr int dropping_rounds = 2;

  static void normalise(std::vector<Component>& mixture) {
    double sum = 0;
    for (const Component& each : mixture) {
      sum += each.weight;
    }
    for (Component& each : mixture) {
      each.weight = std::max(each.weight / sum, least_weight);
    }
  }

  bool converge() {
    for (int round = 0;; ++round) {
      if (admit_topics() || round == 0) {
        divergence_->measure_with_curvatures(mixture_);
      } else if (gap() < tolerance_) {
        return true;
      }
      while (!(gap() < (round == 0 ? rough_gap : tolerance_))) {
        if (steps_++ == most_steps_) {
          return false;
        }
        step(round < dropping_rounds);
      }
    }
  }

  [[nodiscard]] double gap() const { return std::ranges::max(mixture_, {}, &Component::gain).gain; }

  /// Adds the topics that would widen the gap, and returns whether there were any.
  bool admit_topics() {
    std::vector<bool> is_used(to_size(topics_));
    for (const Component& each : mixture_) {
      at(is_used, each.topic) = true;
    }
    trial_ = mixture_;
    for (Index t = 0; t < topics_; ++t) {
      if (!at(is_used, t)) {
        trial_.push_back({t});
      }
    }
    divergence_->measure_gains(trial_);
    const std::size_t before = mixture_.size();
    for (const Component& each : std::span(trial_).subspan(before)) {
      if (each.gain >= tolerance_) {
        mixture_.push_back({each.topic, std::min(static_cast<double>(entering_weight), each.gain / 100)});
      }
    }
    if (mixture_.size() > before) {
      normalise(mixture_);
    }
    return mixture_.size() > before;
  }

  /// The curvature in the logarithm of the weight, raised so that no exponent is too large.
  static double stiffness(const Component& each, double rate) {
    return each.weight * each.curvature + rate * std::abs(each.gain) / largest_exponent + least_weight;
  }

  /// Whether Newton's step would take the weight far below zero.
  static bool is_leaving(const Component& each) { return -each.gain > 100 * each.weight * each.curvature; }

  /// Anchors that are nearly alike make a narrow valley, along which steps on single curvatures crawl.
  [[nodiscard]] bool is_crawling() const { return steps_ > 60; }

  /// The exponents that make a damped step of Newton's method.
  [[nodiscard]] std::vector<double> joint_exponents() const {
    PaddedMatrix<double> curvatures = divergence_->joint_curvatures(trial_);
    PaddedMatrix<double> root(curvatures.rows(), curvatures.rows());
    PaddedMatrix<double> pulls(1, root.cols());
    for (Index j = 0; j < root.rows(); ++j) {
      pulls(0, j) = at(trial_, j).weight * at(trial_, j).gain;
      curvatures(j, j) += 1e-10 * curvatures(j, j) + std::abs(pulls(0, j)) / std::min(rate_, 1.0);
      root(j, j) = 1;
    }
    const Kernels kernels = divergence_->kernels();
    require(cholesky_solve(kernels, curvatures, root), "the co-occurrence overflowed");
    PaddedMatrix<double> moves(1, root.cols());
    for (Index j = 0; j < root.rows(); ++j) {
      const double part = dot_product(kernels, root.data(j), pulls.data(), root.stride());
      add_multiple(kernels, part * std::min(rate_, 1.0), root.data(j), root.stride(), moves.data());
    }
    std::vector<double> exponents(trial_.size());
    std::transform(moves.data(), moves.data() + moves.cols(), exponents.begin(),
                   [](double move) { return std::log1p(std::clamp(move, -0.95, 20.0)); });
    return exponents;
  }

  void try_step() {
    const std::vector<double> joint = is_crawling() ? joint_exponents() : std::vector<double>();
    bool is_short = joint.empty();
    for (std::size_t i = 0; Component & each : trial_) {
      const double exponent = joint.empty() ? rate_ * each.gain / stiffness(each, rate_) : joint[i++];
      each.weight *= std::exp(exponent);
      is_short = is_short && std::abs(exponent) * each.weight * each.curvature < least_curving_change;
    }
    normalise(trial_);
    is_short ? divergence_->measure_gains(trial_) : divergence_->measure_with_curvatures(trial_);
  }

  void step(bool may_drop) {
    before_ = mixture_;
    std::erase_if(before_, [&](const Component& each) { return may_drop && !was_refused_ && is_leaving(each); });
    trial_ = before_;
    try_step();

    // The fall of the divergence along the step, at its two ends.
    double fall = 0;
    double end_fall = 0;
    double change = 0;
    for (std::size_t i = 0; i < trial_.size(); ++i) {
      fall += (trial_[i].weight - before_[i].weight) * before_[i].gain;
      end_fall += (trial_[i].weight - before_[i].weight) * trial_[i].gain;
      change += std::pow(trial_[i].gain - before_[i].gain, 2) * trial_[i].weight / stiffness(trial_[i], 1);
    }
    if (fall > 0 && end_fall < -3 * fall) {
      rate_ = std::min(rate_, 10.0) / 4;
      was_refused_ = true;
      return;
    }
    // The shorter of Barzilai and Borwein's rates. It may overshoot a little, and gains by that in the long run.
    const double secant = fall > end_fall && change > 0 ? (fall - end_fall) / change : rate_;
    // Rounding can hide all that a short step changes.
    rate_ = std::clamp(end_fall > 0.9 * fall ? std::max(secant, 10 * rate_) : secant, 0.1, 1e6);
    rate_ = is_crawling() ? 1 : rate_;
    was_refused_ = false;
    std::swap(mixture_, trial_);
  }

  const Divergence<Scalar>* divergence_;
  Index topics_;
  int most_steps_;
  double tolerance_;
  int steps_ = 0;
  double rate_ = 1;
  bool was_refused_ = false;
  std::vector<Component> mixture_;
  std::vector<Component> before_;
  std::vector<Component> trial_;
};

}  // namespace kedge::detail
