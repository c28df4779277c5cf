#pragma once

#include <vector>

#include "kedge/corpus/copies.hpp"

namespace kedge::detail {

/// The labelled documents, divided for cross-validation. Each category's are cut into runs, so that the passages of a
/// text mostly share a fold. A copy of a document goes with it, and is not tested again.
class Folds {
 public:
  static constexpr Index count = 5;

  template <Real Scalar>
  Folds(const Counts<Scalar>& documents, const std::vector<Index>& labels, Index categories)
      : labelled(to_size(categories)), folds_(labels.size(), -1), tests_(to_size(count)) {
    std::vector<Index> rows = ids_in({0, documents.documents()});
    std::erase_if(rows, [&](Index d) { return at(labels, d) < 0 || documents.document(d).size() == 0; });
    const std::vector<Index> originals = picked(rows, first_copies(select(documents, rows)));
    for (std::size_t i = 0; i < rows.size(); ++i) {
      at(labelled, at(labels, rows[i])) += originals[i] == rows[i] ? 1 : 0;
    }
    std::vector<Index> dealt(labelled.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const Index d = rows[i];
      if (const Index label = at(labels, d); originals[i] == d) {
        at(folds_, d) = (count * at(dealt, label)++ / at(labelled, label) + label) % count;
        at(tests_, at(folds_, d)).push_back(d);
      }
      at(folds_, d) = at(folds_, originals[i]);
    }
  }

  [[nodiscard]] const std::vector<Index>& tests_of(Index fold) const { return at(tests_, fold); }

  [[nodiscard]] std::vector<Index> without(Index fold, std::vector<Index> labels) const {
    for (std::size_t d = 0; d < labels.size(); ++d) {
      labels[d] = folds_[d] == fold ? -1 : labels[d];
    }
    return labels;
  }

  /// The number of tests of each category.
  std::vector<Index> labelled;

 private:
  std::vector<Index> folds_;
  std::vector<std::vector<Index>> tests_;
};

}  // namespace kedge::detail
