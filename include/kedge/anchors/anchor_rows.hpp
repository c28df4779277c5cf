#pragma once

// The row p(. | anchor) that each anchor stands for. Several words stand for the harmonic mean of their rows of Q,
// which keeps only what all of them occur with (the tandem anchors of Lund et al.).

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "kedge/anchors/low_rank.hpp"
#include "kedge/model/anchor.hpp"

namespace kedge {

/// The anchor made of the words with these spellings. Throws, naming the word, if the vocabulary lacks one.
inline Anchor anchor_of(const Vocabulary& vocabulary, const std::vector<std::string>& words) {
  std::vector<Index> ids;
  for (const std::string& word : words) {
    const Index id = vocabulary.find(word).value_or(-1);
    detail::require(id >= 0, "the anchor word '", word, "' is not in the vocabulary");
    ids.push_back(id);
  }
  return Anchor(std::move(ids));
}

namespace detail {

inline void check_anchors(const Eigen::VectorXd& probabilities, std::span<const Anchor> anchors) {
  std::vector<std::vector<Index>> sets;
  for (const Anchor& anchor : anchors) {
    require(!anchor.words.empty(), "anchor ", sets.size(), " has no words");
    for (const Index word : anchor.words) {
      require(word >= 0 && word < probabilities.size(), "anchor words must be from 0 to ", probabilities.size() - 1,
              ", got ", word);
      require(probabilities[word] > 0, "word ", word, " cannot be an anchor, as it never co-occurs with any word");
    }
    std::vector<Index> set = anchor.words;
    std::ranges::sort(set);
    set.erase(std::ranges::unique(set).begin(), set.end());
    const auto twin = std::ranges::find(sets, set);
    require(twin == sets.end(), "the same anchor is given twice, for topics ", twin - sets.begin(), " and ",
            sets.size());
    sets.push_back(std::move(set));
  }
}

/// `row_of(word)` is that word's row of Q.
template <class RowOf>
Eigen::ArrayXd tandem_row(const Anchor& anchor, Index words, const RowOf& row_of) {
  Eigen::ArrayXd reciprocals = Eigen::ArrayXd::Zero(words);
  for (const Index word : anchor.words) {
    reciprocals += (row_of(word).max(0) + 1e-10).inverse();
  }
  return reciprocals.inverse() / reciprocals.inverse().sum();
}

/// The anchors' rows as columns, words x anchors.
template <Real Scalar>
PaddedMatrix<Scalar> anchor_columns(const Operator<Scalar>& q, std::span<const Anchor> anchors) {
  std::vector<Index> first_words;
  for (const Anchor& anchor : anchors) {
    first_words.push_back(anchor.words.front());
  }
  PaddedMatrix<Scalar> columns = q.conditional_columns(first_words);
  for (Index t = 0; t < columns.cols(); ++t) {
    if (const Anchor& anchor = at(anchors, t); anchor.words.size() > 1) {
      const auto row_of = [&](Index word) -> Eigen::ArrayXd {
        return q.columns({&word, 1}).view().template cast<double>();
      };
      columns.view().col(t) = tandem_row(anchor, q.words(), row_of).template cast<Scalar>();
    }
  }
  return columns;
}

/// The same in a projected Q's coordinates, anchors x rank. There Q = U diag(values) U', with U_w = p_w z_w / values.
template <Real Scalar>
PaddedMatrix<Scalar> anchor_points(const Embedding<Scalar>& q, std::span<const Anchor> anchors) {
  const Eigen::VectorXd& p = q.statistics.probabilities;
  const auto basis_row = [&](Index w) {
    return p[w] * q.points.row(w).template cast<double>() / q.eigenvalues.transpose().array();
  };
  const auto row_of = [&](Index word) {
    const Row<double> image = p[word] * q.points.row(word).template cast<double>();
    Eigen::ArrayXd row(p.size());
    for (Index w = 0; w < p.size(); ++w) {
      row[w] = (image * basis_row(w)).sum();
    }
    return row;
  };

  PaddedMatrix<Scalar> points(std::ssize(anchors), q.points.cols());
  for (Index t = 0; t < points.rows(); ++t) {
    const Anchor& anchor = at(anchors, t);
    if (anchor.words.size() == 1) {
      points.row(t) = q.points.row(anchor.words.front());
      continue;
    }
    const Eigen::ArrayXd row = tandem_row(anchor, p.size(), row_of);
    Row<double> point = Row<double>::Zero(points.cols());
    for (Index w = 0; w < p.size(); ++w) {
      point += row[w] * basis_row(w);
    }
    points.row(t) = point.template cast<Scalar>();
  }
  return points;
}

}  // namespace detail
}  // namespace kedge
