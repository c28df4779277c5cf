#pragma once

#include <cstdint>
#include <span>

#include "kedge/core/types.hpp"

namespace kedge::detail {

inline constexpr Index most_modalities = 256;
inline constexpr std::size_t longest_modality = 255;

/// A view of each word's modality, as a number. A topic is a distribution within each modality.
struct ModalityIds {
  Index count = 1;
  /// Empty if there is one modality.
  std::span<const std::uint8_t> of_word{};

  Index operator[](Index word) const { return of_word.empty() ? 0 : at(of_word, word); }
};

}  // namespace kedge::detail
