#pragma once

#include <unicode/brkiter.h>
#include <unicode/utext.h>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "kedge/core/types.hpp"
#include "kedge/text/splitting/characters.hpp"

namespace kedge::detail {

/// Cuts texts at the ends of sentences into passages of about so many words. It serves one thread.
class PassageCutter {
 public:
  /// The language tells which full stops end only an abbreviation.
  PassageCutter(Index words, const std::string& language) : words_(static_cast<double>(words)) {
    const std::string name = (language.empty() ? "en" : language) + "@ss=standard";
    const auto load = [&](UErrorCode& status) {
      breaks_.reset(icu::BreakIterator::createSentenceInstance(icu::Locale(name.c_str()), status));
    };
    require_icu(call_icu(0, load), "split sentences");
  }

  /// At least one, and together they are the whole text.
  std::vector<std::string_view> cut(std::string_view text) {
    const std::vector<Stretch> sentences = stretches_of(text);
    double remaining = 0;
    for (const Stretch& sentence : sentences) {
      remaining += sentence.words;
    }
    std::vector<std::string_view> passages;
    const char* begin = text.data();
    double held = 0;
    for (const Stretch& next : sentences) {
      if (held > 0 && held + next.words / 2 >= words_ && remaining >= words_ / 2) {
        passages.emplace_back(begin, next.begin);
        begin = next.begin;
        held = 0;
      }
      held += next.words;
      remaining -= next.words;
    }
    passages.emplace_back(begin, text.data() + text.size());
    return passages;
  }

 private:
  struct Stretch {
    const char* begin;
    double words;
  };

  /// Sentences, but one of over twice the length, as in a transcript with no punctuation, comes in parts.
  std::vector<Stretch> stretches_of(std::string_view text) {
    std::vector<Stretch> stretches;
    std::size_t begin = 0;
    for (const std::size_t end : sentence_ends(text)) {
      std::vector<Stretch> parts = parts_of(text.substr(begin, end - begin));
      if (parts.size() == 2) {
        parts = {{parts[0].begin, parts[0].words + parts[1].words}};
      }
      stretches.insert(stretches.end(), parts.begin(), parts.end());
      begin = end;
    }
    return stretches;
  }

  /// A word is what stands between blanks, or two letters of a script that has none.
  [[nodiscard]] std::vector<Stretch> parts_of(std::string_view sentence) const {
    std::vector<Stretch> parts{{std::to_address(sentence.begin()), 0}};
    for (bool follows_blank = true; !sentence.empty();) {
      const char* const here = sentence.data();
      const UChar32 c = take_character(sentence);
      const bool is_blank = c <= ' ' || (c >= 0x80 && u_isUWhiteSpace(c) != 0);
      const double begun_words = follows_blank && !is_blank ? 1 : 0;
      const double words = is_unspaced(c) && u_isalpha(c) != 0 ? 0.5 : begun_words;
      if (words > 0 && parts.back().words >= part_words_) {
        parts.push_back({here, 0});
      }
      parts.back().words += words;
      follows_blank = is_blank;
    }
    return parts;
  }

  std::vector<std::size_t> sentence_ends(std::string_view text) {
    const std::string flowing = unwrapped(text);
    std::vector<std::size_t> ends;
    const auto find = [&](UErrorCode& status) {
      const icu::LocalUTextPointer opened(utext_openUTF8(nullptr, flowing.data(), std::ssize(flowing), &status));
      breaks_->setText(opened.getAlias(), status);
      for (std::int32_t end = 0; U_SUCCESS(status) != 0 && (end = breaks_->next()) != icu::BreakIterator::DONE;) {
        ends.push_back(static_cast<std::size_t>(end));
      }
    };
    require_icu(call_icu(0, find), "split sentences");
    return ends;
  }

  /// ICU ends a sentence with every line, but in wrapped text only an empty line does.
  static std::string unwrapped(std::string_view text) {
    std::string flowing(text);
    bool is_line_empty = true;
    for (char& c : flowing) {
      const bool is_feed = c == '\n';
      c = c == '\r' || (is_feed && !is_line_empty) ? ' ' : c;
      is_line_empty = is_feed || (is_line_empty && is_ascii_blank(c));
    }
    return flowing;
  }

  double words_;
  /// Passages of one word stand for sentences, so those of ordinary length must stay whole.
  double part_words_ = words_ > 1 ? words_ : 30;
  std::unique_ptr<icu::BreakIterator> breaks_;
};

}  // namespace kedge::detail
