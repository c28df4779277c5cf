// Repeats the published experiments on anchor words and ARTM, and puts the default algorithm to the test.

#include <algorithm>
#include <array>

#include "experiments.hpp"

int main(int argc, char** argv) try {
  using namespace kedge::experiments;
  struct Experiment {
    std::string_view name;
    void (*run)(const Data&);
  };
  // The first reports peak memory, so nothing may run before it.
  constexpr std::array all{Experiment{"kl", kl_at_size},
                           Experiment{"recovery", recovery_error},
                           Experiment{"rectification", rectification},
                           Experiment{"m-steps", m_steps},
                           Experiment{"uniqueness", uniqueness_and_sparsing},
                           Experiment{"obd", obd_pruning},
                           Experiment{"thetaless", one_pass_classification},
                           Experiment{"fast", fast_steps},
                           Experiment{"labels", label_prediction},
                           Experiment{"cliffs", without_cliffs},
                           Experiment{"strength", at_working_strength},
                           Experiment{"priors", grid_of_priors},
                           Experiment{"switches", across_switches},
                           Experiment{"sizes", chosen_sizes},
                           Experiment{"shortlist", inference_by_shortlist},
                           Experiment{"levels", hierarchy_against_flat},
                           Experiment{"segments", glued_documents},
                           Experiment{"coverage", coverage_of_effects},
                           Experiment{"noise", effects_of_random_columns}};
  const std::vector<std::string_view> names(argv + std::min(argc, 2), argv + argc);
  const auto is_known = [&](std::string_view name) { return std::ranges::count(all, name, &Experiment::name) > 0; };
  if (argc < 2 || !std::ranges::all_of(names, is_known)) {
    std::cerr << "usage: kedge-experiments CORPORA_FOLDER";
    for (const Experiment& experiment : all) {
      std::cerr << " [" << experiment.name << ']';
    }
    std::cerr << '\n';
    return 2;
  }
  for (const Experiment& experiment : all) {
    if (names.empty() || std::ranges::count(names, experiment.name) > 0) {
      std::cout << "\n### " << experiment.name << "\n\n";
      experiment.run(Data(argv[1]));
    }
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
