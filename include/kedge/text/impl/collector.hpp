#pragma once

#include <utility>

#include "kedge/text/gatherer.hpp"
#include "kedge/text/rows/table_shape.hpp"

namespace kedge {

template <Place Where>
TextCollector<Where>::TextCollector(TextOptions options, const Where& place)
    : gatherer_(new Gatherer(std::move(options), place), [](Gatherer* gatherer) { delete gatherer; }) {}

template <Place Where>
void TextCollector<Where>::add(std::string_view text, std::string name, std::string label) {
  gatherer_->add(text, std::move(name), std::move(label));
}

template <Place Where>
void TextCollector<Where>::describe(const detail::TableShape& shape) {
  gatherer_->describe(shape);
}

template <Place Where>
void TextCollector<Where>::add_row(std::string_view text, std::string name, std::string label,
                                   detail::FunctionRef<std::string_view(Index)> cell, Index line) {
  gatherer_->add_row(text, std::move(name), std::move(label), cell, line);
}

template <Place Where>
CorpusIn<float, Where> TextCollector<Where>::finish() && {
  return std::move(*gatherer_).finish();
}

KEDGE_FUNC std::string spelled_in(const Vocabulary& vocabulary, const std::string& typed,
                                  const std::function<Stemmer(const std::string&)>& stemmer) {
  if (!vocabulary.text_settings() || vocabulary.find(typed)) {
    return typed;
  }
  TextOptions options = TextOptions::like(vocabulary);
  if (const detail::TextRecipe* recipe = recipe_of(vocabulary); recipe != nullptr && typed.ends_with('*')) {
    detail::Folding folding(options.settings, recipe->languages);
    return std::string(folding.spelling(std::string_view(typed).substr(0, typed.size() - 1))) + '*';
  }
  options.settings.keep_markup = true;
  options.transaction_words = 0;
  options.stemmer = stemmer;
  TextCollector collector(std::move(options));
  collector.add_row(typed);
  const Vocabulary found = std::move(collector).finish().vocabulary();
  return found.size() == 1 && vocabulary.find(found.label(0)) ? found.label(0) : typed;
}

}  // namespace kedge
