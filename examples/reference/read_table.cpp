// Read one column of a table as text, and keep the others as metadata. A path can stand in place of a stream.

#include <kedge/kedge.hpp>
#include <kedge/text/table.hpp>

#include <iostream>
#include <sstream>

int main() {
  std::istringstream table(
      "year,text\n"
      "1902,The ship left the harbour under sail.\n"
      "1861,Mix the flour and butter.\n");

  const auto corpus = kedge::read_table(table, {.text_columns = {"text"}});

  const kedge::Column& years = kedge::column_named(corpus.info().metadata, "year");
  std::cout << corpus.documents() << " documents, and the first is from " << years[0] << '\n';
}
