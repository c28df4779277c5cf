#pragma once

// Anchors for K topics at once cost O(words K^2 + K^3), and short documents do not even give Q that rank. So for many
// topics a few coarse ones divide the documents into groups, and each group gives its share of the topics. The cost
// is about that of the coarse topics twice, whatever K is.

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "kedge/anchors/recovery.hpp"
#include "kedge/core/ranking.hpp"
#include "kedge/fit/start/document_groups.hpp"
#include "kedge/model/anchor.hpp"

namespace kedge::detail {

/// Topics with the anchors that they came from.
template <Real Scalar>
struct AnchorTopics {
  Recovery<Scalar> recovery{};
  std::vector<Anchor> anchors{};
  /// The groups of documents that gave any, or 0 if they came from all the documents at once.
  Index groups = 0;
};

/// Gathers topics from several groups into one matrix.
template <Real Scalar>
class GatheredTopics {
 public:
  GatheredTopics(Index words, Index topics, std::vector<bool> is_taken) : is_taken_(std::move(is_taken)) {
    all_.recovery.phi.setZero(words, topics);
    all_.recovery.topic_shares.setZero(topics);
  }

  [[nodiscard]] Index missing() const { return all_.recovery.phi.cols() - std::ssize(all_.anchors); }

  /// Whether each of these words is in an anchor.
  [[nodiscard]] std::vector<bool> taken_among(const std::vector<Index>& words) const {
    std::vector<bool> is_taken(words.size());
    for (Index w = 0; w < std::ssize(words); ++w) {
      at(is_taken, w) = at(is_taken_, at(words, w));
    }
    return is_taken;
  }

  /// The first `count` of `part`, whose documents have this share of the tokens, and these words.
  void add(const AnchorTopics<Scalar>& part, Index count, double share, const std::vector<Index>& words) {
    const Index first = std::ssize(all_.anchors);
    for (Index w = 0; w < part.recovery.phi.rows(); ++w) {
      std::copy_n(&part.recovery.phi(w, 0), count, &all_.recovery.phi(at(words, w), first));
    }
    for (Index t = 0; t < count; ++t) {
      all_.recovery.topic_shares[first + t] = share * part.recovery.topic_shares[t];
      for (Index& word : all_.anchors.emplace_back(at(part.anchors, t)).words) {
        word = at(words, word);
        at(is_taken_, word) = true;
      }
    }
    all_.recovery.recovered_words += part.recovery.recovered_words;
    all_.recovery.converged_words += part.recovery.converged_words;
  }

  AnchorTopics<Scalar> finish(Index groups) && {
    Recovery<Scalar>& recovery = all_.recovery;
    if (const Index found = std::ssize(all_.anchors); missing() > 0) {
      Recovery<Scalar> wide = std::move(recovery);
      recovery = {Matrix<Scalar>(wide.phi.rows(), found), Eigen::VectorXd(found), wide.recovered_words,
                  wide.converged_words};
      for (Index w = 0; w < wide.phi.rows(); ++w) {
        std::copy_n(&wide.phi(w, 0), found, recovery.phi.data() + w * found);
      }
      std::copy_n(wide.topic_shares.data(), found, recovery.topic_shares.data());
    }
    recovery.topic_shares /= recovery.topic_shares.sum();
    all_.groups = groups;
    return std::move(all_);
  }

 private:
  AnchorTopics<Scalar> all_;
  std::vector<bool> is_taken_;
};

/// Finds up to `topics` topics in some documents, with no anchor that `is_taken`.
template <Real Scalar>
using FindTopics = FunctionRef<AnchorTopics<Scalar>(const Collection<Scalar>& documents, Index topics,
                                                    const std::vector<bool>& is_taken)>;

/// Shares topics among groups of documents by their tokens. No word is the anchor of two.
template <Real Scalar>
class TopicsWithinGroups {
 public:
  /// The first `kept` of the coarse topics stay as they are.
  TopicsWithinGroups(const Execution& execution, const Collection<Scalar>& corpus, const AnchorTopics<Scalar>& coarse,
                     Index kept)
      : corpus_(corpus),
        coarse_(coarse),
        kept_(kept),
        groups_(documents_by_topic(execution, corpus, coarse.recovery.phi)),
        tokens_(groups_.size()),
        is_short_(groups_.size()) {
    std::ranges::transform(groups_, tokens_.begin(), [](const Counts<Scalar>& group) { return group.tokens(); });
    corpus.ranks().sum(std::span(tokens_));
  }

  /// A group that falls short of its share, as one of boilerplate does, leaves the rest to those after it. So if topics
  /// are missing in the end, such groups go first in another attempt.
  AnchorTopics<Scalar> find(Index topics, const std::vector<bool>& is_taken, FindTopics<Scalar> find_in) {
    constexpr int most_attempts = 3;
    for (int attempt = 1;; ++attempt) {
      AnchorTopics<Scalar> found = gather(topics, is_taken, find_in);
      bool has_more = false;
      for (Index i = 0; i < std::ssize(groups_); ++i) {
        has_more = has_more || (at(tokens_, i) > 0 && !at(is_short_, i));
      }
      if (std::ssize(found.anchors) == topics || !has_more || attempt == most_attempts) {
        return found;
      }
    }
  }

 private:
  AnchorTopics<Scalar> gather(Index topics, std::vector<bool> is_taken, FindTopics<Scalar> find_in) {
    GatheredTopics<Scalar> gathered(corpus_.words(), topics, std::move(is_taken));
    gathered.add(coarse_, kept_, 1, ids_in({0, corpus_.words()}));

    const double all = corpus_.census().tokens;
    const auto urgency = [&](Index i) { return (at(is_short_, i) ? all : 0) - at(tokens_, i); };
    double remaining = all;
    Index used = 0;
    for (const Index i : top_ids(ids_in({0, std::ssize(groups_)}), std::ssize(groups_), urgency)) {
      const double size = at(tokens_, i);
      const Index wanted = size > 0 ? std::llround(static_cast<double>(gathered.missing()) * size / remaining) : 0;
      remaining -= size;
      if (wanted > 0) {
        const DocumentGroup<Scalar> group = with_own_words(at(groups_, i), corpus_.ranks());
        const AnchorTopics<Scalar> part = find_in(group.documents, wanted, gathered.taken_among(group.words));
        gathered.add(part, std::ssize(part.anchors), size / all, group.words);
        at(is_short_, i) = at(is_short_, i) || std::ssize(part.anchors) < wanted;
        used += part.anchors.empty() ? 0 : std::max<Index>(part.groups, 1);
      }
    }
    return std::move(gathered).finish(used);
  }

  const Collection<Scalar>& corpus_;
  const AnchorTopics<Scalar>& coarse_;
  Index kept_;
  std::vector<Counts<Scalar>> groups_;
  std::vector<double> tokens_;
  std::vector<bool> is_short_;
};

}  // namespace kedge::detail
