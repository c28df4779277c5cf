#pragma once

// What a fit with categories does before it trains: it codes the documents, and finds topics within each category.

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "kedge/fit/categories/level.hpp"
#include "kedge/fit/start/start.hpp"

namespace kedge::detail {

template <Real Scalar>
class CategoryStart {
 public:
  /// Makes an ordinary fit.
  using Fit = FunctionRef<Model<Scalar>(const Collection<Scalar>&, const FitOptions&)>;

  CategoryStart(const Collection<Scalar>& corpus, const FitOptions& options, Fit fit)
      : corpus_(corpus), options_(options), fit_(fit), codebook_(corpus, options) {
    std::vector<Counts<Scalar>> blocks;
    corpus.for_each_counts([&](const Counts<Scalar>& block) { blocks.push_back(block); });
    counts_ = blocks.size() == 1 ? blocks.front() : CountsBuilder<Scalar>::stack(blocks);
  }

  /// Returns the level of the categories, and the topics to start from under it.
  std::pair<Model<Scalar>, FoundTopics<Scalar>> run() && {
    const CodingTexts<Scalar> texts(counts_, codebook_, free_topics(), options_.execution);
    const CategoryLearning<Scalar> learned(texts, codebook_, options_.execution);
    const std::vector<Index> categories = learned.final_categories();
    std::vector<std::vector<Index>> members(codebook_.categories.size());
    for (Index d = 0; d < std::ssize(categories); ++d) {
      if (at(categories, d) >= 0) {
        at(members, at(categories, d)).push_back(d);
      }
    }
    return {category_level(corpus_, codebook_, learned, categories, options_.categories_from), topics_within(members)};
  }

 private:
  /// The topics that so many documents need. It grows as their root, since a subject gains detail slowly.
  static double needed_topics(double documents) { return std::sqrt(documents) / 5; }

  /// These fits only prepare the real one, so they need not settle.
  [[nodiscard]] FitOptions plain_options(Index topics) const {
    constexpr int passes = 6;
    return {.topics = topics, .passes = passes, .seed = options_.seed, .execution = options_.execution};
  }

  /// About twice as many as the categories will have, so that few straddle two. A large corpus lends them a sample.
  [[nodiscard]] Model<Scalar> free_topics() const {
    constexpr Index most_topics = 128;
    constexpr Index least_documents_a_topic = 20;
    constexpr double most_nonzeros = 1e6;
    constexpr Index line = PaddedMatrix<float>::line;
    const Census& census = corpus_.census();
    const Index documents = census.documents - census.empty_documents;
    const double needed = 2 * needed_topics(static_cast<double>(documents * std::max<Index>(codebook_.size(), 4)));
    const Index topics =
        std::min({(std::lround(needed) / line + 1) * line, most_topics, documents / least_documents_a_topic + 1});
    const double share = most_nonzeros / static_cast<double>(census.nonzeros);
    return fit_(share < 1 ? sample_of(corpus_, share, options_.seed) : corpus_, plain_options(topics));
  }

  /// Every category that has documents gets a topic. Each further one goes to the category that needs it most.
  [[nodiscard]] std::vector<Index> topics_of_each(const std::vector<std::vector<Index>>& members) const {
    constexpr double most_in_all = 200;
    const double most =
        options_.topics > 0 ? 1 : std::clamp(most_in_all / static_cast<double>(members.size()), 1.0, 20.0);
    std::vector<Index> sizes;
    std::vector<double> needs;
    for (const std::vector<Index>& own : members) {
      needs.push_back(needed_topics(static_cast<double>(own.size())));
      sizes.push_back(own.empty() ? 0 : std::lround(std::clamp(needs.back(), 1.0, most)));
    }
    const Index least = std::accumulate(sizes.begin(), sizes.end(), Index{0});
    require(options_.topics == 0 || options_.topics >= least, "the documents fall into ", least,
            " categories, so `topics` must be at least that, or be left out; got ", options_.topics);
    for (Index given = least; given < options_.topics; ++given) {
      const auto lack = [&](Index c) { return at(needs, c) / (static_cast<double>(at(sizes, c)) + 0.5); };
      ++at(sizes, std::ranges::max(ids_in({0, codebook_.size()}), {}, lack));
    }
    return sizes;
  }

  [[nodiscard]] FoundTopics<Scalar> topics_within(const std::vector<std::vector<Index>>& members) const {
    const std::vector<Index> sizes = topics_of_each(members);
    const Index topics = std::accumulate(sizes.begin(), sizes.end(), Index{0});
    FoundTopics<Scalar> found{.psi = Matrix<double>::Zero(topics, codebook_.size())};
    found.recovery.phi.resize(corpus_.words(), topics);
    found.recovery.topic_shares.resize(topics);
    for (Index c = 0, next = 0; c < codebook_.size(); ++c) {
      if (at(sizes, c) == 0) {
        continue;
      }
      const Collection<Scalar> own(select(counts_, at(members, c)), corpus_.vocabulary(), {});
      const Model<Scalar> start = fit_(own, plain_options(at(sizes, c)));
      for (Index t = 0; t < start.topics(); ++t, ++next) {
        for (Index w = 0; w < start.words(); ++w) {
          found.recovery.phi(w, next) = start.phi()(w, t);
        }
        found.psi(next, c) = 1 / static_cast<double>(start.topics());
        found.recovery.topic_shares[next] = found.psi(next, c) * own.census().tokens / corpus_.census().tokens;
      }
    }
    return found;
  }

  const Collection<Scalar>& corpus_;
  const FitOptions& options_;
  Fit fit_;
  Codebook codebook_;
  Counts<Scalar> counts_;
};

}  // namespace kedge::detail
