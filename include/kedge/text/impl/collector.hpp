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
  const std::optional<TextSettings> settings = vocabulary.text_settings();
  if (!settings || vocabulary.find(typed)) {
    return typed;
  }
  TextOptions options = TextOptions::like(vocabulary);
  options.settings.keep_markup = true;
  options.transaction_words = 0;
  options.stemmer = stemmer;
  TextCollector collector(std::move(options));
  collector.add_row(typed.ends_with('*') ? typed.substr(0, typed.size() - 1) : typed);
  const Vocabulary found = std::move(collector).finish().vocabulary();
  std::string word = found.size() == 1 && vocabulary.find(found.label(0)) ? found.label(0) : typed;
  const detail::TextRecipe* recipe = recipe_of(vocabulary);
  if (recipe == nullptr || !typed.ends_with('*')) {
    return word;
  }
  detail::Folding folding(*settings, recipe->languages);
  const std::string start(folding.spelling(std::string_view(typed).substr(0, typed.size() - 1)));
  // With stems, another form may spell all the words that start so.
  const auto starts_so = [&](const std::string& spelling) { return spelling.starts_with(start); };
  return word == typed || std::ranges::any_of(vocabulary.spellings(), starts_so) ? start + '*' : word;
}

}  // namespace kedge
