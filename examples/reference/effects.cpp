// Compare the share of a topic between two groups of documents.

#include <kedge/kedge.hpp>

#include <iostream>
#include <string>
#include <vector>

int main() {
  const auto planted = kedge::plant_topics({.words = 200, .topics = 3});
  const auto sample = kedge::sample_corpus(planted, {.documents = 500});
  std::vector<std::string> desks;  // the news desk gets the documents that are mostly of one planted topic
  for (const double share : sample.theta.col(0)) {
    desks.emplace_back(share > 0.5 ? "news" : "sport");
  }
  const auto corpus = kedge::with_metadata(kedge::Corpus(sample.counts), {kedge::Column("desk", desks)});
  const auto model = kedge::fit(corpus, {.topics = 3});

  const kedge::Effects found = kedge::effects(model, corpus, {.by = "desk"});

  for (std::size_t level = 0; level < found.levels.size(); ++level) {
    const kedge::Interval share = found.shares[level][0];
    std::cout << found.levels[level].name << ": topic 0 has " << share.value << ", from " << share.low << " to "
              << share.high << '\n';
  }
}
