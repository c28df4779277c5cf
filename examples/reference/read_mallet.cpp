// Read lines that have a name, a label and a text. A path can stand in place of a stream.

#include <kedge/kedge.hpp>
#include <kedge/text/mallet.hpp>

#include <iostream>
#include <sstream>

int main() {
  std::istringstream lines(
      "voyage sea The ship left the harbour under sail.\n"
      "supper food Mix the flour and butter, and heat the oven.\n");

  const auto corpus = kedge::read_mallet(lines);

  std::cout << corpus.name(1) << " has the label " << corpus.info().labels[1] << '\n';
}
