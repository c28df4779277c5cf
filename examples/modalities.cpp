// Learn topics from text and labels together, then predict the labels of new documents from their text.

#include <kedge/kedge.hpp>

#include <iostream>
#include <string>
#include <vector>

int main() {
  const std::vector<std::string> subjects{"art", "law", "sea"};
  const auto planted = kedge::plant_topics({.words = 200, .topics = 3});
  std::vector<std::string> words(200);
  for (std::size_t w = 0; w < words.size(); ++w) {
    words[w] = "word" + std::to_string(w);
  }
  const auto subject_of = [&](const auto& sample, kedge::Index document) {
    std::size_t largest = 0;
    sample.theta.row(document).maxCoeff(&largest);
    return subjects[largest];
  };

  const auto old = kedge::sample_corpus(planted, {.documents = 1000, .length = 30});
  std::vector<std::vector<std::string>> labels;
  labels.reserve(static_cast<std::size_t>(old.theta.rows()));
  for (kedge::Index d = 0; d < old.theta.rows(); ++d) {
    labels.push_back({subject_of(old, d)});
  }
  const auto corpus = kedge::add_modality(kedge::Corpus(old.counts, kedge::Vocabulary(words)), "label", labels);
  const auto model = kedge::fit(corpus, {.topics = 3, .modality_weights = {{"label", 5}}});

  const auto fresh = kedge::sample_corpus(planted, {.documents = 5, .length = 30, .seed = 2});
  const auto predicted = model.predict(kedge::Corpus(fresh.counts, kedge::Vocabulary(words)), "label");
  for (kedge::Index d = 0; d < predicted.rows(); ++d) {
    kedge::Index best = 0;
    const float probability = predicted.row(d).maxCoeff(&best);
    std::cout << subject_of(fresh, d) << " is taken for " << model.only("label").vocabulary().label(best)
              << " with probability " << probability << '\n';
  }
}
