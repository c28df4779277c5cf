#include <chrono>
#include <iomanip>

#include "input.hpp"
#include "kedge/fit.hpp"
#include "kedge/io/model_file.hpp"
#include "kedge/io/printable.hpp"
#include "kedge/regularizers/decorrelation.hpp"
#include "output.hpp"

namespace kedge::cli {
namespace {

/// A line for each stage and pass, with the time since the start.
class Progress {
 public:
  Progress(std::ostream& log, bool quiet) : log_(quiet ? nullptr : &log) {}

  template <class... Parts>
  void say(const Parts&... parts) const {
    if (log_ != nullptr) {
      const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
      *log_ << detail::concat(std::fixed, std::setprecision(2), std::setw(7), elapsed.count(), " s  ",
                              std::setprecision(1), parts..., '\n');
    }
  }

  void on_stage(Stage stage) const { say(to_string(stage)); }

  void operator()(const PassReport& pass) const {
    if (pass.fast) {
      say("pass ", pass.pass, ": fast");
    } else {
      say("pass ", pass.pass, ": training perplexity ", pass.perplexity);
    }
  }

 private:
  std::ostream* log_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

template <class R>
void add_if_given(Regularizers<>& regularizers, std::optional<double> tau) {
  if (tau) {
    regularizers.add(R{.tau = *tau});
  }
}

Regularizers<> regularizers_of(const FitArguments& fit) {
  Regularizers<> regularizers;
  add_if_given<SmoothPhi>(regularizers, fit.smooth_phi);
  add_if_given<SparsePhi>(regularizers, fit.sparse_phi);
  add_if_given<SmoothTheta>(regularizers, fit.smooth_theta);
  add_if_given<SparseTheta>(regularizers, fit.sparse_theta);
  add_if_given<Decorrelation>(regularizers, fit.decorrelation);
  return regularizers;
}

FitOptions options_of(const Arguments& arguments) {
  const FitArguments& fit = arguments.fit;
  if (fit.fast_passes > 0 && fit.fast_passes >= fit.passes.value_or(detail::fit_defaults::max_passes)) {
    throw UsageError("--fast-passes must be below --passes, since fast passes alone collapse the topics");
  }
  return {.topics = fit.topics,
          .passes = fit.passes,
          .seed = fit.seed,
          .start = fit.init == "random" ? Start::random : Start::anchors,
          .recovery = fit.recovery == "kl" ? RecoveryMethod::kl : RecoveryMethod::l2,
          .fast_passes = fit.fast_passes,
          .execution = arguments.execution};
}

/// Whatever went otherwise than the user might assume.
void print_notes(std::ostream& log, const FitOptions& options, const FitReport& report) {
  const auto note = [&](bool applies, const auto&... parts) {
    if (applies) {
      log << "note: " << detail::concat(parts...) << '\n';
    }
  };
  note(report.rounded_counts, "some counts are fractional, so anchors were found from counts rounded up");
  note(options.start == Start::anchors && report.random_topics > 0, "the data support ", report.anchors.size(),
       " anchors, so ", report.random_topics, " of the ", options.topics, " topics started at random");
  note(report.empty_documents > 0, "empty documents: ", report.empty_documents);
  note(!options.passes && report.stop_reason == StopReason::pass_limit, "the perplexity had not settled after ",
       report.passes.size(), " passes");
  if (!report.passes.empty()) {
    const PassReport& last = report.passes.back();
    note(last.emptied_topics + last.emptied_documents > 0, "the regularizers emptied ", last.emptied_topics,
         " topics and ", last.emptied_documents, " documents, which were left unregularized");
    note(last.zero_probabilities > 0,
         "words of probability 0 in their document, which EM skipped: ", last.zero_probabilities);
  }
}

}  // namespace

void fit_command(const Arguments& arguments, Console console) {
  const FitOptions options = options_of(arguments);
  check_output(arguments);
  const Progress progress(console.log, arguments.quiet);
  const Corpus<> corpus = read_corpus(arguments.corpus, console.log);
  progress.say("read ", corpus.documents(), " documents, ", corpus.words(), " words, ",
               tokens_value(corpus.tokens()).dump(), " tokens");

  const Model<> model = fit(corpus, options, regularizers_of(arguments.fit), progress);
  const FitReport& report = model.report();
  if (report.recovered_words > 0) {
    progress.say("recovery had met its tolerance for ", report.converged_words, " of ", report.recovered_words,
                 " words; EM does the rest");
  }
  save_model(arguments.out, model);
  progress.say("saved ", detail::printable(arguments.out), " after ", report.passes.size(), " passes");
  print_notes(console.log, options, report);
  print_topics(console.out, model, arguments.top);
}

}  // namespace kedge::cli
