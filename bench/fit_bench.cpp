// A whole fit with its defaults, the time of each stage, and what is done with the model afterwards.

#include <benchmark/benchmark.h>

#include "kedge/artm/artm.hpp"
#include "kedge/fit.hpp"
#include "peak_memory.hpp"
#include "stage_timer.hpp"
#include "workload.hpp"

namespace kedge::bench {
namespace {

void fit(benchmark::State& state) {
  reset_peak_memory();
  for ([[maybe_unused]] auto _ : state) {
    StageTimer timer(state);
    const Execution execution{.threads = static_cast<int>(state.range(0))};
    benchmark::DoNotOptimize(kedge::fit(corpus(), {.topics = topics, .execution = execution}, timer));
    timer.finish();
  }
  state.counters["peak_MB"] = peak_megabytes();
}

void bigartm_pass(benchmark::State& state) {
  ArtmOptions options = ArtmOptions::bigartm();
  options.execution.threads = 1;
  Artm em(corpus(), random_phi(corpus().words(), topics), options);
  for ([[maybe_unused]] auto _ : state) {
    em.run(1);
  }
}

void infer_one_document(benchmark::State& state) {
  Inferencer<> inferencer = Model(random_phi(corpus().words(), topics)).inferencer();
  std::vector<float> theta(topics);
  Index d = 0;
  for ([[maybe_unused]] auto _ : state) {
    benchmark::DoNotOptimize(inferencer.infer(corpus().document(d++ % corpus().documents()), theta));
  }
}

BENCHMARK(fit)->ArgName("threads")->Arg(1)->Arg(2)->UseRealTime()->MeasureProcessCPUTime()->MinTime(3);
BENCHMARK(bigartm_pass);
BENCHMARK(infer_one_document)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace kedge::bench
