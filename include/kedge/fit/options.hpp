#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kedge/anchors/exponentiated_gradient.hpp"
#include "kedge/artm/defaults.hpp"
#include "kedge/artm/pruning.hpp"
#include "kedge/corpus/variable.hpp"
#include "kedge/fit/guides.hpp"
#include "kedge/model/m_step.hpp"
#include "kedge/model/model_parts.hpp"

namespace kedge {

/// Where EM begins.
enum class Start : std::uint8_t { anchors, random };
/// How topics follow from their anchors: by `recover_l2`, `recover_kl` or `recover_original`.
enum class RecoveryMethod : std::uint8_t { l2, kl, original };
/// What is done to Q first: `project`, `rectify` or `rectify_dense`.
enum class Rectification : std::uint8_t { none, low_rank, dense };

/// A file from which a killed fit goes on to the same result, when it is called again. It is left for you to delete.
struct Checkpoint {
  /// Empty keeps none. MPI ranks add their number to it.
  std::filesystem::path path{};
  /// Passes between saves, each of which writes Phi and Theta. The first save follows the anchor stage.
  int every = 1;
  /// Other documents or options are noticed and refused, but of regularizers only the names. Put their settings here.
  std::string tag{};
};

struct FitOptions {
  /// The only option that must be given.
  Index topics = 0;
  /// Exactly this many passes of EM. Without it, EM stops when passes gain little.
  std::optional<int> passes{};
  std::uint64_t seed = 1;
  Start start = Start::anchors;
  /// KL takes many times as long, and the original is only a baseline.
  RecoveryMethod recovery = RecoveryMethod::l2;
  /// The first passes use `FastLoss`. They count among `passes`, and a normal one must follow.
  int fast_passes = 0;
  Execution execution{};
  /// Your own anchors for the first topics. The rest are chosen to differ from them.
  std::vector<Anchor> anchors{};
  /// Takes many times as long as the rest of the fit.
  Rectification rectification = Rectification::none;
  /// Smooth Theta by the prior of `fit_dirichlet`, not by the default.
  bool learn_prior = false;
  /// These three are as in `ArtmOptions`.
  MStep m_step = MStep::standard;
  bool thetaless = false;
  bool diagnose = false;
  /// Above 0, EM is online, with this many documents in a batch.
  Index batch_size = 0;
  /// Passes of pruning follow those of EM, without the default smoothing of Phi.
  std::optional<Pruning> pruning{};
  /// Seeds, names, frozen and background topics: guide t is for topic t, and the topics after them are free.
  std::vector<TopicGuide> guides{};
  /// The model keeps them for `transform`.
  ModalityWeights modality_weights{};
  Checkpoint checkpoint = Checkpoint();  // with braces, g++ 12 warns falsely in callers that set a later list
  /// EM leaves each token out of the counts that decide its topic, so that it does not overfit. Unless you say, it does
  /// wherever it can, and `FitReport::plain_reasons` tell where it could not.
  std::optional<bool> leave_one_out{};
  /// For `update`: the model weighs as much as this many tokens. By default it is those that it has seen, or 50 for
  /// each of its words if it does not know. Lowering it lets the new documents move the topics further.
  std::optional<double> seen_tokens{};
  /// Weights that suit any corpus: each of these modalities weighs this share of the main one's tokens, in all.
  ModalityWeights relative_modality_weights{};
  /// Each document has one topic, which suits headlines, titles and queries. The model infers so too, and an update
  /// goes on so.
  bool one_topic = false;
  /// As in `ArtmOptions`. Unless you say, a fit from anchors has shortlists where the topics are many times their
  /// length, which follows that of the documents.
  std::optional<Index> shortlist{};
  /// Above 0, a new fit deals the documents into this many random batches. Passes over three at a time find the topics,
  /// and the last pass sees all. Unless you say, it does so with a large corpus and no set number of passes.
  std::optional<Index> dealt_batches{};
  /// Columns of the corpus's metadata, from which each document gets a prior on its topics. See COVARIATES.md.
  std::vector<std::string> covariates{};
  /// How those that hold dates are read.
  DateOptions dates{};
  /// For a hierarchy: the topics of each level above this one, from the top. See HIERARCHIES.md.
  std::vector<Index> upper_levels{};
  /// What the parents weigh in the fit of their children, as a multiple of the corpus. Raising it makes the children
  /// add up to their parents more exactly, and fit the documents less well.
  double parent_weight = 0.3;
  /// Raising it leaves each topic fewer parents. It is in tokens of a topic of average size; try 1.
  double hierarchy_sparsing = 0;
  /// The model keeps them for `transform`.
  TransactionWeights transaction_weights{};
};

/// The stages of `fit`, in order, except that `upper_levels` comes first. An observer with a member `on_stage(Stage)`
/// is told as each begins.
enum class Stage : std::uint8_t { cooccurrence, projection, anchors, recovery, prior, em, pruning, upper_levels };

constexpr std::string_view to_string(Stage stage) {
  constexpr std::array<std::string_view, 8> names{"co-occurrence", "projection", "anchors", "recovery",
                                                  "prior",         "EM",         "pruning", "upper levels"};
  return names.at(static_cast<std::size_t>(stage));
}

namespace detail {

using StageHook = std::function<void(Stage)>;

namespace fit_defaults {
/// Rough recovery is as good a start as exact recovery.
inline constexpr RecoveryOptions recovery{.max_iterations = 10, .tolerance = 1e-4};
inline constexpr double frequency_share = 0.1;
/// For more topics than this, anchors are found within groups of documents.
inline constexpr Index most_topics_at_once = 256;
inline constexpr Index topics_a_group = 64;
/// The non-zeros that are enough to find anchors in.
inline double anchor_sample(Index topics) { return std::clamp(3e4 * static_cast<double>(topics), 1e6, 8e6); }
/// No word starts as wholly background, nor do background topics start with most of the tokens.
inline constexpr double greatest_commonness = 0.99;
inline constexpr double greatest_background = 0.5;
/// The prior on background topics, in documents' lengths. At 0 stop words creep back, and at 1 subjects' words go too.
inline constexpr double background_pull = 0.1;
/// In an update, a batch that moved Phi far would give other topics than its documents do one at a time.
inline constexpr double greatest_growth = 0.01;
/// About what collections of a few thousand articles have.
inline constexpr double assumed_tokens_a_word = 50;
}  // namespace fit_defaults

inline void check_one_topic(const FitOptions& options) {
  const auto refuse = [](bool is_asked, std::string_view what) {
    require(!is_asked, "a model with one topic a document cannot have ", what);
  };
  refuse(options.leave_one_out == false, "plain EM, in which no document would leave its topic");
  refuse(options.thetaless, "thetaless training, which fits Phi to mixtures of topics");
  refuse(options.diagnose, "the convergence diagnostics, which describe plain EM");
  refuse(options.pruning.has_value(), "pruning, whose passes fit mixtures of topics");
  refuse(options.learn_prior, "a learned prior, which is a prior on mixtures of topics");
  refuse(std::ranges::any_of(options.guides, &TopicGuide::background),
         "background topics, which take a part of every document");
}

inline void check_covariates(const FitOptions& options) {
  const auto refuse = [](bool is_asked, std::string_view what) {
    require(!is_asked, "a fit with covariates cannot have ", what, "; drop one of the two");
  };
  refuse(options.batch_size > 0, "a batch_size, as they are learned from all the documents at once");
  refuse(options.dealt_batches > 0, "dealt_batches, as they are learned from all the documents at once");
  refuse(options.shortlist > 0, "a shortlist, which gives all documents one prior");
  refuse(options.one_topic, "one_topic, as they give a prior on mixtures of topics");
  refuse(options.thetaless, "thetaless training, which has no prior on Theta");
  refuse(options.diagnose, "the convergence diagnostics (diagnose), which need a prior that stays the same");
}

inline void check_levels(const FitOptions& options) {
  require_non_negative("hierarchy_sparsing", options.hierarchy_sparsing);
  require(options.parent_weight >= 0 && options.parent_weight <= 1e6, "parent_weight must be from 0 to 1e6, got ",
          options.parent_weight);
  std::vector<Index> sizes = options.upper_levels;
  sizes.push_back(options.topics);
  require_at_least("upper_levels", sizes.front(), 1);
  require(std::ssize(sizes) <= most_levels, "a hierarchy can have at most ", most_levels, " levels");
  for (std::size_t i = 1; i < sizes.size(); ++i) {
    require(sizes[i] > sizes[i - 1], "each level needs more topics than the one above it, got ", sizes[i], " under ",
            sizes[i - 1]);
  }
}

/// Refuses what only an update can have.
inline void check_new_fit(const FitOptions& options) {
  require(!options.seen_tokens, "seen_tokens is for update; a new fit has seen nothing");
  require(!options.one_topic || options.batch_size == 0,
          "a fit with one topic a document cannot be online: to leave a document out, it must keep its topic");
}

inline bool can_be_dealt(const FitOptions& options) {
  return options.batch_size == 0 && options.fast_passes == 0 && !options.pruning && !options.one_topic &&
         options.covariates.empty();
}

/// Whether any option makes sense only if tokens are left out.
inline bool needs_leaving_out(const FitOptions& options) {
  return options.leave_one_out == true || options.one_topic || options.shortlist > 0 || options.dealt_batches > 0;
}

/// Refuses, before any work, what is wrong whatever the corpus.
inline void check(const FitOptions& options) {
  require_at_least("topics", options.topics, 1);
  require_at_least("fast_passes", options.fast_passes, 0);
  require_at_least("batch_size", options.batch_size, 0);
  require_at_least("shortlist", options.shortlist.value_or(0), 0);
  require_at_least("dealt_batches", options.dealt_batches.value_or(0), 0);
  check_levels(options);
  check_transaction_weights(options.transaction_weights);
  if (!options.covariates.empty()) {
    check_covariates(options);
  }
  require(
      options.leave_one_out != false || (options.shortlist.value_or(0) == 0 && options.dealt_batches.value_or(0) == 0),
      "shortlists and dealt batches leave tokens out, so plain EM cannot have them");
  require(options.dealt_batches.value_or(0) == 0 || can_be_dealt(options),
          "dealt batches exclude a batch size, fast passes, pruning and one topic a document");
  if (options.one_topic) {
    check_one_topic(options);
  }
  const int passes = options.passes.value_or(em_defaults::max_passes);
  require_at_least("passes", passes, options.batch_size > 0 ? 1 : 0);
  require(options.fast_passes == 0 || options.fast_passes < passes, "there must be fewer fast passes than the ", passes,
          " passes, since fast passes alone collapse the topics, got ", options.fast_passes);
  require(std::ssize(options.anchors) <= options.topics, "there are ", options.anchors.size(), " anchors for ",
          options.topics, " topics");
  require(options.start == Start::anchors || (options.anchors.empty() && options.rectification == Rectification::none &&
                                              options.recovery == RecoveryMethod::l2 && !options.learn_prior),
          "anchors, rectification, recovery and a learned prior all need the anchor start, not a random one");
  require(options.rectification != Rectification::low_rank || options.recovery == RecoveryMethod::l2,
          "low-rank rectification suits only L2 recovery; the others need the dense kind");
  require(!options.thetaless || (options.fast_passes == 0 && !options.learn_prior),
          "thetaless training has neither fast passes nor a prior on Theta");
  require(options.batch_size == 0 || (!options.diagnose && !options.pruning),
          "diagnostics and pruning need all of Theta, which online training does not keep");
  check(options.guides, options.topics, options.anchors);
  require(!options.thetaless || std::ranges::none_of(options.guides, &TopicGuide::background),
          "background topics need a prior on Theta, which thetaless training lacks");
  require(options.start == Start::anchors ||
              std::ranges::all_of(options.guides, [](const TopicGuide& guide) { return guide.seeds.empty(); }),
          "seed words are anchors, so they need the anchor start, not a random one");
  require_positive("seen_tokens", options.seen_tokens.value_or(1));
  require_at_least("checkpoint.every", options.checkpoint.every, 1);
  if (options.pruning) {
    check(*options.pruning);
    require(!options.thetaless || options.pruning->cost != PruningCost::obd,
            "OBD pruning needs Theta as a parameter, so it cannot be thetaless");
  }
}

}  // namespace detail
}  // namespace kedge
