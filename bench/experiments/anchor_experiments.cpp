#include "../peak_memory.hpp"
#include "experiments.hpp"
#include "kedge/corpus/filter.hpp"
#include "kedge/corpus/synthetic.hpp"
#include "kedge/fit.hpp"
#include "kedge/scores/coherence.hpp"
#include "kedge/scores/matching.hpp"
#include "kedge/scores/perplexity.hpp"

namespace kedge::experiments {
namespace {

/// One more word for each topic, as likely there as its likeliest word and found nowhere else.
Matrix<> with_anchors(const Matrix<>& phi) {
  Matrix<> extended(phi.rows() + phi.cols(), phi.cols());
  extended << phi, Matrix<>(phi.colwise().maxCoeff().asDiagonal());
  return extended;
}

void print_recovery_errors(const char* name, const Matrix<>& truth) {
  for (const Index documents : {2000, 10000, 40000, 100000}) {
    const Counts<> counts = sample_corpus(truth, {.documents = documents, .length = 70, .alpha = 0.03}).counts;
    const Cooccurrence q(counts, {.weighting = Weighting::equal});
    const auto anchors =
        fast_anchor_words(q, truth.cols(), {.candidates = q.words(), .min_documents = documents / 200});
    const auto error = [&](const Matrix<>& phi) { return fixed(match_topics(phi, truth).mean_error, 3); };
    const RecoveryOptions options{.max_iterations = 100};
    print_row(name, documents, error(recover_original(q, anchors).phi), error(recover_l2(q, anchors, options).phi),
              error(recover_kl(q, anchors, options).phi), error(fit(counts, {.topics = truth.cols()}).phi()));
  }
}

}  // namespace

void kl_at_size(const Data& data) {
  const Cooccurrence q(data.corpus("20ng"));
  const auto anchors = fast_anchor_words(project(q, 100), 100);
  const Stopwatch stopwatch;
  const Recovery<> recovery = recover_kl(q, anchors);
  print_header("Words", "Converged", "Seconds", "Peak MB");
  print_row(recovery.recovered_words, recovery.converged_words, fixed(stopwatch.seconds(), 0),
            fixed(bench::peak_megabytes(), 0));
}

void recovery_error(const Data& data) {
  const Matrix<> truth = fit(filter_words(data.corpus("nips"), {.max_words = 2500}).corpus, {.topics = 100}).phi();
  print_header("Topics", "Documents", "Recover", "RecoverL2", "RecoverKL", "`fit`");
  print_recovery_errors("as fitted", truth);
  print_recovery_errors("anchors added", with_anchors(truth));
}

void rectification(const Data& data) {
  const auto split = split_documents(data.corpus("nips"));
  print_header("Rectification", "Start: perplexity", "NPMI", "After EM: perplexity", "NPMI", "Seconds");
  for (const Rectification method : {Rectification::none, Rectification::low_rank}) {
    const Model<> start = fit(split.train, {.topics = 100, .passes = 0, .rectification = method});
    const Stopwatch stopwatch;
    const Model<> model = fit(split.train, {.topics = 100, .rectification = method});
    const double seconds = stopwatch.seconds();
    print_row(method == Rectification::none ? "none" : "low-rank", fixed(perplexity(start, split.test).value, 0),
              fixed(npmi(start, split.train).mean, 3), fixed(perplexity(model, split.test).value, 0),
              fixed(npmi(model, split.train).mean, 3), fixed(seconds, 1));
  }
}

}  // namespace kedge::experiments
