// The default fit tends to the truth as the documents grow.

#include <numeric>

#include "kedge/artm/engine/prior_moments.hpp"
#include "kedge/corpus/synthetic.hpp"
#include "kedge/fit.hpp"
#include "kedge/scores/matching.hpp"
#include "support/blocks.hpp"
#include "support/testing.hpp"

namespace kedge::test {
namespace {

/// Four topics of 30 words each, which share none.
Dense separate_topics() {
  Dense phi = Dense::Zero(120, 4);
  for (Index w = 0; w < phi.rows(); ++w) {
    phi(w, w / 30) = 1.0 / 30;
  }
  return phi;
}

double error_of(const Model<>& model, const Dense& truth) { return match_topics(model.phi(), truth).mean_error; }

double sum_of(const std::vector<double>& numbers) { return std::accumulate(numbers.begin(), numbers.end(), 0.0); }

detail::Row<double> prior_given(const Counts<>& counts, const Dense& phi) {
  const detail::Collection corpus((Corpus<>(counts)));
  const detail::TrainState<float> state(phi.cast<float>(), corpus.vocabulary());
  return detail::prior_from_moments(detail::resolve(Execution{}), corpus, state, {});
}

}  // namespace

TEST_CASE("the error of separate topics falls with the documents, whatever their prior", "[fit]") {
  const auto [alpha, length] = GENERATE(table<double, Index>({{0.02, 15}, {0.4, 15}, {1, 60}}));
  CAPTURE(alpha, length);
  SampleOptions options{.length = length, .alpha = alpha};
  const auto error = [&](Index documents) {
    options.documents = documents;
    return error_of(fit(sample_corpus(separate_topics(), options).counts, {.topics = 4}), separate_topics());
  };
  const double of_many = error(40000);
  CHECK(of_many < 0.03);
  CHECK(of_many < error(2500) / 3);
}

TEST_CASE("a fit learns the prior that mixed the documents, dealt and streamed too", "[fit]") {
  const Corpus<> corpus(sample_corpus(separate_topics(), {.documents = 40000, .length = 15, .alpha = 0.4}).counts);
  const FitOptions options{.topics = 4, .dealt_batches = GENERATE(0, 6)};
  const Model<> model = fit(corpus, options);
  CHECK(error_of(model, separate_topics()) < 0.03);
  CHECK_THAT(sum_of(model.inference().prior), WithinRel(1.6, 0.07));
  CHECK(fit(InBlocks{corpus, 7000}, options).phi() == model.phi());
}

TEST_CASE("a dealt fit goes on while well-mixed topics slowly come apart", "[fit]") {
  const auto sample = sample_corpus(separate_topics(), {.documents = 40000, .length = 15, .alpha = 1});
  CHECK(error_of(fit(sample.counts, {.topics = 4, .dealt_batches = 8}), separate_topics()) < 0.05);
}

TEST_CASE("topics that overlap do not come out too sharp", "[fit]") {
  const Dense truth = plant_topics({.words = 200, .topics = 10, .concentration = 0.1, .anchor_probability = 0.002});
  const auto sample = sample_corpus(truth, {.documents = 60000, .length = 8, .alpha = 0.1});
  CHECK(error_of(fit(sample.counts, {.topics = 10}), truth) < 0.08);
}

TEST_CASE("deep counts are fitted as well as by long plain EM", "[fit]") {
  const Dense truth = plant_topics({.words = 96, .topics = 6, .concentration = 0.3, .anchor_probability = 1e-4});
  const Counts<> counts = sample_corpus(truth, {.documents = 300, .length = 1000, .alpha = 0.5}).counts;
  const Model<> model = fit(counts, {.topics = 6});
  CHECK(model.report().stop_reason == StopReason::converged);
  CHECK(error_of(model, truth) <
        1.2 * error_of(fit(counts, {.topics = 6, .passes = 3000, .leave_one_out = false}), truth));
}

TEST_CASE("moments give the planted prior from the true topics, however many there are", "[artm]") {
  const auto [topics, alpha] = GENERATE(table<Index, double>({{3, 1}, {10, 0.3}, {40, 0.05}}));
  CAPTURE(topics, alpha);
  const Dense phi = plant_topics({.words = 400, .topics = topics});
  const auto sample = sample_corpus(phi, {.documents = 20000, .length = 30, .length_spread = 0.5, .alpha = alpha});
  CHECK_THAT(prior_given(sample.counts, phi).sum(), WithinRel(alpha * static_cast<double>(topics), 0.05));
}

TEST_CASE("moments give a bounded prior on pure noise, and none where they know nothing", "[artm]") {
  const Counts<> noise =
      sample_corpus(Dense(Dense::Constant(120, 1, 1.0 / 120)), {.documents = 5000, .length = 20}).counts;
  CHECK_THAT(prior_given(noise, separate_topics()).sum(), WithinRel(2.0 * 4, 1e-6));
  CHECK(prior_given(noise, Dense::Ones(120, 4)).sum() == 0);
  CHECK(prior_given(sample_corpus(separate_topics(), {.length = 1}).counts, separate_topics()).sum() == 0);
}

TEST_CASE("a smaller tolerance trains longer, and ends a fit before its passes do", "[fit]") {
  const Counts<> counts = sample_corpus(plant_topics({.words = 300, .topics = 8}), {.documents = 500}).counts;
  const bool leaves_out = GENERATE(true, false);
  const auto report = [&](double tolerance) {
    return fit(counts, {.topics = 12, .passes = 60, .leave_one_out = leaves_out, .tolerance = tolerance}).report();
  };
  CHECK(report(0.1).stop_reason == StopReason::converged);
  CHECK(report(0.1).passes.size() < report(1e-5).passes.size());
  CHECK(report(0).passes.size() == 60);
  CHECK_THROWS_WITH(report(-1), says("tolerance"));
}

}  // namespace kedge::test
