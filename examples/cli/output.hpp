#pragma once

#include <nlohmann/json.hpp>

#include <ostream>
#include <string>
#include <vector>

#include "commands.hpp"
#include "kedge/model/model.hpp"

namespace kedge::cli {

using Json = nlohmann::ordered_json;

/// Fails now, not after the work, if `path` cannot be written or is one of the inputs.
void check_output(const Arguments& arguments, const std::string& path);
/// The same for `arguments.out`, and that its name ends in .npy or .tsv.
void check_matrix_output(const Arguments& arguments);

/// Writes a matrix with a column for each topic to `arguments.out`.
void write_matrix(const Arguments& arguments, const Matrix<>& matrix, const std::string& row_name,
                  std::vector<std::string> row_labels);

/// `corpus` is in the model's words.
void write_report_file(const std::string& path, const Model<>& model, const Corpus<>& corpus,
                       const Arguments& arguments);

void print_json(std::ostream& out, const Json& value);
/// A flat object, as JSON or as a line for each field.
void print_fields(std::ostream& out, const Json& fields, bool as_json);
/// A line for each of some objects with the same fields.
void print_table(std::ostream& out, const std::vector<Json>& rows);
void print_topics(std::ostream& out, const Model<>& model, Index top);

/// The command numbers documents from 1, as corpus files do.
inline Index document_number(Index row) { return row + 1; }

/// A count that shows as a whole number if it is one.
Json tokens_value(double tokens);

}  // namespace kedge::cli
