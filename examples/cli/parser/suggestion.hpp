#pragma once

#include <CLI/CLI.hpp>

#include <algorithm>
#include <numeric>
#include <string>
#include <vector>

#include "support.hpp"

namespace kedge::cli {

/// The fewest letters to add, remove or change.
inline std::size_t edit_distance(const std::string& typed, const std::string& known) {
  std::vector<std::size_t> row(known.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : typed) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t changed = diagonal + (letter == known[j - 1] ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({row[j] + 1, row[j - 1] + 1, changed}));
    }
  }
  return row.back();
}

/// Names that are a slip or two away come first, and then those that contain what was typed.
inline std::string suggestion_for(const std::string& typed, const std::vector<std::string>& names) {
  const std::size_t most_slips = typed.size() > 3 ? 2 : 1;
  const auto distance = [&](const std::string& name) {
    const bool is_part = typed.size() > 2 && name.find(typed) != std::string::npos;
    const std::size_t slips = edit_distance(typed, name);
    const std::size_t otherwise = most_slips + (is_part ? 1 : 2);
    return slips <= most_slips ? slips : otherwise;
  };
  const auto nearest = std::ranges::min_element(names, {}, distance);
  return nearest != names.end() && distance(*nearest) <= most_slips + 1 ? *nearest : "";
}

/// A message on the first flag or command that the parser did not know, or nothing if there was none.
inline std::string complaint_of_unknown(const CLI::App& app) {
  const bool has_command = !app.get_subcommands().empty();
  const CLI::App& command = has_command ? *app.get_subcommands().front() : app;
  std::vector<std::string> names;
  for (const CLI::Option* flag : command.get_options()) {
    names.insert(names.end(), flag->get_lnames().begin(), flag->get_lnames().end());
  }
  for (const std::string& word : app.remaining(true)) {
    if (word.size() > 2 && word.starts_with('-')) {
      const std::string flag = word.substr(0, word.find('='));
      const std::string nearest = suggestion_for(flag.substr(flag.starts_with("--") ? 2 : 1), names);
      return "there is no flag " + excerpt(flag) + (nearest.empty() ? "" : "; did you mean --" + nearest + '?');
    }
    if (!has_command) {
      names.clear();
      for (const CLI::App* each : app.get_subcommands({})) {
        names.push_back(each->get_name());
      }
      const std::string nearest = suggestion_for(word, names);
      return "there is no command " + excerpt(word) + (nearest.empty() ? "" : "; did you mean " + nearest + '?');
    }
  }
  return "";
}

}  // namespace kedge::cli
