#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kedge/core/strings/links.hpp"
#include "kedge/corpus/text_settings.hpp"
#include "kedge/text/splitting/characters.hpp"
#include "kedge/text/splitting/string_table.hpp"
#include "kedge/text/splitting/tokenizer.hpp"
#include "kedge/text/splitting/word_breaker.hpp"

namespace kedge::detail {

/// A form is a word as the text has it, with its case. This is one occurrence of a form.
class Token {
 public:
  Token() = default;
  Token(StringId form, bool follows_mark) : bits_(2 * static_cast<std::uint32_t>(form) + (follows_mark ? 1U : 0U)) {}

  [[nodiscard]] StringId form() const { return static_cast<StringId>(bits_ / 2); }
  /// Whether punctuation or an empty line stands before it, which no phrase crosses.
  [[nodiscard]] bool follows_mark() const { return bits_ % 2 != 0; }

 private:
  std::uint32_t bits_ = 0;
};

/// Two words with a hyphen and a gap between them may be halves of one, which only the whole text can tell. Until then
/// they are one form, with one of these between them.
inline constexpr char line_gap = '\n';
inline constexpr char blank_gap = ' ';
inline constexpr std::string_view gap_characters = "\n ";

/// Turns text into tokens. It cuts at blanks, and asks `WordBreaker` only about pieces that are neither plain words nor
/// seen before. It serves one thread.
class Splitter {
 public:
  /// Without short cuts, every piece goes to ICU whole.
  explicit Splitter(const TextSettings& settings, bool takes_short_cuts = true)
      : by_blanks_(settings.splitting == Splitting::blanks),
        keeps_links_(settings.keep_markup),
        takes_short_cuts_(takes_short_cuts) {
    if (settings.splitting == Splitting::release_1_0) {
      tokenizer_.emplace(settings);
    }
  }

  [[nodiscard]] const StringTable& forms() const { return forms_; }

  /// The links in the last text, as views of it.
  [[nodiscard]] const std::vector<std::string_view>& links() const { return links_; }

  /// Valid until the next call.
  const std::vector<Token>& split(std::string_view text) {
    tokens_.clear();
    links_.clear();
    is_marked_ = true;
    if (tokenizer_) {
      tokenizer_->for_each_word(text, [&](const std::string& word) { add(forms_.id_of(word), false); });
      return tokens_;
    }
    char gap = 0;
    const char* const end = text.data() + text.size();
    for (const char* next = text.data(); next != end;) {
      int line_feeds = 0;
      for (; next != end && is_ascii_blank(*next); ++next) {
        line_feeds += *next == '\n' ? 1 : 0;
      }
      const char* const begin = next;
      next = find_blank(next, end);
      is_marked_ = is_marked_ || line_feeds > 1;
      const std::string_view piece(begin, next);
      if (gap != 0 || piece.empty() || !add_if_known(piece)) {
        gap = add_piece(piece, gap != 0 && line_feeds > 0 ? line_gap : gap);
      }
    }
    return tokens_;
  }

 private:
  /// Longer pieces, such as Chinese sentences, seldom come again.
  static constexpr std::size_t longest_cached = 48;
  static constexpr StringId most_cached = 1 << 20;
  static constexpr UChar32 plain_letters_end = 0x800;

  struct Cached {
    std::size_t begin;
    std::size_t end;
    bool ends_in_mark;
  };

  enum class Letter : std::uint8_t { unknown, plain, other };

  void add(StringId form, bool follows_mark) {
    tokens_.emplace_back(form, std::exchange(is_marked_, false) || follows_mark);
  }

  /// Eight bytes at a time.
  static const char* find_blank(const char* next, const char* end) {
    constexpr std::uint64_t ones = 0x0101010101010101U;
    for (; end - next >= 8; next += 8) {
      const auto bytes = load_bytes<std::uint64_t>(next);
      if (const std::uint64_t found = (bytes - ones * (' ' + 1)) & ~bytes & (ones * 0x80); found != 0) {
        return next + std::countr_zero(found) / 8;
      }
    }
    return std::find_if(next, end, is_ascii_blank);
  }

