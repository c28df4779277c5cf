#pragma once

// A rule says how a document's tokens are shared among the topics. To add one, write a file in artm/rules/ with
//
//     template <Real Scalar>
//     class MyRule final : public Rule<Scalar> {
//      public:
//       struct Settings { ... };
//       static constexpr RuleTraits traits{...};
//       MyRule(const Sweep<Scalar>& sweep, const Settings& settings);
//       ... the three functions of `Rule`
//     };
//
// and give a `Phase` the rule `rule_of<MyRule, Scalar>({...})`. tests/artm/trainer_test.cpp has a whole rule and
// trains with it. The phases that users get are listed in artm/plan/plan.hpp.

#include <algorithm>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <utility>

#include "kedge/artm/engine/state.hpp"
#include "kedge/corpus/blocks/word_sums.hpp"
#include "kedge/inference/covariate_design.hpp"
#include "kedge/inference/likelihood.hpp"

namespace kedge::detail {

template <Real Scalar>
class ObdCosts;

/// What a sweep finds besides the counts. A rule must give the likelihood, and may leave the rest.
struct SweepTotals {
  /// The documents' likelihood under the Phi that the sweep started from. `likelihood_of` sums it.
  Likelihood likelihood{};
  /// The log-likelihood that tells when to stop, if it is not that one.
  std::optional<double> watched{};
  Index emptied_documents = 0;
  /// The least, over documents, of the largest entry of n_td + r_td. Only diagnostics need it.
  double least_peak = std::numeric_limits<double>::infinity();
  /// The tokens that each topic has gained, or empty. It is for the rule's own use.
  Row<double> gained{};

  SweepTotals& operator+=(const SweepTotals& other) {
    likelihood += other.likelihood;
    watched = other.watched ? watched.value_or(0) + *other.watched : watched;
    emptied_documents += other.emptied_documents;
    least_peak = std::min(least_peak, other.least_peak);
    if (gained.size() == 0) {
      gained = other.gained;
    } else if (other.gained.size() > 0) {
      gained += other.gained;
    }
    return *this;
  }
};

/// For diagnostics: the Theta that n_wt came from, and its n_td.
template <Real Scalar>
struct ThetaRecord {
  PaddedMatrix<Scalar> theta;
  PaddedMatrix<Scalar> counts;
};

/// What a rule is given for one visit to a batch of documents. It outlives the rule.
template <Real Scalar>
struct Sweep {
  /// Phi and all else as they were before this batch.
  const TrainState<Scalar>& state;
  const Collection<Scalar>& batch;
  /// The numbers that regularizers know the documents by, if the batch is not the whole corpus.
  std::span<const Index> ids;
  /// The phase's regularizers and prior on Theta. The rule must apply them, as `DocumentEm` does, or they do not act.
  ThetaTerms<Scalar> terms;
  /// The least that the phase wants added to each n_wt (modalities x topics) and n_td. Both are empty if it wants none.
  const Matrix<double>& least_phi;
  Row<double> least_theta;
  /// That of Theta before it was topped up to the learned prior.
  const Row<double>& theta_floor;
  Execution execution;
  /// Null, unless the rule keeps shares and the state keeps documents. The rule changes them in place.
  ShareStore* shares = nullptr;
  /// Whether those are the shares of the last pass, or hold nothing yet.
  bool has_shares = false;
  /// With shares, a matrix of Phi's size for the rule to use as it likes.
  PaddedMatrix<Scalar>* spare = nullptr;
  /// Null, unless a phase with a rule that can fill them in has asked for diagnostics or OBD pruning.
  ThetaRecord<Scalar>* record = nullptr;
  ObdCosts<Scalar>* obd = nullptr;
  /// Null, unless an extension has factors on the documents' priors, or wants the n_td of a block's rows.
  const PriorFactors<Scalar>* factors = nullptr;
  PaddedMatrix<Scalar>* noted_counts = nullptr;

