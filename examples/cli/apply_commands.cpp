// The commands that apply a model to documents.

#include "input.hpp"
#include "output.hpp"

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
  const auto write_block = [&](MatrixFile& file, const Corpus<>& block) {
    TransformReport report;
    std::vector<std::string> names = block.info().names;
    names.resize(detail::to_size(block.documents()));
    for (Index row = file.rows(); std::string & name : names) {
      name = name.empty() ? std::to_string(document_number(row)) : name;
      ++row;
    }
    file.append(apply(block, TransformOptions{.execution = arguments.execution, .report = &report}), names);
    total += report;
  };

  if (arguments.stream) {
    const DiskCorpus<> corpus = read_in_words_of(model, arguments.corpus, console.log, OnDisk{arguments.scratch});
    MatrixFile file(arguments, corpus.documents(), "document", columns);
    corpus.for_each_block([&](const Corpus<>& block) { write_block(file, block); });
    file.commit();
  } else {
    const Corpus<> corpus = read_in_words_of(model, arguments.corpus, console.log);
    MatrixFile file(arguments, corpus.documents(), "document", columns);
    write_block(file, corpus);
    file.commit();
  }

  if (total.empty_documents > 0) {
    console.log << "note: documents with no known word, which got the prior mean: " << total.empty_documents << '\n';
  }
  if (total.emptied_documents > 0) {
    console.log << "note: documents that sparsing emptied, which were left unregularized: " << total.emptied_documents
                << '\n';
  }
}

}  // namespace

void transform_command(const Arguments& arguments, Console console) {
  check_matrix_output(arguments);
  const Model<> model = read_model(arguments.model);
  write_rows(arguments, console, model, topic_titles(model),
             [&](const Corpus<>& block, const TransformOptions& options) { return model.transform(block, options); });
}

void predict_command(const Arguments& arguments, Console console) {
  check_matrix_output(arguments);
  const Model<> model = read_model(arguments.model);

  write_rows(arguments, console, model, model.only(arguments.modality).vocabulary().spellings(),
             [&](const Corpus<>& block, const TransformOptions& options) {
               return model.predict(block, arguments.modality, options);
             });
}

}  // namespace kedge::cli
