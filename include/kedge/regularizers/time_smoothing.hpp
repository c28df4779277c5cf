#pragma once

#include <string_view>
#include <vector>

#include "kedge/regularizers/concepts.hpp"

namespace kedge {

/// This regularizer makes each topic change little from one time stamp to the next. The stamps are words, usually of a
/// modality of their own. With i counting them in time order, and sgn 0 = 0,
///
///     R = -tau * sum of |phi_it - phi_(i-1)t|,
///     r_it = tau phi_it * sum over j = i - 1, i + 1 of sgn(phi_jt - phi_it).
///
/// The first and last stamps have one neighbour. Prefer `MStep::unbiased`, because in the standard step a strong term
/// swings from pass to pass.
struct TimeSmoothing {
  /// Raising this flattens each topic over time. A peak loses the share 2 tau / n_t in a pass, where n_t is the topic's
  /// tokens among the stamps. It must be given.
  double tau = detail::not_given;
  /// The word ids of the stamps, the earliest first, as `time_order()` gives them.
  std::vector<Index> stamps{};

  /// Error messages use this name.
  static constexpr std::string_view name = "TimeSmoothing";

  /// Looks at all the words once a pass, and returns the function that adds the term r to each block.
  template <Real Scalar>
  [[nodiscard]] detail::PhiTerm<Scalar> prepare_phi_term(PhiBlock<Scalar>& whole) const {
    return [this, places = detail::positions_in(stamps, whole.phi.rows())](PhiBlock<Scalar>& block) {
      for (Index i = 0; i < block.phi.rows(); ++i) {
        const Index place = detail::at(places, block.first_word + i);
        for (const Index next : {place - 1, place + 1}) {
          if (place >= 0 && next >= 0 && next < std::ssize(stamps)) {
            const auto own = block.phi.row(i);
            const auto neighbour = block.all_phi.row(detail::at(stamps, next));
            block.term.row(i) += static_cast<Scalar>(tau) * own * (neighbour - own).sign();
          }
        }
      }
    };
  }

  /// Returns the value of R for the given Phi and Theta.
  template <Real Scalar>
  [[nodiscard]] double value(const Snapshot<Scalar>& model) const {
    check(model.shape());
    double total = 0;
    for (std::size_t i = 1; i < stamps.size(); ++i) {
      total += (model.phi.row(stamps[i]) - model.phi.row(stamps[i - 1])).template cast<double>().abs().sum();
    }
    return -tau * total;
  }

  /// Throws if a field is out of range or does not suit a model of this shape.
  void check(const ModelShape& shape) const {
    detail::require_tau(name, tau);
    detail::require(stamps.size() >= 2, "TimeSmoothing.stamps must have at least 2 words, got ", stamps.size());
    std::vector<bool> is_seen(detail::to_size(shape.words));
    for (const Index stamp : stamps) {
      detail::require(stamp >= 0 && stamp < shape.words, "TimeSmoothing.stamps must be from 0 to ", shape.words - 1,
                      ", got ", stamp);
      detail::require(!detail::at(is_seen, stamp), "TimeSmoothing.stamps has the word ", stamp, " twice");
      detail::at(is_seen, stamp) = true;
    }
  }
};

}  // namespace kedge
