#pragma once

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

#include "kedge/fit.hpp"
#include "kedge/fit/add_words.hpp"
#include "kedge/fit/growth.hpp"
#include "kedge/fit/levels.hpp"
#include "kedge/model/in_words_of.hpp"

namespace kedge {
namespace detail::add_topics_defaults {

/// A word is badly explained if it is this many times as frequent as the model expects.
inline constexpr double least_excess = 2;

/// The share of its tokens that a new topic starts with. The update counts them again, so it is small.
inline constexpr double starting_weight = 0.1;

}  // namespace detail::add_topics_defaults

namespace detail {

/// Each word's own id if the model explains it badly in these documents, and otherwise -1.
template <Real Scalar, class AnyCorpus>
std::vector<Index> badly_explained(const Model<Scalar>& model, const AnyCorpus& corpus, const Execution& execution) {
  const Vocabulary vocabulary = model.vocabulary();
  const ModalityIds modality_of = modality_ids_of(vocabulary);
  Eigen::VectorXd observed = Eigen::VectorXd::Zero(model.words());
  Matrix<double> sizes = Matrix<double>::Zero(modality_of.count, model.topics());
  for_each_mixture(model, corpus, execution, [&](const Document<Scalar>& document, const Row<double>& theta) {
    for (Index i = 0; i < document.size(); ++i) {
      const WordId word = at(document.words, i);
      const auto count = static_cast<double>(at(document.counts, i));
      observed[word] += count;
      sizes.row(modality_of[word]).array() += count * theta;
    }
  });
  std::vector<Index> ids(to_size(model.words()));
  for (Index w = 0; w < model.words(); ++w) {
    const double expected = model.phi().row(w).template cast<double>().dot(sizes.row(modality_of[w]));
    at(ids, w) = observed[w] > add_topics_defaults::least_excess * expected ? w : -1;
  }
  return ids;
}

/// The model's topics, frozen, and after them `count` more that are fitted to the documents.
template <Real Scalar, class AnyCorpus>
Model<Scalar> fit_beside(const Model<Scalar>& model, const AnyCorpus& corpus, Index count,
                         const AddTopicsOptions& given) {
  FitOptions options{.topics = count,
                     .seed = given.seed,
                     .execution = given.execution,
                     .modality_weights = model.inference().modality_weights};
  std::vector<TopicGuide> guides;
  for (Index t = 0; t < model.topics(); ++t) {
    guides.push_back(frozen_topic(model, t));
    guides.back().name.clear();  // they may repeat
  }
  const AnyCorpus rest =
      renumbered(corpus, badly_explained(model, corpus, given.execution), corpus.words(), corpus.vocabulary());
  if (rest.nonzeros() > 0) {
    for (TopicGuide& guide : topics_like(kedge::fit<Scalar>(rest, options))) {
      guide.start_share = 0;
      guides.push_back(std::move(guide));
    }
  }
  options.topics += model.topics();
  options.guides = std::move(guides);
  return kedge::fit<Scalar>(corpus, options);
}

template <Real Scalar>
void append_columns(Matrix<Scalar>& matrix, const Matrix<Scalar>& columns) {
  matrix.conservativeResize(matrix.rows(), matrix.cols() + columns.cols());
  matrix.rightCols(columns.cols()) = columns;
}

/// Appends the last topics of `wider`, with the counts that an update goes on from. They are smoothed as the old are.
template <Real Scalar>
void append_topics(const Model<Scalar>& old, const Model<Scalar>& wider, ModelParts<Scalar>& parts) {
  const Index count = wider.topics() - old.topics();
  const ModalityIds modality_of = modality_ids_of(parts.vocabulary);
  const SeenCounts<Scalar> before = sizes_behind(old);
  Matrix<double> sizes = add_topics_defaults::starting_weight * sizes_behind(wider).sizes.rightCols(count);
  if (sizes.rows() != modality_of.count) {
    sizes = sizes.colwise().sum().eval();  // the documents have modalities, of which a bare Phi knows nothing
  }
  sizes = sizes.cwiseMax(1e-9 * before.sizes.sum());
  const Matrix<double> smoothing = before.smoothing.rowwise().maxCoeff().replicate(1, count);
  Matrix<Scalar> counts = wider.phi().rightCols(count);
  Matrix<Scalar> phi(counts.rows(), count);
  for (Index w = 0; w < counts.rows(); ++w) {
    counts.row(w).array() *= sizes.row(modality_of[w]).template cast<Scalar>().array();
    phi.row(w) = counts.row(w) + smoothing.row(modality_of[w]).template cast<Scalar>();
  }
  append_columns(parts.phi.to_change(), phi);
  if (parts.seen.by_word.size() > 0) {
    append_columns(parts.seen.by_word.to_change(), counts);
  }
  if (!parts.seen.empty()) {
    append_columns(parts.seen.sizes, sizes);
    append_columns(parts.seen.smoothing, smoothing);
  }
  Matrix<double> all = before.sizes;
  append_columns(all, sizes);
  const Row<double> shares = all.colwise().sum() / all.sum();
  parts.report.topic_shares.assign(shares.begin(), shares.end());
}

/// The mean prior of the topics that are not background.
inline double usual_prior(const std::vector<double>& prior, const std::vector<TopicInfo>& topics) {
  double sum = 0;
  double count = 0;
  for (std::size_t t = 0; t < prior.size(); ++t) {
    sum += topics[t].background ? 0 : prior[t];
    count += topics[t].background ? 0 : 1;
  }
  return sum / std::max(count, 1.0);
}

/// The result is flat.
template <Real Scalar, class AnyCorpus>
Model<Scalar> with_more_topics(const Model<Scalar>& model, const AnyCorpus& documents, Index count,
                               const AddTopicsOptions& options) {
  const AnyCorpus corpus = detail::in_words_of(documents, model.vocabulary(), model.words());
  require(corpus.nonzeros() > 0, "the documents have no tokens that the model knows");
  ModelParts<Scalar> parts = parts_of(model);
  append_topics(model, fit_beside(model, corpus, count, options), parts);
  if (std::vector<double>& prior = parts.inference.prior; !prior.empty()) {
    prior.resize(to_size(parts.phi.cols()), usual_prior(prior, parts.topics));
  }
  if (Matrix<double>& effects = parts.inference.covariates.coefficients; effects.size() > 0) {
    append_columns<double>(effects, Matrix<double>::Zero(effects.rows(), count));
  }
  parts.topics.resize(to_size(parts.phi.cols()));
  parts.lineage = {};
  return Model<Scalar>(std::move(parts));
}

template <Real Scalar, class AnyCorpus>
Model<Scalar> add_topics_from(const Model<Scalar>& model, const AnyCorpus& corpus, Index count,
                              const AddTopicsOptions& options) {
  require_at_least("count", count, 0);
  if (count == 0) {
    return model;
  }
  const Vocabulary vocabulary = model.vocabulary();
  const bool has_their_words = vocabulary.empty() || corpus.vocabulary().empty() || vocabulary == corpus.vocabulary() ||
                               waiting_of(vocabulary).documents == model.report().documents + corpus.documents();
  const Model<Scalar> worded =
      has_their_words ? model : kedge::add_words(model, corpus, {.execution = options.execution});
  const Model<Scalar> wider = changed_whole<Scalar>(
      worded, [&](const Model<Scalar>& whole) { return with_more_topics(whole, corpus, count, options); });
  return with_upper_levels_changed<Scalar>(worded, wider, options.execution, std::identity());
}

template <Real Scalar>
Model<Scalar> add_topics(const Model<Scalar>& model, CorpusRef<Scalar> documents, Index count,
                         const AddTopicsOptions& options) {
  return documents.visit([&](const auto& corpus) { return add_topics_from(model, corpus, count, options); });
}

}  // namespace detail
}  // namespace kedge
