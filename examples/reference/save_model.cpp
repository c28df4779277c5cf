// Save a model, and load it again.

#include <kedge/kedge.hpp>

#include <filesystem>
#include <iostream>

int main() {
  const auto planted = kedge::plant_topics({.words = 200, .topics = 4});
  const auto counts = kedge::sample_corpus(planted, {.documents = 500}).counts;
  const auto path = std::filesystem::temp_directory_path() / "example.kedge";

  kedge::save_model(path, kedge::fit(counts, {.topics = 4}));
  const auto loaded = kedge::load_model(path);

  std::cout << path << " holds " << loaded.topics() << " topics over " << loaded.words() << " words\n";
}
