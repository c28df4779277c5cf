#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "kedge/text/collector.hpp"
#include "support/testing.hpp"

namespace kedge::test {

/// What a reader of text made of its input.
struct Reading {
  /// Each document's distinct words, in the alphabet's order.
  std::vector<std::string> texts;
  std::vector<std::string> names;
  std::vector<std::string> labels;
  /// A line each.
  std::string notes;

  bool operator==(const Reading&) const = default;
};

inline Reading reading_of(const Corpus<>& corpus, const std::vector<std::string>& notes) {
  Reading reading{{}, corpus.info().names, corpus.info().labels, ""};
  const Vocabulary vocabulary = corpus.vocabulary();
  for (Index d = 0; d < corpus.documents(); ++d) {
    std::vector<std::string> words;
    for (const WordId word : corpus.document(d).words) {
      words.push_back(vocabulary.spellings()[static_cast<std::size_t>(word)]);
    }
    std::ranges::sort(words);
    std::string& text = reading.texts.emplace_back();
    for (const std::string& word : words) {
      text.append(text.empty() ? "" : " ").append(word);
    }
  }
  for (const std::string& note : notes) {
    reading.notes.append(note).push_back('\n');
  }
  return reading;
}

/// Calls `read(options, place)` with options that keep every word, in memory and on disk, which must agree.
template <class Read>
Reading read_in_both_places(const Read& read) {
  std::vector<std::string> notes;
  const TextOptions options{.settings = TextSettings{.stop_words = {}}, .filter = WordFilter{}, .notes = &notes};
  const Corpus<> corpus = read(options, InMemory{});
  Reading reading = reading_of(corpus, notes);
  notes.clear();
  const Corpus<> loaded = read(options, OnDisk{}).load();
  CHECK(reading_of(loaded, notes) == reading);
  return reading;
}

}  // namespace kedge::test
