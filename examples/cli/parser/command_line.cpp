#include <algorithm>

#include "kedge/version.hpp"
#include "parser/fit_flags.hpp"
#include "parser/help.hpp"
#include "parser/suggestion.hpp"
#include "signals.hpp"

namespace kedge::cli {
namespace {

void add_score(CLI::App& command, Arguments& arguments) {
  ScoreArguments& score = arguments.score;
  add_model(command, arguments);
  add_corpus(command, arguments.corpus);
  add_top(command, arguments, 2);
  command.add_option("--top-documents", score.top_documents, "List this many documents for each topic")
      ->transform(within(1, std::numeric_limits<int>::max()));
  command.add_flag("--windows", score.windows, "Add c_npmi and c_v, the coherence over windows of CORPUS");
  add_file(command, "--reference", score.reference, "Add them over this text instead: a .txt, a .vw or a folder")
      ->excludes("--windows");
  command.get_option("--top")->each([&score](const std::string& text) { score.window_top = std::stol(text); });
  command.add_flag("--uniqueness", score.uniqueness, "Test whether no other topics give the same probabilities");
  command.add_flag("--topic-matrix", score.topic_matrix, "Show how often each two topics share a document");
  command.add_option("--restarts", score.restarts, "Measure instability against fits with other seeds")
      ->type_name("MODEL");
  command.add_option("--target", score.target, "Measure how well this modality, such as labels, is predicted")
      ->type_name("MODALITY");
  command
      .add_option_function<std::string>(
          "--labels", [&score](const std::string& name) { score.labels = name; },
          "Measure how well each document's main topic, and any category, agrees with this column")
      ->type_name("COLUMN");
  add_json(command, arguments);
  add_execution(command, arguments.execution);
}

void add_topics(CLI::App& command, Arguments& arguments) {
  add_model(command, arguments);
  add_top(command, arguments, 1);
  add_json(command, arguments);
  command.add_flag("--anchors", arguments.show_anchors, "Show the anchors instead, as fit --anchors reads them")
      ->excludes("--json");
  CLI::Option* corpus = add_optional_corpus(command, arguments.corpus)->excludes("--anchors");
  command.remove_option(command.get_option("--modality"));
  command.add_option("--modality", arguments.modality, "Show only this modality");
  CLI::Option* out =
      add_file(command, "--out", arguments.out, "Write a sheet of names, shares, words and, with CORPUS, an example")
          ->type_name("FILE.csv")
          ->excludes("--json", "--anchors");
  command.add_option("--topic", arguments.topics, "Show only this topic, by its number or name; may be repeated")
      ->allow_extra_args(false)
      ->excludes(out)
      ->excludes("--anchors");
  command.add_option("--examples", arguments.examples, "Typical documents of CORPUS to show whole, for each topic")
      ->transform(within<std::ptrdiff_t>(1, 10000))
      ->capture_default_str()
      ->needs(corpus)
      ->excludes(out);
  add_threads(command, arguments.execution);
}

void add_edit(CLI::App& command, Arguments& arguments) {
  add_model(command, arguments);
  const auto add = [&](const char* flag, std::vector<std::string>& values, const char* form, const char* help) {
    command.add_option(flag, values, help)->type_name(form)->allow_extra_args(false);
  };
  add("--name", arguments.edits.names, "TOPIC=NAME",
      "Name a topic. All three flags take the old numbers, and may be repeated");
  add("--merge", arguments.edits.merges, "TOPIC+TOPIC", "Make one topic of these");
  add("--drop", arguments.edits.drops, "TOPIC", "Hide a topic, or a list such as 0-4+7");
  command.add_option("--out", arguments.out, "Where to save the model")->required()->type_name("MODEL");
  add_top(command, arguments, 1);
}

void check_standard_input(const Arguments& arguments) {
  if (std::ranges::count(named_inputs(arguments), standard_stream) > 1) {
    throw UsageError("only one input can be -, standard input");
  }
}

void add_commands(CLI::App& app, Arguments& arguments, Console console) {
  const auto add = [&](const char* name, const char* help, const char* example, auto* action) -> CLI::App& {
    return *app.add_subcommand(name, help)
                ->footer(std::string("Examples:\n  kedge ") + name + ' ' + example)
                ->callback([&arguments, console, action] {
                  check_standard_input(arguments);
                  action(arguments, console);
                });
  };

  add_fit(add("fit", "Find topics, save the model and show them",
              "reviews.csv --text-column review --topics auto --out model.kedge --report topics.html\n"
              "  kedge fit speeches.txt --passages 150 --phrases --topics 25 --out model.kedge\n"
              "  kedge fit letters/ --stop-words mine.txt --topics 20 --out model.kedge\n"
              "  kedge fit docword.kos.txt --vocab vocab.kos.txt --topics 30 --out model.kedge",
              fit_command),
          arguments);

  CLI::App& info = add("info", "Show the size of a corpus", "docword.kos.txt --json", info_command);
  add_corpus(info, arguments.corpus);
  add_word_choice(info, arguments);
  add_json(info, arguments);
  add_threads(info, arguments.execution);

  CLI::App& topics =
      add("topics", "Show each topic's top words, and its typical documents",
          "model.kedge --top 20\n  kedge topics model.kedge speeches.txt --passages 150 --topic Climate --examples 5",
          topics_command);
  add_topics(topics, arguments);
  add_edit(add("edit", "Name, merge and drop topics",
               "model.kedge --name 3=Climate --merge 2+7 --drop 5 --out edited.kedge", edit_command),
           arguments);
  add_effects(add("effects", "Compare each topic's share between groups of documents, or over time",
                  "model.kedge tweets.csv --text-column text --by airline --adjust date\n"
                  "  kedge effects model.kedge speeches.txt --meta speeches.tsv --trend year --cluster country",
                  effects_command),
              arguments);

  CLI::App& exporter =
      add("export", "Write each topic's probability of every word, or the input of pyLDAvis",
          "model.kedge --phi phi.npy\n  kedge export model.kedge speeches.txt --ldavis topics.json", export_command);
  add_model(exporter, arguments);
  add_matrix_file(exporter, arguments, "--phi", "A row for each word and a column for each topic")->required(false);
  CLI::Option* corpus = add_optional_corpus(exporter, arguments.corpus);
  corpus->needs(
      add_file(exporter, "--ldavis", arguments.ldavis, "The arguments of pyLDAvis.prepare, as JSON")->needs(corpus));

  CLI::App& transform = add("transform", "Write each document's topics, as a table or a matrix",
                            "model.kedge docword.new.txt --out theta.tsv", transform_command);
  add_model(transform, arguments);
  add_corpus(transform, arguments.corpus);
  add_matrix_file(transform, arguments, "--out",
                  "A row for each document and a column for each topic; a .csv also has the input's own columns")
      ->type_name("FILE.csv|.jsonl|.tsv|.npy");
  add_streaming(transform, arguments);
  add_execution(transform, arguments.execution);

  CLI::App& predict = add("predict", "Write the probabilities of one modality's words, such as labels, from the others",
                          "model.kedge new.vw --target labels --out labels.tsv", predict_command);
  add_model(predict, arguments);
  add_corpus(predict, arguments.corpus);
  predict.add_option("--target", arguments.modality, "The modality to predict")->required();
  add_matrix_file(predict, arguments, "--out", "A row for each document and a column for each of its words");
  add_streaming(predict, arguments);
  add_execution(predict, arguments.execution);

  CLI::App& segments = add("segments", "Cut each document where its topic changes",
                           "model.kedge speeches.txt --neighbours path=12", segments_command);
  add_model(segments, arguments);
  add_corpus(segments, arguments.corpus);
  add_neighbours(segments, arguments.neighbours, "How neighbours sway a token's topic (default: path)");
  add_json(segments, arguments);
  add_execution(segments, arguments.execution);

  add_score(add("score", "Score a model on a corpus, best one that it was not fitted to",
                "model.kedge docword.test.txt --json", score_command),
            arguments);

  CLI::App& reporter = add("report", "Write one HTML page to explore the topics",
                           "model.kedge speeches.txt --out topics.html", report_command);
  add_model(reporter, arguments);
  add_corpus(reporter, arguments.corpus);
  add_file(reporter, "--out", arguments.out, "The page")->required();
  reporter.add_option("--title", arguments.title, "By default, the corpus's name");
  add_report_columns(reporter, arguments);
  add_execution(reporter, arguments.execution);

  CLI::App& convert = add("convert", "Write a corpus in another format",
                          "speeches.txt --to uci --out docword.speeches.txt.gz", convert_command);
  add_corpus(convert, arguments.corpus);
  add_word_choice(convert, arguments);
  add_threads(convert, arguments.execution);
  convert.add_flag("--keep-order", arguments.corpus.keep_order, "To vw: write the tokens in the order of the text");
  add_choice(convert, "--to", arguments.to, {"uci", "ldac", "mm", "svmlight", "vw"}, "The format to write")->required();
  add_file(convert, "--out", arguments.out, "The new file; its words go to FILE.vocab if it has no place for them")
      ->required();
}

}  // namespace

int run(std::vector<std::string> words, Console console) {
  const SignalHandlers handlers;
  Arguments arguments;
  CLI::App app("Finds the topics in a collection of texts. Start with: kedge fit --help", "kedge");
  try {
    app.option_defaults()->group(main_group);
    app.set_version_flag("--version",
                         concat("kedge ", KEDGE_VERSION_MAJOR, '.', KEDGE_VERSION_MINOR, '.', KEDGE_VERSION_PATCH));
    app.get_help_ptr()->group(main_group);
    app.set_help_all_flag("--help-all", "After a command: show all its flags");
    app.formatter(std::make_shared<Help>());
    app.require_subcommand(0, 1);
    add_commands(app, arguments, console);
    std::ranges::reverse(words);  // as CLI11 wants them
    app.parse(words);
    if (app.get_subcommands().empty()) {
      console.log << app.help();
      return bad_usage;
    }
    require(!console.out.flush().fail(), "cannot write to standard output");
    return 0;
  } catch (const CLI::Success& request) {
    return app.exit(request, console.out, console.log);
  } catch (const CLI::ParseError& error) {
    const std::string complaint = complaint_of_unknown(app);
    report(console, complaint.empty() ? error.what() : complaint.c_str(), bad_usage);
    return bad_usage;
  } catch (const Reported& failure) {
    return failure.status;
  } catch (const std::exception& error) {
    const int status = status_of(std::current_exception());
    // A reader such as head has had what it wanted.
    if (status == bad_data && is_pipe_broken()) {
      return status_after(SIGPIPE);
    }
    report(console, error.what(), status);
    return status;
  }
}

}  // namespace kedge::cli
