#pragma once

#include <memory>

#include "kedge/core/parallel.hpp"
#include "kedge/corpus/corpus.hpp"
#include "kedge/model/covariate_design.hpp"
#include "kedge/model/inferencer.hpp"

namespace kedge {

/// What `transform` met on the way.
struct TransformReport {
  /// Documents with `Evidence::none`, and with `Evidence::emptied`.
  Index empty_documents = 0;
  Index emptied_documents = 0;
  /// Tokens whose spelling the model lacks.
  double unknown_tokens = 0;
  /// Documents that got the average prior, as the value of one of the model's covariates was missing or unseen.
  Index documents_without_covariates = 0;

  TransformReport& operator+=(const TransformReport& other) {
    empty_documents += other.empty_documents;
    emptied_documents += other.emptied_documents;
    unknown_tokens += other.unknown_tokens;
    documents_without_covariates += other.documents_without_covariates;
    return *this;
  }
};

struct TransformOptions {
  Execution execution{};
  /// Filled in if it is not null.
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
    Matrix<Scalar> theta(counts.documents(), topics);
    report_.unknown_tokens += block.unknown_tokens;
    report_.documents_without_covariates += factors.documents_without_values();
    report_ = parallel_sum(options_.execution, split_evenly(counts.documents(), 32), report_, [&](Range rows) {
      Inferencer<Scalar> inferencer(plan_);
      TransformReport report;
      for (Index d = rows.begin; d < rows.end; ++d) {
        const Evidence evidence =
            inferencer.infer(counts.document(d), {&theta(d, 0), to_size(topics)}, documents_ + d, factors.of(d));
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
