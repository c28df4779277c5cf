#pragma once

#include <algorithm>
#include <vector>

#include "kedge/io/scanner.hpp"

namespace kedge {

KEDGE_FUNC Graph read_document_graph(const Source& source, Index documents) {
  detail::Scanner scanner(source);
  std::vector<Eigen::Triplet<double, Index>> links;
  while (scanner.next_filled_line("%#")) {
    const Index from = scanner.integer("a document's number", 1, documents) - 1;
    const Index to = scanner.integer("a document's number", 1, documents) - 1;
    const double weight = scanner.has_field() ? scanner.count() : 1;
    scanner.expect_line_end("the weight");
    links.emplace_back(from, to, weight);
    links.emplace_back(to, from, weight);
  }
  detail::require(!links.empty(), source.name(), " holds no links");
  Eigen::SparseMatrix<double, Eigen::RowMajor, Index> weights(documents, documents);
  weights.setFromTriplets(links.begin(), links.end(), [](double a, double b) { return std::max(a, b); });
  return Graph(weights);
}

}  // namespace kedge
