#include "input.hpp"

#include <filesystem>

#include "kedge/io/model_file.hpp"
#include "kedge/io/uci.hpp"

#ifdef KEDGE_HAS_GZIP
#include "kedge/io/gzip.hpp"
#endif

namespace kedge::cli {
namespace {

Source open(const std::string& path) {
  if (!path.ends_with(".gz")) {
    return path;
  }
#ifdef KEDGE_HAS_GZIP
  return open_gzip(path);
#else
  throw Error("cannot read " + path + ": this kedge was built without zlib, so unpack the file first");
#endif
}

bool is_named_as_uci(const CorpusArguments& arguments) {
  const std::string name = std::filesystem::path(arguments.path).filename().string();
  return name.find("docword") != std::string::npos || name.ends_with(".uci") || name.ends_with(".uci.gz") ||
         !arguments.vocabulary.empty();
}

}  // namespace

Corpus<> read_corpus(const CorpusArguments& arguments, std::ostream& log) {
  const Source source = open(arguments.path);
  if (arguments.format.empty() && !is_named_as_uci(arguments)) {
    throw UsageError("the name " + arguments.path + " does not tell its format; give --format");
  }
  const Vocabulary vocabulary =
      arguments.vocabulary.empty() ? Vocabulary() : read_vocabulary(open(arguments.vocabulary));
  std::vector<std::string> notes;
  Corpus<> corpus = detail::parse_uci<float>(source, vocabulary, &notes);
  for (const std::string& note : notes) {
    log << "note: " << note << '\n';
  }
  return corpus;
}

Model<> read_model(const std::string& path) { return load_model(open(path)); }

std::vector<Anchor> read_anchors(const std::string& path, const Vocabulary& vocabulary, Index words) {
  const Source source = open(path);
  detail::Scanner scanner(source.stream(), source.name());
  std::vector<Anchor> anchors;
  while (scanner.next_filled_line()) {
    std::vector<Index> ids;
    while (scanner.has_field()) {
      const std::string_view word = scanner.field("a word");
      if (const auto id = vocabulary.find(word)) {
        ids.push_back(*id);
      } else if (word.starts_with('#')) {
        ids.push_back(scanner.to_integer(word.substr(1), "a row after #", 0, words - 1));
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
  const Source source = open(path);
  detail::Scanner scanner(source.stream(), source.name());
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

Corpus<> in_words_of(const Model<>& model, const Corpus<>& corpus, std::ostream& log) {
  const auto [counts, unknown_tokens] = detail::align(corpus, model.vocabulary(), model.words());
  if (unknown_tokens > 0) {
    log << "note: the model lacks the words of " << 100 * unknown_tokens / corpus.tokens() << "% of the tokens\n";
  }
  return Corpus<>(counts, model.vocabulary());
}

}  // namespace kedge::cli
