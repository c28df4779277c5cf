// Read counts with a label for each document. A path can stand in place of a stream.

#include <kedge/kedge.hpp>

#include <iostream>
#include <sstream>

int main() {
  std::istringstream file(
      "1 1:2 2:1\n"
      "-1 2:1 3:5\n");

  const auto corpus = kedge::read_svmlight(file, {.first_id = 1});

  std::cout << corpus.words() << " words, and the second document has the label " << corpus.info().labels[1] << '\n';
}
