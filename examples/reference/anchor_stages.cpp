// Find topics from anchor words alone, with no EM. Words 0 to 3 are the true anchors.

#include <kedge/kedge.hpp>

#include <iostream>

int main() {
  const auto planted = kedge::plant_topics({.words = 200, .topics = 4});
  const auto counts = kedge::sample_corpus(planted, {.documents = 500}).counts;

  const kedge::Cooccurrence q(counts);
  const auto projected = kedge::project(q, 4);
  const auto anchors = kedge::fast_anchor_words(projected, 4);
  const auto recovery = kedge::recover_l2(projected, anchors);

  std::cout << anchors.size() << " anchors, and the distance from the true topics is "
            << kedge::match_topics(recovery.phi, planted).mean_error << '\n';
}
