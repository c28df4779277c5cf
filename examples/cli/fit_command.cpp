#include <map>

#include "formats.hpp"
#include "input.hpp"
#include "kedge/fit.hpp"
#include "kedge/io/model_file.hpp"
#include "kedge/io/printable.hpp"
#include "kedge/scores/coherence.hpp"
#include "kedge/scores/diversity.hpp"
#include "kedge/scores/perplexity.hpp"
#include "output.hpp"
#include "progress.hpp"
#include "regularizer_flags.hpp"

namespace kedge::cli {
namespace {

template <class Enum>
Enum choose(const std::string& name, const std::map<std::string, Enum>& choices) {
  return choices.at(name);
}

std::optional<Pruning> pruning_of(const FitArguments& fit) {
  if (fit.prune.empty()) {
    return std::nullopt;
  }
  return Pruning{.cost = fit.prune == "naive" ? PruningCost::count : PruningCost::obd,
                 .min_cost = fit.prune_cost,
                 .percentile = fit.prune_percentile.value_or(fit.prune == "percentile" ? 0.5 : 0),
                 .max_cost = 10 * std::max(1.0, fit.prune_cost),
                 .keep_every_word = !fit.prune_words,
                 .passes = fit.prune_passes};
}

std::optional<int> passes_of(const FitArguments& fit) {
  if (!fit.update.empty()) {
    return fit.passes.value_or(1);
  }
  // Topics go on dying long after the perplexity has settled.
  return fit.select_topics ? fit.passes.value_or(200) : fit.passes;
}

/// `previous` is the model to update, if there is one.
FitOptions options_of(const Arguments& arguments, const std::optional<Model<>>& previous) {
  const FitArguments& fit = arguments.fit;
  if (!previous && fit.topics.empty()) {
    throw UsageError("--topics is required");
  }
  const bool is_online = fit.online || fit.batch_size || previous;
  FitOptions options{
      .topics = previous ? previous->topics() : std::ranges::min(fit.topics),
      .passes = passes_of(fit),
      .seed = fit.seed,
      .start = choose<Start>(fit.init, {{"anchors", Start::anchors}, {"random", Start::random}}),
      .recovery = choose<RecoveryMethod>(
          fit.recovery,
          {{"l2", RecoveryMethod::l2}, {"kl", RecoveryMethod::kl}, {"original", RecoveryMethod::original}}),
      .fast_passes = fit.fast_passes,
      .execution = arguments.execution,
      .rectification = choose<Rectification>(
          fit.rectify,
          {{"none", Rectification::none}, {"low-rank", Rectification::low_rank}, {"dense", Rectification::dense}}),
      .learn_prior = fit.learn_prior,
      .m_step = choose<MStep>(
          fit.m_step, {{"standard", MStep::standard}, {"unbiased", MStep::unbiased}, {"gradient", MStep::gradient}}),
      .thetaless = fit.thetaless || (previous && previous->inference() == Inference::one_pass()),
      .diagnose = fit.diagnostics,
      .batch_size = is_online ? fit.batch_size.value_or(OnlineOptions().batch_size) : 0,
      .pruning = pruning_of(fit)};
  return options;
}

void check_flags(const FitArguments& fit, const FitOptions& options) {
  detail::check(options);
  const bool is_online = options.batch_size > 0;
  detail::require(fit.anchors.empty() || options.start == Start::anchors, "--anchors excludes --init random");
  detail::require(fit.topics.size() < 2 || !fit.document_graph,
                  "--document-graph needs every document, so none can be held out to compare sizes");
  detail::require(!is_online || !fit.document_graph,
                  "--document-graph needs all of Theta, which online training does not keep");
  detail::require(!fit.select_topics || (!is_online && !options.thetaless),
                  "--select-topics needs Theta as a kept parameter, so it cannot be online or thetaless");
}

/// Makes a usage error of whatever `check` refuses.
template <class Check>
void check_usage(const Check& check) {
  try {
    check();
  } catch (const Error& error) {
    throw UsageError(error.what());
  }
}

/// Whatever went otherwise than the user might assume.
void print_notes(std::ostream& log, const FitOptions& options, const FitReport& report, bool drops_unused) {
  const auto note = [&](bool applies, const auto&... parts) {
    if (applies) {
      log << "note: " << detail::concat(parts...) << '\n';
    }
  };
  note(report.rounded_counts, "some counts are fractional, so anchors were found from counts rounded up");
  note(options.start == Start::anchors && report.random_topics > 0, "the data support ", report.anchors.size(),
       " anchors, so ", report.random_topics, " of the ", options.topics, " topics started at random");
  note(report.singular_recovery, "the original Recover's system was singular, so it took the least-squares solution");
  note(report.empty_documents > 0, "empty documents: ", report.empty_documents);
  note(!options.passes && report.stop_reason == StopReason::pass_limit, "the perplexity had not settled after ",
       report.passes.size(), " passes");
  const auto unused = std::ranges::count(report.topic_shares, 0.0);
  note(unused > 0, "no document uses ", unused, " of the ", options.topics, " topics",
       drops_unused ? ", so they were dropped" : "");
  if (!report.passes.empty()) {
    const PassReport& last = report.passes.back();
    note(last.emptied_topics + last.emptied_documents > 0, "the regularizers emptied ", last.emptied_topics,
         " topics and ", last.emptied_documents, " documents, which were left unregularized");
    note(last.zero_probabilities > 0,
         "words of probability 0 in their document, which EM skipped: ", last.zero_probabilities);
  }
}

/// Fits each size to nine tenths of the documents, prints how it scores, and returns the size of least perplexity on
/// the other tenth.
Index best_size(const Corpus<>& corpus, std::vector<Index> sizes, FitOptions options,
                const detail::FitExtras<float>& extras, Progress& progress, std::ostream& out) {
  const auto split = split_documents(corpus, {.seed = options.seed});
  detail::require(split.train.nonzeros() > 0 && std::ranges::max(split.test.lengths()) >= 2,
                  "there are too few documents to hold some out and compare sizes");
  std::ranges::sort(sizes);
  sizes.erase(std::ranges::unique(sizes).begin(), sizes.end());
  std::vector<Json> table;
  for (const Index size : sizes) {
    progress.say("trying ", size, " topics");
    options.topics = size;
    const Model<> model = detail::fit(split.train, options, extras);
    table.push_back({{"topics", size},
                     {"held_out_perplexity", perplexity(model, split.test, options.execution).value},
                     {"coherence", npmi(model, split.train).mean},
                     {"diversity", diversity(model)}});
  }
  const auto best =
      std::ranges::min_element(table, {}, [](const Json& row) { return row["held_out_perplexity"].get<double>(); });
  const Index size = detail::at(sizes, best - table.begin());
  print_table(out, table);
  out << "keeping " << size << " topics, fitted again to all the documents\n\n";
  return size;
}

void check_outputs(const Arguments& arguments) {
  check_output(arguments, arguments.out);
  if (!arguments.report.empty()) {
    check_output(arguments, arguments.report);
    if (std::filesystem::weakly_canonical(std::filesystem::absolute(arguments.report)) ==
        std::filesystem::weakly_canonical(std::filesystem::absolute(arguments.out))) {
      throw UsageError("--out and --report name the same file");
    }
  }
}

}  // namespace

void fit_command(const Arguments& arguments, Console console) {
  const FitArguments& flags = arguments.fit;
  const std::optional<Model<>> previous = flags.update.empty() ? std::nullopt : std::optional(read_model(flags.update));
  FitOptions options = options_of(arguments, previous);
  check_usage([&] { check_flags(flags, options); });
  const RegularizerFlags regularizer_flags(flags, options.topics);
  check_outputs(arguments);

  Progress progress(console, arguments.quiet, options.passes);
  const Corpus<> corpus = previous ? read_in_words_of(*previous, arguments.corpus, console.log)
                                   : read_corpus(arguments.corpus, console.log);
  progress.say("read ", corpus.documents(), " documents, ", corpus.words(), " words, ",
               tokens_value(corpus.tokens()).dump(), " tokens");
  if (!flags.anchors.empty()) {
    options.anchors = read_anchors(flags.anchors, corpus.vocabulary(), corpus.words());
  }

  detail::FitExtras<float> extras;
  extras.policies.add(regularizer_flags.build(corpus, options.execution));
  if (flags.loss_power != 1) {
    extras.policies.add(LogPowerLoss{flags.loss_power});
  }
  check_usage([&] { detail::check(extras.policies, corpus.words(), options); });
  if (flags.topics.size() > 1) {
    detail::require_training_memory<float>(corpus.documents(), corpus.words(), std::ranges::max(flags.topics),
                                           options.execution);
    options.topics = best_size(corpus, flags.topics, options, extras, progress, console.out);
  }

  extras.add(progress);
  const Model<> fitted =
      previous ? detail::refine_online(corpus, *previous, options, extras) : detail::fit(corpus, options, extras);
  const Model<> model = flags.select_topics ? fitted.without_unused_topics() : fitted;
  save_model(arguments.out, model);

  const FitReport& report = fitted.report();
  if (progress.was_interrupted()) {
    throw Interrupted(
        detail::concat("interrupted; saved ", arguments.out, " as it was after pass ", report.passes.size()));
  }
  if (!previous && report.recovered_words > 0) {
    progress.say("recovery had met its tolerance for ", report.converged_words, " of ", report.recovered_words,
                 " words; EM does the rest");
  }
  progress.say("saved ", detail::printable(arguments.out), " after ", report.passes.size(), " passes");
  print_notes(console.log, options, report, flags.select_topics.has_value());
  print_topics(console.out, model, arguments.top);
  if (!arguments.report.empty()) {
    write_report_file(arguments.report, model, corpus, arguments);
    progress.say("wrote ", detail::printable(arguments.report));
  }
}

}  // namespace kedge::cli
