// A worked example of adding a rule to the trainer, and of training with it.

#include "kedge/artm/engine/trainer.hpp"

#include <cmath>
#include <utility>
#include <vector>

#include "kedge/artm/engine/starting_state.hpp"
#include "kedge/artm/random_start.hpp"
#include "support/testing.hpp"

namespace kedge::test {
namespace {

/// Hard EM: each non-zero gives its whole count to its likeliest topic. It ignores `sweep.terms`, so regularizers and
/// priors of Theta do not act. Those of Phi do, since the trainer makes that M-step.
template <Real Scalar>
class HardRule final : public detail::Rule<Scalar> {
  using Row = detail::Row<Scalar>;

 public:
  struct Settings {};

  static constexpr detail::RuleTraits traits{};

  HardRule(const detail::Sweep<Scalar>& sweep, const Settings& /*settings*/)
      : sweep_(sweep), topic_of_(detail::to_size(sweep.batch.most_nonzeros())) {}

  detail::SweepTotals update_documents(const detail::DocumentTask<Scalar>& task) override {
    const Counts<Scalar>& counts = task.block.counts();
    const Index topics = sweep_.state.topics();
    // Mini-batches keep no Theta, so their documents start from a uniform one.
    Row theta = Row::Constant(topics, 1 / static_cast<Scalar>(topics));
    std::vector<Scalar> probabilities;

    for (Index row = task.rows.begin; row < task.rows.end; ++row) {
      if (task.is_kept()) {
        theta = task.last.row(row);
      }
      const Document<Scalar> document = counts.document(row);
      Row n_td = Row::Zero(topics);
      for (Index i = 0; i < document.size(); ++i) {
        const Row joint = sweep_.state.phi.row(detail::at(document.words, i)) * theta;
        Index& topic = detail::at(topic_of_, counts.offset(row) + i);
        joint.maxCoeff(&topic);
        n_td[topic] += detail::at(document.counts, i);
        probabilities.push_back(joint.sum());
      }
      if (task.is_kept()) {
        // `next` holds stale rows, so even an empty document's must be written.
        task.next.row(row) = document.size() > 0 ? Row(n_td / n_td.sum()) : theta;
      }
    }
    const auto values = detail::slice(counts.values(), task.nonzeros());
    return {.likelihood = detail::likelihood_of(sweep_.execution.kernels, values, probabilities.data())};
  }

  void count_words(const detail::Block<Scalar>& block, detail::WordSums<Scalar>& sums) override {
    sums.add_each(block,
                  [&](Index position, Scalar count, Scalar* n_wt) { n_wt[detail::at(topic_of_, position)] += count; });
  }

  void finish(detail::WordCounts<Scalar>& counts) override { counts.sum_topics(sweep_.execution); }

 private:
  const detail::Sweep<Scalar>& sweep_;
  /// What the first step leaves for the second: the topic of each non-zero of one block.
  std::vector<Index> topic_of_;
};

/// The state after some passes of hard EM. With a `batch_size` it is online.
detail::TrainState<double> train_hard_em(const Dense& counts, const Dense& phi, int passes, Index batch_size = 0,
                                         int threads = 1) {
  const Execution execution = detail::resolve(Execution{.threads = threads});
  const auto corpus = detail::to_collection<double>(counts);
  detail::Phase<double> phase{.rule = detail::rule_of<HardRule, double>()};
  detail::TrainState<double> state(phi, corpus.vocabulary());
  if (batch_size == 0) {
    detail::keep_documents(execution, corpus, {}, state);
  } else {
    phase.batches = {.size = batch_size, .shuffle = true};
    phase.blend = detail::FadingMean{.decay = 0.7};
    detail::count_in_proportion(execution, Dense::Ones(1, phi.cols()), state);
  }
  detail::Trainer<double> trainer(std::move(state), execution, detail::OnFailure::discard_state);
  for (int pass = 0; pass < passes; ++pass) {
    trainer.pass(phase, corpus);
  }
  return std::move(trainer.state);
}

/// Fractions, since whole counts give ties between topics, which rounding would decide.
Dense counts_without_ties(Index documents, Index words) {
  return random_counts(documents, words, 1).cwiseProduct(random_matrix(documents, words, 2));
}

}  // namespace

TEST_CASE("a new rule, hard EM, matches the dense formulas", "[artm]") {
  constexpr Index topics = 4;
  Dense counts = counts_without_ties(25, 30);
  counts.row(7).setZero();
  Dense phi = random_phi<double>(30, topics);
  Dense theta = Dense::Constant(25, topics, 1.0 / topics);
  const auto state = train_hard_em(counts, phi, 4);

  REQUIRE(state.passes() == 4);
  for (const PassReport& pass : state.history) {
    Dense n_wt = Dense::Zero(30, topics);
    Dense n_td = Dense::Zero(25, topics);
    double log_likelihood = 0;
    for (Index d = 0; d < 25; ++d) {
      for (Index w = 0; w < 30; ++w) {
        const Dense joint = phi.row(w).cwiseProduct(theta.row(d));
        Index topic = 0;
        joint.row(0).maxCoeff(&topic);
        n_wt(w, topic) += counts(d, w);
        n_td(d, topic) += counts(d, w);
        log_likelihood += counts(d, w) > 0 ? counts(d, w) * std::log(joint.sum()) : 0;
      }
    }
    n_td.row(7).setOnes();  // the empty document stays uniform
    phi = by_columns(n_wt);
    theta = by_rows(n_td);
    CHECK_THAT(pass.log_likelihood, WithinRel(log_likelihood, 1e-10));
  }
  CHECK(distance(state.phi.unpadded(), phi) < 1e-13);
  CHECK((state.documents && distance(state.documents->theta().unpadded(), theta) < 1e-13));
}

TEST_CASE("a new rule, hard EM, gives the same bits on 1 and 3 threads, offline and in mini-batches", "[artm]") {
  // Even a mini-batch has enough non-zeros for several tasks.
  const Dense counts = counts_without_ties(500, 300);
  const Dense phi = random_phi<double>(300, 4);
  for (const Index batch_size : {0, 200}) {
    CAPTURE(batch_size);
    const auto one = train_hard_em(counts, phi, 2, batch_size, 1);
    const auto three = train_hard_em(counts, phi, 2, batch_size, 3);
    CHECK(one.updates == (batch_size == 0 ? 2 : 6));
    CHECK(has_distributions_in_columns(one.phi.unpadded()));
    CHECK(one.history[1].perplexity < one.history[0].perplexity);
    CHECK(distance(one.phi.unpadded(), three.phi.unpadded()) == 0);
    CHECK(one.history == three.history);
  }
}

}  // namespace kedge::test
