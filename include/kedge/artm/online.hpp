#pragma once

#include <cmath>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

#include "kedge/artm/e_step.hpp"
#include "kedge/artm/m_step.hpp"
#include "kedge/artm/training.hpp"
#include "kedge/corpus/split.hpp"
#include "kedge/regularizers/prior.hpp"

namespace kedge {

struct OnlineOptions {
  /// Documents in each update of Phi. Raising it makes updates steadier, and fewer.
  Index batch_size = 1000;
  /// Update k has the weight (offset + k)^-decay against all before it. Raising either slows learning.
  double offset = 1;
  double decay = 0.7;
  /// Corpora are often sorted by label, and unshuffled batches would then forget the early ones.
  bool shuffle = true;
  std::uint64_t seed = 1;
  /// Scale the start and each batch up to all the tokens seen, so that regularizers are as strong as offline, and let
  /// a batch count for as much of an update as its tokens deserve.
  bool rescale = true;
  /// The steps within each batch. Theta is never kept, so `reset_theta` has no effect.
  ArtmOptions em{.inner_steps = 10};

  /// BigARTM's online algorithm with its defaults.
  static OnlineOptions bigartm() {
    return {.offset = 1024, .shuffle = false, .rescale = false, .em = ArtmOptions::bigartm()};
  }
};

/// Online EM: Phi is updated after every batch of documents, from a running average of their counts n_wt. It keeps
/// neither the documents nor Theta. If it throws, the trainer is left as it was before that batch.
template <Real Scalar = float>
class OnlineArtm {
 public:
  /// Goes on from a model. What the model was fitted to counts as seen once, and its vocabulary serves to match words.
  /// A thetaless model stays so, and its prior on Theta stays unless a functor is one.
  /// `functors` are any regularizers and at most one loss.
  template <class... Functors>
  explicit OnlineArtm(const Model<Scalar>& start, const OnlineOptions& options = {}, Functors... functors)
      : options_(checked(options, start.inference())), policies_(detail::Policies<Scalar>::of(std::move(functors)...)) {
    load(start);
  }

  /// Starts from `phi` (words x topics).
  template <class Derived, class... Functors>
  explicit OnlineArtm(const Eigen::MatrixBase<Derived>& phi, const OnlineOptions& options = {}, Functors... functors)
      : OnlineArtm(Model<Scalar>(phi), options, std::move(functors)...) {}

  /// One pass over documents that are new to it. Words are matched as in `Model::transform`.
  template <Documents Input>
  PassReport partial_fit(const Input& documents) {
    run(documents, 1);
    return history_.back();
  }

  /// Up to `passes` passes over documents that are new to it. It ends early as `Artm::run` does.
  template <Documents Input, Observer F = detail::NoObserver>
  StopReason run(const Input& documents, int passes,
                 F&& observer = {}) {  // NOLINT(*-missing-std-forward): called many times
    detail::require_at_least("passes", passes, 1);
    const Counts<Scalar> counts = admit(detail::to_corpus<Scalar>(documents));
    const auto pass = [&] { return make_pass(counts); };
    return report_.stop_reason = detail::run_passes(passes, pass, observer, history_, options_.em.tolerance,
                                                    policies_.regularizers.roles());
  }

  [[nodiscard]] Matrix<Scalar> phi() const { return phi_.unpadded(); }
  /// Its own passes. Schedules count them, and not those of the model that it started from.
  [[nodiscard]] std::vector<PassReport> history() const { return history_; }

  /// The present topics, with the inference that they were trained for.
  [[nodiscard]] Model<Scalar> model() const {
    FitReport report = report_;
    for (PassReport pass : history_) {
      pass.pass = static_cast<int>(report.passes.size()) + 1;
      report.passes.push_back(pass);
    }
    return detail::make_model(phi(), vocabulary_, counts_.by_topic, policies_, options_.em,
                              static_cast<int>(history_.size()), std::move(report));
  }

 private:
  using Padded = detail::PaddedMatrix<Scalar>;

  PassReport make_pass(const Counts<Scalar>& counts) {
    const int pass = static_cast<int>(history_.size()) + 1;
    std::vector<Index> order(detail::to_size(counts.documents()));
    std::iota(order.begin(), order.end(), Index{0});
    if (options_.shuffle) {
      order = random_.permutation(counts.documents());
    }
    detail::EStepTotals totals;
    Index emptied_topics = 0;
    for (const detail::Range batch : detail::split_evenly(counts.documents(), options_.batch_size)) {
      const auto ids = detail::slice(std::span<const Index>(order), batch);
      emptied_topics = std::max(emptied_topics, update(select_documents(counts, ids), ids, pass, totals));
    }
    return history_.emplace_back(totals.report(pass, policies_.is_fast(pass, options_.em), emptied_topics));
  }

