// Judge a model by how well it predicts, and by how its topics read.

#include <kedge/kedge.hpp>

#include <iostream>

int main() {
  const auto planted = kedge::plant_topics({.words = 200, .topics = 4});
  const auto split = kedge::split_documents(kedge::sample_corpus(planted, {.documents = 500}).counts);
  const auto model = kedge::fit(split.train, {.topics = 4});

  std::cout << "held-out perplexity: " << kedge::perplexity(model, split.test).value << '\n'
            << "NPMI coherence: " << kedge::npmi(model, split.train).mean << '\n'
            << "UMass coherence: " << kedge::umass(model, split.train).mean << '\n'
            << "diversity: " << kedge::diversity(model) << '\n'
            << "exclusivity: " << kedge::exclusivity(model).mean << '\n';
}
