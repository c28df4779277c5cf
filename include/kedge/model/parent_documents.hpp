#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "kedge/core/archive.hpp"
#include "kedge/core/simd/dense_kernels.hpp"
#include "kedge/core/simd/vector_kernels.hpp"
#include "kedge/corpus/word_matching.hpp"
#include "kedge/model/model_parts.hpp"

namespace kedge::detail {

/// Each parent's share of the tokens. They are equal if the model does not know.
template <Real Scalar>
std::vector<double> shares_of(const ModelParts<Scalar>& parent) {
  const std::vector<double>& shares = parent.report.topic_shares;
  const Index topics = parent.phi.cols();
  return shares.empty() ? std::vector(to_size(topics), 1 / static_cast<double>(topics)) : shares;
}

/// The topics of the level above as documents, whose mixtures of the present topics are the columns of Psi. They hold
/// nearly every word, so EM on them is dense: with Z = n_wa / (Phi Psi),
///
///     n_ta = psi_ta * (Phi' Z)_ta,   n_wt = phi_wt * (Z Psi')_wt.
template <Real Scalar>
class ParentDocuments {
 public:
  /// `shares` are those of the modalities of `vocabulary`, and the documents have one token in all. `start` is topics x
  /// parents.
  ParentDocuments(const ModelParts<Scalar>& parent, const Vocabulary& vocabulary, Index words,
                  const std::vector<double>& shares, const Matrix<double>& start)
      : counts_(words, parent.phi.cols()), ratios_(counts_), psi_(start) {
    const std::vector<Index> ids =
        ids_between(parent.vocabulary, parent.phi.rows(), vocabulary, words).value_or(ids_in({0, words}));
    const std::vector<double> sizes = shares_of(parent);
    const ModalityIds modality_of = modality_ids_of(vocabulary);
    for (Index w = 0; w < parent.phi.rows(); ++w) {
      const Index id = at(ids, w);
      for (Index a = 0; id >= 0 && a < counts_.cols(); ++a) {
        const double count = at(shares, modality_of[id]) * at(sizes, a) * static_cast<double>(parent.phi(w, a));
        counts_(id, a) += static_cast<Scalar>(count);
        tokens_ += count;
      }
    }
    require(tokens_ > 0, "the parent model has none of the documents' words");
  }

  /// Steps of EM on Psi. `sparsing` is in tokens of a topic of average size.
  void follow(const Execution& execution, const PaddedMatrix<Scalar>& phi, int steps, double sparsing = 0) {
    for (int step = 0; step < steps; ++step) {
      expect(execution, phi);
      maximise(inner_products(execution, phi, ratios_), sparsing);
    }
  }

  /// One step, and counts = own_weight * counts + parents_weight * the n_wt of these documents.
  void add_counts(const Execution& execution, const PaddedMatrix<Scalar>& phi, double parents_weight, double own_weight,
                  PaddedMatrix<Scalar>& counts) {
    PaddedMatrix<Scalar> by_parent = psi_.transposed();
    for (Index a = 0; a < by_parent.rows(); ++a) {
      by_parent.scale_row(a, static_cast<Scalar>(parents_weight / tokens_));
    }
    follow(execution, phi, 1);
    parallel_for(execution, phi.row_ranges(), [&](Range words) {
      PaddedMatrix<Scalar> shared(words.size(), phi.cols());
      const Product<Scalar> product{ratios_.data(words.begin), ratios_.stride(), 1,
                                    by_parent.data(),          shared.data(),    words.size(),
                                    by_parent.rows(),          shared.stride()};
      dispatch<ProductKernel, Scalar>(execution.kernels, &product);
      const Index size = words.size() * phi.stride();
      multiply_entries(execution.kernels, shared.data(), phi.data(words.begin), size, shared.data());
      add_multiple(execution.kernels, static_cast<Scalar>(own_weight), counts.data(words.begin), size, shared.data());
      std::copy_n(shared.data(), size, counts.data(words.begin));
    });
  }

  [[nodiscard]] Matrix<double> psi() const {
    Matrix<double> psi(psi_.rows(), psi_.cols());
    for (Index t = 0; t < psi.rows(); ++t) {
      std::copy_n(psi_.data(t), psi.cols(), &psi(t, 0));
    }
    return psi;
  }

  void transfer(Archive& archive) { archive(psi_); }

 private:
  void expect(const Execution& execution, const PaddedMatrix<Scalar>& phi) {
    parallel_for(execution, phi.row_ranges(), [&](Range words) {
      multiply_rows(execution.kernels, phi, psi_, words, ratios_);
      const Scalar* count = counts_.data(words.begin);
      for (Scalar& entry : std::span(ratios_.data(words.begin), ratios_.data(words.end))) {
        // A word that no child has adds nothing, as its row of Phi is zeros.
        entry = *count++ / std::max(entry, static_cast<Scalar>(1e-20));
      }
    });
  }

  /// Sparsing adds tau (p(a | t) - 1 / A) to each positive n_ta, which never empties a topic's row. A parent that it
  /// would leave with no child goes without it.
  void maximise(Matrix<double> counts, double sparsing) {
    const Index parents = counts.cols();
    const double tau = sparsing * tokens_ / static_cast<double>(counts.rows());
    Matrix<double> sparsed = counts;
    for (Index t = 0; t < counts.rows(); ++t) {
      double size = 0;
      for (Index a = 0; a < parents; ++a) {
        size += counts(t, a) *= static_cast<double>(psi_(t, a));
      }
      for (Index a = 0; a < parents; ++a) {
        const double count = counts(t, a);
        sparsed(t, a) = count > 0 ? std::max(count + tau * (count / size - 1 / static_cast<double>(parents)), 0.0) : 0;
      }
    }
    const Row<double> plain_sums = column_sums(counts);
    const Row<double> sums = column_sums(sparsed);
    for (Index t = 0; t < counts.rows(); ++t) {
      for (Index a = 0; a < parents; ++a) {
        if (plain_sums[a] > 0) {
          psi_(t, a) = static_cast<Scalar>(sums[a] > 0 ? sparsed(t, a) / sums[a] : counts(t, a) / plain_sums[a]);
        }
      }
    }
  }

  /// n_wa and Z, words x parents.
  PaddedMatrix<Scalar> counts_;
  PaddedMatrix<Scalar> ratios_;
  PaddedMatrix<Scalar> psi_;
  double tokens_ = 0;
};

/// Each modality's share of a model's tokens.
inline std::vector<double> modality_shares_of(const FitReport& report, const Vocabulary& vocabulary) {
  const auto modalities = to_size(modality_ids_of(vocabulary).count);
  return report.modality_shares.empty() ? std::vector(modalities, 1 / static_cast<double>(modalities))
                                        : report.modality_shares;
}

inline Matrix<double> uniform_psi(Index topics, Index parents) {
  return Matrix<double>::Constant(topics, parents, 1 / static_cast<double>(topics));
}

}  // namespace kedge::detail
