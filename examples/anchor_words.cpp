// Anchor words stage by stage, with no EM. The error falls as the corpus grows.

#include <kedge/kedge.hpp>

#include <iomanip>
#include <iostream>

int main() {
  constexpr kedge::Index topics = 5;
  const auto planted = kedge::plant_topics({.words = 300, .topics = topics});  // words 0 to 4 are the true anchors
  const auto error = [&](const auto& recovery) { return kedge::match_topics(recovery.phi, planted).mean_error; };

  std::cout << std::fixed << std::setprecision(4) << "documents  original  L2 error  KL error  L2 converged  anchors\n";
  for (const kedge::Index documents : {500, 5000, 50000}) {
    const auto sample = kedge::sample_corpus(planted, {.documents = documents, .length = 50});

    const kedge::Cooccurrence q(sample.counts);        // an operator, never words x words
    const auto projected = kedge::project(q, topics);  // drops most of the sampling noise
    const auto anchors = kedge::fast_anchor_words(projected, topics, {.candidates = 100});
    const auto original = kedge::recover_original(q, anchors);
    const auto l2 = kedge::recover_l2(projected, anchors);
    const auto kl = kedge::recover_kl(q, anchors);  // needs Q itself

    std::cout << std::setw(9) << documents << std::setw(10) << error(original) << std::setw(10) << error(l2)
              << std::setw(10) << error(kl) << std::setw(7) << l2.converged_words << " of " << l2.recovered_words
              << ' ';
    for (const kedge::Anchor& anchor : anchors) {
      std::cout << ' ' << anchor.words.front();
    }
    std::cout << '\n';
  }
}
