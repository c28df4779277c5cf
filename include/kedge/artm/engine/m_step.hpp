#pragma once

#include <utility>

#include "kedge/artm/engine/phase.hpp"

namespace kedge::detail {

struct PhiOutcome {
  Index emptied_topics = 0;
  /// What n + r was divided by, modalities x topics; 0 for an emptied one.
  Matrix<double> sums;
};

/// Phi's M-step: normalise(n_wt + r_wt) within each topic and modality, with negative entries as zeros. With a least
/// prior b, and r split into the priors p and the other terms g, it normalises
///
///     max(n_wt + g + p, 0) + max(b + p, b / 10)   where p < 0,
///     max(n_wt + g, 0) + max(b, p)                elsewhere,
///
/// so b neither cancels a sparsing nor adds to a larger smoothing, and a word that sparsing cuts can still come back.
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
    require(outcome.sums.template cast<Scalar>().allFinite(), "the counts or regularizers of Phi overflowed in pass ",
            pass_);

    Matrix<double> factors = safe_inverse<Scalar>(outcome.sums);
    for (const Index topic : options_.frozen_topics) {
      next.view().col(topic) = phi_.view().col(topic);
      factors.col(topic).setOnes();
    }
    for (Index t = 0; t < factors.cols(); ++t) {
      outcome.emptied_topics += factors.col(t).minCoeff() == 0 ? 1 : 0;
      for (Index m = 0; m < factors.rows(); ++m) {
        factors(m, t) = factors(m, t) == 0 ? fall_back(m, t, next) : factors(m, t);
      }
    }
    scale_columns(execution_, next, modality_of_, factors);
    if (options_.flush_below > 0) {
      parallel_for(execution_, next.row_ranges(),
                   [&](Range words) { flush_below(next.view(words), options_.flush_below); });
    }
    return outcome;
  }

 private:
  [[nodiscard]] PaddedMatrix<Scalar> padded_or_zeros(const Matrix<double>& prior) const {
    return prior.size() > 0 ? PaddedMatrix<Scalar>(prior) : PaddedMatrix<Scalar>(modality_of_.count, phi_.cols());
  }

  void estimate_phi() {
    estimate_ = PaddedMatrix<Scalar>(phi_.rows(), phi_.cols());
    estimate_sums_ = update_and_sum(execution_, estimate_, modality_of_,
                                    [&](Range words) { estimate_.view(words) = counts_.by_word.view(words).max(0); });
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
      return sum_after([&](Range words) { add_constants(words, next); });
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
    const PaddedMatrix<Scalar> means(sum_after(add_general_terms));
    const PaddedMatrix<Scalar> rates(Matrix<double>(options_.gradient_rate / estimate_sums_.array().max(1e-10)));
    return sum_after([&](Range words) {
      for (Index w = words.begin; w < words.end; ++w) {
        auto term = next.row(w);
        to_gradient_step(term, estimate_.row(w), means.row(modality_of_[w]), rates.row(modality_of_[w]));
      }
      add_priors_and_counts(terms, words, next);
    });
  }

  /// The usual case, where there are no functors.
  void add_constants(Range words, PaddedMatrix<Scalar>& next) const {
    for (Index w = words.begin; w < words.end; ++w) {
      const auto prior = prior_.row(modality_of_[w]);
      if (least_prior_.rows() > 0) {
        next.row(w) = counts_.by_word.row(w) + prior.max(least_prior_.row(modality_of_[w]));
      } else {
        next.row(w) = (counts_.by_word.row(w) + prior).max(0);
      }
    }
  }

  /// `next` holds the general terms.
  void add_priors_and_counts(const Terms<PhiBlock<Scalar>>& terms, Range words, PaddedMatrix<Scalar>& next) const {
    PaddedMatrix<Scalar> priors(words.size(), next.cols());
    PhiBlock<Scalar> view = block(priors.view(), words);
    terms.add_priors_to(view);
    for (Index w = words.begin; w < words.end; ++w) {
      auto prior = priors.row(w - words.begin);
      prior += prior_.row(modality_of_[w]);
      auto row = next.row(w);
      row += counts_.by_word.row(w);
      if (least_prior_.rows() > 0) {
        const auto least = least_prior_.row(modality_of_[w]);
        row = (row + prior.min(0)).max(0) + prior.max(least + prior.min(0)).max(least * Scalar{0.1F});
      } else {
        row = (row + prior).max(0);
      }
    }
  }

  /// Fills the topic's column within a modality, and returns the factor that normalises it.
  double fall_back(Index modality, Index topic, PaddedMatrix<Scalar>& next) const {
    const auto fill_from = [&](const PaddedMatrix<Scalar>& source) {
      double sum = 0;
      for (Index w = 0; w < next.rows(); ++w) {
        if (modality_of_[w] == modality) {
          sum += static_cast<double>(next.data(w)[topic] = std::max(source.data(w)[topic], Scalar{0}));
        }
      }
      return sum;
    };
    if (const double sum = fill_from(counts_.by_word); sum >= static_cast<double>(least_sum<Scalar>)) {
      return 1 / sum;
    }
    fill_from(phi_);
    return 1;
  }

  const Execution& execution_;
  const Phase<Scalar>& phase_;
  const Maximisation& options_;
  const PaddedMatrix<Scalar>& phi_;
  const WordCounts<Scalar>& counts_;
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
