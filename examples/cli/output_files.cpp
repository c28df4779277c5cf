#include "output_files.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <iterator>

#include "input.hpp"
#include "kedge/text/folder.hpp"
#include "signals.hpp"

namespace kedge::cli {
namespace {

namespace fs = std::filesystem;

bool is_same_file(const fs::path& one, const fs::path& other) {
  std::error_code missing;
  return fs::equivalent(one, other, missing);
}

fs::path input_file(const std::string& path) { return path == standard_stream ? "/dev/stdin" : path; }

/// The files that the command reads, and the folders whose every file it does.
FolderContents inputs_of(const Arguments& arguments) {
  const CorpusArguments& corpus = arguments.corpus;
  FolderContents inputs = is_folder(corpus.path) ? list_folder(corpus.path, {corpus.patterns}) : FolderContents{};
  std::ranges::transform(named_inputs(arguments), std::back_inserter(inputs.files), input_file);
  return inputs;
}

void check_is_no_input(const Output& output, const fs::path& file, const Arguments& arguments,
                       const FolderContents& inputs) {
  for (fs::path folder = file; folder.has_relative_path();) {
    folder = folder.parent_path();
    if (inputs.folders.contains(folder)) {
      throw UsageError("writing " + output.path + " would change the corpus, as it is inside that folder");
    }
  }
  const auto is_it = [&](const fs::path& input) { return is_same_file(file, input); };
  // A model may be replaced by its successor, but by nothing else.
  const std::vector older_models{input_file(arguments.fit.update), input_file(arguments.fit.like)};
  const auto allowed = output.flag == "--out" ? std::ranges::count_if(older_models, is_it) : 0;
  if (fs::exists(file) && std::ranges::count_if(inputs.files, is_it) > allowed) {
    throw UsageError("writing " + output.path + " would overwrite an input");
  }
}

void check_replaces_own_kind(const Output& output) {
  const Destination destination = destination_named(output.path);
  if (!output.kind || destination.is_direct || !fs::exists(destination.file) || fs::is_empty(destination.file)) {
    return;
  }
  const bool is_packed = output.kind == FileKind::counts && output.path.ends_with(".gz");
  if (!is_of_kind(is_packed ? open_input(output.path) : Source(output.path), *output.kind)) {
    throw UsageError(concat(output.flag, " would replace ", output.path, ", which is not ", to_string(*output.kind),
                            " from kedge; choose another name, or remove that file"));
  }
}

/// The path that the model was saved to, or nothing.
std::string try_saving_in(const fs::path& folder, const Model<>& model) {
  std::string own = (folder / "kedge-rescued-XXXXXX").string();
  if (mkdtemp(own.data()) == nullptr) {
    return "";
  }
  try {
    std::string path = own + "/model.kedge";
    save_model(path, model);
    return path;
  } catch (const std::exception&) {
    rmdir(own.c_str());
    return "";
  }
}

}  // namespace

Destination destination_named(const std::string& path) {
  return destination_of(path == standard_stream ? "/dev/stdout" : path);
}

bool is_standard_output(const std::string& path) {
  if (path.empty()) {
    return false;
  }
  struct stat file{};
  struct stat out{};
  // Nothing gets mixed up in a device such as /dev/null.
  return destination_named(path).descriptor == STDOUT_FILENO ||
         (stat(path.c_str(), &file) == 0 && fstat(STDOUT_FILENO, &out) == 0 && !S_ISCHR(out.st_mode) &&
          file.st_dev == out.st_dev && file.st_ino == out.st_ino);
}

Sink open_output(const std::string& path, Console console) {
  return path == standard_stream ? Sink(console.out) : Sink(path);
}

void check_outputs(const Arguments& arguments, const std::vector<Output>& outputs) {
  const FolderContents inputs = inputs_of(arguments);
  std::vector<std::pair<std::string, fs::path>> earlier;
  for (const Output& output : outputs) {
    if (output.path.empty()) {
      continue;
    }
    const fs::path file = destination_named(output.path).file;
    check_is_no_input(output, file, arguments, inputs);
    for (const auto& [flag, other] : earlier) {
      if (file == other || is_same_file(file, other) || (is_standard_output(file) && is_standard_output(other))) {
        throw UsageError(concat(flag, " and ", output.flag, " name the same file"));
      }
    }
    earlier.emplace_back(output.flag, file);
    if (output.path != standard_stream) {
      check_writable(output.path);
      check_replaces_own_kind(output);
    }
  }
}

void check_matrix_output(const Arguments& arguments) {
  const std::string& path = arguments.out;
  if (!path.ends_with(".npy") && !path.ends_with(".tsv") && (path.empty() || !destination_named(path).is_direct)) {
    throw UsageError("the output's name must end in .npy or .tsv, or for transform in .csv or .jsonl, got " + path);
  }
  check_outputs(arguments, {{"--out", path, path.ends_with(".npy") ? FileKind::npy : FileKind::tsv}});
}

void check_csv_output(const Arguments& arguments, FileKind kind) {
  const std::string& path = arguments.out;
  if (!path.empty() && !path.ends_with(".csv") && !destination_named(path).is_direct) {
    throw UsageError("the output's name must end in .csv, got " + path);
  }
  check_outputs(arguments, {{"--out", path, kind}});
}

void check_model_output(const Arguments& arguments, std::vector<Output> others) {
  const std::string& model = arguments.out;
  if (model.ends_with(".csv") || model.ends_with(".tsv") || model.ends_with(".html")) {
    throw UsageError("--out is the model, such as model.kedge; --report writes a page, and kedge transform a table");
  }
  static_cast<void>(destination_named(model));  // an empty name is an error here
  others.insert(others.begin(), {"--out", model, FileKind::model});
  check_outputs(arguments, others);
}

void save_or_rescue(const std::string& path, const Model<>& model, Console console) {
  forget_broken_pipe();  // only the model's own reader can say that it is not wanted
  try {
    if (destination_named(path).is_direct) {
      allow_termination();
    }
    save_model(open_output(path, console), model);
  } catch (const Error& error) {
    std::error_code none;
    for (const fs::path& folder : {fs::temp_directory_path(none), fs::current_path(none)}) {
      if (const std::string rescued = is_pipe_broken() ? "" : try_saving_in(folder, model); !rescued.empty()) {
        throw Error(concat(error.what(), "; the model was saved as ", rescued, " instead"));
      }
    }
    throw;
  }
}

std::string name_for_interrupted(const std::string& path) {
  if (destination_named(path).is_direct || !fs::exists(path) || fs::is_empty(path)) {
    return path;
  }
  std::string beside = path + ".interrupted";
  for (int number = 2; fs::exists(fs::symlink_status(beside)); ++number) {
    beside = concat(path, ".interrupted-", number);
  }
  return beside;
}

void write_matrix(const Arguments& arguments, Console console, Index rows, const std::string& row_title,
                  const std::vector<std::string>& columns, const std::function<void(const AppendRows&)>& fill) {
  const Sink sink = open_output(arguments.out, console);
  if (arguments.out.ends_with(".npy")) {
    write_npy_blocks(sink, rows, std::ssize(columns), [&](const auto& append) {
      fill([&](const Matrix<>& block, const auto& /*labels*/) { append(block); });
    });
    return;
  }
  sink.write([&](std::ostream& out) {
    const bool has_labels = !arguments.no_labels && rows > 0;
    if (has_labels) {
      TsvLabels labels{.header = {row_title}};
      labels.header.insert(labels.header.end(), columns.begin(), columns.end());
      write_tsv(out, Matrix<>(0, std::ssize(labels.header)), labels);
    }
    fill([&](const Matrix<>& block, const std::vector<std::string>& labels) {
      write_tsv(out, block, has_labels ? TsvLabels{.rows = labels} : TsvLabels{});
    });
  });
}

}  // namespace kedge::cli
