#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "kedge/corpus/sequences.hpp"
#include "kedge/text/decode.hpp"
#include "kedge/text/rows/row_keeper.hpp"
#include "kedge/text/splitting/intake.hpp"
#include "kedge/text/words/counting.hpp"

namespace kedge {
namespace detail {

struct NoCells {
  std::string_view operator()(Index /*column*/) const { return {}; }
};

}  // namespace detail

/// A collector makes a corpus from strings, a document at a time. Include `kedge/text/text.hpp`, and link
/// `kedge::text`.
///
/// @include text_collector.cpp
template <Place Where = InMemory>
class TextCollector {
 public:
  /// Starts an empty collection. With `OnDisk` as the `place`, `finish()` gives a `DiskCorpus`.
  explicit TextCollector(TextOptions options = {}, const Where& place = {})
      : has_transactions_(detail::makes_transactions(options)),
        intake_(checked(std::move(options)), spool_for(place)),
        rows_(std::make_shared<detail::RowKeeper>(intake_.options(), spool_for(place))),
        place_(place),
        writer_(place_of_passages()) {}

  /// Adds the next document. Its name and label go to the corpus's `DocumentInfo`. Throws if the text is not in
  /// `TextOptions::encoding`. The text is split later, on another thread, so other errors may come from a later call.
  void add(std::string_view text, std::string name = {}, std::string label = {}) {
    if (!decoder_) {
      decoder_ = std::make_unique<detail::Decoder>("", intake_.options().encoding);
    }
    const std::string utf8 = decoder_->whole(text, name.empty() ? "text " + std::to_string(texts_ + 1) : name);
    add_row(utf8, std::move(name), std::move(label));
  }

  /// @cond LIBRARY_ONLY
  /// For the readers of tables: the headings, and the columns that go into the metadata.
  void name_columns(std::vector<std::string> names, std::vector<Index> kept) {
    describe({std::move(names), std::move(kept)});
  }

  void describe(detail::TableShape shape) { rows_->describe(std::move(shape)); }

  /// `text` is in UTF-8 already. `cell` gives the row's cell in a column, and `line` is where the row begins in its
  /// file.
  void add_row(std::string_view text, std::string name = {}, std::string label = {},
               detail::FunctionRef<std::string_view(Index)> cell = detail::NoCells(), Index line = 0) {
    rows_->add({{++texts_, line}, name, label, text}, cell);
    if (!rows_->holds_texts()) {
      intake_.add(text, {std::move(name), std::move(label)});
    }
  }
  /// @endcond

  /// Returns the documents added so far, with the filter applied. Words are numbered in order of first appearance. Call
  /// it as `std::move(collector).finish()`.
  [[nodiscard]] CorpusIn<float, Where> finish() && {
    const TextOptions& options = intake_.options();
    rows_->choose(options, [&](const detail::StoredRow& row) {
      intake_.add(row.text,
                  {row.name.empty() ? std::to_string(row.place.row) : std::string(row.name), std::string(row.label)});
    });
    detail::TextCounting counting(options, intake_.finish());
    counting.write([&](Index word, double count) { writer_.add(word, count); },
                   [&](detail::DocumentNotes notes) { writer_.end_document(std::move(notes)); },
                   [&]() -> detail::OrderBuilder& { return writer_.order(); });
    const Index words = counting.words();
    const auto corpus = with_rows(std::move(writer_).finish(words, std::move(counting).vocabulary()));
    return has_transactions_ ? joined(corpus) : corpus;
  }

 private:
  /// Passages that will be joined again must not be parted among shares.
  [[nodiscard]] Where place_of_passages() const {
    if constexpr (std::same_as<Where, OnDisk>) {
      return has_transactions_ ? OnDisk{place_.folder} : place_;
    } else {
      return place_;
    }
  }

  static Corpus<> joined(const Corpus<>& passages) { return passages_as_transactions(passages); }

  [[nodiscard]] DiskCorpus<> joined(const DiskCorpus<>& passages) const {
    detail::PassageJoiner<float, Where> joiner(place_);
    passages.for_each_block([&](const Corpus<>& block) { joiner.add(block); });
    return std::move(joiner).finish(passages.words(), passages.vocabulary());
  }

  [[nodiscard]] Corpus<> with_rows(const Corpus<>& corpus) const {
    if (!rows_->has_metadata() && !rows_->holds_texts()) {
      return corpus;
    }
    DocumentInfo info = corpus.info();
    info.metadata = rows_->metadata_of(detail::texts_of(info, {0, corpus.documents()}));
    info.selection = detail::described(intake_.options().where);
    return Corpus<>(corpus, corpus.vocabulary(), std::move(info));
  }

  [[nodiscard]] DiskCorpus<> with_rows(const DiskCorpus<>& corpus) const {
    if (!rows_->has_metadata()) {
      return corpus;
    }
    return with_columns(
        corpus, [rows = rows_, place = place_of_passages()](const DocumentInfo& block, detail::Range documents) {
          return rows->metadata_of(detail::texts_of(block, documents, place.share, place.shares));
        });
  }

  static TextOptions checked(TextOptions options) {
    detail::check(options);
    if (detail::makes_transactions(options)) {
      options.passage_words = options.transaction_words;
      options.keep_texts = true;
    }
    detail::resolve_old_splitting(options);
    return options;
  }

  static detail::Spool spool_for(const Where& place) {
    if constexpr (std::same_as<Where, OnDisk>) {
      return detail::Spool(place.folder, 0);
    } else {
      return detail::Spool();
    }
  }

  bool has_transactions_;
  detail::Intake intake_;
  std::shared_ptr<detail::RowKeeper> rows_;
  Where place_;
  detail::CorpusWriter<float, Where> writer_;
  std::unique_ptr<detail::Decoder> decoder_;
  Index texts_ = 0;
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
  options.transaction_words = 0;
  options.stemmer = stemmer;
  TextCollector collector(std::move(options));
  collector.add_row(typed);
  const Vocabulary found = std::move(collector).finish().vocabulary();
  return found.size() == 1 && vocabulary.find(found.label(0)) ? found.label(0) : typed;
}

}  // namespace kedge
