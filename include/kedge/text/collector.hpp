#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "kedge/text/splitting/intake.hpp"
#include "kedge/text/splitting/row_keeper.hpp"
#include "kedge/text/words/counting.hpp"

namespace kedge {

/// A collector makes a corpus from UTF-8 strings, a document at a time. Include `kedge/text/text.hpp`, and link
/// `kedge::text`.
///
/// @include text_collector.cpp
template <Place Where = InMemory>
class TextCollector {
 public:
  /// Starts an empty collection. With `OnDisk` as the `place`, `finish()` gives a `DiskCorpus`.
  explicit TextCollector(TextOptions options = {}, const Where& place = {})
      : intake_(checked(std::move(options)), spool_for(place)),
        rows_(intake_.options(), std::same_as<Where, InMemory>),
        writer_(place) {}

  /// Adds the next document. Its name and label go to the corpus's `DocumentInfo`. The text is split later, on another
  /// thread, so an error in it may come from a later call.
  void add(std::string_view text, std::string name = {}, std::string label = {}) {
    add_row(text, std::move(name), std::move(label), [](Index /*column*/) { return std::string_view(); });
  }

  /// @cond LIBRARY_ONLY
  /// For the readers of tables: the headings, and the columns that go into the metadata. `cell` then gives a row's.
  void name_columns(std::vector<std::string> names, std::vector<Index> kept) {
    rows_.name_columns(std::move(names), std::move(kept));
  }

  void add_row(std::string_view text, std::string name, std::string label,
               detail::FunctionRef<std::string_view(Index)> cell) {
    if (rows_.takes(cell)) {
      const bool needs_number = name.empty() && !intake_.options().where.empty();
      intake_.add(text, {needs_number ? std::to_string(rows_.rows()) : std::move(name), std::move(label)});
    }
  }
  /// @endcond

  /// Returns the documents added so far, with the filter applied. Words are numbered in order of first appearance. Call
  /// it as `std::move(collector).finish()`.
  [[nodiscard]] CorpusIn<float, Where> finish() && {
    [[maybe_unused]] const Metadata metadata = std::move(rows_).finish();
    detail::TextCounting counting(intake_.options(), intake_.finish());
    const bool keeps_order = intake_.options().keep_order;
    detail::OrderBuilder order;
    counting.write([&](Index word, double count) { writer_.add(word, count); },
                   [&](detail::DocumentNotes notes) { writer_.end_document(std::move(notes)); },
                   keeps_order ? &order : nullptr);
    const Index words = counting.words();
    auto corpus = std::move(writer_).finish(words, std::move(counting).vocabulary());
    if constexpr (std::same_as<Where, InMemory>) {
      if (keeps_order) {
        corpus = detail::ordered(corpus, std::move(order).finish());
      }
      return metadata.empty() ? corpus : with_metadata(corpus, metadata);
    } else {
      return corpus;
    }
  }

 private:
  static TextOptions checked(TextOptions options) {
    detail::check(options);
    detail::require(!options.keep_order || std::same_as<Where, InMemory>,
                    "the order of tokens can be kept only in memory, as the disk keeps only counts");
    return options;
  }

  static detail::Spool spool_for(const Where& place) {
    if constexpr (std::same_as<Where, OnDisk>) {
      return detail::Spool(place.folder, 0);
    } else {
      return detail::Spool();
    }
  }

  detail::Intake intake_;
  detail::RowKeeper rows_;
  detail::CorpusWriter<float, Where> writer_;
};

/// Returns a word or phrase that someone typed as the vocabulary spells it. The input goes through the steps that made
/// the vocabulary from text, and comes back unchanged if that gives no word of the vocabulary. A stemmed vocabulary
/// needs its `stemmer`.
inline std::string spelled_in(const Vocabulary& vocabulary, const std::string& typed,
                              const std::function<Stemmer(const std::string&)>& stemmer = {}) {
  if (!vocabulary.text_settings() || vocabulary.find(typed)) {
    return typed;
  }
  TextOptions options = TextOptions::like(vocabulary);
  options.settings.keep_markup = true;
  options.stemmer = stemmer;
  TextCollector collector(std::move(options));
  collector.add(typed);
  const Vocabulary found = std::move(collector).finish().vocabulary();
  return found.size() == 1 && vocabulary.find(found.label(0)) ? found.label(0) : typed;
}

}  // namespace kedge
