// A regularizer of your own: keep some words out of all topics but the first.

#include <kedge/kedge.hpp>

#include <iostream>

namespace {

/// R = -tau * the probability that topics 1, 2, ... give to the first `words` words, so r_wt = -tau * phi_wt there.
struct Confine {
  kedge::Index words;
  float tau;

  void add_phi_term(kedge::PhiBlock<float>& block) const {
    const auto rows = std::clamp<kedge::Index>(words - block.first_word, 0, block.phi.rows());
    const auto cols = block.phi.cols() - 1;
    block.term.topRightCorner(rows, cols) -= tau * block.phi.topRightCorner(rows, cols);
  }
};

}  // namespace

int main() {
  // Words 0 to 9 are stop words: every planted topic uses them heavily.
  auto planted = kedge::plant_topics({.words = 300, .topics = 4, .anchor_probability = 0});
  planted.topRows(10).setConstant(0.03);
  const auto counts = kedge::sample_corpus(planted, {.documents = 1000}).counts;

  const auto plain = kedge::fit(counts, {.topics = 5, .passes = 30});
  const auto confined = kedge::fit(counts, {.topics = 5, .passes = 30}, Confine{.words = 10, .tau = 1e5F});

  std::cout.precision(2);
  std::cout << std::fixed << "each topic's share of stop words\n"
            << "plain:    " << plain.phi().topRows(10).colwise().sum() << '\n'
            << "confined: " << confined.phi().topRows(10).colwise().sum() << '\n';
}
