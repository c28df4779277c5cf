#pragma once

// Links, e-mail addresses and @handles, which are no words.

#include <algorithm>
#include <array>
#include <string_view>

#include "kedge/text/splitting/characters.hpp"

namespace kedge::detail {

/// Finds them in a piece of text that has no blanks.
class LinkFinder {
 public:
  explicit LinkFinder(std::string_view text) : text_(text) {}

  /// The first one, or nothing.
  [[nodiscard]] std::string_view first() const {
    for (std::size_t i = 0; i < text_.size(); ++i) {
      const char c = text_[i];
      const std::string_view link = c == ':' ? with_scheme(i) : c == '@' ? address(i) : c == '.' ? host(i) : "";
      if (!link.empty()) {
        return link;
      }
    }
    return {};
  }

 private:
  static constexpr std::size_t longest_name = 255;

  static bool is_in_name(char c) { return is_ascii_alphanumeric(c) || c == '_'; }
  static bool is_in_host(char c) { return is_ascii_alphanumeric(c) || c == '-' || c == '.'; }
  static bool is_in_mailbox(char c) { return is_in_host(c) || c == '_' || c == '+'; }

  [[nodiscard]] std::size_t back_over(std::size_t end, bool (*belongs)(char)) const {
    std::size_t begin = end;
    while (begin > 0 && end - begin < longest_name && belongs(text_[begin - 1])) {
      --begin;
    }
    return begin;
  }

  [[nodiscard]] std::size_t on_over(std::size_t begin, bool (*belongs)(char)) const {
    std::size_t end = begin;
    while (end < text_.size() && end - begin < longest_name && belongs(text_[end])) {
      ++end;
    }
    return end;
  }

  [[nodiscard]] std::string_view between(std::size_t begin, std::size_t end) const {
    return text_.substr(begin, end - begin);
  }

  /// A path may be in any script, but Chinese or Thai prose goes on after a link with no blank.
  [[nodiscard]] std::string_view to_end_of_path(std::size_t begin) const {
    std::string_view rest = text_.substr(begin);
    for (std::string_view next = rest; !next.empty(); rest = next) {
      const UChar32 c = take_character(next);
      if (c == '<' || c == '>' || c == '"' || (c >= 0x80 && (u_isalnum(c) == 0 || is_unspaced(c)))) {
        break;
      }
    }
    return between(begin, text_.size() - rest.size());
  }

  [[nodiscard]] std::string_view with_scheme(std::size_t colon) const {
    const std::size_t begin = back_over(colon, is_ascii_letter);
    const std::string_view rest = text_.substr(colon);
    const bool has_host = rest.starts_with("://") && std::ranges::any_of(rest, is_ascii_alphanumeric);
    return begin < colon && (has_host || (between(begin, colon) == "mailto" && rest.find('@') != rest.npos))
               ? to_end_of_path(begin)
               : "";
  }

  [[nodiscard]] std::string_view address(std::size_t sign) const {
    const std::size_t begin = back_over(sign, is_in_mailbox);
    const std::string_view domain = between(sign + 1, on_over(sign + 1, is_in_host));
    if (begin < sign && is_in_name(text_[sign - 1])) {
      const bool has_dot = domain.substr(0, domain.find_last_not_of('.') + 1).find('.') != domain.npos;
      return has_dot ? between(begin, sign + 1 + domain.size()) : "";
    }
    const std::size_t end = on_over(sign + 1, is_in_name);
    return end > sign + 1 ? between(sign, end) : "";
  }

  /// A host without a scheme must be told from two sentences that lack a blank between them.
  [[nodiscard]] std::string_view host(std::size_t dot) const {
    constexpr std::array<std::string_view, 5> sure_endings{"com", "org", "net", "edu", "gov"};
    const std::size_t begin = back_over(dot, is_in_host);
    const std::size_t end = on_over(dot + 1, is_ascii_alphanumeric);
    const std::string_view ending = between(dot + 1, end);
    const bool is_in_address = text_.substr(on_over(dot, is_in_mailbox)).starts_with('@');
    if (begin == dot || text_[dot - 1] == '.' || ending.empty() || is_in_address) {
      return {};
    }
    const bool has_path = text_.substr(end).starts_with('/') && ending.size() >= 2 && ending.size() <= 3 &&
                          std::ranges::all_of(ending, is_ascii_lower);
    const bool is_web = std::ranges::equal(between(begin, dot), std::string_view("www"), {}, ascii_lower);
    if (!has_path && !is_web && std::ranges::count(sure_endings, ending) == 0) {
      return {};
    }
    const std::size_t host_end = on_over(dot, is_in_host);
    return text_.substr(host_end).starts_with('/') ? to_end_of_path(begin) : between(begin, host_end);
  }

  std::string_view text_;
};

}  // namespace kedge::detail
