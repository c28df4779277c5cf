#pragma once

#include <string>

#include "commands.hpp"
#include "kedge/model/model.hpp"

namespace kedge::cli {

Corpus<> read_corpus(const CorpusArguments& arguments, std::ostream& log);
Model<> read_model(const std::string& path);

}  // namespace kedge::cli
