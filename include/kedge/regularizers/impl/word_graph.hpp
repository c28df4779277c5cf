#pragma once

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "kedge/core/parallel.hpp"

namespace kedge::detail {

struct Companion {
  Index word;
  double npmi;
  double shared_documents;
};

/// Finds the words that meet a given word more often than by chance. It serves one thread.
template <Real Scalar>
class Companions {
 public:
  /// `holders` has the documents of each word.
  Companions(const Counts<Scalar>& counts, const std::vector<std::vector<Index>>& holders)
      : counts_(&counts), holders_(&holders), shared_(holders.size()) {}

  std::vector<Companion> closest(Index word, const WordGraphOptions& options) {
    std::vector<Companion> edges;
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
        edges.push_back({other, std::log(lift) / std::log(all / both), both});
      }
    }
    const auto last = edges.begin() + std::min(options.neighbours, std::ssize(edges));
    std::partial_sort(edges.begin(), last, edges.end(), [](const Companion& a, const Companion& b) {
      return a.npmi != b.npmi ? a.npmi > b.npmi : a.word < b.word;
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

template <Real Scalar>
Graph companion_graph(const Corpus<Scalar>& counts, const WordGraphOptions& options, double Companion::* weight) {
  require_at_least("neighbours", options.neighbours, 1);
  require_at_least("min_documents", options.min_documents, 1);
  std::vector<std::vector<Index>> holders(to_size(counts.words()));
  for (Index d = 0; d < counts.documents(); ++d) {
    for (const WordId word : counts.document(d).words) {
      at(holders, word).push_back(d);
    }
  }

  std::vector<std::vector<Companion>> closest(holders.size());
  const Ranges tasks = split_evenly(counts.words(), counts.words() / 256 + 1);
  parallel_for(resolve(options.execution), tasks, [&](Range words) {
    Companions<Scalar> companions(counts, holders);
    for (Index w = words.begin; w < words.end; ++w) {
      at(closest, w) = companions.closest(w, options);
    }
  });

  std::vector<Eigen::Triplet<double, Index>> edges;
  for (Index w = 0; w < counts.words(); ++w) {
    for (const Companion& other : at(closest, w)) {
      edges.emplace_back(w, other.word, other.*weight);
      edges.emplace_back(other.word, w, other.*weight);
    }
  }
  Eigen::SparseMatrix<double, Eigen::RowMajor, Index> weights(counts.words(), counts.words());
  weights.setFromTriplets(edges.begin(), edges.end(), [](double first, double /*same*/) { return first; });
  return Graph(weights);
}

template <Real Scalar>
Graph word_graph(const Corpus<Scalar>& corpus, const WordGraphOptions& options) {
  return companion_graph(corpus, options, &Companion::npmi);
}

template <Real Scalar>
Graph biterm_graph(const Corpus<Scalar>& corpus, const WordGraphOptions& options) {
  return companion_graph(corpus, options, &Companion::shared_documents);
}

}  // namespace kedge::detail
