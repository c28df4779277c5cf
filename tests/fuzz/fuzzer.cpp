// libFuzzer's entry point. KEDGE_FUZZ_TARGET names the reader.

#include <cstdlib>

#include "fuzz/targets.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const char* const target = std::getenv("KEDGE_FUZZ_TARGET");  // NOLINT(concurrency-mt-unsafe): nothing sets it
  kedge::fuzz::accepts(target != nullptr ? target : "uci", {reinterpret_cast<const char*>(data), size});
  return 0;
}
