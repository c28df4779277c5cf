#pragma once

#include <concepts>
#include <memory>
#include <ostream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kedge/corpus/places.hpp"
#include "kedge/inference/call_functors.hpp"
#include "kedge/inference/inferencer.hpp"
#include "kedge/inference/transform.hpp"
#include "kedge/model/parts.hpp"

namespace kedge {

/// One of the words that describe a topic.
struct TopWord {
  /// The word has this row in Phi.
  Index id = 0;
  /// The spelling, or `#` and the id if the model has no vocabulary.
  std::string text{};
  /// The probability p(word | topic).
  double probability = 0;

  /// Writes the word's text alone.
  friend std::ostream& operator<<(std::ostream& out, const TopWord& word) { return out << word.text; }
};

/// A model holds topics, and all that is needed to apply them to new documents. `fit()` and `load_model()` return one.
/// A model is immutable, so any number of threads may use it. Copies are cheap.
template <Real Value = float>
class Model {
 public:
  /// The type of the numbers, float or double.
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
                 std::vector<TopicInfo> topics = {});

  /// @cond LIBRARY_ONLY
  explicit Model(detail::ModelParts<Scalar> parts);
  /// @endcond

  /// Returns the number of words in all modalities, which is the number of rows of Phi.
  [[nodiscard]] Index words() const { return parts_->phi.rows(); }
  /// Returns the number of topics, which is the number of columns of Phi.
  [[nodiscard]] Index topics() const { return parts_->phi.cols(); }
  /// Returns the number of topics that `edit()` has dropped. They still take their own tokens, but no result has them.
  [[nodiscard]] Index hidden_topics() const { return whole().phi.cols() - topics(); }

  /// Returns Phi, which holds p(word | topic), words x topics.
  [[nodiscard]] const Matrix<Scalar>& phi() const& { return *parts_->phi; }
  /// Returns a copy of Phi, since a reference into a temporary model would dangle.
  [[nodiscard]] Matrix<Scalar> phi() const&& { return *parts_->phi; }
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
  [[nodiscard]] Model level(Index index) const;

  /// Returns Psi, which holds p(topic | parent), with a column for each topic of the level above. It is empty for a
  /// flat model.
  [[nodiscard]] const Matrix<double>& psi() const& { return parts_->lineage.psi; }
  /// Returns a copy of Psi, since a reference into a temporary model would dangle.
  [[nodiscard]] Matrix<double> psi() const&& { return parts_->lineage.psi; }

  /// Returns the topic's `count` likeliest words, or fewer if it has fewer. They are of the main modality unless you
  /// name another. Ties go to the lower id.
  [[nodiscard]] std::vector<TopWord> top_words(Index topic, Index count = 10, std::string_view modality = {}) const;

  /// Returns the same topics over the words of one modality, by default the main one. Those words keep their order.
  [[nodiscard]] Model only(std::string_view modality = {}) const;

  /// Returns the same model with new names. `names` has an entry for each topic, which may be empty.
  [[nodiscard]] Model with_names(const std::vector<std::string>& names) const;

  /// Returns the same model with spellings for its words, at every level. Throws if they have spellings already.
  [[nodiscard]] Model with_vocabulary(const Vocabulary& spellings) const;

  /// Returns the same model with other settings for new documents. The two share Phi.
  [[nodiscard]] Model with_inference(Inference inference) const;

