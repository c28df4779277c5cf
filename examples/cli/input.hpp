#pragma once

#include <string>
#include <vector>

#include "commands.hpp"
#include "kedge/model/model.hpp"
#include "kedge/regularizers/graph.hpp"

namespace kedge::cli {

Corpus<> read_corpus(const CorpusArguments& arguments, std::ostream& log);
Model<> read_model(const std::string& path);

/// A line of words for each anchor. A word is its spelling, or #ROW.
std::vector<Anchor> read_anchors(const std::string& path, const Vocabulary& vocabulary, Index words);

/// A line "document document [weight]" for each link. One given twice, in either direction, has the greater weight.
Graph read_links(const std::string& path, Index documents);

/// The corpus in the model's word ids, with a note of the share that the model does not know.
Corpus<> in_words_of(const Model<>& model, const Corpus<>& corpus, std::ostream& log);

}  // namespace kedge::cli
