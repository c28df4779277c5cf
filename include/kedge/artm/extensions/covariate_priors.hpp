#pragma once

// A prior on Theta for each document, from its covariates. The covariates say only how a document's prior differs from
// the average one. They multiply whatever prior training or inference uses, and leave its size alone.

#include <cmath>
#include <utility>
#include <vector>

#include "kedge/artm/engine/extension.hpp"
#include "kedge/artm/extensions/dirichlet_regression.hpp"

namespace kedge::detail {

/// Learns the priors, by one step of the regression after each pass.
template <Real Scalar>
class LearnedCovariates final : public Extension<Scalar> {
 public:
  /// `design` has the documents of all ranks. `token` is the weighted count of one occurrence.
  LearnedCovariates(std::vector<Covariate> columns, CovariateDesign design, Index topics, double token)
      : columns_(std::move(columns)), regression_(std::move(design), topics), token_(token) {
    refresh();
  }

  void before_sweep(Sweep<Scalar>& sweep) override {
    if (counts_.rows() < sweep.batch.most_documents()) {
      counts_ = {sweep.batch.most_documents(), alpha_.cols()};
    }
    sweep.factors = &factors_;
    sweep.noted_counts = &counts_;
  }

  void after_block(const Sweep<Scalar>& sweep, const Block<Scalar>& block) override {
    std::vector<Index> patterns(to_size(block.documents().size()));
    for (Index row = 0; row < std::ssize(patterns); ++row) {
      at(patterns, row) = factors_.pattern_of(sweep.id_of(block, row));
    }
    tally_.add(sweep.execution, alpha_, patterns, counts_, token_);
    counts_.set_zero({0, std::ssize(patterns)});  // a rule may pass over an empty document
  }

  void after_pass(const Execution& /*execution*/, const Ranks& ranks, bool was_fast) override {
    ranks.sum(tally_.draws);
    ranks.sum(std::span(tally_.exposure));
    if (!was_fast) {
      regression_.step(alpha_, tally_);
    }
    refresh();
  }

  void transfer(Archive& archive) override {
    archive(regression_.coefficients);
    refresh();
  }

  /// The model's constant makes each topic's factors 1 on average.
  void complete(const Execution& /*execution*/, ModelParts<Scalar>& model) override {
    Covariates covariates{columns_, regression_.coefficients};
    const std::vector<double> mean = regression_.mean_of(alpha_);
    for (Index t = 0; t < std::ssize(mean); ++t) {
      covariates.coefficients(0, t) -= std::log(at(mean, t));
    }
    model.inference.covariates = std::move(covariates);
    model.inference.shortlist = 0;
  }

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
    tally_ = {alpha_.rows(), alpha_.cols()};
  }

  std::vector<Covariate> columns_;
  DirichletRegression regression_;
  double token_;
  // The rest follows from the coefficients or lasts for one pass, so a checkpoint need not hold it.
  Matrix<double> alpha_;
  PriorFactors<Scalar> factors_;
  DrawTally tally_;
  /// The n_td of one block.
  PaddedMatrix<Scalar> counts_;
};

/// Gives new documents the priors that a model has learned, which stay as they are.
template <Real Scalar>
class KeptCovariates final : public Extension<Scalar> {
 public:
  KeptCovariates(Covariates covariates, const CovariateDesign& design)
      : covariates_(std::move(covariates)), factors_(design, design.exponentials(covariates_.coefficients)) {}

  void before_sweep(Sweep<Scalar>& sweep) override { sweep.factors = &factors_; }

  void complete(const Execution& /*execution*/, ModelParts<Scalar>& model) override {
    model.inference.covariates = covariates_;
    model.inference.shortlist = 0;
  }

 private:
  Covariates covariates_;
  PriorFactors<Scalar> factors_;
};

/// The features of new documents under a model's covariates, if it has any.
template <Real Scalar>
CovariateDesign design_under(const Covariates& covariates, const Collection<Scalar>& corpus) {
  if (covariates.empty()) {
    return {};
  }
  std::vector<std::string> names;
  names.reserve(covariates.columns.size());
  for (const Covariate& column : covariates.columns) {
    names.push_back(column.name);
  }
  return {covariates.columns, corpus.columns(names), corpus.census().documents};
}

/// The extensions with which training goes on from a model.
template <Real Scalar>
Extensions<Scalar> extensions_of(const Covariates& covariates, const CovariateDesign& design) {
  if (covariates.empty()) {
    return {};
  }
  return {std::make_shared<KeptCovariates<Scalar>>(covariates, design)};
}

}  // namespace kedge::detail
