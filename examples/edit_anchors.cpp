// Edit the anchors and recover again, with no second pass over the corpus. Two words can anchor a topic together.

#include <kedge/kedge.hpp>

#include <iostream>

int main() {
  // Words 1 and 2 are anchors. Topic 0 has none: it shares word 0 with topic 1, and word 3 with topic 2.
  auto planted = kedge::plant_topics({.words = 300, .topics = 3, .concentration = 0.03, .anchor_probability = 0.05});
  planted.row(0) << 0.05, 0.05, 0;
  planted.row(3) << 0.05, 0, 0.05;
  const kedge::Cooccurrence q(kedge::sample_corpus(planted, {.documents = 5000, .alpha = 0.02}).counts);
  const auto projected = kedge::project(q, 3);

  const auto show = [&](const char* name, const std::vector<kedge::Anchor>& anchors) {
    const auto recovery = kedge::recover_l2(projected, anchors);
    std::cout << name << ": l1 error " << kedge::match_topics(recovery.phi, planted).mean_error << '\n';
    return recovery;
  };

  std::vector<kedge::Anchor> anchors{0, 1, 2};
  show("one ambiguous word", anchors);
  anchors[0] = {0, 3};
  const auto recovery = show("two ambiguous words", anchors);

  std::cout << "how often two tokens of a document have each pair of topics:\n"
            << kedge::topic_cooccurrence(q, recovery.phi) << '\n';
}
