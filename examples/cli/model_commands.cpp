// The commands that show or convert a corpus, or write a model's matrices.

#include <algorithm>

#include "formats.hpp"
#include "input.hpp"
#include "kedge/kedge.hpp"
#include "output.hpp"
#include "output_files.hpp"

namespace kedge::cli {

void info_command(const Arguments& arguments, Console console) {
  const Corpus<> corpus = read_corpus(arguments, console.log);
  Json modalities;
  for (const std::string& name : corpus.vocabulary().modalities()) {
    modalities[name] = std::ranges::count(are_in_modality(corpus, name), true);
  }
  Json fields{{"documents", corpus.documents()},
              {"words", corpus.words()},
              {"nonzeros", corpus.nonzeros()},
              {"tokens", tokens_value(corpus.tokens())},
              {"empty_documents", corpus.empty_documents()},
              {"unused_words", std::ranges::count(corpus.document_frequencies(), 0)},
              {"fractional_counts", !corpus.is_integral()},
              {"modalities", modalities}};
  if (const TokenOrder& order = corpus.order(); !order.empty()) {
    fields["transactions"] = order.offset(order.documents());
    fields["transaction_types"] = std::vector(order.types().begin(), order.types().end());
  }
  const std::optional<TextSummary> summary = corpus.vocabulary().text_summary();
  if (summary) {
    fields["text"] = summary_json(*summary);
  }
  print_fields(console.out, fields, arguments.json);
  if (summary && !arguments.json && !arguments.quiet) {
    console.out << in_flags(to_string(*summary));
  }
  if (!arguments.json && modalities.size() > 1) {
    for (const auto& [name, words] : modalities.items()) {
      print_fields(console.out, {{"words of " + printable(name) + ' ', words}}, false);
    }
  }
}

void convert_command(const Arguments& arguments, Console console) {
  if (arguments.corpus.keep_order && arguments.to != "vw") {
    throw UsageError("--keep-order needs --to vw, as the other formats hold only counts");
  }
  const bool has_vocabulary_file = arguments.to != "vw" && !destination_named(arguments.out).is_direct;
  const std::string vocabulary_path = has_vocabulary_file ? arguments.out + ".vocab" : "";
  check_outputs(arguments, {{"--out", arguments.out, FileKind::counts}, {"its .vocab", vocabulary_path}});
  const Corpus<> corpus = read_corpus(arguments, console.log);
  if (const auto summary = corpus.vocabulary().text_summary(); summary && !arguments.quiet) {
    console.log << in_flags(to_string(*summary));
  }
  write_corpus(corpus, format_named(arguments.to), arguments.out, vocabulary_path, console);
}

void export_command(const Arguments& arguments, Console console) {
  if (arguments.out.empty() == arguments.ldavis.empty()) {
    throw UsageError("give one of --phi and --ldavis");
  }
  if (!arguments.ldavis.empty()) {
    check_outputs(arguments, {{"--ldavis", arguments.ldavis, FileKind::ldavis}});
    const Model<> model = read_model(arguments);
    write_ldavis(open_output(arguments.ldavis, console), model, read_in_words_of(model, arguments, console.log));
    return;
  }
  check_matrix_output(arguments);
  const Model<> model = read_model(arguments);
  const Vocabulary vocabulary = model.vocabulary();
  const bool has_modalities = vocabulary.modalities().size() > 1;
  const Index rows = vocabulary.empty() ? vocabulary.input_words().value_or(model.words()) : model.words();
  write_matrix(arguments, console, rows, "word", topic_titles(model), [&](const AppendRows& append) {
    constexpr Index block_rows = 4096;
    for (Index first = 0; first < rows; first += block_rows) {
      Matrix<> phi = Matrix<>::Zero(std::min(block_rows, rows - first), model.topics());
      std::vector<std::string> words;
      for (Index row = first; row < first + phi.rows(); ++row) {
        if (const auto id = vocabulary.empty() ? vocabulary.id_from_input(row) : row) {
          phi.row(row - first) = model.phi().row(*id);
        }
        words.push_back((has_modalities ? vocabulary.modality(row) + '|' : "") +
                        (vocabulary.empty() ? Vocabulary() : vocabulary).label(row));
      }
      append(phi, words);
    }
  });
}

}  // namespace kedge::cli
