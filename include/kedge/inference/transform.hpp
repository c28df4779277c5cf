#pragma once

#include <memory>
#include <optional>

#include "kedge/core/parallel.hpp"
#include "kedge/corpus/corpus.hpp"
#include "kedge/inference/covariate_design.hpp"
#include "kedge/inference/token_inferencer.hpp"

namespace kedge {

/// This tells what `Model::transform()` met on the way.
struct TransformReport {
  /// This many documents were empty, or had no word that any topic has. See `Evidence::none`.
  Index empty_documents = 0;
  /// Sparsing left this many documents with nothing positive, so their theta is unregularized.
  Index emptied_documents = 0;
  /// This many tokens were left out because the model lacks their spelling.
  double unknown_tokens = 0;
  /// This many documents got the average prior, because the value of a covariate was missing or not seen in training.
  Index documents_without_covariates = 0;

  /// Adds the counts of another report to these.
  TransformReport& operator+=(const TransformReport& other) {
    empty_documents += other.empty_documents;
    emptied_documents += other.emptied_documents;
    unknown_tokens += other.unknown_tokens;
    documents_without_covariates += other.documents_without_covariates;
    return *this;
  }
};

/// These are the options of `Model::transform()`.
struct TransformOptions {
  /// This sets the threads, the vector kernels and the memory limit of the call.
  Execution execution{};
  /// If this is not null, it receives the numbers of empty documents and unknown tokens.
  TransformReport* report = nullptr;
};

namespace detail {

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
    Matrix<Scalar> theta(counts.documents(), plan_->shown_topics);
    report_.unknown_tokens += block.unknown_tokens;
    report_.documents_without_covariates += factors.documents_without_values();
    report_ = parallel_sum(options_.execution, split_evenly(counts.documents(), 32), report_, [&](Range rows) {
      Inferencer<Scalar> inferencer(plan_);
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
        report.empty_documents += evidence == Evidence::none ? 1 : 0;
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

}  // namespace detail
}  // namespace kedge
