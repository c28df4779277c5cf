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

namespace kedge {
namespace detail {

inline std::string_view read_modality(Scanner& scanner) {
  const std::string_view marker = scanner.field("a modality");
  if (marker.starts_with("||")) {
    scanner.fail("transactions (||) are not supported");
  }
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

}  // namespace detail

/// Reads Vowpal Wabbit's format as BigARTM has it: a line "name word word:count |modality word ..." for each document.
template <Real Scalar = float, Place Where = InMemory>
CorpusIn<Scalar, Where> read_vowpal_wabbit(const Source& source, const ReadOptions& options = {},
                                           const Where& place = {}) {
  detail::require(options.vocabulary.empty(), source.name(), " spells its words out, so it takes no vocabulary");
  detail::Scanner scanner(source);
  detail::Spellings words;
  detail::ModalityChoice choice(options.modalities);
  detail::Entries<Scalar, Where> entries(source.name(), place);
  bool has_noted_blank = false;
  while (scanner.next_line()) {
    const bool is_indented = scanner.remainder().find_first_of(detail::blanks) == 0;
    if (!scanner.has_field()) {
      continue;
    }
    const bool starts_with_word = !scanner.peek().starts_with('|');
    if (is_indented && starts_with_word && !std::exchange(has_noted_blank, true)) {
      detail::note(options, scanner.name(), ':', scanner.line(),
                   ": a line that starts with a blank has no name, so its first field is a word");
    }
    const std::string name(starts_with_word && !is_indented ? scanner.field("a name") : "");
    for (std::string_view modality = default_modality; scanner.has_field();) {
      if (scanner.peek().starts_with('|')) {
        modality = detail::read_modality(scanner);
        continue;
      }
      const bool has_count = scanner.peek().find(':') != std::string_view::npos;
      const auto [word, count] = has_count ? scanner.pair("word:count") : std::pair{scanner.field("a word"), 1.0};
      if (choice.takes(modality, scanner)) {
        words.set_modality(modality);
        entries.add(words.id_of(word), count);
      }
    }
    entries.end_document({.name = name});
  }
  choice.require_all_found(source.name());
  const Index documents = entries.documents();
  return std::move(entries).finish(documents, words.size(), words.vocabulary().with_main_modality(choice.main()));
}

/// A document without a name gets its number, from 1. Throws on a word or name that would not read back.
template <Documents Input>
void write_vowpal_wabbit(const Sink& sink, const Input& documents) {
  const auto corpus = detail::to_corpus<detail::ScalarOf<Input>>(documents);
  const Vocabulary vocabulary = corpus.vocabulary();
  sink.write([&](std::ostream& out) {
    detail::LineWriter line(out);
    for (Index d = 0; d < corpus.documents(); ++d) {
      const std::string name = corpus.name(d);
      detail::require_one_field("name", name, " \t\r\n");
      const auto document = corpus.document(d);
      line.add(name, document.size() == 0 ? " |" : "");
      std::string modality;
      for (std::size_t i = 0; i < document.words.size(); ++i) {
        const std::string word = vocabulary.label(document.words[i]);
        detail::require_one_field("word", word, " \t\r\n:");
        if (std::string own = vocabulary.modality(document.words[i]); own != modality) {
          modality = std::move(own);
          detail::require_one_field("modality", modality, " \t\r\n:");
          line.add(" |", modality == default_modality ? "" : modality);
        }
        line.add(' ', word, ':', document.counts[i]);
      }
      line.end_line();
    }
  });
}

}  // namespace kedge
