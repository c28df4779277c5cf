// Read documents with two modalities. A path can stand in place of a stream.

#include <kedge/kedge.hpp>

#include <iostream>
#include <sstream>

int main() {
  std::istringstream file(
      "voyage |text ship:2 salt |author sailor\n"
      "supper |text salt oven:5 |author cook\n");

  const auto corpus = kedge::read_vowpal_wabbit(file);

  std::cout << corpus.documents() << " documents, and the main modality is " << corpus.vocabulary().main_modality()
            << '\n';
}
