#pragma once

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "kedge/core/parallel.hpp"
#include "kedge/corpus/corpus.hpp"
#include "kedge/regularizers/graph.hpp"

namespace kedge {

struct WordGraphOptions {
  /// Each word is joined to this many of the words most related to it. Raising it slows `Coherence` in proportion.
  Index neighbours = 10;
  /// Words that share fewer documents are not joined, as their NPMI is mostly chance.
  Index min_documents = 5;
  Execution execution{};
};

namespace detail {

/// Finds the words that meet a given word more often than by chance. It serves one thread.
template <Real Scalar>
class Companions {
 public:
  using Edge = std::pair<double, Index>;  // NPMI and word

  /// `holders` has the documents of each word.
  Companions(const Counts<Scalar>& counts, const std::vector<std::vector<Index>>& holders)
      : counts_(&counts), holders_(&holders), shared_(holders.size()) {}

  std::vector<Edge> closest(Index word, const WordGraphOptions& options) {
    std::vector<Edge> edges;
    if (std::ssize(at(*holders_, word)) < options.min_documents) {
      return edges;
    }
    const auto all = static_cast<double>(counts_->documents());
    const auto frequency = [&](Index w) { return static_cast<double>(at(*holders_, w).size()); };
    for (const Index other : meet(word)) {
      const Index shared = std::exchange(at(shared_, other), 0);
      const auto both = static_cast<double>(shared);
      const double lift = both * all / (frequency(word) * frequency(other));
      if (other != word && shared >= options.min_documents && lift > 1) {
        edges.emplace_back(std::log(lift) / std::log(all / both), other);
      }
    }
    const auto last = edges.begin() + std::min(options.neighbours, std::ssize(edges));
    std::partial_sort(edges.begin(), last, edges.end(), [](const Edge& a, const Edge& b) {
      return a.first != b.first ? a.first > b.first : a.second < b.second;
    });
    return {edges.begin(), last};
  }

 private:
  std::vector<Index> meet(Index word) {
    std::vector<Index> met;
    for (const Index d : at(*holders_, word)) {
      for (const WordId other : counts_->document(d).words) {
        if (at(shared_, other)++ == 0) {
          met.push_back(other);
        }
      }
    }
    return met;
  }

  const Counts<Scalar>* counts_;
  const std::vector<std::vector<Index>>* holders_;
  std::vector<Index> shared_;
};

}  // namespace detail

/// A sparse graph for `Coherence`: two words are joined, with their NPMI over documents as the weight, if that is
/// positive and one is among the other's closest. Costs the sum of the squares of the documents' sizes.
template <Documents Input>
Graph word_graph(const Input& documents, const WordGraphOptions& options = {}) {
  using Scalar = detail::ScalarOf<Input>;
  detail::require_at_least("neighbours", options.neighbours, 1);
  detail::require_at_least("min_documents", options.min_documents, 1);
  const auto counts = detail::to_corpus<Scalar>(documents);
  std::vector<std::vector<Index>> holders(detail::to_size(counts.words()));
  for (Index d = 0; d < counts.documents(); ++d) {
    for (const WordId word : counts.document(d).words) {
      detail::at(holders, word).push_back(d);
    }
  }

  std::vector<std::vector<std::pair<double, Index>>> closest(holders.size());
  const detail::Ranges tasks = detail::split_evenly(counts.words(), counts.words() / 256 + 1);
  detail::parallel_for(detail::resolve(options.execution), tasks, [&](detail::Range words) {
    detail::Companions<Scalar> companions(counts, holders);
    for (Index w = words.begin; w < words.end; ++w) {
      detail::at(closest, w) = companions.closest(w, options);
    }
  });

  std::vector<Eigen::Triplet<double, Index>> edges;
  for (Index w = 0; w < counts.words(); ++w) {
    for (const auto& [weight, other] : detail::at(closest, w)) {
      edges.emplace_back(w, other, weight);
      edges.emplace_back(other, w, weight);
    }
  }
  Eigen::SparseMatrix<double, Eigen::RowMajor, Index> weights(counts.words(), counts.words());
  weights.setFromTriplets(edges.begin(), edges.end(), [](double first, double /*same*/) { return first; });
  return Graph(weights);
}

}  // namespace kedge
