// What sparsing and decorrelation do to a model, and what they cost in perplexity.

#include <kedge/kedge.hpp>

#include <iomanip>
#include <iostream>
#include <string_view>

int main() {
  // Flat, overlapping topics with no anchors, which leaves the regularizers something to decide.
  const auto planted = kedge::plant_topics({.words = 400, .topics = 8, .concentration = 0.3, .anchor_probability = 0});
  const auto split = kedge::split_documents(kedge::sample_corpus(planted, {.documents = 2000}).counts);

  const auto show = [&](std::string_view name, const auto&... regularizers) {
    const auto model = kedge::fit(split.train, {.topics = 8, .passes = 30}, regularizers...);
    std::cout << std::left << std::setw(15) << name << std::right << std::fixed << std::setprecision(2) << std::setw(11)
              << kedge::perplexity(model, split.test).value << std::setw(11) << kedge::sparsity(model.phi())
              << std::setw(13) << kedge::sparsity(model.transform(split.test)) << std::setw(11)
              << kedge::diversity(model) << '\n';
  };

  std::cout << "                perplexity  Phi zeros  Theta zeros  diversity\n";
  show("defaults");
  show("sparse Phi", kedge::SparsePhi{.tau = 0.5});
  show("sparse Theta", kedge::SparseTheta{.tau = 0.5});
  show("decorrelation", kedge::Decorrelation{.tau = 1e5});
}
