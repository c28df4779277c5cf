// Read one field of each JSON object as text, and another as its label. A path can stand in place of a stream.

#include <kedge/kedge.hpp>
#include <kedge/text/json_lines.hpp>

#include <iostream>
#include <sstream>

int main() {
  std::stringstream lines;
  lines << R"({"text": "The ship left the harbour.", "user": {"name": "sailor"}})" << '\n'
        << R"({"text": "Mix the flour and butter.", "user": {"name": "cook"}})" << '\n';

  const auto corpus = kedge::read_json_lines(lines, {.text_columns = {"text"}, .label_column = "user.name"});

  std::cout << corpus.documents() << " documents, and the first is by " << corpus.info().labels[0] << '\n';
}
