#pragma once

#include <utility>
#include <vector>

#include "kedge/artm/online_em.hpp"

namespace kedge {

/// Online EM: Phi is updated after every batch of documents, from a running average of their counts n_wt. It keeps
/// neither the documents nor Theta. If it throws, the trainer is left as it was before that batch.
template <Real Scalar = float>
class OnlineArtm {
 public:
  /// Goes on from a model. What the model was fitted to counts as seen once, and its vocabulary serves to match words.
  /// Thetaless training, frozen topics and modality weights stay, as do its default smoothing of Phi and its prior on
  /// Theta, unless a functor takes their place. `functors` are any regularizers and at most one loss.
  template <class... Functors>
  explicit OnlineArtm(const Model<Scalar>& start, const OnlineOptions& options = {}, Functors... functors)
      : em_(start, options, detail::Policies<Scalar>::of(std::move(functors)...)) {}

  /// Starts from `phi` (words x topics).
  template <class Derived, class... Functors>
  explicit OnlineArtm(const Eigen::MatrixBase<Derived>& phi, const OnlineOptions& options = {}, Functors... functors)
      : OnlineArtm(Model<Scalar>(phi), options, std::move(functors)...) {}

  /// Up to `passes` passes over documents that are new to it. Words are matched as in `Model::transform`. It ends early
  /// as `Artm::run` does. Streamed documents are shuffled only within each block of up to 32,768.
  template <TrainingDocuments Input, Observer F = detail::NoObserver>
  StopReason run(Input&& documents, int passes = 1, F&& observer = {}) {  // NOLINT(*-missing-std-forward)
    detail::require_at_least("passes", passes, 1);
    const detail::Collection<Scalar> corpus = em_.admit(detail::Collection<Scalar>(
        detail::in_words_of(detail::to_stored<Scalar>(documents), em_.vocabulary(), em_.words())));
    const auto pass = [&] { return detail::notify(observer, em_.make_pass(corpus)); };
    return stop_reason_ = detail::run_passes(passes, pass, [&] { return em_.has_converged(); });
  }

  [[nodiscard]] Matrix<Scalar> phi() const { return em_.phi(); }
  /// Its own passes. Schedules count them, and not those of the model that it started from.
  [[nodiscard]] std::vector<PassReport> history() const { return em_.history(); }

  /// The present topics, with the inference that they were trained for.
  [[nodiscard]] Model<Scalar> model() const { return em_.model(stop_reason_); }

 private:
  detail::OnlineEm<Scalar> em_;
  StopReason stop_reason_ = StopReason::not_run;
};

template <class Derived, class... Functors>
OnlineArtm(const Eigen::MatrixBase<Derived>&, const OnlineOptions& = {}, Functors...)
    -> OnlineArtm<detail::ScalarOf<Derived>>;

}  // namespace kedge
