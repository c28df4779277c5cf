#pragma once

#include <string>
#include <vector>

#include "kedge/model/model.hpp"

namespace kedge {

/// These two topics may be one.
struct Twins {
  /// The topic with the lower number.
  Index first = 0;
  /// The topic with the higher number.
  Index second = 0;
  /// Higher the more alike the topics are, and 1 for equal topics.
  double similarity = 0;
};

/// A topic that may be worth dropping.
struct Junk {
  /// The topic has this number.
  Index topic = 0;
  /// This clause says why in plain words, such as "hardly any text uses it".
  std::string reason{};
};

/// Returns the pairs of topics that favour much the same words, the most alike first. Background topics are in no pair.
/// Costs O(words * topics^2).
template <Real Scalar>
std::vector<Twins> likely_twins(const Model<Scalar>& model, const Execution& execution = {});

/// Returns the topics that seem to have no subject, in order, each with one reason. Background topics are meant to have
/// no subject, and are not listed. Costs O(words * topics^2).
template <Real Scalar>
std::vector<Junk> likely_junk(const Model<Scalar>& model, const Execution& execution = {});

/// Returns the topics that seem to have no subject, including those whose top words seldom meet in `documents`. The
/// training documents are the best ones to give.
template <Real Scalar>
std::vector<Junk> likely_junk(const Model<Scalar>& model, const AnyDocuments<Scalar>& documents,
                              const Execution& execution = {});

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/scores/impl/doubts.hpp"
#endif
