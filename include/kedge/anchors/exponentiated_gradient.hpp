#pragma once

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "kedge/anchors/algebra/subspace.hpp"
#include "kedge/anchors/options.hpp"
#include "kedge/anchors/simplex_kernels.hpp"

namespace kedge::detail {

template <Real Scalar>
double tolerance_in(const RecoveryOptions& options) {
  return std::max(options.tolerance, 4 * epsilon<Scalar>);
}

/// Minimises convex quadratics over the simplex by exponentiated gradient, c' = normalise(c * exp(-rate * g)), with
/// a line search on the rate. Once the rate has settled, each exponent carries on a growing share of the last one
/// until a step is refused: without that momentum, a weight whose optimum is zero falls only as 1 / steps.
/// A batch of problems moves in step, so that their gradients can be one matrix product.
///
/// An objective has `gradients(problems, points, out)`, which fills row i of `out` for `problems[i]` at row i of
/// `points`. Its value is never needed: near the optimum a difference of two
/// values is lost to rounding, while gradients still measure the decrease.
template <Real Scalar>
class ExponentiatedGradient {
 public:
  ExponentiatedGradient(Kernels kernels, Index capacity, Index topics, const RecoveryOptions& options)
      : kernels_(kernels),
        inside_(PaddedMatrix<Scalar>::constant(1, topics, 1)),
        floor_(PaddedMatrix<Scalar>::constant(1, topics, least_weight)),
        max_iterations_(options.max_iterations),
        tolerance_(static_cast<Scalar>(tolerance_in<Scalar>(options))),
        points_(capacity, topics),
        gradients_(capacity, topics),
        exponents_(capacity, topics),
        trials_(capacity, topics),
        trial_gradients_(capacity, topics),
        searches_(to_size(capacity)) {}

  /// Solves the given problems from the centre of the simplex, each into its own row of `out`.
  /// Returns how many met the tolerance.
  template <class Objective>
  Index solve(Objective& objective, std::vector<Index> problems, PaddedMatrix<Scalar>& out) {
    const Index count = std::ssize(problems);
    for (Index i = 0; i < count; ++i) {
      std::fill_n(points_.data(i), points_.cols(), 1 / static_cast<Scalar>(points_.cols()));
    }
    objective.gradients(problems, points_, gradients_);
    for (Index i = 0; i < count; ++i) {
      at(searches_, i) = {};
      measure(i);
    }
    for (int iteration = 0;; ++iteration) {
      retire_converged(problems, out);
      if (problems.empty() || iteration == max_iterations_) {
        break;
      }
      for (Index i = 0; i < std::ssize(problems); ++i) {
        propose(i);
      }
      objective.gradients(problems, trials_, trial_gradients_);
      for (Index i = 0; i < std::ssize(problems); ++i) {
        judge(i);
      }
    }
    for (Index i = 0; i < std::ssize(problems); ++i) {
      out.copy_row(at(problems, i), points_, i);
    }
    return count - std::ssize(problems);
  }

 private:
  struct Search {
    Scalar rate = 1;
    Scalar gap = 0;
    bool was_refused = false;
    /// Accepted in a row at this rate.
    int streak = 0;
  };

  // Weights stay above this, so that one pushed down by an early step can still come back.
  static constexpr auto least_weight = static_cast<Scalar>(std::same_as<Scalar, float> ? 1e-12 : 1e-20);
  static constexpr auto sufficient_decrease = static_cast<Scalar>(1e-4);
  static constexpr auto least_rate = static_cast<Scalar>(1e-12);
  static constexpr auto greatest_rate = static_cast<Scalar>(1e12);

  // With a gradient's least entry at 0, no exponent is positive.
  void measure(Index i) {
    dispatch<MeasureKernel, Scalar>(kernels_, std::as_const(points_).data(i), inside_.data(), points_.stride(),
                                    gradients_.data(i), &at(searches_, i).gap);
  }

  void propose(Index i) {
    const Search& search = at(searches_, i);
    const Scalar momentum = static_cast<Scalar>(search.streak) / static_cast<Scalar>(search.streak + 3);
    const Proposal<Scalar> proposal{points_.data(i), gradients_.data(i), floor_.data(), momentum, search.rate};
    dispatch<ProposeKernel, Scalar>(kernels_, &proposal, points_.stride(), exponents_.data(i), trials_.data(i));
  }

  [[nodiscard]] std::array<Scalar, 2> slopes(Index i) const {
    std::array<Scalar, 2> at_ends{};
    dispatch<SlopesKernel, Scalar>(kernels_, points_.data(i), gradients_.data(i), trials_.data(i),
                                   trial_gradients_.data(i), points_.stride(), &at_ends);
    return at_ends;
  }

  void judge(Index i) {
    Search& search = at(searches_, i);
    const auto [slope, end_slope] = slopes(i);
    const Scalar change = (slope + end_slope) / 2;

    const bool decreased = slope < 0 && change <= sufficient_decrease * slope;
    if (!decreased && search.streak > 0) {
      search.streak = 0;
      return;
    }
    // A plain step can only fail to point downhill by being too short to show.
    if (!decreased && !(slope >= 0)) {
      search.rate = std::max(search.rate / 2, least_rate);
      search.was_refused = true;
      return;
    }
    std::copy_n(trials_.data(i), points_.stride(), points_.data(i));
    std::copy_n(trial_gradients_.data(i), points_.stride(), gradients_.data(i));
    measure(i);
    const bool was_too_short = end_slope <= slope / 2;
    if (search.streak == 0 && was_too_short && !search.was_refused) {
      search.rate = std::min(search.rate * 2, greatest_rate);
    } else {
      ++search.streak;
    }
    search.was_refused = false;
  }

  void retire_converged(std::vector<Index>& problems, PaddedMatrix<Scalar>& out) {
    for (Index i = std::ssize(problems) - 1; i >= 0; --i) {
      if (at(searches_, i).gap < tolerance_) {
        out.copy_row(at(problems, i), points_, i);
        const Index last = std::ssize(problems) - 1;
        points_.copy_row(i, points_, last);
        gradients_.copy_row(i, gradients_, last);
        exponents_.copy_row(i, exponents_, last);
        at(searches_, i) = at(searches_, last);
        at(problems, i) = problems.back();
        problems.pop_back();
      }
    }
  }

  Kernels kernels_;
  const PaddedMatrix<Scalar> inside_;
  const PaddedMatrix<Scalar> floor_;
  int max_iterations_;
  Scalar tolerance_;
  PaddedMatrix<Scalar> points_;
  PaddedMatrix<Scalar> gradients_;
  PaddedMatrix<Scalar> exponents_;
  PaddedMatrix<Scalar> trials_;
  PaddedMatrix<Scalar> trial_gradients_;
  std::vector<Search> searches_;
};

}  // namespace kedge::detail
