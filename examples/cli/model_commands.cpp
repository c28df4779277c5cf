// The commands that read a corpus or a saved model, and fit nothing.

#include <algorithm>

#include "input.hpp"
#include "kedge/scores/coherence.hpp"
#include "kedge/scores/diversity.hpp"
#include "kedge/scores/perplexity.hpp"
#include "kedge/scores/sparsity.hpp"
#include "output.hpp"

namespace kedge::cli {
namespace {

Json topic_json(const Model<>& model, Index topic, Index top) {
  const FitReport& report = model.report();
  Json json{{"topic", topic}};
  if (!report.topic_shares.empty()) {
    json["share"] = detail::at(report.topic_shares, topic);
  }
  if (topic < std::ssize(report.anchors)) {
    json["anchor"] = model.vocabulary().label(detail::at(report.anchors, topic));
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

void export_command(const Arguments& arguments, Console /*console*/) {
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
  const Corpus<> corpus = read_corpus(arguments.corpus, console.log);
  TransformReport report;
  const Matrix<> theta = model.transform(corpus, {.execution = arguments.execution, .report = &report});
  std::vector<std::string> documents;
  documents.reserve(detail::to_size(corpus.documents()));
  for (Index d = 0; d < corpus.documents(); ++d) {
    documents.push_back(std::to_string(d));
  }
  write_matrix(arguments, theta, "document", std::move(documents));

  if (report.unknown_tokens > 0) {
    console.log << "note: the model lacks the words of " << 100 * report.unknown_tokens / corpus.tokens()
                << "% of the tokens\n";
  }
  if (report.empty_documents > 0) {
    console.log << "note: documents with no known word, which got the prior mean: " << report.empty_documents << '\n';
  }
  if (report.emptied_documents > 0) {
    console.log << "note: documents that sparsing emptied, which were left unregularized: " << report.emptied_documents
                << '\n';
  }
}

void score_command(const Arguments& arguments, Console console) {
  const Model<> model = read_model(arguments.model);
  const Corpus<> corpus = read_corpus(arguments.corpus, console.log);
  const Perplexity held_out = perplexity(model, corpus, arguments.execution);
  const TopicScores coherence = npmi(model, corpus, arguments.top);
  print_fields(console.out,
               {{"perplexity", held_out.value},
                {"coherence", coherence.mean},
                {"diversity", diversity(model)},
                {"sparsity", sparsity(model.phi())},
                {"theta_sparsity", sparsity(model.transform(corpus, {.execution = arguments.execution}))},
                {"scored_tokens", tokens_value(held_out.tokens)},
                {"unknown_share", held_out.unknown_tokens / corpus.tokens()},
                {"zero_probabilities", held_out.zero_probabilities},
                {"coherence_by_topic", std::vector(coherence.by_topic.begin(), coherence.by_topic.end())}},
               arguments.json);
}

}  // namespace kedge::cli
