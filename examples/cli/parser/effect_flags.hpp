#pragma once

#include "parser/shared_flags.hpp"

namespace kedge::cli {

/// For the commands that compare groups of documents, by themselves or in a report.
inline void add_comparison(CLI::App& command, Arguments& arguments) {
  EffectArguments& effects = arguments.effects;
  command.option_defaults()->group("Comparing documents by their metadata");
  const auto add_columns = [&](const char* flag, std::vector<std::string>& columns, const char* help) {
    command.add_option(flag, columns, help)->type_name("COLUMN")->allow_extra_args(false);
  };
  add_columns("--by", effects.by, "Give each topic's share at each value of this column");
  add_columns("--trend", effects.trends, "Give it as a smooth curve over this column's numbers or dates");
  command.add_option("--within", effects.within, "Repeat the comparison for each value of this column")
      ->type_name("COLUMN");
  command.add_option("--bins", effects.bins, "Group the numbers of --by and --within into so many ranges")
      ->transform(within(2, 500));
  add_columns("--adjust", effects.adjust, "Hold this column equal between the groups; may be repeated");
  command.add_option("--cluster", effects.cluster, "Allow for documents with one value of it being alike")
      ->type_name("COLUMN");
  command.add_flag("--equal-weights", effects.equal_weights, "Count each document once, and not by its tokens");
  add_choice(command, "--period", arguments.corpus.dates.period, {"hour", "day", "week", "month", "quarter", "year"},
             "Group dates by it (default: by their range)");
  command.option_defaults()->group(main_group);
}

/// For the commands that write a report.
inline void add_report_columns(CLI::App& command, Arguments& arguments) {
  command.add_option("--show", arguments.show, "A column for the report to quote, besides those that it compares")
      ->type_name("COLUMN")
      ->allow_extra_args(false);
  command
      .add_option("--seeds", arguments.effects.seeds,
                  "Fit the topics so many more times, and mark what does not come back (default: 5 if that is quick)")
      ->transform(within(0, 100));
  add_comparison(command, arguments);
}

inline void add_effects(CLI::App& command, Arguments& arguments) {
  add_model(command, arguments);
  add_corpus(command, arguments.corpus);
  add_comparison(command, arguments);
  command
      .add_option("--versus", arguments.effects.versus,
                  "Differences are from this level (default: the first period, or else all others)")
      ->type_name("LEVEL");
  command.add_flag("--words", arguments.effects.words, "Give the words of each topic that set each level apart");
  add_json(command, arguments);
  CLI::Option* out =
      add_file(command, "--out", arguments.out, "Write the table as CSV")->type_name("FILE.csv")->excludes("--json");
  command.add_option("--seeds", arguments.effects.seeds, "Fit the topics so many more times, and show what comes back")
      ->transform(within(1, 100))
      ->excludes(out);
  add_execution(command, arguments.execution);
}

}  // namespace kedge::cli
