#pragma once

// Corpus files in every format, as the command's flags describe them.

#include <ostream>
#include <string>
#include <vector>

#include "commands.hpp"
#include "kedge/kedge.hpp"

namespace kedge::cli {

/// For fitting, showing or converting. Raw text keeps the `needed_words`, even if they tell little. Where no
/// flag says otherwise, words are chosen as those of `like` were.
template <Place Where = InMemory>
CorpusIn<float, Where> read_corpus(const Arguments& all, std::ostream& log, const Where& place = {},
                                   const std::vector<std::string>& needed_words = {}, const Vocabulary& like = {});

/// For a model with this vocabulary and number of words: raw text is split as the model's was, and nothing is filtered.
template <Place Where>
CorpusIn<float, Where> read_corpus_for(const Vocabulary& vocabulary, Index words, const Arguments& all,
                                       std::ostream& log, const Where& place);

/// Words that the format cannot hold go to `vocabulary_path`, unless that is empty.
void write_corpus(const Corpus<>& corpus, Format format, const std::string& path, const std::string& vocabulary_path,
                  Console console);

}  // namespace kedge::cli