  /// Returns the topics emptied.
  Index update(const Counts<Scalar>& batch, std::span<const Index> ids, int pass, detail::EStepTotals& totals) {
    const Padded topic_counts(counts_.by_topic);
    totals += detail::EStep<Scalar>(batch, phi_.cols(), options_.em)
                  .run({.phi = phi_, .policies = policies_, .topic_counts = topic_counts, .pass = pass, .ids = ids},
                       next_counts_);
    const double batch_tokens = next_counts_.by_topic.sum();
    if (batch_tokens <= 0) {
      return 0;
    }

    const double share = options_.rescale ? batch_tokens / report_.tokens * batches_seen() : 1;
    const double weight = std::min(1.0, share * std::pow(options_.offset + updates_ + share, -options_.decay));
    const double batch_scale = options_.rescale ? report_.tokens / batch_tokens : 1;
    const double own_scale = options_.rescale ? report_.tokens / counts_.by_topic.sum() : 1;
    next_counts_.blend(options_.em.execution, weight * batch_scale, counts_, (1 - weight) * own_scale);
    const auto outcome = detail::PhiStep(phi_, next_counts_, options_.em, pass).run(policies_.regularizers, next_phi_);

    std::swap(counts_, next_counts_);
    std::swap(phi_, next_phi_);
    updates_ += share;
    return outcome.emptied_topics;
  }

  [[nodiscard]] double batches_seen() const {
    return static_cast<double>(std::max<Index>(0, report_.documents - report_.empty_documents)) /
           static_cast<double>(options_.batch_size);
  }

  void keep_prior(const std::vector<double>& prior) {
    if (prior.empty() || options_.em.thetaless || policies_.regularizers.roles().theta_prior) {
      return;
    }
    SmoothTheta smooth{.tau = 1};
    SparseTheta sparse{.tau = 1};
    for (const double entry : prior) {
      smooth.topic_weights.push_back(std::max(entry, 0.0));
      sparse.topic_weights.push_back(std::max(-entry, 0.0));
    }
    policies_.regularizers.add(std::move(smooth)).add(std::move(sparse));
  }

  Counts<Scalar> admit(const Corpus<Scalar>& corpus) {
    Counts<Scalar> counts = detail::align(corpus, vocabulary_, phi_.rows()).counts;
    detail::require_trainable(corpus);
    detail::require(counts.nonzeros() > 0, "the model knows none of the documents' words");
    detail::require_training_memory<Scalar>(std::min(counts.documents(), options_.batch_size), phi_.rows(), phi_.cols(),
                                            options_.em.execution);
    if (vocabulary_.empty()) {
      vocabulary_ = corpus.vocabulary();
    }
    report_.documents += counts.documents();
    report_.tokens += counts.tokens();
    report_.empty_documents += counts.empty_documents();
    return counts;
  }

  static OnlineOptions checked(OnlineOptions options, const Inference& inference) {
    detail::require_at_least("batch_size", options.batch_size, 1);
    detail::require_non_negative("offset", options.offset);
    detail::require(options.decay >= 0 && options.decay <= 1, "decay must be from 0 to 1, got ", options.decay);
    detail::require(!options.em.diagnose,
                    "the convergence diagnostics need all of Theta, which online training does not keep");
    if (options.em.thetaless || inference == Inference::one_pass()) {
      options.em.thetaless = true;
      options.em.inner_steps = 1;
    }
    options.em = detail::resolve(options.em);
    return options;
  }

  void load(const Model<Scalar>& start) {
    phi_ = Padded(detail::checked_topics("phi", start.phi(), detail::EmptyTopics::refuse));
    policies_.check(phi_.rows(), phi_.cols(), options_.em);
    keep_prior(start.inference().prior);
    vocabulary_ = start.vocabulary();
    report_ = start.report();
    next_phi_ = phi_;
    counts_.by_word = phi_;
    counts_.by_topic = detail::Row<double>::Ones(phi_.cols());
    if (options_.rescale) {
      updates_ = batches_seen();
      if (!report_.topic_shares.empty()) {
        counts_.by_topic = RowView<const double>(report_.topic_shares.data(), phi_.cols());
        scale_columns(options_.em.execution, counts_.by_word, counts_.by_topic);
      }
    }
    next_counts_ = counts_;
  }

  OnlineOptions options_;
  detail::Policies<Scalar> policies_;
  detail::Random random_{options_.seed, detail::Stream::shuffling};
  Vocabulary vocabulary_;
  FitReport report_;
  std::vector<PassReport> history_;
  double updates_ = 0;
  Padded phi_;
  detail::WordCounts<Scalar> counts_;
  // An update writes here, and swaps only once nothing can fail.
  Padded next_phi_;
  detail::WordCounts<Scalar> next_counts_;
};

template <class Derived, class... Functors>
OnlineArtm(const Eigen::MatrixBase<Derived>&, const OnlineOptions& = {}, Functors...)
    -> OnlineArtm<detail::ScalarOf<Derived>>;

}  // namespace kedge