  [[nodiscard]] StringId known_plain_form(std::string_view piece) const {
    const StringId id = forms_.find(piece);
    return id != no_string && id < std::ssize(is_plain_) && at(is_plain_, id) != 0 ? id : no_string;
  }

  /// Most pieces are a plain word that has come before, perhaps with a comma or a full stop.
  bool add_if_known(std::string_view piece) {
    const bool ends_in_mark = !by_blanks_ && (piece.back() == ',' || piece.back() == '.');
    const StringId form = known_plain_form(piece.substr(0, piece.size() - (ends_in_mark ? 1 : 0)));
    if (form != no_string) {
      tokens_.emplace_back(form, std::exchange(is_marked_, ends_in_mark));
    }
    return form != no_string;
  }

  /// `gap` is not 0 if the piece before ended in a word and a hyphen. Returns the same of this one.
  [[gnu::noinline]] char add_piece(std::string_view piece, char gap) {
    const char next_gap = by_blanks_ ? '\0' : take_hyphen(piece);
    const std::size_t first = tokens_.size();
    add_words(piece);
    if (gap != 0 && first < tokens_.size() && !tokens_[first].follows_mark()) {
      join_halves(first, gap);
    }
    if (next_gap != 0 && first < tokens_.size() + (gap != 0 ? 1 : 0) && !is_marked_) {
      return next_gap;
    }
    is_marked_ = is_marked_ || next_gap != 0;
    return 0;
  }

  /// A soft hyphen is never part of a spelling, so it is as sure a sign as the end of a line.
  static char take_hyphen(std::string_view& piece) {
    static constexpr std::array<std::string_view, 3> hyphens{"-", "\u2010", "\u00ad"};
    for (const std::string_view hyphen : hyphens) {
      if (piece.size() > hyphen.size() && piece.back() == hyphen.back() && piece.ends_with(hyphen)) {
        piece.remove_suffix(hyphen.size());
        return hyphen == "\u00ad" ? line_gap : blank_gap;
      }
    }
    return 0;
  }

  void join_halves(std::size_t second, char gap) {
    Token& first = tokens_[second - 1];
    if (const std::string_view half = forms_[first.form()];
        half.find_first_of(gap_characters) == std::string_view::npos) {
      first = {forms_.id_of((std::string(half) += gap).append(forms_[tokens_[second].form()])), first.follows_mark()};
      tokens_.erase(tokens_.begin() + static_cast<Index>(second));
    }
  }

  void add_words(std::string_view piece) {
    const std::string_view core = takes_short_cuts_ && !by_blanks_ ? trimmed(piece) : piece;
    const StringId plain = takes_short_cuts_ ? plain_form(core) : no_string;
    if (plain == no_string && !keeps_links_ && add_around_links(piece)) {
      return;
    }
    is_marked_ = is_marked_ || core.data() != piece.data();
    if (plain != no_string) {
      add(plain, false);
    } else if (takes_short_cuts_ && core.size() <= longest_cached) {
      add_cached(core);
    } else {
      add_broken(core);
    }
    is_marked_ = is_marked_ || core.data() + core.size() != piece.data() + piece.size();
  }

  /// Returns whether there were any.
  bool add_around_links(std::string_view piece) {
    std::string_view link = LinkFinder<is_spaced_letter>(piece).first();
    if (link.empty()) {
      return false;
    }
    for (; !link.empty(); link = LinkFinder<is_spaced_letter>(piece).first()) {
      links_.push_back(link);
      add_broken(piece.substr(0, to_size(link.data() - piece.data())));
      is_marked_ = true;
      piece = {link.data() + link.size(), piece.data() + piece.size()};
    }
    add_broken(piece);
    return true;
  }

