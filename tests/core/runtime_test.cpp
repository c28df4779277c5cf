#include "kedge/core/parallel.hpp"
#include "support/testing.hpp"

namespace kedge::test {
namespace {

bool keeps_denormals() {
  const volatile float least = std::numeric_limits<float>::min();
  const volatile float denormal = least / 4;
  return denormal != 0;
}

}  // namespace

TEST_CASE("parallel_for runs each task once", "[core]") {
  std::vector<int> runs(1000);
  detail::parallel_for({.threads = GENERATE(1, 3)}, 1000, [&](Index task) { ++detail::at(runs, task); });
  CHECK(runs == std::vector(1000, 1));
}

TEST_CASE("parallel_for rethrows the exception of the lowest task", "[core]") {
  const auto task = [](Index index) { detail::require(index < 40, "task ", index); };
  CHECK_THROWS_WITH(detail::parallel_for({.threads = GENERATE(1, 4)}, 100, task), "task 40");
}

#if defined(__x86_64__) || defined(__aarch64__)
TEST_CASE("workers flush denormals, and every thread gets its mode back", "[core]") {
  std::atomic<int> kept = 0;
  const auto task = [&](Index index) {
    kept += keeps_denormals() ? 1 : 0;
    detail::require(index < 63, "the last task fails");
  };
  CHECK_THROWS(detail::parallel_for({.threads = 3}, 64, task));
  CHECK(kept == 0);

  int flushing = 0;
#ifdef _OPENMP
#pragma omp parallel num_threads(3) reduction(+ : flushing)
#endif
  flushing += keeps_denormals() ? 0 : 1;
  CHECK(flushing == 0);
}
#endif

#ifdef _OPENMP
TEST_CASE("the caller's OpenMP thread count is left alone", "[core]") {
  const int before = omp_get_max_threads();
  detail::run_serially([] { CHECK(omp_get_max_threads() == 1); });
  CHECK(omp_get_max_threads() == before);
}
#endif

TEST_CASE("bad execution settings are named", "[core]") {
  CHECK_THROWS_WITH(detail::resolve(Execution{.threads = -1}), says("threads must be from 0"));
  CHECK_THROWS_WITH(detail::resolve(Execution{.max_memory_gib = nan}), says("max_memory_gib"));
  CHECK(detail::resolve(Execution{}).kernels == supported_kernels().back());
}

TEST_CASE("random numbers have the moments of their distributions", "[core]") {
  detail::Random random(7);
  constexpr int draws = 40000;
  const double alpha = GENERATE(0.001, 0.1, 3.0);
  Eigen::Array4d sums = Eigen::Array4d::Zero();
  for (int i = 0; i < draws; ++i) {
    sums += Eigen::Array4d(random.uniform(), random.normal(), std::pow(random.normal(), 2),
                           random.dirichlet(4, alpha).square().sum());
  }
  const Eigen::Array4d expected(0.5, 0, 1, (alpha + 1) / (4 * alpha + 1));
  CHECK(((sums / draws - expected).abs() < Eigen::Array4d(0.006, 0.02, 0.03, 0.005)).all());
}

TEST_CASE("a seed gives SplitMix64's published sequence", "[core]") {
  detail::Random random(0);
  CHECK(random.bits() == 0xe220a8397b1dcdafU);
  CHECK(random.bits() == 0x6e789e6aa1b965f4U);
}

}  // namespace kedge::test
