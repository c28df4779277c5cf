#pragma once

// What the files on raw text share. It needs only kedge::text.

#include <kedge/text/text.hpp>

#include "saved_models.hpp"

namespace release_1_1 {

/// Nothing is left to the defaults, which may improve.
inline kedge::TextOptions plain_english() {
  return {.settings = {.min_length = 2, .stop_words = {"the"}, .language = "en", .splitting = kedge::Splitting::words},
          .filter = kedge::WordFilter{}};
}

inline kedge::Corpus<> collected(const Strings& texts, const kedge::TextOptions& options) {
  kedge::TextCollector collector(options);
  for (const std::string& text : texts) {
    collector.add(text);
  }
  return std::move(collector).finish();
}

inline Strings words_of(const std::string& text, const kedge::TextOptions& options) {
  return collected({text}, options).vocabulary().spellings();
}

/// `tools` has the HTML parser and the stemmer, if the model needs them.
inline void check_saved_text(const std::string& name, const kedge::TextOptions& tools = {}) {
  for (const kedge::Model<>& model : open_twice(name)) {
    kedge::TextOptions options = kedge::TextOptions::like(model.vocabulary());
    options.html_parser = tools.html_parser;
    options.stemmer = tools.stemmer;
    const kedge::Corpus<> query = kedge::read_text(saved(name, "query.txt"), options);
    check_text(release_1_0::description_of(query), saved(name, "text-words.txt"));
    check_matrix(model.transform(query), saved(name, "theta.tsv"));
  }
}

}  // namespace release_1_1
