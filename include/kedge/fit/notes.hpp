#pragma once

// Reports as sentences for a user. Each tells of something that went otherwise than the user might assume.

#include <string>
#include <vector>

#include "kedge/corpus/add_words_options.hpp"
#include "kedge/fit/options.hpp"

namespace kedge {

/// Returns what a user should know of the call of `fit()` that made this model with these options. Each entry is one
/// line, about something that went otherwise than the user might assume.
template <Real Scalar>
std::vector<std::string> fit_notes(const Model<Scalar>& model, const FitOptions& options);

/// Returns what a user should know of the call of `update()` that made this model with these options. Each entry is one
/// line.
template <Real Scalar>
std::vector<std::string> update_notes(const Model<Scalar>& model, const FitOptions& options = {});

/// Returns what a user should know of the documents that `Model::transform()` met. Each entry is one line.
std::vector<std::string> transform_notes(const TransformReport& report);

/// Returns lines that say how many words `add_words()` added, and why it left out the others.
std::vector<std::string> add_words_notes(const AddWordsReport& report);

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/fit/impl/notes.hpp"
#endif
