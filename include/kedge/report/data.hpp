#pragma once

// What the report shows, chosen so that its size grows with K + V and not with K * V.

#include <algorithm>
#include <cmath>
#include <functional>
#include <iterator>
#include <limits>
#include <vector>

#include "kedge/core/leaders.hpp"
#include "kedge/core/ranking.hpp"
#include "kedge/model/main_modality.hpp"
#include "kedge/model/shown_words.hpp"
#include "kedge/report/groups.hpp"
#include "kedge/report/map.hpp"
#include "kedge/report/tree.hpp"
#include "kedge/scores/coherence.hpp"
#include "kedge/scores/topic_shares.hpp"
#include "kedge/scores/typical_documents.hpp"

namespace kedge::detail {

inline constexpr Index report_words = 20;
/// The slider goes from 0 to 1 in this many steps.
inline constexpr Index relevance_steps = 10;

struct ReportDocument {
  Index id = 0;
  /// p(topic | document).
  double share = 0;
  double tokens = 0;
  /// The words that tie it to the topic most.
  std::vector<Index> words{};
  /// Under each effect, as in `ReportGroups`.
  std::vector<Index> levels{};
};

struct ReportTopic {
  std::string name{};
  /// The most relevant words at each step of the slider.
  std::vector<std::vector<Index>> rankings{};
  /// All the words of the rankings by ascending id, and p(word | topic) for each.
  std::vector<Index> words{};
  std::vector<double> probabilities{};
  std::vector<ReportDocument> documents{};
};

struct ReportWord {
  Index id = 0;
  /// p(word) under the model.
  double probability = 0;
  /// Its main topics, and p(topic | word) for each.
  std::vector<Index> topics{};
  std::vector<double> shares{};
};

struct ReportData {
  Index documents = 0;
  Index vocabulary_size = 0;
  double tokens = 0;
  double unknown_tokens = 0;
  std::vector<double> shares{};
  Eigen::VectorXd coherence{};
  Matrix<double> map{};
  std::vector<ReportTopic> topics{};
  /// By ascending id.
  std::vector<ReportWord> words{};
  ReportTree tree{};
  /// Whether the page's topics are categories. They are then the top of the tree, and otherwise its leaves.
  bool has_categories = false;
  /// The other fits, and whether each topic comes back in them. That is empty if there are none.
  Index refits = 0;
  std::vector<bool> is_firm{};
};

/// Ranks by relevance, lambda ln p(w|t) + (1 - lambda) ln(p(w|t) / p(w)). Where the slider starts, the words are
/// those that are `shown` everywhere else.
inline ReportTopic rank_words(const Eigen::VectorXd& topic, const Eigen::VectorXd& log_overall,
                              const std::vector<TopWord>& shown) {
  constexpr double lowest = -std::numeric_limits<double>::infinity();
  const Eigen::VectorXd logs = topic.unaryExpr([](double p) { return p > 0 ? std::log(p) : lowest; });
  ReportTopic ranked;
  std::vector<Index> best;
  for (Index step = 0; step <= relevance_steps; ++step) {
    // At 0 all the words that only this topic has would tie. Just above it, the likelier ones win.
    const double lambda = std::max(1e-6, static_cast<double>(step) / relevance_steps);
    const auto relevance = [&](Index w) { return logs[w] - (1 - lambda) * log_overall[w]; };
    // Few words can beat the worst of those that led at the step before.
    const double floor =
        std::ssize(best) < report_words ? lowest : relevance(std::ranges::min(best, {}, relevance)) - 1e-9;
    Leaders leaders(to_size(report_words), floor);
    for (Index w = 0; w < topic.size(); ++w) {
      if (topic[w] > 0) {
        leaders.offer(w, relevance(w));
      }
    }
    best = ranked.rankings.emplace_back(leaders.ids());
  }
  std::vector<Index>& usual = at(ranked.rankings, std::lround(usual_relevance * relevance_steps));
  usual.resize(shown.size());
  std::ranges::transform(shown, usual.begin(), &TopWord::id);
  for (const std::vector<Index>& ranking : ranked.rankings) {
    ranked.words.insert(ranked.words.end(), ranking.begin(), ranking.end());
  }
  sort_distinct(ranked.words);
  for (const Index w : ranked.words) {
    ranked.probabilities.push_back(topic[w]);
  }
  return ranked;
}

/// The most typical, and one from each group where the topic is strongest if they have none.
template <Real Scalar>
std::vector<Index> documents_to_show(const Corpus<Scalar>& corpus, const Eigen::VectorXd& shares, Index topic,
                                     const std::vector<ReportGroups>& groups) {
  constexpr Index shown = 8;
  std::vector<Index> rows = typical_documents(shares, corpus, 0, shown);
  // Where few documents differ, the list would fill up with some that are about something else.
  const double least = rows.empty() ? 0 : shares[rows.front()] / 4;
  std::erase_if(rows, [&](Index d) { return shares[d] < least; });
  for (const ReportGroups& each : groups) {
    if (std::ranges::none_of(rows, [&](Index d) { return each.is_where_strongest(topic, d); })) {
      std::ranges::copy(typical_documents(each.where_strongest(topic, shares), corpus, 0, 1), std::back_inserter(rows));
    }
  }
  return rows;
}

/// The documents of `typical` that have a word of the topic. Any other has only the prior to show.
template <Real Scalar>
std::vector<ReportDocument> shown_documents(const Counts<Scalar>& counts, const std::vector<Index>& typical,
                                            const Eigen::VectorXd& shares, const Eigen::VectorXd& topic,
                                            const Eigen::VectorXd& log_overall) {
  constexpr std::size_t words_shown = 6;
  std::vector<ReportDocument> documents;
  for (const Index d : typical) {
    const Document<Scalar> document = counts.document(d);
    Leaders words(words_shown);
    for (Index i = 0; i < document.size(); ++i) {
      if (const Index w = at(document.words, i); topic[w] > 0) {
        words.offer(w, static_cast<double>(at(document.counts, i)) * (std::log(topic[w]) - log_overall[w]));
      }
    }
    if (!words.ids().empty()) {
      documents.push_back({d, shares[d], document.tokens(), words.ids()});
    }
  }
  return documents;
}

/// The words that the page shows, and the likeliest others for its search.
inline std::vector<ReportWord> listed_words(const std::vector<ReportTopic>& topics, const Eigen::VectorXd& overall) {
  constexpr Index searchable = 50'000;
  std::vector<Index> ids = top_rows<double>(overall, 0, searchable);
  for (const ReportTopic& topic : topics) {
    ids.insert(ids.end(), topic.words.begin(), topic.words.end());
    for (const ReportDocument& document : topic.documents) {
      ids.insert(ids.end(), document.words.begin(), document.words.end());
    }
  }
  sort_distinct(ids);
  std::vector<ReportWord> words;
  words.reserve(ids.size());
  for (const Index id : ids) {
    words.push_back({.id = id, .probability = overall[id]});
  }
  return words;
}

/// `joint` is p(word, topic) for each topic.
inline void find_main_topics(ReportWord& word, const Eigen::VectorXd& joint) {
  constexpr std::size_t shown = 6;
  const double least = joint.maxCoeff() / 20;
  Leaders leaders(shown);
  for (Index t = 0; t < joint.size(); ++t) {
    if (joint[t] > least) {
      leaders.offer(t, joint[t]);
    }
  }
  word.topics = leaders.ids();
  for (const Index t : word.topics) {
    word.shares.push_back(joint[t] / word.probability);
  }
}

/// Gives each document its share by `transform`.
template <Real Scalar>
void find_exact_shares(const Model<Scalar>& model, const Corpus<Scalar>& corpus, const Execution& execution,
                       std::vector<ReportTopic>& topics) {
  std::vector<Index> rows(to_size(corpus.documents()), -1);
  for (const ReportTopic& topic : topics) {
    for (const ReportDocument& document : topic.documents) {
      at(rows, document.id) = document.id;
    }
  }
  const Matrix<Scalar> theta =
      model.transform(Corpus<Scalar>(select<Scalar>(corpus, rows), {}, corpus.info()), {.execution = execution});
  for (Index t = 0; t < std::ssize(topics); ++t) {
    for (ReportDocument& document : at(topics, t).documents) {
      document.share = static_cast<double>(theta(document.id, t));
    }
  }
}

/// Documents are chosen by `theta`, which may be rough, and may have further columns.
template <Real Scalar>
ReportData report_data(const MainModality<Scalar>& main, const Matrix<Scalar>& theta, const Execution& requested,
                       const DocumentInfo& info = {}, const std::vector<ReportGroups>& groups = {}) {
  const Execution execution = resolve(requested);
  const Model<Scalar>& model = main.model;
  const AlignedCounts<Scalar>& aligned = main.documents;
  const Counts<Scalar>& counts = aligned.counts;
  require(counts.nonzeros() > 0, "the documents hold none of the model's words");
  const Matrix<Scalar>& phi = model.phi();
  const Corpus<Scalar> passages(counts, {}, {.sources = info.sources, .metadata = info.metadata});
  // A topic has one share wherever it is shown, whichever documents are at hand.
  const std::vector<double>& own_shares = model.report().topic_shares;
  ReportData data{.documents = counts.documents(),
                  .vocabulary_size = model.words(),
                  .tokens = counts.tokens(),
                  .unknown_tokens = aligned.unknown_tokens,
                  .shares = own_shares.empty()
                                ? topic_shares(model.transform(passages, {.execution = execution}), counts)
                                : own_shares,
                  .coherence = npmi(model, counts).by_topic,
                  .map = topic_map(execution, phi),
                  .topics = std::vector<ReportTopic>(to_size(model.topics()))};

  // The words of a topic that these documents lack still need p(w) > 0.
  const Eigen::VectorXd weights =
      RowView<const double>(data.shares.data(), std::ssize(data.shares)).max(1e-12).transpose();
  const auto joint = [&](Index w) -> Eigen::VectorXd {
    return phi.row(w).transpose().template cast<double>().cwiseProduct(weights);
  };
  Eigen::VectorXd overall(model.words());
  Eigen::VectorXd log_overall(model.words());
  for (Index w = 0; w < model.words(); ++w) {
    overall[w] = joint(w).sum();
    log_overall[w] = std::log(overall[w]);
  }
  const std::vector<std::vector<TopWord>> shown = shown_words(model, report_words);
  // By strips, as a whole column of Theta would miss the cache at every row.
  Matrix<Scalar> by_topic(model.topics(), theta.rows());
  for (Index first = 0; first < theta.rows(); first += 64) {
    const Index rows = std::min<Index>(64, theta.rows() - first);
    by_topic.middleCols(first, rows) = theta.block(first, 0, rows, model.topics()).transpose();
  }

  parallel_for(execution, model.topics(), [&](Index t) {
    const Eigen::VectorXd topic = phi.col(t).template cast<double>();
    at(data.topics, t) = rank_words(topic, log_overall, at(shown, t));
    at(data.topics, t).name = at(model.topic_info(), t).name;
    const Eigen::VectorXd shares = by_topic.row(t).transpose().template cast<double>();
    at(data.topics, t).documents =
        shown_documents(counts, documents_to_show(passages, shares, t, groups), shares, topic, log_overall);
    for (ReportDocument& document : at(data.topics, t).documents) {
      for (const ReportGroups& each : groups) {
        document.levels.push_back(at(each.level_of, document.id));
      }
    }
  });
  find_exact_shares(model, passages, execution, data.topics);
  data.words = listed_words(data.topics, overall);
  for (ReportWord& word : data.words) {
    find_main_topics(word, joint(word.id));
  }
  return data;
}

}  // namespace kedge::detail
