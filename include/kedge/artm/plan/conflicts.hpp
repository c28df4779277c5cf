#pragma once

// What cannot go with what. Every entry point and the command refuse by this table, and the manual's table is made from
// it. To add a conflict, name its features here, say in a `features_of` when they are present, and add a row.
// The tests then say where else it belongs.

#include <algorithm>
#include <array>
#include <initializer_list>
#include <string_view>
#include <utility>
#include <vector>

#include "kedge/core/error.hpp"

namespace kedge::detail {

/// A feature is something that a call asks for. It is known by its name in errors, where fields stand in backquotes.
using Feature = std::string_view;

namespace feature {

inline constexpr Feature plain_em = "`leave_one_out = false`";
inline constexpr Feature leave_one_out = "`leave_one_out`";
inline constexpr Feature one_topic = "`one_topic`";
inline constexpr Feature shortlist = "`shortlist`";
inline constexpr Feature thetaless = "`thetaless`";
inline constexpr Feature fast_passes = "`fast_passes`";
inline constexpr Feature fast_steps = "`fast_steps`";
inline constexpr Feature several_steps = "`inner_steps` above 1";
inline constexpr Feature reset_theta = "`reset_theta`";
inline constexpr Feature recount = "`recount`";
inline constexpr Feature gradient_step = "`MStep::gradient`";
inline constexpr Feature diagnose = "`diagnose`";
inline constexpr Feature pruning = "`pruning`";
inline constexpr Feature obd = "`PruningCost::obd`";

inline constexpr Feature online = "`batch_size`";
inline constexpr Feature dealt_batches = "`dealt_batches`";
inline constexpr Feature update = "`update()`";
inline constexpr Feature one_topic_update = "an update of a model with one topic a document";
inline constexpr Feature streamed = "streamed documents";
inline constexpr Feature ranks = "`mpi::fit()`";
inline constexpr Feature checkpoint = "`checkpoint`";
inline constexpr Feature size_choice = "a choice among numbers of topics";
inline constexpr Feature held_out = "`SizeRule::perplexity`";

inline constexpr Feature random_start = "`Start::random`";
inline constexpr Feature anchors = "`anchors`";
inline constexpr Feature guides = "`guides`";
inline constexpr Feature seeds = "seed words";
inline constexpr Feature background = "background topics";
inline constexpr Feature recovery = "a `recovery` other than L2";
inline constexpr Feature rectification = "`rectification`";
inline constexpr Feature low_rank = "`Rectification::low_rank`";
inline constexpr Feature learn_prior = "`learn_prior`";

/// Training has covariates, whether the options name them or a model brings them.
inline constexpr Feature covariates = "covariates";
inline constexpr Feature named_covariates = "`covariates`";
inline constexpr Feature hierarchy = "a level above";
inline constexpr Feature categories = "`categories`";
inline constexpr Feature modality_weights = "`modality_weights`";
inline constexpr Feature transactions = "transactions";

inline constexpr Feature loss = "a loss other than the logarithm";
inline constexpr Feature token_functor = "a token functor";
inline constexpr Feature relative = "a relative strength";
inline constexpr Feature schedule = "a scheduled regularizer";
inline constexpr Feature theta_prior = "smoothing or sparsing of Theta, or topic selection";
inline constexpr Feature selection = "`TopicSelection`";
inline constexpr Feature theta_term = "a regularizer of Theta that is no prior";
inline constexpr Feature all_theta = "a regularizer that links documents";

/// No feature of `these` can go with any of `those`.
struct Conflict {
  std::array<Feature, 8> these;
  std::array<Feature, 8> those;
  std::string_view reason;
};

inline constexpr std::array<Feature, 8> leaving_out{leave_one_out, one_topic, shortlist, dealt_batches};
inline constexpr std::array<Feature, 8> in_order{transactions, token_functor};

inline constexpr auto conflicts = std::to_array<Conflict>({
    {{plain_em}, leaving_out, "plain EM leaves no token out of the counts that decide its topic"},
    {{loss}, leaving_out, "tokens can be left out of the counts only under the logarithmic loss"},
    {{thetaless}, leaving_out, "thetaless training has no counts of a document to leave a token out of"},
    {{diagnose}, leaving_out, "the diagnostics test the convergence theorem of plain EM, which leaves no token out"},
    {in_order, leaving_out, "tokens whose topics are tied together cannot be left out one by one"},
    {{leave_one_out}, {reset_theta, recount, fast_steps}, "a token is left out of the counts of the step before"},
    {{thetaless}, {several_steps, fast_passes, loss}, "its Theta is defined as one ordinary step from uniform"},
    {{thetaless}, {learn_prior, background, covariates}, "a Theta that is no parameter has no prior"},
    {{obd},
     {thetaless, loss, transactions, token_functor},
     "the costs are derived from the log-likelihood of single tokens, with Theta as a parameter"},
    {in_order,
     {loss, fast_passes, fast_steps, thetaless},
     "the posterior of tied tokens is defined only for the log-likelihood, with Theta as a parameter"},
    {in_order, {modality_weights}, "a position counts as a whole, whatever the modalities of its words"},
    {{one_topic}, {pruning, learn_prior, background, covariates}, "a document of one topic has no mixture of topics"},
    {{one_topic},
     {online, dealt_batches},
     "a document can be left out of its topic only if that topic is kept between passes"},
    {{one_topic_update}, {shortlist}, "the new documents have no mixture whose topics could be listed"},
    {{diagnose},
     {covariates, hierarchy, transactions, token_functor},
     "the convergence theorem holds for one fixed objective of single tokens"},
    {{diagnose, all_theta}, {online, dealt_batches, update, streamed, ranks}, "it needs all of Theta at once"},
    {{all_theta}, {held_out}, "holding documents out would cut their links"},
    {{pruning}, {online, dealt_batches, update}, "an entry's cost is a sum over all the documents under one Phi"},
    {{dealt_batches}, {online, update}, "each is its own way to divide the documents into batches"},
    {{ranks},
     {online, update},
     "each small batch changes the Phi that the next one needs, so the ranks would only wait"},
    {{selection}, {online, update}, "a topic never reaches zero while the counts of earlier batches remain"},
    {{selection}, {thetaless}, "a Theta that is no parameter cannot lose a topic"},
    {{gradient_step}, {relative}, "the gradient step scales the terms itself"},
    {{learn_prior}, {theta_prior}, "each of them sets the prior on Theta"},
    {{random_start},
     {anchors, seeds, recovery, rectification, learn_prior},
     "a random start has no anchors to work from"},
    {{low_rank}, {recovery}, "only L2 recovery works on a low-rank matrix"},
    {{update},
     {random_start, anchors, guides, recovery, rectification, learn_prior},
     "an update starts from the model"},
    {{update}, {hierarchy, named_covariates, size_choice}, "an update keeps the model's levels, covariates and topics"},
    {{categories},
     {random_start, anchors, background, guides, recovery, rectification, learn_prior},
     "the topics start from each category's own documents"},
    {{categories}, {hierarchy, size_choice}, "the categories are the level above, and each gets the topics it needs"},
    {{categories}, {update}, "an update keeps the model's categories"},
    {{categories}, {streamed, ranks}, "the documents are coded in many short rounds, in one memory"},
    {{size_choice}, {checkpoint}, "a checkpoint holds one fit"},
    {{size_choice},
     {streamed, ranks},
     "the sizes are compared on random parts of the documents, which are drawn in memory"},
});

}  // namespace feature

class FeatureSet {
 public:
  FeatureSet() = default;

