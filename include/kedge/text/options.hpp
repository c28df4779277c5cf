#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kedge/core/execution.hpp"
#include "kedge/corpus/condition.hpp"
#include "kedge/corpus/vocabulary.hpp"
#include "kedge/text/splitting/characters.hpp"
#include "kedge/text/stop_words.hpp"

namespace kedge {

/// Gives a word's stem. One thread calls it.
using Stemmer = std::function<std::string(std::string_view word)>;

struct TextOptions {
  TextSettings settings{.stop_words = default_stop_words()};
  /// Without one, `default_word_filter` of the number of documents. If there are stop words, the frequent words that
  /// tell nothing of any topic then go too.
  std::optional<WordFilter> filter{};
  /// Of the files: any name that ICU knows.
  std::string encoding = "UTF-8";
  /// If not null, it gains a line for each thing that is legal but may be a mistake.
  std::vector<std::string>* notes = nullptr;
  /// Each takes the place of that limit of the filter. With `max_share`, it alone decides which words are too common.
  std::optional<Index> min_documents{};
  std::optional<double> max_share{};
  std::optional<Index> max_words{};
  /// These stay though they are short, on a built-in list, or tell little. One of several words becomes a phrase.
  std::vector<std::string> kept_words{};
  /// Above 0, texts are cut at the ends of sentences into documents of about so many words.
  Index passage_words = 0;
  /// A document with the same words as an earlier one, in the same order, keeps its row but is left empty.
  bool drop_duplicates = false;
  /// Returns the text of some HTML, on any thread. `text_of_html` is one. Without any, tags stay.
  std::function<std::string(std::string_view html)> html_parser{};
  /// Makes the stemmer of a language, for `settings.stem`. `snowball_stemmer` is one.
  std::function<Stemmer(const std::string& language)> stemmer{};
  /// Only its threads matter, and the result is the same at any number.
  Execution execution{};
  /// Keep each document's whole text in `info().openings`, to quote it, and a table's text columns in the metadata.
  bool keep_texts = false;
  /// It has a row for each text, and joins the columns of any table that they are in.
  Metadata metadata{};
  /// Only the texts whose metadata passes are read. Those without a name get their number, from 1, as one.
  std::vector<Condition> where{};
  /// In memory: keep the order of the words that stay, for `Corpus::order`.
  bool keep_order = false;

  /// For new text that a model will be applied to: its own settings, and no filter, as the model has chosen its words.
  static TextOptions like(const Vocabulary& vocabulary) {
    const bool has_capitals = std::ranges::any_of(vocabulary.spellings(), [](const std::string& word) {
      return !word.empty() && detail::is_ascii_upper(word.front());
    });
    const TextSettings for_counts{
        .min_length = 1, .keep_case = has_capitals, .keep_numbers = true, .splitting = Splitting::release_1_0};
    return {.settings = vocabulary.text_settings().value_or(for_counts), .filter = WordFilter{}};
  }
};

namespace detail {

template <class... Parts>
void note(const TextOptions& options, const Parts&... parts) {
  if (options.notes != nullptr) {
    options.notes->push_back(concat(parts...));
  }
}

inline WordFilter filter_of(const TextOptions& options, Index documents) {
  const WordFilter usual = options.filter.value_or(default_word_filter(documents));
  return {options.min_documents.value_or(usual.min_documents), options.max_share.value_or(usual.max_share),
          options.max_words.value_or(usual.max_words), usual.remember_ids};
}

inline void check(const TextOptions& options) {
  const TextSettings& settings = options.settings;
  require_at_least("min_length", settings.min_length, 1);
  require_at_least("passage_words", options.passage_words, 0);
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
