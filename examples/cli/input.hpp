#pragma once

#include <string>
#include <vector>

#include "commands.hpp"
#include "kedge/io/source.hpp"
#include "kedge/model/model.hpp"
#include "kedge/regularizers/graph.hpp"

namespace kedge::cli {

/// Unpacked as it is read if its name ends in .gz. The name - is standard input.
Source open_input(const std::string& path);
bool is_folder(const std::string& path);
Model<> read_model(const std::string& path);
/// MODEL, or the level of it that --level names.
Model<> read_model(const Arguments& arguments);

std::string read_whole(const std::string& path);

/// `text` is that of the file, which has a line of words for each anchor. A word is its spelling, or #ROW.
std::vector<Anchor> read_anchors(const std::string& path, const std::string& text, const Vocabulary& vocabulary,
                                 Index words);

/// A line "document document [weight]" for each link. One given twice, in either direction, has the greater weight.
Graph read_links(const std::string& path, Index documents);

/// A `Corpus` or a `DiskCorpus` in the model's word ids, with a note of the share that the model does not know.
template <class AnyCorpus>
AnyCorpus in_words_of_model(const Model<>& model, const AnyCorpus& corpus, std::ostream& log,
                            double* unknown_share = nullptr);

/// Reads one so.
template <Place Where = InMemory>
CorpusIn<float, Where> read_in_words_of(const Model<>& model, const Arguments& arguments, std::ostream& log,
                                        const Where& place = {}, double* unknown_share = nullptr);

}  // namespace kedge::cli
