#pragma once

// The row p(. | anchor) that each anchor stands for. Several words stand for the harmonic mean of their rows of Q,
// which keeps only what all of them occur with (the tandem anchors of Lund et al.).

#include <algorithm>
#include <span>
#include <vector>

#include "kedge/anchors/embedding.hpp"
#include "kedge/model/anchor.hpp"

namespace kedge::detail {

inline bool has_all_words_of(const Anchor& anchor, const Anchor& other) {
  return std::ranges::all_of(other.words, [&](Index word) { return std::ranges::count(anchor.words, word) > 0; });
}

inline void check_anchors(const Eigen::VectorXd& probabilities, std::span<const Anchor> anchors) {
  for (Index t = 0; t < std::ssize(anchors); ++t) {
    const Anchor& anchor = at(anchors, t);
    require(!anchor.words.empty(), "anchor ", t, " has no words");
    for (const Index word : anchor.words) {
      require(word >= 0 && word < probabilities.size(), "anchor words must be from 0 to ", probabilities.size() - 1,
              ", got ", word);
      require(probabilities[word] > 0, "word ", word, " cannot be an anchor, as it never co-occurs with any word");
    }
    for (Index earlier = 0; earlier < t; ++earlier) {
      require(!has_all_words_of(anchor, at(anchors, earlier)) || !has_all_words_of(at(anchors, earlier), anchor),
              "the same anchor is given twice, for topics ", earlier, " and ", t);
    }
  }
}

/// `row_of(word)` is that word's row of Q.
inline std::vector<double> tandem_row(const Anchor& anchor, Index words,
                                      FunctionRef<std::vector<double>(Index)> row_of) {
  std::vector<double> means(to_size(words));
  for (const Index word : anchor.words) {
    const std::vector<double> row = row_of(word);
    for (Index w = 0; w < words; ++w) {
      at(means, w) += 1 / (std::max(at(row, w), 0.0) + 1e-10);
    }
  }
  double total = 0;
  for (double& mean : means) {
    mean = 1 / mean;
    total += mean;
  }
  for (double& mean : means) {
    mean /= total;
  }
  return means;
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
      const std::vector<double> row = tandem_row(anchor, q.words(), [&](Index word) {
        const PaddedMatrix<double> own = q.rows({&word, 1});
        return std::vector<double>(own.data(), own.data() + own.cols());
      });
      for (Index w = 0; w < q.words(); ++w) {
        columns(w, t) = static_cast<Scalar>(at(row, w));
      }
    }
  }
  return columns;
}

/// A projected Q is U diag(values) U', and a word's point is z_w = U_w values / p_w. This is U(w, k).
template <Real Scalar>
double eigenvector_entry(const Embedding<Scalar>& q, Index w, Index k) {
  return q.statistics.probabilities[w] * static_cast<double>(q.points(w, k)) / q.eigenvalues[k];
}

/// A word's row of a projected Q.
template <Real Scalar>
std::vector<double> projected_row(const Embedding<Scalar>& q, Index word) {
  std::vector<double> row(to_size(q.points.rows()));
  for (Index w = 0; w < q.points.rows(); ++w) {
    for (Index k = 0; k < q.points.cols(); ++k) {
      at(row, w) += static_cast<double>(q.points(word, k)) * eigenvector_entry(q, w, k);
    }
    at(row, w) *= q.statistics.probabilities[word];
  }
  return row;
}

/// The anchors' rows in a projected Q's coordinates, anchors x rank.
template <Real Scalar>
PaddedMatrix<Scalar> anchor_points(const Embedding<Scalar>& q, std::span<const Anchor> anchors) {
  PaddedMatrix<Scalar> points(std::ssize(anchors), q.points.cols());
  for (Index t = 0; t < points.rows(); ++t) {
    const Anchor& anchor = at(anchors, t);
    if (anchor.words.size() == 1) {
      points.copy_row(t, q.points, anchor.words.front());
      continue;
    }
    const auto row = tandem_row(anchor, q.points.rows(), [&](Index word) { return projected_row(q, word); });
    PaddedMatrix<double> point(1, points.cols());
    for (Index w = 0; w < q.points.rows(); ++w) {
      for (Index k = 0; k < points.cols(); ++k) {
        point(0, k) += at(row, w) * eigenvector_entry(q, w, k);
      }
    }
    points.copy_row(t, PaddedMatrix<Scalar>(point.view()), 0);
  }
  return points;
}

}  // namespace kedge::detail
