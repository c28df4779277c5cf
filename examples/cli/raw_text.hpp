#pragma once

// Raw text, as the command's flags describe it.

#include <ostream>
#include <string>
#include <vector>

#include "commands.hpp"
#include "kedge/kedge.hpp"
#include "kedge/text/options.hpp"

namespace kedge::cli {

/// That of --meta.
Metadata given_metadata(const CorpusArguments& arguments);

/// For text that has no model to choose its words. The flags that were given replace those `options`.
TextOptions text_options_of(const CorpusArguments& arguments, const std::vector<std::string>& needed_words,
                            TextOptions options);

/// `options` choose the words, and the flags say all else. `format` is text, mallet, csv or jsonl.
template <Place Where>
CorpusIn<float, Where> read_raw_text(const Arguments& all, Format format, TextOptions options, std::ostream& log,
                                     const Where& place);

/// A word that the user typed, as the vocabulary spells it.
std::string as_spelled_in(const Vocabulary& vocabulary, const std::string& word);

}  // namespace kedge::cli
