#include "sizes.hpp"

#include <optional>
#include <set>

#include "kedge/corpus/split.hpp"
#include "kedge/scores/coherence.hpp"
#include "kedge/scores/diversity.hpp"
#include "kedge/scores/perplexity.hpp"
#include "signals.hpp"

namespace kedge::cli {

SizeTrials try_sizes(const Corpus<>& corpus, const Arguments& arguments,
                     const std::function<Model<>(const Corpus<>&, Index)>& fit_size) {
  const auto split = split_documents(corpus, {.seed = arguments.fit.seed});
  detail::require(split.train.nonzeros() > 0 && std::ranges::max(split.test.lengths()) >= 2,
                  "there are too few documents to hold some out and compare sizes");
  std::vector<Json> table;
  std::optional<Model<>> best;
  double least = 0;
  for (const Index size : std::set(arguments.fit.topics.begin(), arguments.fit.topics.end())) {
    const Model<> model = fit_size(split.train, size);
    const double held_out = perplexity(model, split.test, arguments.execution).value;
    table.push_back({{"topics", size},
                     {"held_out_perplexity", held_out},
                     {"coherence", npmi(model, split.train).mean},
                     {"diversity", diversity(model)}});
    if (!best || held_out < least) {
      best = model;
      least = held_out;
    }
    if (deferred_interrupt() != 0) {
      break;
    }
  }
  return {std::move(table), best.value()};  // NOLINT(bugprone-unchecked-optional-access): there is a size
}

}  // namespace kedge::cli
