// The commands that show a corpus or a model, or write its matrices.

#include <algorithm>

#include "formats.hpp"
#include "input.hpp"
#include "kedge/core/printable.hpp"
#include "kedge/io/ldavis.hpp"
#include "output.hpp"
#include "output_files.hpp"

namespace kedge::cli {
namespace {

/// A word that a line of words could not hold is given as #ROW.
std::string anchor_line(const Model<>& model, const Anchor& anchor) {
  std::string line;
  for (const Index id : anchor.words) {
    const std::string word = model.vocabulary().label(id);
    const bool reads_back =
        model.vocabulary().empty() || (model.vocabulary().find(word) == id && !word.empty() &&
                                       word.find(' ') == std::string::npos && detail::printable(word) == word);
    line.append(line.empty() ? "" : " ").append(reads_back ? word : Vocabulary().label(id));
  }
  return line;
}

/// Words with no spelling are known by their ids in the input, so they keep those even if a filter has dropped some.
Index exported_row(const Vocabulary& vocabulary, Index id) { return vocabulary.empty() ? vocabulary.input_id(id) : id; }

Json topic_json(const Model<>& model, Index topic, Index top) {
  const FitReport& report = model.report();
  Json json{{"topic", topic}};
  const TopicInfo& info = detail::at(model.topic_info(), topic);
  if (info != TopicInfo()) {
    json.update({{"name", info.name}, {"frozen", info.frozen}, {"background", info.background}});
  }
  if (!report.topic_shares.empty()) {
    json["share"] = detail::at(report.topic_shares, topic);
  }
  if (topic < std::ssize(report.anchors) && !detail::at(report.anchors, topic).words.empty()) {
    json["anchor"] = anchor_line(model, detail::at(report.anchors, topic));
  }
  for (const std::string& modality : model.vocabulary().modalities()) {
    Json& words = modality == model.vocabulary().main_modality() ? json["words"] : json["modalities"][modality];
    words = Json::array();
    for (const TopWord& word : model.top_words(topic, top, modality)) {
      words.push_back(
          {{"word", word.text}, {"id", exported_row(model.vocabulary(), word.id)}, {"probability", word.probability}});
    }
  }
  return json;
}

Json steps_json(const std::vector<TextStep>& steps) {
  Json json = Json::array();
  for (const TextStep& step : steps) {
    json.push_back({{"step", step.name},
                    {"documents", step.documents},
                    {"words", step.words},
                    {"tokens", step.tokens},
                    {"examples", step.examples}});
  }
  return json;
}

Json summary_json(const TextSummary& summary) {
  return {{"languages", summary.languages},
          {"language_given", summary.is_language_given},
          {"texts", summary.texts},
          {"documents", summary.documents},
          {"tokens", summary.tokens},
          {"kept_words", summary.kept_words},
          {"kept_tokens", summary.kept_tokens},
          {"joined", steps_json(summary.joined)},
          {"removed", steps_json(summary.removed)}};
}

}  // namespace

void info_command(const Arguments& arguments, Console console) {
  const Corpus<> corpus = read_corpus(arguments, console.log);
  Json modalities;
  for (const std::string& name : corpus.vocabulary().modalities()) {
    modalities[name] = detail::words_of_modality(corpus.vocabulary(), corpus.words(), name).size();
  }
  Json fields{{"documents", corpus.documents()},
              {"words", corpus.words()},
              {"nonzeros", corpus.nonzeros()},
              {"tokens", tokens_value(corpus.tokens())},
              {"empty_documents", corpus.empty_documents()},
              {"unused_words", std::ranges::count(corpus.document_frequencies(), 0)},
              {"fractional_counts", !corpus.is_integral()},
              {"modalities", modalities}};
  const std::optional<TextSummary> summary = corpus.vocabulary().text_summary();
  if (summary) {
    fields["text"] = summary_json(*summary);
  }
  print_fields(console.out, fields, arguments.json);
  if (summary && !arguments.json) {
    console.out << to_string(*summary);
  }
  if (!arguments.json && modalities.size() > 1) {
    for (const auto& [name, words] : modalities.items()) {
      print_fields(console.out, {{"words of " + detail::printable(name) + ' ', words}}, false);
    }
  }
}

void topics_command(const Arguments& arguments, Console console) {
  const Model<> whole = read_model(arguments.model);
  const Model<> model = arguments.modality.empty() ? whole : whole.only(arguments.modality);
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
  Json json{{"topics", topics}};
  if (const auto summary = whole.vocabulary().text_summary()) {
    json["text"] = summary_json(*summary);
  }
  print_json(console.out, json);
}

void convert_command(const Arguments& arguments, Console console) {
  const bool has_vocabulary_file = arguments.to != "vw" && !destination_named(arguments.out).is_direct;
  const std::string vocabulary_path = has_vocabulary_file ? arguments.out + ".vocab" : "";
  check_outputs(arguments, {{"--out", arguments.out}, {"its .vocab", vocabulary_path}});
  const Corpus<> corpus = read_corpus(arguments, console.log);
  if (const auto summary = corpus.vocabulary().text_summary()) {
    console.log << to_string(*summary);
  }
  write_corpus(corpus, arguments.to, arguments.out, vocabulary_path, console);
}

void export_command(const Arguments& arguments, Console console) {
  if (arguments.out.empty() == arguments.ldavis.empty()) {
    throw UsageError("give one of --phi and --ldavis");
  }
  if (!arguments.ldavis.empty()) {
    check_outputs(arguments, {{"--ldavis", arguments.ldavis}});
    const Model<> model = read_model(arguments.model);
    write_ldavis(open_output(arguments.ldavis, console), model, read_in_words_of(model, arguments, console.log));
    return;
  }
  check_matrix_output(arguments);
  const Model<> model = read_model(arguments.model);
  const Vocabulary vocabulary = model.vocabulary();
  const bool has_modalities = vocabulary.modalities().size() > 1;
  const Index rows = vocabulary.empty() ? vocabulary.input_words().value_or(model.words()) : model.words();
  write_matrix(arguments, console, rows, "word", topic_titles(model), [&](const AppendRows& append) {
    for (const detail::Range part : detail::split_evenly(rows, 4096)) {
      Matrix<> phi = Matrix<>::Zero(part.size(), model.topics());
      std::vector<std::string> words;
      for (Index row = part.begin; row < part.end; ++row) {
        if (const auto id = vocabulary.empty() ? vocabulary.id_from_input(row) : row) {
          phi.row(row - part.begin) = model.phi().row(*id);
        }
        words.push_back((has_modalities ? vocabulary.modality(row) + '|' : "") +
                        (vocabulary.empty() ? Vocabulary() : vocabulary).label(row));
      }
      append(phi, words);
    }
  });
}

}  // namespace kedge::cli
