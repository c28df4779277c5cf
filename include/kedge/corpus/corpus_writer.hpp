#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "kedge/corpus/corpus.hpp"
#include "kedge/corpus/places.hpp"
#include "kedge/metadata/stacking.hpp"

namespace kedge::detail {

/// One document's entries in a `DocumentInfo`.
struct DocumentNotes {
  std::string name{};
  std::string label{};
  std::string opening{};
  /// Negative for none.
  Index source = -1;
  Index original = -1;
  /// The document's cells are in this row of these columns, if there are any.
  const Metadata* metadata = nullptr;
  Index row = 0;
};

inline DocumentNotes notes_of(const DocumentInfo& info, Index document) {
  const auto entry = [&](const std::vector<std::string>& list) { return list.empty() ? "" : at(list, document); };
  const auto number = [&](const std::vector<Index>& list) { return list.empty() ? -1 : at(list, document); };
  return {entry(info.names),
          entry(info.labels),
          entry(info.openings),
          number(info.sources),
          number(info.originals),
          &info.metadata,
          document};
}

/// Makes a corpus a document at a time, in memory or, by a specialisation, on disk. Entries come in any order, and the
/// number of words is needed only at the end.
template <Real Scalar, class Where = InMemory>
class CorpusWriter {
  static_assert(std::same_as<Where, InMemory>, "a corpus goes to kedge::InMemory or kedge::OnDisk");

 public:
  /// Errors count documents from `first_document`.
  explicit CorpusWriter(InMemory /*place*/ = {}, Index first_document = 0) : counts_(most_ids, 0, first_document) {}

  void add(Index word, double count) { counts_.add(word, count); }
  OrderBuilder& order() { return counts_.order(); }

  void end_document(DocumentNotes notes = {}) {
    counts_.end_document();
    note(info_.names, std::move(notes.name));
    note(info_.labels, std::move(notes.label));
    note(info_.openings, std::move(notes.opening));
    note(info_.sources, notes.source);
    note(info_.originals, notes.original);
    metadata_.add(notes.metadata != nullptr ? *notes.metadata : info_.metadata, notes.row);
  }

  [[nodiscard]] Index documents() const { return counts_.documents(); }
  [[nodiscard]] Index nonzeros() const { return counts_.nonzeros(); }

  /// `words` must be above every id added.
  Corpus<Scalar> finish(Index words, Vocabulary vocabulary = {}) && {
    for (std::vector<std::string>* list : {&info_.names, &info_.labels, &info_.openings}) {
      list->resize(list->empty() ? 0 : to_size(documents()));
    }
    for (std::vector<Index>* list : {&info_.sources, &info_.originals}) {
      list->resize(list->empty() ? 0 : to_size(documents()), -1);
    }
    info_.metadata = std::move(metadata_).finish();
    return Corpus<Scalar>(std::move(counts_).finish(words), std::move(vocabulary), std::move(info_));
  }

 private:
  void note(std::vector<Index>& list, Index number) const {
    if (number >= 0) {
      list.resize(to_size(documents()), -1);
      list.back() = number;
    }
  }

  // Most corpora have no notes, and then the lists take no memory.
  void note(std::vector<std::string>& list, std::string text) const {
    if (!text.empty()) {
      list.resize(to_size(documents()));
      list.back() = std::move(text);
    }
  }

  CountsBuilder<Scalar> counts_;
  DocumentInfo info_;
  MetadataBuilder metadata_;
};

/// Writes the documents of `corpus`. Word w becomes `new_ids[w]`, or is dropped if that is negative; without any, ids
/// stay.
template <Real Scalar, class Writer>
void copy_documents(const Corpus<Scalar>& corpus, std::span<const Index> new_ids, Writer& writer) {
  for (Index d = 0; d < corpus.documents(); ++d) {
    const Document<Scalar> document = corpus.document(d);
    for (Index i = 0; i < document.size(); ++i) {
      const WordId word = at(document.words, i);
      if (const Index id = new_ids.empty() ? word : at(new_ids, word); id >= 0) {
        writer.add(id, static_cast<double>(at(document.counts, i)));
      }
    }
    if (!corpus.order().empty()) {
      writer.order().append(corpus.order(), d, new_ids);
    }
    writer.end_document(notes_of(corpus.info(), d));
  }
}

}  // namespace kedge::detail