  /// Returns the model without the topics that no training document used, as `TopicSelection` leaves them. The other
  /// topics keep their order.
  [[nodiscard]] Model without_unused_topics() const;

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
                                         const Regularizers&... regularizers) const {
    return transform_all(detail::to_corpus<Scalar>(documents), options, detail::calling_with<Scalar>(regularizers...));
  }

  /// Finds the topics of documents that do not fit in memory. It calls `take(block, theta)` with each block, as a
  /// `Corpus`, and that block's rows of Theta. Nothing is cached.
  template <BlockSource Source, std::invocable<const Corpus<Scalar>&, const Matrix<Scalar>&> Take,
            InferenceFunctor<Scalar>... Regularizers>
  void transform(Source&& source, Take take,  // NOLINT(*-missing-std-forward): only called
                 const TransformOptions& options = {}, const Regularizers&... regularizers) const {
    const auto for_each_block = [&](VisitBlock visit) {
      source.for_each_block([&](const Documents auto& block) { visit(detail::to_corpus<Scalar>(block)); });
    };
    transform_blocks(
        for_each_block, [&](const Corpus<Scalar>& block, const Matrix<Scalar>& theta) { take(block, theta); }, options,
        detail::calling_with<Scalar>(regularizers...));
  }

  /// Predicts the words of one modality from a document's other modalities, such as its labels from its text. The
  /// result holds p(word | document), with a row for each document and a column for each word of `only(modality)`.
  /// Costs a `transform()` and O(documents * topics * those words).
  template <Documents Input, InferenceFunctor<Scalar>... Regularizers>
  [[nodiscard]] Matrix<Scalar> predict(const Input& documents, std::string_view modality,
                                       const TransformOptions& options = {},
                                       const Regularizers&... regularizers) const {
    return predict_all(detail::to_corpus<Scalar>(documents), modality, options,
                       detail::calling_with<Scalar>(regularizers...));
  }

  /// Returns the factors by which each document's covariates multiply the prior, documents x topics. A row is ones if a
  /// value is missing, or was not seen in training. Any hidden topics have the last columns.
  [[nodiscard]] Matrix<Scalar> prior_factors(const Corpus<Scalar>& corpus) const;

  /// Returns an object that finds the topics of one document at a time. It gives the same bits as `transform()`.
  template <ThetaRegularizer<Scalar>... Regularizers>
  [[nodiscard]] Inferencer<Scalar> inferencer(const Execution& execution = {},
                                              const Regularizers&... regularizers) const {
    return make_inferencer(execution, detail::calling_with<Scalar>(regularizers...));
  }

  /// @cond LIBRARY_ONLY
  /// With any hidden topics after the others, and then as a flat model.
  friend Model whole_of(Model model) {
    model.parts_ = std::shared_ptr<const Parts>(model.parts_->whole ? model.parts_->whole : model.parts_);
    return model;
  }
  friend const detail::PaddedMatrix<Scalar>& padded_phi(const Model& model) { return model.parts_->phi.padded(); }
  friend const detail::SeenCounts<Scalar>& seen_by(const Model& model) { return model.parts_->seen; }
  friend const std::shared_ptr<const detail::ModelParts<Scalar>>& shared_parts_of(const Model& model) {
    return model.parts_;
  }
  /// @endcond

 private:
  using Parts = detail::ModelParts<Scalar>;

  using VisitBlock = detail::FunctionRef<void(const Corpus<Scalar>&)>;
  using TakeBlock = detail::FunctionRef<void(const Corpus<Scalar>&, const Matrix<Scalar>&)>;
  using Functors = detail::AddCallFunctors<Scalar>;

  [[nodiscard]] Matrix<Scalar> transform_all(const Corpus<Scalar>& corpus, const TransformOptions& options,
                                             Functors functors) const;

  void transform_blocks(detail::FunctionRef<void(VisitBlock)> for_each_block, TakeBlock take,
                        const TransformOptions& options, Functors functors) const;

  [[nodiscard]] Matrix<Scalar> predict_all(const Corpus<Scalar>& corpus, std::string_view modality,
                                           const TransformOptions& options, Functors functors) const;

  [[nodiscard]] Inferencer<Scalar> make_inferencer(const Execution& execution, Functors functors) const;

  /// Applies `change` to its parts, and to those that have the hidden topics too.
  [[nodiscard]] Model with_settings(detail::FunctionRef<void(Parts&)> change) const;

  [[nodiscard]] const Parts& whole() const { return parts_->whole ? *parts_->whole : *parts_; }

  std::shared_ptr<const Parts> parts_;
};

/// A model made from a matrix of doubles holds doubles, and any other holds floats.
template <class Derived>
Model(const Eigen::MatrixBase<Derived>&, Vocabulary = {}, Inference = {}, FitReport = {}, std::vector<TopicInfo> = {})
    -> Model<detail::ScalarOf<Derived>>;

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/model/impl/model.hpp"
#endif
