#pragma once

// When training must go through the tokens in their order, and what cannot go with that.

#include <algorithm>
#include <optional>

#include "kedge/artm/engine/policies.hpp"
#include "kedge/artm/request.hpp"
#include "kedge/corpus/blocks/collection.hpp"
#include "kedge/model/report.hpp"

namespace kedge::detail {

inline bool has_transactions(const Census& census) { return census.documents_among_transactions > 0; }

template <Real Scalar>
std::optional<PlainReason> reason_for_order(const Request& request, const Policies<Scalar>& policies) {
  if (!policies.token_functors.empty()) {
    return PlainReason::token_functors;
  }
  const bool is_needed = request.has_transactions || !request.em.transaction_weights.empty();
  return is_needed ? std::optional(PlainReason::transactions) : std::nullopt;
}

inline void refuse_with_order(PlainReason reason, bool is_asked, std::string_view what) {
  require(!is_asked, "training with ", reason == PlainReason::transactions ? "transactions" : "a token functor",
          " is plain EM over whole passes, position by position, so it cannot have ", what);
}

/// Refuses what a request cannot have if it needs the order, whatever the documents are.
template <Real Scalar>
void require_no_obstacle_to_order(const Request& request, const Policies<Scalar>& policies) {
  const std::optional<PlainReason> reason = reason_for_order(request, policies);
  if (!reason) {
    return;
  }
  const ArtmOptions& em = request.em;
  refuse_with_order(*reason, request.batches.size > 0, "online training or an update");
  refuse_with_order(*reason, em.leave_one_out, "leave_one_out, one_topic, a shortlist or dealt batches");
  refuse_with_order(*reason, policies.loss.kind != LossKind::log, "another loss");
  refuse_with_order(*reason, em.fast_passes > 0 || em.fast_steps > 0, "fast passes or steps");
  refuse_with_order(*reason, em.thetaless, "thetaless training");
  refuse_with_order(*reason, em.diagnose, "the convergence diagnostics");
  refuse_with_order(*reason, !em.modality_weights.empty(), "modality weights");
  refuse_with_order(*reason, request.pruning && request.pruning->cost == PruningCost::obd,
                    "OBD pruning, whose costs are those of single tokens; prune by count");
}

/// Also refuses documents that lack the order which the request needs.
template <Real Scalar>
void check_order(const Request& request, const Policies<Scalar>& policies, const Collection<Scalar>& corpus,
                 Index topics) {
  const std::optional<PlainReason> reason = reason_for_order(request, policies);
  if (!reason) {
    return;
  }
  require_no_obstacle_to_order(request, policies);
  const ArtmOptions& options = request.em;
  const Census& census = corpus.census();
  refuse_with_order(*reason, corpus.is_streamed(), "streamed documents, which keep only their counts");
  if (reason == PlainReason::token_functors && census.documents_in_sequence < census.documents) {
    require_sequence({}, "a token functor");
  }
  require(census.ordered_documents == census.documents,
          "some or all of the documents have only counts, and no transactions to train with or to weigh");
  // A rank may lack a type that another has.
  if (corpus.is_whole()) {
    corpus.for_each_counts([&](const Counts<Scalar>& counts) {
      require_token_memory<Scalar>(options.execution, counts.order(), topics);
      const std::span<const std::string> types = counts.order().types();
      for (const auto& [type, weight] : options.transaction_weights) {
        require(std::ranges::count(types, type) > 0, "there are no transactions of the type ", excerpt(type),
                "; the types are ", excerpts(types));
      }
    });
  }
}

}  // namespace kedge::detail
