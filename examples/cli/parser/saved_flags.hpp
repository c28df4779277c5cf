#pragma once

// A model cannot hold functors, so it keeps the flags that made them, for --like.

#include <array>
#include <sstream>
#include <string>

#include <CLI/CLI.hpp>

#include "commands.hpp"

namespace kedge::cli {

/// The flags for training that name no file, and that `options_like` does not cover.
inline constexpr std::array flags_to_save{"--passes",
                                          "--learn-prior",
                                          "--plain-em",
                                          "--shortlist",
                                          "--deal",
                                          "--tolerance",
                                          "--fast-passes",
                                          "--loss-power",
                                          "--m-step",
                                          "--online",
                                          "--batch-size",
                                          "--weight",
                                          "--neighbours",
                                          "--window",
                                          "--parent-weight",
                                          "--hierarchy-sparsing",
                                          "--smooth-phi",
                                          "--sparse-phi",
                                          "--smooth-theta",
                                          "--sparse-theta",
                                          "--decorrelation",
                                          "--coherence",
                                          "--balance-labels",
                                          "--specified-sparsity",
                                          "--biterms",
                                          "--smooth-time",
                                          "--prune",
                                          "--prune-cost",
                                          "--prune-percentile",
                                          "--prune-passes",
                                          "--prune-words"};

/// `command` has parsed its line into `arguments`.
inline Arguments inheriting(CLI::App& command, Arguments& arguments, const SavedFlags& earlier) {
  for (const std::string name : flags_to_save) {
    CLI::Option& flag = *command.get_option(name);
    if (flag.empty() && earlier.contains(name)) {
      std::istringstream values(earlier.at(name));
      for (std::string value; std::getline(values, value);) {
        flag.add_result(value);
      }
      flag.run_callback();
    }
    const bool needs_file = !arguments.fit.word_pairs.empty() && (name == "--coherence" || name == "--biterms");
    for (const std::string& value : flag.results()) {
      // An edit may give the topics other numbers.
      if (!needs_file && value.find("topics=") == std::string::npos) {
        arguments.fit.saved_flags[name] += value + '\n';
      }
    }
  }
  return arguments;
}

}  // namespace kedge::cli
