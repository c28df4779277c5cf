#pragma once

#include <cmath>
#include <utility>
#include <vector>

#include "kedge/artm/random_start.hpp"
#include "kedge/core/archive.hpp"
#include "kedge/fit/start/anchor_start.hpp"
#include "kedge/fit/start/guidance.hpp"

namespace kedge::detail {

/// Where EM begins.
template <Real Scalar>
struct StartingPoint {
  Matrix<Scalar> phi{};
  /// p(topic), as far as the start can tell.
  Eigen::VectorXd topic_shares{};
  FitReport report{};
  /// Added to Theta's counts in place of the default smoothing, if it is not empty.
  std::vector<double> theta_prior{};

  /// All but Phi, which training has moved on from.
  void transfer(Archive& archive) {
    std::size_t anchors = report.anchors.size();
    archive(topic_shares, theta_prior, anchors, report.random_topics, report.recovered_words, report.converged_words,
            report.rounded_counts, report.singular_recovery, report.anchor_groups, report.anchor_sample);
    report.anchors.resize(anchors);
    for (Anchor& anchor : report.anchors) {
      archive(anchor.words);
    }
  }
};

/// Anchor topics that were found before the fit, with the record of how.
template <Real Scalar>
struct FoundTopics {
  Recovery<Scalar> recovery{};
  FitReport report{};
  /// If each was found within a topic of the level above, the Psi that says so.
  Matrix<double> psi{};
};

/// Builds the first Phi of `fit`: anchor topics, filled up with random ones, and whatever the guides say.
template <Real Scalar>
class Starter {
 public:
  Starter(const Collection<Scalar>& corpus, const FitOptions& options, const Guidance& guidance)
      : corpus_(corpus),
        options_(options),
        guidance_(guidance),
        modality_of_(modality_ids_of(corpus.vocabulary())),
        frequencies_(corpus.census().word_totals) {
    normalise_columns(frequencies_, modality_of_);
  }

  StartingPoint<Scalar> run(const Method& training, const StageHook& on_stage) && {
    const std::vector<Anchor> given = order_topics();
    Recovery<Scalar> recovery;
    if (options_.start == Start::anchors && !order_.empty()) {
      recovery = anchor_topics(corpus_, std::ssize(order_), given, options_, training, on_stage, start_.report);
    }
    start_.phi.setZero(corpus_.words(), options_.topics);
    start_.topic_shares.setConstant(options_.topics, 1 / static_cast<double>(options_.topics));
    place_recovered(recovery);
    place_random(recovery.phi.cols());
    place_started(false);
    place_background();
    place_started(true);
    place_frozen();
    return std::move(start_);
  }

  /// Starts from topics that were recovered elsewhere, one for each topic of the fit.
  StartingPoint<Scalar> run(const FoundTopics<Scalar>& found) && {
    const Recovery<Scalar>& recovery = found.recovery;
    start_.phi.resize(corpus_.words(), options_.topics);
    start_.topic_shares.setConstant(options_.topics, 1 / static_cast<double>(options_.topics));
    for (Index t = 0; t < options_.topics; ++t) {
      place({t, recovery.phi.col(t).template cast<double>(), std::min(1.0, recovery.topic_shares[t])}, 1);
    }
    start_.topic_shares /= start_.topic_shares.sum();
    start_.report = found.report;
    return std::move(start_);
  }

 private:
  /// Lists the topics that need an anchor, first those that are given one. Returns the given anchors.
  std::vector<Anchor> order_topics() {
    std::vector<Anchor> given = options_.anchors;
    order_ = ids_in({0, std::ssize(given)});
    for (const Seeds& seeds : guidance_.seeds) {
      order_.push_back(seeds.topic);
      given.emplace_back(commonest_of(seeds.words));
    }
    std::vector<Index> free = ids_in({0, options_.topics});
    std::erase_if(free, [&](Index t) {
      return is_given(t) || at(guidance_.topics, t).background || std::ranges::count(order_, t) > 0;
    });
    if (guidance_.started.empty() || !order_.empty() || !free.empty()) {
      add_stand_ins(guidance_.frozen, given);
      add_stand_ins(guidance_.started, given);
    }
    order_.insert(order_.end(), free.begin(), free.end());
    return given;
  }

