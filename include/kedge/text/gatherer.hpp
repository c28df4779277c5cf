#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "kedge/corpus/passage_joiner.hpp"
#include "kedge/corpus/sequences.hpp"
#include "kedge/text/decode.hpp"
#include "kedge/text/rows/row_keeper.hpp"
#include "kedge/text/splitting/intake.hpp"
#include "kedge/text/words/counting.hpp"

namespace kedge::detail {

/// Does the work of a `TextCollector`.
template <Place Where>
class TextGatherer {
 public:
  explicit TextGatherer(TextOptions options, const Where& place)
      : has_transactions_(makes_transactions(options)),
        intake_(resolved(std::move(options)), spool_for(place)),
        rows_(std::make_shared<RowKeeper>(intake_.options(), spool_for(place))),
        place_(place),
        writer_(place_of_passages()) {}

  void add(std::string_view text, std::string name, std::string label) {
    if (!decoder_) {
      decoder_ = std::make_unique<Decoder>("", intake_.options().encoding);
    }
    const std::string utf8 = decoder_->whole(text, name.empty() ? "text " + std::to_string(texts_ + 1) : name);
    add_row(utf8, std::move(name), std::move(label), [](Index) { return std::string_view(); }, 0);
  }

  void describe(TableShape shape) { rows_->describe(std::move(shape)); }

  void add_row(std::string_view text, std::string name, std::string label, FunctionRef<std::string_view(Index)> cell,
               Index line) {
    rows_->add({{++texts_, line}, name, label, text}, cell);
    if (!rows_->holds_texts()) {
      intake_.add(text, {std::move(name), std::move(label)});
    }
  }

  [[nodiscard]] CorpusIn<float, Where> finish() && {
    const TextOptions& options = intake_.options();
    rows_->choose(options, [&](const StoredRow& row) {
      intake_.add(row.text,
                  {row.name.empty() ? std::to_string(row.place.row) : std::string(row.name), std::string(row.label)});
    });
    TextCounting counting(options, intake_.finish());
    counting.write([&](Index word, double count) { writer_.add(word, count); },
                   [&](DocumentNotes notes) { writer_.end_document(std::move(notes)); },
                   [&]() -> OrderBuilder& { return writer_.order(); });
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
    PassageJoiner<float, Where> joiner(place_);
    passages.for_each_block([&](const Corpus<>& block) { joiner.add(block); });
    return std::move(joiner).finish(passages.words(), passages.vocabulary());
  }

  [[nodiscard]] Corpus<> with_rows(const Corpus<>& corpus) const {
    if (!rows_->has_metadata() && !rows_->holds_texts()) {
      return corpus;
    }
    DocumentInfo info = corpus.info();
    info.metadata = rows_->metadata_of(texts_of(info, {0, corpus.documents()}));
    info.selection = described(intake_.options().where);
    return Corpus<>(corpus, corpus.vocabulary(), std::move(info));
  }

  [[nodiscard]] DiskCorpus<> with_rows(const DiskCorpus<>& corpus) const {
    if (!rows_->has_metadata()) {
      return corpus;
    }
    return with_columns(corpus,
                        [rows = rows_, place = place_of_passages()](const DocumentInfo& block, Range documents) {
                          return rows->metadata_of(texts_of(block, documents, place.share, place.shares));
                        });
  }

  static Spool spool_for(const Where& place) {
    if constexpr (std::same_as<Where, OnDisk>) {
      return Spool(place.folder, 0);
    } else {
      return Spool();
    }
  }

  bool has_transactions_;
  Intake intake_;
  std::shared_ptr<RowKeeper> rows_;
  Where place_;
  CorpusWriter<float, Where> writer_;
  std::unique_ptr<Decoder> decoder_;
  Index texts_ = 0;
};

}  // namespace kedge::detail
