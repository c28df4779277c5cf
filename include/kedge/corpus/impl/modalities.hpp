#pragma once

#include <algorithm>
#include <utility>

#include "kedge/corpus/corpus_writer.hpp"
#include "kedge/corpus/spellings.hpp"

namespace kedge {
namespace detail {

KEDGE_FUNC std::vector<double> weights_in_order(const ModalityWeights& weights, const Vocabulary& vocabulary) {
  std::vector<double> ordered(vocabulary.modalities().size(), 1);
  for (const auto& [name, weight] : weights) {
    require(weight >= 1e-6 && weight <= 1e6, "the weight of the modality ", excerpt(name),
            " must be from 1e-6 to 1e6, got ", weight);
    at(ordered, vocabulary.modality_index(name)) = weight;
  }
  return std::ranges::count(ordered, 1) == std::ssize(ordered) ? std::vector<double>() : ordered;
}

KEDGE_FUNC void keep_earlier_weights(ModalityWeights& weights, const ModalityWeights& earlier,
                                     const Vocabulary& vocabulary) {
  for (const auto& old : earlier) {
    const Index modality = vocabulary.modality_index(old.first);
    if (std::ranges::none_of(weights,
                             [&](const auto& own) { return vocabulary.modality_index(own.first) == modality; })) {
      weights.insert(old);
    }
  }
}

}  // namespace detail

template <Real Scalar>
Corpus<Scalar> add_modality(const Corpus<Scalar>& corpus, const std::string& name,
                            const std::vector<std::vector<std::string>>& tokens) {
  const Vocabulary vocabulary = corpus.vocabulary();
  detail::require(!vocabulary.empty(), "modalities need a vocabulary, but the corpus has none");
  detail::require(!name.empty() && std::ranges::count(vocabulary.modalities(), name) == 0,
                  "a new modality needs a new name, got ", detail::excerpt(name));
  detail::require(std::ssize(tokens) == corpus.documents(), "there are tokens for ", tokens.size(), " documents, not ",
                  corpus.documents());
  detail::Spellings spellings;
  spellings.ids_of(vocabulary);
  spellings.set_modality(name);
  detail::CorpusWriter<Scalar> writer;
  for (Index d = 0; d < corpus.documents(); ++d) {
    const Document<Scalar> document = corpus.document(d);
    for (std::size_t i = 0; i < document.words.size(); ++i) {
      writer.add(document.words[i], static_cast<double>(document.counts[i]));
    }
    for (const std::string& token : detail::at(tokens, d)) {
      writer.add(spellings.id_of(token), 1);
    }
    if (!corpus.order().empty()) {
      writer.order().append(corpus.order(), d);
      for (const std::string& token : detail::at(tokens, d)) {
        writer.order().add(spellings.id_of(token));
      }
    }
    writer.end_document();
  }
  return Corpus<Scalar>(std::move(writer).finish(spellings.size()),
                        with_choice(spellings.vocabulary(vocabulary.text_settings()), choice_of(vocabulary)),
                        corpus.info());
}

}  // namespace kedge
