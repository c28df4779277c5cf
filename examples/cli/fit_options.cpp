#include "fit_options.hpp"

#include <map>

#include "guide_flags.hpp"

namespace kedge::cli {
namespace {

template <class Enum>
Enum choose(const std::string& name, const std::map<std::string, Enum>& choices) {
  return choices.at(name);
}

std::optional<Pruning> pruning_of(const FitArguments& fit) {
  if (fit.prune.empty() || fit.prune == "none") {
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
  return !fit.select_topics.empty() ? fit.passes.value_or(200) : fit.passes;
}

/// The flags that make functors, of which a checkpoint knows only the names.
std::string functor_flags(const FitArguments& fit) {
  std::string flags = concat(std::hexfloat, fit.loss_power);
  for (const auto* values : {&fit.smooth_phi, &fit.sparse_phi, &fit.smooth_theta, &fit.sparse_theta, &fit.decorrelation,
                             &fit.coherence, &fit.document_graph, &fit.select_topics, &fit.balance_labels,
                             &fit.specified_sparsity, &fit.biterms, &fit.smooth_time, &fit.net_plsa, &fit.repel}) {
    flags += ';';
    for (const std::string& value : *values) {
      flags.append(value).append(" ");
    }
  }
  return flags;
}

/// The library's table says what training cannot combine. These are the flags that only the command has.
void check_own_flags(const Arguments& arguments, const FitOptions& options) {
  const FitArguments& fit = arguments.fit;
  const auto needs_whole = [&](bool is_given, const char* flag, const char* what) {
    require(!is_given || !(arguments.stream || fit.mpi), flag, " needs ", what, " in one memory, which ",
            fit.mpi ? "--mpi" : "--stream", " does not give");
  };
  needs_whole(!fit.coherence.empty() && fit.word_pairs.empty(), "--coherence", "the documents for its word graph");
  needs_whole(!fit.biterms.empty() && fit.word_pairs.empty(), "--biterms without --word-pairs", "the documents");
  needs_whole(!arguments.report.empty(), "--report", "the documents and Theta");
  require(arguments.scratch.empty() || arguments.stream || fit.mpi, "--scratch needs --stream or --mpi");
  require(fit.compares_sizes() || (fit.choose_by.empty() && !fit.keep_sizes),
          "--choose-by and --keep-sizes need several sizes in --topics, or auto");
  require(!fit.keep_sizes || arguments.out != standard_stream,
          "--keep-sizes names its files after --out, which cannot be -");
  const bool has_categories = !options.categories.empty() || !options.categories_from.empty();
  require(!options.upper_levels.empty() || !fit.parent.empty() || has_categories ||
              (!fit.parent_weight && fit.hierarchy_sparsing == 0),
          "--parent-weight and --hierarchy-sparsing need --levels or --parent, or categories");
}

void check_training_options(const FitArguments& fit, FitOptions options, const std::optional<Model<>>& earlier) {
  if (earlier && !fit.update.empty()) {
    options.topics -= fit.add_topics;  // they join the model before the update
    check_options(*earlier, options);
  } else {
    check_options(options);
  }
}

Index topics_of(const FitArguments& fit, const std::optional<Model<>>& earlier) {
  if (fit.levels.size() > 1 && std::count(fit.levels.begin(), fit.levels.end() - 1, 0) > 0) {
    throw UsageError("only the last of --levels can be auto");
  }
  if (!fit.levels.empty() && !fit.is_size_automatic()) {
    return fit.levels.back();
  }
  const bool is_coding = fit.update.empty() && (!fit.guides.categories.empty() || !fit.guides.categories_from.empty() ||
                                                (earlier && has_categories(*earlier)));
  if (is_coding && !fit.is_size_automatic()) {
    return fit.topics.empty() ? 0 : fit.topics.front();
  }
  if (!earlier && fit.topics.empty() && fit.levels.empty()) {
    throw UsageError("--topics is required, or else --categories or --categories-from");
  }
  const Index old = earlier ? earlier->topics() : 0;
  if (fit.is_size_automatic()) {
    return std::max<Index>(old, 2);
  }
  if (std::ranges::count(fit.topics, 0) > 0) {
    throw UsageError("--topics is auto, or numbers, but not both");
  }
  const Index topics = fit.topics.empty() ? old + fit.add_topics : std::ranges::min(fit.topics);
  if (topics < old) {
    throw UsageError("--like keeps all " + std::to_string(old) + " topics of the model, so --topics cannot be " +
                     std::to_string(topics));
  }
  return topics;
}

/// The weights and levels that were not given again.
void inherit(FitOptions& options, const FitOptions& like, const FitArguments& fit) {
  options.modality_weights = fit.weights.empty() ? like.modality_weights : options.modality_weights;
  options.transaction_weights.merge(TransactionWeights(like.transaction_weights));
  if (fit.levels.empty() && fit.parent.empty()) {
    options.upper_levels = like.upper_levels;
  }
  if (std::ranges::equal(options.upper_levels, like.upper_levels, std::greater_equal())) {
    options.upper_guides = like.upper_guides;
  }
}

void check_succession_flags(const FitArguments& fit) {
  if (!fit.like.empty() && !fit.select_topics.empty()) {
    throw UsageError("--select-topics drops topics and renumbers the rest, but --like keeps their numbers");
  }
  if (fit.mpi && (fit.add_words || fit.add_topics > 0)) {
    throw UsageError("--add-words and --add-topics need all the documents, of which each rank of --mpi has a share");
  }
}

}  // namespace

FitOptions options_of(const Arguments& arguments, const std::optional<Model<>>& earlier) {
  const FitArguments& fit = arguments.fit;
  check_succession_flags(fit);
  const bool is_update = !fit.update.empty();
  const bool is_online = fit.online || fit.batch_size || is_update;
  const FitOptions like = earlier && !is_update ? options_like(*earlier) : FitOptions();
  FitOptions options{
      .topics = topics_of(fit, earlier),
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
      .thetaless = fit.thetaless.value_or(earlier && earlier->report().thetaless),
      .diagnose = fit.diagnostics,
      .batch_size = is_online ? fit.batch_size.value_or(OnlineOptions().batch_size) : 0,
      .pruning = pruning_of(fit),
      .guides = like.guides,
      .modality_weights = weights_of(fit.weights, false),
      .checkpoint = {fit.checkpoint, fit.checkpoint_every, functor_flags(fit)},
      .leave_one_out = fit.plain_em ? std::optional(false) : std::nullopt,
      .seen_tokens = fit.seen_tokens,
      .relative_modality_weights = weights_of(fit.weights, true),
      .one_topic = fit.one_topic.value_or(earlier && earlier->inference().one_topic),
      .shortlist = fit.shortlist,
      .dealt_batches = fit.deal,
      .covariates = fit.covariates,
      .dates = like.dates,
      .upper_levels = {fit.levels.begin(), fit.levels.end() - (fit.levels.empty() ? 0 : 1)},
      .parent_weight = fit.parent_weight.value_or(FitOptions().parent_weight),
      .hierarchy_sparsing = fit.hierarchy_sparsing,
      .transaction_weights = named_weights(fit.transaction_weights, "--transaction-weight", "TYPE"),
      .hidden_guides = like.hidden_guides,
      .tags = fit.update.empty() ? fit.saved_flags : SavedFlags(),
      .tolerance = fit.tolerance,
      .categories = like.categories,
      .categories_from = fit.guides.categories_from};
  inherit(options, like, fit);
  add_guides(fit.guides, options);
  options.checkpoint.tag += concat(arguments.neighbours.method, arguments.neighbours.window.value_or(0));
  if (fit.is_size_automatic()) {
    options.topics = std::max({options.topics, std::ssize(options.guides),
                               options.upper_levels.empty() ? 0 : options.upper_levels.back() + 1});
  }
  check_usage([&] {
    check_training_options(fit, options, earlier);
    check_own_flags(arguments, options);
  });
  return options;
}

Circumstances circumstances_of(const Arguments& arguments) {
  const FitArguments& fit = arguments.fit;
  const bool is_by_perplexity = fit.choose_by.empty() ? !fit.is_size_automatic() : fit.choose_by == "perplexity";
  const SizeRule rule = is_by_perplexity ? SizeRule::perplexity : SizeRule::readability;
  return {.is_update = !fit.update.empty(),
          .is_streamed = arguments.stream,
          .has_ranks = fit.mpi,
          .has_parent = !fit.parent.empty(),
          .has_transactions = arguments.corpus.text.sentences == true,
          .size_rule = fit.compares_sizes() ? std::optional(rule) : std::nullopt};
}

}  // namespace kedge::cli
