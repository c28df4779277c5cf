// Fit topics, look at them, score them, and find the topics of new documents.

#include <kedge/kedge.hpp>

#include <iostream>

int main() {
  const auto planted = kedge::plant_topics({.words = 500, .topics = 5});
  const auto split = kedge::split_documents(kedge::sample_corpus(planted, {.documents = 2000}).counts);

  const auto model = kedge::fit(split.train, {.topics = 5});

  for (kedge::Index topic = 0; topic < model.topics(); ++topic) {
    std::cout << "topic " << topic << ':';
    for (const auto& word : model.top_words(topic, 8)) {
      std::cout << ' ' << word;
    }
    std::cout << '\n';
  }
  std::cout << "held-out perplexity: " << kedge::perplexity(model, split.test).value << '\n'
            << "l1 error against the planted topics: " << kedge::match_topics(model.phi(), planted).mean_error << '\n'
            << "topics of the first held-out document: " << model.transform(split.test).row(0) << '\n';
}
