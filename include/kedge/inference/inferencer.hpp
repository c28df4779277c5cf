#pragma once

#include <memory>
#include <span>

#include "kedge/core/boxed.hpp"
#include "kedge/inference/settings.hpp"

namespace kedge {
namespace detail {

template <Real Scalar>
struct InferencePlan;

template <Real Scalar>
class DocumentInferencer;

}  // namespace detail

/// An inferencer finds the topics of one document at a time, and does not allocate once it is warm. Get one for each
/// thread from `Model::inferencer()`. It may outlive its model.
///
/// It allocates only for a new corpus, for a document with more words than any before, or if it has an adaptor and over
/// 2,048 topics.
template <Real Scalar = float>
class Inferencer {
 public:
  /// @cond LIBRARY_ONLY
  explicit Inferencer(std::shared_ptr<const detail::InferencePlan<Scalar>> plan);
  /// @endcond

  /// Writes the document's topic mixture to `theta`, which has an entry for each topic. Words may come in any order
  /// and may repeat. Those of a `Corpus` are matched as in `Model::transform()`. Regularizers see `id` as the
  /// document's number. `prior_factors` is its row of `Model::prior_factors`, or empty for the average prior. Costs
  /// O(steps * words * topics).
  Evidence infer(const Document<Scalar>& document, std::span<Scalar> theta, Index id = 0,
                 std::span<const Scalar> prior_factors = {});

 private:
  detail::Boxed<detail::DocumentInferencer<Scalar>> worker_;
};

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/inference/impl/inferencer.hpp"
#endif
