// Broad themes with finer topics under them, in one model.

#include <kedge/kedge.hpp>

#include <iostream>

int main() {
  // Word t leads topic t. Topics 0 to 2 share documents, as do 3 to 5, and 6 to 8.
  const kedge::Matrix<double> planted = kedge::plant_topics({.words = 300, .topics = 9, .anchor_probability = 0.2});
  kedge::Matrix<double> counts(900, 300);
  for (kedge::Index family = 0; family < 3; ++family) {
    counts.middleRows(300 * family, 300) =
        kedge::sample_corpus<double>(planted.middleCols(3 * family, 3), {.documents = 300, .alpha = 0.6})
            .counts.to_sparse();
  }

  const auto tree = kedge::fit(counts, {.topics = 9, .upper_levels = {3}, .hierarchy_sparsing = 1});
  const kedge::Matrix<double> parents = kedge::parent_probabilities(tree);
  for (kedge::Index topic = 0; const kedge::Index parent : kedge::main_parents(tree)) {
    std::cout << "the topic of word " << tree.top_words(topic, 1).front() << " is under theme " << parent
              << " with probability " << parents(topic, parent) << '\n';
    ++topic;
  }
  std::cout << "the themes of the first document: " << tree.level(0).transform(counts).row(0) << '\n';
}
