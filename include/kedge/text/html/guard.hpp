#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>

#include "kedge/core/strings/blanks.hpp"
#include "kedge/core/types.hpp"
#include "kedge/text/html/entities.hpp"
#include "kedge/text/splitting/markup.hpp"

namespace kedge::detail {

// Each list has a blank at both ends, for `is_among`.

/// A change of type may stand within a word.
inline constexpr std::string_view type_tags = " b em font i mark strong sub u wbr ";
inline constexpr std::string_view inline_tags =
    " a abbr acronym applet b basefont bdo big br button cite code del dfn em embed font i iframe img input ins kbd "
    "label map object q s samp script select small span strike strong sub sup textarea tt u var ";
inline constexpr std::string_view block_tags =
    " address area base blockquote body caption center col colgroup dd dir div dl dt fieldset form frame frameset h1 "
    "h2 "
    "h3 h4 h5 h6 head hr html isindex legend li link menu meta noframes noscript ol optgroup option p param pre style "
    "table tbody td tfoot th thead title tr ul ";
/// From version 2.14, libxml2 finds no tags within these.
inline constexpr std::string_view raw_text_tags = " iframe noembed noframes noscript plaintext textarea title xmp ";

/// The code points of a named entity, as in "66+6a", or nothing.
inline std::string_view entity_named(std::string_view name) {
  static const auto table = [] {
    std::unordered_map<std::string_view, std::string_view> entities;
    for_each_field(html_entities, [&](std::string_view entry) {
      entities.emplace(entry.substr(0, entry.find('=')), entry.substr(entry.find('=') + 1));
    });
    return entities;
  }();
  const auto found = table.find(name);
  return found == table.end() ? "" : found->second;
}

/// Rewrites a text as HTML that every version of libxml2 reads alike. Plain text has "a<b" and "List<String>", in which
/// a parser would see tags, so every < that begins none is escaped.
class TagGuard {
 public:
  explicit TagGuard(std::string_view text) : text_(text), last_comment_end_(text.rfind("-->")) {
    for (std::size_t at = text.find("</"); at != none; at = text.find("</", at + 2)) {
      last_closing_[name_at(at + 2)] = at;
    }
  }

  [[nodiscard]] std::string guarded() && {
    std::string html;
    bool is_in_cdata = false;
    for (std::size_t at = 0; at < text_.size(); ++at) {
      // An HTML parser would drop the text that a feed keeps between these.
      if (const std::string_view mark = is_in_cdata ? "]]>" : "<![CDATA["; text_.substr(at).starts_with(mark)) {
        is_in_cdata = !is_in_cdata;
        at += mark.size() - 1;
        html += ' ';
      } else if (text_.substr(at).starts_with("<![") && end_of_tag(at) != none && text_[end_of_tag(at) - 1] == ']') {
        at = end_of_tag(at);  // Word's <![if ...]> and <![endif]>
      } else if (text_[at] == '<') {
        at += add_angle(at, html);
      } else if (text_[at] == '&') {
        at += add_ampersand(at, html);
      } else {
        html += text_[at] == '\f' || text_[at] == '\v' || text_[at] == '\0' ? ' ' : text_[at];
      }
    }
    return html;
  }

 private:
  static constexpr std::size_t none = std::string_view::npos;
  /// libxml2 compares an attribute with all before it, and a closing tag with all that are open. Past so many, it is
  /// spared the work.
  static constexpr std::size_t many = 500;

  /// Adds what stands for the < at `at`, and returns how many more bytes that has used.
  std::size_t add_angle(std::size_t at, std::string& html) {
    if (!begins_tag(at)) {
      html += "&lt;";
      return 0;
    }
    const std::size_t slashes = text_[at + 1] == '/' ? 1 : 0;
    const std::string name = name_at(at + 1 + slashes);
    if (name.empty()) {
      html += '<';
      return 0;
    }
    const std::string stand_in = is_among(inline_tags, name) ? "span" : "div";
    const std::string& written = is_among(raw_text_tags, name) ? stand_in : name;
    html.append(slashes == 0 ? open(written) : close(written)).append(written);
    const std::string_view rest = text_.substr(at + 1, end_of_tag(at) - at - 1).substr(slashes + name.size());
    const auto is_paired = [&](char quote) { return std::ranges::count(rest, quote) % 2 == 0; };
    const bool is_crowded = to_size(std::ranges::count_if(rest, is_ascii_blank)) > 2 * many && is_paired('"') &&
                            (rest.find("='") == none || is_paired('\''));
    return slashes + name.size() + (is_crowded ? rest.size() - (rest.ends_with('/') ? 1 : 0) : 0);
  }

  const char* open(const std::string& name) {
    ++open_[name];
    ++all_open_;
    return "<";
  }

