#pragma once

// Corpus files in every format, as the command's flags describe them.

#include <ostream>
#include <string>

#include "commands.hpp"
#include "kedge/corpus/disk_corpus.hpp"

namespace kedge::cli {

/// For fitting, showing or converting.
template <Place Where = InMemory>
CorpusIn<float, Where> read_corpus(const CorpusArguments& arguments, std::ostream& log, const Where& place = {});

/// For a model with this vocabulary and number of words: raw text is split as the model's was, and nothing is filtered.
template <Place Where>
CorpusIn<float, Where> read_corpus_for(const Vocabulary& vocabulary, Index words, const CorpusArguments& arguments,
                                       std::ostream& log, const Where& place);

/// Words that the format cannot hold go to `vocabulary_path`, unless that is empty.
void write_corpus(const Corpus<>& corpus, const std::string& format, const std::string& path,
                  const std::string& vocabulary_path, Console console);

}  // namespace kedge::cli
