// Keep a model's topic numbers as new words and a new subject arrive: by an update, or by a new fit like it.

#include <kedge/kedge.hpp>

#include <iostream>

namespace {

void show(const char* title, const kedge::Model<>& before, const kedge::Model<>& after) {
  std::cout << title << '\n';
  for (kedge::Index topic = 0; const kedge::TopicDrift& drift : kedge::topic_drift(before, after)) {
    std::cout << "  topic " << topic++ << " moved by " << drift.distance
              << (drift.changed_subject ? ", and changed its subject\n" : "\n");
  }
}

kedge::Corpus<> sample(const kedge::Matrix<double>& phi, kedge::Index documents) {
  std::vector<std::string> words;
  while (std::ssize(words) < phi.rows()) {
    words.push_back("word" + std::to_string(words.size()));
  }
  return kedge::Corpus<>(kedge::sample_corpus(phi, {.documents = documents}).counts, kedge::Vocabulary(words));
}

}  // namespace

int main() {
  // The last topic, and the five words that lead it, come only in the second year.
  kedge::Matrix<double> planted = kedge::Matrix<double>::Zero(205, 4);
  planted.topRows(200) = kedge::plant_topics({.words = 200, .topics = 4});
  planted.bottomRightCorner(5, 1).setConstant(0.5);
  const auto first_year = sample(planted.topLeftCorner(200, 3), 300);
  const auto second_year = sample(planted, 1500);

  const auto model = kedge::fit(first_year, {.topics = 3});
  const auto with_words = kedge::add_words(model, second_year);
  show("With new words", model, kedge::update(with_words, second_year));
  show("With a new topic too", model, kedge::update(kedge::add_topics(with_words, second_year, 1), second_year));
  show("A new fit like it", model, kedge::fit(second_year, {.topics = 4, .guides = kedge::topics_like(model)}));
}
