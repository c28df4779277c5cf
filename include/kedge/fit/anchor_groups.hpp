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
#include "kedge/corpus/collection.hpp"

namespace kedge::detail {

/// Some documents, with only the words that they have.
template <Real Scalar>
struct DocumentGroup {
  Collection<Scalar> documents;
  /// The id that each of its words has in the corpus.
  std::vector<Index> words;
};

template <Real Scalar>
DocumentGroup<Scalar> with_own_words(const Counts<Scalar>& counts, const Ranks& ranks) {
  Eigen::VectorXd totals = counts.word_totals();
  ranks.sum(totals);
  std::vector<Index> words;
  std::vector<WordId> own_ids(to_size(counts.words()));
  for (Index w = 0; w < counts.words(); ++w) {
    if (totals[w] > 0) {
      at(own_ids, w) = static_cast<WordId>(words.size());
      words.push_back(w);
    }
  }
  CountsStorage<Scalar> storage = CountsBuilder<Scalar>::storage_of(counts);
  for (WordId& word : storage.ids) {
    word = at(own_ids, word);
  }
  const Counts<Scalar> own = CountsBuilder<Scalar>::adopt(std::move(storage), std::ssize(words));
  return {{own, {}, ranks}, std::move(words)};
}

/// Calls `visit(document, topic)` in order, with the topic that one step of EM from a uniform Theta gives most of it.
template <Real Scalar>
void for_each_with_main_topic(const Execution& execution, const Collection<Scalar>& corpus, const Matrix<Scalar>& phi,
                              std::type_identity_t<FunctionRef<void(const Document<Scalar>&, Index)>> visit) {
  PaddedMatrix<Scalar> given_word(phi);
  for (Index w = 0; w < given_word.rows(); ++w) {
    given_word.scale_row(w, safe_ratio(Scalar{1}, given_word.row(w).sum()));
  }
  corpus.for_each_counts([&](const Counts<Scalar>& counts) {
    std::vector<Index> main_topics(to_size(counts.documents()));
    parallel_for(execution, split_evenly(counts.documents(), 256), [&](Range rows) {
      PaddedMatrix<Scalar> sums(rows.size(), phi.cols());
      for (Index d = rows.begin; d < rows.end; ++d) {
        const Document<Scalar> document = counts.document(d);
        Scalar* sum = sums.data(d - rows.begin);
        add_rows(execution.kernels, PickedRows<Scalar>(given_word, document.words), document.counts.data(), sum);
        at(main_topics, d) = std::max_element(sum, sum + phi.cols()) - sum;
      }
    });
    for (Index d = 0; d < counts.documents(); ++d) {
      visit(counts.document(d), at(main_topics, d));
    }
  });
}

/// For each topic, the documents that it is the main one of. A few coarse topics know nothing of a small subject, and
/// would scatter its documents, so they are first made anew from their documents a few times.
template <Real Scalar>
std::vector<Counts<Scalar>> documents_by_topic(const Execution& execution, const Collection<Scalar>& corpus,
                                               Matrix<Scalar> phi) {
  constexpr int rounds = 8;
  for (int round = 0; round < rounds; ++round) {
    Matrix<Scalar> counts = Matrix<Scalar>::Zero(phi.rows(), phi.cols());
    for_each_with_main_topic(execution, corpus, phi, [&](const Document<Scalar>& document, Index topic) {
      for (const WordId word : document.words) {
        ++counts(word, topic);
      }
    });
    corpus.ranks().sum(counts);
    normalise_columns(counts);
    phi = std::move(counts);
  }
  std::vector<CountsBuilder<Scalar>> builders(to_size(phi.cols()), CountsBuilder<Scalar>(corpus.words()));
  for_each_with_main_topic(execution, corpus, phi, [&](const Document<Scalar>& document, Index topic) {
    at(builders, topic).append(document);
  });
  std::vector<Counts<Scalar>> groups;
  groups.reserve(builders.size());
  for (CountsBuilder<Scalar>& builder : builders) {
    groups.push_back(std::move(builder).finish());
  }
  return groups;
}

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
  GatheredTopics(Index words, Index topics) {
    all_.recovery.phi.setZero(words, topics);
    all_.recovery.topic_shares.setZero(topics);
  }

  [[nodiscard]] Index missing() const { return all_.recovery.phi.cols() - std::ssize(all_.anchors); }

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
};

/// Finds up to `topics` topics in some documents, with no anchor that `is_taken`.
template <Real Scalar>
using FindTopics = FunctionRef<AnchorTopics<Scalar>(const Collection<Scalar>& documents, Index topics,
                                                    const std::vector<bool>& is_taken)>;

/// The first `kept` of the coarse topics, and then those of the groups. A group that has fewer than its share leaves
/// the rest to larger ones. No word is the anchor of two.
template <Real Scalar>
AnchorTopics<Scalar> topics_within(const Execution& execution, const Collection<Scalar>& corpus,
                                   const AnchorTopics<Scalar>& coarse, Index kept, Index topics,
                                   std::vector<bool> is_taken, std::type_identity_t<FindTopics<Scalar>> find) {
  std::vector<Counts<Scalar>> groups = documents_by_topic(execution, corpus, coarse.recovery.phi);
  std::vector<double> tokens(groups.size());
  std::ranges::transform(groups, tokens.begin(), [](const Counts<Scalar>& group) { return group.tokens(); });
  corpus.ranks().sum(std::span(tokens));

  GatheredTopics<Scalar> gathered(corpus.words(), topics);
  const auto add = [&](const AnchorTopics<Scalar>& part, Index count, double share, const std::vector<Index>& words) {
    gathered.add(part, count, share, words);
    for (Index t = 0; t < count; ++t) {
      at(is_taken, at(words, at(part.anchors, t).words.front())) = true;
    }
  };
  add(coarse, kept, 1, ids_in({0, corpus.words()}));

  double remaining = corpus.census().tokens;
  Index used = 0;
  const Index count = std::ssize(groups);
  for (const Index i : top_ids(ids_in({0, count}), count, [&](Index id) { return -at(tokens, id); })) {
    const double size = at(tokens, i);
    const Index wanted = size > 0 ? std::llround(static_cast<double>(gathered.missing()) * size / remaining) : 0;
    remaining -= size;
    if (wanted == 0) {
      continue;
    }
    const DocumentGroup<Scalar> group = with_own_words(std::exchange(at(groups, i), {}), corpus.ranks());
    std::vector<bool> is_taken_here(group.words.size());
    for (Index w = 0; w < std::ssize(group.words); ++w) {
      at(is_taken_here, w) = at(is_taken, at(group.words, w));
    }
    const AnchorTopics<Scalar> part = find(group.documents, wanted, is_taken_here);
    add(part, std::ssize(part.anchors), size / corpus.census().tokens, group.words);
    used += part.anchors.empty() ? 0 : std::max<Index>(part.groups, 1);
  }
  return std::move(gathered).finish(used);
}

}  // namespace kedge::detail
