#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "kedge/corpus/corpus_writer.hpp"
#include "kedge/corpus/spellings.hpp"

namespace kedge {

/// This maps a modality's name to the factor on its counts. A modality that is left out weighs 1.
using ModalityWeights = std::map<std::string, double>;

/// Returns the corpus with one more modality, such as labels or tags. `tokens[d]` are the new tokens of document d, and
/// may be none. Old words keep their ids. Throws if the corpus has no vocabulary, or has this modality already.
///
/// @include modalities.cpp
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

namespace detail {

/// In the order of the vocabulary's modalities, or empty if all are 1.
inline std::vector<double> weights_in_order(const ModalityWeights& weights, const Vocabulary& vocabulary) {
  std::vector<double> ordered(vocabulary.modalities().size(), 1);
  for (const auto& [name, weight] : weights) {
    require(weight >= 1e-6 && weight <= 1e6, "the weight of the modality ", excerpt(name),
            " must be from 1e-6 to 1e6, got ", weight);
    at(ordered, vocabulary.modality_index(name)) = weight;
  }
  return std::ranges::count(ordered, 1) == std::ssize(ordered) ? std::vector<double>() : ordered;
}

/// The counts of one modality's words, or of all the others. Ids stay.
template <Real Scalar>
Counts<Scalar> keep_modality(const Counts<Scalar>& counts, const Vocabulary& vocabulary, std::string_view name,
                             bool is_kept) {
  const Index chosen = vocabulary.modality_index(name);
  const ModalityIds modality_of = modality_ids_of(vocabulary);
  std::vector<Index> ids = ids_in({0, counts.words()});
  for (Index& word : ids) {
    word = (modality_of[word] == chosen) == is_kept ? word : -1;
  }
  return renumber(counts, ids, counts.words()).counts;
}

}  // namespace detail
}  // namespace kedge
