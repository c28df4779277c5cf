#pragma once

// Corpora come sorted by date or label, so parts of one must be drawn from all over it. Where a document goes follows
// from the seed and its number alone: not from blocks, streaming or ranks.

#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "kedge/core/random.hpp"
#include "kedge/corpus/blocks/collection.hpp"

namespace kedge::detail {

/// The draws that belong to one of many things, whatever is drawn for the others.
inline Random random_for(Index thing, std::uint64_t seed, Stream stream) {
  return Random(Random(seed, stream).bits() + static_cast<std::uint64_t>(thing));
}

/// Each document with this chance, in memory.
template <Real Scalar>
Collection<Scalar> sample_of(const Collection<Scalar>& corpus, double share, std::uint64_t seed) {
  CountsBuilder<Scalar> sample(corpus.words());
  Index id = corpus.own_documents().begin;
  corpus.for_each_counts([&](const Counts<Scalar>& counts) {
    for (Index d = 0; d < counts.documents(); ++d) {
      if (random_for(id++, seed, Stream::subsample).uniform() < share) {
        sample.append(counts, d);
      }
    }
  });
  return {std::move(sample).finish(), corpus.vocabulary(), corpus.ranks()};
}

/// A copy of the documents, dealt into hands as cards are: each round of consecutive ones gives one to every hand,
/// starting at a random hand. It is kept where the documents are, and only a hand that is picked up must fit in memory.
template <Real Scalar>
class Deal {
 public:
  Deal(Collection<Scalar> corpus, Index hands, std::uint64_t seed)
      : corpus_(std::move(corpus)), hands_(hands), seed_(seed) {
    if (const auto& folder = corpus_.scratch_folder()) {
      cache_ = std::make_unique<BlockCache<Scalar>>(*folder);
    }
    auto block = corpus_.blocks().begin();
    corpus_.for_each_counts([&](const Counts<Scalar>& counts) {
      const Index first = corpus_.own_documents().begin + block++->begin;
      for (Index hand = 0; hand < hands_; ++hand) {
        keep(piece_of(counts, first, hand));
      }
    });
  }

  [[nodiscard]] Index hands() const { return hands_; }

  /// This rank's documents of a hand, and their numbers in the corpus.
  [[nodiscard]] Collection<Scalar> documents(Index hand) const {
    std::vector<Counts<Scalar>> pieces{CountsBuilder<Scalar>(corpus_.words()).finish()};
    for (Index piece = hand; piece < hands_ * std::ssize(corpus_.blocks()); piece += hands_) {
      pieces.push_back(cache_ ? cache_->counts_of(piece, corpus_.words()) : at(pieces_, piece));
    }
    return {CountsBuilder<Scalar>::stack(pieces), corpus_.vocabulary(), corpus_.ranks()};
  }
  [[nodiscard]] std::vector<Index> ids(Index hand) const { return ids_among(corpus_.own_documents(), hand); }

 private:
  [[nodiscard]] std::vector<Index> ids_among(Range documents, Index hand) const {
    std::vector<Index> ids;
    for (Index round = documents.begin / hands_; round * hands_ < documents.end; ++round) {
      const Index id = round * hands_ + (hand + random_for(round, seed_, Stream::shuffling).below(hands_)) % hands_;
      if (id >= documents.begin && id < documents.end) {
        ids.push_back(id);
      }
    }
    return ids;
  }

  /// The rows that go to this hand, from a block that begins with document `first`.
  [[nodiscard]] Counts<Scalar> piece_of(const Counts<Scalar>& block, Index first, Index hand) const {
    std::vector<Index> rows = ids_among({first, first + block.documents()}, hand);
    for (Index& row : rows) {
      row -= first;
    }
    return select(block, rows);
  }

  void keep(Counts<Scalar> piece) {
    if (cache_) {
      cache_->append_counts(piece);
    } else {
      pieces_.push_back(std::move(piece));
    }
  }

  Collection<Scalar> corpus_;
  Index hands_;
  std::uint64_t seed_;
  /// What each block gave each hand, block after block: here or in the cache.
  std::vector<Counts<Scalar>> pieces_;
  std::unique_ptr<BlockCache<Scalar>> cache_;
};

}  // namespace kedge::detail
