#pragma once

#include <algorithm>

#include "kedge/core/simd/dense_kernels.hpp"
#include "kedge/inference/transformer.hpp"
#include "kedge/model/hidden_topics.hpp"
#include "kedge/model/planning.hpp"
#include "kedge/model/top_words.hpp"

namespace kedge {

template <Real Scalar>
Model<Scalar>::Model(Matrix<Scalar> phi, Vocabulary vocabulary, Inference inference, FitReport report,
                     std::vector<TopicInfo> topics)
    : Model(Parts{std::move(phi), std::move(vocabulary), std::move(inference), std::move(report), std::move(topics)}) {}

template <Real Scalar>
Model<Scalar> Model<Scalar>::level(Index index) const {
  detail::require(index >= 0 && index < levels(), "level must be from 0 to ", levels() - 1, ", got ", index);
  Model upper = *this;
  while (upper.levels() > index + 1) {
    upper.parts_ = std::shared_ptr<const Parts>(upper.parts_->lineage.parent);
  }
  return upper;
}

template <Real Scalar>
std::vector<TopWord> Model<Scalar>::top_words(Index topic, Index count, std::string_view modality) const {
  detail::require(topic >= 0 && topic < topics(), "topic must be from 0 to ", topics() - 1, ", got ", topic);
  detail::require_at_least("count", count, 0);
  std::vector<TopWord> top;
  for (const Index id :
       detail::top_rows(phi(), topic, count, detail::words_of_modality(parts_->vocabulary, words(), modality))) {
    top.push_back({id, parts_->vocabulary.label(id), static_cast<double>(phi()(id, topic))});
  }
  return top;
}

template <Real Scalar>
Model<Scalar> Model<Scalar>::only(std::string_view modality) const {
  static_cast<void>(parts_->vocabulary.modality_index(modality));
  if (modality_ids_of(parts_->vocabulary).count == 1) {
    return *this;
  }
  return Model(parts_->whole ? detail::hiding(detail::with_modality(detail::with_hidden_shown(*parts_), modality),
                                              hidden_topics())
                             : detail::with_modality(*parts_, modality));
}

template <Real Scalar>
Model<Scalar> Model<Scalar>::with_names(const std::vector<std::string>& names) const {
  detail::require(std::ssize(names) == topics(), "there are ", names.size(), " names for ", topics(), " topics");
  return with_settings([&](Parts& parts) {
    for (std::size_t t = 0; t < names.size(); ++t) {
      parts.topics[t].name = names[t];
    }
  });
}

template <Real Scalar>
Model<Scalar> Model<Scalar>::with_vocabulary(const Vocabulary& spellings) const {
  detail::require(vocabulary().empty(), "the model's words have spellings already");
  detail::require(spellings.size() == words() && spellings.modalities().size() == 1,
                  "the vocabulary must have the model's ", words(), " words in one modality, got ", spellings.size(),
                  " in ", spellings.modalities().size());
  return with_settings([&](Parts& parts) {
    parts.vocabulary = spellings;
    if (parts.lineage.parent) {
      parts.lineage.parent = level(levels() - 2).with_vocabulary(spellings).parts_;
    }
  });
}

template <Real Scalar>
Model<Scalar> Model<Scalar>::with_inference(Inference inference) const {
  detail::check(inference, topics(), parts_->vocabulary);
  return with_settings(
      [&](Parts& parts) { parts.inference = detail::widened(inference, parts.inference, parts.phi.cols()); });
}

template <Real Scalar>
Model<Scalar> Model<Scalar>::with_settings(detail::FunctionRef<void(Parts&)> change) const {
  Parts shown = *parts_;
  change(shown);
  if (shown.whole) {
    Parts all = *shown.whole;
    change(all);
    shown.whole = std::make_shared<const Parts>(detail::completed(std::move(all)));
  }
  return Model(std::move(shown));
}

template <Real Scalar>
Model<Scalar> Model<Scalar>::without_unused_topics() const {
  std::vector<Index> used = detail::ids_in({0, topics()});
  std::erase_if(used,
                [&](Index t) { return !report().topic_shares.empty() && detail::at(report().topic_shares, t) == 0; });
  if (std::ssize(used) == topics()) {
    return *this;
  }
  return Model(
      detail::showing(detail::with_hidden_shown(*parts_), used, detail::ids_in({topics(), whole().phi.cols()})));
}

template <Real Scalar>
Matrix<Scalar> Model<Scalar>::prior_factors(const Corpus<Scalar>& corpus) const {
  const detail::PriorFactors<Scalar> factors = detail::factors_for(whole(), corpus);
  Matrix<Scalar> all = Matrix<Scalar>::Ones(corpus.documents(), whole().phi.cols());
  for (Index d = 0; d < all.rows(); ++d) {
    std::ranges::copy(factors.of(d), &all(d, 0));
  }
  return all;
}

template <Real Scalar>
Matrix<Scalar> Model<Scalar>::transform_all(const Corpus<Scalar>& corpus, const TransformOptions& options,
                                            Functors functors) const {
  detail::Transformer<Scalar> transformer(inference_plan(parts_, options.execution, functors), options);
  return transformer(detail::align(corpus, vocabulary(), words()), detail::factors_for(whole(), corpus));
}

template <Real Scalar>
void Model<Scalar>::transform_blocks(detail::FunctionRef<void(VisitBlock)> for_each_block, TakeBlock take,
                                     const TransformOptions& options, Functors functors) const {
  detail::Transformer<Scalar> transformer(inference_plan(parts_, options.execution, functors), options);
  for_each_block([&](const Corpus<Scalar>& block) {
    take(block, transformer(detail::align(block, vocabulary(), words()), detail::factors_for(whole(), block)));
  });
}

template <Real Scalar>
Matrix<Scalar> Model<Scalar>::predict_all(const Corpus<Scalar>& corpus, std::string_view modality,
                                          const TransformOptions& options, Functors functors) const {
  const Vocabulary& all = parts_->vocabulary;
  const detail::PaddedMatrix<Scalar> by_topic(only(modality).phi().transpose());
  detail::require(all.modalities().size() > 1, "predicting a modality needs another, but the model has only ",
                  detail::excerpt(all.main_modality()));
  detail::AlignedCounts<Scalar> known = detail::align(corpus, all, words());
  known.counts = detail::keep_modality(known.counts, all, modality, false);
  const Index rows = known.counts.documents();
  detail::require_memory(options.execution, 2 * detail::PaddedMatrix<Scalar>::bytes(rows, by_topic.cols()),
                         "predicting ", by_topic.cols(), " words for ", rows, " documents");
  const detail::PaddedMatrix<Scalar> theta(detail::Transformer<Scalar>(
      inference_plan(parts_, options.execution, functors), options)(known, detail::factors_for(whole(), corpus)));
  detail::PaddedMatrix<Scalar> probabilities(rows, by_topic.cols());
  detail::multiply(detail::resolve(options.execution), theta, by_topic, probabilities);
  return probabilities.unpadded();
}

template <Real Scalar>
Inferencer<Scalar> Model<Scalar>::make_inferencer(const Execution& execution, Functors functors) const {
  auto plan = inference_plan(parts_, execution, functors);
  return Inferencer<Scalar>(std::move(plan));
}

template <Real Scalar>
Model<Scalar>::Model(detail::ModelParts<Scalar> parts)
    : parts_(std::make_shared<const Parts>(detail::completed(std::move(parts)))) {}

}  // namespace kedge
