#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kedge/corpus/spellings.hpp"
#include "kedge/io/entries.hpp"
#include "kedge/io/token_writer.hpp"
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

template <Real Scalar, Place Where>
class WabbitReader {
 public:
  WabbitReader(const Source& source, const ReadOptions& options, const Where& place)
      : options_(options),
        scanner_(source),
        choice_(options.modalities),
        entries_(source.name(), place),
        lines_(options) {}

  CorpusIn<Scalar, Where> read() && {
    while (scanner_.next_line()) {
      const bool is_indented = scanner_.remainder().find_first_of(blanks) == 0;
      if (scanner_.has_field()) {
        const bool keeps_line = lines_.begin(scanner_.remainder());
        const std::string name = read_name(is_indented);
        read_tokens(keeps_line);
        entries_.end_document({.name = name});
      }
    }
    choice_.require_all_found(scanner_.name());
    const Index documents = entries_.documents();
    return std::move(entries_).finish(documents, words_.size(), words_.vocabulary().with_main_modality(choice_.main()));
  }

 private:
  std::string read_name(bool is_indented) {
    const bool starts_with_word = !scanner_.peek().starts_with('|');
    if (is_indented && starts_with_word && !std::exchange(has_noted_blank_, true)) {
      note(options_, scanner_.name(), ':', scanner_.line(),
           ": a line that starts with a blank has no name, so its first field is a word");
    }
    return std::string(starts_with_word && !is_indented ? scanner_.field("a name") : "");
  }

  void read_tokens(bool keeps_line) {
    OrderBuilder* const order = keeps_line ? &entries_.order() : nullptr;
    const auto add = [&](std::span<const WordId> words, double count, std::string_view type) {
      for (const WordId word : words) {
        entries_.add(word, count);
      }
      order->add({words, count, order->type_named(type)});
    };
    for (std::string_view modality = default_modality; scanner_.has_field();) {
      const std::string_view field = scanner_.peek();
      if (field.starts_with("||")) {
        lines_.read_marker(scanner_, add);
        modality = default_modality;
      } else if (field.starts_with('|')) {
        modality = read_modality(scanner_);
      } else if (const auto [word, count] = read_token(field, modality); keeps_line) {
        lines_.add(word, count);
      } else if (word >= 0) {
        entries_.add(word, count);
      }
    }
    lines_.release_singly(add);
    if (keeps_line && !options_.keep_order) {
      order->forget_sequence();
    }
  }

  /// The word is -1 if its modality is not read.
  std::pair<Index, double> read_token(std::string_view field, std::string_view modality) {
    const bool has_count = field.find(':') != std::string_view::npos;
    const auto [word, count] = has_count ? scanner_.pair("word:count") : std::pair{scanner_.field("a word"), 1.0};
    if (!choice_.takes(modality, scanner_)) {
      return {-1, count};
    }
    words_.set_modality(modality);
    return {words_.id_of(word), count};
  }

  const ReadOptions& options_;
  Scanner scanner_;
  Spellings words_;
  ModalityChoice choice_;
  Entries<Scalar, Where> entries_;
  TransactionLines lines_;
  bool has_noted_blank_ = false;
};

template <Real Scalar>
void write_vowpal_wabbit(const Sink& sink, const Corpus<Scalar>& corpus) {
  const Vocabulary vocabulary = corpus.vocabulary();
  sink.write([&](std::ostream& out) {
    LineWriter line(out);
    for (Index d = 0; d < corpus.documents(); ++d) {
      const std::string name = corpus.name(d);
      require_one_field("name", name, " \t\r\n");
      line.add(name, corpus.document(d).size() == 0 ? " |" : "");
      TokenWriter tokens(line, vocabulary);
      if (corpus.order().empty()) {
        tokens.write(corpus.document(d));
      } else {
        tokens.write<Scalar>(corpus.order(), d);
      }
      line.end_line();
    }
  });
}

}  // namespace detail

template <Real Scalar, Place Where>
CorpusIn<Scalar, Where> read_vowpal_wabbit(const Source& source, const ReadOptions& options, const Where& place) {
  detail::require(options.vocabulary.empty(), source.name(), " spells its words out, so it takes no vocabulary");
  return detail::WabbitReader<Scalar, Where>(source, options, place).read();
}

}  // namespace kedge
