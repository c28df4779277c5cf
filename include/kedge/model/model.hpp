#pragma once

#include <concepts>
#include <memory>
#include <ostream>
#include <string>
#include <utility>
#include <vector>

#include "kedge/core/function_ref.hpp"
#include "kedge/core/simd/dense_kernels.hpp"
#include "kedge/corpus/disk_corpus.hpp"
#include "kedge/model/hidden_topics.hpp"
#include "kedge/model/planning.hpp"
#include "kedge/model/top_words.hpp"

namespace kedge {

/// This is one of the words that describe a topic.
struct TopWord {
  /// The word has this row in Phi.
  Index id = 0;
  /// This is the spelling, or `#` and the id if the model has no vocabulary.
  std::string text{};
  /// This is p(word | topic).
  double probability = 0;

  /// Writes the word's text alone.
  friend std::ostream& operator<<(std::ostream& out, const TopWord& word) { return out << word.text; }
};

/// A model holds topics, and all that is needed to apply them to new documents. `fit()` and `load_model()` return one.
/// A model is immutable, so any number of threads may use it. Copies are cheap.
template <Real Value = float>
class Model {
 public:
  /// This is the type of the numbers, float or double.
  using Scalar = Value;

  /// Makes a model from any Eigen matrix of topics. `phi` is words x topics, finite and non-negative. Its columns are
  /// scaled to sum 1 within each modality, and a column of zeros stays so.
  template <class Derived>
  explicit Model(const Eigen::MatrixBase<Derived>& phi, Vocabulary vocabulary = {}, Inference inference = {},
                 FitReport report = {}, std::vector<TopicInfo> topics = {})
      : Model(Matrix<Scalar>(phi.template cast<Scalar>()), std::move(vocabulary), std::move(inference),
              std::move(report), std::move(topics)) {}

  /// Makes a model from a `Matrix` of topics, which can be moved in. `phi` is words x topics, finite and non-negative.
  /// Its columns are scaled to sum 1 within each modality, and a column of zeros stays so.
  explicit Model(Matrix<Scalar> phi, Vocabulary vocabulary = {}, Inference inference = {}, FitReport report = {},
                 std::vector<TopicInfo> topics = {})
      : Model(
            Parts{std::move(phi), std::move(vocabulary), std::move(inference), std::move(report), std::move(topics)}) {}

  /// @cond LIBRARY_ONLY
  explicit Model(detail::ModelParts<Scalar> parts)
      : parts_(std::make_shared<const Parts>(detail::completed(std::move(parts)))) {}
  /// @endcond

  /// Returns the number of words in all modalities, which is the number of rows of Phi.
  [[nodiscard]] Index words() const { return parts_->phi.rows(); }
  /// Returns the number of topics, which is the number of columns of Phi.
  [[nodiscard]] Index topics() const { return parts_->phi.cols(); }
  /// Returns the number of topics that `edit()` has dropped. They still take their own tokens, but no result has them.
  [[nodiscard]] Index hidden_topics() const { return whole().phi.cols() - topics(); }

  /// Returns Phi, which holds p(word | topic), words x topics.
  [[nodiscard]] const Matrix<Scalar>& phi() const& { return parts_->phi; }
  /// Returns a copy of Phi, since a reference into a temporary model would dangle.
  [[nodiscard]] Matrix<Scalar> phi() const&& { return parts_->phi; }
  /// Returns the settings by which `transform()` finds the topics of a document.
  [[nodiscard]] const Inference& inference() const& { return parts_->inference; }
  /// Returns a copy of the settings of inference, since a reference into a temporary model would dangle.
  [[nodiscard]] Inference inference() const&& { return parts_->inference; }
  /// Returns the record of how the model was fitted.
  [[nodiscard]] const FitReport& report() const& { return parts_->report; }
  /// Returns a copy of the record of the fit, since a reference into a temporary model would dangle.
  [[nodiscard]] FitReport report() const&& { return parts_->report; }
  /// Returns each topic's name, and whether the topic is frozen or background.
  [[nodiscard]] const std::vector<TopicInfo>& topic_info() const& { return parts_->topics; }
  /// Returns a copy of the topics' names and marks, since a reference into a temporary model would dangle.
  [[nodiscard]] std::vector<TopicInfo> topic_info() const&& { return parts_->topics; }
  /// Returns the spellings of the words. The vocabulary is empty if the words have only ids.
  [[nodiscard]] Vocabulary vocabulary() const { return parts_->vocabulary; }

