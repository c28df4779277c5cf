#pragma once

#include <utility>

#include "kedge/artm/options.hpp"
#include "kedge/artm/word_counts.hpp"
#include "kedge/regularizers/regularizers.hpp"

namespace kedge::detail {

struct PhiOutcome {
  Index emptied_topics = 0;
  /// What n + r was divided by, modalities x topics; 0 for an emptied one.
  Matrix<double> sums;
};

/// Phi's M-step: normalise(n_wt + r_wt) within each topic and modality, with negative entries as zeros.
template <Real Scalar>
class PhiStep {
 public:
  PhiStep(const PaddedMatrix<Scalar>& phi, const WordCounts<Scalar>& counts, const Vocabulary& vocabulary,
          const ArtmOptions& options, int pass)
      : phi_(phi),
        counts_(counts),
        vocabulary_(vocabulary),
        modality_of_(modality_ids_of(vocabulary)),
        options_(options),
        topic_counts_(counts.by_topic),
        pass_(pass) {}

  /// A topic left with nothing positive takes n_wt alone or, if that has nothing either, keeps its column of Phi.
  PhiOutcome run(const Regularizers<Scalar>& regularizers, PaddedMatrix<Scalar>& next) {
    if (options_.m_step != MStep::standard) {
      estimate_phi();
    }
    PhiBlock<Scalar> whole = block(next, {0, next.rows()});
    Terms<PhiBlock<Scalar>> terms;
    run_serially([&] { terms = RegularizersAccess<Scalar>::phi_terms(regularizers, whole); });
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
    scale_columns(options_.execution, next, modality_of_, factors);
    if (options_.flush_below > 0) {
      parallel_for(options_.execution, next.row_ranges(),
                   [&](Range words) { flush_below(next.view(words), options_.flush_below); });
    }
    return outcome;
  }

 private:
  void estimate_phi() {
    estimate_ = PaddedMatrix<Scalar>(phi_.rows(), phi_.cols());
    estimate_sums_ = update_and_sum(options_.execution, estimate_, modality_of_,
                                    [&](Range words) { estimate_.view(words) = counts_.by_word.view(words).max(0); });
    scale_columns(options_.execution, estimate_, modality_of_, safe_inverse<Scalar>(estimate_sums_));
  }

  [[nodiscard]] PhiBlock<Scalar> block(PaddedMatrix<Scalar>& term, Range words) const {
    const PaddedMatrix<Scalar>& point = options_.m_step == MStep::standard ? phi_ : estimate_;
    return {term.view(words),
            point.view(words),
            counts_.by_word.view(words),
            point.view(),
            topic_counts_.row(0),
            words.begin,
            pass_,
            vocabulary_};
  }

  /// Leaves max(n + r, 0) in `next`, and returns its column sums.
  Matrix<double> add_terms(const Terms<PhiBlock<Scalar>>& terms, PaddedMatrix<Scalar>& next) const {
    const auto add_general_terms = [&](Range words) {
      next.set_zero(words);
      PhiBlock<Scalar> view = block(next, words);
      terms.add_others_to(view);
    };
    const auto add_priors_and_counts = [&](Range words) {
      PhiBlock<Scalar> view = block(next, words);
      terms.add_priors_to(view);
      view.term = (view.counts + view.term).max(0);
    };
    if (options_.m_step != MStep::gradient) {
      return update_and_sum(options_.execution, next, modality_of_, [&](Range words) {
        add_general_terms(words);
        add_priors_and_counts(words);
      });
    }
    const PaddedMatrix<Scalar> means(update_and_sum(options_.execution, next, modality_of_, add_general_terms));
    const PaddedMatrix<Scalar> rates(options_.gradient_rate / estimate_sums_.array().max(1e-10));
    return update_and_sum(options_.execution, next, modality_of_, [&](Range words) {
      for (Index w = words.begin; w < words.end; ++w) {
        auto term = next.row(w);
        to_gradient_step(term, estimate_.row(w), means.row(modality_of_[w]), rates.row(modality_of_[w]));
      }
      add_priors_and_counts(words);
    });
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

  const PaddedMatrix<Scalar>& phi_;
  const WordCounts<Scalar>& counts_;
  const Vocabulary& vocabulary_;
  ModalityIds modality_of_;
  const ArtmOptions& options_;
  PaddedMatrix<Scalar> topic_counts_;
  PaddedMatrix<Scalar> estimate_;
  Matrix<double> estimate_sums_;
  int pass_;
};

}  // namespace kedge::detail
