#pragma once

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "kedge/fit/circumstances.hpp"
#include "kedge/fit/extras.hpp"

namespace kedge {

/// The options of `choose_topics()`. A size is a number of topics.
///
/// The search climbs from 3 to at most 224, by about 1.4 times a step, and then halves the gaps beside the best size.
/// It stays within a tenth of the documents and a fifth of the words.
struct SizeOptions {
  /// These sizes are tried. If the list is empty, a range that suits the corpus is searched.
  std::vector<Index> sizes{};
  /// This rule picks the winner.
  SizeRule rule = SizeRule::readability;
  /// This function is called before each size. Returning `Stop` skips that size and the rest, but the first size is
  /// always tried. `StopNow` also skips the perplexity rule's last fit.
  std::function<Control(Index topics)> on_size{};
  /// Switching this on keeps the models that lost, in `SizeChoice::other_models`.
  bool keep_models = false;
};

/// How one number of topics did. Its coherence, exclusivity and stability are means over the topics that are
/// not background.
struct SizeScores {
  /// The model had this many topics.
  Index topics = 0;
  /// The score of `npmi()`, which is higher if a topic's top words occur together.
  double coherence = 0;
  /// A topic has this part of the probability that all topics give to its ten top words, from 0 to 1.
  double exclusivity = 0;
  /// The score of `kedge::diversity()`, which is higher if the topics share few top words.
  double diversity = 0;
  /// The cosine between a topic and its partner in a fit to half of the documents. Only the readability rule
  /// sets it.
  std::optional<double> stability{};
  /// The perplexity of the held-out tenth of the documents. Only the perplexity rule sets it.
  std::optional<double> held_out_perplexity{};
  /// The size with the highest score wins. Under the perplexity rule, the score is minus the perplexity.
  double score = 0;
};

/// `choose_topics()` returns the best model, and the scores of all the sizes that it tried.
template <Real Scalar = float>
struct SizeChoice {
  /// Each size that was tried has a row here, in increasing order of size.
  std::vector<SizeScores> table{};
  /// This number of topics won.
  Index topics = 0;
  /// The model of the winning size. It is fitted to all documents, unless a stop came before the perplexity
  /// rule's last fit.
  Model<Scalar> model;
  /// Whether a wider range may do better. The winner is then the largest of several sizes, or is the smallest
  /// and could be smaller.
  bool is_at_edge = false;
  /// Whether the observer or `SizeOptions::on_size` ended the work early.
  bool is_stopped = false;
  /// With `SizeOptions::keep_models`, this maps each other size to its model. Under the perplexity rule those models
  /// have seen nine tenths of the documents.
  std::map<Index, Model<Scalar>> other_models{};
  /// The least and the greatest size tried that have three quarters of the winner's readability. The first suits an
  /// overview, and the second suits acting on details. Under the perplexity rule both are the winner.
  Index coarse = 0;
  /// See `coarse`.
  Index fine = 0;
};

namespace detail {

template <Real Scalar>
SizeChoice<Scalar> choose_size(const Corpus<Scalar>& corpus, const SizeOptions& sizes, const FitOptions& options,
                               AddExtras<Scalar> extras);

}  // namespace detail

/// Chooses the number of topics, and gives the model of that size.
///
/// Every fit gets `options`, whose `topics` is ignored, and the `extras` that `fit()` takes. In a hierarchy, the size
/// of the last level is chosen. An observer that stops a
/// fit ends the search, and the best finished size wins. A size costs about two fits under the readability rule, and
/// one under the perplexity rule.
///
/// @include choose_topics.cpp
template <Real Scalar = float, Documents Input, class... Extras>
SizeChoice<Scalar> choose_topics(const Input& documents, const SizeOptions& sizes, const FitOptions& options = {},
                                 Extras&&... extras) {  // NOLINT(*-missing-std-forward)
  return detail::choose_size<Scalar>(detail::to_corpus<Scalar>(documents), sizes, options,
                                     detail::adding<Scalar>(extras...));
}

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/fit/impl/choose_topics.hpp"
#endif
