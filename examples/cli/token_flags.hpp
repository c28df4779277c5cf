#pragma once

#include <vector>

#include "commands.hpp"
#include "kedge/kedge.hpp"

namespace kedge::cli {

/// What --neighbours and --window ask for, which may be nothing.
TokenFunctors<> token_functors_of(const NeighbourArguments& flags, const std::vector<Index>& background);

/// The numbers of the entries, guides or topics' information, that are marked as background.
template <class Topic>
std::vector<Index> background_among(const std::vector<Topic>& topics) {
  std::vector<Index> numbers;
  for (Index t = 0; const Topic& topic : topics) {
    if (topic.background) {
      numbers.push_back(t);
    }
    ++t;
  }
  return numbers;
}

}  // namespace kedge::cli
