// usage: kedge-calls CORPUS TOPICS [Google Benchmark's options]
// CORPUS is a UCI file, whose name starts with "docword.", or raw text, which is cut into passages.

#include <filesystem>
#include <iostream>
#include <optional>
#include <string>
#include <vector>

#include "fitted.hpp"
#include "kedge/io/gzip.hpp"
#include "kedge/text/text.hpp"

namespace kedge::bench {
namespace {

Corpus<> read_corpus(const std::filesystem::path& path) {
  const Corpus<> corpus = path.filename().string().starts_with("docword.")
                              ? read_uci(open_gzip(path))
                              : read_text(open_gzip(path), {.passage_words = 150, .keep_order = true});
  std::vector<std::string> groups;
  std::vector<std::string> years;
  for (Index d = 0; d < corpus.documents(); ++d) {
    groups.push_back("group " + std::to_string(d % 10));
    years.push_back(std::to_string(1980 + 40 * d / corpus.documents()));
  }
  DocumentInfo info = corpus.info();
  info.metadata = {{"group", groups}, {"year", years}};
  return Corpus<>(corpus, corpus.vocabulary(), info);
}

Fitted fit_both(const Corpus<>& corpus, Index topics) {
  const Model<> other = fit(split_documents(corpus, {.test_share = 0.2}).train, {.topics = topics, .seed = 2});
  Model<> model = other;
  const double seconds = seconds_of([&] { model = fit(corpus, {.topics = topics}); });
  return {corpus, model, seconds, other, model.with_inference({.steps = 2}).transform(corpus)};
}

}  // namespace
}  // namespace kedge::bench

int main(int argc, char** argv) try {
  using namespace kedge::bench;
  benchmark::Initialize(&argc, argv);
  if (argc != 3) {
    std::cerr << "usage: kedge-calls CORPUS TOPICS [Google Benchmark's options]\n";
    return 2;
  }
  const Fitted fitted = fit_both(read_corpus(argv[1]), std::stol(argv[2]));
  benchmark::AddCustomContext(
      "corpus", kedge::detail::concat(fitted.corpus.documents(), " documents, ", fitted.corpus.words(), " words"));
  benchmark::AddCustomContext("fit", kedge::detail::concat(fitted.seconds, " s"));
  benchmark::SetDefaultTimeUnit(benchmark::kMillisecond);
  register_calls(fitted);
  register_service(fitted, argv[1]);
  benchmark::RunSpecifiedBenchmarks();
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
