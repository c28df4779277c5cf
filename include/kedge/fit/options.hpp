#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kedge/artm/pruning.hpp"
#include "kedge/fit/guides.hpp"
#include "kedge/inference/m_step.hpp"

namespace kedge {

/// Where EM begins.
enum class Start : std::uint8_t {
  /// EM begins with topics that are recovered from anchor words.
  anchors,
  /// EM begins with random topics, and needs three or four times the passes.
  random
};
/// How topics follow from their anchors.
enum class RecoveryMethod : std::uint8_t {
  /// The fit uses `recover_l2()`, which is fast.
  l2,
  /// The fit uses `recover_kl()`, which takes many times as long.
  kl,
  /// The fit uses `recover_original()`, which is only a baseline.
  original
};
/// How the co-occurrence matrix Q is cleaned before anchors are chosen.
enum class Rectification : std::uint8_t {
  /// Q is only projected, by `project()`.
  none,
  /// Q is rectified by `rectify()`. This needs L2 recovery.
  low_rank,
  /// Q is rectified by `rectify_dense()`, which forms a words x words matrix.
  dense
};

/// A checkpoint is a file that saves the progress of a fit. If the fit is killed and called again, it goes on from the
/// file to the same result. The file is left for you to delete.
struct Checkpoint {
  /// The progress is saved in this file, and an empty path saves nothing. Each MPI rank adds its number to the path.
  std::filesystem::path path{};
  /// The fit saves Phi and Theta after this many passes, and first after the anchor stage. Raising it writes less, and
  /// loses more work in a kill.
  int every = 1;
  /// A checkpoint with another tag is refused. Other documents or options are noticed anyway, but regularizers are
  /// compared only by name, so put their settings here.
  std::string tag{};
};

/// The options of `fit()` and `update()`. A new fit needs only `topics`, or else categories.
struct FitOptions {
  /// The model has this many topics. Raising it gives narrower topics, and a slower fit.
  Index topics = 0;
  /// EM makes exactly this many passes, and 0 gives the start alone. Raising it fits the training documents more
  /// closely. Without a value, EM stops when passes gain little.
  std::optional<int> passes{};
  /// Another seed changes the projection, the samples, the batches and any random topics. The same seed gives the same
  /// model.
  std::uint64_t seed = 1;
  /// EM begins from anchor words or from random topics.
  Start start = Start::anchors;
  /// This method turns the anchors into starting topics. KL takes many times as long as L2, and the original is only a
  /// baseline.
  RecoveryMethod recovery = RecoveryMethod::l2;
  /// How many passes at the start use `FastLoss`. Raising it saves a little time, but sharpens the topics in a way
  /// that later passes may not undo. Fast passes count among `passes`, and a normal one must follow.
  int fast_passes = 0;
  /// The threads, vector kernels and memory limit of the call.
  Execution execution{};
  /// The first topics start from these anchors of your own. The other anchors are chosen to differ from them.
  std::vector<Anchor> anchors{};
  /// Choosing a rectification cleans the co-occurrence matrix before anchors are chosen. It takes many times as long as
  /// the rest of the fit.
  Rectification rectification = Rectification::none;
  /// Switching this on smooths Theta by the prior that `fit_dirichlet()` chooses on the data, in place of the default.
  bool learn_prior = false;
  /// How the M-step turns the regularizers into their terms. `MStep::unbiased` is steadier under a strong
  /// regularizer.
  MStep m_step = MStep::standard;
  /// Switching this on fits Phi so that a new document needs only one step of inference. EM is then plain, and Theta
  /// has no default smoothing.
  bool thetaless = false;
  /// Switching this on fills in `PassReport::diagnostics`, which takes several times as long as the pass. EM is then
  /// plain.
  bool diagnose = false;
  /// Above 0, EM is online, and updates Phi after this many documents. Raising it makes the updates steadier, and
  /// fewer.
  Index batch_size = 0;
  /// Setting this adds passes of pruning after EM, which turn the least useful entries of Phi into zeros. Those passes
  /// have no default smoothing of Phi.
  std::optional<Pruning> pruning{};
  /// Guide t gives topic t its seeds or its name, or makes it frozen or background. The topics after the guides are
  /// free.
  std::vector<TopicGuide> guides{};
  /// Each modality's counts are multiplied by its weight. Raising a weight gives that modality more say in the topics.
  /// The model keeps the weights for `Model::transform()`.
  ModalityWeights modality_weights{};
  /// Giving this a path saves the progress, so that a killed fit can go on.
  Checkpoint checkpoint = Checkpoint();  // with braces, g++ 12 warns falsely in callers that set a later list
  /// With this on, EM leaves each token out of the counts that decide its topic, so that it does not overfit. With this
  /// off, EM is plain. Without a value, tokens are left out wherever that is possible, and `FitReport::plain_reasons`
  /// tell where it was not.
  std::optional<bool> leave_one_out{};
  /// In `update()`, the old model weighs as much as this many tokens. Raising it makes the new documents move the
  /// topics less. The default is the tokens that the model has seen, or 50 for each of its words if it does not know.
  std::optional<double> seen_tokens{};
  /// Each of these modalities weighs, in all, this share of the main modality's tokens. Raising a share gives that
  /// modality more say in the topics. Unlike `modality_weights`, one value suits any corpus.
  ModalityWeights relative_modality_weights{};
  /// Switching this on gives each document a single topic, which suits headlines, titles and queries. The model then
  /// infers and updates in the same way.
  bool one_topic = false;
  /// Above 0, a pass tries only about this many topics for each word of a document, besides those that it has, and the
  /// next pass tries others. At 0 it tries all. Raising it is slower and more exact. Without a value, it is 1024 from
  /// 2048 topics on.
  std::optional<Index> shortlist{};
  /// Above 0, a new fit deals the documents into this many random batches. Each pass then sees three batches, and only
  /// the last pass sees all. Raising it makes the passes cheaper and noisier. Without a value, a large corpus is dealt.
  std::optional<Index> dealt_batches{};
  /// Each document gets a prior on its topics from these columns of the corpus's metadata.
  std::vector<std::string> covariates{};
  /// Covariates that hold dates are read with these options.
  DateOptions dates = DateOptions();  // no braces, as for `checkpoint`
  /// Giving sizes here makes a hierarchy. Each is the number of topics of a level above this one, from the top down.
  std::vector<Index> upper_levels{};
  /// In the fit of their children, the parent topics weigh this multiple of the corpus. Raising it makes the children
  /// add up to their parents more exactly, and fit the documents less well. Categories weigh ten times this.
  double parent_weight = 0.3;
  /// Raising this leaves each topic fewer parents. Its unit is the tokens of a topic of average size; try 1.
  ///
  /// With A parents, it adds tau (p(a | t) - 1 / A) to each positive count of Psi. It acts only in the last ten steps
  /// of Psi, since a zero stays for good.
  double hierarchy_sparsing = 0;
  /// The counts of each type of transaction are multiplied by its weight. Raising a weight gives that type more say in
  /// the topics. The model keeps the weights for `Model::transform()`.
  TransactionWeights transaction_weights{};
  /// The `guides` of each of the `upper_levels`.
  std::vector<std::vector<TopicGuide>> upper_guides{};
  /// These frozen topics take their tokens beside the `topics`, and are hidden as dropped topics are. One is left out
  /// if the corpus lacks most of its words.
  std::vector<TopicGuide> hidden_guides{};
  /// The model keeps these texts for you, in `FitReport::tags`. An update adds them to the model's own.
  std::map<std::string, std::string> tags{};
  /// EM stops once a pass lowers the perplexity that it watches by less than this share, even if `passes` allows more.
  /// Lowering it trains longer, and at 0 only `passes` ends training. Without a value it follows the size of the
  /// corpus, or is 0 if `passes` is given. It does not cut short the first, warm passes.
  std::optional<double> tolerance{};
  /// The documents are coded into these categories, which become the model's top level. Each gets topics of its own,
  /// as many as its documents need unless `topics` gives their total.
  std::vector<Category> categories{};
  /// This column of the corpus's metadata gives some documents their category, and is blank for the rest. Labels that
  /// are not among the `categories` join them. An update goes by the model's own column, if the documents have it.
  std::string categories_from{};

