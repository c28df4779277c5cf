#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <utility>

#include "kedge/anchors/recover_kl.hpp"
#include "kedge/anchors/recover_l2.hpp"
#include "kedge/artm/artm.hpp"
#include "kedge/artm/random_start.hpp"
#include "kedge/regularizers/prior.hpp"

namespace kedge {

enum class Start : std::uint8_t { anchors, random };
enum class RecoveryMethod : std::uint8_t { l2, kl };

struct FitOptions {
  /// The only option that must be given.
  Index topics = 0;
  /// Exactly this many passes of EM. Without it, EM stops when the training perplexity has settled.
  std::optional<int> passes{};
  std::uint64_t seed = 1;
  Start start = Start::anchors;
  /// KL takes many times as long.
  RecoveryMethod recovery = RecoveryMethod::l2;
  /// The first passes use `FastLoss`. They count among `passes`, and a normal one must follow.
  int fast_passes = 0;
  Execution execution{};
};

/// The stages of `fit`, in order. An observer with a member `on_stage(Stage)` is told as each begins.
enum class Stage : std::uint8_t { cooccurrence, projection, anchors, recovery, em };

constexpr std::string_view to_string(Stage stage) {
  constexpr std::array<std::string_view, 5> names{"co-occurrence", "projection", "anchors", "recovery", "EM"};
  return names.at(static_cast<std::size_t>(stage));
}

namespace detail {

namespace fit_defaults {
/// Rough recovery is as good a start as exact recovery.
inline constexpr RecoveryOptions recovery{.max_iterations = 20, .tolerance = 1e-4};
inline constexpr double background_share = 0.1;
inline constexpr double phi_smoothing = 0.01;
inline constexpr double theta_smoothing = 0.1;
inline constexpr int inner_steps = 2;
/// From anchors, held-out perplexity is best about where the training gain falls below 1% a pass, and EM overfits
/// after that. Random topics have much further to go.
inline constexpr double tolerance = 1e-2;
inline constexpr double random_start_tolerance = 2e-4;
inline constexpr int max_passes = 500;
}  // namespace fit_defaults

/// The arguments of `fit` after its options, sorted by role.
template <Real Scalar>
struct FitExtras {
  Policies<Scalar> policies;
  std::function<Control(const PassReport&)> on_pass = [](const PassReport&) { return Continue; };
  std::function<void(Stage)> on_stage = [](Stage) {};

