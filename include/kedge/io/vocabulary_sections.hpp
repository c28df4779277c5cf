#pragma once

// The sections of a model file that hold its words and its recipe for text. examples/manual/model-file.md describes
// them.

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "kedge/core/bytes.hpp"
#include "kedge/corpus/vocabulary.hpp"

namespace kedge::detail {

/// The modalities' names, a byte for each word if there are several, and the main one's name.
struct ModalityTable {
  std::vector<std::string> names{};
  std::vector<std::uint8_t> of_word{};
  std::string main{};

  [[nodiscard]] std::vector<std::string> name_of_each(std::size_t words) const {
    if (of_word.empty()) {
      return names.empty() ? names : std::vector(words, names.front());
    }
    std::vector<std::string> all;
    all.reserve(of_word.size());
    for (const std::size_t index : of_word) {
      require(index < names.size(), "a word has modality ", index, " of ", names.size());
      all.push_back(names[index]);
    }
    return all;
  }
};

void layout(auto& io, Is<ModalityTable> auto& table) {
  io(table.names, table.of_word, table.main);
  for (const std::string& name : table.names) {
    require(name.size() <= longest_modality, "a modality's name has ", name.size(), " bytes");
  }
}

/// The arguments of `Vocabulary::with_input_ids`.
struct InputIdTable {
  std::vector<std::int64_t> ids{};
  std::int64_t words = 0;
};

void layout(auto& io, Is<InputIdTable> auto& table) { io(table.ids, table.words); }

void layout(auto& io, Is<WordChoice> auto& choice) {
  io.sizes(choice.filter.min_documents);
  io(choice.filter.max_share);
  io.sizes(choice.filter.max_words);
  io(choice.too_common);
  check(choice.filter);
}

void layout(auto& io, Is<WaitingList> auto& list) {
  io.sizes(list.documents);
  io(list.entries);
}

void layout(auto& io, Is<TextStep> auto& step) {
  io(step.name);
  io.sizes(step.documents, step.words, step.tokens);
  io(step.examples);
}

void layout(auto& io, Is<TextSummary> auto& summary) {
  io(summary.languages, summary.is_language_given);
  io.sizes(summary.texts, summary.documents, summary.tokens, summary.kept_words, summary.kept_tokens,
           summary.filtered_words);
  io(summary.removed, summary.joined);
}

void layout(auto& io, Is<TextRecipe> auto& recipe) {
  io(recipe.languages, recipe.parses_html, recipe.listed, recipe.stand_ins, recipe.uninformative, recipe.mended,
     recipe.phrases, recipe.spellings, recipe.summary);
  if (io.has_more()) {
    io(recipe.listed_by, recipe.keeps_acronyms, recipe.stems_with_cedillas, recipe.has_transactions,
       recipe.drops_duplicates, recipe.kept_words, recipe.min_documents, recipe.max_share, recipe.max_words);
    io.sizes(recipe.passage_words);
  }
  require(
      recipe.listed_by.empty() || (recipe.listed_by.size() == recipe.listed.size() && recipe.languages.size() <= 32),
      "the stop lists do not match their languages");
}

/// A list that is packed as one text, without the number of its items.
inline void pack_as_text(ByteWriter& out, const std::vector<std::string>& items) {
  ByteWriter inner;
  inner.rest(items);
  out.text(inner.bytes());
}

inline void pack_as_text(ByteReader& in, std::vector<std::string>& items) { ByteReader(in.text()).rest(items); }

void layout(auto& io, Is<TextSettings> auto& settings) {
  constexpr bool is_reading = std::same_as<decltype(io), ByteReader&>;
  io(settings.min_length, settings.keep_case, settings.keep_numbers);
  pack_as_text(io, settings.stop_words);
  if constexpr (is_reading) {
    settings.splitting = Splitting::release_1_0;  // unless the section goes on
  }
  // NOLINTNEXTLINE(misc-const-correctness): a reader sets it
  std::optional<TextRecipe> recipe = settings.recipe ? std::optional(*settings.recipe) : std::nullopt;
  if (io.has_more()) {
    io(settings.language);
    io.enumerator(settings.splitting, Splitting::release_1_0, "the way to split text");
    io(settings.keep_markup, settings.stem, settings.phrases, recipe);
  }
  if constexpr (is_reading) {
    settings.recipe = recipe ? std::make_shared<const TextRecipe>(std::move(*recipe)) : nullptr;
  }
}

}  // namespace kedge::detail
