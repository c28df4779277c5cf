// Add a topic for a subject that only the new documents have.

#include <kedge/kedge.hpp>

#include <iostream>

int main() {
  const auto planted = kedge::plant_topics({.words = 200, .topics = 4});
  const auto old = kedge::sample_corpus(planted.leftCols(3), {.documents = 300}).counts;
  const auto model = kedge::fit(old, {.topics = 3});

  const auto fresh = kedge::sample_corpus(planted, {.documents = 500, .seed = 2}).counts;
  const auto newer = kedge::update(kedge::add_topics(model, fresh, 1), fresh);

  std::cout << "the fourth planted topic is now topic " << kedge::match_topics(newer.phi(), planted).topics[3] << '\n';
}
