// Read counts and their words. A path can stand in place of a stream.

#include <kedge/kedge.hpp>

#include <iostream>
#include <sstream>

int main() {
  std::istringstream counts(
      "2\n3\n4\n"
      "1 1 2\n"
      "1 2 1\n"
      "2 2 1\n"
      "2 3 5\n");
  std::istringstream words("ship\nsalt\noven\n");

  const auto corpus = kedge::read_uci(counts, words);

  std::cout << corpus.documents() << " documents, " << corpus.words() << " words, " << corpus.tokens() << " tokens\n";
}
