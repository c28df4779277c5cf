#pragma once

// What `fit` does for a model that follows an earlier one, by --update or --like.

#include <optional>
#include <ostream>

#include "commands.hpp"
#include "kedge/kedge.hpp"

namespace kedge::cli {

/// That of --update or --like.
std::optional<Model<>> earlier_model(const FitArguments& flags);

/// With what --like inherits, and what --update implies.
Arguments following(const Arguments& given, const std::optional<Model<>>& earlier, std::ostream& log);

/// Whether it is a file or folder with nothing in it.
bool holds_nothing(const std::string& path);

/// Reads the corpus unfiltered, adds its new words to `model` with notes on those left out, and returns it.
template <Place Where>
CorpusIn<float, Where> read_adding_words(Model<>& model, const Arguments& arguments, std::ostream& log,
                                         const Where& place);

/// A line for how far each of the earlier topics has moved, and a warning for each that has changed its subject.
void print_drift(std::ostream& log, const Model<>& before, const Model<>& after);

}  // namespace kedge::cli
