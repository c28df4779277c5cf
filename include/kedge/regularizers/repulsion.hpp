#pragma once

#include <span>
#include <string_view>

#include "kedge/regularizers/concepts.hpp"

namespace kedge {

/// This regularizer pushes the topics away from given ones, such as an earlier model's, so that the fit finds others.
/// The method is ITAR's. With g the given topics,
///
///     o_st = sum over w of g_ws phi_wt,
///     R = -tau * sum of o_st,           r_wt = -tau phi_wt * sum over s of g_ws.
///
/// With `squared`, it is
///
///     R = -(tau / 2) * sum of o_st^2,   r_wt = -tau phi_wt * sum over s of g_ws o_st.
struct Repulsion {
  /// Raising this pushes the topics further away. It is in tokens, so a larger corpus needs a larger value; `Relative`
  /// spares you the search. It must be given.
  double tau = detail::not_given;
  /// The topics to avoid, words x given topics. `aligned_topics()` takes them from a model.
  Matrix<double> given{};
  /// Switching this on pushes a topic by how much it resembles each given one. Other topics may then keep the words
  /// that they share with a given one. A pass costs O(words * topics * given topics).
  bool squared = false;

  /// Error messages use this name.
  static constexpr std::string_view name = "Repulsion";

  /// Looks at all the words once a pass, and returns the function that adds the term r to each block.
  template <Real Scalar>
  [[nodiscard]] detail::PhiTerm<Scalar> prepare_phi_term(PhiBlock<Scalar>& whole) const {
    return [this, overlaps = squared ? overlaps_with(whole.all_phi) : Matrix<double>()](PhiBlock<Scalar>& block) {
      detail::Row<double> push(block.phi.cols());
      for (Index i = 0; i < block.phi.rows(); ++i) {
        const Index w = block.first_word + i;
        push.setConstant(squared ? 0 : given.row(w).sum());
        for (Index s = 0; s < overlaps.rows(); ++s) {
          push += given(w, s) * overlaps.row(s).array();
        }
        block.term.row(i) -= (tau * push).template cast<Scalar>() * block.phi.row(i);
      }
    };
  }

  /// Returns the value of R for the given Phi and Theta.
  template <Real Scalar>
  [[nodiscard]] double value(const Snapshot<Scalar>& model) const {
    check(model.shape());
    const auto overlaps = overlaps_with(model.phi);
    return -tau * (squared ? overlaps.squaredNorm() / 2 : overlaps.sum());
  }

  /// Throws if a field is out of range or does not suit a model of this shape.
  void check(const ModelShape& shape) const {
    detail::require_tau(name, tau);
    detail::require(given.rows() == shape.words && given.cols() > 0, "Repulsion.given must have a row for each of the ",
                    shape.words, " words and at least one column, got ", given.rows(), " x ", given.cols());
    for (const double entry : std::span(given.data(), detail::to_size(given.size()))) {
      detail::require_non_negative("an entry of Repulsion.given", entry);
    }
  }

 private:
  /// Given topics x topics. Eigen's own product would change its bits with the number of threads.
  template <class Phi>
  [[nodiscard]] Matrix<double> overlaps_with(const Phi& phi) const {
    Matrix<double> overlaps = Matrix<double>::Zero(given.cols(), phi.cols());
    for (Index w = 0; w < phi.rows(); ++w) {
      const detail::Row<double> row = phi.row(w).template cast<double>();
      for (Index s = 0; s < given.cols(); ++s) {
        overlaps.row(s).array() += given(w, s) * row;
      }
    }
    return overlaps;
  }
};

}  // namespace kedge
