#include "experiments.hpp"
#include "kedge/artm/artm.hpp"
#include "kedge/artm/random_start.hpp"
#include "kedge/regularizers/prior.hpp"

namespace kedge::experiments {

void fast_steps(const Data& data) {
  const Corpus<> corpus = data.corpus("20ng");
  constexpr double target = 1550;
  constexpr int most_passes = 150;
  const auto race = [&](const char* name, ArtmOptions options) {
    options.execution.threads = 1;
    std::vector<PassReport> history;
    double best_seconds = std::numeric_limits<double>::infinity();
    for (int repeat = 0; repeat < 3; ++repeat) {
      Artm em(corpus, random_phi(corpus.words(), 100), options, SmoothPhi{0.01});
      const Stopwatch stopwatch;
      em.run(most_passes, [&](const PassReport& pass) { return pass.perplexity <= target ? Stop : Continue; });
      best_seconds = std::min(best_seconds, stopwatch.seconds());
      history = em.history();
    }
    const double reached = history.back().perplexity;
    print_row(name, history.size(),
              reached <= target ? fixed(best_seconds, 2) : detail::concat("stuck at ", fixed(reached, 0)));
  };

  print_header("Schedule", "Passes", detail::concat("Seconds to a training perplexity of ", target));
  race("1 inner step", {});
  race("the first 2 passes fast", {.fast_passes = 2});
  race("the first 5 passes fast", {.fast_passes = 5});
  race("10 inner steps, Theta reset", {.inner_steps = 10, .reset_theta = true});
  race("the first 5 steps fast", {.inner_steps = 10, .reset_theta = true, .fast_steps = 5});
  race("the first 8 steps fast", {.inner_steps = 10, .reset_theta = true, .fast_steps = 8});
}

}  // namespace kedge::experiments
