// See whether fits from different random starts agree.

#include <kedge/kedge.hpp>

#include <cstdint>
#include <iostream>
#include <vector>

int main() {
  const auto planted = kedge::plant_topics({.words = 200, .topics = 4});
  const auto counts = kedge::sample_corpus(planted, {.documents = 500}).counts;
  const auto restart = [&](std::uint64_t seed) {
    return kedge::fit(counts, {.topics = 4, .seed = seed, .start = kedge::Start::random});
  };

  const kedge::Estimate distance = kedge::instability(std::vector{restart(1), restart(2), restart(3)});

  std::cout << "topics differ by " << distance.mean << ", give or take " << distance.standard_error << '\n';
}
