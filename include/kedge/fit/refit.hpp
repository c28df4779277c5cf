#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "kedge/model/model.hpp"

namespace kedge {

/// The options of `refit()`.
struct RefitOptions {
  /// So many fits are made. By default there are five if that is quick and fair to the model, and otherwise none. It is
  /// fair if these are about the documents that it was fitted to, and it has no names, levels or background topics.
  std::optional<int> fits{};
  /// The same seed gives the same samples and fits.
  std::uint64_t seed = 1;
  /// The threads, vector kernels and memory limit of the call.
  Execution execution{};
};

/// Fits the model's number of topics again, the default way, each time to another four fifths of the texts.
/// `effects_across()` and `write_report()` take the results, and say which topics and findings come back.
template <Real Scalar>
std::vector<Model<Scalar>> refit(const Model<Scalar>& model, const AnyDocuments<Scalar>& documents,
                                 const RefitOptions& options = {});

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/fit/impl/refit.hpp"
#endif
