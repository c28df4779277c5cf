#include <iostream>

#include "topics.hpp"

int main() {
  const auto planted = kedge::plant_topics({.words = 200, .topics = 4});
  const Eigen::SparseMatrix<float> counts = kedge::sample_corpus(planted).counts.to_sparse();
  const auto model = find_topics(counts, 4);
  const double error = kedge::match_topics(model.phi(), planted).mean_error;
  std::cout << "l1 error " << error << '\n';
  return error < 0.1 && model.transform(counts).rows() == counts.rows() ? 0 : 1;
}
