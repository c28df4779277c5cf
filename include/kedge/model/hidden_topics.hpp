#pragma once

// A dropped topic is hidden. It goes on taking its own tokens, which would otherwise swell the nearest other topic.

#include <memory>
#include <numeric>
#include <utility>
#include <vector>

#include "kedge/model/model_parts.hpp"

namespace kedge::detail {

/// A copy in which any hidden topics follow the others, under no parent.
template <Real Scalar>
ModelParts<Scalar> with_hidden_shown(const ModelParts<Scalar>& parts) {
  ModelParts<Scalar> all = parts.whole ? *parts.whole : parts;
  if (parts.whole && parts.lineage.parent) {
    all.lineage = {parts.lineage.parent, Matrix<double>::Zero(all.phi.cols(), parts.lineage.psi.cols())};
    std::copy_n(parts.lineage.psi.data(), parts.lineage.psi.size(), all.lineage.psi.data());
  }
  return all;
}

/// The other topics have seen only their own tokens, and their shares are of those.
template <Real Scalar>
void leave_out_hidden_tokens(ModelParts<Scalar>& shown, const ModelParts<Scalar>& whole) {
  const auto sum = [](const std::vector<double>& list) { return std::accumulate(list.begin(), list.end(), 0.0); };
  const auto topics = static_cast<double>(shown.phi.cols());
  FitReport& report = shown.report;
  const double left = sum(report.topic_shares);
  const double all = sum(whole.report.topic_shares);
  const double part = all > 0 ? left / all : topics / static_cast<double>(whole.phi.cols());
  report.tokens *= part;
  report.assumed_tokens *= part;
  for (double& share : report.topic_shares) {
    share = left > 0 ? share / left : 1 / topics;
  }
  const double seen = shown.seen.sizes.sum();
  for (Index m = 0; seen > 0 && m < std::ssize(report.modality_shares); ++m) {
    at(report.modality_shares, m) = shown.seen.sizes.row(m).sum() / seen;
  }
}

/// Hides the last topics. They are frozen, so that no later subject can come to be hidden in one.
template <Real Scalar>
ModelParts<Scalar> hiding(ModelParts<Scalar> all, Index hidden) {
  const Index topics = all.phi.cols() - hidden;
  require(hidden >= 0 && topics > 0, hidden, " of ", all.phi.cols(), " topics cannot be hidden");
  if (hidden == 0) {
    return all;
  }
  require(!all.inference.coding, "a category cannot be hidden");
  all = completed(std::move(all));
  std::fill(all.topics.begin() + topics, all.topics.end(), TopicInfo{.frozen = true});
  ModelParts<Scalar> shown = with_topics(all, ids_in({0, topics}));
  leave_out_hidden_tokens(shown, all);
  // A topic without an anchor may have started from an earlier model.
  shown.report.random_topics = std::min(shown.report.random_topics, all.report.random_topics);
  // `showing` pads the anchors, so that a hidden topic's can come after those of topics that have none.
  for (std::vector<Anchor>& anchors = shown.report.anchors; !anchors.empty() && anchors.back().words.empty();) {
    anchors.pop_back();
  }
  all.lineage = {};
  shown.whole = std::make_shared<const ModelParts<Scalar>>(std::move(all));
  return shown;
}

/// The topics `shown` of all that there are, with the topics `hidden` behind them.
template <Real Scalar>
ModelParts<Scalar> showing(ModelParts<Scalar> all, std::vector<Index> shown, const std::vector<Index>& hidden) {
  if (!all.report.anchors.empty() && !hidden.empty()) {
    all.report.anchors.resize(to_size(all.phi.cols()));
  }
  shown.insert(shown.end(), hidden.begin(), hidden.end());
  const bool is_in_place = shown == ids_in({0, all.phi.cols()});
  return hiding(is_in_place ? std::move(all) : with_topics(all, shown), std::ssize(hidden));
}

/// Settings for the topics that are shown, extended to the hidden ones as `whole` has them.
inline Inference widened(Inference given, const Inference& whole, Index topics) {
  for (Index t = std::ssize(given.prior); t > 0 && t < topics; ++t) {
    given.prior.push_back(whole.prior.empty() ? 0 : at(whole.prior, t));
  }
  if (Matrix<double>& own = given.covariates.coefficients; own.size() > 0) {
    const Matrix<double>& old = whole.covariates.coefficients;
    Matrix<double> all = old.rows() == own.rows() ? old : Matrix<double>(Matrix<double>::Zero(own.rows(), topics));
    all.leftCols(own.cols()) = own;
    own = std::move(all);
  }
  return given;
}

}  // namespace kedge::detail