  /// A processing instruction is ignored as a tag that closes nothing is.
  const char* close(const std::string& name) {
    std::size_t& count = open_[name];
    if (count == 0) {
      return all_open_ > many ? "<?" : "</";
    }
    --count;
    --all_open_;
    return "</";
  }

  /// Copies an ampersand and its entity. Before 2.14, libxml2 knows only the entities of HTML 4.
  std::size_t add_ampersand(std::size_t at, std::string& html) const {
    const std::string_view rest = text_.substr(at + 1, longest_entity);
    if (rest.starts_with('#')) {
      return add_numbered(rest, html);
    }
    const std::size_t end = rest.find(';');
    const std::string_view codes = end == none ? "" : entity_named(rest.substr(0, end));
    html += codes.empty() ? "&amp" : "&#x";
    for (const char c : codes) {
      html.append(c == '+' ? ";&#x" : std::string_view(&c, 1));
    }
    html += ';';
    return codes.empty() ? 0 : end + 1;
  }

  /// The numbers from 128 to 159 mean what those bytes do in windows-1252.
  static std::size_t add_numbered(std::string_view rest, std::string& html) {
    constexpr std::u16string_view windows = u"€ ‚ƒ„…†‡ˆ‰Š‹Œ Ž  ‘’“”•–—˜™š›œ žŸ";
    const bool is_hexadecimal = rest.starts_with("#x") || rest.starts_with("#X");
    std::size_t code = 0;
    const auto [end, error] = std::from_chars(rest.data() + (is_hexadecimal ? 2 : 1), rest.data() + rest.size(), code,
                                              is_hexadecimal ? 16 : 10);
    if (error != std::errc()) {
      html += "&amp;";
      return 0;
    }
    code = code >= 128 && code < 160 ? windows[code - 128] : code;
    const bool is_character = code >= ' ' && code <= 0x10ffff && U_IS_UNICODE_CHAR(code);
    html.append(is_character || code == '\n' ? "&#" + std::to_string(code) + ';' : " ");
    const auto size = static_cast<std::size_t>(end - rest.data());
    return size + (rest.substr(size).starts_with(';') ? 1 : 0);
  }

  [[nodiscard]] std::string name_at(std::size_t at) const {
    std::string name;
    for (; at < text_.size() && (is_ascii_letter(text_[at]) || (!name.empty() && is_in_name(text_[at]))); ++at) {
      name += ascii_lower(text_[at]);
    }
    return name;
  }

  static bool is_in_name(char c) { return is_ascii_digit(c) || c == '-' || c == ':' || c == '_'; }

  /// The next < or > that is not in an attribute's quotes.
  [[nodiscard]] std::size_t end_of_tag(std::size_t at) const {
    constexpr std::size_t usual_value = 4096;
    for (at = text_.find_first_of("<>=", at + 1); at != none && text_[at] == '=';
         at = text_.find_first_of("<>=", at + 1)) {
      const std::size_t end = text_.substr(at + 1).starts_with('"') ? text_.find('"', at + 2) : none;
      // A far quote may belong to the prose after an unclosed one. That of an inline image ends its attribute.
      if (end != none && (end - at <= usual_value || text_.substr(end + 1, 1).find_first_of("/> \t\r\n") == 0)) {
        at = end;
      }
    }
    return at;
  }

  [[nodiscard]] bool begins_tag(std::size_t at) const {
    if (text_.substr(at).starts_with("<!--")) {
      return last_comment_end_ != none && last_comment_end_ >= at + 4;
    }
    const std::size_t end = end_of_tag(at);
    if (end == none || text_[end] != '>') {
      return false;
    }
    const std::string_view inside = text_.substr(at + 1, end - at - 1);
    if (inside.starts_with('/') || inside.starts_with('!') || inside.starts_with('?')) {
      return inside.size() > 1 && is_ascii_letter(inside[1]);
    }
    const std::string name = name_at(at + 1);
    const std::string_view rest = inside.substr(name.size());
    if (name.empty() || !(rest.empty() || rest == "/" || is_ascii_blank(rest.front()))) {
      return false;
    }
    // These two hide all that follows until they are closed.
    const auto closing = last_closing_.find(name);
    const bool is_closed = closing != last_closing_.end() && closing->second > at;
    if (is_closed || name == "script" || name == "style") {
      return is_closed;
    }
    const bool is_known = is_among(inline_tags, name) || is_among(block_tags, name);
    const bool has_quoted_value = rest.find("=\"") != none || rest.find("='") != none;
    return has_quoted_value || rest.ends_with('/') ||
           (is_known && (std::ranges::all_of(rest, is_ascii_blank) || (name.size() > 1 && rest.find('=') != none)));
  }

  std::string_view text_;
  std::size_t last_comment_end_;
  std::map<std::string, std::size_t> last_closing_;
  /// The tags that have not been closed, by name and in all.
  std::unordered_map<std::string, std::size_t> open_;
  std::size_t all_open_ = 0;
};

}  // namespace kedge::detail
