// One document's inference at many topics, beside that at 100. Its cost does not depend on the numbers in Phi.

#include <benchmark/benchmark.h>

#include <chrono>
#include <vector>

#include "kedge/artm/plan/defaults.hpp"
#include "kedge/artm/random_start.hpp"
#include "kedge/model/model.hpp"
#include "workload.hpp"

namespace kedge::bench {
namespace {

/// Goes through the corpus, and keeps the time that it has spent.
class TimedInferencer {
 public:
  TimedInferencer(Index size, Index shortlist)
      : inferencer_(Model<>(random_phi(corpus().words(), size), {},
                            {.prior = std::vector(detail::to_size(size), 0.01), .shortlist = shortlist})
                        .inferencer()),
        theta_(detail::to_size(size)) {}

  void infer_next(Index documents) {
    const auto start = std::chrono::steady_clock::now();
    for (const Index end = done_ + documents; done_ < end; ++done_) {
      benchmark::DoNotOptimize(inferencer_.infer(corpus().document(done_ % corpus().documents()), theta_));
    }
    spent_ += std::chrono::steady_clock::now() - start;
  }

  [[nodiscard]] double mean_microseconds() const { return spent_.count() / static_cast<double>(done_); }

 private:
  Inferencer<> inferencer_;
  std::vector<float> theta_;
  Index done_ = 0;
  std::chrono::duration<double, std::micro> spent_{};
};

/// The three take turns on the same documents, so that a busy machine slows them alike.
void infer_many_topics(benchmark::State& state) {
  const Index size = state.range(0);
  TimedInferencer few(topics, detail::em_defaults::inference_shortlist(topics));
  TimedInferencer many(size, detail::em_defaults::inference_shortlist(size));
  TimedInferencer without_shortlist(size, 0);
  for ([[maybe_unused]] auto _ : state) {
    for (TimedInferencer* each : {&few, &many, &without_shortlist}) {
      each->infer_next(1000);
    }
  }
  state.counters["us_at_100"] = few.mean_microseconds();
  state.counters["us"] = many.mean_microseconds();
  state.counters["ratio"] = many.mean_microseconds() / few.mean_microseconds();
  state.counters["ratio_without_shortlist"] = without_shortlist.mean_microseconds() / few.mean_microseconds();
}

BENCHMARK(infer_many_topics)->ArgName("topics")->Arg(128)->Arg(129)->Arg(300)->Arg(1000)->Arg(2000)->Iterations(8);

}  // namespace
}  // namespace kedge::bench
