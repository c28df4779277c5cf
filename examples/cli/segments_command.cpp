#include "input.hpp"
#include "kedge/kedge.hpp"
#include "output.hpp"
#include "token_flags.hpp"

namespace kedge::cli {
namespace {

std::vector<std::string> words_in(const Corpus<>& corpus, Index document, const Segment& segment) {
  const Vocabulary vocabulary = corpus.vocabulary();
  std::vector<std::string> words;
  for (Index position = segment.begin; position < segment.end; ++position) {
    for (const WordId word : corpus.order().at(document, position).words) {
      if (word >= 0) {
        words.push_back(vocabulary.label(word));
      }
    }
  }
  return words;
}

void print_segment(std::ostream& out, const Json& segment) {
  out << printable(segment["document"].get<std::string>()) << '\t' << segment["begin"] << '\t' << segment["end"] << '\t'
      << segment["topic"] << '\t';
  for (const char* gap = ""; const Json& word : segment["words"]) {
    out << std::exchange(gap, " ") << printable(word.get<std::string>());
  }
  out << '\n';
}

}  // namespace

void segments_command(const Arguments& arguments, Console console) {
  NeighbourArguments flags = arguments.neighbours;
  flags.method = flags.method.empty() ? "path" : flags.method;
  const Model<> model = read_model(arguments);
  const TokenFunctors<> functors = token_functors_of(flags, background_among(model.topic_info()));
  Arguments ordered = keeping_order(keeping_rows(arguments));
  ordered.corpus.orders_sentences = true;
  const Corpus<> corpus = read_in_words_of(model, ordered, console.log);
  const auto found = segments(model, corpus, {.execution = arguments.execution}, functors);

  Json all = Json::array();
  console.out << (arguments.json ? "" : "document\tbegin\tend\ttopic\twords\n");
  for (Index d = 0; const std::vector<Segment>& of_document : found) {
    for (const Segment& segment : of_document) {
      const Json entry{{"document", corpus.name(d)},
                       {"begin", segment.begin},
                       {"end", segment.end},
                       {"topic", segment.topic},
                       {"words", words_in(corpus, d, segment)}};
      if (arguments.json) {
        all.push_back(entry);
      } else {
        print_segment(console.out, entry);
      }
    }
    ++d;
  }
  if (arguments.json) {
    print_json(console.out, {{"segments", all}});
  }
}

}  // namespace kedge::cli
