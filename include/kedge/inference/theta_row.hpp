#pragma once

#include "kedge/core/types.hpp"

namespace kedge {

/// A regularizer sees this of one document in one M-step. The step then sets
///
///     theta = normalise(counts + term)
template <Real Value = float>
struct ThetaRow {
  /// The type of the numbers, float or double.
  using Scalar = Value;

  /// Add `r_td = theta_td * dR/dtheta_td` here. The terms of other regularizers may be here already, so never assign.
  mutable RowView<Scalar> term;
  /// Evaluate the term at this point. It is theta before the step or, in the other kinds of `MStep`, the normalised
  /// counts.
  RowView<const Scalar> theta;
  /// The counts n_td: the document's tokens, shared out among the topics.
  RowView<const Scalar> counts;
  /// All of Theta after the previous pass. It has no rows in online training and in `Model::transform()`, where
  /// documents stand alone.
  BlockView<const Scalar> all_theta;
  /// The counts n_t: each topic's tokens in the whole corpus after the previous pass.
  RowView<const Scalar> topic_counts;
  /// The document has this number, counted from 0.
  Index document;
  /// The pass has this number, counted from 1. In `Model::transform()` it is the last pass of the model's training.
  int pass;
  /// The document's step within the pass has this number, counted from 1.
  int step;
  /// The topics that `OnTopics` hides have this many tokens, which `topic_counts` then lacks.
  Scalar hidden_tokens = 0;
};

/// A regularizer of Theta has the member `void add_theta_term(ThetaRow<Scalar>& row) const`. That member is called from
/// several threads at once.
template <class R, class Scalar = float>
concept ThetaRegularizer = requires(const R& regularizer, ThetaRow<Scalar>& row) { regularizer.add_theta_term(row); };

}  // namespace kedge
