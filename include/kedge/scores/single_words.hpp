#pragma once

// Two fits to raw text may join different phrases, spell one stem in different ways, and stop different words. This
// undoes all that, so that their topics can be compared.

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "kedge/core/distributions.hpp"
#include "kedge/core/strings/blanks.hpp"
#include "kedge/model/model.hpp"

namespace kedge::detail {

template <Real Scalar>
struct SpelledTopics {
  Matrix<Scalar> phi;
  Vocabulary vocabulary;

  [[nodiscard]] Index words() const { return phi.rows(); }
};

class SingleWords {
 public:
  SingleWords(const Vocabulary& first, const Vocabulary& second) {
    if (recipe_of(first) == nullptr || recipe_of(second) == nullptr || first == second) {
      return;
    }
    for (const Vocabulary& each : {first, second}) {
      spellings_.insert(recipe_of(each)->spellings.begin(), recipe_of(each)->spellings.end());
      const TextSettings settings = each.text_settings().value_or(TextSettings());
      for (const std::string& word : settings.stop_words) {
        if (!each.find(word)) {
          stopped_.insert(word);
        }
      }
    }
  }

  /// A phrase counts once for each of its words. The model has one modality, and one of the two vocabularies.
  template <Real Scalar>
  [[nodiscard]] SpelledTopics<Scalar> of(const Model<Scalar>& model) const {
    if (spellings_.empty()) {
      return {model.phi(), model.vocabulary()};
    }
    const std::map<std::string, std::vector<Index>> sources = sources_in(model.vocabulary());
    std::vector<std::string> words;
    words.reserve(sources.size());
    Matrix<Scalar> phi = Matrix<Scalar>::Zero(std::ssize(sources), model.topics());
    for (const auto& [word, rows] : sources) {
      for (const Index row : rows) {
        phi.row(std::ssize(words)) += model.phi().row(row);
      }
      words.push_back(word);
    }
    normalise_columns(phi);
    return {std::move(phi), Vocabulary(std::move(words))};
  }

 private:
  /// For each single word, the ids that stand for it.
  [[nodiscard]] std::map<std::string, std::vector<Index>> sources_in(const Vocabulary& vocabulary) const {
    std::vector<std::string> terms(vocabulary.spellings().begin(), vocabulary.spellings().end());
    for (const auto& [term, spelling] : recipe_of(vocabulary)->spellings) {
      if (const auto id = vocabulary.find(spelling)) {
        at(terms, *id) = term;
      }
    }
    std::map<std::string, std::vector<Index>> sources;
    for (Index w = 0; w < vocabulary.size(); ++w) {
      for (const std::string& word : words_in(at(terms, w))) {
        if (!stopped_.contains(word)) {
          sources[word].push_back(w);
        }
      }
    }
    return sources;
  }

  /// Leaves out the parts that are words of neither vocabulary, such as "of". If that is all, the term stays whole.
  [[nodiscard]] std::vector<std::string> words_in(const std::string& term) const {
    std::string parts = term;
    std::ranges::replace(parts, '_', ' ');
    std::vector<std::string> words;
    for (const std::string& part : split_at_blanks(parts)) {
      if (const auto found = spellings_.find(part); found != spellings_.end()) {
        words.push_back(found->second);
      }
    }
    return words.empty() ? std::vector{term} : words;
  }

  /// Of each term in either vocabulary. It is empty if the models can be compared as they are.
  std::map<std::string, std::string> spellings_;
  std::set<std::string> stopped_;
};

}  // namespace kedge::detail
