#pragma once

#include <algorithm>
#include <cmath>
#include <string_view>
#include <tuple>

#include "kedge/scores/coherence.hpp"
#include "kedge/scores/cosines.hpp"
#include "kedge/scores/exclusivity.hpp"
#include "kedge/scores/frex.hpp"

namespace kedge {
namespace detail {

/// From reading topics of news, blogs, tweets and titles, fitted with several times too many.

}  // namespace detail

namespace detail::doubt_limits {

inline constexpr double twins = 0.4;

inline constexpr double near_copies = 0.9;

/// A topic is tiny below both these shares: of all the tokens, and of an average topic's tokens.
inline constexpr double least_share = 0.01;
inline constexpr double least_relative_share = 0.25;

/// What is usual depends on the corpus and the number of topics, so these are factors on the median topic's.
inline constexpr double least_own_part = 0.5;
inline constexpr double least_top_mass = 0.15;

inline constexpr double greatest_top_mass = 2.5;

/// Below 0, or below the median topic's where texts are so short that it is negative.
inline constexpr double coherence_margin = 0.1;

}  // namespace detail::doubt_limits

namespace detail {

inline double upper_median(const Eigen::VectorXd& values) {
  std::vector<double> sorted(values.begin(), values.end());
  std::ranges::sort(sorted);
  return sorted[sorted.size() / 2];
}

/// Bhattacharyya's coefficient between topics, of what each has beyond `weight` times the corpus's p(word).
template <Real Scalar>
Matrix<double> excess_similarities(const Model<Scalar>& model, double weight, const Execution& execution) {
  const std::vector<double>& shares = model.report().topic_shares;
  const Row<double> parts = shares.empty()
                                ? Row<double>::Constant(model.topics(), 1 / static_cast<double>(model.topics()))
                                : Row<double>(RowView<const double>(shares.data(), model.topics()));
  PaddedMatrix<Scalar> roots(model.phi());
  for (Index w = 0; w < model.words(); ++w) {
    const auto usual = static_cast<Scalar>(weight * (roots.row(w).template cast<double>() * parts).sum());
    roots.row(w) = (roots.row(w) - usual).max(0).sqrt();
  }
  return column_cosines(execution, roots, roots);
}

/// The probability of each topic's ten likeliest words.
template <Real Scalar>
Eigen::VectorXd top_masses(const Model<Scalar>& model) {
  Eigen::VectorXd masses = Eigen::VectorXd::Zero(model.topics());
  for (Index t = 0; t < model.topics(); ++t) {
    for (const TopWord& word : model.top_words(t)) {
      masses[t] += word.probability;
    }
  }
  return masses;
}

template <Real Scalar>
std::vector<Junk> junk_of(const Model<Scalar>& model, const Eigen::VectorXd& coherence, const Execution& execution) {
  namespace limits = doubt_limits;
  const std::vector<double>& shares = model.report().topic_shares;
  const Eigen::VectorXd own_parts = Frex(model, false).own_parts();
  const Eigen::VectorXd masses = top_masses(model);
  const double usual_mass = upper_median(masses);
  const double least_share =
      std::min(limits::least_share, limits::least_relative_share / static_cast<double>(model.topics()));
  const double least_own_part = limits::least_own_part * upper_median(own_parts);
  const double least_coherence = std::min(0.0, upper_median(coherence)) - limits::coherence_margin;
  // Twins share their words, and need a merge, not a drop.
  std::vector<bool> has_twin(to_size(model.topics()));
  for (const Twins& twins : likely_twins(model, execution)) {
    at(has_twin, twins.first) = true;
    at(has_twin, twins.second) = true;
  }

  const auto reason = [&](Index t) -> std::string_view {
    if (masses[t] == 0) {
      return "it has no words";
    }
    if (masses[t] > std::max(0.5, limits::greatest_top_mass * usual_mass)) {
      return "a few words make up most of it, as in a stock phrase";
    }
    if (!shares.empty() && at(shares, t) < least_share) {
      return "hardly any text uses it";
    }
    if (masses[t] < limits::least_top_mass * usual_mass) {
      return "no words stand out in it";
    }
    if (own_parts[t] < least_own_part && !at(has_twin, t)) {
      return "its top words belong mostly to other topics";
    }
    return coherence[t] < least_coherence ? "its top words seldom occur together" : "";
  };
  std::vector<Junk> junk;
  for (Index t = 0; t < model.topics(); ++t) {
    if (const std::string_view why = reason(t); !why.empty() && !at(model.topic_info(), t).background) {
      junk.push_back({t, std::string(why)});
    }
  }
  return junk;
}

}  // namespace detail

template <Real Scalar>
std::vector<Twins> likely_twins(const Model<Scalar>& model, const Execution& execution) {
  const Model<Scalar> main = model.only();
  const Matrix<double> excess = detail::excess_similarities(main, 1, execution);
  // Copies that are most of the corpus have nothing beyond it.
  const Matrix<double> plain = detail::excess_similarities(main, 0, execution);
  const auto is_background = [&](Index t) { return detail::at(model.topic_info(), t).background; };
  std::vector<Twins> twins;
  for (Index s = 0; s < model.topics(); ++s) {
    for (Index t = s + 1; t < model.topics(); ++t) {
      const double similarity =
          std::max(excess(s, t), plain(s, t) >= detail::doubt_limits::near_copies ? plain(s, t) : 0);
      if (similarity >= detail::doubt_limits::twins && !is_background(s) && !is_background(t)) {
        twins.push_back({s, t, std::min(similarity, 1.0)});
      }
    }
  }
  std::ranges::sort(twins, {}, [](const Twins& pair) { return std::tuple(-pair.similarity, pair.first, pair.second); });
  return twins;
}

template <Real Scalar>
std::vector<Junk> likely_junk(const Model<Scalar>& model, const Execution& execution) {
  return detail::junk_of(model, Eigen::VectorXd::Zero(model.topics()), execution);
}

template <Real Scalar>
std::vector<Junk> likely_junk(const Model<Scalar>& model, const AnyDocuments<Scalar>& documents,
                              const Execution& execution) {
  return detail::junk_of(model, npmi(model, documents).by_topic, execution);
}

}  // namespace kedge
