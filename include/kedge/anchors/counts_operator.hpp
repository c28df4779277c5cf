#pragma once

#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include "kedge/corpus/blocks.hpp"

namespace kedge {

/// How much each document counts in Q.
enum class Weighting : std::uint8_t {
  /// In proportion to its length, so that very short documents do not dominate. Much better on real text.
  length,
  /// All alike, as Arora et al. have it.
  equal
};

namespace detail {

template <Real Scalar>
Counts<Scalar> rounded_up(const Counts<Scalar>& counts) {
  return CountsBuilder<Scalar>::map(counts, [](double count) { return std::ceil(count); });
}

/// Q x = N' (c (N x)) - delta x, where c weighs the documents and delta = N' c removes each token's pair with itself.
template <Real Scalar>
class CountsOperator {
 public:
  CountsOperator(Counts<Scalar> counts, Weighting weighting)
      : counts_(std::move(counts)),
        blocks_(counts_),
        weights_(counts_.documents()),
        self_pairs_(Eigen::VectorXd::Zero(counts_.words())),
        probabilities_(Eigen::VectorXd::Zero(counts_.words())),
        frequencies_(to_size(counts_.words())) {
    for (Index d = 0; d < counts_.documents(); ++d) {
      const Document<Scalar> document = counts_.document(d);
      const double length = document.tokens();
      weights_[d] = length < 2 ? 0 : 1 / ((length - 1) * (weighting == Weighting::equal ? length : 1));
      for (Index i = 0; length >= 2 && i < document.size(); ++i) {
        const WordId word = at(document.words, i);
        const double weighted = weights_[d] * static_cast<double>(at(document.counts, i));
        self_pairs_[word] += weighted;
        probabilities_[word] += weighted * (length - 1);
        ++at(frequencies_, word);
      }
    }
    const double total = probabilities_.sum();
    require(total > 0, "no document has two tokens, so no words co-occur");
    weights_ /= total;
    self_pairs_ /= total;
    probabilities_ /= total;
  }

  [[nodiscard]] const Eigen::VectorXd& probabilities() const { return probabilities_; }
  [[nodiscard]] const std::vector<Index>& frequencies() const { return frequencies_; }

  void multiply(const Execution& execution, const PaddedMatrix<Scalar>& x, PaddedMatrix<Scalar>& out) const {
    PaddedMatrix<Scalar> by_document(blocks_.most_documents(), x.cols());
    WordSums<Scalar> sums(execution, blocks_, out);
    for (const Block& block : blocks_) {
      parallel_for(execution, block.document_tasks(), [&](Range documents) {
        for (Index d = documents.begin; d < documents.end; ++d) {
          const Document<Scalar> document = counts_.document(d);
          const Index row = d - block.documents().begin;
          by_document.set_zero({row, row + 1});
          const PickedRows<Scalar> words(x, document.words, counts_.nonzeros() - counts_.offset(d + 1));
          add_rows(execution.kernels, words, document.counts.data(), by_document.data(row));
          by_document.row(row) *= static_cast<Scalar>(weights_[d]);
        }
      });
      sums.add(block, by_document, counts_.values().data() + block.nonzeros().begin);
    }
    sums.finish();
    parallel_for(execution, out.row_ranges(), [&](Range words) {
      for (Index w = words.begin; w < words.end; ++w) {
        out.row(w) -= static_cast<Scalar>(self_pairs_[w]) * x.row(w);
      }
    });
  }

 private:
  Counts<Scalar> counts_;
  Blocks blocks_;
  Eigen::VectorXd weights_;
  Eigen::VectorXd self_pairs_;
  Eigen::VectorXd probabilities_;
  std::vector<Index> frequencies_;
};

}  // namespace detail
}  // namespace kedge