  /// Returns the number of levels in the model's hierarchy. The model's own topics are the last level, and a flat model
  /// has one level.
  [[nodiscard]] Index levels() const { return parts_->lineage.levels(); }

  /// Returns one level as a model, together with the levels above it. Level 0 has the fewest topics.
  [[nodiscard]] Model level(Index index) const {
    detail::require(index >= 0 && index < levels(), "level must be from 0 to ", levels() - 1, ", got ", index);
    Model upper = *this;
    while (upper.levels() > index + 1) {
      upper.parts_ = std::shared_ptr<const Parts>(upper.parts_->lineage.parent);
    }
    return upper;
  }

  /// Returns Psi, which holds p(topic | parent), with a column for each topic of the level above. It is empty for a
  /// flat model.
  [[nodiscard]] const Matrix<double>& psi() const& { return parts_->lineage.psi; }
  /// Returns a copy of Psi, since a reference into a temporary model would dangle.
  [[nodiscard]] Matrix<double> psi() const&& { return parts_->lineage.psi; }

  /// Returns the topic's `count` likeliest words, or fewer if it has fewer. They are of the main modality unless you
  /// name another. Ties go to the lower id.
  [[nodiscard]] std::vector<TopWord> top_words(Index topic, Index count = 10, std::string_view modality = {}) const {
    detail::require(topic >= 0 && topic < topics(), "topic must be from 0 to ", topics() - 1, ", got ", topic);
    detail::require_at_least("count", count, 0);
    std::vector<TopWord> top;
    for (const Index id :
         detail::top_rows(phi(), topic, count, detail::words_of_modality(parts_->vocabulary, words(), modality))) {
      top.push_back({id, parts_->vocabulary.label(id), static_cast<double>(phi()(id, topic))});
    }
    return top;
  }

  /// Returns the same topics over the words of one modality, by default the main one. Those words keep their order.
  [[nodiscard]] Model only(std::string_view modality = {}) const {
    static_cast<void>(parts_->vocabulary.modality_index(modality));
    if (modality_ids_of(parts_->vocabulary).count == 1) {
      return *this;
    }
    return Model(parts_->whole ? detail::hiding(detail::with_modality(detail::with_hidden_shown(*parts_), modality),
                                                hidden_topics())
                               : detail::with_modality(*parts_, modality));
  }

  /// Returns the same model with new names. `names` has an entry for each topic, which may be empty.
  [[nodiscard]] Model with_names(const std::vector<std::string>& names) const {
    detail::require(std::ssize(names) == topics(), "there are ", names.size(), " names for ", topics(), " topics");
    Parts all = detail::with_hidden_shown(*parts_);
    for (std::size_t t = 0; t < names.size(); ++t) {
      all.topics[t].name = names[t];
    }
    return Model(detail::hiding(std::move(all), hidden_topics()));
  }

  /// Returns the same model with other settings for new documents.
  [[nodiscard]] Model with_inference(Inference inference) const {
    detail::check(inference, topics(), parts_->vocabulary);
    Parts all = detail::with_hidden_shown(*parts_);
    all.inference = detail::widened(std::move(inference), all.inference, all.phi.cols());
    return Model(detail::hiding(std::move(all), hidden_topics()));
  }

  /// Returns the model without the topics that no training document used, as `TopicSelection` leaves them. The other
  /// topics keep their order.
  [[nodiscard]] Model without_unused_topics() const {
    std::vector<Index> used = detail::ids_in({0, topics()});
    std::erase_if(used,
                  [&](Index t) { return !report().topic_shares.empty() && detail::at(report().topic_shares, t) == 0; });
    if (std::ssize(used) == topics()) {
      return *this;
    }
    return Model(
        detail::showing(detail::with_hidden_shown(*parts_), used, detail::ids_in({topics(), whole().phi.cols()})));
  }

