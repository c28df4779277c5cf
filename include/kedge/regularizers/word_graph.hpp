#pragma once

#include "kedge/core/execution.hpp"
#include "kedge/corpus/corpus.hpp"
#include "kedge/regularizers/graph.hpp"

namespace kedge {

/// The options of `word_graph()` and `biterm_graph()`.
struct WordGraphOptions {
  /// Each word is joined to this many of the words most related to it. Raising it adds edges, and slows `Coherence` in
  /// proportion.
  Index neighbours = 10;
  /// Words that share fewer documents than this are not joined, as their NPMI is mostly chance. Raising it keeps only
  /// the surer edges.
  Index min_documents = 5;
  /// The threads, vector kernels and memory limit of the call.
  Execution execution{};
};

namespace detail {

template <Real Scalar>
Graph word_graph(const Corpus<Scalar>& corpus, const WordGraphOptions& options);
template <Real Scalar>
Graph biterm_graph(const Corpus<Scalar>& corpus, const WordGraphOptions& options);

}  // namespace detail

/// Returns a sparse graph of related words, for `Coherence`. Two words are joined if their NPMI over documents is
/// positive and one is among the other's closest. The NPMI, which `npmi()` defines, is the edge's weight. Costs the sum
/// of the squares of the documents' sizes.
template <Documents Input>
Graph word_graph(const Input& documents, const WordGraphOptions& options = {}) {
  return detail::word_graph(detail::to_corpus<detail::ScalarOf<Input>>(documents), options);
}

/// Returns a graph of pairs of words, for `Biterms`. It has the edges of `word_graph()`, weighted by the number of
/// documents that hold both words.
template <Documents Input>
Graph biterm_graph(const Input& documents, const WordGraphOptions& options = {}) {
  return detail::biterm_graph(detail::to_corpus<detail::ScalarOf<Input>>(documents), options);
}

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/regularizers/impl/word_graph.hpp"
#endif
