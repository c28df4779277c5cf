#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "kedge/corpus/disk_corpus.hpp"
#include "kedge/text/options.hpp"

namespace kedge {
namespace detail {

struct TableShape;

template <Place Where>
class TextGatherer;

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
  explicit TextCollector(TextOptions options = {}, const Where& place = {});

  /// Adds the next document. Its name and label go to the corpus's `DocumentInfo`. Throws if the text is not in
  /// `TextOptions::encoding`. The text is split later, on another thread, so other errors may come from a later call.
  void add(std::string_view text, std::string name = {}, std::string label = {});

  /// @cond LIBRARY_ONLY
  /// For the readers of tables.
  void describe(const detail::TableShape& shape);

  /// `text` is in UTF-8 already. `cell` gives the row's cell in a column, and `line` is where the row begins in its
  /// file.
  void add_row(std::string_view text, std::string name = {}, std::string label = {},
               detail::FunctionRef<std::string_view(Index)> cell = detail::NoCells(), Index line = 0);
  /// @endcond

  /// Returns the documents added so far, with the filter applied. Words are numbered in order of first appearance. Call
  /// it as `std::move(collector).finish()`.
  [[nodiscard]] CorpusIn<float, Where> finish() &&;

 private:
  using Gatherer = detail::TextGatherer<Where>;

  std::unique_ptr<Gatherer, void (*)(Gatherer*)> gatherer_;
};

/// Returns a word or phrase that someone typed as the vocabulary spells it. The input goes through the steps that made
/// the vocabulary from text, and comes back unchanged if that gives no word of the vocabulary. A stemmed vocabulary
/// needs its `stemmer`. The start of a word, with `*` after it, is only put in the vocabulary's case.
std::string spelled_in(const Vocabulary& vocabulary, const std::string& typed,
                       const std::function<Stemmer(const std::string&)>& stemmer = {});

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/text/impl/collector.hpp"
#endif
