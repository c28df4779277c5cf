#pragma once

#include <utility>
#include <vector>

#include "kedge/artm/e_step.hpp"
#include "kedge/artm/m_step.hpp"
#include "kedge/artm/observer.hpp"
#include "kedge/artm/stopping.hpp"
#include "kedge/model/model.hpp"

namespace kedge {

/// Where training starts or stands. A trainer made from another's state goes on with the same bits.
template <Real Scalar = float>
struct ArtmState {
  /// Words x topics. Columns are scaled to sum 1, and none may be all zeros.
  Matrix<Scalar> phi{};
  /// Documents x topics, with rows scaled likewise. Empty means uniform.
  Matrix<Scalar> theta{};
  std::vector<PassReport> history{};
};

namespace detail {

template <Real Scalar>
void require_trainable(const Counts<Scalar>& counts) {
  require(counts.nonzeros() > 0, "the corpus has no tokens (", counts.documents(), " documents, ", counts.words(),
          " words)");
}

/// EM keeps three matrices of Phi's size and up to three of Theta's; the anchor stage needs no more.
template <Real Scalar>
void require_training_memory(const Counts<Scalar>& counts, Index topics, const Execution& execution) {
  const double bytes = 5 * PaddedMatrix<Scalar>::bytes(counts.words(), topics) +
                       3 * PaddedMatrix<Scalar>::bytes(counts.documents(), topics);
  require_memory(execution, bytes, "training ", topics, " topics on ", counts.words(), " words and ",
                 counts.documents(), " documents");
}

}  // namespace detail

/// Regularized EM (additive regularization of topic models). It maximises
///
///     sum over d, w of n_dw l(sum over t of phi_wt theta_td) + R(Phi, Theta).
///
/// A pass costs O(inner_steps * nonzeros * topics). If it throws, the trainer is left as it was before that pass.
template <Real Scalar = float>
class Artm {
 public:
  /// `functors` are any regularizers and at most one loss. They are copied; `documents` is held as `Counts` holds it.
  template <Documents Input, class... Functors>
  Artm(Input&& documents, ArtmState<Scalar> start, const ArtmOptions& options = {}, Functors... functors)
      : corpus_(detail::to_corpus<Scalar>(std::forward<Input>(documents))),
        options_(checked(corpus_, start.phi, options)),
        policies_(detail::Policies<Scalar>::of(std::move(functors)...)),
        e_step_(corpus_, start.phi.cols(), options_) {
    load(std::move(start));
  }

  /// Starts from `phi` (words x topics) and a uniform Theta.
  template <Documents Input, class Derived, class... Functors>
  Artm(Input&& documents, const Eigen::MatrixBase<Derived>& phi, const ArtmOptions& options = {}, Functors... functors)
      : Artm(std::forward<Input>(documents), ArtmState<Scalar>{.phi = phi.template cast<Scalar>()}, options,
             std::move(functors)...) {}

  /// Makes up to `passes` more passes. It ends early if the observer says `Stop` or the tolerance is met.
  template <Observer F>
  StopReason run(int passes, F&& observer) {  // NOLINT(cppcoreguidelines-missing-std-forward): called many times
    detail::require_at_least("passes", passes, 0);
    for (int pass = 0; pass < passes; ++pass) {
      if (detail::notify(observer, make_pass()) == Stop) {
        return stop_reason_ = StopReason::observer;
      }
      if (detail::has_settled(history_, options_.tolerance)) {
        return stop_reason_ = StopReason::converged;
      }
    }
    return stop_reason_ = StopReason::pass_limit;
  }

  StopReason run(int passes) {
    return run(passes, [](const PassReport&) {});
  }

  /// Copies, words x topics and documents x topics.
  [[nodiscard]] Matrix<Scalar> phi() const { return phi_.unpadded(); }
  [[nodiscard]] Matrix<Scalar> theta() const { return theta_.unpadded(); }
  [[nodiscard]] std::vector<PassReport> history() const { return history_; }
  [[nodiscard]] ArtmState<Scalar> state() const { return {phi(), theta(), history_}; }

  /// R(Phi, Theta), over the regularizers that give their value.
  [[nodiscard]] double regularization() const {
    return policies_.regularizers.phi_value(phi_.view()) + policies_.regularizers.theta_value(theta_.view());
  }

