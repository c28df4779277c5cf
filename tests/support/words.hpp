#pragma once

#include <string>
#include <vector>

#include "kedge/io/model_file.hpp"
#include "kedge/text/text.hpp"
#include "support/files.hpp"

namespace kedge::test {

using Words = std::vector<std::string>;

inline Corpus<> collected(const Words& texts, const TextOptions& options = {}) {
  TextCollector collector(options);
  for (const std::string& text : texts) {
    collector.add(text);
  }
  return std::move(collector).finish();
}

/// As "word word:2", in the order of their ids.
inline std::string bag_of(const Corpus<>& corpus, Index document = 0) {
  std::string bag;
  const auto entries = corpus.document(document);
  for (Index i = 0; i < entries.size(); ++i) {
    const float count = detail::at(entries.counts, i);
    bag += (i > 0 ? " " : "") + corpus.vocabulary().label(detail::at(entries.words, i)) +
           (count > 1 ? detail::concat(':', count) : "");
  }
  return bag;
}

inline std::string bag_of(const std::string& text, const TextOptions& options = {}) {
  return bag_of(collected({text}, options));
}

/// For new text, by way of a model file.
inline TextOptions like_saved(const Corpus<>& corpus) {
  std::stringstream file;
  save_model(file, Model<>(Dense::Ones(corpus.words(), 1), corpus.vocabulary()));
  return TextOptions::like(load_model(file).vocabulary());
}

inline TextStep step_named(const Corpus<>& corpus, const std::string& part) {
  const TextSummary summary = corpus.vocabulary().text_summary().value_or(TextSummary());
  for (const auto& steps : {summary.removed, summary.joined}) {
    for (const TextStep& step : steps) {
      if (step.name.find(part) != std::string::npos) {
        return step;
      }
    }
  }
  return {};
}

/// A word of letters for each number.
inline std::string invented_word(Index number) {
  std::string word = "zq";
  for (; number > 0; number /= 26) {
    word += static_cast<char>('a' + number % 26);
  }
  return word;
}

/// Each is a different one of 400 words, a comma, `middle`, a full stop and another.
inline Words sentences_with(const std::string& middle, Index count) {
  Words texts;
  for (Index i = 0; i < count; ++i) {
    texts.push_back(invented_word(i % 400) + ", " + middle + ". " + invented_word(400 + i % 7));
  }
  return texts;
}

}  // namespace kedge::test
