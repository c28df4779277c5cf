#pragma once

#include <nlohmann/json.hpp>

#include <ostream>
#include <string>
#include <vector>

#include "commands.hpp"
#include "kedge/model/model.hpp"

namespace kedge::cli {

using Json = nlohmann::ordered_json;

/// Fails now, not after the work, if `arguments.out` cannot be written or is one of the inputs.
void check_output(const Arguments& arguments);
/// The same, and that its name ends in .npy or .tsv.
void check_matrix_output(const Arguments& arguments);

/// Writes a matrix with a column for each topic to `arguments.out`.
void write_matrix(const Arguments& arguments, const Matrix<>& matrix, const std::string& row_name,
                  std::vector<std::string> row_labels);

void print_json(std::ostream& out, const Json& value);
/// A flat object, as JSON or as a line for each field.
void print_fields(std::ostream& out, const Json& fields, bool as_json);
void print_topics(std::ostream& out, const Model<>& model, Index top);

/// A count that shows as a whole number if it is one.
Json tokens_value(double tokens);

}  // namespace kedge::cli