  /// Takes the features whose flag is true.
  FeatureSet(std::initializer_list<std::pair<Feature, bool>> candidates) {
    for (const auto& [feature, is_present] : candidates) {
      if (is_present) {
        present_.push_back(feature);
      }
    }
  }

  [[nodiscard]] bool has(Feature feature) const { return std::ranges::find(present_, feature) != present_.end(); }

  /// The first of these that it has, or an empty name.
  [[nodiscard]] Feature first_of(const std::array<Feature, 8>& features) const {
    const auto* found =
        std::find_first_of(features.data(), features.data() + features.size(), present_.begin(), present_.end());
    return found != features.data() + features.size() ? *found : Feature();
  }

  [[nodiscard]] bool has_any(const std::array<Feature, 8>& features) const { return !first_of(features).empty(); }

  friend FeatureSet operator|(FeatureSet all, const FeatureSet& more) {
    all.present_.insert(all.present_.end(), more.present_.begin(), more.present_.end());
    return all;
  }

 private:
  std::vector<Feature> present_;
};

inline void require_no_conflict(const FeatureSet& features) {
  for (const auto& [these, those, reason] : feature::conflicts) {
    require(!features.has_any(these) || !features.has_any(those), features.first_of(these), " cannot go with ",
            features.first_of(those), ": ", reason);
  }
}

}  // namespace kedge::detail
