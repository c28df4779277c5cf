#pragma once

// The size of the Dirichlet prior on Theta, from how often two words of a document are of one topic. With a total
// prior A, two tokens share a draw with the chance rho = 1 / (A + 1), so different words w and v occur together in
// proportion to
//
//     (1 - rho) p_w p_v + rho * sum over t of m_t phi_wt phi_vt,
//
// where m are the topics' shares. The mean of the likeness s(w, v) = sum over t of p(t | w) p(t | v) / m_t over the
// documents' pairs gives rho. That sum may be over any of the topics, so 16 are used, whatever their number.

#include <algorithm>
#include <cmath>
#include <vector>

#include "kedge/artm/engine/state.hpp"
#include "kedge/core/simd/row_kernels.hpp"

namespace kedge::detail {

struct PriorSource {
  Index modality = 0;
  /// The weighted count of one occurrence.
  double token = 1;
  /// The total is divided evenly, and not by the topics' sizes. A document that gets only a few steps leans on its
  /// prior, so large topics would go on growing.
  bool is_even = false;
};

template <Real Scalar>
class PriorMoments {
 public:
  PriorMoments(const Execution& execution, const Collection<Scalar>& corpus, const TrainState<Scalar>& state,
               Index modality)
      : execution_(execution),
        corpus_(corpus),
        phi_(state.phi),
        frequencies_(to_size(phi_.rows())),
        own_likeness_(frequencies_),
        probes_(phi_.rows(), std::min(most_probes, phi_.cols())) {
    const ModalityIds modality_of = modality_ids_of(state.vocabulary);
    double tokens = 0;
    for (Index w = 0; w < phi_.rows(); ++w) {
      tokens += at(frequencies_, w) = modality_of[w] == modality ? corpus.census().word_totals[w] : 0;
    }
    for (double& frequency : frequencies_) {
      frequency /= tokens > 0 ? tokens : 1;
    }
    weights_ = PaddedMatrix<Scalar>(Row<double>(state.topic_tokens / state.topic_tokens.sum()));
  }

  /// The prior of each topic, in occurrences.
  Row<double> prior() && {
    const Expected expected = expect();
    const double likeness = observe();
    const double rho = (likeness * expected.apart.pairs - expected.apart.likeness) /
                       (expected.shared.likeness - expected.apart.likeness -
                        likeness * (expected.shared.pairs - expected.apart.pairs));
    const double least_rho = 1 / (greatest_prior * static_cast<double>(phi_.cols()) + 1);
    const bool is_known = rho < 1 && expected.shared.likeness * expected.apart.pairs >
                                         least_contrast * expected.apart.likeness * expected.shared.pairs;
    return expected.shares * (is_known ? 1 / std::max(rho, least_rho) - 1 : 0);
  }

 private:
  static constexpr Index most_probes = 16;
  /// On average over the topics. Beyond it documents differ too little to tell topics apart.
  static constexpr double greatest_prior = 2;
  /// Topics that are nearly alike say nothing of rho.
  static constexpr double least_contrast = 1.05;

  /// Over pairs of different words: the sum of their chances, and the same weighted by their likeness.
  struct Pairs {
    double pairs = 1;
    double likeness = 0;
  };

  struct Expected {
    Row<double> shares;
    /// If the two words' topics are drawn apart, and if they are one draw.
    Pairs apart{};
    Pairs shared{};
  };

  [[nodiscard]] Index topic_of(Index probe) const { return probe * phi_.cols() / probes_.cols(); }

