#pragma once

#include <span>
#include <utility>
#include <vector>

#include "kedge/artm/observer.hpp"
#include "kedge/artm/options.hpp"
#include "kedge/artm/policies.hpp"
#include "kedge/artm/pruning.hpp"
#include "kedge/corpus/training_documents.hpp"
#include "kedge/model/model.hpp"

namespace kedge {

/// Where training starts or stands. Plain EM goes on from another trainer's state with the same bits.
template <Real Scalar = float>
struct ArtmState {
  /// The probabilities p(word | topic), words x topics. Columns are scaled to sum 1 within each modality, and none may
  /// be all zeros.
  Matrix<Scalar> phi{};
  /// The probabilities p(topic | document), documents x topics. Rows are scaled to sum 1. Empty means that every row is
  /// uniform.
  Matrix<Scalar> theta{};
  /// The passes made so far. The next pass is numbered after them.
  std::vector<PassReport> history{};
};

/// This trainer runs regularized EM a pass at a time, from any start. ARTM stands for additive regularization of topic
/// models. With n_dw the counts, l the `Loss` and R the sum of the regularizers, it maximises
///
///     sum over d, w of n_dw l(sum over t of phi_wt theta_td) + R(Phi, Theta).
///
/// With `ArtmOptions::as_in_fit()` it runs the algorithm of `fit()`. A pass costs O(inner_steps * nonzeros * topics).
/// If a pass throws, the trainer is left as it was before that pass.
///
/// @include artm.cpp
template <Real Scalar = float>
class Artm {
 public:
  /// Starts from a whole state. `functors` are any regularizers and at most one loss, and they are copied. A matrix of
  /// `documents` is borrowed or copied as `Counts` does it.
  template <TrainingDocuments Input, class... Functors>
  Artm(Input&& documents, ArtmState<Scalar> start, const ArtmOptions& options = {}, Functors... functors)
      : Artm(detail::Policies<Scalar>::of(std::move(functors)...),
             detail::to_stored<Scalar>(std::forward<Input>(documents)), std::move(start), options) {}

  /// Starts from `phi` (words x topics) and a uniform Theta. `functors` are any regularizers and at most one loss.
  template <TrainingDocuments Input, class Derived, class... Functors>
  Artm(Input&& documents, const Eigen::MatrixBase<Derived>& phi, const ArtmOptions& options = {}, Functors... functors)
      : Artm(std::forward<Input>(documents), ArtmState<Scalar>{.phi = phi.template cast<Scalar>()}, options,
             std::move(functors)...) {}

  /// Makes up to `passes` more passes, and returns why it ended. It ends early if the observer returns `Stop` or the
  /// tolerance is met.
  template <Observer F = detail::NoObserver>
  StopReason run(int passes, F&& observer = {}) {  // NOLINT(*-missing-std-forward): called many times
    return run_passes(passes, [&](const PassReport& pass) { return detail::notify(observer, pass); });
  }

  /// Makes the closing pass of leave-one-out EM, which gives rare words back their topics. Plain EM has none.
  void finish();

  /// Makes passes that zero the least useful counts n_wt before the M-step. Train first, and do not smooth Phi, which
  /// would fill the zeros again.
  template <Observer F = detail::NoObserver>
  StopReason prune(const Pruning& pruning = {}, F&& observer = {}) {  // NOLINT(*-missing-std-forward): as above
    return prune_passes(pruning, [&](const PassReport& pass) { return detail::notify(observer, pass); });
  }

  /// Replaces the regularizers and the loss for all later passes.
  template <class... Functors>
  void set_functors(Functors... functors) {
    set_policies(detail::Policies<Scalar>::of(std::move(functors)...));
  }

  /// Returns what the next pass of `prune()` would take each entry of Phi to be worth, words x topics.
  [[nodiscard]] Matrix<double> pruning_costs(PruningCost cost = PruningCost::obd);

  /// Returns a copy of the present p(word | topic), words x topics.
  [[nodiscard]] Matrix<Scalar> phi() const;
  /// Returns a copy of the present p(topic | document), documents x topics.
  [[nodiscard]] Matrix<Scalar> theta() const;
  /// Returns the report of every pass so far.
  [[nodiscard]] std::vector<PassReport> history() const;

  /// Returns Phi, Theta and the history, from which a new trainer can go on.
  [[nodiscard]] ArtmState<Scalar> state() const { return {phi(), theta(), history()}; }

  /// Returns all that training has reached as bytes for `restore()`, with the counts that leave-one-out EM needs. Only
  /// the same build can read them.
  [[nodiscard]] std::vector<char> save();

  /// Goes back to the state that `save()` gave. With the same documents, options and functors, training goes on with
  /// the same bits.
  void restore(std::span<const char> saved);

  /// Returns R(Phi, Theta), summed over the regularizers that give their value. Throws if the documents are streamed.
  [[nodiscard]] double regularization() const;

  /// Returns the present topics as a model, with the inference that they were trained for.
  [[nodiscard]] Model<Scalar> model() const;

 private:
  struct Session;

  Artm(const detail::Policies<Scalar>& policies, detail::CorpusRef<Scalar> documents, ArtmState<Scalar> start,
       const ArtmOptions& options);
  StopReason run_passes(int passes, detail::OnPass on_pass);
  StopReason prune_passes(const Pruning& pruning, detail::OnPass on_pass);
  void set_policies(detail::Policies<Scalar> policies);

  detail::Boxed<Session> session_;
};

/// A trainer works in double if its starting Phi does, and otherwise in float.
template <TrainingDocuments Input, class Derived, class... Functors>
Artm(Input&&, const Eigen::MatrixBase<Derived>&, const ArtmOptions& = {}, Functors...)
    -> Artm<detail::ScalarOf<Derived>>;

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/artm/impl/artm.hpp"
#endif