  /// An anchor of several words has only the neighbours that all of them have, so a rare one would leave it few.
  [[nodiscard]] std::vector<Index> commonest_of(std::vector<Index> words) const {
    constexpr double least_part = 0.1;
    const Eigen::VectorXd& totals = corpus_.census().word_totals;
    double most = 0;
    for (const Index word : words) {
      most = std::max(most, totals[word]);
    }
    std::erase_if(words, [&](Index word) { return totals[word] < least_part * most; });
    return words;
  }

  /// An anchor that stands in for a given topic keeps the others from repeating it.
  template <class Topics>
  void add_stand_ins(const Topics& topics, std::vector<Anchor>& given) {
    for (const auto& each : topics) {
      if (const Index word = most_telling_word(each.phi, given);
          word >= 0 && !at(guidance_.topics, each.topic).background) {
        order_.push_back(each.topic);
        given.emplace_back(word);
      }
    }
  }

  /// Whether a guide gives its words.
  [[nodiscard]] bool is_given(Index topic) const {
    return at(guidance_.topics, topic).frozen ||
           std::ranges::count(guidance_.started, topic, &Guidance::Started::topic) > 0;
  }

  /// The one that adds most to the topic's divergence from the word frequencies and is not yet an anchor, or -1.
  [[nodiscard]] Index most_telling_word(const Eigen::VectorXd& topic, const std::vector<Anchor>& taken) const {
    Index best = -1;
    double most = 0;
    for (const Index w : words_of_modality(corpus_.vocabulary(), corpus_.words(), {})) {
      // A rarer word may never co-occur, and its row of Q would be noise.
      const bool is_usable = topic[w] > 0 && corpus_.census().word_totals[w] >= 10 * token_weight(corpus_.census());
      const double gain = is_usable ? topic[w] * std::log(topic[w] / frequencies_(w, 0)) : 0;
      if (gain > most && std::ranges::count(taken, Anchor(w)) == 0) {
        best = w;
        most = gain;
      }
    }
    return best;
  }

  /// Word frequencies are mixed in because EM never moves a zero. They are all that other modalities start with.
  void place_recovered(const Recovery<Scalar>& recovery) {
    const Index recovered = recovery.phi.cols();
    const Index main = corpus_.vocabulary().modality_index({});
    parallel_for(options_.execution, split_evenly(recovered > 0 ? corpus_.words() : 0, 1024), [&](Range words) {
      for (Index w = words.begin; w < words.end; ++w) {
        const double share = modality_of_[w] == main ? fit_defaults::frequency_share : 1;
        const auto frequency = static_cast<Scalar>(share * frequencies_(w, 0));
        for (Index i = 0; i < recovered; ++i) {
          start_.phi(w, at(order_, i)) = static_cast<Scalar>(1 - share) * recovery.phi(w, i) + frequency;
        }
      }
    });
    const std::vector<Anchor> anchors = std::exchange(start_.report.anchors, {});
    for (Index i = 0; i < recovered; ++i) {
      const Index topic = at(order_, i);
      start_.topic_shares[topic] *= static_cast<double>(recovered) * recovery.topic_shares[i];
      if (!is_given(topic)) {
        start_.report.anchors.resize(std::max(start_.report.anchors.size(), to_size(topic + 1)));
        at(start_.report.anchors, topic) = at(anchors, i);
      }
    }
  }

  void place_random(Index recovered) {
    std::vector<Index> topics(order_.begin() + recovered, order_.end());
    std::erase_if(topics, [&](Index t) { return is_given(t); });
    start_.report.random_topics = std::ssize(topics);
    if (!topics.empty()) {
      const Matrix<Scalar> random = random_phi<Scalar>(corpus_.words(), std::ssize(topics), options_.seed);
      for (Index i = 0; i < random.cols(); ++i) {
        for (Index w = 0; w < random.rows(); ++w) {
          start_.phi(w, at(topics, i)) = random(w, i);
        }
      }
    }
  }

