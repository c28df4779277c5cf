#pragma once

#include <string>
#include <utility>
#include <vector>

#include "kedge/corpus/corpus.hpp"
#include "kedge/io/read_options.hpp"
#include "kedge/io/scanner.hpp"
#include "kedge/io/sink.hpp"
#include "kedge/io/source.hpp"
#include "kedge/io/spellings.hpp"

namespace kedge {
namespace detail {

inline constexpr std::string_view default_modality = "@default_class";

inline std::string_view read_modality(Scanner& scanner) {
  const std::string_view marker = scanner.field("a modality");
  if (marker.starts_with("||")) {
    scanner.fail("transactions (||) are not supported");
  }
  if (marker.find(':') != std::string_view::npos) {
    scanner.fail("a modality cannot have a weight, got ", excerpt(marker));
  }
  return marker.size() > 1 ? marker.substr(1) : default_modality;
}

inline void check_modalities(const std::string& name, const std::vector<std::string>& found,
                             const ReadOptions& options) {
  std::string list;
  for (const std::string& modality : found) {
    list.append(list.empty() ? "" : ", ").append(excerpt(modality));
  }
  if (!options.modality.empty()) {
    require(std::ranges::count(found, options.modality) > 0, name, " has no modality ", excerpt(options.modality),
            "; it has ", list);
  } else if (found.size() > 1) {
    note(options, name, " has the modalities ", list, ", which are read as one; --modality picks one");
  }
}

inline void require_one_field(std::string_view what, std::string_view text, std::string_view banned) {
  require(!text.empty() && !text.starts_with('|') && text.find_first_of(banned) == std::string_view::npos, "the ", what,
          ' ', excerpt(text),
          " cannot be written in Vowpal Wabbit's format, where blanks, colons and a leading | have a meaning");
}

}  // namespace detail

/// Reads Vowpal Wabbit's format as BigARTM has it: a line "name word word:count |modality word ..." for each document.
template <Real Scalar = float>
Corpus<Scalar> read_vowpal_wabbit(const Source& source, const ReadOptions& options = {}) {
  detail::require(options.vocabulary.empty(), source.name(), " spells its words out, so it takes no vocabulary");
  detail::Scanner scanner(source.stream(), source.name());
  detail::Spellings words;
  detail::Spellings modalities;
  detail::Entries<Scalar> entries;
  DocumentInfo info;
  while (scanner.next_filled_line()) {
    const Index document = std::ssize(info.names);
    info.names.emplace_back(scanner.peek().starts_with('|') ? "" : scanner.field("a name"));
    for (std::string_view modality = detail::default_modality; scanner.has_field();) {
      if (scanner.peek().starts_with('|')) {
        modality = detail::read_modality(scanner);
        continue;
      }
      const bool has_count = scanner.peek().find(':') != std::string_view::npos;
      const auto [word, count] = has_count ? scanner.pair("word:count") : std::pair{scanner.field("a word"), 1.0};
      modalities.id_of(modality);
      if (options.modality.empty() || options.modality == modality) {
        entries.add(document, words.id_of(word), count);
      }
    }
  }
  detail::check_modalities(source.name(), modalities.words(), options);
  Counts<Scalar> counts = std::move(entries).to_counts(source.name(), std::ssize(info.names), words.size());
  return Corpus<Scalar>(std::move(counts), Vocabulary(words.words()), std::move(info));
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
      line.add(name, " |");
      const auto document = corpus.document(d);
      for (std::size_t i = 0; i < document.words.size(); ++i) {
        const std::string word = vocabulary.label(document.words[i]);
        detail::require_one_field("word", word, " \t\r\n:");
        line.add(' ', word, ':', document.counts[i]);
      }
      line.end_line();
    }
  });
}

}  // namespace kedge
