// Make a corpus from strings of your own.

#include <kedge/kedge.hpp>
#include <kedge/text/text.hpp>

#include <iostream>
#include <utility>

int main() {
  kedge::TextCollector collector;
  collector.add("The ship left the harbour under sail.", "voyage");
  collector.add("Mix the flour and butter, and heat the oven.", "supper");

  const auto corpus = std::move(collector).finish();

  std::cout << corpus.documents() << " documents, " << corpus.words() << " words, " << corpus.tokens() << " tokens\n";
}
