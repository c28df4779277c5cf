// Teach a model the words "mast" and "yeast", which only the new documents have.

#include <kedge/kedge.hpp>

#include <iostream>
#include <sstream>

int main() {
  std::istringstream old_lines("a ship:3 sail:2\nb ship:2 sail:4\nc oven:3 flour:2\nd oven:2 flour:4\n");
  const auto model = kedge::fit(kedge::read_vowpal_wabbit(old_lines), {.topics = 2});

  std::istringstream new_lines("e ship:3 mast:4\nf oven:3 yeast:4\n");
  const auto fresh = kedge::read_vowpal_wabbit(new_lines);
  const auto newer = kedge::update(kedge::add_words(model, fresh), fresh);

  for (kedge::Index topic = 0; topic < newer.topics(); ++topic) {
    for (const auto& word : newer.top_words(topic, 3)) {
      std::cout << word << ' ';
    }
    std::cout << '\n';
  }
}
