#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

#include "kedge/core/leaders.hpp"
#include "kedge/metadata/labels.hpp"
#include "kedge/model/hierarchy.hpp"
#include "kedge/model/planning.hpp"

namespace kedge {
namespace detail {

template <Real Scalar>
class Adviser {
 public:
  Adviser(Model<Scalar> level, const Corpus<Scalar>& corpus, const CategoryAdviceOptions& options)
      : level_(std::move(level)),
        options_(options),
        counts_(align(corpus, level_.vocabulary(), level_.words()).counts),
        labels_(labels_among(corpus.info())),
        probabilities_(level_.transform(counts_, {.execution = options.execution})),
        seeded_by_(categories_by_seed(*shared_parts_of(level_))) {}

  [[nodiscard]] std::vector<std::vector<std::string>> further_seeds() const {
    Matrix<double> holders = Matrix<double>::Zero(level_.words(), level_.topics());
    Matrix<double> unseeded = holders;
    std::vector<double> totals(to_size(level_.words()));
    for (Index d = 0; d < counts_.documents(); ++d) {
      const Index c = at(labels_, d) >= 0 ? at(labels_, d) : likeliest(probabilities_, d);
      const bool has_seed = has_seed_of(d, c);
      for (const Index word : counts_.document(d).words) {
        ++at(totals, word);
        ++holders(word, c);
        unseeded(word, c) += has_seed ? 0 : 1;
      }
    }
    std::vector<std::vector<std::string>> found(to_size(level_.topics()));
    for (Index c = 0; c < level_.topics(); ++c) {
      // Most of the way from the category's share, which any word has, to all.
      const double least_precision = std::lerp(at(level_.report().topic_shares, c), 1.0, 0.7);
      Leaders leaders(to_size(options_.seeds));
      for (Index w = 0; w < level_.words() && !takes_the_rest(at(level_.topic_info(), c)); ++w) {
        const double precision = holders(w, c) / (at(totals, w) + 1);
        if (precision >= least_precision && unseeded(w, c) >= least_documents && level_.phi()(w, c) > 0 &&
            !seeded_by_.contains(w)) {
          leaders.offer(w, unseeded(w, c) * (precision - least_precision));
        }
      }
      for (const Index w : leaders.ids()) {
        at(found, c).push_back(level_.vocabulary().label(w));
      }
    }
    return found;
  }

  /// Each document that holds a seed is coded once more without that word.
  [[nodiscard]] std::vector<MisleadingSeed> misleading_seeds() const {
    CountsBuilder<Scalar> builder(level_.words());
    std::vector<std::pair<Index, Index>> holdings;
    for (Index d = 0; d < counts_.documents(); ++d) {
      const Document<Scalar> document = counts_.document(d);
      for (const Index seed : document.words) {
        if (seeded_by_.contains(seed) && (document.size() > 1 || at(labels_, d) >= 0)) {
          for (Index i = 0; i < document.size(); ++i) {
            builder.add(at(document.words, i), at(document.words, i) == seed ? 0 : at(document.counts, i));
          }
          builder.end_document();
          holdings.emplace_back(seed, d);
        }
      }
    }
    const Matrix<Scalar> without = level_.transform(std::move(builder).finish(), {.execution = options_.execution});
    std::map<Index, std::vector<double>> tallies;
    for (Index row = 0; row < without.rows(); ++row) {
      const auto [seed, d] = at(holdings, row);
      std::vector<double>& tally = tallies.try_emplace(seed, to_size(level_.topics())).first->second;
      ++at(tally, at(labels_, d) >= 0 ? at(labels_, d) : likeliest(without, row));
    }
    std::vector<MisleadingSeed> found;
    for (const auto& [seed, tally] : tallies) {
      for (const Index c : seeded_by_.at(seed)) {
        judge(seed, c, tally, found);
      }
    }
    return found;
  }

  /// A very short document is in doubt for want of words, and its label would teach little.
  [[nodiscard]] std::vector<Index> worth_labelling() const {
    constexpr auto sure = static_cast<Scalar>(0.9);
    const double usual_size = static_cast<double>(counts_.nonzeros()) / static_cast<double>(counts_.documents());
    std::vector<Leaders> of_each(to_size(level_.topics()), Leaders(to_size(options_.documents)));
    for (Index d = 0; d < counts_.documents(); ++d) {
      const Index c = likeliest(probabilities_, d);
      const double size = std::min(1.0, static_cast<double>(counts_.document(d).size()) / usual_size);
      if (at(labels_, d) < 0 && size > 0 && probabilities_(d, c) < sure) {
        at(of_each, c).offer(d, size * (1 - static_cast<double>(probabilities_(d, c))));
      }
    }
    std::vector<std::vector<Index>> lists(of_each.size());
    std::ranges::transform(of_each, lists.begin(), [](const Leaders& leaders) { return leaders.ids(); });
    std::vector<Index> found;
    for (Index turn = 0; turn < options_.documents; ++turn) {
      for (const std::vector<Index>& list : lists) {
        if (turn < std::ssize(list) && std::ssize(found) < options_.documents) {
          found.push_back(at(list, turn));
        }
      }
    }
    return found;
  }

