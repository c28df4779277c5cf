#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "kedge/corpus/split.hpp"
#include "kedge/fit/halves.hpp"
#include "kedge/fit/size_range.hpp"
#include "kedge/fit/start/shared_start.hpp"
#include "kedge/scores/coherence.hpp"
#include "kedge/scores/diversity.hpp"
#include "kedge/scores/exclusivity.hpp"
#include "kedge/scores/perplexity.hpp"

namespace kedge {

/// This says what `choose_topics()` looks for.
enum class SizeRule : std::uint8_t {
  /// The best mix of coherence, exclusivity and stability wins, which gives topics for people to read.
  readability,
  /// The least perplexity on a held-out tenth of the documents wins. On real text this favours many topics.
  perplexity
};

/// These are the options of `choose_topics()`. A size is a number of topics.
struct SizeOptions {
  /// These sizes are tried. If the list is empty, a range that suits the corpus is searched.
  std::vector<Index> sizes{};
  /// This rule picks the winner.
  SizeRule rule = SizeRule::readability;
  /// This function is called before each size. Returning `Stop` skips that size and the rest, but the first size is
  /// always tried. `StopNow` also skips the perplexity rule's last fit.
  std::function<Control(Index topics)> on_size{};
  /// Switching this on keeps the models that lost, in `SizeChoice::other_models`.
  bool keep_models = false;
};

/// This tells how one number of topics did. Its coherence, exclusivity and stability are means over the topics that are
/// not background.
struct SizeScores {
  /// The model had this many topics.
  Index topics = 0;
  /// This is the score of `npmi()`, which is higher if a topic's top words occur together.
  double coherence = 0;
  /// A topic has this part of the probability that all topics give to its ten top words, from 0 to 1.
  double exclusivity = 0;
  /// This is the score of `kedge::diversity()`, which is higher if the topics share few top words.
  double diversity = 0;
  /// This is the cosine between a topic and its partner in a fit to half of the documents. Only the readability rule
  /// sets it.
  std::optional<double> stability{};
  /// This is the perplexity of the held-out tenth of the documents. Only the perplexity rule sets it.
  std::optional<double> held_out_perplexity{};
  /// The size with the highest score wins. Under the perplexity rule, the score is minus the perplexity.
  double score = 0;
};

/// `choose_topics()` returns the best model, and the scores of all the sizes that it tried.
template <Real Scalar = float>
struct SizeChoice {
  /// Each size that was tried has a row here, in increasing order of size.
  std::vector<SizeScores> table{};
  /// This number of topics won.
  Index topics = 0;
  /// This is the model of the winning size. It is fitted to all documents, unless a stop came before the perplexity
  /// rule's last fit.
  Model<Scalar> model;
  /// This is true if a wider range may do better. The winner is then the largest of several sizes, or is the smallest
  /// and could be smaller.
  bool is_at_edge = false;
  /// This is true if the observer or `SizeOptions::on_size` ended the work early.
  bool is_stopped = false;
  /// With `SizeOptions::keep_models`, this maps each other size to its model. Under the perplexity rule those models
  /// have seen nine tenths of the documents.
  std::map<Index, Model<Scalar>> other_models{};
};

namespace detail {

/// Few topics are exclusive by chance. Even so exclusivity falls as topics are added, and without the root it would
/// outweigh the coherence that they gain. Negative coherence would turn the other two into penalties.
inline double readability(const SizeScores& row, double stability) {
  const double beyond_chance = std::max(0.0, row.exclusivity - 1 / static_cast<double>(row.topics));
  return row.coherence > 0 ? row.coherence * std::sqrt(beyond_chance) * stability : row.coherence;
}

/// One call of `choose_topics`.
template <Real Scalar>
class SizeSearch {
 public:
  SizeSearch(Corpus<Scalar> corpus, const SizeOptions& sizes, const FitOptions& options, FitExtras<Scalar> extras)
      : corpus_(std::move(corpus)),
        sizes_(sizes),
        options_(options),
        extras_(std::move(extras)),
        range_(checked_range()) {
    if (sizes_.rule == SizeRule::perplexity) {
      const Split<Scalar> split = split_documents(corpus_, {.seed = options_.seed});
      require(split.train.nonzeros() > 0 && std::ranges::max(split.test.lengths()) >= 2,
              "there are too few documents to hold some out and compare sizes");
      train_ = split.train;
      test_ = split.test;
    } else {
      starts_.emplace_back(corpus_, options_, range_.expected());
      for (const Corpus<Scalar>& half : halves_of(corpus_, options_)) {
        starts_.emplace_back(half, options_, range_.expected());
      }
    }
  }

  SizeChoice<Scalar> run() && {
    while (const std::optional<Index> size = range_.next(best_)) {
      control_ = sizes_.on_size ? sizes_.on_size(*size) : Continue;
      if (control_ == Continue || models_.empty()) {
        try_size(*size);
      }
      if (control_ != Continue) {
        break;
      }
    }
    Model<Scalar> model = models_.at(best_);
    models_.erase(best_);
    if (sizes_.rule == SizeRule::perplexity && control_ != StopNow) {
      model = heeded(fit_alone(corpus_, best_));
    }
    std::ranges::sort(table_, {}, &SizeScores::topics);
    const bool is_at_edge =
        table_.size() > 1 && (best_ == table_.back().topics || (best_ == table_.front().topics && best_ > least()));
    return {std::move(table_), best_, std::move(model), is_at_edge, control_ != Continue, std::move(models_)};
  }

