// Fit a few documents, and go on with more as they arrive.

#include <kedge/kedge.hpp>

#include <iostream>

int main() {
  const auto planted = kedge::plant_topics({.words = 200, .topics = 4});
  const auto model = kedge::fit(kedge::sample_corpus(planted, {.documents = 50}).counts, {.topics = 4});

  const auto arrivals = kedge::sample_corpus(planted, {.documents = 500, .seed = 2}).counts;
  const auto newer = kedge::update(model, arrivals);

  std::cout << "distance from the true topics: " << kedge::match_topics(model.phi(), planted).mean_error << " before, "
            << kedge::match_topics(newer.phi(), planted).mean_error << " after\n";
}
