#pragma once

// The features that the options of `fit` and `update` bring. artm/plan/conflicts.hpp says which cannot go together.

#include <algorithm>

#include "kedge/artm/plan/features.hpp"
#include "kedge/fit/circumstances.hpp"
#include "kedge/fit/options.hpp"

namespace kedge::detail {

inline bool asks_for_categories(const FitOptions& options) {
  return !options.categories.empty() || !options.categories_from.empty();
}

inline FeatureSet features_of(const FitOptions& options, const Circumstances& circumstances) {
  const auto has_seeds = [](const TopicGuide& guide) { return !guide.seeds.empty(); };
  const bool is_update = circumstances.is_update;
  return features_of(options.pruning) |
         FeatureSet{{feature::plain_em, options.leave_one_out == false},
                    {feature::leave_one_out, options.leave_one_out == true},
                    {feature::one_topic, options.one_topic},
                    {feature::shortlist, options.shortlist > 0},
                    {feature::thetaless, options.thetaless},
                    {feature::fast_passes, options.fast_passes > 0},
                    {feature::gradient_step, options.m_step == MStep::gradient},
                    {feature::diagnose, options.diagnose},
                    {feature::online, !is_update && options.batch_size > 0},
                    {feature::dealt_batches, options.dealt_batches > 0},
                    {feature::update, is_update},
                    {feature::one_topic_update, is_update && options.one_topic},
                    {feature::streamed, circumstances.is_streamed},
                    {feature::ranks, circumstances.has_ranks},
                    {feature::checkpoint, !options.checkpoint.path.empty()},
                    {feature::size_choice, circumstances.size_rule.has_value()},
                    {feature::held_out, circumstances.size_rule == SizeRule::perplexity},
                    {feature::random_start, options.start == Start::random},
                    {feature::anchors, !options.anchors.empty()},
                    {feature::guides, !options.guides.empty() || !options.hidden_guides.empty()},
                    {feature::seeds, std::ranges::any_of(options.guides, has_seeds)},
                    {feature::background, std::ranges::any_of(options.guides, &TopicGuide::background)},
                    {feature::recovery, options.recovery != RecoveryMethod::l2},
                    {feature::rectification, options.rectification != Rectification::none},
                    {feature::low_rank, options.rectification == Rectification::low_rank},
                    {feature::learn_prior, options.learn_prior},
                    {feature::covariates, !options.covariates.empty()},
                    {feature::named_covariates, !options.covariates.empty()},
                    {feature::hierarchy, !options.upper_levels.empty() || circumstances.has_parent},
                    {feature::categories, is_update ? !options.categories.empty() : asks_for_categories(options)},
                    {feature::modality_weights,
                     !options.modality_weights.empty() || !options.relative_modality_weights.empty()},
                    {feature::transactions, !options.transaction_weights.empty() || circumstances.has_transactions}};
}

}  // namespace kedge::detail
