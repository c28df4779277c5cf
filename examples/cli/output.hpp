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

/// `arguments.out`, written some rows at a time. Nothing is replaced before `commit`.
class MatrixFile {
 public:
  MatrixFile(const Arguments& arguments, Index rows, const std::string& row_title,
             const std::vector<std::string>& columns);

  void append(const Matrix<>& rows, const std::vector<std::string>& labels);
  void commit() { file_.commit(); }

  /// Those written so far.
  [[nodiscard]] Index rows() const { return rows_; }

 private:
  detail::AtomicFile file_;
  bool is_npy_;
  bool has_labels_;
  Index rows_ = 0;
};

/// Each topic's name, or topic_NUMBER.
std::vector<std::string> topic_titles(const Model<>& model);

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
