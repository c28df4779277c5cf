#pragma once

// KL(y || X' c) between one word's row y and the mixture c of the anchors' rows X.

#include <algorithm>
#include <array>
#include <numeric>
#include <span>
#include <vector>

#include "kedge/core/simd/row_tiles.hpp"
#include "kedge/core/simd/vector_kernels.hpp"

namespace kedge::detail {

/// One topic of a mixture.
struct Component {
  Index topic = 0;
  double weight = 0;
  /// How fast the divergence falls on the way to this topic's corner of the simplex, and how it curves on that way.
  double gain = 0;
  double curvature = 0;
};

/// X' for the words that y holds, weighted by y.
template <Real Scalar>
using AnchorTiles = RowTiles<Scalar, 4>;

template <Real Scalar>
struct DivergenceSums {
  const AnchorTiles<Scalar>* tiles;
  /// Only the first `weighted` components have a weight.
  std::span<const Component> mixture;
  std::size_t weighted;
  bool has_curvatures;
};

struct DivergenceKernel {
  /// Adds each component's gain and curvature, in lanes, to its two lines of `sums`.
  template <class Simd, Real Scalar>
  KEDGE_INLINE static void run(const DivergenceSums<Scalar>* given, Scalar* sums) {
    using Vector = typename Simd::Vector;
    constexpr Index width = AnchorTiles<Scalar>::width;
    constexpr Index line = PaddedMatrix<Scalar>::line;
    const DivergenceSums<Scalar> asked = *given;
    for (Index i = 0; i < asked.tiles->tiles(); ++i) {
      const Scalar* tile = asked.tiles->tile(i);
      const Scalar* targets = tile + asked.tiles->depth() * width;
      const Index ahead = i + 1 < asked.tiles->tiles() ? targets + width - tile : 0;
      std::array<Vector, to_size(width / Simd::lanes)> inverses{};
      for (const Component& each : asked.mixture.first(asked.weighted)) {
        KEDGE_UNROLL
        for (Index k = 0; k < width; k += Simd::lanes) {
          at(inverses, k / Simd::lanes) += static_cast<Scalar>(each.weight) * Simd::at(tile + each.topic * width + k);
        }
      }
      auto ratios = inverses;
      Vector mass{};
      KEDGE_UNROLL
      for (Index k = 0; k < width; k += Simd::lanes) {
        at(inverses, k / Simd::lanes) = 1 / at(inverses, k / Simd::lanes);
        at(ratios, k / Simd::lanes) = Simd::at(targets + k) * at(inverses, k / Simd::lanes);
        mass += Simd::at(targets + k);
      }
      for (Scalar* sum = sums; const Component& each : asked.mixture) {
        const Scalar* entries = tile + each.topic * width;
        KEDGE_UNROLL
        for (Index k = 0; k < width; k += line) {
          Simd::prefetch(entries + ahead + k);
        }
        // Each tile loses its part of 1 at once, as near 1 a float is as coarse as the tolerance.
        std::array<Vector, 2> gain{-mass, Vector{}};
        KEDGE_UNROLL
        for (Index k = 0; k < width; k += Simd::lanes) {
          at(gain, k / Simd::lanes % 2) += Simd::at(entries + k) * at(ratios, k / Simd::lanes);
        }
        Simd::at(sum) += gain[0] + gain[1];
        if (asked.has_curvatures) {
          Vector curvature{};
          KEDGE_UNROLL
          for (Index k = 0; k < width; k += Simd::lanes) {
            const Vector excess = Simd::at(entries + k) * at(inverses, k / Simd::lanes) - 1;
            curvature += excess * excess * Simd::at(targets + k);
          }
          Simd::at(sum + line) += curvature;
        }
        sum += 2 * line;
      }
    }
  }
};

/// It reads only the words that y holds, and only the topics that it is asked about.
template <Real Scalar>
class Divergence {
 public:
  /// `anchor_columns` is X', and is positive.
  Divergence(Kernels kernels, const PaddedMatrix<Scalar>& anchor_columns)
      : kernels_(kernels),
        anchor_columns_(&anchor_columns),
        support_(to_size(anchor_columns.rows()) + 1),
        tiles_(anchor_columns.cols()) {}

  /// Takes up the word whose row of Q this is.
  void start(std::span<const double> row, double row_sum) {
    Index size = 0;
    for (WordId w = 0; w < std::ssize(row); ++w) {
      at(support_, size) = w;
      size += static_cast<Index>(at(row, w) > 0);
    }
    const std::span words = std::span(support_).first(to_size(size));
    std::vector<Scalar> target(words.size());
    std::ranges::transform(words, target.begin(), [&](WordId w) { return static_cast<Scalar>(at(row, w) / row_sum); });
    tiles_.start(target);
    tiles_.copy({*anchor_columns_, words});
  }

  /// Sets the gains. The components without a weight must come last.
  void measure_gains(std::span<Component> mixture) const { measure(mixture, false); }
  void measure_with_curvatures(std::span<Component> mixture) const { measure(mixture, true); }

  /// The second derivatives, each times both weights. Costs as many gradients as it has rows.
  [[nodiscard]] PaddedMatrix<double> joint_curvatures(std::span<const Component> mixture) const {
    constexpr Index width = AnchorTiles<Scalar>::width;
    const Index size = std::ssize(mixture);
    PaddedMatrix<double> sums(size, size);
    PaddedMatrix<double> parts(1, size);
    for (Index place = 0; place < tiles_.rows(); ++place) {
      const Scalar* entries = tiles_.tile(place / width) + place % width;
      double whole = 0;
      for (Index j = 0; j < size; ++j) {
        whole += parts(0, j) = at(mixture, j).weight * static_cast<double>(entries[at(mixture, j).topic * width]);
      }
      const double factor = static_cast<double>(entries[tiles_.depth() * width]) / (whole * whole);
      for (Index j = 0; j < size; ++j) {
        add_multiple(kernels_, factor * parts(0, j), parts.data(), parts.stride(), sums.data(j));
      }
    }
    return sums;
  }

  [[nodiscard]] Kernels kernels() const { return kernels_; }

 private:
  void measure(std::span<Component> mixture, bool has_curvatures) const {
    const auto weighted = to_size(std::ranges::find(mixture, 0.0, &Component::weight) - mixture.begin());
    const DivergenceSums<Scalar> asked{&tiles_, mixture, weighted, has_curvatures};
    PaddedMatrix<Scalar> sums(2 * std::ssize(mixture), PaddedMatrix<Scalar>::line);
    dispatch<DivergenceKernel, Scalar>(kernels_, &asked, sums.data());
    // The mean gain is zero, but for rounding.
    double mean = 0;
    for (Index row = 0; Component & each : mixture) {
      each.gain = std::accumulate(sums.data(row), sums.data(row + 1), 0.0);
      each.curvature = has_curvatures ? std::accumulate(sums.data(row + 1), sums.data(row + 2), 0.0) : each.curvature;
      mean += each.weight * each.gain;
      row += 2;
    }
    for (Component& each : mixture) {
      each.gain -= mean;
    }
  }

  Kernels kernels_;
  const PaddedMatrix<Scalar>* anchor_columns_;
  std::vector<WordId> support_;
  AnchorTiles<Scalar> tiles_;
};

}  // namespace kedge::detail
