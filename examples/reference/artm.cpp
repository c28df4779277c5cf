// Train in two stages, and bring in a regularizer once the topics have formed.

#include <kedge/kedge.hpp>

#include <iostream>

int main() {
  const auto planted = kedge::plant_topics({.words = 200, .topics = 4});
  const auto counts = kedge::sample_corpus(planted, {.documents = 500}).counts;

  kedge::Artm em(counts, kedge::random_phi(200, 4), {.inner_steps = 2});
  em.run(20);
  em.set_functors(kedge::SparseTheta{.tau = 0.5});
  em.run(3,
         [](const kedge::PassReport& pass) { std::cout << "pass " << pass.pass << ": " << pass.perplexity << '\n'; });

  std::cout << "share of zeros in Theta: " << kedge::sparsity(em.theta()) << '\n'
            << "top word of topic 0: " << em.model().top_words(0).front() << '\n';
}
