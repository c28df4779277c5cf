#pragma once

// What adding words and adding topics share.

#include "kedge/fit/start/update_start.hpp"

namespace kedge::detail {

/// n_t and the smoothing, as the model knows them or as an update will assume them.
template <Real Scalar>
SeenCounts<Scalar> sizes_behind(const Model<Scalar>& model) {
  if (const SeenCounts<Scalar>& seen = seen_by(model); !seen.empty()) {
    return {seen.sizes, seen.smoothing};
  }
  FitReport report = model.report();
  if (report.tokens == 0) {
    report.tokens = fit_defaults::assumed_tokens_a_word * static_cast<double>(model.words());
  }
  const Vocabulary vocabulary = model.vocabulary();
  const Matrix<double> sizes = sizes_from(report, model.words(), model.topics(), modality_ids_of(vocabulary));
  return {sizes, Matrix<double>::Zero(sizes.rows(), sizes.cols())};
}

/// Calls `visit(document, theta)` for each document of a `Corpus` or a `DiskCorpus`, in order.
template <Real Scalar, class AnyCorpus, class Visit>
void for_each_mixture(const Model<Scalar>& model, const AnyCorpus& corpus, const Execution& execution,
                      const Visit& visit) {
  const auto take = [&](const Corpus<Scalar>& block) {
    const Matrix<Scalar> theta = model.transform(block, {.execution = execution});
    for (Index d = 0; d < block.documents(); ++d) {
      visit(block.document(d), Row<double>(theta.row(d).template cast<double>()));
    }
  };
  if constexpr (Documents<AnyCorpus>) {
    take(corpus);
  } else {
    corpus.for_each_block(take);
  }
}

}  // namespace kedge::detail
