#pragma once

#include <vector>

#include "commands.hpp"
#include "kedge/fit/guides.hpp"

namespace kedge::cli {

/// After `guides` come the lines of --guides, then the frozen topics, then the background ones.
std::vector<TopicGuide> guides_of(const GuideArguments& arguments, std::vector<TopicGuide> guides);

/// From flags MODALITY=WEIGHT, or from those that end in ",relative".
ModalityWeights weights_of(const std::vector<std::string>& flags, bool relative);

/// Each value of the flag is NAME=WEIGHT, where `kind` says what NAME stands for.
std::map<std::string, double> named_weights(const std::vector<std::string>& values, const char* flag, const char* kind);

}  // namespace kedge::cli
