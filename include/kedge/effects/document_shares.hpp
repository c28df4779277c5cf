#pragma once

// Two estimates of each document's topics.

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "kedge/core/simd/row_kernels.hpp"
#include "kedge/corpus/copies.hpp"
#include "kedge/effects/linear_estimator.hpp"
#include "kedge/model/main_modality.hpp"
#include "kedge/model/model.hpp"

namespace kedge::detail {

/// Theta by the average prior, which is what `transform` gives for the bare counts. A large corpus gets fewer steps,
/// over each document's leading topics, since the whole transform would take longer than the fit did.
template <Real Scalar>
Matrix<Scalar> quick_theta(const Model<Scalar>& model, const Counts<Scalar>& counts, const Execution& execution) {
  constexpr double most_exact_work = 2e8;
  constexpr int fewer_steps = 10;
  constexpr Index leading_topics = 31;
  if (static_cast<double>(counts.nonzeros()) * static_cast<double>(model.topics()) <= most_exact_work) {
    return model.transform(counts, {.execution = execution});
  }
  Inference inference = model.inference();
  inference.steps = std::min(inference.steps, fewer_steps);
  inference.shortlist = model.topics() > 2 * leading_topics && !inference.one_topic ? leading_topics : 0;
  inference.covariates = {};
  return model.with_inference(inference).transform(counts, {.execution = execution});
}

/// What a design needs to know of each document.
struct DocumentFacts {
  /// Those of the shown topics, and only of words that some topic has.
  std::vector<double> tokens{};
  /// The document whose words it has. That is itself, unless it is a repeat that was left empty.
  std::vector<Index> holder{};
  /// The first document with the same words.
  std::vector<Index> first_copy{};
  /// Whether the model gives a document one topic.
  bool has_one_topic = false;
};

/// The matrices have a column for hidden topics too, after those that are shown.
template <Real Scalar>
struct DocumentShares {
  DocumentShares(const MainModality<Scalar>& main, const DocumentInfo& info, const Execution& execution)
      : model(whole_of(main.model)),
        counts(main.documents.counts),
        topics(main.model.topics()),
        estimator(checked(execution), execution),
        pulls(estimator.by_word(model, execution)),
        assigned(quick_theta(model, counts, execution)),
        correction(counts.documents(), model.topics()),
        lengths(to_size(counts.documents())),
        main_topics(lengths.size()),
        facts{lengths, ids_in({0, counts.documents()}), first_copies(counts), model.inference().one_topic} {
    Row<Scalar> prior = Row<Scalar>::Zero(model.topics());
    const std::vector<double> weights = weights_in_order(model.inference().modality_weights, model.vocabulary());
    const double weight = weights.empty() ? 1 : weights.front();
    for (Index t = 0; t < std::ssize(model.inference().prior) && !facts.has_one_topic; ++t) {
      prior[t] = static_cast<Scalar>(std::max(at(model.inference().prior, t), 0.0) / weight);
    }
    parallel_for(execution, correction.row_ranges(), [&](Range rows) {
      for (Index d = rows.begin; d < rows.end; ++d) {
        estimate(d, prior, execution.kernels);
      }
    });
    find_holders(info.originals);
  }

  /// The shown topics' part of a document, with `trust` times the correction. A document is wholly of its category, so
  /// that shares are counts of documents.
  [[nodiscard]] Row<double> blend(Index row, double trust) const {
    const Index d = at(facts.holder, row);
    if (model.inference().coding) {
      Row<double> coded = Row<double>::Zero(topics);
      coded[at(main_topics, d)] = 1;
      return coded;
    }
    return (assigned.row(d).array() + static_cast<Scalar>(trust) * correction.row(d))
               .head(topics)
               .template cast<double>() *
           (at(lengths, d) / at(facts.tokens, d));
  }

  Model<Scalar> model;
  Counts<Scalar> counts;
  /// Those that are shown.
  Index topics;
  LinearEstimator<Scalar> estimator;
  /// What each word adds to the linear estimate.
  PaddedMatrix<Scalar> pulls;
  /// The part of each document's tokens that inference gives to each topic. Topics that share words blur in it.
  Matrix<Scalar> assigned;
  /// The linear estimate less that. It undoes the blur if the documents are mixtures of the topics and nothing else.
  PaddedMatrix<Scalar> correction;
  /// The tokens of words that some topic has.
  std::vector<double> lengths;
  std::vector<Index> main_topics;
  DocumentFacts facts;

 private:
  [[nodiscard]] const Model<Scalar>& checked(const Execution& execution) const {
    require_memory(execution, PaddedMatrix<Scalar>::bytes(2 * counts.documents() + 4 * counts.words(), model.topics()),
                   "the shares of ", model.topics(), " topics in ", counts.documents(), " documents");
    return model;
  }

  void estimate(Index d, const Row<Scalar>& prior, Kernels kernels) {
    const Document<Scalar> document = counts.document(d);
    double& length = at(lengths, d);
    for (Index i = 0; i < document.size(); ++i) {
      length +=
          at(estimator.probabilities, at(document.words, i)) > 0 ? static_cast<double>(at(document.counts, i)) : 0;
    }
    if (length <= 0) {
      return;
    }
    RowView<Scalar> share(assigned.row(d).data(), model.topics());
    at(main_topics, d) = std::max_element(share.data(), share.data() + topics) - share.data();
    share = (share * (static_cast<Scalar>(length) + prior.sum()) - prior).max(least_probability<Scalar>);
    share /= share.sum();
    if (!facts.has_one_topic) {
      add_rows(kernels, PickedRows<Scalar>(pulls, document.words), document.counts.data(), correction.data(d));
      correction.row(d) = correction.row(d) / static_cast<Scalar>(length) - share;
    }
    const double shown = length * (topics == model.topics() ? 1 : static_cast<double>(share.head(topics).sum()));
    at(facts.tokens, d) = shown >= std::min(length, 1.0) / 2 ? shown : 0;
  }

  /// A repeat that was left empty gets the figures of its original. Otherwise the group that comes first in the file
  /// would keep every text that it shares with another.
  void find_holders(const std::vector<Index>& originals) {
    std::unordered_map<Index, Index> row_of;
    for (Index d = 0; d < std::ssize(originals); ++d) {
      if (at(facts.tokens, d) > 0 && at(originals, d) >= 0) {
        row_of[at(originals, d)] = d;
      } else if (const auto original = row_of.find(at(originals, d)); original != row_of.end()) {
        at(facts.holder, d) = original->second;
        at(facts.first_copy, d) = at(facts.first_copy, original->second);
        at(facts.tokens, d) = at(facts.tokens, original->second);
      }
    }
  }
};

}  // namespace kedge::detail
