#include "topics.hpp"

kedge::Model<> find_topics(const Eigen::SparseMatrix<float>& counts, kedge::Index topics) {
  return kedge::fit(counts, {.topics = topics});
}
