#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

#include "kedge/corpus/split.hpp"
#include "kedge/fit/halves.hpp"
#include "kedge/fit/size_range.hpp"
#include "kedge/fit/start/shared_start.hpp"
#include "kedge/scores/coherence.hpp"
#include "kedge/scores/diversity.hpp"
#include "kedge/scores/exclusivity.hpp"
#include "kedge/scores/frex.hpp"
#include "kedge/scores/perplexity.hpp"

namespace kedge::detail {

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
      starts_.emplace_back(train_, options_, 0);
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
      model = heeded(SharedStart(corpus_, options_, 0).fit(best_, extras_));
    }
    std::ranges::sort(table_, {}, &SizeScores::topics);
    const bool is_at_edge =
        table_.size() > 1 && (best_ == table_.back().topics || (best_ == table_.front().topics && best_ > least()));
    const auto [coarse, fine] = readable_range();
    return {
        std::move(table_), best_, std::move(model), is_at_edge, control_ != Continue, std::move(models_), coarse, fine};
  }

 private:
  /// Scores below 0, as those of the perplexity rule are, leave only the winner.
  [[nodiscard]] std::pair<Index, Index> readable_range() const {
    constexpr double least_part = 0.75;
    std::pair range(best_, best_);
    for (const SizeScores& row : table_) {
      if (row.score > least_part * std::ranges::max(table_, {}, &SizeScores::score).score) {
        range = {std::min(range.first, row.topics), std::max(range.second, row.topics)};
      }
    }
    return range;
  }

  [[nodiscard]] Index given() const { return std::max(std::ssize(options_.guides), std::ssize(options_.anchors)); }
  [[nodiscard]] Index least() const { return std::max({given(), Index{2}, parents() + 1}); }
  [[nodiscard]] Index parents() const {
    if (!options_.upper_levels.empty()) {
      return options_.upper_levels.back();
    }
    return extras_.parent ? extras_.parent->topics() : 0;
  }

  /// Refuses what it can before any work.
  [[nodiscard]] SizeRange checked_range() const {
    for (const Index size : sizes_.sizes) {
      require_at_least("sizes", size, 1);
      require(size >= given(), "sizes must be at least ", given(), ", the number of guides or anchors, got ", size);
      require(size > parents(), "each level needs more topics than the one above it, got ", size, " under ", parents());
    }
    FitOptions largest = options_;
    largest.topics = sizes_.sizes.empty() ? least() : std::ranges::max(sizes_.sizes);
    checked_features(largest, {.has_parent = extras_.parent.has_value(), .size_rule = sizes_.rule},
                     features_of(extras_.policies));
    require_training_memory<Scalar>(corpus_.documents(), corpus_.words(), largest.topics, resolve(options_.execution));
    // A topic needs some documents in each half, and some words of its own.
    return sizes_.sizes.empty() ? SizeRange(least(), std::min(corpus_.documents() / 10, corpus_.words() / 5))
                                : SizeRange(sizes_.sizes);
  }

  /// A size that the observer cut short has no row, and wins only for want of another.
  void try_size(Index size) {
    const bool holds_out = sizes_.rule == SizeRule::perplexity;
    const Model<Scalar> model = heeded(starts_.front().fit(size, extras_));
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
  /// For readability these are the corpus and then its halves, and for perplexity the training documents.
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

template <Real Scalar>
SizeChoice<Scalar> choose_size(const Corpus<Scalar>& corpus, const SizeOptions& sizes, const FitOptions& options,
                               AddExtras<Scalar> extras) {
  return SizeSearch<Scalar>(corpus, sizes, options, extras_from(extras)).run();
}

}  // namespace kedge::detail
