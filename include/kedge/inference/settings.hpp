#pragma once

// How a model finds the topics of a new document.

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "kedge/corpus/modalities.hpp"
#include "kedge/inference/covariates.hpp"

namespace kedge {

/// This maps the name of a type of transaction to the factor on its counts. A type that is left out weighs 1.
using TransactionWeights = std::map<std::string, double>;

/// The weights of three clues to a document's category. Its score for a category is their weighted sum, and the
/// probabilities are in proportion to the exponentials of the scores.
struct Coding {
  /// Raising this gives the categories' sizes more say.
  double sizes = 1;
  /// Raising this gives the document's words more say.
  double words = 1;
  /// Raising this gives the seeds among them more say.
  double seeds = 1;

  /// Compares all the fields.
  bool operator==(const Coding&) const = default;
};

/// These settings say how a model finds the topics of a new document. They are saved with the model.
struct Inference {
  /// A document gets this many steps of EM, from a uniform theta. Raising it sharpens theta, at a cost in proportion.
  int steps = 50;
  /// Every step adds these numbers, one for each topic, to the document's counts n_td. Raising a number gives its topic
  /// a larger share: a positive one smooths, and a negative one sparses. Empty means zeros.
  std::vector<double> prior{};
  /// Each modality's counts are multiplied by its weight. Raising a weight gives that modality more say in theta.
  ModalityWeights modality_weights{};
  /// Switching this on gives each document a single topic, and theta is then the probability of each topic being that
  /// one. No steps are taken, and `prior` is added once.
  bool one_topic = false;
  /// With `one_topic`, one occurrence of a word has this weighted count. Raising it makes theta less sure.
  double token = 1;
  /// Above 0, most steps follow only this many of a document's topics, and treat the rest as one. The first two steps
  /// and the last follow all topics. Raising it is slower, and brings theta closer to the exact one. A call with
  /// regularizers uses no shortlist.
  Index shortlist = 0;
  /// The covariates multiply the positive entries of `prior` for each document. No shortlist is then used.
  Covariates covariates{};
  /// The counts of each type of transaction are multiplied by its weight. Raising a weight gives that type more say in
  /// theta.
  TransactionWeights transaction_weights{};
  /// If this is set, the topics are categories, and theta is the probability of each. `prior` then holds the number of
  /// documents in each, and no other setting or regularizer applies.
  std::optional<Coding> coding{};

  /// Returns the settings that thetaless training fits Phi to. Theta is then the mean of p(topic | word) over the
  /// document's tokens.
  static Inference one_step() { return {.steps = 1}; }

  /// Compares all the fields.
  bool operator==(const Inference&) const = default;
};

/// What a document's theta was based on.
enum class Evidence : std::uint8_t {
  /// Theta follows from the document's words.
  words,
  /// The document is empty, or no topic has any of its words. Theta is the prior's mean, or uniform without a prior.
  /// With `Inference::one_topic`, theta is the topics' shares.
  none,
  /// Sparsing left nothing positive, so theta is unregularized.
  emptied
};

/// Every likelihood takes p(word | document) as at least this, so a model cannot gain by giving up on a word.
inline constexpr double probability_floor = 1e-12;

}  // namespace kedge
