#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "kedge/corpus/counts.hpp"
#include "kedge/corpus/vocabulary.hpp"
#include "kedge/metadata/metadata.hpp"

namespace kedge {

/// What is known of the documents besides their words. Each list is empty, or has an entry for each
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
  explicit Corpus(Counts<Scalar> counts, Vocabulary vocabulary = {}, DocumentInfo info = {});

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
  [[nodiscard]] std::string name(Index document) const;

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
std::vector<Index> texts_of(const DocumentInfo& info, Range documents, Index share = 0, Index shares = 1);

/// The metadata, with the documents' labels as the column "label" unless one has that name.
inline Metadata with_label_column(const DocumentInfo& info) {
  Metadata columns = info.metadata;
  if (!info.labels.empty() && columns_called(columns, "label").empty()) {
    columns.emplace_back("label", info.labels);
  }
  return columns;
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
struct ConvertedDocuments : Corpus<Scalar> {
  template <Documents Input>
  ConvertedDocuments(const Input& documents) : Corpus<Scalar>(to_corpus<Scalar>(documents)) {}
};

}  // namespace detail

/// A parameter of this type takes any `Documents`, as a `Corpus` with the scalar type of the other arguments.
template <Real Scalar>
using AnyDocuments = std::type_identity_t<detail::ConvertedDocuments<Scalar>>;

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/corpus/impl/corpus.hpp"
#endif
