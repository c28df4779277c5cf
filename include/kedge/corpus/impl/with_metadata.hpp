#pragma once

#include <algorithm>
#include <iterator>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "kedge/metadata/join.hpp"

namespace kedge {
namespace detail {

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

template <Real Scalar>
Corpus<Scalar> with_metadata(const Corpus<Scalar>& corpus, const Metadata& metadata, const std::string& join) {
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

template <Real Scalar>
DiskCorpus<Scalar> with_metadata(const DiskCorpus<Scalar>& corpus, const Metadata& metadata, const std::string& join) {
  detail::require(corpus.documents() == corpus.input_documents(), "metadata cannot be joined to one share of a corpus");
  detail::TextNames names;
  Index end = 0;
  with_columns(corpus, {}).for_each_block([&](const Corpus<Scalar>& block) {
    names.add(block.info(), {end, end + block.documents()});
    end += block.documents();
  });
  return with_columns(corpus, [own = columns_of(corpus), rows = names.joined(metadata, join)](const DocumentInfo& block,
                                                                                              detail::Range documents) {
    Metadata all = own ? own(block, documents) : Metadata();
    std::ranges::copy(detail::select_rows(rows, detail::texts_of(block, documents)), std::back_inserter(all));
    return all;
  });
}

}  // namespace kedge
