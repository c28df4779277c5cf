// Find out how many topics the documents have.

#include <kedge/kedge.hpp>

#include <iostream>

int main() {
  const auto planted = kedge::plant_topics({.words = 200, .topics = 4});
  const auto counts = kedge::sample_corpus(planted, {.documents = 500}).counts;

  const auto choice = kedge::choose_topics(counts, {.sizes = {2, 4, 8}});

  for (const kedge::SizeScores& row : choice.table) {
    std::cout << row.topics << " topics score " << row.score << '\n';
  }
  std::cout << "the chosen model has " << choice.model.topics() << " topics\n";
}
