#pragma once

#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "kedge/corpus/renumbering.hpp"
#include "kedge/inference/covariate_design.hpp"
#include "kedge/inference/token_inferencer.hpp"
#include "kedge/inference/transform.hpp"

namespace kedge::detail {

/// Infers Theta for one block of documents after another, numbering them on.
template <Real Scalar>
class Transformer {
 public:
  Transformer(std::shared_ptr<const InferencePlan<Scalar>> plan, const TransformOptions& options)
      : plan_(std::move(plan)), options_(options) {
    publish();
  }

  Matrix<Scalar> operator()(const AlignedCounts<Scalar>& block, const PriorFactors<Scalar>& factors) {
    const Counts<Scalar>& counts = block.counts;
    const Index topics = plan_->phi->cols();
    require_memory(options_.execution, PaddedMatrix<Scalar>::bytes(counts.documents(), topics), "Theta for ",
                   counts.documents(), " documents and ", topics, " topics");
    const bool follows_order = needs_order(counts.order());
    if (follows_order) {
      require_token_memory<Scalar>(options_.execution, counts.order(), topics);
    }
    Matrix<Scalar> theta = uninitialised<Scalar>(counts.documents(), plan_->shown_topics);
    report_.unknown_tokens += block.unknown_tokens;
    report_.documents_without_covariates += factors.documents_without_values();
    report_ = parallel_sum(options_.execution, split_evenly(counts.documents(), 32), report_, [&](Range rows) {
      DocumentInferencer<Scalar> inferencer(plan_);
      std::optional<TokenInferencer<Scalar>> in_order;
      if (follows_order) {
        in_order.emplace(*plan_, counts.order());
      }
      TransformReport report;
      std::vector<Scalar> all_topics;
      for (Index d = rows.begin; d < rows.end; ++d) {
        const std::span row(&theta(d, 0), to_size(theta.cols()));
        const auto follow = [&](std::span<Scalar> all) {
          return in_order->infer(d, all, documents_ + d, factors.of(d));
        };  // NOLINT(*-optional-access)
        const Evidence evidence = in_order ? plan_->infer_shown(row, all_topics, follow)
                                           : inferencer.infer(counts.document(d), row, documents_ + d, factors.of(d));
        if (evidence == Evidence::none) {
          ++report.empty_documents;
          report.empty_rows.push_back(documents_ + d);
        }
        report.emptied_documents += evidence == Evidence::emptied ? 1 : 0;
      }
      return report;
    });
    documents_ += counts.documents();
    publish();
    return theta;
  }

 private:
  /// Where a document has one topic, all its tokens share it already.
  [[nodiscard]] bool needs_order(const TokenOrder& order) const {
    const bool has_functors = !plan_->token_functors.empty();
    if (has_functors) {
      require(!plan_->one_topic, "a model with one topic a document cannot infer with a token functor");
      require_sequence(order, "a token functor");
    }
    const bool has_weights = !order.empty() && !plan_->transaction_weights.empty();
    return has_functors || (!plan_->one_topic && (order.has_transactions() || has_weights));
  }

  void publish() const {
    if (options_.report != nullptr) {
      *options_.report = report_;
    }
  }

  std::shared_ptr<const InferencePlan<Scalar>> plan_;
  TransformOptions options_;
  TransformReport report_;
  Index documents_ = 0;
};

}  // namespace kedge::detail