  /// `topics` is the level under the categories. A sample of the documents and a few steps of inference are enough.
  [[nodiscard]] std::vector<StrayTopic> stray_topics(const Model<Scalar>& topics) const {
    constexpr Index sample_size = 10'000;
    constexpr double usual_part = 0.35;
    std::vector<Index> rows;
    for (Index d = 0; d < counts_.documents(); d += counts_.documents() / sample_size + 1) {
      rows.push_back(d);
    }
    Inference quick = topics.inference();
    quick.steps = std::min(quick.steps, 4);
    quick.covariates = {};
    const Matrix<Scalar> theta =
        topics.with_inference(quick).transform(select(counts_, rows), {.execution = options_.execution});
    const std::vector<Index> parents = main_parents(topics);
    std::vector<double> documents(parents.size());
    std::vector<double> seeded(parents.size());
    for (Index i = 0; i < theta.rows(); ++i) {
      const Index t = likeliest(theta, i);
      const Index d = at(rows, i);
      if (at(parents, t) == likeliest(probabilities_, d) && counts_.document(d).size() > 0) {
        ++at(documents, t);
        at(seeded, t) += has_seed_of(d, at(parents, t)) ? 1 : 0;
      }
    }
    std::vector<StrayTopic> found;
    for (Index t = 0; t < topics.topics(); ++t) {
      const double expected = usual_part * at(documents, t) * usual_share(at(parents, t), parents, seeded, documents);
      if (at(seeded, t) < expected && expected >= least_documents &&
          !takes_the_rest(at(level_.topic_info(), at(parents, t)))) {
        found.push_back({t, at(parents, t), at(seeded, t) / at(documents, t)});
      }
    }
    return found;
  }

 private:
  static constexpr double least_documents = 3;

  /// A label that is no category counts as none.
  [[nodiscard]] std::vector<Index> labels_among(const DocumentInfo& info) const {
    const Metadata columns = with_label_column(info);
    const std::string& name = level_.report().label_column;
    if (name.empty() || columns_called(columns, name).empty()) {
      return std::vector<Index>(to_size(counts_.documents()), -1);
    }
    std::vector<Index> labels = labels_of(column_named(columns, name), level_.topic_info()).of_row;
    std::ranges::replace_if(labels, [&](Index label) { return label >= level_.topics(); }, -1);
    return labels;
  }

  [[nodiscard]] bool is_seed_of(Index word, Index c) const {
    const auto seeded = seeded_by_.find(word);
    return seeded != seeded_by_.end() && std::ranges::count(seeded->second, c) > 0;
  }

  [[nodiscard]] bool has_seed_of(Index d, Index c) const {
    return std::ranges::any_of(counts_.document(d).words, [&](Index word) { return is_seed_of(word, c); });
  }

  /// The share of documents with a seed, in the topic of a typical such document of the category.
  static double usual_share(Index c, const std::vector<Index>& parents, const std::vector<double>& seeded,
                            const std::vector<double>& documents) {
    double weighted = 0;
    double total = 0;
    for (std::size_t t = 0; t < parents.size(); ++t) {
      if (parents[t] == c && seeded[t] > 0) {
        weighted += seeded[t] * seeded[t] / documents[t];
        total += seeded[t];
      }
    }
    return weighted / std::max(total, 1.0);
  }

  /// A seed misleads if a rival has clearly more of its documents, and not merely for being larger.
  void judge(Index seed, Index c, const std::vector<double>& tally, std::vector<MisleadingSeed>& found) const {
    constexpr double helpful_lift = 2;
    const double documents = std::accumulate(tally.begin(), tally.end(), 0.0);
    const Index rival = std::ranges::max_element(tally) - tally.begin();
    const double own = at(tally, c);
    const double most = at(tally, rival);
    const std::vector<double>& shares = level_.report().topic_shares;
    if (most - own > 2 * std::sqrt(most + own) && own * at(shares, rival) <= helpful_lift * most * at(shares, c)) {
      found.push_back(
          {level_.vocabulary().label(seed), c, rival, std::lround(documents), own / documents, most / documents});
    }
  }

  Model<Scalar> level_;
  const CategoryAdviceOptions& options_;
  Counts<Scalar> counts_;
  std::vector<Index> labels_;
  Matrix<Scalar> probabilities_;
  std::unordered_map<Index, std::vector<Index>> seeded_by_;
};

}  // namespace detail

template <Real Scalar>
CategoryAdvice category_advice(const Model<Scalar>& model, const AnyDocuments<Scalar>& documents,
                               const CategoryAdviceOptions& options) {
  detail::require_at_least("seeds", options.seeds, 0);
  detail::require_at_least("documents", options.documents, 0);
  const detail::Adviser<Scalar> adviser(detail::categories_of(model), documents, options);
  return {adviser.further_seeds(), adviser.misleading_seeds(), adviser.worth_labelling(),
          model.levels() > 1 ? adviser.stray_topics(model.level(1)) : std::vector<StrayTopic>()};
}

}  // namespace kedge
