#pragma once

// `fit` and `update` make these checks themselves. A program can call them sooner, to tell a wrong setting from wrong
// data.

#include <cstdint>
#include <optional>
#include <utility>

#include "kedge/artm/policies.hpp"
#include "kedge/fit/options.hpp"

namespace kedge {

/// This says what `choose_topics()` looks for.
enum class SizeRule : std::uint8_t {
  /// The best mix of coherence, exclusivity and stability wins, which gives topics for people to read.
  readability,
  /// The least perplexity on a held-out tenth of the documents wins. On real text this favours many topics.
  perplexity
};

/// What is known of a call before its documents are read, besides its options and functors.
struct Circumstances {
  /// The call is `update()`.
  bool is_update = false;
  /// The documents will be streamed from the disk.
  bool is_streamed = false;
  /// The call is `mpi::fit()`, on several ranks.
  bool has_ranks = false;
  /// The call gets an `Under`.
  bool has_parent = false;
  /// The documents will have transactions.
  bool has_transactions = false;
  /// The call is `choose_topics()`, with this rule.
  std::optional<SizeRule> size_rule{};
};

namespace detail {

template <Real Scalar>
void check_combination(const FitOptions& options, const Circumstances& circumstances, const Policies<Scalar>& policies);
template <Real Scalar>
void check_functors(const FitOptions& options, ModelShape shape, const Policies<Scalar>& policies);

}  // namespace detail

/// Throws if `fit()` would refuse the options, whatever the documents are. Call it early to tell a wrong setting from
/// wrong data.
void check_options(const FitOptions& options);

/// Throws if `update()` would refuse the options for this model, whatever the documents are.
template <Real Scalar>
void check_options(const Model<Scalar>& model, const FitOptions& options);

/// Throws if the options and functors do not suit each other, or a model of this shape.
template <Real Scalar = float, class... Functors>
void check_options(const FitOptions& options, const ModelShape& shape, Functors... functors) {
  const auto policies = detail::Policies<Scalar>::of(std::move(functors)...);
  // The options of an update may come here too. Only an update can have one topic a document in batches.
  const bool is_update = options.seen_tokens || (options.one_topic && options.batch_size > 0);
  detail::check_combination(options, {.is_update = is_update}, policies);
  detail::check_functors(options, shape, policies);
}

/// Throws if any two of the options, the circumstances and the kinds of functors cannot go together. It does not look
/// at the functors' own fields, so their graphs and other data may still be empty.
template <Real Scalar = float, class... Functors>
void check_combination(const FitOptions& options, const Circumstances& circumstances, Functors... functors) {
  detail::check_combination(options, circumstances, detail::Policies<Scalar>::of(std::move(functors)...));
}

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/fit/impl/checks.hpp"
#endif
