// kedge's E-step beside the loop that one would write with Eigen, in the same build. One thread.

#include <benchmark/benchmark.h>

#include "kedge/artm/engine/starting_state.hpp"
#include "kedge/artm/engine/sweep.hpp"
#include "kedge/artm/engine/training.hpp"
#include "kedge/artm/random_start.hpp"
#include "workload.hpp"

namespace kedge::bench {
namespace {

using Padded = detail::PaddedMatrix<float>;

Matrix<> uniform_theta() { return Matrix<>::Constant(corpus().documents(), topics, 1.0F / topics); }

/// Gives the next Theta and n_wt, as kedge's does, but not the likelihood.
void plain_eigen(benchmark::State& state) {
  const Matrix<> phi = random_phi(corpus().words(), topics);
  const Matrix<> start = uniform_theta();
  Matrix<> next_theta = start;
  Matrix<> gradient = phi;
  Eigen::RowVectorXf theta(topics);
  Eigen::RowVectorXf sum(topics);
  for ([[maybe_unused]] auto _ : state) {
    gradient.setZero();
    for (Index d = 0; d < corpus().documents(); ++d) {
      const Document<> document = corpus().document(d);
      theta = start.row(d);
      for (auto steps_left = state.range(0); steps_left > 0; --steps_left) {
        sum.setZero();
        for (std::size_t i = 0; i < document.words.size(); ++i) {
          const auto row = phi.row(document.words[i]);
          const float z = document.counts[i] / row.dot(theta);
          sum += z * row;
          if (steps_left == 1) {
            gradient.row(document.words[i]) += z * theta;
          }
        }
        theta.array() *= sum.array();
        theta /= theta.sum();
      }
      next_theta.row(d) = theta;
    }
    gradient.array() *= phi.array();
    benchmark::DoNotOptimize(gradient.data());
    benchmark::DoNotOptimize(next_theta.data());
  }
}

/// The least that a step must do to memory: read each non-zero's row of Phi and add it to that of n_wt.
struct FloorKernel {
  template <class Simd>
  KEDGE_INLINE static void run(const detail::PickedRows<float>* rows, float* n_wt) {
    const detail::PickedRows<float> phi = *rows;
    detail::PickedRows<float> sums = phi;
    sums.data = n_wt;
    for (Index i = 0; i < phi.count; ++i) {
      phi.fetch<Simd>(i + detail::row_lead);
      sums.fetch<Simd>(i + detail::row_lead);
      const float* row = phi.row(i);
      float* sum = n_wt + phi.ids[i] * phi.width;
      for (Index k = 0; k < phi.width; k += Simd::lanes) {
        Simd::at(sum + k) += Simd::at(row + k);
      }
    }
  }
};

void memory_floor(benchmark::State& state) {
  const Padded phi(random_phi(corpus().words(), topics));
  Padded n_wt(phi.rows(), topics);
  const detail::PickedRows<float> rows(phi, {corpus().document(0).words.data(), detail::to_size(corpus().nonzeros())});
  for ([[maybe_unused]] auto _ : state) {
    n_wt.set_zero({0, n_wt.rows()});
    detail::dispatch<FloorKernel, float>(detail::resolve(Execution{}).kernels, &rows, n_wt.data());
    benchmark::DoNotOptimize(n_wt.data());
  }
}

void run_e_step(benchmark::State& state, Kernels kernels, bool fast) {
  if (!is_supported(kernels)) {
    state.SkipWithError("this machine lacks the instructions");
    return;
  }
  const detail::Method method{.em = detail::resolve(ArtmOptions{.inner_steps = static_cast<int>(state.range(0)),
                                                                .fast_passes = fast ? 1 : 0,
                                                                .execution = {.threads = 1, .kernels = kernels}})};
  const detail::Phase<float> phase = detail::plan_of(method, detail::Policies<float>(), {}).phases.front();
  const detail::Collection<float> documents(corpus());
  detail::TrainState<float> start(random_phi(corpus().words(), topics), {});
  detail::keep_documents(method.em.execution, documents, {}, start);
  detail::WordCounts<float> counts(corpus().words(), topics);
  for ([[maybe_unused]] auto _ : state) {
    benchmark::DoNotOptimize(detail::sweep(method.em.execution, phase, documents, {}, start, counts));
  }
}

void e_step(benchmark::State& state, Kernels kernels) { run_e_step(state, kernels, false); }
void fast_e_step(benchmark::State& state) { run_e_step(state, Kernels::best, true); }

void inner_steps(benchmark::internal::Benchmark* benchmark) { benchmark->ArgName("steps")->Arg(1)->Arg(2)->Arg(11); }

BENCHMARK(memory_floor)->Name("memory_floor/steps:1");
BENCHMARK(plain_eigen)->Apply(inner_steps);
BENCHMARK_CAPTURE(e_step, best, Kernels::best)->Apply(inner_steps);
BENCHMARK_CAPTURE(e_step, avx2, Kernels::avx2)->Apply(inner_steps);
BENCHMARK_CAPTURE(e_step, portable, Kernels::portable)->Apply(inner_steps);
BENCHMARK(fast_e_step)->Apply(inner_steps);

}  // namespace
}  // namespace kedge::bench
