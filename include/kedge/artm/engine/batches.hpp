#pragma once

#include <algorithm>
#include <limits>
#include <span>
#include <utility>
#include <vector>

#include "kedge/artm/engine/state.hpp"

namespace kedge::detail {

/// Which documents come before the next M-step.
struct Batches {
  /// At 0, all of them. Otherwise the state must keep no documents, and have counts for the phase's blend to go on
  /// from.
  Index size = 0;
  /// A streamed corpus can be shuffled only within each block.
  bool shuffle = false;
  /// Above 0, a batch of the first pass also ends when its tokens are this share of those in the counts.
  double greatest_growth = 0;
  /// Above 0, a pass takes the next so many hands of the state's deal instead, with the same needs.
  Index hands = 0;

  [[nodiscard]] bool is_whole() const { return size == 0 && hands == 0; }
};

/// Takes a batch, and its documents' numbers in the corpus unless it is the whole of it.
template <Real Scalar>
using VisitBatch = FunctionRef<void(const Collection<Scalar>&, std::span<const Index>)>;

/// Cuts consecutive blocks, which begin with document `first` of the corpus, into mini-batches.
template <Real Scalar>
void for_each_mini_batch(const Batches& batches, const std::vector<Counts<Scalar>>& blocks, Index first,
                         TrainState<Scalar>& state, VisitBatch<Scalar> visit) {
  std::vector<Index> starts{first};
  for (const Counts<Scalar>& block : blocks) {
    starts.push_back(starts.back() + block.documents());
  }
  const Index documents = starts.back() - first;
  std::vector<Index> order = batches.shuffle ? state.random.permutation(documents) : ids_in({0, documents});
  for (Range positions; positions.end < documents; positions.begin = positions.end) {
    CountsBuilder<Scalar> batch(state.phi.rows());
    double room = batches.greatest_growth > 0 && state.passes() == 0
                      ? batches.greatest_growth * state.counts.by_topic.sum()
                      : std::numeric_limits<double>::infinity();
    do {
      const Index id = at(order, positions.end++) += first;
      const auto block = std::ranges::upper_bound(starts, id) - starts.begin() - 1;
      batch.append(at(blocks, block), id - at(starts, block));
      room -= at(blocks, block).document(id - at(starts, block)).tokens();
    } while (positions.end < documents && positions.size() < batches.size && room > 0);
    visit(Collection<Scalar>(std::move(batch).finish(), state.vocabulary, {}), slice(std::span(order), positions));
  }
}

template <Real Scalar>
void for_each_batch(const Batches& batches, const Collection<Scalar>& corpus, TrainState<Scalar>& state,
                    VisitBatch<Scalar> visit) {
  if (batches.is_whole()) {
    visit(corpus, {});
    return;
  }
  if (batches.hands > 0) {
    for (Index i = 0; state.deal && i < batches.hands; ++i) {
      const Index hand = state.hands_taken++ % state.deal->hands();
      visit(state.deal->documents(hand), state.deal->ids(hand));
    }
    return;
  }
  std::vector<Counts<Scalar>> held;
  Index first = 0;
  corpus.for_each_counts([&](const Counts<Scalar>& block) {
    if (corpus.is_streamed()) {
      for_each_mini_batch<Scalar>(batches, {block}, std::exchange(first, first + block.documents()), state, visit);
    } else {
      held.push_back(block);
    }
  });
  for_each_mini_batch(batches, held, first, state, visit);
}

}  // namespace kedge::detail
