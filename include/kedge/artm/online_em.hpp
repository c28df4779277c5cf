#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

#include "kedge/artm/e_step.hpp"
#include "kedge/artm/m_step.hpp"
#include "kedge/artm/smoothing.hpp"
#include "kedge/artm/training.hpp"
#include "kedge/core/random.hpp"
#include "kedge/regularizers/prior.hpp"

namespace kedge::detail {

/// How a batch's counts join those before.
enum class Memory : std::uint8_t {
  /// Later batches weigh more, as `OnlineOptions` say, so that a poor start is forgotten.
  fading,
  /// Every token counts once, so it does not matter how the documents are divided into calls.
  lasting
};

/// The engine of `OnlineArtm` and of an online `fit`: Phi is updated after every batch of documents.
template <Real Scalar>
class OnlineEm {
 public:
  OnlineEm(const Model<Scalar>& start, const OnlineOptions& options, Policies<Scalar> policies,
           Memory memory = Memory::fading)
      : options_(continuing(start, options)),
        memory_(memory),
        policies_(std::move(policies)),
        vocabulary_(start.vocabulary()),
        report_(start.report()),
        topics_(start.topic_info()),
        phi_(checked_topics("phi", start.phi(), EmptyTopics::refuse, modality_ids_of(vocabulary_))),
        next_phi_(phi_.rows(), phi_.cols()),
        next_counts_(phi_.rows(), phi_.cols()) {
    policies_.check({phi_.rows(), phi_.cols(), 0, vocabulary_}, options_.em);
    keep_prior(start.inference().prior);
    // At the last Phi a strong term oscillates, and the result would turn on the number of batches.
    if (memory_ == Memory::lasting && policies_.regularizes_phi && phi_options_.m_step == MStep::standard) {
      phi_options_.m_step = MStep::unbiased;
    }
    counts_.by_topic.setOnes(phi_.cols());
    if (options_.rescale && !seen_by(start).empty()) {
      take_counts_of(start);
    }
    updates_ = options_.rescale ? batches_seen() : 0;
  }

  /// Counts new documents as seen, and returns them as passes take them. They are in the model's words.
  Collection<Scalar> admit(const Collection<Scalar>& documents) {
    require(documents.census().nonzeros > 0, "the documents have no tokens that the model knows");
    require_training_memory<Scalar>(std::min(documents.census().documents, options_.batch_size), phi_.rows(),
                                    phi_.cols(), options_.em.execution);
    Collection<Scalar> corpus = weighted(documents, options_.em.modality_weights);
    const Index modalities = modality_ids_of(vocabulary_).count;
    if (vocabulary_.empty() && !vocabulary_.input_words()) {
      vocabulary_ = corpus.vocabulary();
    }
    count_as_seen(corpus, report_);
    if (counts_.by_word.rows() == 0 || modality_ids_of(vocabulary_).count != modalities) {
      start_counts();
    }
    fresh_tokens_ = corpus.census().tokens;
    return corpus;
  }

  PassReport make_pass(const Collection<Scalar>& corpus) {
    Pass pass{.number = static_cast<int>(history_.size()) + 1};
    // A streamed corpus can be shuffled only within each block.
    std::vector<Counts<Scalar>> held;
    corpus.for_each_counts([&](const Counts<Scalar>& block) {
      if (corpus.is_streamed()) {
        update_in_batches({block}, pass);
      } else {
        held.push_back(block);
      }
    });
    update_in_batches(held, pass);
    return history_.emplace_back(
        pass.totals.report(pass.number, policies_.is_fast(pass.number, options_.em), pass.emptied_topics));
  }

  /// For stopping early. Returns how many more passes it takes to finish.
  int begin_finishing() { return end_fast_passes(options_.em, history_); }

  [[nodiscard]] Matrix<Scalar> phi() const { return phi_.unpadded(); }
  [[nodiscard]] Index words() const { return phi_.rows(); }
  [[nodiscard]] const Vocabulary& vocabulary() const { return vocabulary_; }
  [[nodiscard]] const std::vector<PassReport>& history() const { return history_; }
  [[nodiscard]] bool has_converged() const {
    return has_settled(history_, options_.em.tolerance, policies_.regularizers.roles().steady_from);
  }

