#pragma once

#include <algorithm>
#include <iterator>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "kedge/corpus/counts.hpp"
#include "kedge/corpus/word_matching.hpp"
#include "kedge/metadata/join.hpp"

namespace kedge {

/// This holds what is known of the documents besides their words. Each list is empty, or has an entry for each
/// document.
struct DocumentInfo {
  /// A name identifies a document in reports and written files.
  std::vector<std::string> names{};
  /// A label is the class that the input gave a document, such as its subfolder. Training does not use it.
  std::vector<std::string> labels{};
  /// An opening is the first few words of a raw text, or the whole text with `TextOptions::keep_texts`.
  std::vector<std::string> openings{};
  /// If texts were cut into passages, this gives the number of each passage's text, counted from 0.
  std::vector<Index> sources{};
  /// These columns describe the documents. A passage has the metadata of its text.
  Metadata metadata{};
  /// The conditions by which the documents were selected, such as "year >= 2022". The report shows them.
  std::vector<std::string> selection{};
  /// If repeats were left empty, this gives the number of the first document that had the same words.
  std::vector<Index> originals{};

  /// Compares all the fields.
  bool operator==(const DocumentInfo&) const = default;
};

namespace detail {

struct CorpusWords : std::enable_shared_from_this<CorpusWords> {
  CorpusWords(Vocabulary spellings, Index words) : vocabulary(std::move(spellings)), size(words) {}

  Vocabulary vocabulary;
  Index size;
};

}  // namespace detail

/// A corpus is a `Counts` that also knows the spelling of its words, and perhaps the names of its documents. Every
/// function that takes `Counts` takes a corpus.
///
/// A corpus borrows a row-major sparse matrix, as `Counts` does. Pass `std::move(matrix)` if the corpus will outlive
/// the matrix.
template <Real Scalar = float>
class Corpus : public Counts<Scalar> {
 public:
  /// Makes a corpus with no documents and no words.
  Corpus() = default;

  /// Joins counts to their words and notes. `vocabulary` has a word for each column, or is empty. A list in `info` that
  /// holds only empty strings is dropped.
  explicit Corpus(Counts<Scalar> counts, Vocabulary vocabulary = {}, DocumentInfo info = {})
      : Counts<Scalar>(std::move(counts)),
        words_(std::make_shared<const detail::CorpusWords>(std::move(vocabulary), this->words())) {
    detail::require_size(words_->vocabulary, this->words(), "the counts have", "columns");
    for (std::vector<std::string>* list : {&info.names, &info.labels, &info.openings}) {
      detail::require(list->empty() || std::ssize(*list) == this->documents(), "there are ", list->size(),
                      " names, labels or openings for ", this->documents(), " documents");
      if (std::ranges::all_of(*list, &std::string::empty)) {
        *list = {};
      }
    }
    detail::require(info.sources.empty() || std::ssize(info.sources) == this->documents(), "there are ",
                    info.sources.size(), " sources for ", this->documents(), " documents");
    detail::require(info.originals.empty() || std::ssize(info.originals) == this->documents(), "there are ",
                    info.originals.size(), " originals for ", this->documents(), " documents");
    detail::require_rows(info.metadata, this->documents());
    info_ = std::make_shared<const DocumentInfo>(std::move(info));
  }

  /// Copies a corpus of the other precision.
  template <Real Other>
    requires(!std::same_as<Other, Scalar>)
  Corpus(const Corpus<Other>& other) : Corpus(Counts<Scalar>(other), other.vocabulary(), other.info()) {}

  /// Returns the spellings of the words. The vocabulary is empty if the words have only ids.
  [[nodiscard]] Vocabulary vocabulary() const { return words_ ? words_->vocabulary : Vocabulary(); }

  /// Returns a view of one document, which knows the corpus's words. `index` is not checked.
  [[nodiscard]] Document<Scalar> document(Index index) const& {
    Document<Scalar> view = Counts<Scalar>::document(index);
    view.corpus_words = words_.get();
    return view;
  }
  /// A view into a temporary corpus would dangle, so it is refused.
  void document(Index index) const&& = delete;

  /// Returns the names, labels, texts and metadata of the documents.
  [[nodiscard]] const DocumentInfo& info() const& { return *info_; }
  /// Returns a copy of the documents' names and other notes, since a reference into a temporary corpus would dangle.
  [[nodiscard]] DocumentInfo info() const&& { return *info_; }

  /// Returns the document's name. A document without one gets its number counted from 1, as in corpus files.
  [[nodiscard]] std::string name(Index document) const {
    detail::require(document >= 0 && document < this->documents(), "document must be from 0 to ", this->documents() - 1,
                    ", got ", document);
    return info_->names.empty() || detail::at(info_->names, document).empty() ? std::to_string(document + 1)
                                                                              : detail::at(info_->names, document);
  }

