#pragma once

#include <algorithm>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include "kedge/corpus/blocks/block.hpp"
#include "kedge/corpus/word_matching.hpp"
#include "kedge/fit/options.hpp"
#include "kedge/fit/seeds/matching.hpp"
#include "kedge/model/model_parts.hpp"

namespace kedge::detail {

inline void check(const std::vector<TopicGuide>& guides, Index topics, const std::vector<Anchor>& anchors) {
  require(std::ssize(guides) <= topics, "there are ", guides.size(), " guides for ", topics, " topics");
  for (Index t = 0; t < std::ssize(guides); ++t) {
    const TopicGuide& guide = at(guides, t);
    const int ways = (guide.seeds.empty() ? 0 : 1) + (guide.frozen_phi.empty() ? 0 : 1) + (guide.background ? 1 : 0) +
                     (t < std::ssize(anchors) ? 1 : 0);
    require(ways <= 1, "topic ", t, " can have seeds or an anchor, be frozen or be background, but only one of these");
    require(guide.start_phi.empty() || guide.background || ways == 0, "topic ", t,
            " has a start, so it cannot also have seeds or an anchor, or be frozen");
    require(guide.start_share >= 0 && guide.start_share <= 1, "start_share must be from 0 to 1, got ",
            guide.start_share);
    require(guide.seed_strength >= 0 && guide.seed_strength <= 1, "seed_strength must be from 0 to 1, got ",
            guide.seed_strength);
    require(guide.name.empty() || std::ranges::count(guides, guide.name, &TopicGuide::name) == 1,
            "two topics are named ", excerpt(guide.name));
  }
}

/// The guides in a corpus's word ids.
class Guidance {
 public:
  struct Frozen {
    Index topic;
    Eigen::VectorXd phi;
  };

  struct Started {
    Index topic;
    Eigen::VectorXd phi;
    double share;
  };

  Guidance(const std::vector<TopicGuide>& guides, Index all_topics, const Vocabulary& vocabulary, Index words)
      : topics(to_size(all_topics)) {
    for (Index t = 0; t < std::ssize(guides); ++t) {
      const TopicGuide& guide = at(guides, t);
      at(topics, t) = {guide.name, !guide.frozen_phi.empty(), guide.background};
      if (!guide.start_phi.empty()) {
        add_started(guide, t, vocabulary, words);
      }
      if (guide.background) {
        background.push_back(t);
      } else if (!guide.frozen_phi.empty()) {
        frozen.push_back({t, frozen_column(guide, t, vocabulary, words)});
      } else if (!guide.seeds.empty()) {
        seeds.push_back({t, words_of_seeds(guide.seeds, vocabulary, words), guide.seed_strength});
        require_seed_found(seeds.back().words, title(guide, t), guide.seeds, vocabulary);
      }
    }
    require(!started.empty() ||
                std::ranges::all_of(guides, [](const TopicGuide& guide) { return guide.start_phi.empty(); }),
            "the topics to start from have none of the corpus's words");
  }

  /// `given` is in the guide's words. Errors say that the topic `is_so` with it.
  static Eigen::VectorXd column_of(const TopicGuide& guide, const std::vector<double>& given, const std::string& is_so,
                                   const Vocabulary& vocabulary, Index words) {
    const Index size = std::ssize(given);
    const bool by_spelling = !guide.vocabulary.empty() && !vocabulary.empty();
    const bool by_input_id = guide.vocabulary.input_words() || vocabulary.input_words();
    require(by_spelling || by_input_id || size == words, is_so, " with ", size, " probabilities for ", words,
            " words; words are matched by position unless both sides have a vocabulary");
    require_size(guide.vocabulary, size, is_so + " with", "probabilities");
    const std::vector<Index> ids = ids_between(guide.vocabulary, size, vocabulary, words).value_or(ids_in({0, size}));
    Eigen::VectorXd phi = Eigen::VectorXd::Zero(words);
    for (std::size_t w = 0; w < ids.size(); ++w) {
      require_non_negative(guide.start_phi.empty() ? "a frozen probability" : "a starting probability", given[w]);
      if (ids[w] >= 0) {
        phi[ids[w]] += given[w];
      }
    }
    return phi;
  }

  std::vector<TopicInfo> topics;
  std::vector<Seeds> seeds;
  std::vector<Frozen> frozen;
  std::vector<Index> background;
  std::vector<Started> started;

 private:
  static std::string title(const TopicGuide& guide, Index topic) {
    return guide.name.empty() ? concat("topic ", topic) : "the topic " + excerpt(guide.name);
  }

  static Eigen::VectorXd frozen_column(const TopicGuide& guide, Index topic, const Vocabulary& vocabulary,
                                       Index words) {
    Eigen::VectorXd phi = column_of(guide, guide.frozen_phi, title(guide, topic) + " is frozen", vocabulary, words);
    require(phi.sum() > 0, title(guide, topic), " is frozen, but has none of the corpus's words");
    return phi;
  }

  /// A sparse topic whose words are all gone starts as a free one does.
  void add_started(const TopicGuide& guide, Index topic, const Vocabulary& vocabulary, Index words) {
    Eigen::VectorXd phi = column_of(guide, guide.start_phi, title(guide, topic) + " starts", vocabulary, words);
    if (phi.sum() > 0) {
      started.push_back({topic, std::move(phi), guide.start_share});
    }
  }
};

/// Makes the hidden guides the last topics of the fit, and returns how many there are. What is left of a topic without
/// most of its words could be a real subject.
inline Index append_hidden(FitOptions& options, const Vocabulary& vocabulary, Index words) {
  Index hidden = 0;
  for (TopicGuide guide : options.hidden_guides) {
    guide.name.clear();
    const double kept = Guidance::column_of(guide, guide.frozen_phi, "a topic is hidden", vocabulary, words).sum();
    if (2 * kept > std::accumulate(guide.frozen_phi.begin(), guide.frozen_phi.end(), 0.0)) {
      options.guides.resize(to_size(options.topics++));
      options.guides.push_back(std::move(guide));
      ++hidden;
    }
  }
  return hidden;
}

}  // namespace kedge::detail
