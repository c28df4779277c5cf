#pragma once

#include <kedge/kedge.hpp>

kedge::Model<> find_topics(const Eigen::SparseMatrix<float>& counts, kedge::Index topics);
