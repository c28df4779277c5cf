#pragma once

// The legal values of each option of `fit`. What cannot go together is in artm/plan/conflicts.hpp.

#include <utility>
#include <vector>

#include "kedge/artm/plan/defaults.hpp"
#include "kedge/core/strings/ascii.hpp"
#include "kedge/fit/plan/features.hpp"
#include "kedge/fit/start/guidance.hpp"
#include "kedge/model/categories.hpp"

namespace kedge::detail {

inline constexpr Index most_categories = 500;

inline void check(const std::vector<Category>& categories) {
  require(std::ssize(categories) <= most_categories, "there can be at most ", most_categories, " `categories`, got ",
          categories.size());
  for (const Category& category : categories) {
    require(!category.name.empty(), "each of the `categories` needs a name, but one has only the seeds ",
            excerpts(category.seeds));
    const auto is_namesake = [&](const Category& other) {
      return in_ascii_lower(other.name) == in_ascii_lower(category.name);
    };
    require(std::ranges::count_if(categories, is_namesake) == 1, "two categories are named ", excerpt(category.name));
  }
}

inline void check_levels(const FitOptions& options) {
  require_non_negative("hierarchy_sparsing", options.hierarchy_sparsing);
  require(options.parent_weight >= 0 && options.parent_weight <= 1e6, "parent_weight must be from 0 to 1e6, got ",
          options.parent_weight);
  std::vector<Index> sizes = options.upper_levels;
  sizes.push_back(options.topics);
  require_at_least("upper_levels", options.upper_levels.empty() ? 1 : sizes.front(), 1);
  require(options.upper_guides.size() <= options.upper_levels.size(), "there are upper_guides for ",
          options.upper_guides.size(), " levels, but ", options.upper_levels.size(), " upper_levels");
  require(std::ssize(sizes) <= most_levels, "a hierarchy can have at most ", most_levels, " levels");
  for (std::size_t i = 1; i < sizes.size(); ++i) {
    require(sizes[i] > sizes[i - 1], "each level needs more topics than the one above it, got ", sizes[i], " under ",
            sizes[i - 1]);
  }
}

inline void check_ranges(const FitOptions& options, const Circumstances& circumstances) {
  require_at_least("topics", options.topics, asks_for_categories(options) ? 0 : 1);
  check(options.categories);
  require_at_least("fast_passes", options.fast_passes, 0);
  require_at_least("batch_size", options.batch_size, 0);
  require_fraction("tolerance", options.tolerance.value_or(0));
  require_at_least("shortlist", options.shortlist.value_or(0), 0);
  require_at_least("dealt_batches", options.dealt_batches.value_or(0), 0);
  check_levels(options);
  check_transaction_weights(options.transaction_weights);
  const int passes = options.passes.value_or(em_defaults::max_passes);
  require_at_least("passes", passes, options.batch_size > 0 ? 1 : 0);
  require(options.fast_passes == 0 || options.fast_passes < passes, "there must be fewer fast passes than the ", passes,
          " passes, since fast passes alone collapse the topics, got ", options.fast_passes);
  require(std::ssize(options.anchors) <= options.topics, "there are ", options.anchors.size(), " anchors for ",
          options.topics, " topics");
  check(options.guides, options.topics, options.anchors);
  require_positive("seen_tokens", options.seen_tokens.value_or(1));
  require(circumstances.is_update || !options.seen_tokens,
          "`seen_tokens` is for `update()`; a new fit has seen nothing");
  require_at_least("checkpoint.every", options.checkpoint.every, 1);
  if (options.pruning) {
    check(*options.pruning);
  }
}

/// Returns the features of a call, or throws if it is refused whatever its documents are. `others` are those of its
/// functors, its documents and its model.
inline FeatureSet checked_features(const FitOptions& options, const Circumstances& circumstances,
                                   const FeatureSet& others = {}) {
  FeatureSet features = features_of(options, circumstances) | others;
  // Without a number of topics, the ranges of what categories exclude would be a riddle.
  require_no_conflict(features.has(feature::categories) ? features : FeatureSet());
  check_ranges(options, circumstances);
  require_no_conflict(features);
  return features;
}

/// The options with an update's defaults, and with what the model insists on.
template <Real Scalar>
FitOptions options_of_update(const Model<Scalar>& model, FitOptions options) {
  require(options.topics == 0 || options.topics == model.topics(), "an update keeps the model's ", model.topics(),
          " topics, got ", options.topics);
  require(!options.one_topic || model.inference().one_topic,
          "an update cannot give one topic a document to a model of mixtures; fit anew, with `options_like()`");
  require(options.categories_from.empty() || has_categories(model),
          "an update cannot give a model categories; fit anew with `categories_from`");
  options.categories_from.clear();
  options.one_topic = model.inference().one_topic;
  options.topics = model.topics();
  options.passes = options.passes.value_or(1);
  options.batch_size = options.batch_size == 0 ? OnlineOptions().batch_size : options.batch_size;
  options.thetaless = options.thetaless || model.report().thetaless;
  return options;
}

}  // namespace kedge::detail
