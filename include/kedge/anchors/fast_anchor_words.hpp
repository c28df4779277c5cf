#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "kedge/anchors/low_rank.hpp"
#include "kedge/model/anchor.hpp"

namespace kedge {

/// The options of `fast_anchor_words()`.
struct AnchorOptions {
  /// Only this many of the commonest words may be anchors. Raising it admits rarer words, whose rows are noisy and
  /// extreme.
  ///
  /// At 0 the candidates are the words in 10 or more documents, but at least 5 * topics and at most max(20 * topics,
  /// 1500) of them. For your own Q, 0 takes all words.
  Index candidates = 0;
  /// Words in fewer documents than this cannot be anchors, so raising it excludes more rare words. It needs a Q that
  /// was made from a corpus.
  Index min_documents = 0;
  /// The rows of an unprojected Q are compared after a random projection to this many dimensions, or 2 * topics if that
  /// is more. Raising it is slower and more exact. At 0, or for a smaller vocabulary, the rows are compared whole.
  Index dimensions = 1000;
  /// With this on, each anchor is chosen once more, given all the others.
  bool clean_up = true;
  /// Another seed gives another random projection.
  std::uint64_t seed = 1;
  /// These anchors of your own come first and stay. The rest are chosen to differ from them.
  std::vector<Anchor> given{};
};

/// Chooses one anchor word for each topic, by FastAnchorWords (Arora et al., 2013). Each word has a row p(other word |
/// word), and the anchors' rows are the corners of the simplex that holds the others.
///
/// If the data support fewer anchors than `topics`, the result is shorter. Ties go to the lowest id.
/// Costs O(dimensions * (nonzeros + candidates * topics)).
///
/// @include anchor_stages.cpp
template <Real Scalar>
std::vector<Anchor> fast_anchor_words(const Cooccurrence<Scalar>& q, Index topics, const AnchorOptions& options = {});

/// Chooses one anchor word for each topic from a projected Q, with no pass over the corpus. If the data support fewer
/// anchors than `topics`, the result is shorter. Costs O(rank * candidates * topics).
///
/// @include anchor_stages.cpp
template <Real Scalar>
std::vector<Anchor> fast_anchor_words(const LowRankCooccurrence<Scalar>& q, Index topics,
                                      const AnchorOptions& options = {});

/// Returns the anchor made of the words with these spellings. If the vocabulary lacks a word, it throws an error that
/// names the word.
Anchor anchor_of(const Vocabulary& vocabulary, const std::vector<std::string>& words);

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/anchors/impl/fast_anchor_words.hpp"
#endif
