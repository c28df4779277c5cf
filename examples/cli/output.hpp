#pragma once

// What a command prints.

#include <nlohmann/json.hpp>

#include <ostream>
#include <string>
#include <vector>

#include "commands.hpp"
#include "kedge/kedge.hpp"

namespace kedge::cli {

using Json = nlohmann::ordered_json;

Json summary_json(const TextSummary& summary);

void print_notes(std::ostream& log, const std::vector<std::string>& notes);
void print_json(std::ostream& out, const Json& value);
/// A flat object, as JSON or as a line for each field.
void print_fields(std::ostream& out, const Json& fields, bool as_json);
/// A line for each of some objects with the same fields.
void print_table(std::ostream& out, const std::vector<Json>& rows);
/// Prints a model's topics by the words that show them best.
class Listing {
 public:
  Listing(const Model<>& model, Index top);

  /// Each begins with a blank, unless there is nothing to print.
  void print_name(std::ostream& out, Index topic) const;
  void print_words(std::ostream& out, Index topic) const;

  /// On one line, with its number and share.
  void print(std::ostream& out, Index topic) const;

 private:
  Model<> model_;
  Index top_;
  std::vector<std::vector<TopWord>> words_;
};

/// All of them, each under its parent if the model has levels.
void print_topics(std::ostream& out, const Model<>& model, Index top);
/// Notes on likely twins and junk, unless the topics are too many for anyone to edit.
void print_doubts(std::ostream& log, const Model<>& model, std::optional<Index> level = {});

/// The command numbers documents from 1, as corpus files do.
inline Index document_number(Index row) { return row + 1; }

/// A count that shows as a whole number if it is one.
Json tokens_value(double tokens);

}  // namespace kedge::cli