  /// Also fills in each word's probes, which are p(t | w) / sqrt(m_t), and its likeness to itself.
  Expected expect() {
    const Index probes = probes_.cols();
    const Index width = phi_.stride();
    // A row for each probe, of p(t | w) times it, and then rows of p(t | w) and of its square, for the same word twice.
    enum : std::uint8_t { plain, twice, twice_alike, extra_rows };
    const Matrix<double> zeros = Matrix<double>::Zero(probes + extra_rows, phi_.cols());
    const Matrix<double> sums = parallel_sum(execution_, split_evenly(phi_.rows(), 1024), zeros, [&](Range words) {
      PaddedMatrix<Scalar> part(zeros.rows(), zeros.cols());
      PaddedMatrix<Scalar> scratch(2, zeros.cols());
      Scalar* topics = scratch.data();
      const auto add = [&](double weight, Index row) {
        add_multiple(execution_.kernels, static_cast<Scalar>(weight), topics, width, part.data(row));
      };
      for (Index w = words.begin; w < words.end; ++w) {
        const double frequency = at(frequencies_, w);
        if (frequency == 0) {
          continue;
        }
        multiply_entries(execution_.kernels, phi_.data(w), weights_.data(), width, topics);
        normalise_sum(execution_.kernels, topics, scratch.data(1), width, least_sum<Scalar>, topics);
        for (Index j = 0; j < probes; ++j) {
          const Index t = topic_of(j);
          const Scalar probe = probes_(w, j) = safe_ratio(topics[t], std::sqrt(weights_(0, t)));
          at(own_likeness_, w) += static_cast<double>(probe * probe);
          add(frequency * static_cast<double>(probe), extra_rows + j);
        }
        add(frequency, plain);
        multiply_entries(execution_.kernels, topics, topics, width, topics);
        add(frequency * frequency, twice);
        add(frequency * frequency * at(own_likeness_, w), twice_alike);
      }
      return Matrix<double>(part.view().template cast<double>());
    });

    Expected expected{sums.row(plain)};
    for (Index w = 0; w < phi_.rows(); ++w) {
      expected.apart.pairs -= at(frequencies_, w) * at(frequencies_, w);
      expected.apart.likeness -= at(frequencies_, w) * at(frequencies_, w) * at(own_likeness_, w);
    }
    std::vector<double> means(to_size(probes));
    for (Index t = 0; t < phi_.cols(); ++t) {
      const double inverse = safe_ratio(1.0, sums(plain, t));
      expected.shared.pairs -= sums(twice, t) * inverse;
      expected.shared.likeness -= sums(twice_alike, t) * inverse;
      for (Index j = 0; j < probes; ++j) {
        at(means, j) += sums(extra_rows + j, t);
        expected.shared.likeness += sums(extra_rows + j, t) * sums(extra_rows + j, t) * inverse;
      }
    }
    for (const double mean : means) {
      expected.apart.likeness += mean * mean;
    }
    return expected;
  }

  /// The mean likeness of different words in a document, plus its standard error, so that few documents give a small
  /// prior. Each document weighs as much as its tokens.
  [[nodiscard]] double observe() const {
    // Over documents, with x its likeness and n its pairs, the sums of x, n, x x, x n and n n.
    Row<double> sums = Row<double>::Zero(5);
    corpus_.for_each_block([&](const Block<Scalar>& block) {
      sums = parallel_sum(execution_, block.document_tasks(), sums, [&](Range rows) {
        Row<double> part = Row<double>::Zero(sums.size());
        PaddedMatrix<Scalar> probed(1, probes_.cols());
        for (Index d = rows.begin; d < rows.end; ++d) {
          const auto [n, x] = pairs_in(block.counts().document(d), probed);
          const std::array terms{x, n, x * x, x * n, n * n};
          std::transform(terms.begin(), terms.end(), part.data(), part.data(), std::plus());
        }
        return part;
      });
    });
    corpus_.ranks().sum(sums);
    const double mean = sums[0] / sums[1];
    return mean + std::sqrt(std::max(sums[2] - 2 * mean * sums[3] + mean * mean * sums[4], 0.0)) / sums[1];
  }

  [[nodiscard]] Pairs pairs_in(const Document<Scalar>& document, PaddedMatrix<Scalar>& probed) const {
    double length = 0;
    Pairs found{.pairs = 0};
    for (Index i = 0; i < document.size(); ++i) {
      const WordId word = at(document.words, i);
      const double count = at(frequencies_, word) > 0 ? static_cast<double>(at(document.counts, i)) : 0;
      length += count;
      found.pairs -= count * count;
      found.likeness -= count * count * at(own_likeness_, word);
    }
    probed.set_zero({0, 1});
    add_rows(execution_.kernels, PickedRows<Scalar>(probes_, document.words), document.counts.data(), probed.data());
    for (Index j = 0; j < probed.cols(); ++j) {
      found.likeness += static_cast<double>(probed(0, j)) * static_cast<double>(probed(0, j));
    }
    return {safe_ratio(found.pairs + length * length, length), safe_ratio(found.likeness, length)};
  }

  const Execution& execution_;
  const Collection<Scalar>& corpus_;
  const PaddedMatrix<Scalar>& phi_;
  /// Each word's share of the modality's tokens, which is 0 for the words of others.
  std::vector<double> frequencies_;
  std::vector<double> own_likeness_;
  PaddedMatrix<Scalar> probes_;
  /// The topics' shares as the state has them, in one row.
  PaddedMatrix<Scalar> weights_;
};

/// In tokens.
template <Real Scalar>
Row<double> prior_from_moments(const Execution& execution, const Collection<Scalar>& corpus,
                               const TrainState<Scalar>& state, const PriorSource& source) {
  Row<double> prior = PriorMoments<Scalar>(execution, corpus, state, source.modality).prior() * source.token;
  if (source.is_even) {
    prior.setConstant(prior.sum() / static_cast<double>(prior.size()));
  }
  return prior;
}

}  // namespace kedge::detail
