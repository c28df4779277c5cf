// Write a page for reading about the topics.

#include <kedge/kedge.hpp>

#include <filesystem>
#include <iostream>

int main() {
  const auto planted = kedge::plant_topics({.words = 200, .topics = 4});
  const auto counts = kedge::sample_corpus(planted, {.documents = 500}).counts;
  const auto model = kedge::fit(counts, {.topics = 4});

  const auto path = std::filesystem::temp_directory_path() / "kedge-topics.html";
  kedge::write_report(path, model, counts, {.title = "Planted topics"});

  std::cout << "open " << path << " in a browser\n";
}
