#pragma once

#include <memory>
#include <vector>

#include "kedge/artm/engine/rule.hpp"
#include "kedge/model/model_parts.hpp"

namespace kedge::detail {

/// A part of the model besides Phi and Theta, which takes part in training through these hooks.
template <Real Scalar>
class Extension {
 public:
  Extension() = default;
  Extension(const Extension&) = delete;
  Extension& operator=(const Extension&) = delete;
  virtual ~Extension() = default;

  /// May give the rule factors on each document's prior, and a place for its counts.
  virtual void before_sweep(Sweep<Scalar>& /*sweep*/) {}
  virtual void after_block(const Sweep<Scalar>& /*sweep*/, const Block<Scalar>& /*block*/) {}
  /// May add to a batch's counts before the M-step.
  virtual void after_batch(const Execution& /*execution*/, const PaddedMatrix<Scalar>& /*phi*/,
                           WordCounts<Scalar>& /*counts*/) {}
  virtual void after_pass(const Execution& /*execution*/, const Ranks& /*ranks*/, bool /*was_fast*/) {}
  /// Saves or restores what it has learned, for a checkpoint.
  virtual void transfer(Archive& /*archive*/) {}
  /// Puts its part into the finished model.
  virtual void complete(const Execution& execution, ModelParts<Scalar>& model) = 0;
};

template <Real Scalar>
using Extensions = std::vector<std::shared_ptr<Extension<Scalar>>>;

}  // namespace kedge::detail
