#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "kedge/anchors/operator.hpp"
#include "kedge/anchors/options.hpp"
#include "kedge/core/simd/vector_kernels.hpp"
#include "kedge/corpus/blocks/deal.hpp"
#include "kedge/corpus/blocks/word_sums.hpp"

namespace kedge::detail {

/// The share of a corpus that shows so many topics nearly as well as more would. It is above 1 for a small corpus.
template <Real Scalar>
double enough_for_anchors(const Collection<Scalar>& corpus, Index topics) {
  return std::clamp(3e4 * static_cast<double>(topics), 1e6, 8e6) / static_cast<double>(corpus.census().nonzeros);
}

/// Q x = N' (c (N x)) - delta x, where c weighs the documents and delta = N' c removes each token's pair with itself.
template <Real Scalar>
class CountsOperator {
 public:
  CountsOperator(Collection<Scalar> corpus, Weighting weighting)
      : corpus_(std::move(corpus)),
        weighting_(weighting),
        self_pairs_(Eigen::VectorXd::Zero(corpus_.words())),
        probabilities_(self_pairs_),
        frequencies_(self_pairs_) {
    corpus_.for_each_counts([&](const Counts<Scalar>& counts) {
      for (Index d = 0; d < counts.documents(); ++d) {
        tally(counts.document(d));
      }
    });
    for (Eigen::VectorXd* sums : {&self_pairs_, &probabilities_, &frequencies_}) {
      corpus_.ranks().sum(*sums);
    }
    total_ = probabilities_.sum();
    require(total_ > 0, "no document has two tokens, so no words co-occur");
    self_pairs_ /= total_;
    probabilities_ /= total_;
  }

  [[nodiscard]] WordStatistics statistics() const {
    std::vector<Index> frequencies(to_size(corpus_.words()));
    for (Index w = 0; w < corpus_.words(); ++w) {
      at(frequencies, w) = static_cast<Index>(frequencies_[w]);
    }
    return {probabilities_, std::move(frequencies)};
  }

  void multiply(const Execution& execution, const PaddedMatrix<Scalar>& x, PaddedMatrix<Scalar>& out) const {
    PaddedMatrix<Scalar> by_document(corpus_.most_documents(), x.cols());
    WordSums<Scalar> sums(execution, corpus_, out);
    corpus_.for_each_block([&](const Block<Scalar>& block) {
      const Counts<Scalar>& counts = block.counts();
      parallel_for(execution, block.document_tasks(), [&](Range rows) {
        by_document.set_zero(rows);
        for (Index d = rows.begin; d < rows.end; ++d) {
          const Document<Scalar> document = counts.document(d);
          const PickedRows<Scalar> words(x, document.words, counts.nonzeros() - counts.offset(d + 1));
          add_rows(execution.kernels, words, document.counts.data(), by_document.data(d));
          by_document.row(d) *= static_cast<Scalar>(weight(block.length(d)) / total_);
        }
      });
      sums.add(block, by_document);
    });
    sums.finish();
    parallel_for(execution, out.row_ranges(), [&](Range words) {
      for (Index w = words.begin; w < words.end; ++w) {
        add_multiple(execution.kernels, static_cast<Scalar>(-self_pairs_[w]), x.data(w), x.stride(), out.data(w));
      }
    });
  }

  /// Costs the non-zeros of the documents that hold each word.
  [[nodiscard]] PaddedMatrix<double> rows(const Execution& execution, std::span<const Index> ids) const {
    PaddedMatrix<double> out(std::ssize(ids), corpus_.words());
    corpus_.for_each_block([&](const Block<Scalar>& block) {
      parallel_for(execution, out.rows(), [&](Index row) { add_pairs(block, at(ids, row), out.data(row)); });
    });
    corpus_.ranks().sum(out);
    return out;
  }

 private:
  void add_pairs(const Block<Scalar>& block, Index word, double* row) const {
    const Range postings = block.postings_of(word);
    for (Index p = postings.begin; p < postings.end; ++p) {
      const Index d = at(block.posting_rows(), p);
      const auto count = static_cast<double>(at(block.posting_counts(), p));
      const double factor = count * weight(block.length(d)) / total_;
      const double own_pairs = row[word] + factor * (count - 1);
      const Document<Scalar> document = block.counts().document(d);
      for (Index i = 0; i < document.size(); ++i) {
        row[at(document.words, i)] += factor * static_cast<double>(at(document.counts, i));
      }
      row[word] = own_pairs;
    }
  }

  [[nodiscard]] double weight(double length) const {
    return length < 2 ? 0 : 1 / ((length - 1) * (weighting_ == Weighting::equal ? length : 1));
  }

  void tally(const Document<Scalar>& document) {
    const double length = document.tokens();
    const double pair_weight = weight(length);
    for (Index i = 0; length >= 2 && i < document.size(); ++i) {
      const WordId word = at(document.words, i);
      const double weighted = pair_weight * static_cast<double>(at(document.counts, i));
      self_pairs_[word] += weighted;
      probabilities_[word] += weighted * (length - 1);
      ++frequencies_[word];
    }
  }

  Collection<Scalar> corpus_;
  Weighting weighting_;
  Eigen::VectorXd self_pairs_;
  Eigen::VectorXd probabilities_;
  Eigen::VectorXd frequencies_;
  double total_ = 0;
};

/// The counts of the words that `is_kept`, rounded up.
template <Real Scalar>
Collection<Scalar> whole_counts_of(const Collection<Scalar>& corpus, std::vector<bool> is_kept) {
  if (corpus.census().fractional_counts == 0 && std::ranges::count(is_kept, false) == 0) {
    return corpus;
  }
  return corpus.changed(
      [is_kept = std::move(is_kept)](WordId word, double count) { return at(is_kept, word) ? std::ceil(count) : 0; });
}

template <Real Scalar>
Operator<Scalar> counts_operator(const Execution& execution, Collection<Scalar> corpus, Weighting weighting) {
  using Product = decltype(Operator<Scalar>::multiply);
  const auto product_of = [execution](std::shared_ptr<const CountsOperator<Scalar>> source) -> Product {
    return [source = std::move(source), execution](const auto& x, auto& out) { source->multiply(execution, x, out); };
  };
  const auto sample = [=](Index topics, std::uint64_t seed) -> Product {
    const double share = enough_for_anchors(corpus, topics);
    if (3 * share > 1 || share * static_cast<double>(corpus.census().paired_documents) < 1000) {
      return nullptr;
    }
    return product_of(std::make_shared<const CountsOperator<Scalar>>(sample_of(corpus, share, seed), weighting));
  };
  const auto source = std::make_shared<const CountsOperator<Scalar>>(std::move(corpus), weighting);
  return {execution, source->statistics(), product_of(source),
          [source, execution](std::span<const Index> ids) { return source->rows(execution, ids); }, sample};
}

}  // namespace kedge::detail