  /// Finds the topics of documents, and returns Theta. Theta holds p(topic | document), documents x topics. Each row
  /// depends on its own document alone.
  ///
  /// Words are matched by spelling if the documents and the model both have a vocabulary. Otherwise they are matched by
  /// position, and the numbers of words must agree. Smoothing or sparsing among the `regularizers` replaces the stored
  /// prior. Token functors may be among them too. Costs O(steps * nonzeros * topics).
  ///
  /// @include transform.cpp
  template <Documents Input, InferenceFunctor<Scalar>... Regularizers>
  [[nodiscard]] Matrix<Scalar> transform(const Input& documents, const TransformOptions& options = {},
                                         Regularizers... regularizers) const {
    const Corpus<Scalar> corpus = detail::to_corpus<Scalar>(documents);
    return detail::Transformer<Scalar>(plan(options.execution, std::move(regularizers)...), options)(
        aligned(corpus), factors_of(corpus));
  }

  /// Finds the topics of documents that do not fit in memory. It calls `take(block, theta)` with each block, as a
  /// `Corpus`, and that block's rows of Theta. Nothing is cached.
  template <BlockSource Source, std::invocable<const Corpus<Scalar>&, const Matrix<Scalar>&> Take,
            InferenceFunctor<Scalar>... Regularizers>
  void transform(Source&& source, Take take,  // NOLINT(*-missing-std-forward): only called
                 const TransformOptions& options = {}, Regularizers... regularizers) const {
    detail::Transformer<Scalar> transformer(plan(options.execution, std::move(regularizers)...), options);
    source.for_each_block([&](const Documents auto& documents) {
      const Corpus<Scalar> block = detail::to_corpus<Scalar>(documents);
      const Matrix<Scalar> theta = transformer(aligned(block), factors_of(block));
      take(block, theta);
    });
  }

  /// Predicts the words of one modality from a document's other modalities, such as its labels from its text. The
  /// result holds p(word | document), with a row for each document and a column for each word of `only(modality)`.
  /// Costs a `transform()` and O(documents * topics * those words).
  template <Documents Input, InferenceFunctor<Scalar>... Regularizers>
  [[nodiscard]] Matrix<Scalar> predict(const Input& documents, std::string_view modality,
                                       const TransformOptions& options = {}, Regularizers... regularizers) const {
    const Vocabulary& all = parts_->vocabulary;
    const detail::PaddedMatrix<Scalar> by_topic(only(modality).phi().transpose());
    detail::require(all.modalities().size() > 1, "predicting a modality needs another, but the model has only ",
                    detail::excerpt(all.main_modality()));
    const Corpus<Scalar> corpus = detail::to_corpus<Scalar>(documents);
    detail::AlignedCounts<Scalar> known = aligned(corpus);
    known.counts = detail::keep_modality(known.counts, all, modality, false);
    const Index rows = known.counts.documents();
    detail::require_memory(options.execution, 2 * detail::PaddedMatrix<Scalar>::bytes(rows, by_topic.cols()),
                           "predicting ", by_topic.cols(), " words for ", rows, " documents");
    const detail::PaddedMatrix<Scalar> theta(detail::Transformer<Scalar>(
        plan(options.execution, std::move(regularizers)...), options)(known, factors_of(corpus)));
    detail::PaddedMatrix<Scalar> probabilities(rows, by_topic.cols());
    detail::multiply(detail::resolve(options.execution), theta, by_topic, probabilities);
    return probabilities.unpadded();
  }

  /// Returns the factors by which each document's covariates multiply the prior, documents x topics. A row is ones if a
  /// value is missing, or was not seen in training. Any hidden topics have the last columns.
  [[nodiscard]] Matrix<Scalar> prior_factors(const Corpus<Scalar>& corpus) const {
    const detail::PriorFactors<Scalar> factors = factors_of(corpus);
    Matrix<Scalar> all = Matrix<Scalar>::Ones(corpus.documents(), whole().phi.cols());
    for (Index d = 0; d < all.rows(); ++d) {
      std::ranges::copy(factors.of(d), &all(d, 0));
    }
    return all;
  }

