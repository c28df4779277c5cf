#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>

#include "kedge/corpus/corpus.hpp"
#include "kedge/io/line_writer.hpp"
#include "kedge/io/sink.hpp"

namespace kedge::detail {

inline void require_one_field(std::string_view what, std::string_view text, std::string_view banned) {
  require(!text.empty() && !text.starts_with('|') && text.find_first_of(banned) == std::string_view::npos, "the ", what,
          ' ', excerpt(text),
          " cannot be written in Vowpal Wabbit's format, where blanks, colons and a leading | have a meaning");
}

/// Writes the tokens of one line of Vowpal Wabbit's format, with the marks of their modalities and transactions.
class TokenWriter {
 public:
  TokenWriter(LineWriter& line, const Vocabulary& vocabulary) : line_(line), vocabulary_(vocabulary) {}

  template <Real Scalar>
  void write(const Document<Scalar>& document) {
    for (std::size_t i = 0; i < document.words.size(); ++i) {
      write_token(document.words[i], document.counts[i]);
    }
  }

  template <Real Scalar>
  void write(const TokenOrder& order, Index document) {
    Index type = 0;
    bool has_open_tokens = false;
    for (Index i = 0; i < order.size(document); ++i) {
      const TokenView token = order.at(document, i);
      const bool is_transaction = token.words.size() > 1;
      if (std::ranges::max(token.words) < 0) {
        continue;
      }
      // Naming a type again keeps the tokens before it out of the transaction.
      if (std::exchange(type, token.type) != token.type || (is_transaction && has_open_tokens)) {
        require_one_field("type", at(order.types(), type), " \t\r\n:");
        write_mark(at(order.types(), type));
      }
      for (const WordId word : token.words) {
        if (word >= 0) {
          write_token(word, static_cast<Scalar>(token.count));
        }
      }
      if (is_transaction) {
        write_mark("");
      }
      has_open_tokens = !is_transaction;
    }
  }

 private:
  void write_mark(std::string_view type) {
    line_.add(" ||", type);
    modality_ = default_modality;
  }

  template <Real Scalar>
  void write_token(WordId id, Scalar count) {
    const std::string word = vocabulary_.label(id);
    require_one_field("word", word, " \t\r\n:");
    if (std::string own = vocabulary_.modality(id); own != modality_) {
      modality_ = std::move(own);
      require_one_field("modality", modality_, " \t\r\n:");
      line_.add(" |", modality_ == default_modality ? "" : modality_);
    }
    line_.add(' ', word, ':', count);
  }

  LineWriter& line_;
  const Vocabulary& vocabulary_;
  std::string modality_;
};

}  // namespace kedge::detail