  void add_broken(std::string_view piece) {
    if (piece.empty()) {
      return;
    }
    const BrokenText broken = by_blanks_ ? breaker_.by_blanks(piece) : breaker_.by_words(piece);
    for (const BrokenWord& word : broken.words) {
      add(forms_.id_of(word.form), word.follows_mark);
    }
    is_marked_ = is_marked_ || broken.ends_in_mark;
  }

  void add_cached(std::string_view piece) {
    if (pieces_.size() == most_cached) {
      pieces_ = {};
      cached_.clear();
      cached_tokens_.clear();
    }
    const StringId id = pieces_.id_of(piece);
    if (id == std::ssize(cached_)) {
      const bool was_marked = std::exchange(is_marked_, false);
      const std::size_t begin = cached_tokens_.size();
      std::swap(tokens_, cached_tokens_);
      add_broken(piece);
      std::swap(tokens_, cached_tokens_);
      cached_.push_back({begin, cached_tokens_.size(), std::exchange(is_marked_, was_marked)});
    }
    const Cached& entry = at(cached_, id);
    for (std::size_t i = entry.begin; i < entry.end; ++i) {
      add(cached_tokens_[i].form(), cached_tokens_[i].follows_mark());
    }
    is_marked_ = is_marked_ || entry.ends_in_mark;
  }

  /// Without the punctuation at its ends that can be part of no word or handle.
  static std::string_view trimmed(std::string_view piece) {
    const auto is_edge = [](char c) {
      return is_ascii(c) && !is_ascii_alphanumeric(c) && c != '@' && c != '_' && c != '\'';
    };
    const auto is_quote = [](std::string_view text) {
      return text.size() == 2 ? text == "«" || text == "»" : text == "“" || text == "”" || text == "„";
    };
    const std::size_t opening = piece.starts_with('\xc2') ? 2 : 3;
    piece.remove_prefix(is_quote(piece.substr(0, opening)) ? opening : 0);
    while (!piece.empty() && is_edge(piece.front())) {
      piece.remove_prefix(1);
    }
    while (!piece.empty() && is_edge(piece.back())) {
      piece.remove_suffix(1);
    }
    if (piece.size() > 2 && !is_ascii(piece.back())) {
      const std::size_t closing = piece[piece.size() - 2] == '\xc2' ? 2 : 3;
      piece.remove_suffix(is_quote(piece.substr(piece.size() - closing)) ? closing : 0);
    }
    return piece;
  }

  /// Its id, if it is plain letters, perhaps with single hyphens between them.
  StringId plain_form(std::string_view piece) {
    bool needs_letter = true;
    for (std::string_view rest = piece; !rest.empty();) {
      const UChar32 c = take_character(rest);
      if (c == '-' ? needs_letter : !is_plain_letter(c)) {
        return no_string;
      }
      needs_letter = c == '-';
    }
    if (needs_letter) {
      return no_string;
    }
    const StringId id = forms_.id_of(piece);
    if (id >= std::ssize(is_plain_)) {
      is_plain_.resize(2 * to_size(forms_.size()));
    }
    at(is_plain_, id) = 1;
    return id;
  }

  bool is_plain_letter(UChar32 c) {
    if (c >= plain_letters_end) {
      return false;
    }
    Letter& letter = at(letters_, c);
    if (letter == Letter::unknown) {
      letter = breaker_.is_plain_letter(c) ? Letter::plain : Letter::other;
    }
    return letter == Letter::plain;
  }

  bool by_blanks_;
  bool keeps_links_;
  bool takes_short_cuts_;
  WordBreaker breaker_;
  std::optional<Tokenizer> tokenizer_;

  StringTable forms_;
  std::vector<std::uint8_t> is_plain_;
  std::array<Letter, plain_letters_end> letters_{};
  StringTable pieces_;
  std::vector<Cached> cached_;
  std::vector<Token> cached_tokens_;

  std::vector<Token> tokens_;
  std::vector<std::string_view> links_;
  bool is_marked_ = true;
};

}  // namespace kedge::detail
