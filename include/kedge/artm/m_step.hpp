#pragma once

#include <utility>

#include "kedge/artm/options.hpp"
#include "kedge/artm/word_counts.hpp"
#include "kedge/regularizers/regularizers.hpp"

namespace kedge::detail {

struct PhiOutcome {
  Index emptied_topics = 0;
  /// What each topic of n + r was divided by; 0 for an emptied one.
  Row<double> sums;
};

/// Phi's M-step: normalise(n_wt + r_wt) within each topic, with negative entries as zeros.
template <Real Scalar>
class PhiStep {
 public:
  PhiStep(const PaddedMatrix<Scalar>& phi, const WordCounts<Scalar>& counts, const ArtmOptions& options, int pass)
      : phi_(phi), counts_(counts), options_(options), topic_counts_(counts.by_topic), pass_(pass) {}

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

    Row<double> factors = safe_inverse<Scalar>(outcome.sums);
    for (Index t = 0; t < factors.size(); ++t) {
      if (factors[t] == 0) {
        factors[t] = fall_back(t, next);
        ++outcome.emptied_topics;
      }
    }
    scale_columns(options_.execution, next, factors);
    if (options_.flush_below > 0) {
      parallel_for(options_.execution, next.row_ranges(),
                   [&](Range words) { flush_below(next.view(words), options_.flush_below); });
    }
    return outcome;
  }

 private:
  void estimate_phi() {
    estimate_ = PaddedMatrix<Scalar>(phi_.rows(), phi_.cols());
    const Row<double> sums = update_and_sum(options_.execution, estimate_, [&](Range words) {
      estimate_.view(words) = counts_.by_word.view(words).max(0);
    });
    scale_columns(options_.execution, estimate_, safe_inverse<Scalar>(sums));
  }

  [[nodiscard]] PhiBlock<Scalar> block(PaddedMatrix<Scalar>& term, Range words) const {
    const PaddedMatrix<Scalar>& point = options_.m_step == MStep::standard ? phi_ : estimate_;
    return {term.view(words),
            point.view(words),
            counts_.by_word.view(words),
            point.view(),
            topic_counts_.row(0),
            words.begin,
            pass_};
  }

  /// Leaves max(n + r, 0) in `next`, and returns its column sums.
  Row<double> add_terms(const Terms<PhiBlock<Scalar>>& terms, PaddedMatrix<Scalar>& next) const {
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
      return update_and_sum(options_.execution, next, [&](Range words) {
        add_general_terms(words);
        add_priors_and_counts(words);
      });
    }
    const Row<Scalar> means = update_and_sum(options_.execution, next, add_general_terms).template cast<Scalar>();
    const Row<Scalar> rates =
        (options_.gradient_rate * safe_inverse<Scalar>(counts_.by_topic.max(1e-10))).template cast<Scalar>();
    return update_and_sum(options_.execution, next, [&](Range words) {
      for (Index w = words.begin; w < words.end; ++w) {
        auto term = next.row(w);
        to_gradient_step(term, estimate_.row(w), means, rates);
      }
      add_priors_and_counts(words);
    });
  }

  /// Fills the topic's column, and returns the factor that normalises it.
  double fall_back(Index topic, PaddedMatrix<Scalar>& next) const {
    auto view = next.view();
    view.col(topic) = counts_.by_word.view().col(topic).max(0);
    if (const double sum = view.col(topic).template cast<double>().sum();
        sum >= static_cast<double>(least_sum<Scalar>)) {
      return 1 / sum;
    }
    view.col(topic) = phi_.view().col(topic);
    return 1;
  }

  const PaddedMatrix<Scalar>& phi_;
  const WordCounts<Scalar>& counts_;
  const ArtmOptions& options_;
  PaddedMatrix<Scalar> topic_counts_;
  PaddedMatrix<Scalar> estimate_;
  int pass_;
};

}  // namespace kedge::detail
