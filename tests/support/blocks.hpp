#pragma once

#include <string>
#include <vector>

#include "kedge/corpus/filter.hpp"
#include "kedge/corpus/split.hpp"
#include "kedge/corpus/synthetic.hpp"
#include "kedge/model/report.hpp"
#include "support/testing.hpp"

namespace kedge::test {

/// A `BlockSource` of `size` documents at a time.
struct InBlocks {
  Corpus<> corpus;
  Index size = 100;
  int readings = 0;

  void for_each_block(const auto& visit) {
    ++readings;
    for (const detail::Range rows : detail::split_evenly(corpus.documents(), size)) {
      visit(select_documents(corpus, detail::ids_in(rows)));
    }
  }
};

/// Word 12 is spelled w12.
inline Vocabulary numbered_words(Index size) {
  std::vector<std::string> words;
  for (const Index id : detail::ids_in({0, size})) {
    words.push_back(detail::concat('w', id));
  }
  return Vocabulary(words);
}

inline Dense four_topics() { return plant_topics({.words = 120, .topics = 4}); }

inline Corpus<> of_four_topics(Index documents, Index length) {
  return Corpus<>(sample_corpus(four_topics(), {.documents = documents, .length = length}).counts, numbered_words(120));
}

/// An observer that ends a fit as a kill would, with no chance to save.
struct KillAfter {
  int pass;

  void operator()(const PassReport& report) const { detail::require(report.pass != pass, "killed"); }
};

}  // namespace kedge::test
