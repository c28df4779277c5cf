#pragma once

#include <algorithm>
#include <limits>
#include <utility>

#include "kedge/artm/engine/phase.hpp"
#include "kedge/core/simd/vector_kernels.hpp"

namespace kedge::detail {

struct PhiOutcome {
  Index emptied_topics = 0;
  /// What n + r was divided by, modalities x topics; 0 for an emptied one.
  Matrix<double> sums;
};

/// Turns the general terms g of a word into max(n + g + p, 0), where n are its counts and p its priors. With a least
/// prior b, and x = max(n + g, 0), it gives
///
///     x^2 / (x - p) + max(b + p, b / 10)   where p < 0,
///     x + max(b, p)                        elsewhere,
///
/// so b neither cancels a sparsing nor adds to a larger smoothing. Large counts lose about -p, as they should. Small
/// ones only shrink, so that a rare word can gather in one topic before the finished model cuts it.
struct RegularizeKernel {
  template <class Simd, Real Scalar>
  KEDGE_INLINE static void run(const Scalar* counts, const Scalar* priors, const Scalar* least, Index width,
                               Scalar* row) {
    using Vector = typename Simd::Vector;
    for (Index k = 0; k < width; k += Simd::lanes) {
      const Vector prior = Simd::at(priors + k);
      Vector kept = Simd::at(counts + k) + Simd::at(row + k);
      Vector added{};
      if (least == nullptr) {
        kept += prior;
      } else {
        added = prior;
        Simd::raise(added, Vector{});
        const Vector sparsing = prior - added;
        Simd::raise(kept, Vector{});
        kept *= kept / (kept - sparsing + std::numeric_limits<Scalar>::min());
        Simd::raise(added, Simd::at(least + k) + sparsing);
        Simd::raise(added, Simd::at(least + k) * Scalar{0.1F});
      }
      Simd::raise(kept, Vector{});
      Simd::at(row + k) = kept + added;
    }
  }
};

/// Phi's M-step: normalise(n_wt + r_wt) within each topic and modality, with negative entries as zeros.
template <Real Scalar>
class PhiStep {
 public:
  PhiStep(const Execution& execution, const Phase<Scalar>& phase, const TrainState<Scalar>& state,
          const WordCounts<Scalar>& counts, int pass)
      : execution_(execution),
        phase_(phase),
        options_(phase.maximisation),
        phi_(state.phi),
        counts_(counts),
        other_words_(state.other_words),
        vocabulary_(state.vocabulary),
        modality_of_(modality_ids_of(vocabulary_)),
        topic_counts_(counts.by_topic),
        pass_(pass) {}

  /// A topic left with nothing positive takes n_wt alone or, if that has nothing either, keeps its column of Phi.
  PhiOutcome run(const Matrix<double>& least_prior, PaddedMatrix<Scalar>& next) {
    prior_ = padded_or_zeros(phase_.priors.phi);
    least_prior_ = PaddedMatrix<Scalar>(least_prior);
    if (options_.phi != MStep::standard && phase_.regularizers.roles().phi) {
      estimate_phi();
    }
    PhiBlock<Scalar> whole = block(next.view(), {0, next.rows()});
    Terms<PhiBlock<Scalar>> terms;
    run_serially([&] { terms = RegularizersAccess<Scalar>::phi_terms(phase_.regularizers, whole); });
    PhiOutcome outcome{.sums = add_terms(terms, next)};
    Matrix<double> factors = safe_inverse<Scalar>(outcome.sums);
    for (Index t = 0; t < factors.cols(); ++t) {
      const bool is_frozen = std::ranges::count(options_.frozen_topics, t) > 0;
      bool is_emptied = false;
      for (Index m = 0; m < factors.rows(); ++m) {
        require(std::isfinite(static_cast<Scalar>(outcome.sums(m, t))),
                "the counts or regularizers of Phi overflowed in pass ", pass_);
        if (is_frozen) {
          factors(m, t) = keep_column(m, t, next);
        } else if (factors(m, t) == 0) {
          factors(m, t) = fall_back(m, t, next);
          is_emptied = true;
        }
      }
      outcome.emptied_topics += is_emptied ? 1 : 0;
    }
    scale_columns(execution_, next, modality_of_, factors);
    if (options_.flush_below > 0) {
      parallel_for(execution_, next.row_ranges(), [&](Range words) {
        flush_below(options_.flush_below, std::span(next.data(words.begin), next.data(words.end)));
      });
    }
    return outcome;
  }

 private:
  [[nodiscard]] PaddedMatrix<Scalar> padded_or_zeros(const Matrix<double>& prior) const {
    return prior.size() > 0 ? PaddedMatrix<Scalar>(prior) : PaddedMatrix<Scalar>(modality_of_.count, phi_.cols());
  }

  void estimate_phi() {
    estimate_ = counts_.by_word;
    estimate_sums_ = update_and_sum(execution_, estimate_, modality_of_, [&](Range words) {
      keep_positive_part(execution_.kernels, words.size() * estimate_.stride(), estimate_.data(words.begin));
    });
    scale_columns(execution_, estimate_, modality_of_, safe_inverse<Scalar>(estimate_sums_));
  }

