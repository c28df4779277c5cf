#pragma once

#include "kedge/core/strings/printable.hpp"

namespace kedge::detail {

KEDGE_FUNC std::string text_cell(std::string_view label) {
  const std::size_t first = label.find_first_not_of(' ');
  const bool is_active =
      first != std::string_view::npos && std::string_view("=+-@\"").find(label[first]) != std::string_view::npos;
  return std::string(is_active ? 1 : 0, '\'').append(printable(label));
}

}  // namespace kedge::detail
