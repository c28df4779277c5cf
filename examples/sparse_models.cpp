// Start with too many topics and let a scheduled regularizer drop them. Then prune Phi, which makes the model unique.

#include <kedge/kedge.hpp>

#include <iostream>

int main() {
  const auto counts = kedge::sample_corpus(kedge::plant_topics({.words = 200, .topics = 4}), {.documents = 600}).counts;

  kedge::Artm selecting(counts, kedge::random_phi(200, 12), {.inner_steps = 2}, kedge::SmoothPhi{.tau = 0.01},
                        kedge::Scheduled(kedge::TopicSelection{.tau = 0.5}, kedge::ramp(20, 40)));
  selecting.run(200);
  const auto selected = selecting.model().without_unused_topics();
  std::cout << "4 topics planted, 12 fitted, " << selected.topics() << " kept\n";

  kedge::Artm em(counts, selected.phi());
  const auto show = [&](const char* name) {
    std::cout << name << ": perplexity " << em.history().back().perplexity << ", zeros in Phi "
              << kedge::sparsity(em.phi()) << ", unique " << std::boolalpha
              << kedge::uniqueness(em.phi(), em.theta()).is_unique << '\n';
  };
  em.run(10);
  show("before pruning");
  em.prune({.passes = 5});
  show("after pruning");
}
