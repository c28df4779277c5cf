#pragma once

#include <utility>
#include <vector>

#include "kedge/artm/e_step.hpp"
#include "kedge/artm/m_step.hpp"
#include "kedge/artm/obd.hpp"
#include "kedge/artm/pruning.hpp"
#include "kedge/artm/training.hpp"
#include "kedge/scores/convergence.hpp"

namespace kedge::detail {

/// The engine of `Artm` and `fit`: each pass updates Phi once, from all the documents.
template <Real Scalar>
class OfflineEm {
 public:
  /// `theta` has a row for each of this rank's documents, or is empty for a uniform one.
  OfflineEm(const Collection<Scalar>& corpus, Matrix<Scalar> phi, Matrix<Scalar> theta, std::vector<PassReport> history,
            const ArtmOptions& options, Policies<Scalar> policies)
      : options_(checked(corpus, phi, options)),
        corpus_(weighted(corpus, options_.modality_weights)),
        phi_(checked_topics("phi", std::move(phi), EmptyTopics::refuse, modality_ids_of(corpus.vocabulary()))),
        theta_(corpus_, phi_.cols()),
        history_(std::move(history)),
        e_step_(corpus_, phi_.cols(), options_),
        counts_(phi_.rows(), phi_.cols()),
        next_phi_(phi_.rows(), phi_.cols()) {
    set_policies(std::move(policies));
    load(std::move(theta));
    if (options_.diagnose) {
      record_ = {theta_.present(), theta_.present()};
    }
  }

  void set_policies(Policies<Scalar> policies) {
    policies.check(shape_of(corpus_, phi_.cols()), options_);
    policies_ = std::move(policies);
  }

  /// With `pruning`, the cheapest counts are zeroed before the M-step.
  PassReport make_pass(const Pruning* pruning = nullptr) {
    const int pass = passes_made() + 1;
    EStepTotals totals;
    Index pruned = 0;
    if (pruning == nullptr) {
      totals = expect(pass);
    } else {
      pruned = prune_counts(options_.execution, expect_with_costs(pruning->cost, totals), *pruning, counts_);
    }
    const PhiOutcome outcome =
        PhiStep(phi_, counts_, corpus_.vocabulary(), options_, pass).run(policies_.regularizers, next_phi_);

    PassReport report = totals.report(pass, policies_.is_fast(pass, options_), outcome.emptied_topics);
    report.pruned_entries = pruned;
    if (options_.diagnose && !report.fast) {
      report.diagnostics = diagnose(report, totals, outcome);
    }
    history_.push_back(report);
    std::swap(phi_, next_phi_);
    std::swap(topic_tokens_, totals.topic_tokens);
    theta_.commit();
    counts_gave_phi_ = true;
    return report;
  }

  /// For stopping early. Returns how many more passes it takes to finish.
  int begin_finishing() {
    const int passes = end_fast_passes(options_, history_);
    e_step_.set_fast_passes(options_.fast_passes);
    return passes;
  }

  /// The next pass's E-step, and what each entry of Phi is worth after it.
  Matrix<double> expect_with_costs(PruningCost cost, EStepTotals& totals) {
    const int pass = passes_made() + 1;
    if (cost == PruningCost::count) {
      totals = expect(pass);
      return counts_.by_word.view().template cast<double>();
    }
    require(
        policies_.loss_in(pass, options_).kind == LossKind::log && !options_.thetaless,
        "OBD costs are those of the log-likelihood with Theta as a parameter, so they need LogLoss and no thetaless");
    ObdCosts<Scalar> obd(options_.execution, phi_);
    totals = expect(
        pass, [&](const Block<Scalar>& block, const Padded& theta, const Scalar* z) { obd.add(block, theta, z); });
    return std::move(obd).costs(corpus_, counts_);
  }

  [[nodiscard]] Matrix<Scalar> phi() const { return phi_.unpadded(); }

  [[nodiscard]] Matrix<Scalar> theta() const {
    const Index documents = corpus_.own_documents().size();
    require_memory(options_.execution, Padded::bytes(documents, phi_.cols()), "Theta for ", documents, " documents");
    Matrix<Scalar> all(documents, phi_.cols());
    for (const Range block : corpus_.blocks()) {
      all.middleRows(block.begin, block.size()) = theta_.read(block).matrix();
    }
    return all;
  }

  [[nodiscard]] const std::vector<PassReport>& history() const { return history_; }
  [[nodiscard]] bool has_converged() const {
    return has_settled(history_, options_.tolerance, policies_.regularizers.roles().steady_from);
  }

  [[nodiscard]] double regularization() const {
    require(corpus_.is_whole(), "the value of R needs all of Theta at once, which streaming does not have");
    return regularization(phi_, theta_.present(), std::max(passes_made(), 1));
  }

  /// `report` may tell how the topics were started.
  [[nodiscard]] Model<Scalar> model(FitReport report, std::vector<TopicInfo> topics) const {
    return model(std::move(report), std::move(topics), seen());
  }

  /// The same, with the memory of training given back first.
  [[nodiscard]] Model<Scalar> finish(FitReport report, std::vector<TopicInfo> topics) && {
    next_phi_ = {};
    SeenCounts<Scalar> counts = seen();
    counts_ = {};
    return model(std::move(report), std::move(topics), std::move(counts));
  }

