#include <CLI/CLI.hpp>

#include <algorithm>
#include <charconv>
#include <limits>
#include <map>
#include <new>

#include "commands.hpp"
#include "kedge/io/printable.hpp"

namespace kedge::cli {
namespace {

constexpr int bad_data = 1;
constexpr int bad_usage = 2;
constexpr int most_topics = 1'000'000;
constexpr int most_passes = 1'000'000;

/// Accepts a decimal number in a range. CLI11's own check lets NaN through, and reads 010 as eight.
template <class T>
CLI::Validator within(T least, T most) {
  const auto check = [=](std::string& text) -> std::string {
    T value{};
    const char* end = text.data() + text.size();
    const auto result = std::from_chars(text.data(), end, value);
    if (result.ec != std::errc{} || result.ptr != end || !(value >= least && value <= most)) {
      return detail::concat("expected a ", std::is_integral_v<T> ? "whole " : "", "number from ", least, " to ", most,
                            ", got ", detail::excerpt(text));
    }
    if constexpr (std::is_integral_v<T>) {
      text = std::to_string(value);
    }
    return {};
  };
  return {check, ""};
}

void add_corpus(CLI::App& command, CorpusArguments& corpus) {
  command.add_option("CORPUS", corpus.path, "The documents; a .gz file is unpacked as it is read")->required();
  command.add_option("--vocab", corpus.vocabulary, "The words, one a line")
      ->type_name("FILE")
      ->check([](const std::string& path) { return path.empty() ? "the name is empty" : ""; });
  command.add_option("--format", corpus.format, "By default it follows from the file's name")
      ->check(CLI::IsMember({"uci"}));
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

void add_regularizers(CLI::App& command, FitArguments& fit) {
  const auto add = [&](const char* flag, std::optional<double>& tau, const char* help) {
    return command.add_option(flag, tau, help)->transform(within(0.0, 1e15))->type_name("TAU")->group("Regularizers");
  };
  add("--smooth-phi", fit.smooth_phi, "Add TAU tokens of each word to each topic (default: 0.01)");
  add("--sparse-phi", fit.sparse_phi, "Take TAU tokens away instead; try 0.1")->excludes("--smooth-phi");
  add("--smooth-theta", fit.smooth_theta, "Add TAU tokens of each topic to each document (default: 0.1)");
  add("--sparse-theta", fit.sparse_theta, "Take TAU tokens away instead; try 0.1")->excludes("--smooth-theta");
  add("--decorrelation", fit.decorrelation, "Push topics apart; try a hundredth of the corpus's tokens");
}

void add_top(CLI::App& command, Arguments& arguments, std::ptrdiff_t least) {
  command.add_option("--top", arguments.top, "Words for each topic")
      ->transform(within<std::ptrdiff_t>(least, std::numeric_limits<int>::max()))
      ->capture_default_str();
}

void add_json(CLI::App& command, Arguments& arguments) { command.add_flag("--json", arguments.json, "Print JSON"); }

void add_matrix_file(CLI::App& command, Arguments& arguments, const char* flag, const char* help) {
  command.add_option(flag, arguments.out, help)->required()->type_name("FILE.npy|FILE.tsv");
  command.add_flag("--no-labels", arguments.no_labels, "Write only numbers to a .tsv");
}

void add_fit(CLI::App& command, Arguments& arguments) {
  FitArguments& fit = arguments.fit;
  add_corpus(command, arguments.corpus);
  command.add_option("--topics", fit.topics, "The number of topics")->required()->transform(within(1, most_topics));
  command.add_option("--out", arguments.out, "Where to save the model")->required()->type_name("MODEL");
  command.add_option("--passes", fit.passes, "Passes of EM (default: until the perplexity settles)")
      ->transform(within(0, most_passes));
  command.add_option("--seed", fit.seed)
      ->transform(within<std::uint64_t>(0, std::numeric_limits<std::uint64_t>::max()))
      ->capture_default_str();
  command.add_option("--init", fit.init, "Where EM starts")
      ->check(CLI::IsMember({"anchors", "random"}))
      ->capture_default_str();
  command.add_option("--recovery", fit.recovery, "How topics are recovered from anchors; kl is much slower")
      ->check(CLI::IsMember({"l2", "kl"}))
      ->capture_default_str();
  command.add_option("--fast-passes", fit.fast_passes, "Use the fast E-step in this many first passes")
      ->transform(within(0, most_passes));
  add_top(command, arguments, 1);
  command.add_flag("--quiet", arguments.quiet, "Show no progress");
  add_execution(command, arguments.execution);
  add_regularizers(command, fit);
}

void add_commands(CLI::App& app, Arguments& arguments, Console console) {
  const auto add = [&](const char* name, const char* help, const char* example, auto* action) -> CLI::App& {
    return *app.add_subcommand(name, help)
                ->footer(std::string("Example:\n  kedge ") + name + ' ' + example)
                ->callback([&arguments, console, action] { action(arguments, console); });
  };

  add_fit(add("fit", "Find topics, save the model and show them",
              "docword.kos.txt --vocab vocab.kos.txt --topics 30 --out model.kedge", fit_command),
          arguments);

  CLI::App& info = add("info", "Show the size of a corpus", "docword.kos.txt --json", info_command);
  add_corpus(info, arguments.corpus);
  add_json(info, arguments);

  CLI::App& topics = add("topics", "Show each topic's top words", "model.kedge --top 20", topics_command);
  add_model(topics, arguments);
  add_top(topics, arguments, 1);
  add_json(topics, arguments);

  CLI::App& exporter = add("export", "Write Phi, p(word | topic)", "model.kedge --phi phi.npy", export_command);
  add_model(exporter, arguments);
  add_matrix_file(exporter, arguments, "--phi", "A row for each word and a column for each topic");

  CLI::App& transform = add("transform", "Write Theta, p(topic | document), for any documents",
                            "model.kedge docword.new.txt --out theta.tsv", transform_command);
  add_model(transform, arguments);
  add_corpus(transform, arguments.corpus);
  add_matrix_file(transform, arguments, "--out", "A row for each document and a column for each topic");
  add_execution(transform, arguments.execution);

  CLI::App& score = add("score", "Score a model on a corpus, best one that it was not fitted to",
                        "model.kedge docword.test.txt --json", score_command);
  add_model(score, arguments);
  add_corpus(score, arguments.corpus);
  add_top(score, arguments, 2);
  add_json(score, arguments);
  add_execution(score, arguments.execution);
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
  } catch (const std::bad_alloc&) {
    return report(console, "out of memory", bad_data);
  } catch (const std::exception& error) {
    return report(console, error.what(), bad_data);
  }
}

}  // namespace kedge::cli
