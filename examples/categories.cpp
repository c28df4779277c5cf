// Code documents into your own categories, from a seed word for each.

#include <kedge/kedge.hpp>

#include <iostream>

int main() {
  // Words 0 to 3 are the anchors of four subjects. The last subject gets no category, and so goes to "other".
  const auto planted = kedge::plant_topics({.words = 200, .topics = 4, .anchor_probability = 0.05});
  const auto counts = kedge::sample_corpus(planted, {.documents = 2000, .length = 20, .alpha = 0.02}).counts;

  const auto model = kedge::fit(counts, {.categories = {{"sport", {"#0"}}, {"trade", {"#1"}}, {"science", {"#2"}}}});

  const auto categories = model.level(0);
  const kedge::CategoryAdvice advice = kedge::category_advice(model, counts, {.seeds = 3});
  for (std::size_t c = 0; c < advice.further_seeds.size(); ++c) {
    std::cout << categories.topic_info()[c].name << '\t' << categories.report().topic_shares[c];
    for (const std::string& seed : advice.further_seeds[c]) {
      std::cout << '\t' << seed;
    }
    std::cout << '\n';
  }
  const kedge::Categorized first = kedge::categorize(model, counts).front();
  std::cout << "the first document is " << first.name << ", with a confidence of " << first.confidence << '\n';
}
