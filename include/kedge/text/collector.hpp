#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "kedge/corpus/filter.hpp"
#include "kedge/corpus/spellings.hpp"
#include "kedge/text/stop_words.hpp"
#include "kedge/text/tokenizer.hpp"

namespace kedge {

struct TextOptions {
  TextSettings settings{.stop_words = default_stop_words()};
  /// Without one, `default_word_filter` of the number of documents.
  std::optional<WordFilter> filter{};
  /// Of the files: any name that ICU knows.
  std::string encoding = "UTF-8";
  /// If not null, it gains a line for each thing that is legal but may be a mistake.
  std::vector<std::string>* notes = nullptr;

  /// For new text that a model will be applied to: its own settings, and no filter, as the model has chosen its words.
  static TextOptions like(const Vocabulary& vocabulary) {
    const bool has_capitals = std::ranges::any_of(vocabulary.spellings(), [](const std::string& word) {
      return !word.empty() && word.front() >= 'A' && word.front() <= 'Z';
    });
    return {.settings = vocabulary.text_settings().value_or(
                TextSettings{.min_length = 1, .keep_case = has_capitals, .keep_numbers = true}),
            .filter = WordFilter{}};
  }
};

namespace detail {

template <class... Parts>
void note(const TextOptions& options, const Parts&... parts) {
  if (options.notes != nullptr) {
    options.notes->push_back(concat(parts...));
  }
}

}  // namespace detail

/// Makes a corpus from UTF-8 texts, a document at a time.
template <Place Where = InMemory>
class TextCollector {
 public:
  explicit TextCollector(TextOptions options = {}, const Where& place = {})
      : options_(std::move(options)), tokenizer_(options_.settings), writer_(place) {}

  /// The next document. Its name and label go to the corpus's `info()`.
  void add(std::string_view text, std::string name = {}, std::string label = {}) {
    tokenizer_.for_each_word(text, [&](const std::string& word) { writer_.add(words_.id_of(word), 1); });
    writer_.end_document({std::move(name), std::move(label), opening(text)});
  }

  /// The documents added so far, with the filter applied. Word ids follow first appearance.
  [[nodiscard]] CorpusIn<float, Where> finish() && {
    const Index documents = writer_.documents();
    const auto all = std::move(writer_).finish(words_.size(), words_.vocabulary(options_.settings));
    return filter_words(all, options_.filter.value_or(default_word_filter(documents))).corpus;
  }

 private:
  /// About 200 bytes on one line, ending on a whole character.
  static std::string opening(std::string_view text) {
    std::string line;
    for (const char c : text) {
      const bool is_blank = c == ' ' || c == '\t' || c == '\r' || c == '\n';
      if (line.size() >= 200 && (static_cast<unsigned char>(c) & 0xc0U) != 0x80) {
        return line + "\xe2\x80\xa6";
      }
      if (!is_blank || (!line.empty() && line.back() != ' ')) {
        line += is_blank ? ' ' : c;
      }
    }
    return line.substr(0, line.find_last_not_of(' ') + 1);
  }

  TextOptions options_;
  detail::Tokenizer tokenizer_;
  detail::Spellings words_;
  detail::CorpusWriter<float, Where> writer_;
};

}  // namespace kedge
