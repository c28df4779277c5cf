find_package(benchmark CONFIG QUIET)
if(NOT benchmark_FOUND OR NOT TARGET kedge::gzip)
  message(STATUS "kedge: the benchmarks need Google Benchmark and zlib, and are left out")
  return()
endif()

kedge_add_program(kedge-bench main.cpp e_step_bench.cpp fit_bench.cpp)
target_link_libraries(kedge-bench PRIVATE kedge::gzip benchmark::benchmark)
