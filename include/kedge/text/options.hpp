#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kedge/core/execution.hpp"
#include "kedge/corpus/vocabulary.hpp"
#include "kedge/metadata/condition.hpp"
#include "kedge/text/splitting/characters.hpp"
#include "kedge/text/stop_words.hpp"

namespace kedge {

/// A stemmer returns the stem of a word. Only one thread calls it.
using Stemmer = std::function<std::string(std::string_view word)>;

/// These are the options of every reader of raw text.
struct TextOptions {
  /// These settings say how the text becomes words. By default they drop the built-in stop words of the text's
  /// language.
  TextSettings settings{.stop_words = default_stop_words()};
  /// This filter drops rare and common words. Without one, `default_word_filter()` applies, and in a language that has
  /// no stop list the function words are found from the text.
  std::optional<WordFilter> filter{};
  /// The files have this encoding, which may be any name that ICU knows.
  std::string encoding = "UTF-8";
  /// If this is not null, the list gains a line for each thing that is legal but may be a mistake.
  std::vector<std::string>* notes = nullptr;
  /// Words in fewer documents than this are dropped, so raising it drops more rare words. It replaces that limit of the
  /// filter.
  std::optional<Index> min_documents{};
  /// Words in more than this share of the documents are dropped, so raising it keeps more common words. It replaces
  /// that limit of the filter, and then alone decides which words are too common.
  std::optional<double> max_share{};
  /// At most this many words are kept, so raising it gives a larger vocabulary. It replaces that limit of the filter.
  std::optional<Index> max_words{};
  /// These words stay even if they are short, are on a built-in stop list, or tell little. An entry of several words
  /// becomes a phrase.
  std::vector<std::string> kept_words{};
  /// Above 0, texts are cut at the ends of sentences into documents of about this many words. Raising it gives fewer,
  /// longer passages.
  Index passage_words = 0;
  /// Switching this on empties each document that has the same words as an earlier one, in the same order. The document
  /// keeps its row.
  bool drop_duplicates = false;
  /// This function returns the text of some HTML, and may be called on any thread. `text_of_html()` is one. Without a
  /// parser, tags stay in the text.
  std::function<std::string(std::string_view html)> html_parser{};
  /// This function makes the stemmer of a language, for `TextSettings::stem`. `snowball_stemmer()` is one.
  std::function<Stemmer(const std::string& language)> stemmer{};
  /// Only the number of threads matters here, and the result is the same at any number.
  Execution execution{};
  /// Switching this on keeps each document's whole text in `DocumentInfo::openings`, for quoting. It also keeps a
  /// table's text columns in the metadata.
  bool keep_texts = false;
  /// Further columns, which follow those of any table that the texts come from. Their rows are matched to the texts by
  /// name if a column holds the texts' names, and otherwise by order.
  Metadata metadata{};
  /// Only the texts whose metadata passes these conditions are read. A text without a name gets its number, counted
  /// from 1, as its name.
  std::vector<Condition> where{};
  /// Switching this on keeps the order of the words that stay, for `Counts::order()`.
  bool keep_order = false;
  /// The column of `metadata` that holds the texts' names. Without it, a column that holds those names is found.
  std::string join{};
  /// How dates are read in the columns of `where`.
  DateOptions dates = DateOptions();
  /// Switching this on reads text as prose even if it looks like a table, mail or another format.
  bool is_prose = false;
  /// Above 0, each stretch of about this many words becomes a transaction of its text, so at 1 the words of each
  /// sentence share a topic. Passages and `keep_order` each take its place.
  Index transaction_words = 0;

  /// Returns the options for reading new text that a model will be applied to, with a document for each text. They have
  /// the vocabulary's own settings, and no filter, since the model has chosen its words.
  static TextOptions like(const Vocabulary& vocabulary) {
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

  /// Returns the options of `like()`, which also cut passages and drop repeats if the model's own text had that done.
  /// They suit effects, reports, scores and updates.
  static TextOptions as_in_training(const Vocabulary& vocabulary) {
    TextOptions options = like(vocabulary);
    if (const detail::TextRecipe* recipe = recipe_of(vocabulary)) {
      options.passage_words = recipe->has_transactions ? 0 : recipe->passage_words;
      options.drop_duplicates = recipe->drops_duplicates;
    }
    return options;
  }

  /// Returns all the options that the vocabulary was read with, for a new fit. The language, phrases and words are then
  /// learned from the new text.
  static TextOptions anew_like(const Vocabulary& vocabulary) {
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
};

namespace detail {

template <class... Parts>
void note(const TextOptions& options, const Parts&... parts) {
  if (options.notes != nullptr) {
    options.notes->push_back(concat(parts...));
  }
}

inline bool makes_transactions(const TextOptions& options) {
  return options.transaction_words > 0 && options.passage_words == 0 && !options.keep_order;
}

inline WordFilter filter_of(const TextOptions& options, Index documents) {
  const WordFilter usual = options.filter.value_or(default_word_filter(documents));
  return {options.min_documents.value_or(usual.min_documents), options.max_share.value_or(usual.max_share),
          options.max_words.value_or(usual.max_words), usual.remember_ids};
}

/// Turns the splitting of release 1.0 into a recipe that learns nothing, so that later steps need not know of it. Its
/// tokenizer drops the stop words itself, and its built-in list was the English and the Russian one.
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

inline void check(const TextOptions& options) {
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
          "these words are stemmed, so set TextOptions::stemmer to kedge::snowball_stemmer, from kedge::stemming");
  if (settings.stem && !code.empty()) {
    options.stemmer(code);
  }
}

}  // namespace detail

/// Throws if the readers of text would refuse the options whatever the text is.
inline void check_options(const TextOptions& options) { detail::check(options); }

}  // namespace kedge
