#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "kedge/artm/engine/shortlist.hpp"
#include "kedge/artm/rules/shortlist_kernel.hpp"

namespace kedge::detail {

/// The few topics by which each word is likeliest under the prior alone. They are how a topic gets onto a document's
/// shortlist, or back onto it.
template <Real Scalar>
class Nominees {
 public:
  static constexpr Index most = scatter_run;
  /// A topic is nominated if it has this share of the word's largest weight.
  static constexpr Scalar least_share = Scalar{1} / 8;

  Nominees(const Execution& execution, const PaddedMatrix<Scalar>& phi, const Scalar* alpha)
      : prior_sums_(to_size(phi.rows())), by_word_(to_size(phi.rows())) {
    parallel_for(execution, phi.row_ranges(), [&](Range words) {
      PaddedMatrix<Scalar> weights(1, phi.cols());
      LargestEntries<Scalar> largest(execution.kernels, phi.cols());
      for (Index w = words.begin; w < words.end; ++w) {
        Scalar top = 0;
        dispatch<PriorWeightsKernel, Scalar>(execution.kernels, phi.data(w), alpha, phi.stride(), weights.data(),
                                             &at(prior_sums_, w), &top);
        OfWord& nominees = at(by_word_, w);
        Index place = 0;
        for (const std::int32_t topic : largest.of(weights.data(), least_share * top, most)) {
          at(nominees.topics, place) = topic;
          at(nominees.weights, place++) = weights(0, topic);
        }
      }
    });
  }

  /// Each word's sum of phi * alpha over all the topics.
  [[nodiscard]] const Scalar* prior_sums() const { return prior_sums_.data(); }

  /// Starts to fetch what `add` will read.
  void fetch(std::span<const WordId> words) const {
    for (const WordId word : words) {
      Simd<Scalar, 1>::prefetch(&at(by_word_, word));
    }
  }

  /// sum += factor * phi * alpha, for the word's nominees alone.
  void add(WordId word, Scalar factor, Scalar* sum) const {
    const OfWord& nominees = at(by_word_, word);
    add_scattered(nominees.topics.data(), factor, nominees.weights.data(), sum);
  }

 private:
  struct OfWord {
    std::array<std::int32_t, most> topics{};
    std::array<Scalar, most> weights{};
  };

  std::vector<Scalar> prior_sums_;
  std::vector<OfWord, LineAllocator<OfWord>> by_word_;
};

}  // namespace kedge::detail
