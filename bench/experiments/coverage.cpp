// How often the intervals of effects hold the truth, and how often noise gives a finding.

#include "experiments.hpp"
#include "support/planted_effects.hpp"

namespace kedge::experiments {
namespace {

std::string percent(double part) { return fixed(100 * part, 1); }

void print_coverage(const std::string& name, test::PlantedEffects planted) {
  constexpr int trials = 100;
  planted.groups = std::clamp<Index>(planted.least_documents / planted.group_size, 2, 20);
  const test::Coverage apart = planted.coverage(trials);
  planted.groups_differ = false;
  const test::Coverage alike = planted.coverage(trials);
  print_row(name, planted.length, planted.alpha, planted.group_size, percent(apart.shares), percent(apart.differences),
            fixed(apart.size, 2), percent(1 - alike.differences), fixed(100 * alike.findings, 0));
}

}  // namespace

void coverage_of_effects(const Data& /*data*/) {
  print_header("Topics", "Tokens", "Alpha", "Group", "Shares covered", "Differences covered", "Size", "False positives",
               "Pages with a false finding");
  for (const auto& [length, alpha] : {std::pair{10, 0.05}, {10, 1}, {15, 0.4}, {200, 0.05}, {200, 1}}) {
    for (const Index size : {3, 30, 5000}) {
      print_coverage("Distinct", {.length = length, .alpha = alpha, .group_size = size});
    }
  }
  for (const Index size : {3, 10, 100, 5000}) {
    print_coverage("One is rare", {.length = 30, .alpha = 0.1, .group_size = size, .has_rare_topic = true});
    print_coverage("Overlapping", {.length = 30, .alpha = 0.1, .group_size = size, .concentration = 0.3});
    print_coverage("One a document", {.length = 10, .group_size = size, .concentration = 0.1, .has_one_topic = true});
  }
  print_coverage("Overlapping", {.length = 10, .alpha = 1, .group_size = 1000, .concentration = 0.3});
  print_coverage("One is reworded", {.length = 50, .group_size = 5000, .concentration = 0.1, .rewording = 0.5});
}

void effects_of_random_columns(const Data& data) {
  constexpr int trials = 100;
  print_header("Corpus", "Groups", "Group", "False positives", "Pages with a false finding");
  for (const char* name : {"googlenews", "kos"}) {
    const Corpus<> corpus = data.corpus(name);
    const Model<> model = fit(corpus, {.topics = 20});
    detail::Random random(1);
    for (const auto& [groups, size] :
         {std::pair<Index, Index>{2, 3}, {2, 10}, {2, 30}, {50, 10}, {50, 60}, {2, 1500}}) {
      double positives = 0;
      double pages = 0;
      for (int trial = 0; trial < trials; ++trial) {
        std::vector<Index> rows = random.permutation(corpus.documents());
        rows.resize(detail::to_size(groups * size));
        const Column column = test::column_from("g", groups * size, [n = groups](Index d) { return d % n; });
        const Effects found = effects(model, with_metadata(select_documents(corpus, rows), {column}), {.by = "g"});
        pages += found.findings.empty() ? 0 : 1;
        for (const std::vector<double>& p_values : found.p_values) {
          positives += static_cast<double>(std::ranges::count_if(p_values, [](double p) { return p < 0.05; }));
        }
      }
      print_row(name, groups, size, percent(positives / static_cast<double>(trials * groups * model.topics())),
                fixed(100 * pages / trials, 0));
    }
  }
}

}  // namespace kedge::experiments
