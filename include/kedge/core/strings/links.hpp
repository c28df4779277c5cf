#pragma once

// Links, e-mail addresses and @handles, which are no words.

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "kedge/core/strings/ascii.hpp"

namespace kedge::detail {

/// Finds them in a piece of UTF-8 that has no blanks. `IsLetter` tells which characters beyond ASCII a name may hold.
template <bool (*IsLetter)(std::string_view character)>
class LinkFinder {
 public:
  explicit LinkFinder(std::string_view text) : text_(text) {}

  /// The first one, or nothing.
  [[nodiscard]] std::string_view first() const {
    for (std::size_t i = 0; i < text_.size(); ++i) {
      if (const std::string_view link = link_around(i); !link.empty()) {
        return link;
      }
    }
    return {};
  }

 private:
  static constexpr std::size_t longest_name = 255;

  using Character = std::string_view;
  using Belongs = bool (*)(Character);

  static bool is_trail(char byte) { return (static_cast<unsigned char>(byte) & 0xc0U) == 0x80; }
  static bool is_in_scheme(Character c) { return is_ascii_letter(c[0]); }
  static bool is_in_ending(Character c) { return is_ascii_alphanumeric(c[0]); }
  static bool is_spaced_letter(Character c) { return is_ascii(c[0]) ? is_in_ending(c) : IsLetter(c); }
  static bool is_in_name(Character c) { return is_spaced_letter(c) || c[0] == '_'; }
  static bool is_in_host(Character c) { return is_spaced_letter(c) || c[0] == '-' || c[0] == '.'; }
  static bool is_in_mailbox(Character c) { return is_in_host(c) || c[0] == '_' || c[0] == '+'; }
  static bool is_in_path(Character c) {
    return is_ascii(c[0]) ? c[0] != '<' && c[0] != '>' && c[0] != '"' : IsLetter(c);
  }

  [[nodiscard]] std::string_view link_around(std::size_t sign) const {
    switch (text_[sign]) {
      case ':':
        return with_scheme(sign);
      case '@':
        return address(sign);
      case '.':
        return host(sign);
      default:
        return {};
    }
  }

  [[nodiscard]] std::size_t back_over(std::size_t end, Belongs belongs) const {
    std::size_t begin = end;
    for (std::size_t before = end; before > 0 && end - before < longest_name;) {
      if (!is_trail(text_[--before])) {
        if (!belongs(between(before, begin))) {
          break;
        }
        begin = before;
      }
    }
    return begin;
  }

  [[nodiscard]] std::size_t on_over(std::size_t begin, Belongs belongs, std::size_t most = longest_name) const {
    std::size_t end = begin;
    for (std::size_t next = begin + 1; next <= text_.size() && end - begin < most; ++next) {
      if (next == text_.size() || !is_trail(text_[next])) {
        if (!belongs(between(end, next))) {
          break;
        }
        end = next;
      }
    }
    return end;
  }

  [[nodiscard]] std::string_view between(std::size_t from, std::size_t to) const {
    return text_.substr(from, to - from);
  }

  [[nodiscard]] std::string_view to_end_of_path(std::size_t begin) const {
    return between(begin, on_over(begin, is_in_path, text_.size()));
  }

  [[nodiscard]] std::string_view with_scheme(std::size_t colon) const {
    const std::size_t begin = back_over(colon, is_in_scheme);
    const std::string_view rest = text_.substr(colon, longest_name);
    const bool has_host = rest.starts_with("://") && std::ranges::any_of(rest, is_ascii_alphanumeric);
    const bool is_mail = between(begin, colon) == "mailto" && rest.find('@') != std::string_view::npos;
    return begin < colon && (has_host || is_mail) ? to_end_of_path(begin) : "";
  }

  [[nodiscard]] std::string_view address(std::size_t sign) const {
    std::string_view domain = between(sign + 1, on_over(sign + 1, is_in_mailbox));
    domain = domain.substr(0, domain.find_last_not_of('.') + 1);
    const std::size_t domain_end = sign + 1 + domain.size();
    const auto dots = std::ranges::count(domain, '.');
    if (back_over(sign, is_in_name) < sign) {
      return dots > 0 && !is_ascii_digit(domain.back()) ? between(back_over(sign, is_in_mailbox), domain_end) : "";
    }
    const std::size_t end = on_over(sign + 1, is_in_name);
    // Some handles have a host: @name@host.org, or @name.host.org.
    const std::size_t dotted_end = dots > 1 ? domain_end : end;
    const std::size_t whole_end = text_.substr(end).starts_with('@') ? on_over(end + 1, is_in_host) : dotted_end;
    return end > sign + 1 ? between(sign, whole_end) : "";
  }

  /// A host without a scheme must be told from two sentences that lack a blank between them, and from "node.js/react".
  [[nodiscard]] std::string_view host(std::size_t dot) const {
    constexpr std::array<std::string_view, 4> sure_endings{"com", "org", "edu", "gov"};
    const std::size_t end = on_over(dot + 1, is_in_ending);
    const std::string_view ending = between(dot + 1, end);
    if (ending.size() < 2 || dot == 0 || text_[dot - 1] == '.' || on_over(end, is_spaced_letter) > end) {
      return {};
    }
    const auto is_spelled = [](std::string_view text, std::string_view word) {
      return std::ranges::equal(text, word, {}, ascii_lower);
    };
    const std::size_t begin = back_over(dot, is_in_host);
    const bool is_country = ending.size() == 2 && std::ranges::all_of(ending, is_ascii_lower) && ending != "js";
    const bool is_host =
        (text_.substr(end).starts_with('/') && (is_country || ending == "net")) ||
        is_spelled(between(begin, dot), "www") ||
        std::ranges::any_of(sure_endings, [&](std::string_view sure) { return is_spelled(ending, sure); });
    if (begin == dot || !is_host || text_.substr(on_over(dot, is_in_mailbox)).starts_with('@')) {
      return {};
    }
    const std::size_t host_end = on_over(dot, is_in_host);
    return text_.substr(host_end).starts_with('/') ? to_end_of_path(begin) : between(begin, host_end);
  }

  std::string_view text_;
};

}  // namespace kedge::detail
