#pragma once

#include <benchmark/benchmark.h>

#include <chrono>
#include <string>

#include "kedge/fit/options.hpp"

namespace kedge::bench {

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

}  // namespace kedge::bench
