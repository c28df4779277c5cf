#pragma once

// Needs libxml2: link kedge::html.

#include <libxml/HTMLparser.h>
#include <libxml/parserInternals.h>

#include <memory>
#include <new>
#include <string>
#include <string_view>
#include <utility>

#include "kedge/text/html/guard.hpp"

namespace kedge {
namespace detail {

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
    // Without RECOVER, versions before 2.14 end a script at any closing tag in its strings.
    constexpr int options = HTML_PARSE_RECOVER | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING | HTML_PARSE_NONET |
                            HTML_PARSE_IGNORE_ENC | HTML_PARSE_NOIMPLIED | static_cast<int>(XML_PARSE_HUGE);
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

  /// A tag ends a word unless it is a change of type, and that of a block also ends a sentence.
  static void on_tag(void* parser, const xmlChar* name) {
    const std::string_view tag(reinterpret_cast<const char*>(name));
    if (!is_among(type_tags, tag)) {
      const char* gap = is_among(inline_tags, tag) ? " " : "\n\n";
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
