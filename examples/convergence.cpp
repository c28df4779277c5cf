// Under strong decorrelation the standard M-step can lower L + R. The diagnostics show it, pass by pass.

#include <kedge/kedge.hpp>

#include <iomanip>
#include <iostream>

int main() {
  const auto planted = kedge::plant_topics({.words = 200, .topics = 5, .concentration = 1, .anchor_probability = 0});
  const auto counts = kedge::sample_corpus(planted, {.documents = 300}).counts;

  const auto show = [&](const char* name, kedge::MStep m_step) {
    kedge::Artm em(counts, kedge::random_phi(200, 5), {.m_step = m_step, .diagnose = true},
                   kedge::Decorrelation{.tau = 2e5});
    int falls = 0;
    kedge::Diagnostics last;
    em.run(100, [&](const kedge::PassReport& pass) {
      const kedge::Diagnostics now = pass.diagnostics.value_or(last);
      falls += pass.pass > 1 && now.objective < last.objective - 0.1 ? 1 : 0;
      last = now;
    });
    std::cout << std::left << std::setw(10) << name << "L + R = " << std::setw(10) << last.objective << "fell in "
              << falls << " of 100 passes\n";
  };

  show("standard", kedge::MStep::standard);
  show("unbiased", kedge::MStep::unbiased);
  show("gradient", kedge::MStep::gradient);
}
