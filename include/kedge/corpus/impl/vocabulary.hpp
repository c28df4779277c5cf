#pragma once

#include <algorithm>
#include <functional>

#include "kedge/core/strings/numbers.hpp"
#include "kedge/core/strings/printable.hpp"
#include "kedge/corpus/document.hpp"

namespace kedge {
namespace detail {

KEDGE_FUNC Vocabulary preferring(const Vocabulary& vocabulary, std::string_view main) {
  return std::ranges::count(vocabulary.modalities(), main) > 0 ? vocabulary.with_main_modality(main) : vocabulary;
}

KEDGE_FUNC void require_size(const Vocabulary& vocabulary, Index words, std::string_view owner,
                             std::string_view parts) {
  const Index size = vocabulary.input_words() ? std::ssize(input_ids_of(vocabulary)) : vocabulary.size();
  require(size == words || (size == 0 && !vocabulary.input_words()), "the vocabulary has ", size, " words, but ", owner,
          ' ', words, ' ', parts);
}

KEDGE_FUNC Vocabulary pick_words(const Vocabulary& vocabulary, std::span<const Index> ids) {
  std::vector<std::string> words;
  std::vector<std::string> modalities;
  std::vector<Index> input_ids;
  for (const Index id : ids) {
    input_ids.push_back(vocabulary.input_id(id));
    if (!vocabulary.empty()) {
      words.push_back(vocabulary.label(id));
      modalities.push_back(vocabulary.modality(id));
    }
  }
  const Vocabulary picked = with_choice(
      preferring(Vocabulary(std::move(words), modalities, vocabulary.text_settings()), vocabulary.main_modality()),
      choice_of(vocabulary));
  const std::optional<Index> input_words = vocabulary.input_words();
  return input_words ? picked.with_input_ids(std::move(input_ids), *input_words) : picked;
}

KEDGE_FUNC std::optional<Index> word_numbered(std::string_view text, const Vocabulary& vocabulary, Index words) {
  std::optional<Index> id = text.starts_with('#') ? number_in<Index>(text.substr(1)) : std::nullopt;
  if (id && vocabulary.empty()) {
    id = vocabulary.id_from_input(*id);
  }
  return id >= 0 && id < words ? id : std::nullopt;
}

KEDGE_FUNC std::vector<Index> words_of_modality(const Vocabulary& vocabulary, Index words, std::string_view modality) {
  const Index wanted = vocabulary.modality_index(modality);
  const ModalityIds modality_of = modality_ids_of(vocabulary);
  std::vector<Index> ids;
  for (Index w = 0; w < words; ++w) {
    if (modality_of[w] == wanted) {
      ids.push_back(w);
    }
  }
  return ids;
}

}  // namespace detail

KEDGE_FUNC Vocabulary::Vocabulary(std::vector<std::string> words, const std::vector<std::string>& modalities,
                                  std::optional<TextSettings> text_settings)
    : table_(std::make_shared<const Table>(std::move(words), modalities)),
      main_(table_->largest),
      text_settings_(text_settings ? std::make_shared<const TextSettings>(std::move(*text_settings)) : nullptr) {}

KEDGE_FUNC std::optional<TextSettings> Vocabulary::text_settings() const {
  return text_settings_ ? std::optional(*text_settings_) : std::nullopt;
}

KEDGE_FUNC std::optional<WordFilter> Vocabulary::word_filter() const {
  return choice_ ? std::optional(choice_->filter) : std::nullopt;
}

KEDGE_FUNC std::optional<TextSummary> Vocabulary::text_summary() const {
  const detail::TextRecipe* recipe = recipe_of(*this);
  return recipe != nullptr ? std::optional(recipe->summary) : std::nullopt;
}

KEDGE_FUNC std::string Vocabulary::label(Index id) const {
  return empty() ? detail::concat('#', input_id(id)) : detail::at(spellings(), checked(id));
}

KEDGE_FUNC Vocabulary Vocabulary::with_input_ids(std::vector<Index> ids, Index input_words) const {
  detail::require(empty() || std::ssize(ids) == size(), "there are ", ids.size(), " input ids for ", size(), " words");
  detail::require(std::ranges::adjacent_find(ids, std::greater_equal{}) == ids.end() &&
                      (ids.empty() || (ids.front() >= 0 && ids.back() < input_words)),
                  "input ids must rise from 0 to at most ", input_words - 1);
  detail::require_word_ids_fit(input_words);
  Vocabulary other = *this;
  other.input_ = std::make_shared<const InputIds>(InputIds{std::move(ids), input_words});
  return other;
}

KEDGE_FUNC std::optional<Index> Vocabulary::input_words() const {
  return input_ ? std::optional(input_->words) : std::nullopt;
}

KEDGE_FUNC Index Vocabulary::input_id(Index id) const {
  detail::require(!input_ || (id >= 0 && id < std::ssize(input_->ids)), "there is no word with the id ", id);
  return input_ ? detail::at(input_->ids, id) : id;
}

KEDGE_FUNC std::optional<Index> Vocabulary::id_from_input(Index input_id) const {
  if (!input_) {
    return input_id;
  }
  const auto found = std::ranges::lower_bound(input_->ids, input_id);
  return found != input_->ids.end() && *found == input_id ? std::optional(found - input_->ids.begin()) : std::nullopt;
}

KEDGE_FUNC std::optional<Index> Vocabulary::find(std::string_view word, std::string_view modality) const {
  std::optional<Index> id = table_->find(word, modality_index(modality));
  for (Index other = 0; !id && modality.empty() && other < std::ssize(table_->names); ++other) {
    id = table_->find(word, other);
  }
  return id;
}

KEDGE_FUNC Vocabulary Vocabulary::with_main_modality(std::string_view name) const {
  Vocabulary other = *this;
  other.main_ = modality_index(name);
  return other;
}

KEDGE_FUNC std::string Vocabulary::modality(Index id) const {
  return detail::at(table_->names, empty() ? 0 : modality_ids_of(*this)[checked(id)]);
}

KEDGE_FUNC Index Vocabulary::modality_index(std::string_view name) const {
  const auto found = std::ranges::find(table_->names, name);
  if (!name.empty() && found == table_->names.end()) {
    detail::fail("there is no modality ", detail::excerpt(name), ", only ", detail::excerpts(table_->names));
  }
  return name.empty() ? main_ : found - table_->names.begin();
}

KEDGE_FUNC std::shared_ptr<const Vocabulary::Table> Vocabulary::no_words() {
  static const auto table = std::make_shared<const Table>();
  return table;
}

KEDGE_FUNC Index Vocabulary::checked(Index id) const {
  detail::require(id >= 0 && id < size(), "the word id must be from 0 to ", size() - 1, ", got ", id);
  return id;
}

KEDGE_FUNC Vocabulary::Table::Table() : names{std::string(default_modality)}, ids(1) {}

KEDGE_FUNC Vocabulary::Table::Table(std::vector<std::string> spellings, const std::vector<std::string>& modalities)
    : words(std::move(spellings)) {
  detail::require(modalities.empty() || modalities.size() == words.size(), "there are ", modalities.size(),
                  " modalities for ", words.size(), " words; give one for each word, or none");
  number(modalities);
  ids.resize(names.size());
  detail::at(ids, largest).reserve(words.size());
  for (Index id = 0; id < std::ssize(words); ++id) {
    detail::at(ids, modality_of.empty() ? 0 : detail::at(modality_of, id)).emplace(detail::at(words, id), id);
  }
}

KEDGE_FUNC void Vocabulary::Table::number(const std::vector<std::string>& modalities) {
  std::vector<Index> sizes;
  for (const std::string& given : modalities) {
    const std::string_view name = given.empty() ? default_modality : given;
    const auto index = std::ranges::find(names, name) - names.begin();
    if (index == std::ssize(names)) {
      detail::require(index < detail::most_modalities, "there are more than ", detail::most_modalities, " modalities");
      detail::require(name.size() <= detail::longest_modality, "the name of the modality ", detail::excerpt(name),
                      " is longer than ", detail::longest_modality, " bytes");
      names.emplace_back(name);
      sizes.push_back(0);
    }
    ++detail::at(sizes, index);
    modality_of.push_back(static_cast<std::uint8_t>(index));
  }
  largest = std::ranges::max_element(sizes) - sizes.begin();
  if (names.empty()) {
    names.emplace_back(default_modality);
  }
  if (names.size() == 1) {
    modality_of.clear();
  }
}

KEDGE_FUNC std::optional<Index> Vocabulary::Table::find(std::string_view word, Index modality) const {
  const auto& within = detail::at(ids, modality);
  const auto found = within.find(word);
  return found == within.end() ? std::nullopt : std::optional(found->second);
}

KEDGE_FUNC std::optional<detail::WordChoice> choice_of(const Vocabulary& vocabulary) {
  return vocabulary.choice_ ? std::optional(*vocabulary.choice_) : std::nullopt;
}

KEDGE_FUNC Vocabulary with_recipe(Vocabulary vocabulary, detail::TextRecipe recipe) {
  TextSettings settings = vocabulary.text_settings().value_or(TextSettings());
  settings.recipe = std::make_shared<const detail::TextRecipe>(std::move(recipe));
  vocabulary.text_settings_ = std::make_shared<const TextSettings>(std::move(settings));
  return vocabulary;
}

KEDGE_FUNC Vocabulary with_choice(Vocabulary vocabulary, std::optional<detail::WordChoice> choice) {
  vocabulary.choice_ = choice ? std::make_shared<const detail::WordChoice>(std::move(*choice)) : nullptr;
  return vocabulary;
}

KEDGE_FUNC detail::WaitingList waiting_of(const Vocabulary& vocabulary) {
  return vocabulary.waiting_ ? *vocabulary.waiting_ : detail::WaitingList();
}

KEDGE_FUNC Vocabulary with_waiting(Vocabulary vocabulary, detail::WaitingList list) {
  vocabulary.waiting_ = std::make_shared<const detail::WaitingList>(std::move(list));
  return vocabulary;
}

}  // namespace kedge
