// Name one topic, merge two and drop another.

#include <kedge/kedge.hpp>

#include <iostream>

int main() {
  const auto planted = kedge::plant_topics({.words = 200, .topics = 4});
  const auto counts = kedge::sample_corpus(planted, {.documents = 500}).counts;
  const auto model = kedge::fit(counts, {.topics = 4});

  const auto [edited, new_ids] = kedge::edit(model, {.names = {{0, "sport"}}, .merges = {{1, 2}}, .drops = {3}});

  std::cout << edited.topics() << " topics remain, and the first is " << edited.topic_info()[0].name << '\n'
            << "the old topic 2 is now topic " << new_ids[2] << '\n';
}
