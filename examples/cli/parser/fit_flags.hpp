#pragma once

#include "parser/effect_flags.hpp"
#include "parser/saved_flags.hpp"

namespace kedge::cli {

inline void add_start_flags(CLI::App& group, FitArguments& fit) {
  add_choice(group, "--init", fit.init, {"anchors", "random"}, "Where EM starts");
  add_file(group, "--anchors", fit.anchors,
           "Your own anchors: a line of one or more words for each of the first topics");
  add_choice(group, "--rectify", fit.rectify, {"none", "low-rank", "dense"}, "Rectify the co-occurrence first; slow");
  add_choice(group, "--recovery", fit.recovery, {"l2", "kl", "original"},
             "How topics are recovered from anchors; kl is much slower");
  group.add_flag("--learn-prior", fit.learn_prior, "Choose the smoothing of Theta by likelihood");
}

inline void add_guide_flags(CLI::App& group, FitArguments& fit) {
  GuideArguments& guides = fit.guides;
  CLI::Option* file = add_file(group, "--guides", guides.file, "A line 'name: seed words' for each of the first topics")
                          ->excludes("--anchors");
  group.add_option("--seed-strength", guides.seed_strength, "How firmly seed words keep to their topic, from 0 to 1")
      ->transform(within(0.0, 1.0))
      ->capture_default_str()
      ->needs(file);
  CLI::Option* freeze =
      add_file(group, "--freeze", guides.freeze, "Keep this model's topics as they are, and find others beside them")
          ->type_name("MODEL")
          ->excludes("--anchors");
  group.add_option("--freeze-topics", guides.freeze_topics, "Only these of them, as in 0-4+7")->needs(freeze);
  group.add_option("--background", guides.background, "So many of the topics take the words that all documents share")
      ->transform(within(1, most_topics))
      ->excludes("--anchors");
}

inline void add_category_flags(CLI::App& group, FitArguments& fit) {
  add_file(group, "--categories", fit.guides.categories,
           "In place of --topics: code the documents into these; a line 'name: seed words' for each");
  group
      .add_option("--categories-from", fit.guides.categories_from,
                  "Learn the categories from this column, which is blank where there is no label")
      ->type_name("COLUMN");
}

/// Takes a number of topics, or "auto" as 0.
inline CLI::Validator size_or_auto() {
  const auto read = [is_number = within(1, most_topics)](std::string& text) {
    const bool is_automatic = text == "auto";
    text = is_automatic ? "0" : text;
    return is_automatic ? std::string() : is_number(text);
  };
  return {read, ""};
}

inline void add_level_flags(CLI::App& group, FitArguments& fit) {
  group.add_option("--levels", fit.levels, "In place of --topics: a hierarchy of these sizes, as in 5,25 or 5,auto")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->type_name("INT|auto")
      ->transform(size_or_auto())
      ->excludes("--topics", "--update");
  add_file(group, "--parent", fit.parent, "Fit the topics as children of this model's")
      ->type_name("MODEL")
      ->excludes("--update");
  group.add_option("--parent-weight", fit.parent_weight, "What the parents weigh against the corpus (default: 0.3)")
      ->transform(within(0.0, 1e6));
  group.add_option("--hierarchy-sparsing", fit.hierarchy_sparsing, "Leave each topic fewer parents; try 1")
      ->transform(within(0.0, 1e6));
}

inline void add_scale_flags(CLI::App& group, FitArguments& fit) {
  group.add_flag("--mpi", fit.mpi, "Share the documents among the ranks of mpirun");
  CLI::Option* checkpoint =
      add_file(group, "--checkpoint", fit.checkpoint, "Save progress here, and go on from it if it exists");
  group.add_option("--checkpoint-every", fit.checkpoint_every, "Passes between saves (default: 1)")
      ->transform(within(1, most_passes))
      ->needs(checkpoint);
}

inline void add_em_flags(CLI::App& group, FitArguments& fit) {
  group.add_option("--passes", fit.passes, "Passes of EM (default: until they gain little)")
      ->transform(within(0, most_passes));
  group.add_option("--tolerance", fit.tolerance, "Stop when a pass gains less than this share (default: by the sizes)")
      ->transform(within(0.0, 1.0));
  add_switch(group, "--one-topic", fit.one_topic, "Give each document one topic; for headlines, titles and queries");
  group
      .add_option("--covariate", fit.covariates,
                  "Let this column of metadata shape each document's prior; may be repeated")
      ->type_name("COLUMN")
      ->allow_extra_args(false);
  group.add_flag("--plain-em", fit.plain_em, "Do not leave each token out of the counts that decide its topic");
  group
      .add_option("--shortlist", fit.shortlist,
                  "Topics that a pass tries for a word; 0 for all (default: by the sizes)")
      ->transform(within(0, most_topics));
  group.add_option("--deal", fit.deal, "Random batches to train on; 0 for whole passes (default: by the sizes)")
      ->transform(within(0, most_passes));
  group.add_option("--fast-passes", fit.fast_passes, "Use the fast E-step in this many first passes")
      ->transform(within(0, most_passes));
  group.add_option("--loss-power", fit.loss_power, "Minimise |ln p(w|d)| to this power; 1 is the likelihood")
      ->transform(within(0.01, 10.0));
  add_choice(group, "--m-step", fit.m_step, {"standard", "unbiased", "gradient"}, "How regularizers enter");
  add_switch(group, "--thetaless", fit.thetaless, "Fit Phi so that a new document needs only one step");
  group.add_flag("--online", fit.online, "Update Phi after each batch of documents");
  group.add_option("--batch-size", fit.batch_size, "Documents in a batch; implies --online (default: 1000)")
      ->transform(within(1, std::numeric_limits<int>::max()));
  group
      .add_option("--weight", fit.weights,
                  "Multiply a modality's counts, or with ,relative make them this share of the main one's")
      ->type_name("MODALITY=WEIGHT")
      ->allow_extra_args(false);
  group.add_option("--transaction-weight", fit.transaction_weights, "Multiply the counts of a type of transaction")
      ->type_name("TYPE=WEIGHT")
      ->allow_extra_args(false);
  group.add_flag("--diagnostics", fit.diagnostics, "Show L + R and the convergence conditions for each pass");
}

inline void add_regularizer_flags(CLI::App& group, FitArguments& fit) {
  const auto add = [&](const char* flag, std::vector<std::string>& values, const char* help) {
    return group.add_option(flag, values, help)->type_name("TAU")->allow_extra_args(false);
  };
  add("--smooth-phi", fit.smooth_phi, "Add TAU tokens of each word to each topic (plain EM: 0.01)");
  add("--sparse-phi", fit.sparse_phi, "Take TAU tokens away instead; try 0.1");
  add("--smooth-theta", fit.smooth_theta, "Add TAU tokens of each topic to each document (plain EM: 0.1)");
  add("--sparse-theta", fit.sparse_theta, "Take TAU tokens away instead; try 0.1");
  add("--decorrelation", fit.decorrelation, "Push topics apart; try 0.05,relative");
  add("--coherence", fit.coherence, "Draw words that co-occur into the same topics; try 0.05,relative");
  add("--select-topics", fit.select_topics, "Drop small topics; try 0.2 with too many topics");
  CLI::Option* graph = add("--document-graph", fit.document_graph, "Give linked documents like topics; try 10");
  graph->needs(
      add_file(group, "--links", fit.links, "A line 'document document [weight]' for each link, with numbers from 1")
          ->needs(graph));
  add("--balance-labels", fit.balance_labels, "Add TAU tokens to each label; try 1,relative,modality=NAME");
  add("--specified-sparsity", fit.specified_sparsity,
      "Cut all but each topic's largest counts; try 1,most=1000. Also takes mass=SHARE and per-word");
  add("--biterms", fit.biterms, "Explain pairs of words too, each by one topic; try 0.25,relative");
  add_file(group, "--word-pairs", fit.word_pairs,
           "A line 'word word [weight]' for each pair of --biterms or --coherence (default: the corpus's own)");
  add("--smooth-time", fit.smooth_time, "Even out topics over time stamps; try 0.1,relative,modality=NAME");
  CLI::Option* net = add("--net-plsa", fit.net_plsa, "Give linked authors like topics; try 0.1,relative,modality=NAME");
  net->needs(add_file(group, "--edges", fit.edges, "A line 'name name [weight]' for each link")->needs(net));
  CLI::Option* repel =
      add("--repel", fit.repel, "Push topics away from a model's; try 0.1,relative. Also takes squared");
  repel->needs(add_file(group, "--repel-from", fit.repel_from, "That model")->type_name("MODEL")->needs(repel));
  group.add_option("--repel-topics", fit.repel_topics, "Only these of its topics, as in 0-4+7")->needs(repel);
}

inline void add_pruning_flags(CLI::App& group, FitArguments& fit) {
  CLI::Option* prune = add_choice(group, "--prune", fit.prune, {"limited", "percentile", "naive", "none"},
                                  "After EM, zero the entries of Phi that matter least")
                           ->excludes("--smooth-phi");
  group.add_option("--prune-cost", fit.prune_cost, "Entries that cost less always go (default: 1)")
      ->transform(within(0.0, 1e12))
      ->needs(prune);
  group
      .add_option("--prune-percentile", fit.prune_percentile,
                  "Per cent of the others that go in a pass (percentile: 0.5)")
      ->transform(within(0.0, 100.0))
      ->needs(prune);
  group.add_option("--prune-passes", fit.prune_passes, "Passes with pruning (default: 1)")
      ->transform(within(1, most_passes))
      ->needs(prune);
  group.add_flag("--prune-words", fit.prune_words, "Let a word lose all its topics")->needs(prune);
}

inline void add_fit(CLI::App& command, Arguments& arguments) {
  FitArguments& fit = arguments.fit;
  add_corpus(command, arguments.corpus);
  add_word_choice(command, arguments);
  command.add_option("--topics", fit.topics, "How many topics to find; auto chooses, and 10,20,50 keeps the best")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->type_name("INT|auto")
      ->transform(size_or_auto());
  add_choice(command, "--choose-by", fit.choose_by, {"readability", "perplexity"},
             "What is best (default: readability for auto, else perplexity)");
  command.add_flag("--keep-sizes", fit.keep_sizes, "Also save the other sizes' models, as MODEL.10 and so on");
  command.add_option("--out", arguments.out, "Where to save the model")->required()->type_name("MODEL");
  CLI::Option* update =
      add_file(command, "--update", fit.update, "In place of --topics: add CORPUS to what this model has learned")
          ->excludes("--topics");
  command
      .add_option("--seen-tokens", fit.seen_tokens, "The model weighs as much as this many tokens (default: its own)")
      ->transform(within(1e-6, 1e15))
      ->needs(update);
  command.add_flag("--add-words", fit.add_words, "New words that pass the model's filter join it, after the old ones")
      ->needs(update);
  command
      .add_option("--add-topics", fit.add_topics,
                  "Add this many topics and their words, for what the old ones explain badly")
      ->transform(within(0, most_topics))
      ->needs(update);
  CLI::Option* like =
      add_file(command, "--like", fit.like, "Fit anew, with this model's settings, and its topics' numbers and names")
          ->type_name("MODEL")
          ->excludes(update);
  CLI::Option* report = add_file(command, "--report", arguments.report, "Also write a web page to read the topics in");
  command.add_option("--title", arguments.title, "That page's title (default: the corpus's name)")->needs(report);
  command.add_option("--seed", fit.seed, "Another number gives a slightly different fit")
      ->transform(within<std::uint64_t>(0, std::numeric_limits<std::uint64_t>::max()))
      ->capture_default_str();
  add_top(command, arguments, 1);
  add_execution(command, arguments.execution);

  const auto add_group = [&](const char* title, void (*add_flags)(CLI::App&, FitArguments&)) {
    command.option_defaults()->group(title);
    add_flags(command, fit);
  };
  add_group("The start", add_start_flags);
  add_group("Guided topics", add_guide_flags);
  const auto is_of_start = [](CLI::Option* each) {
    return each->get_group() == "The start" || each->get_group() == "Guided topics";
  };
  for (CLI::Option* option : command.get_options(is_of_start)) {
    option->excludes(update);
  }
  like->excludes("--anchors");
  add_group("Your own categories", add_category_flags);
  add_group("Hierarchies", add_level_flags);
  add_group("Training", add_em_flags);
  add_neighbours(command, arguments.neighbours, "Let a token's neighbours sway its topic");
  add_group("Regularizers, each TAU[,relative][,from=PASS][,full=PASS][,topics=0-4+7][,modality=NAME]",
            add_regularizer_flags);
  add_group("Pruning", add_pruning_flags);
  add_group("Large corpora", add_scale_flags);
  add_streaming(command, arguments);
  command.option_defaults()->group("The report");
  add_report_columns(command, arguments);
  arguments.inheriting = [&command, &arguments](const SavedFlags& earlier) {
    return inheriting(command, arguments, earlier);
  };
}

}  // namespace kedge::cli
