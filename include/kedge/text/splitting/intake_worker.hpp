#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kedge/text/options.hpp"
#include "kedge/text/splitting/markup.hpp"
#include "kedge/text/splitting/passages.hpp"
#include "kedge/text/splitting/token_store.hpp"

namespace kedge::detail {

inline constexpr std::size_t most_examples = 5;

inline void add_example(std::string example, TextStep& step) {
  if (step.examples.size() < most_examples && std::ranges::count(step.examples, example) == 0) {
    step.examples.push_back(std::move(example));
  }
}

/// About 200 bytes on one line, ending on a whole character.
inline std::string opening_of(std::string_view text) {
  constexpr std::size_t usual = 200;
  std::array<char, usual + U8_MAX_LENGTH> line{};
  std::size_t size = 0;
  for (const char c : text) {
    const bool is_blank = c == ' ' || c == '\t' || c == '\r' || c == '\n';
    if (size >= usual && (!U8_IS_TRAIL(c) || size == line.size())) {
      return std::string(line.data(), size) + "\xe2\x80\xa6";
    }
    line.at(size) = is_blank ? ' ' : c;
    size += !is_blank || (size > 0 && line.at(size - 1) != ' ') ? 1U : 0U;
  }
  return {line.data(), size - (size > 0 && line.at(size - 1) == ' ' ? 1 : 0)};
}

/// What was taken out before words were counted.
struct MarkupTally {
  TextStep html{"HTML tags and entities"};
  TextStep links{"links, addresses and @handles"};
  /// Documents that seem to have HTML, where there is no parser.
  Index unparsed = 0;

  void add(const MarkupTally& other) {
    html.documents += other.html.documents;
    links.documents += other.links.documents;
    links.tokens += other.links.tokens;
    unparsed += other.unparsed;
  }

  void add(const std::vector<std::string_view>& found) {
    links.documents += found.empty() ? 0 : 1;
    links.tokens += std::ssize(found);
  }
};

/// A whole text as tokens.
struct SplitText {
  TokenStore store;
  /// In the order that they first come, and how often each does.
  StringTable forms{};
  std::vector<Index> counts{};
  Index texts = 0;
  MarkupTally markup{};
};

/// One thread's share of the work. It numbers forms by itself, and keeps what it has seen for its next share.
class IntakeWorker {
 public:
  explicit IntakeWorker(const TextOptions& options)
      : minds_html_(!options.settings.keep_markup),
        parses_html_(parses_html(options)),
        keeps_texts_(options.keep_texts),
        html_parser_(options.html_parser),
        splitter_(options.settings) {
    if (options.passage_words > 0) {
      cutter_.emplace(options.passage_words, options.settings.language);
    }
  }

  void split(std::string_view raw, Index number, DocumentNotes notes) {
    const std::optional<std::string> parsed = without_html(raw);
    const std::string_view text = parsed ? *parsed : raw;
    if (!cutter_) {
      notes.opening = keeps_texts_ ? std::string(text) : opening_of(raw);
      add(text, notes);
      return;
    }
    const std::string name = notes.name.empty() ? std::to_string(number + 1) : notes.name;
    for (int passage = 0; const std::string_view part : cutter_->cut(text)) {
      add(part, {name + '#' + std::to_string(++passage), notes.label,
                 keeps_texts_ ? std::string(part) : opening_of(part), number});
    }
  }

  /// Workers do this in the order of their documents, so forms get the same ids at any number of threads. `take` gets
  /// the tokens, with those ids.
  void hand_over(SplitText& whole, FunctionRef<void(const TokenBlock&)> take) {
    common_ids_.resize(to_size(splitter_.forms().size()), no_string);
    for (Token& token : block_.tokens) {
      StringId& id = at(common_ids_, token.form());
      if (id == no_string) {
        id = whole.forms.id_of(splitter_.forms()[token.form()]);
        if (id == std::ssize(whole.counts)) {
          whole.counts.push_back(0);
        }
      }
      ++at(whole.counts, id);
      token = {id, token.follows_mark()};
    }
    take(block_);
    whole.markup.add(std::exchange(markup_, {}));
    block_.tokens.clear();
    block_.ends.clear();
    block_.notes = {};
  }

 private:
  std::optional<std::string> without_html(std::string_view raw) {
    if (!minds_html_ || !may_have_markup(raw)) {
      return std::nullopt;
    }
    if (!parses_html_) {
      ++markup_.unparsed;
      return std::nullopt;
    }
    require(html_parser_ != nullptr, "a text has HTML, which the model's text had taken out; set ",
            "the options' html_parser to kedge::text_of_html, from kedge::html");
    std::string text = html_parser_(raw);
    markup_.html.documents += text != raw ? 1 : 0;
    return text;
  }

  void add(std::string_view text, const DocumentNotes& notes) {
    block_.add(splitter_.split(text), notes);
    markup_.add(splitter_.links());
  }

  bool minds_html_;
  bool parses_html_;
  bool keeps_texts_;
  decltype(TextOptions::html_parser) html_parser_;
  Splitter splitter_;
  std::optional<PassageCutter> cutter_;
  std::vector<StringId> common_ids_;
  TokenBlock block_;
  MarkupTally markup_;
};

}  // namespace kedge::detail
