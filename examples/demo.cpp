// Plants topics of readable words, writes documents from them, and prints what kedge recovers beside them.

#include <kedge/kedge.hpp>

#include <array>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

namespace {

// Likeliest word first. Some words, such as "bank" and "star", belong to two themes.
constexpr std::array themes{
    "ship anchor harbour sail crew deck tide captain rope mast port current storm compass bank",
    "oven flour butter salt dough recipe onion pan simmer stock pepper garlic bake scale port",
    "planet orbit star telescope galaxy comet moon light gravity solar eclipse dust field storm compass",
    "market price bank loan stock interest profit trade tax share debt budget note current goal",
    "song chord melody guitar rhythm note band piano scale pitch choir tempo drum star score",
    "match goal team coach season pitch score league player referee field keeper captain trade light"};

/// Each theme's words, with probabilities that fall with rank as those of real words do.
kedge::Model<> plant() {
  std::vector<std::string> words;
  kedge::Matrix<> phi(0, themes.size());
  for (kedge::Index topic = 0; topic < phi.cols(); ++topic) {
    std::istringstream theme(themes.at(static_cast<std::size_t>(topic)));
    float rank = 1;
    for (std::string word; theme >> word; ++rank) {
      const kedge::Index id = std::ranges::find(words, word) - words.begin();
      if (id == phi.rows()) {
        words.push_back(word);
        phi.conservativeResizeLike(kedge::Matrix<>::Zero(id + 1, phi.cols()));
      }
      phi(id, topic) = 1 / (rank + 1);
    }
  }
  return kedge::Model<>(phi, kedge::Vocabulary(words));
}

std::string top_words(const kedge::Model<>& model, kedge::Index topic) {
  std::string line;
  for (const auto& word : model.top_words(topic, 6)) {
    line += word.text + ' ';
  }
  return line;
}

}  // namespace

int main() {
  const auto planted = plant();
  const auto sample = kedge::sample_corpus(planted.phi(), {.documents = 3000, .length = 40, .alpha = 0.2});
  const kedge::Corpus corpus(sample.counts, planted.vocabulary());

  const auto model = kedge::fit(corpus, {.topics = planted.topics()});

  std::cout << corpus.documents() << " documents, each a mixture of " << planted.topics()
            << " planted topics. kedge sees only their word counts.\n\n"
            << std::left << std::setw(46) << "planted" << std::setw(46) << "recovered" << "l1 error\n";
  const auto matching = kedge::match_topics(model.phi(), planted.phi());
  for (kedge::Index topic = 0; const kedge::Index match : matching.topics) {
    std::cout << std::setw(46) << top_words(planted, topic) << std::setw(46) << top_words(model, match) << std::fixed
              << std::setprecision(3) << matching.errors[topic] << '\n';
    ++topic;
  }
  std::cout << "\nAnchor words and " << model.report().passes.size() << " passes of EM.\n";
}