  [[nodiscard]] PhiBlock<Scalar> block(const BlockView<Scalar>& term, Range words) const {
    const PaddedMatrix<Scalar>& point = estimate_.rows() > 0 ? estimate_ : phi_;
    return {term,  point.view(words), counts_.by_word.view(words), point.view(), topic_counts_.row(0), words.begin,
            pass_, vocabulary_};
  }

  /// Leaves what is to be normalised in `next`, and returns its column sums.
  Matrix<double> add_terms(const Terms<PhiBlock<Scalar>>& terms, PaddedMatrix<Scalar>& next) const {
    const auto sum_after = [&](FunctionRef<void(Range)> update) {
      return update_and_sum(execution_, next, modality_of_, update);
    };
    if (terms.empty()) {
      return add_constants(next);
    }
    const auto add_general_terms = [&](Range words) {
      next.set_zero(words);
      PhiBlock<Scalar> view = block(next.view(words), words);
      terms.add_others_to(view);
    };
    if (options_.phi != MStep::gradient) {
      return sum_after([&](Range words) {
        add_general_terms(words);
        add_priors_and_counts(terms, words, next);
      });
    }
    const Matrix<double> means = sum_after(add_general_terms);
    return sum_after([&](Range words) {
      for (Index w = words.begin; w < words.end; ++w) {
        for (Index t = 0; t < next.cols(); ++t) {
          const Index m = modality_of_[w];
          const double rate = options_.gradient_rate / std::max(estimate_sums_(m, t), 1e-10);
          next(w, t) =
              gradient_step(next(w, t), estimate_(w, t), static_cast<Scalar>(means(m, t)), static_cast<Scalar>(rate));
        }
      }
      add_priors_and_counts(terms, words, next);
    });
  }

  /// The usual case, where there are no functors.
  Matrix<double> add_constants(PaddedMatrix<Scalar>& next) const {
    PaddedMatrix<Scalar> priors = prior_;
    for (Index i = 0; i < least_prior_.rows() * least_prior_.stride(); ++i) {
      priors.data()[i] = std::max(priors.data()[i], least_prior_.data()[i]);
    }
    Matrix<double> sums = update_and_sum(execution_, next, modality_of_, [&](Range words) {
      for (Index w = words.begin; w < words.end; ++w) {
        add_entries(execution_.kernels, counts_.by_word.data(w), priors.data(modality_of_[w]), next.stride(),
                    next.data(w));
      }
      keep_positive_part(execution_.kernels, words.size() * next.stride(), next.data(words.begin));
    });
    for (Index t = 0; t < other_words_.counts.cols(); ++t) {
      sums(0, t) +=
          other_words_.counts(0, t) + static_cast<double>(other_words_.words) * static_cast<double>(priors(0, t));
    }
    return sums;
  }

  /// `next` holds the general terms.
  void add_priors_and_counts(const Terms<PhiBlock<Scalar>>& terms, Range words, PaddedMatrix<Scalar>& next) const {
    PaddedMatrix<Scalar> priors(words.size(), next.cols());
    PhiBlock<Scalar> view = block(priors.view(), words);
    terms.add_priors_to(view);
    for (Index w = words.begin; w < words.end; ++w) {
      const Index m = modality_of_[w];
      Scalar* prior = priors.data(w - words.begin);
      add_entries(execution_.kernels, prior, prior_.data(m), next.stride(), prior);
      dispatch<RegularizeKernel, Scalar>(execution_.kernels, counts_.by_word.data(w), &std::as_const(*prior),
                                         least_prior_.rows() > 0 ? least_prior_.data(m) : nullptr, next.stride(),
                                         next.data(w));
    }
  }

  // These two fill a topic's column within a modality, and return the factor that normalises it.

  double fall_back(Index modality, Index topic, PaddedMatrix<Scalar>& next) const {
    const double sum = copy_column(counts_.by_word, modality, topic, next);
    return sum >= static_cast<double>(least_sum<Scalar>) ? 1 / sum : keep_column(modality, topic, next);
  }

  double keep_column(Index modality, Index topic, PaddedMatrix<Scalar>& next) const {
    copy_column(phi_, modality, topic, next);
    return 1;
  }

  /// Returns the sum.
  double copy_column(const PaddedMatrix<Scalar>& source, Index modality, Index topic,
                     PaddedMatrix<Scalar>& next) const {
    double sum = 0;
    for (Index w = 0; w < next.rows(); ++w) {
      if (modality_of_[w] == modality) {
        sum += static_cast<double>(next(w, topic) = std::max(source(w, topic), Scalar{0}));
      }
    }
    return sum;
  }

  const Execution& execution_;
  const Phase<Scalar>& phase_;
  const Maximisation& options_;
  const PaddedMatrix<Scalar>& phi_;
  const WordCounts<Scalar>& counts_;
  const OtherWords& other_words_;
  const Vocabulary& vocabulary_;
  ModalityIds modality_of_;
  PaddedMatrix<Scalar> topic_counts_;
  PaddedMatrix<Scalar> prior_;
  PaddedMatrix<Scalar> least_prior_;
  PaddedMatrix<Scalar> estimate_;
  Matrix<double> estimate_sums_;
  int pass_;
};

}  // namespace kedge::detail
