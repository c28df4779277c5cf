// Read counts and their words. A path can stand in place of a stream.

#include <kedge/kedge.hpp>

#include <iostream>
#include <sstream>

int main() {
  std::istringstream counts(
      "2 0:2 1:1\n"
      "2 1:1 2:5\n");
  std::istringstream words("ship\nsalt\noven\n");

  const auto corpus = kedge::read_ldac(counts, {.vocabulary = kedge::read_vocabulary(words)});

  std::cout << corpus.documents() << " documents, " << corpus.words() << " words, " << corpus.tokens() << " tokens\n";
}
