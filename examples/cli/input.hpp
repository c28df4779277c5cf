#pragma once

#include <string>
#include <vector>

#include "commands.hpp"
#include "kedge/kedge.hpp"

namespace kedge::cli {

/// Unpacked as it is read if its name ends in .gz. The name - is standard input.
Source open_input(const std::string& path);
bool is_folder(const std::string& path);
Model<> read_model(const std::string& path);
/// MODEL, or the level of it that --level names.
Model<> read_model(const Arguments& arguments);
/// The same, but without --level it is the categories, if the model has any.
Model<> read_categories_or_topics(const Arguments& arguments);

/// For each word of the corpus, whether it is of this modality.
std::vector<bool> are_in_modality(const Corpus<>& corpus, const std::string& modality);

/// A `Corpus` or a `DiskCorpus` in the model's word ids, with a note of the share that the model does not know.
template <class AnyCorpus>
AnyCorpus in_words_of_model(const Model<>& model, const AnyCorpus& corpus, std::ostream& log,
                            double* unknown_share = nullptr);

/// Reads one so.
template <Place Where = InMemory>
CorpusIn<float, Where> read_in_words_of(const Model<>& model, const Arguments& arguments, std::ostream& log,
                                        const Where& place = {}, double* unknown_share = nullptr);

}  // namespace kedge::cli
