// Parsing a UCI file that is already in memory.

#include <benchmark/benchmark.h>

#include <sstream>

#include "kedge/io/uci.hpp"
#include "workload.hpp"

namespace kedge::bench {
namespace {

void parse_uci(benchmark::State& state) {
  std::stringstream text;
  write_uci(text, corpus());
  for ([[maybe_unused]] auto _ : state) {
    text.clear();
    benchmark::DoNotOptimize(read_uci(text.seekg(0)));
  }
  state.SetBytesProcessed(state.iterations() * std::ssize(text.view()));
}

BENCHMARK(parse_uci);

}  // namespace
}  // namespace kedge::bench
