// usage: kedge-bench [DOCWORD] [Google Benchmark's options]

#include <benchmark/benchmark.h>

#include <iostream>
#include <vector>

#include "kedge/corpus/split.hpp"
#include "kedge/corpus/synthetic.hpp"
#include "kedge/io/gzip.hpp"
#include "kedge/io/uci.hpp"
#include "workload.hpp"

namespace kedge::bench {
namespace {

Corpus<>& workload() {
  static Corpus<> corpus;
  return corpus;
}

Corpus<> training_split(const Corpus<>& all) {
  std::vector<Index> rows;
  for (Index d = 0; d < all.documents(); ++d) {
    if (d % 10 != 9) {
      rows.push_back(d);
    }
  }
  return select_documents(all, rows);
}

Corpus<> synthetic() {
  const auto planted = plant_topics({.words = 20000, .topics = topics, .concentration = 0.02});
  return Corpus<>(sample_corpus(planted, {.documents = 16000, .length = 35, .length_spread = 1, .alpha = 0.03}).counts);
}

}  // namespace

const Corpus<>& corpus() { return workload(); }

}  // namespace kedge::bench

int main(int argc, char** argv) try {
  using namespace kedge::bench;
  benchmark::Initialize(&argc, argv);
  if (argc > 2) {
    benchmark::ReportUnrecognizedArguments(argc - 1, argv + 1);
    return 2;
  }
  workload() = argc > 1 ? training_split(kedge::read_uci(kedge::open_gzip(argv[1]))) : synthetic();
  benchmark::AddCustomContext("corpus", kedge::detail::concat(corpus().documents(), " documents, ", corpus().words(),
                                                              " words, ", corpus().nonzeros(), " non-zeros"));
  benchmark::SetDefaultTimeUnit(benchmark::kMillisecond);
  benchmark::RunSpecifiedBenchmarks();
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
