#pragma once

// A column of labels that people typed, read as the names of categories.

#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "kedge/core/strings/ascii.hpp"
#include "kedge/metadata/typed_column.hpp"

namespace kedge::detail {

struct Labels {
  /// The names that were given, and then those of the other labels.
  std::vector<std::string> names;
  /// Each row's place among them, or -1 if it is blank or says NA.
  std::vector<Index> of_row;
};

inline std::string without_punctuation(std::string name) {
  std::erase_if(name, [](char c) { return is_ascii(c) && !is_ascii_alphanumeric(c); });
  return name;
}

/// The case of A to Z does not count, and nor does the ".0" that a whole number gets beside blank cells in pandas.
inline std::string key_of_label(const std::string& label) {
  const bool is_whole =
      label.size() > 2 && label.ends_with(".0") && std::all_of(label.begin(), label.end() - 2, is_ascii_digit);
  return in_ascii_lower(label.substr(0, label.size() - (is_whole ? 2 : 0)));
}

/// Each of the `categories` has a name and aliases. One that no cell has also takes a label that differs from it only
/// in blanks and punctuation, as "SciTech" takes "Sci/Tech".
template <class Named>
Labels labels_of(const Column& column, const std::vector<Named>& categories) {
  const Levels levels(column);
  std::vector<std::string> names;
  std::map<std::string, Index> places;
  for (const Named& category : categories) {
    places[key_of_label(column.rules().spelling(category.name))] = std::ssize(names);
    for (const std::string& alias : category.aliases) {
      places.emplace(key_of_label(column.rules().spelling(alias)), std::ssize(names));
    }
    names.push_back(category.name);
  }
  std::map<std::string, Index> unused = places;
  for (const std::string& label : levels.spellings) {
    unused.erase(key_of_label(label));
  }
  std::map<std::string, Index> loose;
  for (const auto& [key, place] : unused) {
    loose[without_punctuation(key)] = place;
  }
  loose.erase("");

  std::vector<Index> of_level(levels.spellings.size(), -1);
  for (Index level = 0; level < levels.size(); ++level) {
    const std::string& label = at(levels.spellings, level);
    const std::string key = key_of_label(label);
    if (const auto near = loose.find(without_punctuation(key)); near != loose.end()) {
      places.emplace(key, near->second);
    } else if (!marks_no_value(label) && key != "na" && places.emplace(key, std::ssize(names)).second) {
      names.push_back(label);
    }
    const auto place = places.find(key);
    at(of_level, level) = place == places.end() ? -1 : place->second;
  }
  std::vector<Index> of_row = levels.of_row;
  for (Index& level : of_row) {
    level = level < 0 ? -1 : at(of_level, level);
  }
  return {std::move(names), std::move(of_row)};
}

}  // namespace kedge::detail