 private:
  [[nodiscard]] Index given() const { return std::max(std::ssize(options_.guides), std::ssize(options_.anchors)); }
  [[nodiscard]] Index least() const { return std::max<Index>(given(), 2); }

  /// Refuses what it can before any work.
  [[nodiscard]] SizeRange checked_range() const {
    require(options_.checkpoint.path.empty(), "a checkpoint holds one fit, not a choice of sizes; leave it out");
    for (const Index size : sizes_.sizes) {
      require_at_least("sizes", size, 1);
      require(size >= given(), "sizes must be at least ", given(), ", the number of guides or anchors, got ", size);
    }
    FitOptions largest = options_;
    largest.topics = sizes_.sizes.empty() ? least() : std::ranges::max(sizes_.sizes);
    check_new_fit(largest);
    require_training_memory<Scalar>(corpus_.documents(), corpus_.words(), largest.topics, resolve(options_.execution));
    // A topic needs some documents in each half, and some words of its own.
    return sizes_.sizes.empty() ? SizeRange(least(), std::min(corpus_.documents() / 10, corpus_.words() / 5))
                                : SizeRange(sizes_.sizes);
  }

  /// A size that the observer cut short has no row, and wins only for want of another.
  void try_size(Index size) {
    const bool holds_out = sizes_.rule == SizeRule::perplexity;
    const Model<Scalar> model = heeded(holds_out ? fit_alone(train_, size) : starts_.front().fit(size, extras_));
    const std::optional<double> stability = holds_out ? std::nullopt : stability_of(model);
    if (is_cut_short_) {
      if (models_.empty()) {
        best_ = size;
        models_.emplace(size, model);
      }
      return;
    }
    SizeScores row{.topics = size,
                   .coherence = mean_of_subjects(model, npmi(model, holds_out ? train_ : corpus_).by_topic),
                   .exclusivity = mean_of_subjects(model, Frex(model, false).own_parts()),
                   .diversity = diversity(model),
                   .stability = stability};
    if (stability) {
      row.score = readability(row, *stability);
    } else {
      row.score = -row.held_out_perplexity.emplace(perplexity(model, test_, options_.execution).value);
    }
    if (std::ranges::all_of(table_, [&](const SizeScores& other) { return row.score > other.score; })) {
      best_ = size;
    }
    table_.push_back(row);
    models_.emplace(size, model);
    std::erase_if(models_, [&](const auto& entry) { return !sizes_.keep_models && entry.first != best_; });
  }

  /// Another seed would tell little, as the anchor start hardly depends on it.
  std::optional<double> stability_of(const Model<Scalar>& model) {
    double sum = 0;
    for (std::size_t half = 1; half <= 2 && !is_cut_short_; ++half) {
      const Model<Scalar> other = heeded(starts_[half].fit(model.topics(), extras_));
      sum += mean_of_subjects(model, partner_cosines(options_.execution, model, other));
    }
    return sum / 2;
  }

  [[nodiscard]] Model<Scalar> fit_alone(const Corpus<Scalar>& documents, Index size) const {
    FitOptions options = options_;
    options.topics = size;
    return detail::fit(Collection<Scalar>(documents), options, extras_);
  }

  Model<Scalar> heeded(Model<Scalar> model) {
    if (model.report().stop_reason == StopReason::observer) {
      is_cut_short_ = true;
      control_ = StopNow;
    }
    return model;
  }

  static double mean_of_subjects(const Model<Scalar>& model, const Eigen::VectorXd& by_topic) {
    double sum = 0;
    double count = 0;
    for (Index t = 0; t < model.topics(); ++t) {
      if (!at(model.topic_info(), t).background) {
        sum += by_topic[t];
        ++count;
      }
    }
    return sum / std::max(count, 1.0);
  }

  Corpus<Scalar> corpus_;
  const SizeOptions& sizes_;
  const FitOptions& options_;
  FitExtras<Scalar> extras_;
  SizeRange range_;
  /// For readability: of the corpus, and then of its halves.
  std::vector<SharedStart<Scalar>> starts_;
  /// For perplexity.
  Corpus<Scalar> train_;
  Corpus<Scalar> test_;

  std::vector<SizeScores> table_;
  std::map<Index, Model<Scalar>> models_;
  Index best_ = 0;
  Control control_ = Continue;
  bool is_cut_short_ = false;
};

}  // namespace detail

/// Chooses the number of topics, and gives the model of that size.
///
/// Every fit gets `options`, whose `topics` is ignored, and the `extras` that `fit()` takes. An observer that stops a
/// fit ends the search, and the best finished size wins. A size costs about two fits under the readability rule, and
/// one under the perplexity rule.
///
/// @include choose_topics.cpp
template <Real Scalar = float, Documents Input, class... Extras>
SizeChoice<Scalar> choose_topics(const Input& documents, const SizeOptions& sizes, const FitOptions& options = {},
                                 Extras&&... extras) {  // NOLINT(*-missing-std-forward)
  static_assert(!(detail::IsUnder<std::remove_reference_t<Extras>> || ...), "choose_topics takes no Under");
  detail::require(options.upper_levels.empty(),
                  "choose_topics chooses the size of a flat model, so it takes no upper_levels");
  return detail::SizeSearch<Scalar>(detail::to_corpus<Scalar>(documents), sizes, options,
                                    detail::FitExtras<Scalar>::of(extras...))
      .run();
}

}  // namespace kedge
