// Say what you know of the topics: seed one, keep one from an earlier model, and let one take the common words.

#include <kedge/kedge.hpp>

#include <iostream>

int main() {
  // Words 0 to 3 are the topics' anchors, and the last five are common to all.
  kedge::Matrix<double> planted(205, 4);
  planted << kedge::plant_topics({.words = 200, .topics = 4, .anchor_probability = 0.1}),
      kedge::Matrix<double>::Constant(5, 4, 0.12);
  const auto counts = kedge::sample_corpus(planted, {.documents = 2000}).counts;

  const kedge::TopicGuide common{.name = "common", .background = true};
  const auto earlier = kedge::fit(counts, {.topics = 5, .guides = {{.name = "kept", .seeds = {"#0"}}, common}});
  const auto model = kedge::fit(
      counts, {.topics = 5, .guides = {{.name = "seeded", .seeds = {"#2"}}, kedge::frozen_topic(earlier, 0), common}});

  for (kedge::Index topic = 0; const kedge::TopicInfo& info : model.topic_info()) {
    for (const auto& word : model.top_words(topic++, 5)) {
      std::cout << word << '\t';
    }
    std::cout << info.name << '\n';
  }
}