  [[nodiscard]] Model<Scalar> model(StopReason stop_reason) const {
    FitReport report = report_;
    report.stop_reason = stop_reason == StopReason::not_run ? report.stop_reason : stop_reason;
    report.leave_one_out = report.leave_one_out && history_.empty();
    for (PassReport pass : history_) {
      pass.pass = static_cast<int>(report.passes.size()) + 1;
      report.passes.push_back(pass);
    }
    const Row<double> topic_counts = history_.empty() ? starting_shares() : counts_.by_topic;
    SeenCounts<Scalar> seen;
    if (options_.rescale && !history_.empty()) {
      seen = seen_counts(counts_.by_word, vocabulary_, policies_, options_.em);
    }
    return make_model(phi(), vocabulary_, topic_counts, policies_, options_.em, static_cast<int>(history_.size()),
                      std::move(report), topics_, std::move(seen));
  }

  /// After `admit`.
  void transfer(Archive& archive) { archive(history_, random_, updates_, phi_, counts_.by_word, counts_.by_topic); }

 private:
  using Padded = PaddedMatrix<Scalar>;

  struct Pass {
    int number = 0;
    Index documents = 0;
    EStepTotals totals{};
    Index emptied_topics = 0;
  };

  void update_in_batches(const std::vector<Counts<Scalar>>& blocks, Pass& pass) {
    std::vector<Index> starts{pass.documents};
    for (const Counts<Scalar>& block : blocks) {
      starts.push_back(starts.back() + block.documents());
    }
    const Index documents = starts.back() - starts.front();
    std::vector<Index> order = options_.shuffle ? random_.permutation(documents) : ids_in({0, documents});
    for (Range positions; positions.end < documents; positions.begin = positions.end) {
      CountsBuilder<Scalar> batch(phi_.rows());
      double room = most_batch_tokens(pass.number);
      do {
        const Index id = at(order, positions.end++) += starts.front();
        const auto block = std::ranges::upper_bound(starts, id) - starts.begin() - 1;
        const Document<Scalar> document = at(blocks, block).document(id - at(starts, block));
        batch.append(document);
        room -= document.tokens();
      } while (positions.end < documents && positions.size() < options_.batch_size && room > 0);
      update(Collection<Scalar>(Corpus<Scalar>(std::move(batch).finish(), vocabulary_)),
             slice(std::span(order), positions), pass);
    }
    pass.documents += documents;
  }

  void update(const Collection<Scalar>& batch, std::span<const Index> ids, Pass& pass) {
    const Padded topic_counts(counts_.by_topic);
    pass.totals +=
        EStep<Scalar>(batch, phi_.cols(), options_.em)
            .run({.phi = phi_, .policies = policies_, .topic_counts = topic_counts, .pass = pass.number, .ids = ids},
                 next_counts_);
    const double batch_tokens = next_counts_.by_topic.sum();
    if (batch_tokens <= 0) {
      return;
    }

    const double share = options_.rescale ? batch_tokens / report_.tokens * batches_seen() : 1;
    if (memory_ == Memory::fading) {
      blend_fading(batch_tokens, share);
    } else {
      blend_lasting(batch_tokens, pass.number);
    }
    const PhiOutcome outcome =
        PhiStep(phi_, next_counts_, vocabulary_, phi_options_, pass.number).run(policies_.regularizers, next_phi_);

    std::swap(counts_, next_counts_);
    std::swap(phi_, next_phi_);
    updates_ += share;
    pass.emptied_topics = std::max(pass.emptied_topics, outcome.emptied_topics);
  }

  void blend_fading(double batch_tokens, double share) {
    const double weight = std::min(1.0, share * std::pow(options_.offset + updates_ + share, -options_.decay));
    const double batch_scale = options_.rescale ? report_.tokens / batch_tokens : 1;
    const double own_scale = options_.rescale ? report_.tokens / counts_.by_topic.sum() : 1;
    next_counts_.blend(options_.em.execution, weight * batch_scale, counts_, (1 - weight) * own_scale);
  }

  /// After the first pass, a batch takes the place of its share of what the new documents gave before.
  void blend_lasting(double batch_tokens, int pass) {
    const double replaced = pass > 1 ? std::min(1.0, batch_tokens / fresh_tokens_) : 0;
    next_counts_.blend(options_.em.execution, 1, counts_, 1 - replaced);
    if (replaced > 0) {
      next_counts_.blend(options_.em.execution, 1, old_counts_, replaced);
    }
  }

  /// A batch that moved Phi far would give other topics than its documents do one at a time.
  [[nodiscard]] double most_batch_tokens(int pass) const {
    constexpr double greatest_growth = 0.01;
    const bool is_growing = memory_ == Memory::lasting && pass == 1;
    return is_growing ? greatest_growth * counts_.by_topic.sum() : std::numeric_limits<double>::infinity();
  }

