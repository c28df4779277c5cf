#pragma once

#include <string_view>

#include "kedge/io/source.hpp"
#include "kedge/regularizers/graph.hpp"
#include "kedge/regularizers/has_words.hpp"

namespace kedge {

/// `read_word_graph()` returns the graph, and how much of the file it could use.
struct WordGraphFile {
  /// The graph has a node for each word of the corpus.
  Graph graph{};
  /// How many edges were used.
  Index edges = 0;
  /// How many edges were left out because the corpus lacks one of their words.
  Index unknown_edges = 0;
};

/// Reads a graph over the words of `corpus`, for `NetPlsa`, `Biterms` or `Coherence`. `corpus` is a `Corpus`, a
/// `DiskCorpus` or a `Model`. A line is one edge, a row of BigARTM's co-occurrence files, or a comment:
///
///     word word [weight]
///     word other:weight other:weight ...
///     # a comment
///
/// A word is given by its spelling in `modality`, or as `#` and its id if the corpus has no vocabulary. An edge that is
/// given twice, in either direction, has the greater weight. Throws if no edge is left.
WordGraphFile read_word_graph(const Source& source, const AnyWords& corpus, std::string_view modality = {});

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/io/impl/word_graph_file.hpp"
#endif
