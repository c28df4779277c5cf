// As in Irkhin's thesis: in double, from a random Phi and a uniform Theta, on 80% of each document's tokens.

#include "experiments.hpp"
#include "kedge/artm/artm.hpp"
#include "kedge/artm/random_start.hpp"
#include "kedge/corpus/split.hpp"
#include "kedge/regularizers/decorrelation.hpp"
#include "kedge/regularizers/prior.hpp"
#include "kedge/scores/sparsity.hpp"
#include "kedge/scores/stability.hpp"
#include "kedge/scores/uniqueness.hpp"

namespace kedge::experiments {
namespace {

constexpr Execution serial{.threads = 1};

Counts<double> training_tokens(const Data& data, const std::vector<std::string>& prefixes) {
  return split_tokens(data.newsgroups(prefixes).corpus, {.test_share = 0.2}).train;
}

/// The sum of n_dw ln(p(w|d) + 1e-20), which is how the thesis's code charges a zero.
double thesis_likelihood(const Counts<double>& counts, const ArtmState<double>& state) {
  double total = 0;
  for (Index d = 0; d < counts.documents(); ++d) {
    const Document<double> document = counts.document(d);
    for (std::size_t i = 0; i < document.words.size(); ++i) {
      total += document.counts[i] * std::log(state.phi.row(document.words[i]).dot(state.theta.row(d)) + 1e-20);
    }
  }
  return total;
}

/// `result(seed)` for seeds from 1, in parallel.
template <class Result>
auto over_seeds(Index count, const Result& result) {
  std::vector<decltype(result(1))> results(detail::to_size(count));
  detail::parallel_for({}, count, [&](Index i) { detail::at(results, i) = result(detail::to_size(i + 1)); });
  return results;
}

/// L + R in thousands, with R of decorrelation alone, and the early passes in which that R fell.
std::string m_step_cell(const Counts<double>& counts, Index topics, double tau, MStep m_step) {
  constexpr Index starts = 4;
  Eigen::Array2d mean = Eigen::Array2d::Zero();
  const auto run = [&](std::uint64_t seed) {
    Artm em(counts, random_phi<double>(counts.words(), topics, seed), {.execution = serial, .m_step = m_step},
            Decorrelation{tau}, SparsePhi{0.01}, SparseTheta{0.01});
    const auto r = [&] {
      const Matrix<double> phi = em.phi();
      return -tau / 2 * (phi.rowwise().sum().squaredNorm() - phi.squaredNorm());
    };
    double falls = 0;
    double previous = -std::numeric_limits<double>::infinity();
    em.run(50, [&](const PassReport&) { falls += std::exchange(previous, r()) > r() ? 1 : 0; });
    em.run(450);
    return Eigen::Array2d(thesis_likelihood(counts, em.state()) + r(), falls);
  };
  for (const Eigen::Array2d& result : over_seeds(starts, run)) {
    mean += result / starts;
  }
  return detail::concat(fixed(mean[0] / 1000, 0), " (", fixed(mean[1], 0), ')');
}

std::vector<Model<double>> models_of(const std::vector<ArtmState<double>>& states) {
  std::vector<Model<double>> models;
  models.reserve(states.size());
  for (const ArtmState<double>& state : states) {
    models.emplace_back(state.phi);
  }
  return models;
}

}  // namespace

void m_steps(const Data& data) {
  const Counts<double> counts = training_tokens(data, {"rec.", "sci."});
  print_header("K", "tau K (K - 1)", "Standard", "Unbiased", "Gradient");
  for (const Index topics : {10, 30}) {
    for (const double scaled_tau : {1e7, 1e8, 5e8}) {
      const double tau = scaled_tau / static_cast<double>(topics * (topics - 1));
      print_row(topics, scaled_tau, m_step_cell(counts, topics, tau, MStep::standard),
                m_step_cell(counts, topics, tau, MStep::unbiased), m_step_cell(counts, topics, tau, MStep::gradient));
    }
  }
}

void uniqueness_and_sparsing(const Data& data) {
  constexpr Index topics = 10;
  constexpr Index restarts = 20;
  const Counts<double> counts = training_tokens(data, {"sci."});
  const auto train = [&](ArtmState<double> start, double tau) {
    Artm em(counts, std::move(start), {.execution = serial}, SparsePhi{tau});
    em.run(100);
    return em.state();
  };
  const auto random_start = [&](std::uint64_t seed) {
    return ArtmState<double>{random_phi<double>(counts.words(), topics, seed)};
  };

  print_header("Sparsing", "Zeros in Phi", "Unique", "Least normalised measure", "Mean", "Instability",
               "With the zeros fixed");
  for (const double tau : {0.0, 1e-29, 1e-15, 1e-5, 1e-2, 1.0}) {
    const auto states = over_seeds(restarts, [&](std::uint64_t seed) { return train(random_start(seed), tau); });
    const auto within_zeros = over_seeds(restarts, [&](std::uint64_t seed) {
      const Matrix<double> phi = (states[0].phi.array() > 0).select(random_start(seed + restarts).phi, 0);
      return train({phi, (states[0].theta.array() > 0).cast<double>()}, tau);
    });
    Eigen::Array4d sums = Eigen::Array4d::Zero();
    for (const ArtmState<double>& state : states) {
      const Uniqueness found = uniqueness(state.phi, state.theta);
      sums += Eigen::Array4d(sparsity(state.phi), found.is_unique ? 1 : 0, found.normalised_measure.by_topic.minCoeff(),
                             found.normalised_measure.mean);
    }
    print_row(tau, fixed(sums[0] / restarts, 2), detail::concat(sums[1], " of ", restarts),
              fixed(sums[2] / restarts, 3), fixed(sums[3] / restarts, 3), fixed(instability(models_of(states)).mean, 3),
              fixed(instability(models_of(within_zeros)).mean, 3));
  }
}

void obd_pruning(const Data& data) {
  const Counts<double> counts = training_tokens(data, {"rec.", "sci."});
  print_header("K, passes", "Sparse LDA", "Percentile", "Limited", "Naive", "Limited, keeping every word");
  for (const Index topics : {10, 25}) {
    Artm plsa(counts, random_phi<double>(counts.words(), topics));
    plsa.run(100);
    const double before = thesis_likelihood(counts, plsa.state());
    const auto cell = [&](const Artm<double>& em) {
      const double rise = std::expm1((before - thesis_likelihood(counts, em.state())) / counts.tokens());
      return detail::concat(fixed(100 * sparsity(em.phi()), 0), "% / ", rise < 0 ? "" : "+", fixed(100 * rise, 1), '%');
    };
    for (const int passes : {1, 100}) {
      const auto pruned = [&](Pruning pruning) {
        Artm em(counts, plsa.state());
        pruning.passes = passes;
        em.prune(pruning);
        return cell(em);
      };
      Artm lda(counts, plsa.state(), {}, SparsePhi{1});
      lda.run(passes);
      print_row(detail::concat(topics, ", ", passes), cell(lda), pruned({.percentile = 0.5, .keep_every_word = false}),
                pruned({.keep_every_word = false}), pruned({.cost = PruningCost::count, .keep_every_word = false}),
                pruned({}));
    }
  }
}

}  // namespace kedge::experiments
