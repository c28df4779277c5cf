#pragma once

// Hides the ways to reach a person or a server, in texts that are quoted to other people.

#include <algorithm>
#include <string>
#include <string_view>

#include "kedge/core/strings/ascii.hpp"
#include "kedge/core/strings/links.hpp"

namespace kedge::detail {

/// Without ICU: the alphabets whose letters take two bytes, and Vietnamese.
inline bool is_alphabetic(std::string_view character) {
  const auto lead = static_cast<unsigned char>(character.front());
  return (lead >= 0xc3 && lead < 0xe0) || lead == 0xe1;
}

/// Within a firm a host may have any ending, or none. `piece` has no blanks.
inline bool is_private_link(std::string_view piece) {
  const auto joins_names = [&](std::size_t sign) {
    return sign > 0 && sign < piece.size() - 1 && is_ascii_alphanumeric(piece[sign - 1]) &&
           is_ascii_alphanumeric(piece[sign + 1]);
  };
  const std::string_view host = piece.substr(0, piece.find_first_of("/?"));
  const auto dots = std::ranges::count(host, '.');
  const bool has_query = piece.find('=', piece.find('?')) != std::string_view::npos;
  return joins_names(piece.find('@', 1)) || (joins_names(host.size()) && (dots > 1 || (dots > 0 && has_query)));
}

inline std::string with_links_masked(std::string_view text) {
  constexpr std::string_view spaces = " \t\r\n";
  std::string result;
  while (!text.empty()) {
    const std::string_view piece = text.substr(0, text.find_first_of(spaces, text.find_first_not_of(spaces)));
    const std::string_view bare = piece.substr(std::min(piece.find_first_not_of(spaces), piece.size()));
    std::string_view link = bare.empty() ? bare : LinkFinder<is_alphabetic>(bare).first();
    const bool is_address = (link.empty() ? bare : link).find('@') != std::string_view::npos;
    const std::string_view front = bare.substr(0, link.empty() ? 0 : bare.find(link));
    // The start of o'brien@example.org, or a query after a known host, belongs to it.
    if (!bare.empty() && is_private_link(bare) &&
        (link.empty() || (front.size() > 1 && front.ends_with('\'')) ||
         (!is_address && bare.find('?') < bare.size()))) {
      link = bare;
    }
    const auto before = link.empty() ? piece.size() : static_cast<std::size_t>(link.data() - piece.data());
    result.append(piece.substr(0, before));
    if (!link.empty()) {
      result.append(is_address ? "[address]" : "[link]");
    }
    text.remove_prefix(before + link.size());
  }
  return result;
}

/// `run` has digits, blanks, brackets, hyphens and a plus, and ends in a digit. Dates, amounts and ranges don't count.
inline bool is_telephone_number(std::string_view run) {
  const auto digits = std::ranges::count_if(run, is_ascii_digit);
  const std::size_t gap = run.find_last_not_of("0123456789");
  if (digits >= 9 && !is_ascii_digit(run.front())) {
    return true;
  }
  if (digits >= 9 && run.front() == '0') {
    return run[2] != '-';  // 01-02-2024 10
  }
  // As 555-0100 and 202 555 0100, but not 500-1000.
  const bool ends_so = digits >= 7 && gap != std::string_view::npos && gap >= 3 && gap + 5 == run.size() &&
                       std::ranges::all_of(run.substr(gap - 3, 3), is_ascii_digit) &&
                       (gap == 3 || !is_ascii_digit(run[gap - 4]));
  return ends_so && (digits >= 10 || (run[gap] == '-' && (run[gap - 1] != '0' || run.back() != '0')));
}

/// The text with a word in brackets for each link, address and telephone number.
inline std::string masked(std::string_view text) {
  std::string result = with_links_masked(text);
  for (std::size_t begin = 0; (begin = result.find_first_of("+(0123456789", begin)) != std::string::npos;) {
    std::string_view run = std::string_view(result).substr(begin, 24);
    run = run.substr(0, run.find_first_not_of("0123456789 ()-", 1));
    run = run.substr(0, run.find_last_of("0123456789") + 1);
    const bool is_within = begin > 0 && (is_ascii_alphanumeric(result[begin - 1]) || result[begin - 1] == '.');
    const std::size_t size = run.size();
    if (size > 0 && !is_within && is_telephone_number(run)) {
      result.replace(begin, size, "[number]");
      ++begin;
    } else {
      begin += std::max<std::size_t>(size, 1);
    }
  }
  return result;
}

}  // namespace kedge::detail