  /// The present topics. Smoothing or sparsing of Theta becomes the model's prior for new documents.
  [[nodiscard]] Model<Scalar> model(FitReport report = {}) const {
    report.stop_reason = stop_reason_;
    report.passes = history_;
    report.empty_documents = corpus_.empty_documents();
    report.topic_shares = topic_shares();
    const Inference inference{.prior = detail::RegularizersAccess<Scalar>::theta_prior(
                                  policies_.regularizers, phi_.cols(), passes_made(), options_.inner_steps)};
    return Model<Scalar>(phi(), corpus_.vocabulary(), inference, std::move(report));
  }

 private:
  using Padded = detail::PaddedMatrix<Scalar>;

  PassReport make_pass() {
    const int pass = passes_made() + 1;
    const detail::LossKind loss = e_step_.loss(policies_, pass).kind;

    const auto totals = e_step_.run({phi_, theta_, policies_, pass}, next_theta_, counts_.by_word);
    counts_.multiply_by(options_.execution, phi_);
    if (loss != detail::LossKind::log) {
      counts_.scale_to(options_.execution, corpus_.tokens());
    }
    const Index emptied_topics = maximise_phi(phi_, counts_, policies_.regularizers, options_, pass, next_phi_);

    PassReport report{.pass = pass,
                      .fast = loss == detail::LossKind::fast,
                      .zero_probabilities = totals.likelihood.zeros,
                      .emptied_topics = emptied_topics,
                      .emptied_documents = totals.emptied_documents};
    if (!report.fast) {
      report.log_likelihood = totals.likelihood.log;
      report.perplexity = totals.likelihood.perplexity();
    }
    history_.push_back(report);

    std::swap(phi_, next_phi_);
    std::swap(theta_, next_theta_);
    return report;
  }

  static ArtmOptions checked(const Counts<Scalar>& counts, const Matrix<Scalar>& phi, const ArtmOptions& options) {
    const ArtmOptions resolved = detail::resolve(options);
    detail::require_trainable(counts);
    detail::require(phi.rows() == counts.words(), "phi must be words x topics with ", counts.words(), " rows, got ",
                    phi.rows(), " x ", phi.cols());
    detail::require_training_memory(counts, phi.cols(), resolved.execution);
    return resolved;
  }

  void load(ArtmState<Scalar> start) {
    phi_ = Padded(detail::checked_topics("phi", std::move(start.phi), detail::EmptyTopics::refuse));
    policies_.regularizers.check(phi_.rows(), phi_.cols());
    theta_ = Padded(corpus_.documents(), phi_.cols());
    if (start.theta.size() == 0) {
      theta_.view().setConstant(1 / static_cast<Scalar>(phi_.cols()));
    } else {
      detail::require(start.theta.rows() == theta_.rows() && start.theta.cols() == theta_.cols(),
                      "theta must be documents x topics, ", theta_.rows(), " x ", theta_.cols(), ", got ",
                      start.theta.rows(), " x ", start.theta.cols());
      theta_.view() = detail::checked_mixtures("theta", std::move(start.theta)).array();
    }
    history_ = std::move(start.history);
    counts_.by_word = Padded(phi_.rows(), phi_.cols());
    next_phi_ = Padded(phi_.rows(), phi_.cols());
    next_theta_ = Padded(theta_.rows(), theta_.cols());
  }

  [[nodiscard]] int passes_made() const { return static_cast<int>(history_.size()); }

  [[nodiscard]] std::vector<double> topic_shares() const {
    if (history_.empty()) {
      return {};
    }
    detail::Row<double> shares = detail::Row<double>::Zero(theta_.cols());
    for (Index d = 0; d < theta_.rows(); ++d) {
      shares += corpus_.document(d).tokens() * theta_.row(d).template cast<double>();
    }
    shares /= shares.sum();
    return {shares.begin(), shares.end()};
  }

  Corpus<Scalar> corpus_;
  ArtmOptions options_;
  detail::Policies<Scalar> policies_;
  detail::EStep<Scalar> e_step_;
  Padded phi_;
  Padded theta_;
  std::vector<PassReport> history_;

  StopReason stop_reason_ = StopReason::not_run;
  // A pass writes here, and swaps only once nothing can fail.
  detail::WordCounts<Scalar> counts_;
  Padded next_phi_;
  Padded next_theta_;
};

template <Documents Input, class Derived, class... Functors>
Artm(Input&&, const Eigen::MatrixBase<Derived>&, const ArtmOptions& = {}, Functors...)
    -> Artm<detail::ScalarOf<Derived>>;

}  // namespace kedge
