#pragma once

// When training must go through the tokens in their order, and what cannot go with that.

#include <algorithm>
#include <optional>

#include "kedge/artm/engine/policies.hpp"
#include "kedge/corpus/collection.hpp"
#include "kedge/model/report.hpp"

namespace kedge::detail {

template <Real Scalar>
std::optional<PlainReason> reason_for_order(const Census& census, const ArtmOptions& options,
                                            const Policies<Scalar>& policies) {
  if (!policies.token_functors.empty()) {
    return PlainReason::token_functors;
  }
  const bool has_transactions = census.documents_among_transactions > 0 || !options.transaction_weights.empty();
  return has_transactions ? std::optional(PlainReason::transactions) : std::nullopt;
}

inline void refuse_with_order(PlainReason reason, bool is_asked, std::string_view what) {
  require(!is_asked, "training with ", reason == PlainReason::transactions ? "transactions" : "a token functor",
          " is plain EM over whole passes, position by position, so it cannot have ", what);
}

template <Real Scalar>
void check_order(PlainReason reason, const Collection<Scalar>& corpus, Index topics, const ArtmOptions& options,
                 const Policies<Scalar>& policies) {
  const Census& census = corpus.census();
  refuse_with_order(reason, corpus.is_streamed(), "streamed documents, which keep only their counts");
  if (reason == PlainReason::token_functors && census.documents_in_sequence < census.documents) {
    require_sequence({}, "a token functor");
  }
  require(census.ordered_documents == census.documents,
          "some or all of the documents have only counts, and no transactions to train with or to weigh");
  refuse_with_order(reason, options.leave_one_out, "leave_one_out");
  refuse_with_order(reason, policies.loss.kind != LossKind::log, "another loss");
  refuse_with_order(reason, options.fast_passes > 0 || options.fast_steps > 0, "fast passes or steps");
  refuse_with_order(reason, options.thetaless, "thetaless training");
  refuse_with_order(reason, options.diagnose, "the convergence diagnostics");
  refuse_with_order(reason, !options.modality_weights.empty(), "modality weights");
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