  /// Returns an object that finds the topics of one document at a time. It gives the same bits as `transform()`.
  template <ThetaRegularizer<Scalar>... Regularizers>
  [[nodiscard]] Inferencer<Scalar> inferencer(const Execution& execution = {}, Regularizers... regularizers) const {
    return Inferencer<Scalar>(plan(execution, std::move(regularizers)...));
  }

  /// @cond LIBRARY_ONLY
  /// With any hidden topics after the others, and then as a flat model.
  friend Model whole_of(Model model) {
    model.parts_ = std::shared_ptr<const Parts>(model.parts_->whole ? model.parts_->whole : model.parts_);
    return model;
  }
  friend const detail::SeenCounts<Scalar>& seen_by(const Model& model) { return model.parts_->seen; }
  friend const std::shared_ptr<const detail::ModelParts<Scalar>>& shared_parts_of(const Model& model) {
    return model.parts_;
  }
  /// @endcond

 private:
  using Parts = detail::ModelParts<Scalar>;

  [[nodiscard]] detail::AlignedCounts<Scalar> aligned(const Corpus<Scalar>& corpus) const {
    return detail::align(corpus, vocabulary(), words());
  }

  [[nodiscard]] detail::PriorFactors<Scalar> factors_of(const Corpus<Scalar>& corpus) const {
    return detail::prior_factors_of<Scalar>(whole().inference.covariates, corpus.info().metadata, corpus.documents());
  }

  template <class... Regularizers>
  [[nodiscard]] auto plan(const Execution& execution, Regularizers... regularizers) const {
    return detail::inference_plan(parts_, execution, std::move(regularizers)...);
  }

  [[nodiscard]] const Parts& whole() const { return parts_->whole ? *parts_->whole : *parts_; }

  std::shared_ptr<const Parts> parts_;
};

/// A model made from a matrix of doubles holds doubles, and any other holds floats.
template <class Derived>
Model(const Eigen::MatrixBase<Derived>&, Vocabulary = {}, Inference = {}, FitReport = {}, std::vector<TopicInfo> = {})
    -> Model<detail::ScalarOf<Derived>>;

/// Returns a `Corpus` or a `DiskCorpus` with the model's word ids and vocabulary. Words are matched as in
/// `Model::transform()`. Words that the model lacks are dropped.
template <Real Scalar, class AnyCorpus>
AnyCorpus in_words_of(const Model<Scalar>& model, const AnyCorpus& corpus) {
  return detail::in_words_of(corpus, model.vocabulary(), model.words());
}

namespace detail {

/// A copy to change.
template <Real Scalar>
ModelParts<Scalar> parts_of(const Model<Scalar>& model) {
  return copy_of(*shared_parts_of(model));
}

/// What `change` makes of the model, whose hidden topics it gets too. It may add topics. Any hidden ones leave it flat.
template <Real Scalar>
Model<Scalar> changed_whole(const Model<Scalar>& model, FunctionRef<Model<Scalar>(const Model<Scalar>&)> change) {
  Model<Scalar> all = change(whole_of(model));
  if (model.hidden_topics() == 0) {
    return all;
  }
  const std::vector<Index> hidden = ids_in({model.topics(), model.topics() + model.hidden_topics()});
  std::vector<Index> shown = ids_in({0, all.topics()});
  shown.erase(shown.begin() + hidden.front(), shown.begin() + hidden.back() + 1);
  return Model<Scalar>(showing(parts_of(all), std::move(shown), hidden));
}

/// Scores and reports judge a model by its main modality.
template <Real Scalar>
struct MainModality {
  MainModality(const Model<Scalar>& whole, const Corpus<Scalar>& corpus)
      : model(whole.only()), documents(align(corpus, whole.vocabulary(), whole.words())) {
    if (model.words() < whole.words()) {
      const std::vector<Index> ids = words_of_modality(whole.vocabulary(), whole.words(), {});
      documents.counts = renumber(documents.counts, positions_in(ids, whole.words()), model.words()).counts;
    }
  }

  Model<Scalar> model;
  /// In its words.
  AlignedCounts<Scalar> documents;
};

}  // namespace detail
}  // namespace kedge
