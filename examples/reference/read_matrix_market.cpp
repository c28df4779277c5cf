// Read a sparse matrix with a row for each document. A path can stand in place of a stream.

#include <kedge/kedge.hpp>

#include <iostream>
#include <sstream>

int main() {
  std::istringstream file(
      "%%MatrixMarket matrix coordinate real general\n"
      "2 3 3\n"
      "1 1 2\n"
      "1 2 1\n"
      "2 3 5\n");

  const auto corpus = kedge::read_matrix_market(file);

  std::cout << corpus.documents() << " documents, " << corpus.words() << " words, " << corpus.tokens() << " tokens\n";
}