 private:
  std::shared_ptr<const detail::CorpusWords> words_;
  std::shared_ptr<const DocumentInfo> info_ = std::make_shared<const DocumentInfo>();
};

/// A corpus made from a matrix of doubles holds doubles, and any other holds floats.
template <detail::EigenMatrix Source>
Corpus(Source&&, Vocabulary = {}, DocumentInfo = {}) -> Corpus<detail::ScalarOf<Source>>;

/// Every function that takes documents accepts these types: a `Corpus`, `Counts`, or a sparse or dense Eigen matrix. A
/// matrix has a row for each document and a column for each word.
template <class T>
concept Documents = detail::EigenMatrix<T> || std::derived_from<std::remove_cvref_t<T>, Counts<float>> ||
                    std::derived_from<std::remove_cvref_t<T>, Counts<double>>;

namespace detail {

/// The text that each of some documents is, or is a passage of. They are one share of all the documents.
inline std::vector<Index> texts_of(const DocumentInfo& info, Range documents, Index share = 0, Index shares = 1) {
  std::vector<Index> texts = ids_in(documents);
  std::ranges::transform(texts, texts.begin(), [&](Index d) { return d * shares + share; });
  return info.sources.empty() ? texts : info.sources;
}

/// The name of a passage's text.
inline std::string without_passage_number(const std::string& name) { return name.substr(0, name.rfind('#')); }

template <Real Scalar, Documents Input>
Corpus<Scalar> to_corpus(Input&& documents) {
  if constexpr (requires { documents.vocabulary(); }) {
    return std::forward<Input>(documents);
  } else {
    return Corpus<Scalar>(Counts<Scalar>(std::forward<Input>(documents)));
  }
}

template <Real Scalar>
struct AlignedCounts {
  Counts<Scalar> counts;
  double unknown_tokens = 0;
};

/// Word w becomes `new_ids[w]`, or is dropped if that is negative.
template <Real Scalar>
AlignedCounts<Scalar> renumber(const Counts<Scalar>& corpus, const std::vector<Index>& new_ids, Index words) {
  CountsBuilder<Scalar> builder(words, corpus.nonzeros());
  double unknown_tokens = 0;
  for (Index d = 0; d < corpus.documents(); ++d) {
    const Document<Scalar> document = corpus.document(d);
    for (Index i = 0; i < document.size(); ++i) {
      const auto count = static_cast<double>(at(document.counts, i));
      if (const Index id = at(new_ids, at(document.words, i)); id >= 0) {
        builder.add(id, count);
      } else {
        unknown_tokens += count;
      }
    }
    if (!corpus.order().empty()) {
      builder.order().append(corpus.order(), d, new_ids);
    }
    builder.end_document();
  }
  return {std::move(builder).finish(), unknown_tokens};
}

template <Real Scalar>
Corpus<Scalar> renumbered(const Corpus<Scalar>& corpus, const std::vector<Index>& new_ids, Index words,
                          Vocabulary vocabulary) {
  return Corpus<Scalar>(renumber<Scalar>(corpus, new_ids, words).counts, std::move(vocabulary), corpus.info());
}

/// Renumbers a corpus for a model with `words` words.
template <Real Scalar>
AlignedCounts<Scalar> align(const Corpus<Scalar>& corpus, const Vocabulary& vocabulary, Index words) {
  const auto new_ids = ids_between(corpus.vocabulary(), corpus.words(), vocabulary, words);
  return new_ids ? renumber<Scalar>(corpus, *new_ids, words) : AlignedCounts<Scalar>{corpus};
}

/// How many documents there are, and how many of them hold each word.
struct Frequencies {
  Index documents = 0;
  std::vector<Index> by_word{};
};

template <Real Scalar>
Frequencies frequencies_of(const Counts<Scalar>& counts) {
  return {counts.documents(), counts.document_frequencies()};
}

/// Gathers the names of the texts, a block of documents at a time, for a join.
class TextNames {
 public:
  void add(const DocumentInfo& info, Range documents) {
    const std::vector<Index> texts = texts_of(info, documents);
    for (std::size_t d = 0; d < texts.size(); ++d) {
      names_.resize(std::max(names_.size(), to_size(texts[d]) + 1));
      if (!info.names.empty()) {
        at(names_, texts[d]) = info.sources.empty() ? info.names[d] : without_passage_number(info.names[d]);
      }
    }
  }

  /// With a row for each text.
  [[nodiscard, gnu::noinline]] Metadata joined(const Metadata& metadata, const std::string& column) const {
    if (metadata.empty()) {
      return {};
    }
    const bool has_names = !std::ranges::all_of(names_, &std::string::empty);
    const bool are_files =
        has_names && std::ranges::all_of(names_, [](const std::string& name) { return !ending_of(name).empty(); });
    return select_rows(
        metadata, Joiner(metadata, has_names ? std::span(names_) : std::span<const std::string>(), std::ssize(names_))
                      .run(column, are_files)
                      .rows);
  }

 private:
  std::vector<std::string> names_;
};

}  // namespace detail

/// Returns the same documents with more columns of metadata. The rows are matched to the documents, or to the texts
/// that they are passages of, by the names in the column `join`. Without it they go by a column that holds those names,
/// or else by their order. Throws if a name has no row, or two.
template <Real Scalar>
Corpus<Scalar> with_metadata(const Corpus<Scalar>& corpus, const Metadata& metadata, const std::string& join = {}) {
  DocumentInfo info = corpus.info();
  detail::TextNames names;
  names.add(info, {0, corpus.documents()});
  const auto shared = info.names.empty() ? detail::join_by_shared_column(info.metadata, metadata, join) : std::nullopt;
  std::ranges::copy(
      shared ? detail::select_rows(metadata, shared->rows)
             : detail::select_rows(names.joined(metadata, join), detail::texts_of(info, {0, corpus.documents()})),
      std::back_inserter(info.metadata));
  return Corpus<Scalar>(corpus, corpus.vocabulary(), std::move(info));
}

}  // namespace kedge
