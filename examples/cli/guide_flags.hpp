#pragma once

#include <vector>

#include "commands.hpp"
#include "kedge/kedge.hpp"

namespace kedge::cli {

/// Appends the lines of --guides, then the frozen topics, then the background ones. What the frozen model hid stays so.
void add_guides(const GuideArguments& arguments, FitOptions& options);

/// From flags MODALITY=WEIGHT, or from those that end in ",relative".
ModalityWeights weights_of(const std::vector<std::string>& flags, bool relative);

/// Each value of the flag is NAME=WEIGHT, where `kind` says what NAME stands for.
std::map<std::string, double> named_weights(const std::vector<std::string>& values, const char* flag, const char* kind);

}  // namespace kedge::cli
