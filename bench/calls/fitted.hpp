#pragma once

#include <benchmark/benchmark.h>

#include <chrono>
#include <filesystem>
#include <functional>
#include <string>

#include "kedge/kedge.hpp"

namespace kedge::bench {

inline double seconds_of(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// What the calls are given.
struct Fitted {
  /// With the columns "group" and "year".
  Corpus<> corpus;
  Model<> model;
  /// The time of that fit.
  double seconds;
  /// Fitted to four fifths of the documents, with another seed.
  Model<> other;
  Matrix<> theta;
};

/// Registers a benchmark whose counter `of_fit` is the time of `call` over that of the fit.
inline void time_beside_fit(const Fitted& fitted, const std::string& name, const std::function<void()>& call) {
  benchmark::RegisterBenchmark(name.c_str(), [&fitted, call](benchmark::State& state) {
    double seconds = 0;
    for ([[maybe_unused]] auto _ : state) {
      seconds += seconds_of(call);
    }
    state.counters["of_fit"] = seconds / static_cast<double>(state.iterations()) / fitted.seconds;
  })->MinTime(0.1);
}

void register_calls(const Fitted& fitted);

/// `path` is the corpus's. Beside a UCI file, a file named "labels." and the rest of its name gives the precision.
void register_service(const Fitted& fitted, const std::filesystem::path& path);

}  // namespace kedge::bench
