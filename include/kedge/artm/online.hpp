#pragma once

#include <utility>
#include <vector>

#include "kedge/artm/observer.hpp"
#include "kedge/artm/options.hpp"
#include "kedge/artm/policies.hpp"
#include "kedge/corpus/training_documents.hpp"
#include "kedge/model/model.hpp"

namespace kedge {

/// This trainer runs online EM, which updates Phi after every batch of documents from a running average of their counts
/// n_wt. It keeps neither the documents nor Theta. If a batch throws, the trainer is left as it was before that batch.
///
/// @include new_documents.cpp
template <Real Scalar = float>
class OnlineArtm {
 public:
  /// Goes on from a model. `functors` are any regularizers and at most one loss.
  ///
  /// The model's documents count as seen once, and its vocabulary serves to match words. Thetaless training, frozen
  /// topics, weights and covariates stay. The model's default smoothing of Phi and its prior on Theta stay too, unless
  /// a functor takes their place.
  template <class... Functors>
  explicit OnlineArtm(const Model<Scalar>& start, const OnlineOptions& options = {}, Functors... functors)
      : OnlineArtm(detail::Policies<Scalar>::of(std::move(functors)...), start, options) {}

  /// Starts from `phi` (words x topics), with no documents counted as seen.
  template <class Derived, class... Functors>
  explicit OnlineArtm(const Eigen::MatrixBase<Derived>& phi, const OnlineOptions& options = {}, Functors... functors)
      : OnlineArtm(Model<Scalar>(phi), options, std::move(functors)...) {}

  /// Makes up to `passes` passes over documents that are new to the trainer, and returns why it ended. It ends early if
  /// the observer returns `Stop` or the tolerance is met. Words are matched as in `Model::transform()`. Streamed
  /// documents are shuffled only within each block of up to 32,768.
  template <TrainingDocuments Input, Observer F = detail::NoObserver>
  StopReason run(Input&& documents, int passes = 1, F&& observer = {}) {  // NOLINT(*-missing-std-forward)
    return run_passes(detail::to_stored<Scalar>(documents), passes,
                      [&](const PassReport& pass) { return detail::notify(observer, pass); });
  }

  /// Returns a copy of the present p(word | topic), words x topics.
  [[nodiscard]] Matrix<Scalar> phi() const;
  /// Returns the reports of this trainer's own passes. Schedules count these passes, and not those of the starting
  /// model.
  [[nodiscard]] std::vector<PassReport> history() const;

  /// Returns the present topics as a model, with the inference that they were trained for.
  [[nodiscard]] Model<Scalar> model() const;

 private:
  struct Session;

  OnlineArtm(const detail::Policies<Scalar>& policies, const Model<Scalar>& start, const OnlineOptions& options);
  StopReason run_passes(detail::CorpusRef<Scalar> documents, int passes, detail::OnPass on_pass);

  detail::Boxed<Session> session_;
};

/// An online trainer works in double if its starting Phi does, and otherwise in float.
template <class Derived, class... Functors>
OnlineArtm(const Eigen::MatrixBase<Derived>&, const OnlineOptions& = {}, Functors...)
    -> OnlineArtm<detail::ScalarOf<Derived>>;

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/artm/impl/online.hpp"
#endif
