#pragma once

#include <string>
#include <utility>
#include <vector>

#include "kedge/corpus/corpus.hpp"
#include "kedge/corpus/spellings.hpp"
#include "kedge/io/entries.hpp"
#include "kedge/io/read_options.hpp"
#include "kedge/io/scanner.hpp"
#include "kedge/io/sink.hpp"
#include "kedge/io/source.hpp"
#include "kedge/io/transaction_lines.hpp"

namespace kedge {
namespace detail {

inline std::string_view read_modality(Scanner& scanner) {
  const std::string_view marker = scanner.field("a modality");
  if (marker.find(':') != std::string_view::npos) {
    scanner.fail("a modality cannot have a weight, got ", excerpt(marker));
  }
  if (marker.size() > longest_modality) {
    scanner.fail("the name of the modality ", excerpt(marker), " is longer than ", longest_modality - 1, " bytes");
  }
  return marker.size() > 1 ? marker.substr(1) : default_modality;
}

/// Tells which of a file's modalities to read, and remembers those that it has.
class ModalityChoice {
 public:
  explicit ModalityChoice(std::vector<std::string> wanted) : wanted_(std::move(wanted)) {}

  bool takes(std::string_view modality, const Scanner& scanner) {
    const auto index = std::ranges::find(found_, modality) - found_.begin();
    if (index == std::ssize(found_)) {
      if (std::ssize(found_) == most_modalities) {
        scanner.fail("there are more than ", most_modalities, " modalities");
      }
      found_.emplace_back(modality);
      entries_.push_back(0);
    }
    ++at(entries_, index);
    return wanted_.empty() || std::ranges::count(wanted_, modality) > 0;
  }

  /// The first that was asked for, or else the one with the most entries.
  [[nodiscard]] std::string main() const {
    if (!wanted_.empty() || found_.empty()) {
      return wanted_.empty() ? "" : wanted_.front();
    }
    return at(found_, std::ranges::max_element(entries_) - entries_.begin());
  }

  void require_all_found(const std::string& file) const {
    for (const std::string& modality : wanted_) {
      require(std::ranges::count(found_, modality) > 0, file, " has no modality ", excerpt(modality), "; it has ",
              excerpts(found_));
    }
  }

 private:
  std::vector<std::string> wanted_;
  std::vector<std::string> found_;
  std::vector<Index> entries_;
};

inline void require_one_field(std::string_view what, std::string_view text, std::string_view banned) {
  require(!text.empty() && !text.starts_with('|') && text.find_first_of(banned) == std::string_view::npos, "the ", what,
          ' ', excerpt(text),
          " cannot be written in Vowpal Wabbit's format, where blanks, colons and a leading | have a meaning");
}

/// Writes the tokens of one line, with the marks of their modalities and transactions.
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

}  // namespace detail

/// Reads Vowpal Wabbit's format as BigARTM has it: a line "name word word:count |modality word ..." for each document.
/// "||" makes a transaction of the tokens since the last one, and "||type" sets the type of those that follow.
template <Real Scalar = float, Place Where = InMemory>
CorpusIn<Scalar, Where> read_vowpal_wabbit(const Source& source, const ReadOptions& options = {},
                                           const Where& place = {}) {
  detail::require(options.vocabulary.empty(), source.name(), " spells its words out, so it takes no vocabulary");
  detail::Scanner scanner(source);
  detail::Spellings words;
  detail::ModalityChoice choice(options.modalities);
  detail::Entries<Scalar, Where> entries(source.name(), place);
  detail::TransactionLines lines(options);
  constexpr bool is_in_memory = std::same_as<Where, InMemory>;
  detail::require(!options.keep_order || is_in_memory,
                  "the order of tokens can be kept only in memory, as the disk keeps only counts");
  const auto add = [&](Index word, double count) { entries.add(word, count); };
  bool has_noted_blank = false;
  while (scanner.next_line()) {
    const bool is_indented = scanner.remainder().find_first_of(detail::blanks) == 0;
    if (!scanner.has_field()) {
      continue;
    }
    const bool keeps_line = is_in_memory && lines.begin(scanner.remainder(), entries.documents());
    const bool starts_with_word = !scanner.peek().starts_with('|');
    if (is_indented && starts_with_word && !std::exchange(has_noted_blank, true)) {
      detail::note(options, scanner.name(), ':', scanner.line(),
                   ": a line that starts with a blank has no name, so its first field is a word");
    }
    const std::string name(starts_with_word && !is_indented ? scanner.field("a name") : "");
    for (std::string_view modality = default_modality; scanner.has_field();) {
      if (scanner.peek().starts_with('|')) {
        const bool is_of_transaction = scanner.peek().starts_with("||");
        if (is_of_transaction && !is_in_memory) {
          scanner.fail("transactions (||) cannot be streamed or shared among ranks, as the disk keeps only counts");
        }
        if (is_of_transaction) {
          lines.read_marker(scanner, add);
        }
        modality = is_of_transaction ? default_modality : detail::read_modality(scanner);
        continue;
      }
      const bool has_count = scanner.peek().find(':') != std::string_view::npos;
      const auto [word, count] = has_count ? scanner.pair("word:count") : std::pair{scanner.field("a word"), 1.0};
      Index id = -1;
      if (choice.takes(modality, scanner)) {
        words.set_modality(modality);
        id = words.id_of(word);
      }
      if (keeps_line) {
        lines.add(id, count);
      } else if (id >= 0) {
        add(id, count);
      }
    }
    if (keeps_line) {
      lines.end(add);
    }
    entries.end_document({.name = name});
  }
  choice.require_all_found(source.name());
  const Index documents = entries.documents();
  auto corpus =
      std::move(entries).finish(documents, words.size(), words.vocabulary().with_main_modality(choice.main()));
  if constexpr (is_in_memory) {
    return std::move(lines).kept_in(std::move(corpus));
  } else {
    return corpus;
  }
}

/// It keeps any order and transactions. A document without a name gets its number, from 1. Throws on a word or name
/// that would not read back.
template <Documents Input>
void write_vowpal_wabbit(const Sink& sink, const Input& documents) {
  const auto corpus = detail::to_corpus<detail::ScalarOf<Input>>(documents);
  const Vocabulary vocabulary = corpus.vocabulary();
  sink.write([&](std::ostream& out) {
    detail::LineWriter line(out);
    for (Index d = 0; d < corpus.documents(); ++d) {
      const std::string name = corpus.name(d);
      detail::require_one_field("name", name, " \t\r\n");
      line.add(name, corpus.document(d).size() == 0 ? " |" : "");
      detail::TokenWriter tokens(line, vocabulary);
      if (corpus.order().empty()) {
        tokens.write(corpus.document(d));
      } else {
        tokens.write<detail::ScalarOf<Input>>(corpus.order(), d);
      }
      line.end_line();
    }
  });
}

}  // namespace kedge