  /// A word's commonness is exp(-KL(p(t|w) || p(t))): 1 if it says nothing of the topic. That share of it moves from
  /// the other topics to the background ones.
  void place_background() {
    if (std::ranges::all_of(guidance_.background, [&](Index t) { return is_given(t); })) {
      return;
    }
    const Row<double> sums = column_sums(start_.phi);
    Eigen::VectorXd prior(sums.size());
    for (Index t = 0; t < prior.size(); ++t) {
      prior[t] = sums[t] > 0 ? start_.topic_shares[t] : 0;
    }
    prior /= std::max(prior.sum(), least_sum<double>);
    Eigen::VectorXd joint(prior.size());
    const Index main = corpus_.vocabulary().modality_index({});
    const auto count = static_cast<double>(guidance_.background.size());
    Random random(options_.seed, Stream::background);
    double share = 0;
    for (Index w = 0; w < corpus_.words(); ++w) {
      for (Index t = 0; t < joint.size(); ++t) {
        joint[t] = static_cast<double>(start_.phi(w, t)) * prior[t];
      }
      const double total = joint.sum();
      double divergence = 0;
      for (Index t = 0; t < joint.size(); ++t) {
        divergence += joint[t] > 0 ? joint[t] * std::log(joint[t] / (total * prior[t])) / total : 0;
      }
      const double commonness = std::min(std::exp(-divergence), fit_defaults::greatest_commonness);
      share += modality_of_[w] == main ? commonness * frequencies_(w, 0) : 0;
      for (Index t = 0; t < joint.size(); ++t) {
        start_.phi(w, t) *= static_cast<Scalar>(1 - commonness);
      }
      for (const Index topic : guidance_.background) {
        // Several must differ, or EM would keep them alike.
        start_.phi(w, topic) =
            static_cast<Scalar>(commonness * frequencies_(w, 0) * (count > 1 ? 0.5 + random.uniform() : 1));
      }
    }
    share = std::min(share, fit_defaults::greatest_background);
    for (Index t = 0; t < prior.size(); ++t) {
      start_.topic_shares[t] = prior[t] * (1 - share);
    }
    for (const Index topic : guidance_.background) {
      start_.topic_shares[topic] = share / count;
    }
  }

  /// Word frequencies are mixed in, as for recovered topics.
  void place(const Guidance::Started& started, double greatest_share) {
    const Matrix<double> sums = column_sums<double>(started.phi, modality_of_);
    for (Index w = 0; w < corpus_.words(); ++w) {
      const double sum = sums(modality_of_[w], 0);
      const double own = sum > 0 ? started.phi[w] / sum : frequencies_(w, 0);
      start_.phi(w, started.topic) =
          static_cast<Scalar>(std::lerp(own, frequencies_(w, 0), fit_defaults::frequency_share));
    }
    if (started.share > 0) {
      start_.topic_shares[started.topic] = std::min(started.share, greatest_share);
    }
  }

  /// Places the background topics that have a start, or the others.
  void place_started(bool is_background) {
    for (const Guidance::Started& started : guidance_.started) {
      if (at(guidance_.topics, started.topic).background == is_background) {
        place(started, is_background ? fit_defaults::greatest_background : 1);
      }
    }
    if (is_background && !guidance_.started.empty()) {
      start_.topic_shares /= start_.topic_shares.sum();
    }
  }

  /// In a modality that it says nothing of, a frozen topic has the word frequencies.
  void place_frozen() {
    for (const Guidance::Frozen& frozen : guidance_.frozen) {
      const Matrix<double> sums = column_sums<double>(frozen.phi, modality_of_);
      for (Index w = 0; w < corpus_.words(); ++w) {
        start_.phi(w, frozen.topic) =
            static_cast<Scalar>(sums(modality_of_[w], 0) > 0 ? frozen.phi[w] : frequencies_(w, 0));
      }
    }
  }

  const Collection<Scalar>& corpus_;
  const FitOptions& options_;
  const Guidance& guidance_;
  ModalityIds modality_of_;
  /// p(word) within its modality, as one column.
  Matrix<double> frequencies_;
  std::vector<Index> order_;
  StartingPoint<Scalar> start_;
};

}  // namespace kedge::detail
