// Find the articles that are nearest to a query.

#include <kedge/kedge.hpp>
#include <kedge/text/inferencer.hpp>
#include <kedge/text/text.hpp>

#include <iostream>
#include <sstream>

int main() {
  std::istringstream lines(
      "Ripe apples and pears.\nA hammer, nails and a saw.\nPears, plums, apples.\nSaw and nails.\n");
  const auto articles = kedge::read_text(lines);
  const auto model = kedge::fit(articles, {.topics = 2});

  const kedge::DocumentIndex index(model, articles);  // one for all threads
  kedge::TextInferencer infer(model);                 // one for each thread

  for (const kedge::Neighbour& each : index.nearest(infer("Where are my nails?"), 2)) {
    std::cout << each.similarity << ' ' << articles.info().openings.at(static_cast<std::size_t>(each.document)) << '\n';
  }
}