  void transfer(Archive& archive) {
    archive(history_, phi_, topic_tokens_);
    theta_.transfer(archive, corpus_.blocks());
  }

 private:
  using Padded = PaddedMatrix<Scalar>;

  [[nodiscard]] SeenCounts<Scalar> seen() const {
    return counts_gave_phi_ ? seen_counts(counts_.by_word, corpus_.vocabulary(), policies_, options_)
                            : SeenCounts<Scalar>();
  }

  [[nodiscard]] Model<Scalar> model(FitReport report, std::vector<TopicInfo> topics, SeenCounts<Scalar> counts) const {
    report.passes = history_;
    count_as_seen(corpus_, report);
    return make_model(phi(), corpus_.vocabulary(), topic_tokens_, policies_, options_, passes_made(), std::move(report),
                      std::move(topics), std::move(counts));
  }

  EStepTotals expect(int pass, typename EStepCall<Scalar>::Inspect inspect = {}) {
    counts_gave_phi_ = false;
    const Padded topic_counts(topic_tokens_);
    return e_step_.run({.phi = phi_,
                        .policies = policies_,
                        .topic_counts = topic_counts,
                        .pass = pass,
                        .theta = &theta_,
                        .record = options_.diagnose ? &record_ : nullptr,
                        .inspect = std::move(inspect)},
                       counts_);
  }

  [[nodiscard]] Diagnostics diagnose(const PassReport& report, const EStepTotals& totals,
                                     const PhiOutcome& outcome) const {
    const double before = regularization(phi_, record_.theta, report.pass);
    Diagnostics diagnostics{.objective = report.log_likelihood + before,
                            .least_peak = totals.least_peak,
                            .bound_gain = regularization(next_phi_, theta_.drafted(), report.pass) - before};
    const ModalityIds modality_of = modality_ids_of(corpus_.vocabulary());
    Matrix<double> peaks = Matrix<double>::Zero(modality_of.count, phi_.cols());
    for (Index w = 0; w < phi_.rows(); ++w) {
      auto peak = peaks.row(modality_of[w]).array();
      peak = peak.max(next_phi_.row(w).template cast<double>());
    }
    diagnostics.least_peak = std::min(diagnostics.least_peak, peaks.cwiseProduct(outcome.sums).minCoeff());
    diagnose_step(counts_.by_word, phi_, next_phi_, false, diagnostics);
    diagnose_step(record_.counts, record_.theta, theta_.drafted(), true, diagnostics);
    return diagnostics;
  }

  [[nodiscard]] double regularization(const Padded& phi, const Padded& theta, int pass) const {
    std::vector<double> lengths;
    corpus_.for_each_counts(
        [&](const Counts<Scalar>& counts) { std::ranges::copy(counts.lengths(), std::back_inserter(lengths)); });
    const double value = policies_.regularizers.value({phi.view(), theta.view(), lengths, pass, corpus_.vocabulary()});
    require(!std::isnan(value), "a regularizer's value is NaN in pass ", pass);
    return value;
  }

  static ArtmOptions checked(const Collection<Scalar>& corpus, const Matrix<Scalar>& phi, const ArtmOptions& options) {
    ArtmOptions resolved = resolve(options);
    require(phi.rows() == corpus.words(), "phi must be words x topics with ", corpus.words(), " rows, got ", phi.rows(),
            " x ", phi.cols());
    require_trainable(corpus, phi.cols(), resolved);
    return resolved;
  }

  void load(Matrix<Scalar> theta) {
    const Index documents = corpus_.own_documents().size();
    require(theta.size() == 0 || (theta.rows() == documents && theta.cols() == phi_.cols()),
            "theta must be documents x topics, ", documents, " x ", phi_.cols(), ", got ", theta.rows(), " x ",
            theta.cols());
    theta = checked_mixtures("theta", std::move(theta));
    topic_tokens_.setZero(phi_.cols());
    corpus_.for_each_block([&](const Block<Scalar>& block) {
      auto rows = theta_.draft(block.documents());
      if (theta.size() == 0) {
        rows.setConstant(1 / static_cast<Scalar>(phi_.cols()));
      } else {
        rows = theta.middleRows(block.documents().begin, rows.rows()).array();
      }
      topic_tokens_ += tokens_by_topic(options_.execution, block, rows);
      theta_.keep(block.documents());
    });
    corpus_.ranks().sum(topic_tokens_);
    theta_.commit();
  }

  [[nodiscard]] int passes_made() const { return static_cast<int>(history_.size()); }

  ArtmOptions options_;
  Collection<Scalar> corpus_;
  Policies<Scalar> policies_;
  Padded phi_;
  ThetaStore<Scalar> theta_;
  /// The sum over d of n_d theta_td.
  Row<double> topic_tokens_;
  std::vector<PassReport> history_;
  EStep<Scalar> e_step_;
  // A pass writes here, and swaps only once nothing can fail.
  WordCounts<Scalar> counts_;
  Padded next_phi_;
  ThetaRecord<Scalar> record_;
  bool counts_gave_phi_ = false;
};

}  // namespace kedge::detail
