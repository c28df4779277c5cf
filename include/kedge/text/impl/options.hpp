#pragma once

#include <algorithm>
#include <memory>
#include <utility>

#include "kedge/core/strings/ascii.hpp"
#include "kedge/core/strings/blanks.hpp"

namespace kedge {
namespace detail {

KEDGE_FUNC bool makes_transactions(const TextOptions& options) {
  return options.transaction_words > 0 && options.passage_words == 0 && !options.keep_order;
}

KEDGE_FUNC WordFilter filter_of(const TextOptions& options, Index documents) {
  const WordFilter usual = options.filter.value_or(default_word_filter(documents));
  return {options.min_documents.value_or(usual.min_documents), options.max_share.value_or(usual.max_share),
          options.max_words.value_or(usual.max_words), usual.remember_ids};
}

/// Its recipe learns nothing, so that later steps need not know of it. Its tokenizer drops the stop words itself, and
/// its built-in list was the English and the Russian one.
inline void resolve_old_splitting(TextOptions& options) {
  TextSettings& settings = options.settings;
  if (settings.splitting != Splitting::release_1_0 || settings.recipe) {
    return;
  }
  if (std::erase(settings.stop_words, built_in_stop_list) > 0) {
    for (const std::vector<std::string>& list : {english_stop_words(), russian_stop_words()}) {
      settings.stop_words.insert(settings.stop_words.end(), list.begin(), list.end());
    }
  }
  settings.keep_markup = true;
  settings.recipe = std::make_shared<const TextRecipe>(TextRecipe{.stand_ins = settings.stop_words,
                                                                  .passage_words = options.passage_words,
                                                                  .drops_duplicates = options.drop_duplicates});
}

KEDGE_FUNC void check(const TextOptions& options) {
  const TextSettings& settings = options.settings;
  require_at_least("min_length", settings.min_length, 1);
  require_at_least("passage_words", options.passage_words, 0);
  require_at_least("transaction_words", options.transaction_words, 0);
  check(filter_of(options, 0));
  const std::string& code = settings.language;
  require(code.empty() || (code.size() == 2 && std::ranges::all_of(code, is_ascii_lower)),
          "the language must be an ISO 639-1 code such as en or de, got ", excerpt(code));
  require(settings.splitting != Splitting::release_1_0 || (!settings.stem && !settings.phrases && code.empty()),
          "text that is split as in release 1.0 has no language, stems or phrases");
  require(!settings.stem || options.stemmer,
          "these words are stemmed, so set the options' stemmer to kedge::snowball_stemmer, from kedge::stemming");
  if (settings.stem && !code.empty()) {
    options.stemmer(code);
  }
}

KEDGE_FUNC TextOptions resolved(TextOptions options) {
  check(options);
  if (makes_transactions(options)) {
    options.passage_words = options.transaction_words;
    options.keep_texts = true;
  }
  resolve_old_splitting(options);
  return options;
}

}  // namespace detail

KEDGE_FUNC TextOptions TextOptions::like(const Vocabulary& vocabulary) {
  const bool has_capitals = std::ranges::any_of(vocabulary.spellings(), [](const std::string& word) {
    return !word.empty() && detail::is_ascii_upper(word.front());
  });
  const TextSettings for_counts{
      .min_length = 1, .keep_case = has_capitals, .keep_numbers = true, .splitting = Splitting::release_1_0};
  const detail::TextRecipe* recipe = recipe_of(vocabulary);
  return {.settings = vocabulary.text_settings().value_or(for_counts),
          .filter = WordFilter{},
          .transaction_words = recipe != nullptr && recipe->has_transactions ? recipe->passage_words : 0};
}

KEDGE_FUNC TextOptions TextOptions::as_in_training(const Vocabulary& vocabulary) {
  TextOptions options = like(vocabulary);
  if (const detail::TextRecipe* recipe = recipe_of(vocabulary)) {
    options.passage_words = recipe->has_transactions ? 0 : recipe->passage_words;
    options.drop_duplicates = recipe->drops_duplicates;
  }
  return options;
}

KEDGE_FUNC TextOptions TextOptions::anew_like(const Vocabulary& vocabulary) {
  if (!vocabulary.text_settings()) {
    return {};
  }
  TextOptions options = as_in_training(vocabulary);
  options.filter.reset();
  TextSettings& settings = options.settings;
  settings.splitting = settings.splitting == Splitting::blanks ? Splitting::blanks : Splitting::words;
  if (const auto recipe = std::exchange(settings.recipe, nullptr)) {
    const auto stood_for_list = [&](const std::string& entry) {
      return std::ranges::count(recipe->stand_ins, entry) > 0;
    };
    if (!recipe->listed.empty() && std::erase_if(settings.stop_words, stood_for_list) > 0) {
      settings.stop_words.emplace(settings.stop_words.begin(), built_in_stop_list);
    }
    options.min_documents = recipe->min_documents;
    options.max_share = recipe->max_share;
    options.max_words = recipe->max_words;
    options.kept_words = recipe->kept_words;
  }
  return options;
}

KEDGE_FUNC void check_options(const TextOptions& options) { detail::check(options); }

}  // namespace kedge
