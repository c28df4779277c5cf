#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "kedge/core/simd/dense_kernels.hpp"
#include "kedge/effects/gram_inverse.hpp"
#include "kedge/model/model.hpp"

namespace kedge::detail {

/// A document's word frequencies x have the mean Phi theta, so B x has the mean theta if B Phi = I, however short the
/// document is. Of those B, the one with least noise for a typical document is (Phi' W Phi)^-1 Phi' W, where W divides
/// by each word's probability.
template <Real Scalar>
struct LinearEstimator {
  LinearEstimator(const Model<Scalar>& model, const Execution& execution) : typical(1, model.topics()) {
    const Index topics = model.topics();
    const std::vector<double>& known = model.report().topic_shares;
    PaddedMatrix<double> scaled(model.phi());
    for (Index t = 0; t < topics; ++t) {
      typical(0, t) = std::max(known.empty() ? 1 : at(known, t), 0.01 / static_cast<double>(topics));
    }
    for (Index w = 0; w < scaled.rows(); ++w) {
      probabilities.push_back(dot_product(execution.kernels, scaled.data(w), typical.data(), scaled.stride()));
      scaled.scale_row(w, std::sqrt(weight_of(w)));
    }
    inverse = PaddedMatrix<double>(inner_products(execution, scaled, scaled, Shape::upper));
    redundant_topics = invert_gram(execution.kernels, inverse);
  }

  /// B x.
  [[nodiscard]] Row<double> estimate(const Model<Scalar>& model, const Eigen::VectorXd& x) const {
    Row<double> pulls = Row<double>::Zero(model.topics());
    for (Index w = 0; w < model.words(); ++w) {
      pulls += x[w] * weight_of(w) * model.phi().row(w).array().template cast<double>();
    }
    return weighted_sum(inverse, pulls);
  }

  /// B', words x topics.
  [[nodiscard]] PaddedMatrix<Scalar> by_word(const Model<Scalar>& model, const Execution& execution) const {
    PaddedMatrix<Scalar> rows(model.words(), model.topics());
    multiply(execution, padded_phi(model), PaddedMatrix<Scalar>(inverse.view()), rows);
    for (Index w = 0; w < rows.rows(); ++w) {
      rows.scale_row(w, static_cast<Scalar>(weight_of(w)));
    }
    return rows;
  }

  [[nodiscard]] double weight_of(Index word) const {
    return at(probabilities, word) > static_cast<double>(least_probability<Scalar>) ? 1 / at(probabilities, word) : 0;
  }

  /// (Phi' W Phi)^-1.
  PaddedMatrix<double> inverse;
  /// The mixture of the typical document, in one row, and each word's probability in it.
  PaddedMatrix<double> typical;
  std::vector<double> probabilities;
  /// The topics that are mixtures of earlier ones, and whose shares therefore go to those.
  std::vector<Index> redundant_topics;
};

}  // namespace kedge::detail
