#pragma once

#include "kedge/core/types.hpp"

namespace kedge {

/// What a regularizer sees of one document in one M-step, which then sets theta = normalise(counts + term).
template <Real Value = float>
struct ThetaRow {
  using Scalar = Value;

  /// Add r_td = theta_td * dR/dtheta_td here. Other regularizers' terms may be in it already.
  mutable RowView<Scalar> term;
  /// Where to evaluate the term: theta before this step or, in the other kinds of `MStep`, the normalised counts.
  RowView<const Scalar> theta;
  /// n_td: its tokens, shared out among the topics.
  RowView<const Scalar> counts;
  /// All of Theta after the previous pass. It has no rows online and in `transform`, where documents stand alone.
  BlockView<const Scalar> all_theta;
  /// n_t: each topic's tokens in the whole corpus after the previous pass.
  RowView<const Scalar> topic_counts;
  Index document;
  /// Both count from 1. In `transform`, `pass` is the last one of the model's training.
  int pass;
  int step;
  /// Those of the topics that `OnTopics` hides, which `topic_counts` then lacks.
  Scalar hidden_tokens = 0;
};

/// A regularizer of Theta. It is called from several threads at once.
template <class R, class Scalar = float>
concept ThetaRegularizer = requires(const R& regularizer, ThetaRow<Scalar>& row) { regularizer.add_theta_term(row); };

}  // namespace kedge
