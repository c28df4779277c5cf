#pragma once

// Smoothing and sparsing, which differ only in sign:
//
//     R = +-tau * sum of b_w c_t ln phi_wt,   r_wt = +-tau b_w c_t,
//
// and likewise for Theta, with weights c_t alone. R is summed over non-zero entries. Smoothing with tau = beta - 1
// gives LDA's MAP estimate.

#include <cmath>
#include <string_view>
#include <vector>

#include "kedge/core/error.hpp"
#include "kedge/regularizers/concepts.hpp"

namespace kedge {
namespace detail {

using Weights = std::vector<double>;

inline double weight(const Weights& weights, Index index) { return weights.empty() ? 1 : at(weights, index); }

inline void check_weights(std::string_view owner, std::string_view field, const Weights& weights, Index size) {
  const std::string name = concat(owner, '.', field);
  require(weights.empty() || std::ssize(weights) == size, name, " must be empty or have ", size, " entries, got ",
          weights.size());
  for (const double entry : weights) {
    require_non_negative(name, entry);
  }
}

template <class Array>
void add_weighted(Array&& row, double tau, const Weights& weights) {  // NOLINT(cppcoreguidelines-missing-std-forward)
  using Scalar = typename std::remove_cvref_t<Array>::Scalar;
  if (weights.empty()) {
    row += static_cast<Scalar>(tau);
  } else {
    row += (tau * RowView<const double>(weights.data(), row.size())).template cast<Scalar>();
  }
}

template <class Derived>
double weighted_log_sum(const Eigen::DenseBase<Derived>& matrix, const Weights& by_row, const Weights& by_column) {
  double total = 0;
  for (Index i = 0; i < matrix.rows(); ++i) {
    for (Index j = 0; j < matrix.cols(); ++j) {
      const auto entry = static_cast<double>(matrix(i, j));
      total += entry > 0 ? weight(by_row, i) * weight(by_column, j) * std::log(entry) : 0;
    }
  }
  return total;
}

template <int Sign>
struct PhiPrior {
  /// In tokens: what is added to, or taken from, each n_wt.
  double tau = not_given;
  /// Non-negative factors on tau. Empty means all ones.
  Weights word_weights{};
  Weights topic_weights{};

  static constexpr std::string_view name = Sign > 0 ? "SmoothPhi" : "SparsePhi";
  static constexpr bool is_prior = true;

  template <Real Scalar>
  void add_phi_term(PhiBlock<Scalar>& block) const {
    for (Index i = 0; i < block.term.rows(); ++i) {
      add_weighted(block.term.row(i), Sign * tau * weight(word_weights, block.first_word + i), topic_weights);
    }
  }

  template <Real Scalar>
  [[nodiscard]] double value(const Snapshot<Scalar>& model) const {
    check(model.shape());
    return Sign * tau * weighted_log_sum(model.phi, word_weights, topic_weights);
  }

  void check(const ModelShape& shape) const {
    require_tau(name, tau);
    check_weights(name, "word_weights", word_weights, shape.words);
    check_weights(name, "topic_weights", topic_weights, shape.topics);
  }
};

template <int Sign>
struct ThetaPrior {
  /// In tokens: what is added to, or taken from, each n_td.
  double tau = not_given;
  /// Non-negative factors on tau. Empty means all ones.
  Weights topic_weights{};

  static constexpr std::string_view name = Sign > 0 ? "SmoothTheta" : "SparseTheta";
  static constexpr bool is_prior = true;

  template <Real Scalar>
  void add_theta_term(ThetaRow<Scalar>& row) const {
    add_weighted(row.term, Sign * tau, topic_weights);
  }

  template <Real Scalar>
  [[nodiscard]] double value(const Snapshot<Scalar>& model) const {
    check(model.shape());
    return Sign * tau * weighted_log_sum(model.theta, {}, topic_weights);
  }

  void check(const ModelShape& shape) const {
    require_tau(name, tau);
    check_weights(name, "topic_weights", topic_weights, shape.topics);
  }
};

}  // namespace detail

/// This regularizer pulls the topics toward the word weights, and keeps every word possible.
///
///     r_wt = tau b_w c_t
///
/// The field `tau` must be given, and raising it makes the topics flatter. The fields `word_weights` (b) and
/// `topic_weights` (c) are factors on tau, and are all ones if they are empty.
using SmoothPhi = detail::PhiPrior<+1>;
/// This regularizer drops a word from any topic that holds no more than `tau` of the word's tokens.
///
///     r_wt = -tau b_w c_t
///
/// The field `tau` must be given, and raising it leaves each topic fewer words. The fields `word_weights` (b) and
/// `topic_weights` (c) are factors on tau, and are all ones if they are empty.
using SparsePhi = detail::PhiPrior<-1>;
/// This regularizer pulls each document toward the topic weights, which steadies short documents.
///
///     r_td = tau c_t
///
/// The field `tau` must be given, and raising it mixes more topics into a document. The field `topic_weights` (c) holds
/// factors on tau, and is all ones if it is empty.
using SmoothTheta = detail::ThetaPrior<+1>;
/// This regularizer drops a topic from any document that gives it no more than `tau` tokens.
///
///     r_td = -tau c_t
///
/// The field `tau` must be given, and raising it leaves each document fewer topics. The field `topic_weights` (c) holds
/// factors on tau, and is all ones if it is empty.
using SparseTheta = detail::ThetaPrior<-1>;

}  // namespace kedge
