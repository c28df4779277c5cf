#include <CLI/CLI.hpp>

#include <algorithm>
#include <limits>
#include <map>
#include <new>

#include "commands.hpp"
#include "numbers.hpp"

namespace kedge::cli {
namespace {

constexpr int bad_data = 1;
constexpr int bad_usage = 2;
constexpr int interrupted = 130;

template <class T>
CLI::Validator within(T least, T most) {
  const auto check = [=](std::string& text) -> std::string {
    try {
      [[maybe_unused]] const T value = parse_number(text, least, most);
      if constexpr (std::is_integral_v<T>) {
        text = std::to_string(value);
      }
      return {};
    } catch (const UsageError& error) {
      return error.what();
    }
  };
  return {check, ""};
}

/// An empty name, as from an unset shell variable, would otherwise pass for no file.
CLI::Option* add_file(CLI::App& command, const char* flag, std::string& path, const char* help) {
  return command.add_option(flag, path, help)->type_name("FILE")->check([](const std::string& name) {
    return name.empty() ? "the name is empty" : "";
  });
}

CLI::Option* add_choice(CLI::App& command, const char* flag, std::string& value,
                        const std::vector<std::string>& choices, const char* help) {
  return command.add_option(flag, value, help)->check(CLI::IsMember(choices))->capture_default_str();
}

CLI::Option* add_corpus(CLI::App& command, CorpusArguments& corpus) {
  CLI::Option* path =
      command.add_option("CORPUS", corpus.path, "A file, perhaps .gz, or a folder of text files")->required();
  command.option_defaults()->group("Reading CORPUS");
  add_choice(command, "--format", corpus.format, {"uci", "ldac", "mm", "svmlight", "vw", "mallet", "text", "csv"},
             "By default it follows from the file's name");
  add_file(command, "--vocab", corpus.vocabulary, "The words, one a line, for a format that holds only ids");
  command.add_option("--first-id", corpus.first_id, "ldac, svmlight: the id of the first word, 0 or 1")
      ->transform(within(0, 1));
  command.add_flag("--transposed", corpus.transposed, "mm: rows are words, not documents");
  command.add_option("--modality", corpus.modality, "vw: read only this modality");
  command.add_option("--text-column", corpus.table.text, "csv: the column with the text; may be repeated")
      ->allow_extra_args(false);
  command.add_option("--name-column", corpus.table.name, "csv: the column that names each document");
  command.add_option("--label-column", corpus.table.label, "csv: the column with its label");
  add_choice(command, "--quotes", corpus.table.quotes, {"on", "off"},
             "csv: whether quotes enclose cells, or are just text");
  command.add_option("--encoding", corpus.text.encoding, "text, csv, mallet: such as windows-1251 (default: UTF-8)");
  command.option_defaults()->group("Options");
  return path;
}

/// For the commands that have no model to choose the words.
void add_word_choice(CLI::App& command, CorpusArguments& corpus) {
  constexpr int most = std::numeric_limits<int>::max();
  command.option_defaults()->group("Choosing words");
  command
      .add_option("--stop-words", corpus.text.stop_words, "In place of the English and Russian list; may be repeated")
      ->type_name("FILE|default|none")
      ->allow_extra_args(false);
  command.add_option("--min-length", corpus.text.min_length, "Drop shorter words (default: 2)")
      ->transform(within(1, 1000));
  command.add_flag("--keep-case", corpus.text.keep_case, "Do not fold case");
  command.add_flag("--keep-numbers", corpus.text.keep_numbers, "Keep tokens without a letter");
  command.add_option("--min-df", corpus.filter.min_documents, "Drop words in fewer documents (raw text: up to 5)")
      ->transform(within(1, most));
  command.add_option("--max-df", corpus.filter.max_share, "Drop words in more than this share of them (raw text: 0.5)")
      ->transform(within(1e-9, 1.0));
  command.add_option("--max-words", corpus.filter.max_words, "Keep only this many (raw text: 50000)")
      ->transform(within(1, most));
  command.option_defaults()->group("Options");
}

void add_model(CLI::App& command, Arguments& arguments) {
  command.add_option("MODEL", arguments.model, "A file saved by kedge fit")->required();
}

void add_execution(CLI::App& command, Execution& execution) {
  command.add_option("--threads", execution.threads, "The result is the same at any count (default: all cores)")
      ->transform(within(0, detail::max_threads));
  static const std::map<std::string, Kernels> kernels{
      {"best", Kernels::best}, {"portable", Kernels::portable}, {"avx2", Kernels::avx2}, {"avx512", Kernels::avx512}};
  command
      .add_option_function<std::string>(
          "--kernels", [&execution](const std::string& name) { execution.kernels = kernels.at(name); },
          "Force a set of vector kernels")
      ->check(CLI::IsMember(kernels));
  command.add_option("--max-memory", execution.max_memory_gib, "Refuse work that needs more GiB than this")
      ->transform(within(0.001, 1e6))
      ->capture_default_str();
}

void add_top(CLI::App& command, Arguments& arguments, std::ptrdiff_t least) {
  command.add_option("--top", arguments.top, "Words for each topic")
      ->transform(within<std::ptrdiff_t>(least, std::numeric_limits<int>::max()))
      ->capture_default_str();
}

void add_json(CLI::App& command, Arguments& arguments) { command.add_flag("--json", arguments.json, "Print JSON"); }

CLI::Option* add_matrix_file(CLI::App& command, Arguments& arguments, const char* flag, const char* help) {
  command.add_flag("--no-labels", arguments.no_labels, "Write only numbers to a .tsv");
  return command.add_option(flag, arguments.out, help)->required()->type_name("FILE.npy|FILE.tsv");
}

void add_score(CLI::App& command, Arguments& arguments) {
  ScoreArguments& score = arguments.score;
  add_model(command, arguments);
  add_corpus(command, arguments.corpus);
  add_top(command, arguments, 2);
  command.add_option("--top-documents", score.top_documents, "List this many documents for each topic")
      ->transform(within(1, std::numeric_limits<int>::max()));
  command.add_flag("--uniqueness", score.uniqueness, "Test whether no other topics give the same probabilities");
  command.add_flag("--topic-matrix", score.topic_matrix, "Show how often each two topics share a document");
  command.add_option("--restarts", score.restarts, "Measure instability against fits with other seeds")
      ->type_name("MODEL");
  add_json(command, arguments);
  add_execution(command, arguments.execution);
}

void add_start_flags(CLI::App& group, FitArguments& fit) {
  add_choice(group, "--init", fit.init, {"anchors", "random"}, "Where EM starts");
  add_file(group, "--anchors", fit.anchors,
           "Your own anchors: a line of one or more words for each of the first topics");
  add_choice(group, "--rectify", fit.rectify, {"none", "low-rank", "dense"}, "Rectify the co-occurrence first; slow");
  add_choice(group, "--recovery", fit.recovery, {"l2", "kl", "original"},
             "How topics are recovered from anchors; kl is much slower");
  group.add_flag("--learn-prior", fit.learn_prior, "Choose the smoothing of Theta by likelihood");
}

void add_em_flags(CLI::App& group, FitArguments& fit) {
  group.add_option("--passes", fit.passes, "Passes of EM (default: until the perplexity settles)")
      ->transform(within(0, most_passes));
  group.add_option("--fast-passes", fit.fast_passes, "Use the fast E-step in this many first passes")
      ->transform(within(0, most_passes));
  CLI::Option* loss =
      group.add_option("--loss-power", fit.loss_power, "Minimise |ln p(w|d)| to this power; 1 is the likelihood")
          ->transform(within(0.01, 10.0));
  add_choice(group, "--m-step", fit.m_step, {"standard", "unbiased", "gradient"}, "How regularizers enter");
  group.add_flag("--thetaless", fit.thetaless, "Fit Phi so that a new document needs only one step")->excludes(loss);
  group.add_flag("--online", fit.online, "Update Phi after each batch of documents");
  group.add_option("--batch-size", fit.batch_size, "Documents in a batch; implies --online (default: 1000)")
      ->transform(within(1, std::numeric_limits<int>::max()));
  group.add_flag("--diagnostics", fit.diagnostics, "Show L + R and the convergence conditions for each pass");
}

void add_regularizer_flags(CLI::App& group, FitArguments& fit) {
  const auto add = [&](const char* flag, std::optional<std::string>& value, const char* help) {
    return group.add_option(flag, value, help)->type_name("TAU");
  };
  add("--smooth-phi", fit.smooth_phi, "Add TAU tokens of each word to each topic (default: 0.01)");
  add("--sparse-phi", fit.sparse_phi, "Take TAU tokens away instead; try 0.1")->excludes("--smooth-phi");
  add("--smooth-theta", fit.smooth_theta, "Add TAU tokens of each topic to each document (default: 0.1)");
  add("--sparse-theta", fit.sparse_theta, "Take TAU tokens away instead; try 0.1")->excludes("--smooth-theta");
  add("--decorrelation", fit.decorrelation, "Push topics apart; try 0.05,relative");
  add("--coherence", fit.coherence, "Draw words that co-occur into the same topics; try 0.05,relative");
  add("--select-topics", fit.select_topics, "Drop small topics; try 0.2 with too many topics");
  CLI::Option* graph = add("--document-graph", fit.document_graph, "Give linked documents like topics; try 10");
  graph->needs(
      add_file(group, "--links", fit.links, "A line 'document document [weight]' for each link, with numbers from 1")
          ->needs(graph));
}

void add_pruning_flags(CLI::App& group, FitArguments& fit) {
  CLI::Option* prune = add_choice(group, "--prune", fit.prune, {"limited", "percentile", "naive"},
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

void add_fit(CLI::App& command, Arguments& arguments) {
  FitArguments& fit = arguments.fit;
  add_corpus(command, arguments.corpus);
  add_word_choice(command, arguments.corpus);
  command.add_option("--topics", fit.topics, "The number of topics; of several, as in 10,20,50, the best is kept")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->transform(within(1, most_topics));
  command.add_option("--out", arguments.out, "Where to save the model")->required()->type_name("MODEL");
  CLI::Option* update =
      add_file(command, "--update", fit.update, "Go on from this model, online, with CORPUS as new documents")
          ->excludes("--topics");
  add_file(command, "--report", arguments.report, "Also write the HTML report");
  command.add_option("--seed", fit.seed)
      ->transform(within<std::uint64_t>(0, std::numeric_limits<std::uint64_t>::max()))
      ->capture_default_str();
  add_top(command, arguments, 1);
  command.add_flag("--quiet", arguments.quiet, "Show no progress");
  add_execution(command, arguments.execution);

  const auto add_group = [&](const char* title, void (*add_flags)(CLI::App&, FitArguments&)) {
    command.option_defaults()->group(title);
    add_flags(command, fit);
  };
  add_group("The start", add_start_flags);
  for (CLI::Option* option : command.get_options([](CLI::Option* each) { return each->get_group() == "The start"; })) {
    option->excludes(update);
  }
  add_group("EM", add_em_flags);
  add_group("Regularizers, each TAU[,relative][,from=PASS][,full=PASS][,topics=0-4+7]", add_regularizer_flags);
  add_group("Pruning", add_pruning_flags);
}

void add_commands(CLI::App& app, Arguments& arguments, Console console) {
  const auto add = [&](const char* name, const char* help, const char* example, auto* action) -> CLI::App& {
    return *app.add_subcommand(name, help)
                ->footer(std::string("Example:\n  kedge ") + name + ' ' + example)
                ->callback([&arguments, console, action] { action(arguments, console); });
  };

  add_fit(add("fit", "Find topics, save the model and show them",
              "docword.kos.txt --vocab vocab.kos.txt --topics 30 --out model.kedge\n"
              "  kedge fit reviews.csv --text-column review --topics 10,20,50 --out model.kedge --report topics.html\n"
              "  kedge fit letters/ --encoding windows-1252 --topics 20 --out model.kedge",
              fit_command),
          arguments);

  CLI::App& info = add("info", "Show the size of a corpus", "docword.kos.txt --json", info_command);
  add_corpus(info, arguments.corpus);
  add_word_choice(info, arguments.corpus);
  add_json(info, arguments);

  CLI::App& topics = add("topics", "Show each topic's top words", "model.kedge --top 20", topics_command);
  add_model(topics, arguments);
  add_top(topics, arguments, 1);
  add_json(topics, arguments);
  topics.add_flag("--anchors", arguments.show_anchors, "Show the anchors instead, as fit --anchors reads them")
      ->excludes("--json");

  CLI::App& exporter =
      add("export", "Write Phi, p(word | topic), or the input of pyLDAvis",
          "model.kedge --phi phi.npy\n  kedge export model.kedge speeches.txt --ldavis topics.json", export_command);
  add_model(exporter, arguments);
  add_matrix_file(exporter, arguments, "--phi", "A row for each word and a column for each topic")->required(false);
  CLI::Option* corpus = add_corpus(exporter, arguments.corpus)->required(false);
  corpus->needs(
      add_file(exporter, "--ldavis", arguments.ldavis, "The arguments of pyLDAvis.prepare, as JSON")->needs(corpus));

  CLI::App& transform = add("transform", "Write Theta, p(topic | document), for any documents",
                            "model.kedge docword.new.txt --out theta.tsv", transform_command);
  add_model(transform, arguments);
  add_corpus(transform, arguments.corpus);
  add_matrix_file(transform, arguments, "--out", "A row for each document and a column for each topic");
  add_execution(transform, arguments.execution);

  add_score(add("score", "Score a model on a corpus, best one that it was not fitted to",
                "model.kedge docword.test.txt --json", score_command),
            arguments);

  CLI::App& reporter = add("report", "Write one HTML page to explore the topics",
                           "model.kedge speeches.txt --out topics.html", report_command);
  add_model(reporter, arguments);
  add_corpus(reporter, arguments.corpus);
  add_file(reporter, "--out", arguments.out, "The page")->required();
  reporter.add_option("--title", arguments.title, "By default, the corpus's name");
  add_execution(reporter, arguments.execution);

  CLI::App& convert = add("convert", "Write a corpus in another format",
                          "speeches.txt --to uci --out docword.speeches.txt.gz", convert_command);
  add_corpus(convert, arguments.corpus);
  add_word_choice(convert, arguments.corpus);
  add_choice(convert, "--to", arguments.to, {"uci", "ldac", "mm", "svmlight", "vw"}, "The format to write")->required();
  add_file(convert, "--out", arguments.out, "The new file; its words go to FILE.vocab if it has no place for them")
      ->required();
}

int report(Console console, const std::string& message, int status) {
  console.log << "kedge: " << detail::printable(message) << (status == bad_usage ? " (see --help)\n" : "\n");
  return status;
}

}  // namespace

int run(std::vector<std::string> words, Console console) {
  Arguments arguments;
  CLI::App app("Topic modelling by anchor words and regularized EM.", "kedge");
  try {
    app.set_version_flag("--version", "kedge " KEDGE_VERSION_TEXT);
    app.require_subcommand(0, 1);
    add_commands(app, arguments, console);
    std::ranges::reverse(words);  // as CLI11 wants them
    app.parse(words);
    if (app.get_subcommands().empty()) {
      console.log << app.help();
      return bad_usage;
    }
    return console.out.flush() ? 0 : report(console, "cannot write to standard output", bad_data);
  } catch (const CLI::Success& request) {
    return app.exit(request, console.out, console.log);
  } catch (const CLI::ParseError& error) {
    return report(console, error.what(), bad_usage);
  } catch (const UsageError& error) {
    return report(console, error.what(), bad_usage);
  } catch (const Interrupted& interruption) {
    return report(console, interruption.what(), interrupted);
  } catch (const std::bad_alloc&) {
    return report(console, "out of memory", bad_data);
  } catch (const std::exception& error) {
    return report(console, error.what(), bad_data);
  }
}

}  // namespace kedge::cli
