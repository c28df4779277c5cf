#pragma once

#include <utility>
#include <vector>

#include "kedge/artm/offline_em.hpp"

namespace kedge {

/// Where training starts or stands. A trainer made from another's state goes on with the same bits.
template <Real Scalar = float>
struct ArtmState {
  /// Words x topics. Columns are scaled to sum 1 within each modality, and none may be all zeros.
  Matrix<Scalar> phi{};
  /// Documents x topics, with rows scaled likewise. Empty means uniform.
  Matrix<Scalar> theta{};
  std::vector<PassReport> history{};
};

/// Regularized EM (additive regularization of topic models). It maximises
///
///     sum over d, w of n_dw l(sum over t of phi_wt theta_td) + R(Phi, Theta).
///
/// A pass costs O(inner_steps * nonzeros * topics). If it throws, the trainer is left as it was before that pass.
template <Real Scalar = float>
class Artm {
 public:
  /// `functors` are any regularizers and at most one loss. They are copied; `documents` is held as `Counts` holds it.
  template <TrainingDocuments Input, class... Functors>
  Artm(Input&& documents, ArtmState<Scalar> start, const ArtmOptions& options = {}, Functors... functors)
      : em_(detail::to_collection<Scalar>(std::forward<Input>(documents)), std::move(start.phi), std::move(start.theta),
            std::move(start.history), options, detail::Policies<Scalar>::of(std::move(functors)...)) {}

  /// Starts from `phi` (words x topics) and a uniform Theta.
  template <TrainingDocuments Input, class Derived, class... Functors>
  Artm(Input&& documents, const Eigen::MatrixBase<Derived>& phi, const ArtmOptions& options = {}, Functors... functors)
      : Artm(std::forward<Input>(documents), ArtmState<Scalar>{.phi = phi.template cast<Scalar>()}, options,
             std::move(functors)...) {}

  /// Makes up to `passes` more passes. It ends early if the observer says `Stop` or the tolerance is met.
  template <Observer F = detail::NoObserver>
  StopReason run(int passes, F&& observer = {}) {  // NOLINT(*-missing-std-forward): called many times
    const auto pass = [&] { return detail::notify(observer, em_.make_pass()); };
    return stop_reason_ = detail::run_passes(passes, pass, [&] { return em_.has_converged(); });
  }

  /// Makes passes that zero the cheapest counts n_wt before the M-step. Smoothing of Phi would fill them again.
  template <Observer F = detail::NoObserver>
  StopReason prune(const Pruning& pruning = {}, F&& observer = {}) {  // NOLINT(*-missing-std-forward): as above
    detail::check(pruning);
    const auto pass = [&] { return detail::notify(observer, em_.make_pass(&pruning)); };
    const StopReason reason = detail::run_passes(pruning.passes, pass);
    stop_reason_ = reason == StopReason::observer ? reason : stop_reason_;
    return reason;
  }

  /// Later passes use these regularizers and this loss in place of the present ones.
  template <class... Functors>
  void set_functors(Functors... functors) {
    em_.set_policies(detail::Policies<Scalar>::of(std::move(functors)...));
  }

  /// What the next pass of `prune` would take each entry of Phi to be worth, words x topics.
  [[nodiscard]] Matrix<double> pruning_costs(PruningCost cost = PruningCost::obd) {
    detail::EStepTotals totals;
    return em_.expect_with_costs(cost, totals);
  }

  /// Copies, words x topics and documents x topics.
  [[nodiscard]] Matrix<Scalar> phi() const { return em_.phi(); }
  [[nodiscard]] Matrix<Scalar> theta() const { return em_.theta(); }
  [[nodiscard]] std::vector<PassReport> history() const { return em_.history(); }
  [[nodiscard]] ArtmState<Scalar> state() const { return {phi(), theta(), history()}; }

  /// R(Phi, Theta), over the regularizers that give their value. Throws if the documents are streamed.
  [[nodiscard]] double regularization() const { return em_.regularization(); }

  /// The present topics, with the inference that they were trained for.
  [[nodiscard]] Model<Scalar> model() const { return em_.model({.stop_reason = stop_reason_}, {}); }

 private:
  detail::OfflineEm<Scalar> em_;
  StopReason stop_reason_ = StopReason::not_run;
};

template <TrainingDocuments Input, class Derived, class... Functors>
Artm(Input&&, const Eigen::MatrixBase<Derived>&, const ArtmOptions& = {}, Functors...)
    -> Artm<detail::ScalarOf<Derived>>;

}  // namespace kedge
