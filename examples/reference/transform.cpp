// Find the topics of documents that the model has not seen.

#include <kedge/kedge.hpp>

#include <iostream>

int main() {
  const auto planted = kedge::plant_topics({.words = 200, .topics = 4});
  const auto counts = kedge::sample_corpus(planted, {.documents = 500}).counts;
  const auto model = kedge::fit(counts, {.topics = 4});

  const auto fresh = kedge::sample_corpus(planted, {.documents = 3, .seed = 2}).counts;
  const kedge::Matrix<> theta = model.transform(fresh);

  std::cout << "a row for each document, and a column for each topic:\n" << theta << '\n';
}
