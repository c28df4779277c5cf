// The commands that show a corpus or a model, or write its matrices.

#include <algorithm>

#include "formats.hpp"
#include "input.hpp"
#include "kedge/io/ldavis.hpp"
#include "kedge/io/printable.hpp"
#include "output.hpp"

namespace kedge::cli {
namespace {

/// A word that a line of words could not hold is given as #ROW.
std::string anchor_line(const Model<>& model, const Anchor& anchor) {
  std::string line;
  for (const Index id : anchor.words) {
    const std::string word = model.vocabulary().label(id);
    const bool reads_back = model.vocabulary().find(word) == id && !word.empty() &&
                            word.find(' ') == std::string::npos && detail::printable(word) == word;
    line.append(line.empty() ? "" : " ").append(reads_back ? word : Vocabulary().label(id));
  }
  return line;
}

Json topic_json(const Model<>& model, Index topic, Index top) {
  const FitReport& report = model.report();
  Json json{{"topic", topic}};
  if (!report.topic_shares.empty()) {
    json["share"] = detail::at(report.topic_shares, topic);
  }
  if (topic < std::ssize(report.anchors)) {
    json["anchor"] = anchor_line(model, detail::at(report.anchors, topic));
  }
  json["words"] = Json::array();
  for (const TopWord& word : model.top_words(topic, top)) {
    json["words"].push_back({{"word", word.text}, {"id", word.id}, {"probability", word.probability}});
  }
  return json;
}

}  // namespace

void info_command(const Arguments& arguments, Console console) {
  const Corpus<> corpus = read_corpus(arguments.corpus, console.log);
  print_fields(console.out,
               {{"documents", corpus.documents()},
                {"words", corpus.words()},
                {"nonzeros", corpus.nonzeros()},
                {"tokens", tokens_value(corpus.tokens())},
                {"empty_documents", corpus.empty_documents()},
                {"unused_words", std::ranges::count(corpus.document_frequencies(), 0)},
                {"fractional_counts", !corpus.is_integral()}},
               arguments.json);
}

void topics_command(const Arguments& arguments, Console console) {
  const Model<> model = read_model(arguments.model);
  if (arguments.show_anchors) {
    detail::require(!model.report().anchors.empty(), arguments.model, " did not start from anchors");
    for (const Anchor& anchor : model.report().anchors) {
      console.out << anchor_line(model, anchor) << '\n';
    }
    return;
  }
  if (!arguments.json) {
    print_topics(console.out, model, arguments.top);
    return;
  }
  Json topics = Json::array();
  for (Index t = 0; t < model.topics(); ++t) {
    topics.push_back(topic_json(model, t, arguments.top));
  }
  print_json(console.out, {{"topics", topics}});
}

void convert_command(const Arguments& arguments, Console console) {
  check_output(arguments, arguments.out);
  if (arguments.to != "vw") {
    check_output(arguments, arguments.out + ".vocab");
  }
  write_corpus(read_corpus(arguments.corpus, console.log), arguments.to, arguments.out, console.log);
}

void export_command(const Arguments& arguments, Console console) {
  if (arguments.out.empty() == arguments.ldavis.empty()) {
    throw UsageError("give one of --phi and --ldavis");
  }
  if (!arguments.ldavis.empty()) {
    check_output(arguments, arguments.ldavis);
    const Model<> model = read_model(arguments.model);
    write_ldavis(arguments.ldavis, model, read_in_words_of(model, arguments.corpus, console.log));
    return;
  }
  check_matrix_output(arguments);
  const Model<> model = read_model(arguments.model);
  std::vector<std::string> words;
  words.reserve(detail::to_size(model.words()));
  for (Index w = 0; w < model.words(); ++w) {
    words.push_back(model.vocabulary().label(w));
  }
  write_matrix(arguments, model.phi(), "word", std::move(words));
}

void transform_command(const Arguments& arguments, Console console) {
  check_matrix_output(arguments);
  const Model<> model = read_model(arguments.model);
  const Corpus<> corpus = read_in_words_of(model, arguments.corpus, console.log);
  TransformReport report;
  const Matrix<> theta = model.transform(corpus, {.execution = arguments.execution, .report = &report});
  std::vector<std::string> documents;
  documents.reserve(detail::to_size(corpus.documents()));
  for (Index d = 0; d < corpus.documents(); ++d) {
    documents.push_back(corpus.name(d));
  }
  write_matrix(arguments, theta, "document", std::move(documents));

  if (report.empty_documents > 0) {
    console.log << "note: documents with no known word, which got the prior mean: " << report.empty_documents << '\n';
  }
  if (report.emptied_documents > 0) {
    console.log << "note: documents that sparsing emptied, which were left unregularized: " << report.emptied_documents
                << '\n';
  }
}

}  // namespace kedge::cli
