#pragma once

#include <cmath>
#include <utility>
#include <vector>

#include "kedge/artm/extensions/dirichlet_regression.hpp"
#include "kedge/core/archive.hpp"

namespace kedge::detail {

/// A prior on Theta for each document, learned from its covariates. The regression says only how a document's prior
/// differs from the average one, so that training, inference and regularizers each keep a size of their own.
template <Real Scalar>
class DocumentPriors {
 public:
  /// `token` is the weighted count of one occurrence.
  DocumentPriors(std::vector<Covariate> columns, CovariateDesign design, Index topics, double token)
      : counts(std::ssize(design.pattern_of()), topics),
        columns_(std::move(columns)),
        regression_(std::move(design), topics),
        token_(token) {
    refresh();
  }

  [[nodiscard]] const PriorFactors<Scalar>& factors() const { return factors_; }

  /// The step after a pass.
  void learn(const Execution& execution) {
    regression_.step(alpha_, regression_.tally(execution, alpha_, counts, token_));
    refresh();
  }

  /// For the model, whose constant makes each topic's factors 1 on average.
  [[nodiscard]] Covariates covariates() const {
    Covariates result{columns_, regression_.coefficients};
    const std::vector<double> mean = regression_.mean_of(alpha_);
    for (Index t = 0; t < std::ssize(mean); ++t) {
      result.coefficients(0, t) -= std::log(at(mean, t));
    }
    return result;
  }

  void transfer(Archive& archive) {
    archive(regression_.coefficients);
    refresh();
  }

  /// Scratch space, where the rule leaves each document's n_td. What it keeps of a document may be regularized.
  PaddedMatrix<Scalar> counts;

 private:
  void refresh() {
    alpha_ = regression_.design().exponentials(regression_.coefficients);
    Matrix<double> ratios = alpha_;
    const std::vector<double> mean = regression_.mean_of(ratios);
    for (Index p = 0; p < ratios.rows(); ++p) {
      for (Index t = 0; t < ratios.cols(); ++t) {
        ratios(p, t) /= at(mean, t);
      }
    }
    factors_ = {regression_.design(), ratios};
  }

  std::vector<Covariate> columns_;
  DirichletRegression regression_;
  double token_;
  // These two follow from the coefficients, so a checkpoint need not hold them.
  Matrix<double> alpha_;
  PriorFactors<Scalar> factors_;
};

}  // namespace kedge::detail
