#pragma once

// Dirichlet-multinomial regression (Mimno and McCallum). With alpha_td = exp(x_d . lambda_t) and a_d their sum, it
// raises
//
//     F = sum over d of [sum over t of ln (alpha_td)^(n_td) - ln (a_d)^(n_d)] - a Gaussian penalty on lambda,
//
// where (a)^(n) is the rising factorial. Expected counts are never zero, which would make alpha too large. So a
// fractional n stands for its rounding at random, and the logarithm is linear between whole numbers.

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "kedge/core/padded_matrix.hpp"
#include "kedge/inference/covariate_design.hpp"

namespace kedge::detail {

/// The derivative of ln (alpha)^(n) in alpha, which for a whole n is digamma(alpha + n) - digamma(alpha).
inline double digamma_rise(double alpha, double n) {
  constexpr Index summed = 6;
  const auto whole = static_cast<Index>(n);
  const double end = alpha + static_cast<double>(whole);
  // The reciprocals are added as one fraction, to divide once.
  double numerator = n - static_cast<double>(whole);
  double denominator = end;
  for (Index i = 0; i < std::min(whole, summed); ++i) {
    const double next = alpha + static_cast<double>(i);
    numerator = numerator * next + denominator;
    denominator *= next;
  }
  double sum = numerator / denominator;
  if (whole > summed) {
    // The asymptotic series of ln x - digamma(x).
    const auto gap = [](double x) {
      const double r = 1 / x;
      return r * (0.5 + r * (1.0 / 12 - r * r * (1.0 / 120 - r * r / 252)));
    };
    sum += std::log(end / (alpha + summed)) - gap(end) + gap(alpha + summed);
  }
  return sum;
}

/// All that a step needs of the counts. The derivative of F in a pattern's ln alpha_t is draws_t - exposure * alpha_t.
/// It is a sum over documents, so blocks, batches and ranks each add their part.
class DrawTally {
 public:
  DrawTally() = default;
  DrawTally(Index patterns, Index topics)
      : draws(Matrix<double>::Zero(patterns, topics)), exposure(to_size(patterns)) {}

  /// Row d of `counts` is the n_td of a document with `patterns[d]`. `token` is the count of one occurrence.
  template <Real Scalar>
  void add(const Execution& execution, const Matrix<double>& alpha, const std::vector<Index>& patterns,
           const PaddedMatrix<Scalar>& counts, double token) {
    const Index topics = alpha.cols();
    const Runs sorted = runs_of(patterns);
    const std::vector<Index>& rows = sorted.rows;
    const Ranges& runs = sorted.runs;
    const auto pattern_of = [&](Range run) { return at(patterns, at(rows, run.begin)); };
    const Ranges tasks =
        split_by_work({0, std::ssize(runs)}, grain, [&](Index r) { return r == 0 ? 0 : at(runs, r - 1).end; });
    // A row for each run, with its exposure last.
    Matrix<double> sums = Matrix<double>::Zero(std::ssize(runs), topics + 1);
    parallel_for(execution, tasks, [&](Range task) {
      std::vector<Index> used(to_size(topics));
      for (Index r = task.begin; r < task.end; ++r) {
        const double* prior = alpha.data() + pattern_of(at(runs, r)) * topics;
        const double size = std::accumulate(prior, prior + topics, 0.0);
        double* sum = &sums(r, 0);
        for (const Index d : slice(std::span(rows), at(runs, r))) {
          const double length = add_draws(prior, counts.data(d), 1 / token, used, sum);
          sum[topics] += digamma_rise(size, length);
        }
      }
    });
    for (Index r = 0; r < sums.rows(); ++r) {
      const Index pattern = pattern_of(at(runs, r));
      for (Index t = 0; t < topics; ++t) {
        draws(pattern, t) += sums(r, t);
      }
      at(exposure, pattern) += sums(r, topics);
    }
  }

  /// Patterns x topics: the tokens that the prior, and not another token of the document, accounts for.
  Matrix<double> draws;
  std::vector<double> exposure;

 private:
  static constexpr Index grain = 256;

  /// The rows in the order of their patterns, cut into runs of one pattern. The threads do not change a run's sum.
  struct Runs {
    std::vector<Index> rows;
    Ranges runs;
  };

  [[nodiscard]] Runs runs_of(const std::vector<Index>& patterns) const {
    std::vector<Index> starts(exposure.size() + 1);
    for (const Index pattern : patterns) {
      at(starts, pattern + 1) += pattern < 0 ? 0 : 1;
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    Runs sorted{std::vector<Index>(to_size(starts.back())), {}};
    for (std::size_t p = 0; p < exposure.size(); ++p) {
      for (Index begin = starts[p]; begin < starts[p + 1]; begin += grain) {
        sorted.runs.push_back({begin, std::min(begin + grain, starts[p + 1])});
      }
    }
    for (Index row = 0; row < std::ssize(patterns); ++row) {
      if (const Index pattern = at(patterns, row); pattern >= 0) {
        at(sorted.rows, at(starts, pattern)++) = row;
      }
    }
    return sorted;
  }

  /// Returns the document's length. `used` is scratch space, with a place for each topic.
  template <Real Scalar>
  static double add_draws(const double* prior, const Scalar* counts, double scale, std::span<Index> used,
                          double* draws) {
    // A first token always comes from the prior, and most topics have less than one. A branch would be mispredicted.
    double length = 0;
    std::size_t listed = 0;
    for (Index t = 0; t < std::ssize(used); ++t) {
      const double n = static_cast<double>(counts[t]) * scale;
      draws[t] += n;
      length += n;
      used[listed] = t;
      listed += static_cast<std::size_t>(n > 1);
    }
    for (const Index t : used.first(listed)) {
      const double more = static_cast<double>(counts[t]) * scale - 1;
      draws[t] += prior[t] * digamma_rise(prior[t] + 1, more) - more;
    }
    return length;
  }
};

class DirichletRegression {
 public:
  /// The variance of the penalty. The constant's penalty is weak, and is centred on a usual prior.
  static constexpr double variance = 0.25;
  static constexpr double constant_variance = 100;
  static constexpr double constant_mean = -2.3;

