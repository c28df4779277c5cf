#pragma once

// Where a command's files go. The name - is standard output.

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "commands.hpp"
#include "kedge/kedge.hpp"

namespace kedge::cli {

struct Output {
  std::string flag;
  /// Empty if the flag was not given.
  std::string path;
  /// Of the only files that it may replace, unless something else decides that.
  std::optional<FileKind> kind{};
};

/// Fails now, not after the work, if an output cannot be written, or would replace what it should not.
void check_outputs(const Arguments& arguments, const std::vector<Output>& outputs);
/// The same for `arguments.out` as a matrix, whose name must tell its format.
void check_matrix_output(const Arguments& arguments);
/// Likewise for a CSV, which may not be asked for, and for a model.
void check_csv_output(const Arguments& arguments, FileKind kind);
void check_model_output(const Arguments& arguments, std::vector<Output> others = {});

Sink open_output(const std::string& path, Console console);
Destination destination_named(const std::string& path);
bool is_standard_output(const std::string& path);

/// If that fails, the model is put in the temporary folder or the present one, and the error says where.
void save_or_rescue(const std::string& path, const Model<>& model, Console console);

/// `path` unless a file with anything in it is there, and then a free name beside it.
std::string name_for_interrupted(const std::string& path);

/// Takes some rows of a matrix, and their labels.
using AppendRows = std::function<void(const Matrix<>&, const std::vector<std::string>&)>;

/// Writes `arguments.out` from the `rows` rows that `fill` appends.
void write_matrix(const Arguments& arguments, Console console, Index rows, const std::string& row_title,
                  const std::vector<std::string>& columns, const std::function<void(const AppendRows&)>& fill);

/// `corpus` is in the model's words.
void write_report_file(const Sink& sink, const Model<>& model, const Corpus<>& corpus, const Arguments& arguments);

}  // namespace kedge::cli
