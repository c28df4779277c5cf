// Find the topics of raw text with one document a line. A path can stand in place of a stream.

#include <kedge/kedge.hpp>
#include <kedge/text/text.hpp>

#include <iostream>
#include <sstream>

int main() {
  std::istringstream lines(
      "The ship left the harbour under sail.\n"
      "A ship with a torn sail lay in the harbour.\n"
      "Mix the flour and butter, and heat the oven.\n"
      "Rub butter into the flour while the oven warms.\n");

  const auto corpus = kedge::read_text(lines);
  const auto model = kedge::fit(corpus, {.topics = 2});

  for (kedge::Index topic = 0; topic < model.topics(); ++topic) {
    for (const auto& word : model.top_words(topic, 3)) {
      std::cout << word << ' ';
    }
    std::cout << '\n';
  }
}
