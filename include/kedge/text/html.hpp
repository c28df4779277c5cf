#pragma once

// Needs libxml2: link kedge::html.

#include <libxml/HTMLparser.h>
#include <libxml/parserInternals.h>

#include <algorithm>
#include <array>
#include <memory>
#include <new>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "kedge/text/splitting/markup.hpp"

namespace kedge {
namespace detail {

/// Plain text has "a<b" and "List<String>", in which a parser would see tags. This escapes every < that begins none.
class TagGuard {
 public:
  explicit TagGuard(std::string_view text) : text_(text), last_comment_end_(text.rfind("-->")) {
    for (std::size_t at = text.find("</"); at != none; at = text.find("</", at + 2)) {
      closed_.insert(name_at(at + 2));
    }
  }

  [[nodiscard]] std::string guarded() const {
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
      } else if (text_[at] == '<' && !begins_tag(at)) {
        html += "&lt;";
      } else {
        html += text_[at] == '\f' || text_[at] == '\v' || text_[at] == '\0' ? ' ' : text_[at];
      }
    }
    return html;
  }

 private:
  static constexpr std::size_t none = std::string_view::npos;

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
    constexpr std::size_t longest_script = 4096;
    for (at = text_.find_first_of("<>=", at + 1); at != none && text_[at] == '=';
         at = text_.find_first_of("<>=", at + 1)) {
      if (const std::string_view value = text_.substr(at + 1, longest_script); value.starts_with('"')) {
        at += value.find('"', 1) + 1;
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
    if (closed_.contains(name) || name == "script" || name == "style") {
      return closed_.contains(name);
    }
    const bool is_known = htmlTagLookup(reinterpret_cast<const xmlChar*>(name.c_str())) != nullptr;
    const bool has_quoted_value = rest.find("=\"") != none || rest.find("='") != none;
    return has_quoted_value || rest.ends_with('/') ||
           (is_known && (std::ranges::all_of(rest, is_ascii_blank) || (name.size() > 1 && rest.find('=') != none)));
  }

  std::string_view text_;
  std::size_t last_comment_end_;
  std::set<std::string> closed_;
};

/// Gathers the text that libxml2 finds.
class HtmlText {
 public:
  static std::string of(const std::string& html) {
    [[maybe_unused]] static const bool is_ready = (xmlInitParser(), true);
    const std::unique_ptr<htmlParserCtxt, void (*)(htmlParserCtxtPtr)> parser(htmlNewParserCtxt(), htmlFreeParserCtxt);
    if (!parser) {
      throw std::bad_alloc();
    }
    HtmlText found;
    *parser->sax = {};
    parser->sax->characters = parser->sax->ignorableWhitespace = on_text;
    parser->sax->cdataBlock = [](void* /*parser*/, const xmlChar* /*script*/, int /*size*/) {};
    parser->sax->startElement = [](void* self, const xmlChar* name, const xmlChar** /*attributes*/) {
      on_tag(self, name);
    };
    parser->sax->endElement = on_tag;
    parser->_private = &found;
    constexpr int options = HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING | HTML_PARSE_NONET | HTML_PARSE_IGNORE_ENC |
                            HTML_PARSE_NOIMPLIED | static_cast<int>(XML_PARSE_HUGE);
    xmlFreeDoc(htmlCtxtReadMemory(parser.get(), html.data(), static_cast<int>(html.size()), nullptr, "UTF-8", options));
    if (found.lacks_memory_ || parser->errNo == XML_ERR_NO_MEMORY) {
      throw std::bad_alloc();
    }
    return std::move(found.text_);
  }

 private:
  // No exception may pass through libxml2, which is C.
  static void add(void* parser, std::string_view text) noexcept {
    auto& self = *static_cast<HtmlText*>(static_cast<htmlParserCtxtPtr>(parser)->_private);
    try {
      self.text_ += text;
    } catch (const std::bad_alloc&) {
      self.lacks_memory_ = true;
    }
  }

  static void on_text(void* parser, const xmlChar* text, int size) {
    add(parser, {reinterpret_cast<const char*>(text), static_cast<std::size_t>(size)});
  }

  /// A change of type may stand within a word. Other tags end one, and those of blocks also end a sentence.
  static void on_tag(void* parser, const xmlChar* name) {
    constexpr std::array<std::string_view, 9> type_changes{"sub", "b", "i", "u", "em", "strong", "font", "mark", "wbr"};
    const std::string_view tag(reinterpret_cast<const char*>(name));
    const htmlElemDesc* known = htmlTagLookup(name);
    if (std::ranges::count(type_changes, tag) == 0) {
      const char* gap = known != nullptr && known->isinline != 0 ? " " : "\n\n";
      add(parser, tag == "br" ? "\n" : gap);
    }
  }

  std::string text_;
  bool lacks_memory_ = false;
};

}  // namespace detail

/// Returns the text that a reader of some HTML sees, without tags, comments, scripts or styles. Plain text passes
/// through, so `a < b` loses nothing. Give this function as `TextOptions::html_parser`. Include `kedge/text/html.hpp`,
/// and link `kedge::html`.
inline std::string text_of_html(std::string_view html) {
  // Within an element, the parser takes all that follows as its content.
  const auto parsed = [](const std::string& guarded) { return detail::HtmlText::of("<mark>" + guarded); };
  const std::string guarded = detail::TagGuard(html).guarded();
  const std::string text = parsed(guarded);
  // Feeds and exports often escape their markup once more. Among real tags, escaped ones are meant to be read.
  const bool is_escaped = guarded.find('<') == std::string::npos && text != html && detail::may_have_markup(text);
  return is_escaped ? parsed(detail::TagGuard(text).guarded()) : text;
}

}  // namespace kedge
