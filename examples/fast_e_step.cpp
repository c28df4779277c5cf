// The fast E-step skips p(w|d). Alone it collapses the topics; fast inner steps followed by normal ones do no harm.

#include <kedge/kedge.hpp>

#include <iomanip>
#include <iostream>
#include <string_view>

int main() {
  const auto planted = kedge::plant_topics({.words = 300, .topics = 5});
  const auto split = kedge::split_documents(kedge::sample_corpus(planted, {.documents = 1000}).counts);
  const auto start = kedge::random_phi(300, 5);

  const auto show = [&](std::string_view name, const kedge::ArtmOptions& options, const auto&... loss) {
    kedge::Artm em(split.train, start, options, kedge::SmoothPhi{.tau = 0.01}, loss...);
    em.run(40);
    std::cout << std::left << std::setw(36) << name << "held-out perplexity "
              << kedge::perplexity(em.model(), split.test).value << '\n';
  };

  show("normal passes", {});
  show("fast passes only", {}, kedge::FastLoss{});
  show("3 fast passes, then normal ones", {.fast_passes = 3});
  show("10 inner steps", {.inner_steps = 10, .reset_theta = true});
  show("10 inner steps, the first 5 fast", {.inner_steps = 10, .reset_theta = true, .fast_steps = 5});
}
