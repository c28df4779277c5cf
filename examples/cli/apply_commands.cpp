// The commands that apply a model to documents.

#include "input.hpp"
#include "kedge/kedge.hpp"
#include "output.hpp"
#include "output_files.hpp"

namespace kedge::cli {
namespace {

/// Writes the rows that `apply(block, options)` gives for each block of the corpus.
template <class Apply>
void write_rows(const Arguments& arguments, Console console, const Model<>& model,
                const std::vector<std::string>& columns, const Apply& apply) {
  if (!arguments.scratch.empty() && !arguments.stream) {
    throw UsageError("--scratch needs --stream");
  }
  TransformReport total;
  Index row = 0;
  const auto write_block = [&](const AppendRows& append, const Corpus<>& block) {
    TransformReport report;
    std::vector<std::string> names = block.info().names;
    names.resize(to_size(block.documents()));
    for (std::string& name : names) {
      name = name.empty() ? std::to_string(document_number(row)) : name;
      ++row;
    }
    append(apply(block, TransformOptions{.execution = arguments.execution, .report = &report}), names);
    total += report;
  };

  if (arguments.stream) {
    const DiskCorpus<> corpus =
        read_in_words_of(model, keeping_rows(arguments), console.log, OnDisk{arguments.scratch});
    write_matrix(arguments, console, corpus.documents(), "document", columns, [&](const AppendRows& append) {
      corpus.for_each_block([&](const Corpus<>& block) { write_block(append, block); });
    });
  } else {
    const Corpus<> corpus = read_in_words_of(model, keeping_rows(arguments), console.log);
    write_matrix(arguments, console, corpus.documents(), "document", columns,
                 [&](const AppendRows& append) { write_block(append, corpus); });
  }

  print_notes(console.log, transform_notes(total));
}

void write_theta(const Arguments& arguments, Console console, const Model<>& model) {
  write_rows(arguments, console, model, topic_titles(model),
             [&](const Corpus<>& block, const TransformOptions& options) { return model.transform(block, options); });
}

void write_table_with_topics(const Arguments& arguments, Console console) {
  if (arguments.stream || !arguments.scratch.empty() || arguments.no_labels) {
    throw UsageError(
        "a .csv or .jsonl holds the input's own columns, so it excludes --stream and --no-labels; write a .tsv");
  }
  const bool is_csv = arguments.out.ends_with(".csv");
  check_outputs(arguments,
                {{"--out", arguments.out, is_csv ? FileKind::document_topics : FileKind::document_json_lines}});
  const Model<> model = read_model(arguments);
  TransformReport report;
  const auto write = is_csv ? write_document_topics<float> : write_document_json_lines<float>;
  const Corpus<> corpus = read_in_words_of(model, quoting(keeping_rows(arguments)), console.log);
  write(open_output(arguments.out, console), model, corpus, {arguments.execution, &report});
  print_notes(console.log, transform_notes(report));
}

}  // namespace

void transform_command(const Arguments& arguments, Console console) {
  if (arguments.out.ends_with(".csv") || arguments.out.ends_with(".jsonl")) {
    write_table_with_topics(arguments, console);
    return;
  }
  check_matrix_output(arguments);
  const Model<> model = read_model(arguments);
  write_theta(arguments, console, model);
  if (has_categories(model) && !arguments.level) {
    console.log << "note: these are the topics; --level 0 gives the categories, and a .csv has each row's\n";
  }
}

void predict_command(const Arguments& arguments, Console console) {
  check_matrix_output(arguments);
  const Model<> model = read_model(arguments);
  if (std::ranges::count(model.vocabulary().modalities(), arguments.modality) == 0) {
    const Model<> top = model.level(0);
    if (has_categories(model) &&
        (arguments.modality == top.report().label_column || arguments.modality == "category")) {
      write_theta(arguments, console, top);
      return;
    }
    require(model.vocabulary().modalities().size() > 1, "there is no modality ", excerpt(arguments.modality),
            "; to learn a column of labels, fit with --categories-from");
  }
  write_rows(arguments, console, model, model.only(arguments.modality).vocabulary().spellings(),
             [&](const Corpus<>& block, const TransformOptions& options) {
               return model.predict(block, arguments.modality, options);
             });
}

}  // namespace kedge::cli
