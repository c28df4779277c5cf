#pragma once

#include "kedge/core/distributions.hpp"

namespace kedge {

template <Real Scalar>
TopicKernels topic_kernels(const Model<Scalar>& model, const std::vector<double>& shares, double threshold) {
  const Model<Scalar> main = model.only();
  detail::require(std::ssize(shares) == main.topics(), "shares must have an entry for each of the ", main.topics(),
                  " topics, got ", shares.size());
  const Eigen::VectorXd prior = RowView<const double>(shares.data(), main.topics()).transpose();
  detail::require_non_negative<double>("shares", prior);
  detail::require(threshold > 0 && threshold <= 1, "threshold must be above 0 and at most 1, got ", threshold);
  Eigen::ArrayXd size = Eigen::ArrayXd::Zero(main.topics());
  Eigen::ArrayXd purity = size;
  Eigen::ArrayXd contrast = size;
  for (Index w = 0; w < main.words(); ++w) {
    const Eigen::ArrayXd phi = main.phi().row(w).transpose().template cast<double>();
    if (const double total = (phi * prior.array()).sum(); total > 0) {
      const Eigen::ArrayXd posterior = phi * prior.array() / total;
      const Eigen::ArrayXd is_member = (posterior >= threshold).cast<double>();
      size += is_member;
      purity += is_member * phi;
      contrast += is_member * posterior;
    }
  }
  return {detail::with_mean(size), detail::with_mean(purity), detail::with_mean(contrast / size.max(1))};
}

}  // namespace kedge
