#pragma once

#include <utility>
#include <vector>

#include "kedge/corpus/corpus_writer.hpp"
#include "kedge/corpus/disk_corpus.hpp"

namespace kedge::detail {

/// Makes a document of each text's passages, which come a block at a time, and a transaction of each passage.
template <Real Scalar, Place Where>
class PassageJoiner {
 public:
  explicit PassageJoiner(const Where& place) : writer_(place) {}

  void add(const Corpus<Scalar>& passages) {
    const DocumentInfo& info = passages.info();
    require(std::ssize(info.sources) == passages.documents() && passages.is_integral(),
            "passages_as_transactions needs text that was cut into passages");
    for (Index d = 0; d < passages.documents(); ++d) {
      if (at(info.sources, d) != source_) {
        end_text();
        source_ = at(info.sources, d);
        cells_ = select_rows(info.metadata, {&d, 1});
        text_ = {.name = without_passage_number(passages.name(d)), .label = notes_of(info, d).label};
      }
      text_.opening += info.openings.empty() ? "" : at(info.openings, d);
      add_transaction(passages.document(d));
    }
  }

  CorpusIn<Scalar, Where> finish(Index words, Vocabulary vocabulary) && {
    end_text();
    if (const TextRecipe* recipe = recipe_of(vocabulary)) {
      TextRecipe joined = *recipe;
      joined.has_transactions = true;
      vocabulary = with_recipe(vocabulary, std::move(joined));
    }
    return std::move(writer_).finish(words, std::move(vocabulary));
  }

 private:
  void add_transaction(const Document<Scalar>& passage) {
    words_.clear();
    for (std::size_t i = 0; i < passage.words.size(); ++i) {
      words_.insert(words_.end(), static_cast<std::size_t>(passage.counts[i]), passage.words[i]);
      writer_.add(passage.words[i], static_cast<double>(passage.counts[i]));
    }
    if (OrderBuilder& order = writer_.order(); !words_.empty()) {
      order.add({words_});
    }
  }

  void end_text() {
    if (source_ >= 0) {
      text_.metadata = &cells_;
      writer_.end_document(std::move(text_));
    }
  }

  CorpusWriter<Scalar, Where> writer_;
  Index source_ = -1;
  DocumentNotes text_;
  Metadata cells_;
  std::vector<WordId> words_;
};

}  // namespace kedge::detail
