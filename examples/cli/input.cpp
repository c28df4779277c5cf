#include "input.hpp"

#include <iomanip>
#include <sstream>

#include "formats.hpp"
#include "kedge/io/gzip.hpp"
#include "kedge/io/model_file.hpp"
#include "kedge/io/scanner.hpp"
#include "raw_text.hpp"

namespace kedge::cli {

std::vector<std::string> named_inputs(const Arguments& arguments) {
  const FitArguments& fit = arguments.fit;
  std::vector<std::string> inputs{
      arguments.corpus.path, arguments.corpus.vocabulary, arguments.model, fit.update,           fit.anchors, fit.links,
      fit.guides.file,       fit.guides.freeze,           fit.like,        arguments.corpus.meta};
  inputs.insert(inputs.end(), {fit.word_pairs, fit.edges, fit.repel_from, fit.parent, arguments.score.reference});
  for (const auto* more : {&arguments.corpus.text.stop_words, &arguments.score.restarts}) {
    inputs.insert(inputs.end(), more->begin(), more->end());
  }
  return inputs;
}

Source open_input(const std::string& path) {
  if (path == standard_stream) {
    return standard_input();
  }
  return path.ends_with(".gz") || path.ends_with(".GZ") ? open_gzip(path) : Source(path);
}

bool is_folder(const std::string& path) {
  std::error_code missing;
  return path != standard_stream && std::filesystem::is_directory(path, missing);
}

Model<> read_model(const std::string& path) { return load_model(open_input(path)); }

Model<> read_model(const Arguments& arguments) {
  Model<> model = read_model(arguments.model);
  check_usage([&] { model = model.level(arguments.level.value_or(model.levels() - 1)); });
  return model;
}

std::string read_whole(const std::string& path) {
  return detail::read_bytes(open_input(path), std::numeric_limits<std::uint64_t>::max());
}

std::vector<Anchor> read_anchors(const std::string& path, const std::string& text, const Vocabulary& vocabulary,
                                 Index words) {
  std::istringstream lines(text);
  const Source source(lines, path == standard_stream ? standard_input().name() : path);
  detail::Scanner scanner(source);
  std::vector<Anchor> anchors;
  while (scanner.next_filled_line()) {
    std::vector<Index> ids;
    while (scanner.has_field()) {
      const std::string_view word = scanner.field("a word");
      if (const auto id = vocabulary.find(as_spelled_in(vocabulary, std::string(word)))) {
        ids.push_back(*id);
      } else if (const auto numbered = detail::word_numbered(word, vocabulary, words)) {
        ids.push_back(*numbered);
      } else {
        scanner.fail("the anchor word ", detail::excerpt(word),
                     " is not in the vocabulary; words are separated by blanks");
      }
    }
    anchors.emplace_back(std::move(ids));
  }
  detail::require(!anchors.empty(), path, " holds no anchors");
  return anchors;
}

Graph read_links(const std::string& path, Index documents) {
  const Source source = open_input(path);
  detail::Scanner scanner(source);
  std::vector<Eigen::Triplet<double, Index>> links;
  while (scanner.next_filled_line("%#")) {
    const Index from = scanner.integer("a document's number", 1, documents) - 1;
    const Index to = scanner.integer("a document's number", 1, documents) - 1;
    const double weight = scanner.has_field() ? scanner.count() : 1;
    scanner.expect_line_end("the weight");
    links.emplace_back(from, to, weight);
    links.emplace_back(to, from, weight);
  }
  detail::require(!links.empty(), path, " holds no links");
  Eigen::SparseMatrix<double, Eigen::RowMajor, Index> weights(documents, documents);
  weights.setFromTriplets(links.begin(), links.end(), [](double a, double b) { return std::max(a, b); });
  return Graph(weights);
}

template <class AnyCorpus>
AnyCorpus in_words_of_model(const Model<>& model, const AnyCorpus& corpus, std::ostream& log, double* unknown_share) {
  auto known = detail::in_words_of(corpus, model.vocabulary(), model.words());
  const double share = known.nonzeros() < corpus.nonzeros() ? 1 - known.tokens() / corpus.tokens() : 0;
  if (unknown_share != nullptr) {
    *unknown_share = share;
  }
  if (share > 0) {
    log << "note: the model lacks the words of " << detail::concat(std::setprecision(3), 100 * share)
        << "% of the tokens\n";
  }
  return known;
}

template <Place Where>
CorpusIn<float, Where> read_in_words_of(const Model<>& model, const Arguments& arguments, std::ostream& log,
                                        const Where& place, double* unknown_share) {
  return in_words_of_model(model, read_corpus_for(model.vocabulary(), model.words(), arguments, log, place), log,
                           unknown_share);
}

template Corpus<> in_words_of_model(const Model<>&, const Corpus<>&, std::ostream&, double*);
template DiskCorpus<> in_words_of_model(const Model<>&, const DiskCorpus<>&, std::ostream&, double*);
template Corpus<> read_in_words_of(const Model<>&, const Arguments&, std::ostream&, const InMemory&, double*);
template DiskCorpus<> read_in_words_of(const Model<>&, const Arguments&, std::ostream&, const OnDisk&, double*);

}  // namespace kedge::cli
