// How a fit's time and memory grow with the documents, the vocabulary and the topics, in memory and streamed.

#include <benchmark/benchmark.h>

#include "kedge/core/random.hpp"
#include "kedge/core/ranks.hpp"
#include "kedge/fit.hpp"
#include "peak_memory.hpp"
#include "stage_timer.hpp"

namespace kedge::bench {
namespace {

/// Documents of 100 tokens from three topics each, made as they are asked for. Every topic follows Zipf's law over its
/// own order of the words, so no table is needed.
struct ZipfDocuments {
  Index documents;
  Index words;
  Index topics;

  void for_each_block(const auto& visit) const {
    detail::Random random(1);
    for (const detail::Range block : detail::split_evenly(documents, 10000)) {
      detail::CountsBuilder<float> builder(words);
      for (Index d = block.begin; d < block.end; ++d) {
        const std::array mixture{random.below(topics), random.below(topics), random.below(topics)};
        for (int token = 0; token < 100; ++token) {
          const auto rank = static_cast<Index>(std::pow(static_cast<double>(words), random.uniform()));
          const Index topic = detail::at(mixture, token % 3);
          builder.add((rank * (30 * topic + 7) + topic * words / topics) % words, 1);
        }
        builder.end_document();
      }
      visit(std::move(builder).finish());
    }
  }
};

/// This rank and an empty one, which count what they are given to sum.
detail::Ranks counting_ranks(double& bytes) {
  const auto count = [&bytes](auto numbers) { bytes += static_cast<double>(numbers.size_bytes()); };
  return {.size = 2, .sum_floats = count, .sum_doubles = count};
}

constexpr int passes = 6;

template <class Stored>
void time_fit(benchmark::State& state, const Stored& corpus) {
  reset_peak_memory();
  for ([[maybe_unused]] auto _ : state) {
    StageTimer timer(state);
    const FitOptions options{
        .topics = state.range(2), .passes = passes, .execution = {.threads = 1}, .dealt_batches = 0};
    benchmark::DoNotOptimize(kedge::fit(corpus, options, timer));
    timer.finish();
  }
  state.counters["peak_MB"] = peak_megabytes();
}

DiskCorpus<> corpus_for(const benchmark::State& state) {
  return DiskCorpus<>(ZipfDocuments{state.range(0), state.range(1), state.range(2)});
}

void in_memory(benchmark::State& state) {
  const Corpus<> corpus = corpus_for(state).load();
  time_fit(state, corpus);
}

void streamed(benchmark::State& state) { time_fit(state, corpus_for(state)); }

/// What one MPI rank would hand to all-reduce.
void exchanged(benchmark::State& state) {
  double bytes = 0;
  double before_pass = 0;
  const auto watch = [&](const PassReport& pass) {
    state.counters[pass.pass == 1 ? "MB_to_first_pass" : "MB_a_pass"] =
        (bytes - std::exchange(before_pass, bytes)) / 1e6;
  };
  const DiskCorpus<> share = corpus_for(state);
  const detail::Ranks ranks = counting_ranks(bytes);
  for ([[maybe_unused]] auto _ : state) {
    benchmark::DoNotOptimize(detail::fit<float>(share, {.topics = state.range(2), .passes = 2, .dealt_batches = 0},
                                                detail::adding<float>(watch), &ranks));
  }
}

void once(benchmark::internal::Benchmark* benchmark) {
  benchmark->ArgNames({"documents", "words", "topics"})->Iterations(1)->Unit(benchmark::kSecond);
}

BENCHMARK(in_memory)
    ->Apply(once)
    ->Args({20000, 10000, 50})
    ->Args({200000, 10000, 50})
    ->Args({20000, 100000, 50})
    ->Args({20000, 10000, 500});
BENCHMARK(streamed)->Apply(once)->Args({100000, 100000, 100})->Args({1000000, 100000, 100});
BENCHMARK(exchanged)->Apply(once)->Args({10000, 100000, 100});

}  // namespace
}  // namespace kedge::bench