  template <class Extra>
  void add(Extra& extra) {
    if constexpr (Observer<Extra>) {
      on_pass = [&extra](const PassReport& report) { return notify(extra, report); };
      if constexpr (requires { extra.on_stage(Stage::em); }) {
        on_stage = [&extra](Stage stage) { extra.on_stage(stage); };
      }
    } else {
      policies.add(extra);
    }
  }
};

template <Real Scalar>
bool has_token_pair(const Counts<Scalar>& counts) {
  for (Index d = 0; d < counts.documents(); ++d) {
    if (counts.document(d).tokens() >= 2) {
      return true;
    }
  }
  return false;
}

/// What one token weighs: 1 for whole counts, and less for fractions, which default smoothing would swamp.
template <Real Scalar>
double token_weight(const Counts<Scalar>& counts) {
  double whole = 0;
  for (const Scalar count : counts.values()) {
    whole += static_cast<double>(std::ceil(count));
  }
  return counts.tokens() / whole;
}

/// As many topics as the data have anchors for, up to `options.topics`.
template <Real Scalar>
Matrix<Scalar> anchor_topics(Counts<Scalar> counts, const FitOptions& options, const FitExtras<Scalar>& extras,
                             FitReport& report) {
  extras.on_stage(Stage::cooccurrence);
  report.rounded_counts = !counts.is_integral();
  if (report.rounded_counts) {
    counts = CountsBuilder<Scalar>::map(counts, [](double count) { return std::ceil(count); });
  }
  if (!has_token_pair(counts)) {
    return Matrix<Scalar>(counts.words(), 0);
  }
  const Cooccurrence<Scalar> q(counts, {.execution = options.execution});

  extras.on_stage(Stage::projection);
  const LowRankCooccurrence<Scalar> projected = project(q, options.topics, {.seed = options.seed});

  extras.on_stage(Stage::anchors);
  report.anchors = fast_anchor_words(projected, options.topics);
  if (report.anchors.empty()) {
    return Matrix<Scalar>(counts.words(), 0);
  }

  extras.on_stage(Stage::recovery);
  Recovery<Scalar> recovery = options.recovery == RecoveryMethod::kl
                                  ? recover_kl(q, report.anchors, fit_defaults::recovery)
                                  : recover_l2(projected, report.anchors, fit_defaults::recovery);
  report.recovered_words = recovery.recovered_words;
  report.converged_words = recovery.converged_words;
  return std::move(recovery.phi);
}

/// The anchor topics, filled up with random ones. Word frequencies are mixed in because EM never moves a zero.
template <Real Scalar>
Matrix<Scalar> starting_phi(const Counts<Scalar>& counts, const FitOptions& options, const FitExtras<Scalar>& extras,
                            FitReport& report) {
  Matrix<Scalar> phi = options.start == Start::anchors ? anchor_topics(counts, options, extras, report)
                                                       : Matrix<Scalar>(counts.words(), 0);
  const Eigen::VectorXd background = counts.word_totals() * (fit_defaults::background_share / counts.tokens());
  for (Index w = 0; w < phi.rows(); ++w) {
    phi.row(w).array() = phi.row(w).array() * static_cast<Scalar>(1 - fit_defaults::background_share) +
                         static_cast<Scalar>(background[w]);
  }
  report.random_topics = options.topics - phi.cols();
  if (report.random_topics > 0) {
    phi.conservativeResize(Eigen::NoChange, options.topics);
    phi.rightCols(report.random_topics) = random_phi<Scalar>(counts.words(), report.random_topics, options.seed);
  }
  return phi;
}

template <Real Scalar>
Model<Scalar> fit(const Corpus<Scalar>& corpus, FitOptions options, FitExtras<Scalar> extras) {
  require_at_least("topics", options.topics, 1);
  require_at_least("fast_passes", options.fast_passes, 0);
  const int passes = options.passes.value_or(fit_defaults::max_passes);
  require_at_least("passes", passes, 0);
  require(options.fast_passes == 0 || options.fast_passes < passes, "fast_passes must be below the ", passes,
          " passes, since fast passes alone collapse the topics, got ", options.fast_passes);
  options.execution = resolve(options.execution);
  require_trainable(corpus);
  require_training_memory(corpus, options.topics, options.execution);
  Regularizers<Scalar>& regularizers = extras.policies.regularizers;
  regularizers.check(corpus.words(), options.topics);

  // A user's own prior stands alone: the default would cancel a sparsing of the same size.
  const Roles given = regularizers.roles();
  const double unit = token_weight(corpus);
  if (!given.phi_prior) {
    regularizers.add(SmoothPhi{.tau = unit * fit_defaults::phi_smoothing});
  }
  if (!given.theta_prior) {
    regularizers.add(SmoothTheta{.tau = unit * fit_defaults::theta_smoothing});
  }

  FitReport report;
  ArtmState<Scalar> start{.phi = starting_phi<Scalar>(corpus, options, extras, report)};

  extras.on_stage(Stage::em);
  const double tolerance = report.random_topics > 0 ? fit_defaults::random_start_tolerance : fit_defaults::tolerance;
  const ArtmOptions em_options{.inner_steps = fit_defaults::inner_steps,
                               .fast_passes = options.fast_passes,
                               .tolerance = options.passes ? 0 : tolerance,
                               .execution = options.execution};
  Artm<Scalar> em(corpus, std::move(start), em_options, std::move(extras.policies));
  em.run(passes, extras.on_pass);
  return em.model(std::move(report));
}

}  // namespace detail

/// Finds topics: anchor words give a start, and regularized EM refines it.
///
///     const auto model = kedge::fit(corpus, {.topics = 30});
///     const auto sharper = kedge::fit(corpus, {.topics = 30}, kedge::SparsePhi{.tau = 0.1}, observer);
///
/// `extras` are any regularizers, at most one loss and at most one observer. It works in float unless written
/// `fit<double>`. `model.report()` tells how it went. Throws on an empty corpus, a bad option or too large a model.
template <Real Scalar = float, Documents Input, class... Extras>
Model<Scalar> fit(const Input& documents, const FitOptions& options,
                  Extras&&... extras) {  // NOLINT(*-missing-std-forward)
  static_assert((0 + ... + int{Observer<Extras>}) <= 1, "fit takes at most one observer");
  static_assert((0 + ... + int{Loss<std::remove_cvref_t<Extras>, Scalar>}) <= 1, "fit takes at most one loss");
  static_assert(!(std::same_as<std::remove_cvref_t<Extras>, FastLoss> || ...),
                "FastLoss alone collapses the topics; set FitOptions::fast_passes instead");
  detail::FitExtras<Scalar> sorted;
  (sorted.add(extras), ...);
  return detail::fit(detail::to_corpus<Scalar>(documents), options, std::move(sorted));
}

}  // namespace kedge