  /// Regularizers of Phi take the place of those that shaped the model. Without any, what those did stays.
  void take_counts_of(const Model<Scalar>& start) {
    const SeenCounts<Scalar>& seen = seen_by(start);
    const bool takes_own = seen.by_word.size() > 0 && (policies_.regularizes_phi || !seen.is_regularized);
    counts_.by_word = takes_own ? Padded(seen.by_word) : unsmoothed(start.phi(), seen, modality_ids_of(vocabulary_));
    counts_.by_topic = starting_shares() / starting_shares().sum() * report_.tokens;
    if (memory_ == Memory::lasting) {
      old_counts_ = counts_;
    }
    add_default_smoothing(policies_, seen.smoothing, vocabulary_, phi_.rows());
  }

  [[nodiscard]] double batches_seen() const {
    return static_cast<double>(std::max<Index>(0, report_.documents - report_.empty_documents)) /
           static_cast<double>(options_.batch_size);
  }

  [[nodiscard]] Row<double> starting_shares() const {
    if (!options_.rescale || report_.topic_shares.empty()) {
      return Row<double>::Ones(phi_.cols());
    }
    return RowView<const double>(report_.topic_shares.data(), phi_.cols());
  }

  /// The running counts start in proportion to those that gave Phi.
  void start_counts() {
    const ModalityIds modality_of = modality_ids_of(vocabulary_);
    normalise_by_modality(modality_of);
    counts_ = {phi_.rows(), phi_.cols()};
    counts_.by_word = phi_;
    counts_.by_topic = starting_shares();
    Matrix<double> factors(modality_of.count, phi_.cols());
    for (Index m = 0; m < modality_of.count; ++m) {
      const bool is_shared = options_.rescale && modality_of.count > 1;
      factors.row(m) = counts_.by_topic * (is_shared ? at(report_.modality_shares, m) : 1);
    }
    scale_columns(options_.em.execution, counts_.by_word, modality_of, factors);
  }

  /// A bare Phi learns of its modalities only from the first documents.
  void normalise_by_modality(ModalityIds modality_of) {
    if (modality_of.count > 1) {
      phi_ = Padded(checked_topics("phi", phi(), EmptyTopics::refuse, modality_of));
    }
  }

  void keep_prior(const std::vector<double>& prior) {
    if (prior.empty() || options_.em.thetaless) {
      return;
    }
    const std::vector<double> is_left = policies_.regularizers.roles().left_to_default(phi_.cols());
    SmoothTheta smooth{.tau = 1};
    SparseTheta sparse{.tau = 1};
    for (std::size_t t = 0; t < prior.size(); ++t) {
      smooth.topic_weights.push_back(is_left[t] * std::max(prior[t], 0.0));
      sparse.topic_weights.push_back(is_left[t] * std::max(-prior[t], 0.0));
    }
    policies_.regularizers.add(std::move(smooth)).add(std::move(sparse));
  }

  /// The options, with what the model insists on: thetaless training, frozen topics and the weights not given anew.
  static OnlineOptions continuing(const Model<Scalar>& start, OnlineOptions options) {
    if (options.em.thetaless || start.report().thetaless) {
      options.em.thetaless = true;
      options.em.inner_steps = 1;
    }
    for (Index t = 0; t < start.topics(); ++t) {
      if (at(start.topic_info(), t).frozen) {
        options.em.frozen_topics.push_back(t);
      }
    }
    options.em.modality_weights.merge(ModalityWeights(start.inference().modality_weights));
    return resolve(std::move(options));
  }

  OnlineOptions options_;
  Memory memory_;
  Policies<Scalar> policies_;
  ArtmOptions phi_options_ = options_.em;
  Random random_{options_.seed, Stream::shuffling};
  Vocabulary vocabulary_;
  FitReport report_;
  std::vector<TopicInfo> topics_;
  std::vector<PassReport> history_;
  double updates_ = 0;
  Padded phi_;
  WordCounts<Scalar> counts_;
  // For a lasting memory: the counts of the start, and the tokens of the documents that came after it.
  WordCounts<Scalar> old_counts_;
  double fresh_tokens_ = 0;
  // An update writes here, and swaps only once nothing can fail.
  Padded next_phi_;
  WordCounts<Scalar> next_counts_;
};

}  // namespace kedge::detail