  /// What this document's smoothing and least prior are multiplied by, or nothing.
  [[nodiscard]] std::span<const Scalar> prior_factors(Index id) const {
    return factors != nullptr ? factors->of(id) : std::span<const Scalar>();
  }

  /// Takes the n_td of a block's row, before any regularizer.
  void note_counts(Index row, const Scalar* n_td) const {
    if (noted_counts != nullptr) {
      std::copy_n(n_td, noted_counts->cols(), noted_counts->data(row));
    }
  }

  /// The number of the document in this row of a block.
  [[nodiscard]] Index id_of(const Block<Scalar>& block, Index row) const {
    const Index position = block.documents().begin + row;
    return ids.empty() ? batch.own_documents().begin + position : at(ids, position);
  }
};

/// Some documents of one block, for one thread.
template <Real Scalar>
struct DocumentTask {
  const Block<Scalar>& block;
  /// Rows of the block's counts, and of the two matrices below.
  Range rows;
  /// What was kept of the documents, and where to write what is to be kept. That holds stale numbers, so write an empty
  /// document's row too. Online, neither has any rows.
  BlockView<const Scalar> last;
  mutable BlockView<Scalar> next;

  [[nodiscard]] bool is_kept() const { return last.rows() > 0; }
  /// The documents' non-zeros among those of the block.
  [[nodiscard]] Range nonzeros() const { return {block.counts().offset(rows.begin), block.counts().offset(rows.end)}; }
};

/// A rule is made anew for each sweep, so its members are scratch space and never state. Each block of documents takes
/// two steps. Nothing is summed in an order that depends on the threads, so the bits do not either.
template <Real Scalar>
class Rule {
 public:
  Rule() = default;
  Rule(const Rule&) = delete;
  Rule& operator=(const Rule&) = delete;
  virtual ~Rule() = default;

  /// The first step, which several threads take at once on different rows. It writes `task.next`, and leaves in the
  /// rule what the second step needs of these documents.
  virtual SweepTotals update_documents(const DocumentTask<Scalar>& task) = 0;

  /// Takes the first step for all the rows of a block, and adds to `totals`.
  virtual SweepTotals update_block(const Execution& execution, const DocumentTask<Scalar>& all, SweepTotals totals) {
    return parallel_sum(execution, all.block.document_tasks(), std::move(totals),
                        [&](Range rows) { return update_documents({all.block, rows, all.last, all.next}); });
  }

  /// The second step adds the block's share to the sums for each word. `WordSums` brings the threads.
  virtual void count_words(const Block<Scalar>& block, WordSums<Scalar>& sums) = 0;

  /// After the last block, and before anything is summed over the ranks.
  virtual void after_blocks() {}

  /// After that, `counts.by_word` holds those sums over all ranks. This turns them into n_wt and n_t. If they
  /// are n_wt already, `counts.sum_topics` is all that it takes.
  virtual void finish(WordCounts<Scalar>& counts) = 0;
};

/// What the trainer must know of a rule.
struct RuleTraits {
  DocumentRows rows = DocumentRows::mixtures;
  /// The model must infer Theta in one step, and n_wt can be negative.
  bool is_thetaless = false;
  bool leaves_out = false;
  /// It keeps each non-zero's shares wherever documents are kept, and its phase's blend must then be `Replace`.
  bool keeps_shares = false;
};

/// A rule and its settings, chosen at run time.
template <Real Scalar>
struct AnyRule {
  RuleTraits traits{};
  std::function<std::unique_ptr<Rule<Scalar>>(const Sweep<Scalar>&)> make{};
};

template <template <class> class SomeRule, Real Scalar>
AnyRule<Scalar> rule_of(typename SomeRule<Scalar>::Settings settings = {}) {
  return {SomeRule<Scalar>::traits, [settings = std::move(settings)](const Sweep<Scalar>& sweep) {
            return std::unique_ptr<Rule<Scalar>>(new SomeRule<Scalar>(sweep, settings));
          }};
}

}  // namespace kedge::detail
