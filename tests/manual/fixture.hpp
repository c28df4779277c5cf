#pragma once

// What the C++ of the manual takes for granted.

#include <kedge/kedge.hpp>

#include <iostream>
#include <map>
#include <string>
#include <vector>

/// The names that a block of a reference page may use without declaring them. Such a block is never run.
namespace given {

extern const kedge::Corpus<> corpus;
extern const kedge::Corpus<> documents;
extern const kedge::Corpus<> texts;
extern const kedge::Model<> model;

}  // namespace given

/// A small synthetic corpus in place of the one that the README and the guide read, with the guide's seed words.
inline void write_stand_in_corpus() {
  constexpr kedge::Index words = 200;
  std::vector<std::string> spellings{"iraq", "troops"};
  while (std::ssize(spellings) < words) {
    spellings.push_back("word" + std::to_string(spellings.size()));
  }
  const auto planted = kedge::plant_topics({.words = words, .topics = 30, .anchor_probability = 0.1});
  kedge::write_uci("docword.kos.txt", kedge::sample_corpus(planted, {.documents = 300, .length = 40}).counts);
  kedge::write_vocabulary("vocab.kos.txt", kedge::Vocabulary(spellings));
}

/// Runs a page's C++ in the present folder.
inline int run_page(const std::string& page, const std::map<std::string, int (*)()>& pages) {
  if (!pages.contains(page)) {
    std::cerr << "usage: kedge-manual PAGE, such as README.md\n";
    return 2;
  }
  write_stand_in_corpus();
  return pages.at(page)();
}
