#pragma once

#include <utility>
#include <vector>

#include "kedge/artm/e_step.hpp"
#include "kedge/artm/m_step.hpp"
#include "kedge/artm/obd.hpp"
#include "kedge/artm/pruning.hpp"
#include "kedge/artm/training.hpp"
#include "kedge/scores/convergence.hpp"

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
  template <Observer F = detail::NoObserver>
  StopReason run(int passes, F&& observer = {}) {  // NOLINT(*-missing-std-forward): called many times
    const auto pass = [&] { return make_pass(nullptr); };
    return stop_reason_ =
               detail::run_passes(passes, pass, observer, history_, options_.tolerance, policies_.regularizers.roles());
  }

  /// Makes passes that zero the cheapest counts n_wt before the M-step. Smoothing of Phi would fill them again.
  template <Observer F = detail::NoObserver>
  void prune(const Pruning& pruning = {}, F&& observer = {}) {  // NOLINT(*-missing-std-forward): called many times
    detail::check(pruning);
    detail::run_passes(pruning.passes, [&] { return make_pass(&pruning); }, observer, history_, 0, {});
  }

  /// What the next pass of `prune` would take each entry of Phi to be worth, words x topics.
  [[nodiscard]] Matrix<double> pruning_costs(PruningCost cost = PruningCost::obd) {
    detail::EStepTotals totals;
    const Padded topic_counts(tokens_by_topic());
    return expect_with_costs(next_call(topic_counts), cost, totals);
  }

  /// Copies, words x topics and documents x topics.
  [[nodiscard]] Matrix<Scalar> phi() const { return phi_.unpadded(); }
  [[nodiscard]] Matrix<Scalar> theta() const { return theta_.unpadded(); }
  [[nodiscard]] std::vector<PassReport> history() const { return history_; }
  [[nodiscard]] ArtmState<Scalar> state() const { return {phi(), theta(), history_}; }

  /// R(Phi, Theta), over the regularizers that give their value.
  [[nodiscard]] double regularization() const { return regularization(phi_, theta_, std::max(passes_made(), 1)); }

  /// The present topics, with the inference that they were trained for. `report` may tell how they were started.
  [[nodiscard]] Model<Scalar> model(FitReport report = {}) const {
    if (stop_reason_ != StopReason::not_run) {
      report.stop_reason = stop_reason_;
    }
    report.passes = history_;
    report.documents = corpus_.documents();
    report.tokens = corpus_.tokens();
    report.empty_documents = corpus_.empty_documents();
    return detail::make_model(phi(), corpus_.vocabulary(), tokens_by_topic(), policies_, options_, passes_made(),
                              std::move(report));
  }

 private:
  using Padded = detail::PaddedMatrix<Scalar>;

  PassReport make_pass(const Pruning* pruning) {
    const Padded topic_counts(tokens_by_topic());
    const detail::EStepCall<Scalar> call = next_call(topic_counts);

    detail::EStepTotals totals;
    Index pruned = 0;
    if (pruning == nullptr) {
      totals = e_step_.run(call, counts_);
    } else {
      pruned = prune_counts(options_.execution, expect_with_costs(call, pruning->cost, totals), *pruning, counts_);
    }
    const detail::PhiOutcome outcome =
        detail::PhiStep(phi_, counts_, options_, call.pass).run(policies_.regularizers, next_phi_);

    PassReport report = totals.report(call.pass, policies_.is_fast(call.pass, options_), outcome.emptied_topics);
    report.pruned_entries = pruned;
    if (options_.diagnose && !report.fast) {
      report.diagnostics = diagnose(report, totals, outcome);
    }
    history_.push_back(report);
    std::swap(phi_, next_phi_);
    std::swap(theta_, next_theta_);
    return report;
  }

  detail::EStepCall<Scalar> next_call(const Padded& topic_counts) {
    return {.phi = phi_,
            .policies = policies_,
            .topic_counts = topic_counts,
            .pass = passes_made() + 1,
            .theta = &theta_,
            .next_theta = &next_theta_,
            .record = options_.diagnose ? &record_ : nullptr};
  }

  Matrix<double> expect_with_costs(detail::EStepCall<Scalar> call, PruningCost cost, detail::EStepTotals& totals) {
    if (cost == PruningCost::count) {
      totals = e_step_.run(call, counts_);
      return counts_.by_word.view().template cast<double>();
    }
    detail::require(
        policies_.loss_in(call.pass, options_).kind == detail::LossKind::log && !options_.thetaless,
        "OBD costs are those of the log-likelihood with Theta as a parameter, so they need LogLoss and no thetaless");
    detail::ObdCosts<Scalar> obd(options_.execution, corpus_, phi_);
    call.inspect = [&](const detail::Block& block, const Padded& theta, const Scalar* z) { obd.add(block, theta, z); };
    totals = e_step_.run(call, counts_);
    return obd.costs(counts_);
  }

  [[nodiscard]] Diagnostics diagnose(const PassReport& report, const detail::EStepTotals& totals,
                                     const detail::PhiOutcome& outcome) const {
    const double before = regularization(phi_, record_.theta, report.pass);
    Diagnostics diagnostics{.objective = report.log_likelihood + before,
                            .least_peak = totals.least_peak,
                            .bound_gain = regularization(next_phi_, next_theta_, report.pass) - before};
    for (Index t = 0; t < phi_.cols(); ++t) {
      const auto largest = static_cast<double>(next_phi_.view().col(t).maxCoeff());
      diagnostics.least_peak = std::min(diagnostics.least_peak, outcome.sums[t] * largest);
    }
    diagnose_step(counts_.by_word, phi_, next_phi_, false, diagnostics);
    diagnose_step(record_.counts, record_.theta, next_theta_, true, diagnostics);
    return diagnostics;
  }

  [[nodiscard]] double regularization(const Padded& phi, const Padded& theta, int pass) const {
    const double value = policies_.regularizers.value({phi.view(), theta.view(), lengths_, pass});
    detail::require(!std::isnan(value), "a regularizer's value is NaN in pass ", pass);
    return value;
  }

  /// The sum over d of n_d theta_td.
  [[nodiscard]] detail::Row<double> tokens_by_topic() const {
    using Sums = detail::Row<double>;
    return parallel_sum(options_.execution, theta_.row_ranges(), Sums::Zero(theta_.cols()).eval(),
                        [&](detail::Range rows) {
                          detail::Row<Scalar> sums = detail::Row<Scalar>::Zero(theta_.cols());
                          for (Index d = rows.begin; d < rows.end; ++d) {
                            sums += static_cast<Scalar>(detail::at(lengths_, d)) * theta_.row(d);
                          }
                          return Sums(sums.template cast<double>());
                        });
  }

  static ArtmOptions checked(const Counts<Scalar>& counts, const Matrix<Scalar>& phi, const ArtmOptions& options) {
    const ArtmOptions resolved = detail::resolve(options);
    detail::require_trainable(counts);
    detail::require(phi.rows() == counts.words(), "phi must be words x topics with ", counts.words(), " rows, got ",
                    phi.rows(), " x ", phi.cols());
    detail::require_training_memory<Scalar>(counts.documents(), counts.words(), phi.cols(), resolved.execution);
    return resolved;
  }

  void load(ArtmState<Scalar> start) {
    phi_ = Padded(detail::checked_topics("phi", std::move(start.phi), detail::EmptyTopics::refuse));
    policies_.check(phi_.rows(), phi_.cols(), options_);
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
    lengths_ = corpus_.lengths();
    counts_ = {phi_.rows(), phi_.cols()};
    next_phi_ = Padded(phi_.rows(), phi_.cols());
    next_theta_ = Padded(theta_.rows(), theta_.cols());
    if (options_.diagnose) {
      record_ = {next_theta_, next_theta_};
    }
  }

  [[nodiscard]] int passes_made() const { return static_cast<int>(history_.size()); }

  Corpus<Scalar> corpus_;
  ArtmOptions options_;
  detail::Policies<Scalar> policies_;
  detail::EStep<Scalar> e_step_;
  std::vector<double> lengths_;
  Padded phi_;
  Padded theta_;
  std::vector<PassReport> history_;
  StopReason stop_reason_ = StopReason::not_run;
  // A pass writes here, and swaps only once nothing can fail.
  detail::WordCounts<Scalar> counts_;
  Padded next_phi_;
  Padded next_theta_;
  detail::ThetaRecord<Scalar> record_;
};

template <Documents Input, class Derived, class... Functors>
Artm(Input&&, const Eigen::MatrixBase<Derived>&, const ArtmOptions& = {}, Functors...)
    -> Artm<detail::ScalarOf<Derived>>;

}  // namespace kedge