  // A new field goes last, since programs name them in this order. It also goes in the list below.

  /// @cond LIBRARY_ONLY
  /// The fields that change the topics. A checkpoint is refused if they differ, and so are ranks that differ in them.
  static void fields(auto& self, auto& visit) {
    visit(self.topics, self.passes, self.seed, self.start, self.recovery, self.fast_passes, self.anchors,
          self.rectification, self.learn_prior, self.m_step, self.thetaless, self.diagnose, self.batch_size,
          self.pruning, self.guides, self.modality_weights, self.checkpoint.tag, self.leave_one_out, self.seen_tokens,
          self.relative_modality_weights, self.one_topic, self.shortlist, self.dealt_batches, self.covariates,
          self.dates, self.upper_levels, self.parent_weight, self.hierarchy_sparsing, self.transaction_weights,
          self.upper_guides, self.hidden_guides, self.tolerance, self.categories, self.categories_from);
  }
  /// @endcond
};

/// The stages of `fit()`. They run in this order, except that `upper_levels` or `categories` comes first. An observer
/// with a member `on_stage(Stage)` is told as each stage begins.
enum class Stage : std::uint8_t {
  /// The fit prepares the `Cooccurrence` of the words.
  cooccurrence,
  /// The fit projects or rectifies the co-occurrence matrix, to remove noise.
  projection,
  /// The fit chooses an anchor for each topic.
  anchors,
  /// The fit recovers starting topics from the anchors.
  recovery,
  /// The fit chooses a prior on Theta, for `FitOptions::learn_prior`.
  prior,
  /// EM refines the topics.
  em,
  /// The fit zeroes entries of Phi, for `FitOptions::pruning`.
  pruning,
  /// The fit makes the upper levels of a hierarchy.
  upper_levels,
  /// The fit codes the documents, and finds topics to start from in each category.
  categories
};

/// Returns the stage's name for a progress line, such as "co-occurrence".
constexpr std::string_view to_string(Stage stage) {
  constexpr std::array<std::string_view, 9> names{
      "co-occurrence", "projection", "anchors", "recovery", "prior", "EM", "pruning", "upper levels", "categories"};
  return names.at(static_cast<std::size_t>(stage));
}

namespace detail {

using StageHook = std::function<void(Stage)>;

}  // namespace detail
}  // namespace kedge
