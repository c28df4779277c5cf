// What the order of tokens tells: where a text changes its topic, and which words go together in a sentence.

#include <kedge/kedge.hpp>

#include <iostream>
#include <random>

int main() {
  // Every document has all three topics, of ten words each, in runs of six sentences. So its counts tell nothing.
  std::mt19937 random(1);  // NOLINT(cert-msc*): the same output every time
  std::vector<std::vector<kedge::Index>> texts(100);
  std::vector<std::vector<kedge::Transaction>> sentences(texts.size());
  for (std::size_t d = 0; d < texts.size(); ++d) {
    for (std::size_t sentence = 0; sentence < 18; ++sentence) {
      std::vector<kedge::Index>& words = sentences[d].emplace_back().words;
      while (words.size() < 5) {
        words.push_back(static_cast<kedge::Index>((d + sentence / 6) % 3 * 10 + random() % 10));
      }
      texts[d].insert(texts[d].end(), words.begin(), words.end());
    }
  }
  const auto in_order = kedge::counts_in_order(texts, 30);
  const kedge::FitOptions options{.topics = 3, .passes = 50, .start = kedge::Start::random};

  const auto judge = [&](const char* title, const kedge::Model<>& model) {
    std::cout << title << ": coherence over windows " << kedge::c_npmi(model, in_order, {.top = 10}).scores.mean
              << '\n';
  };
  judge("counts alone", kedge::fit(in_order, options));
  const auto model = kedge::fit(kedge::counts_of_transactions(sentences, 30), options);
  judge("a sentence has one topic", model);

  const auto segments = kedge::segments(model, in_order, {}, kedge::BestPath{});
  for (const kedge::Segment& segment : segments.front()) {
    std::cout << "tokens " << segment.begin << " to " << segment.end - 1 << ": topic " << segment.topic << '\n';
  }
}
