// Learn from documents as they arrive. Thetaless training fits Phi so that a new document needs only one step.

#include <kedge/kedge.hpp>

#include <iostream>

int main() {
  const auto planted = kedge::plant_topics({.words = 300, .topics = 5, .concentration = 0.5});
  const auto test = kedge::sample_corpus(planted, {.documents = 300, .seed = 99}).counts;

  for (const bool thetaless : {false, true}) {
    kedge::OnlineOptions options{.batch_size = 100, .decay = 0.2};  // a random start is best forgotten fast
    options.em.thetaless = thetaless;
    kedge::OnlineArtm em(kedge::random_phi(300, 5), options, kedge::SmoothPhi{.tau = 0.01});

    std::cout << (thetaless ? "thetaless" : "ordinary ") << " held-out perplexity with one step, after each delivery:";
    for (std::uint64_t delivery = 1; delivery <= 5; ++delivery) {
      em.run(kedge::sample_corpus(planted, {.documents = 2000, .seed = delivery}).counts);
      const kedge::Model one_step(em.phi(), {}, kedge::Inference::one_step());
      std::cout << ' ' << kedge::perplexity(one_step, test).value;
    }
    std::cout << '\n';
  }
}
