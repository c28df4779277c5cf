#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kedge/core/execution.hpp"
#include "kedge/corpus/vocabulary.hpp"
#include "kedge/metadata/condition.hpp"
#include "kedge/text/stop_words.hpp"

namespace kedge {

/// A stemmer returns the stem of a word. Only one thread calls it.
using Stemmer = std::function<std::string(std::string_view word)>;

/// The options of every reader of raw text.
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
  /// becomes a phrase, and one that ends in `*` is every word that starts so.
  std::vector<std::string> kept_words{};
  /// Above 0, texts are cut at the ends of sentences into documents of about this many words. Raising it gives fewer,
  /// longer passages.
  Index passage_words = 0;
  /// Switching this on empties each document that has the same words as an earlier one, in the same order. The document
  /// keeps its row. This takes about 50 bytes a document.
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
  static TextOptions like(const Vocabulary& vocabulary);

  /// Returns the options of `like()`, which also cut passages and drop repeats if the model's own text had that done.
  /// They suit effects, reports, scores and updates.
  static TextOptions as_in_training(const Vocabulary& vocabulary);

  /// Returns all the options that the vocabulary was read with, for a new fit. The language, phrases and words are then
  /// learned from the new text.
  static TextOptions anew_like(const Vocabulary& vocabulary);
};

namespace detail {

template <class... Parts>
void note(const TextOptions& options, const Parts&... parts) {
  if (options.notes != nullptr) {
    options.notes->push_back(concat(parts...));
  }
}

bool makes_transactions(const TextOptions& options);
WordFilter filter_of(const TextOptions& options, Index documents);

/// Checks them, and turns transactions into passages, and the splitting of release 1.0 into a recipe.
TextOptions resolved(TextOptions options);

inline bool parses_html(const TextOptions& options) {
  return options.settings.recipe ? options.settings.recipe->parses_html : options.html_parser != nullptr;
}

void check(const TextOptions& options);

}  // namespace detail

/// Throws if the readers of text would refuse the options whatever the text is.
void check_options(const TextOptions& options);

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/text/impl/options.hpp"
#endif
