// What a hierarchy costs beside a flat fit of its finest level.

#include <algorithm>

#include "experiments.hpp"
#include "kedge/corpus/split.hpp"
#include "kedge/fit.hpp"
#include "kedge/scores/perplexity.hpp"

namespace kedge::experiments {

void hierarchy_against_flat(const Data& data) {
  const Split<> split = split_documents(data.corpus("20ng"));
  const std::vector<FitOptions> fits{{.topics = 100},
                                     {.topics = 100, .upper_levels = {6, 20}, .parent_weight = 0},
                                     {.topics = 100, .upper_levels = {6, 20}},
                                     {.topics = 100, .upper_levels = {6, 20}, .parent_weight = 1}};
  std::vector<std::vector<double>> seconds(fits.size());
  std::vector<Model<>> models;
  for (int round = 0; round < 5; ++round) {
    models.clear();
    for (FitOptions options : fits) {
      options.execution.threads = 1;
      const Stopwatch stopwatch;
      models.push_back(fit(split.train, options));
      seconds[models.size() - 1].push_back(stopwatch.seconds());
    }
  }
  print_header("Levels", "Parents' weight", "Seconds", "Perplexity", "p(main parent)");
  for (std::size_t i = 0; i < fits.size(); ++i) {
    std::ranges::sort(seconds[i]);
    const bool is_flat = models[i].levels() == 1;
    print_row(is_flat ? "100" : "6, 20, 100", is_flat ? "" : fixed(fits[i].parent_weight, 1), fixed(seconds[i][2], 2),
              fixed(perplexity(models[i], split.test).value, 0),
              is_flat ? "" : fixed(parent_probabilities(models[i]).rowwise().maxCoeff().mean(), 2));
  }
}

}  // namespace kedge::experiments
