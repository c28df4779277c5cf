// Regularizers that shape the topics' words: a set number of them, pairs of them, and other ones than a model has.

#include <kedge/kedge.hpp>

#include <iomanip>
#include <iostream>
#include <string_view>

int main() {
  // Short documents of 12 topics, of which a model has room for 4.
  const auto planted = kedge::plant_topics({.words = 400, .topics = 12});
  const kedge::Corpus corpus(kedge::sample_corpus(planted, {.documents = 3000, .length = 10}).counts);
  const kedge::FitOptions options{.topics = 4, .passes = 30};
  const auto first = kedge::fit(corpus, options);

  const auto show = [&](std::string_view name, const kedge::Model<>& model) {
    std::cout << std::left << std::setw(10) << name << std::right << std::fixed << std::setprecision(2) << std::setw(10)
              << kedge::sparsity(model.phi()) << std::setw(11) << kedge::npmi(model, corpus).mean << std::setw(12)
              << kedge::background_words(model, model.report().topic_shares).token_share << std::setw(21)
              << kedge::match_topics(model.phi(), first.phi()).mean_error << '\n';
  };

  std::cout << "           Phi zeros  coherence  background  distance from first\n";
  show("first", first);
  show("30 words", kedge::fit(corpus, options, kedge::SpecifiedSparsity{.tau = 1, .most = 30}));
  const kedge::Biterms pairs{.tau = 1, .graph = kedge::biterm_graph(corpus)};
  show("biterms", kedge::fit(corpus, options, kedge::Relative(pairs, {.tau = 0.5})));
  const kedge::Repulsion away{.tau = 1, .given = kedge::aligned_topics(first, corpus), .squared = true};
  show("repelled", kedge::fit(corpus, options, kedge::Relative(away, {.tau = 0.3})));
}