  /// F's derivative in one term's coefficients, and a bound on its curvature. Both are the term's features x topics.
  struct Slope {
    Matrix<double> gradient;
    Matrix<double> curvature;
  };

  [[gnu::noinline]] DirichletRegression(CovariateDesign design, Index topics)
      : coefficients(Matrix<double>::Zero(design.first_feature(design.terms()), topics)),
        design_(std::move(design)),
        sizes_(to_size(design_.patterns())) {
    std::fill_n(coefficients.data(), topics, constant_mean);
    for (const Index pattern : design_.pattern_of()) {
      if (pattern >= 0) {
        ++at(sizes_, pattern);
        ++documents_;
      }
    }
  }

  [[nodiscard]] const CovariateDesign& design() const { return design_; }

  /// Raises F. `alpha` is the design's exponentials of the coefficients, and `found` was tallied under it.
  [[gnu::noinline]] void step(Matrix<double> alpha, const DrawTally& found) {
    std::vector<double> growth(coefficients.data(), coefficients.data() + alpha.cols());
    climb(0, slope(0, alpha, found));
    for (Index t = 0; t < alpha.cols(); ++t) {
      at(growth, t) = std::exp(coefficients(0, t) - at(growth, t));
    }
    for (Index p = 0; p < alpha.rows(); ++p) {
      for (Index t = 0; t < alpha.cols(); ++t) {
        alpha(p, t) *= at(growth, t);
      }
    }
    for (Index term = 1; term < design_.terms(); ++term) {
      if (term > 1) {
        alpha = design_.exponentials(coefficients);
      }
      climb(term, slope(term, alpha, found));
    }
  }

  [[nodiscard, gnu::noinline]] Slope slope(Index term, const Matrix<double>& alpha, const DrawTally& found) const {
    const Index first = design_.first_feature(term);
    const Index features = design_.first_feature(term + 1) - first;
    Slope slope{Matrix<double>(features, alpha.cols()), Matrix<double>(features, alpha.cols())};
    const double precision = 1 / (term == 0 ? constant_variance : variance);
    for (Index f = 0; f < features; ++f) {
      for (Index t = 0; t < alpha.cols(); ++t) {
        slope.gradient(f, t) = precision * ((term == 0 ? constant_mean : 0) - coefficients(first + f, t));
        slope.curvature(f, t) = precision;
      }
    }
    const auto add = [&](Index pattern, Index f, double share) {
      for (Index t = 0; share > 0 && t < alpha.cols(); ++t) {
        const double expected = at(found.exposure, pattern) * alpha(pattern, t);
        slope.gradient(f, t) += share * (found.draws(pattern, t) - expected);
        slope.curvature(f, t) += share * expected;
      }
    };
    for (Index p = 0; p < design_.patterns(); ++p) {
      const auto [feature, next_share] = design_.place(p, term);
      add(p, feature - first, 1 - next_share);
      add(p, feature - first + 1, next_share);
    }
    return slope;
  }

  /// Each topic's mean over the documents that have a pattern.
  [[nodiscard, gnu::noinline]] std::vector<double> mean_of(const Matrix<double>& by_pattern) const {
    std::vector<double> mean(to_size(by_pattern.cols()));
    for (Index p = 0; p < by_pattern.rows(); ++p) {
      const double share = static_cast<double>(at(sizes_, p)) / static_cast<double>(documents_);
      for (Index t = 0; t < by_pattern.cols(); ++t) {
        at(mean, t) += share * by_pattern(p, t);
      }
    }
    return mean;
  }

  /// Lambda, features x topics.
  Matrix<double> coefficients;

 private:
  /// Minka's bound on F is a Poisson regression for each topic, and as a term's features add up to 1, Jensen's
  /// inequality parts that into one problem for each coefficient. These steps stop short of its maximum.
  [[gnu::noinline]] void climb(Index term, const Slope& slope) {
    const Index first = design_.first_feature(term);
    const Index features = slope.gradient.rows();
    for (Index t = 0; t < coefficients.cols(); ++t) {
      double sum = 0;
      for (Index f = 0; f < features; ++f) {
        const double newton = slope.gradient(f, t) / slope.curvature(f, t);
        sum += coefficients(first + f, t) += newton > 0 ? std::log1p(newton) : newton;
      }
      if (term == 0) {
        continue;
      }
      // Only the penalty tells what the levels share from the constant, so the steps above would hardly move that.
      const double shared = (sum / variance - (coefficients(0, t) - constant_mean) / constant_variance) /
                            (static_cast<double>(features) / variance + 1 / constant_variance);
      coefficients(0, t) += shared;
      for (Index f = 0; f < features; ++f) {
        coefficients(first + f, t) -= shared;
      }
    }
  }

  CovariateDesign design_;
  /// The number of documents that have each pattern, and that have any.
  std::vector<Index> sizes_;
  Index documents_ = 0;
};

}  // namespace kedge::detail
