// A whole fit with its defaults, the time of each stage, and what is done with the model afterwards.

#include <benchmark/benchmark.h>

#include <chrono>
#include <string>

#include "kedge/artm/artm.hpp"
#include "kedge/fit.hpp"
#include "peak_memory.hpp"
#include "workload.hpp"

namespace kedge::bench {
namespace {

/// Adds each stage's milliseconds to a counter of its name.
class StageTimer {
 public:
  explicit StageTimer(benchmark::State& state) : state_(&state) {}

  void on_stage(Stage stage) {
    finish();
    stage_ = to_string(stage);
  }

  void operator()(const PassReport& pass) { state_->counters["passes"] = pass.pass; }

  void finish() {
    const auto now = std::chrono::steady_clock::now();
    benchmark::Counter& counter = state_->counters[stage_ + "_ms"];
    counter.flags = benchmark::Counter::kAvgIterations;
    counter.value += std::chrono::duration<double, std::milli>(now - since_).count();
    since_ = now;
  }

 private:
  benchmark::State* state_;
  std::string stage_ = "checks";
  std::chrono::steady_clock::time_point since_ = std::chrono::steady_clock::now();
};

void fit(benchmark::State& state) {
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
