// Find where a text changes its topic.

#include <kedge/kedge.hpp>

#include <iostream>

int main() {
  // Topic 0 has the words 0 and 1, and topic 1 has the words 2 and 3.
  const kedge::Model model(kedge::Matrix<>{{1, 0}, {1, 0}, {0, 1}, {0, 1}});
  const auto texts = kedge::counts_in_order({{0, 1, 0, 2, 1, 0, 1, 2, 3, 3, 2, 3, 2}}, model.words());

  const auto found = kedge::segments(model, texts, {}, kedge::BestPath{.change_cost = 1});

  for (const kedge::Segment& segment : found.front()) {
    std::cout << "tokens " << segment.begin << " to " << segment.end - 1 << ": topic " << segment.topic << '\n';
  }
}
