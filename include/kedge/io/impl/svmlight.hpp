#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kedge/corpus/blocks/disk_writer.hpp"
#include "kedge/corpus/spellings.hpp"
#include "kedge/io/entries.hpp"
#include "kedge/io/line_writer.hpp"
#include "kedge/io/read_notes.hpp"
#include "kedge/io/vocabulary_file.hpp"

namespace kedge {
namespace detail {

/// Begins a comment "# kedge label 3 = sport", which names a number that stands for a label.
inline constexpr std::string_view label_key = "# kedge label ";

/// Whether other programs can read it: a number, or several with commas between.
inline bool is_numeric_label(std::string_view label) {
  for (std::size_t begin = 0; begin <= label.size();) {
    const std::string_view part = label.substr(begin, label.find(',', begin) - begin);
    if (!std::isfinite(number_in<double>(part.substr(part.starts_with('+') ? 1 : 0)).value_or(NAN))) {
      return false;
    }
    begin += part.size() + 1;
  }
  return true;
}

/// Each label's number, in their alphabetical order. There are none if all can stand as they are.
inline std::map<std::string, Index> numbers_for(const std::vector<std::string>& labels) {
  std::map<std::string, Index> numbers;
  if (!std::ranges::all_of(labels, [](const std::string& label) { return label.empty() || is_numeric_label(label); })) {
    for (const std::string& label : labels) {
      require(label.find_first_of("\r\n") == std::string::npos, "the label ", excerpt(label),
              " cannot be written in SVMlight, as it has a line break");
      numbers.emplace(label, 0);
    }
  }
  for (Index number = 0; auto& entry : numbers) {
    entry.second = number++;
  }
  return numbers;
}

/// Whether features are ids or words, and where ids start, shows only at the end of the file.
template <Real Scalar, Place Where>
class SvmlightReader {
 public:
  SvmlightReader(const Source& source, ReadOptions options, const Where& place)
      : scanner_(source), options_(std::move(options)), entries_(source.name(), place) {}

  CorpusIn<Scalar, Where> read() && {
    while (scanner_.next_filled_line()) {
      if (scanner_.peek().starts_with('#')) {
        read_comment(scanner_.rest());
      } else {
        read_document();
      }
    }
    const Vocabulary features = features_.vocabulary();
    const Index entries = entries_.size();
    const Index documents = entries_.documents();
    auto corpus = std::move(entries_).finish(documents, features.size(), features);
    const auto ids = std::ranges::count_if(features.spellings(), is_number);
    const auto word = std::ranges::find_if(features.spellings(), [&](const std::string& feature) {
      return !is_number(feature) && (ids == 0 || !is_attribute(feature));
    });
    if (word == features.spellings().end()) {
      return by_id(corpus, entries, features.spellings());
    }
    const std::string evidence = concat(scanner_.name(), ':', at(first_lines_, word - features.spellings().begin()),
                                        " has the word ", excerpt(*word), " for a feature");
    require(options_.vocabulary.empty(), evidence, ", so it takes no vocabulary");
    if (2 * ids >= features.size()) {
      note(options_, evidence, ", so its numbers were read as words too, and not as ids");
    }
    return corpus;
  }

 private:
  static bool is_number(std::string_view text) { return text.find_first_not_of("0123456789+-.") == std::string::npos; }

  /// What SVMlight's own reader takes as facts about a document. Among words, they are words.
  static bool is_attribute(std::string_view feature) {
    return feature == "cost" || feature == "qid" || feature == "sid";
  }

  /// A # starts a comment at the start of a field, or straight after a number. Within a word it is part of it.
  void drop_comment() {
    const std::string_view line = scanner_.remainder();
    for (std::size_t mark = line.find('#'); mark != std::string_view::npos; mark = line.find('#', mark + 1)) {
      const std::size_t begin = line.find_last_of(" \t:", mark) + 1;
      if (is_number(line.substr(begin, mark - begin))) {
        scanner_.cut(mark);
        return;
      }
    }
  }

  void read_comment(std::string_view comment) {
    if (const std::size_t sign = comment.find(" ="); comment.starts_with(label_key) && sign != std::string_view::npos) {
      const std::string_view name = comment.substr(std::min(sign + 3, comment.size()));
      label_names_.emplace(comment.substr(label_key.size(), sign - label_key.size()), name);
      return;
    }
    for (const auto& [words, first_id] :
         {std::pair{"Column indices are zero-based", 0}, std::pair{"Column indices are one-based", 1}}) {
      if (!options_.first_id && comment.find(words) != std::string_view::npos) {
        options_.first_id = first_id;
      }
    }
  }

  void read_document() {
    drop_comment();
    const std::string label(scanner_.peek().find(':') == std::string_view::npos ? scanner_.field("a label") : "");
    if (scanner_.peek().starts_with("qid:")) {
      scanner_.field("a query id");
    }
    while (scanner_.has_field()) {
      const auto [feature, count] = scanner_.pair("feature:count");
      const Index id = features_.id_of(feature);
      if (id == std::ssize(first_lines_)) {
        first_lines_.push_back(scanner_.line());
      }
      entries_.add(id, count);
    }
    const auto named = label_names_.find(label);
    entries_.end_document({.label = named != label_names_.end() ? named->second : label});
  }

  [[nodiscard]] CorpusIn<Scalar, Where> by_id(const CorpusIn<Scalar, Where>& corpus, Index entries,
                                              std::span<const std::string> features) const {
    std::vector<Index> ids;
    ids.reserve(features.size());
    for (const std::string& feature : features) {
      ids.push_back(as_id(feature).value_or(-1));
    }
    const Index known = options_.vocabulary.size();
    const Index first_id = first_id_of(ids);
    const Index most = known > 0 ? known : std::min(entries + most_unused_ids, most_ids);
    Index words = 0;
    for (std::size_t i = 0; i < ids.size(); ++i) {
      if (is_attribute(features[i])) {
        continue;
      }
      ids[i] -= first_id;
      require(ids[i] >= 0 && ids[i] < most, scanner_.name(), ':', first_lines_[i],
              ": a word id must be a whole number from ", first_id, " to ", most - 1 + first_id, ", got ",
              excerpt(features[i]));
      words = std::max(words, ids[i] + 1);
    }
    return renumbered(corpus, ids, words_with_vocabulary(words, options_), options_.vocabulary);
  }

  [[nodiscard]] Index first_id_of(const std::vector<Index>& ids) const {
    if (options_.first_id || ids.empty() || std::ranges::count(ids, 0) > 0) {
      return options_.first_id.value_or(0);
    }
    if (options_.vocabulary.empty()) {
      note(options_, scanner_.name(),
           " has no word id 0, so ids are taken to start at 1; `first_id` can say otherwise");
      return 1;
    }
    require(std::ranges::max(ids) >= options_.vocabulary.size(), scanner_.name(), " has neither word id 0 nor ",
            options_.vocabulary.size(), ", so its ids may start at 0, as scikit-learn's do, or at 1; set `first_id`");
    return 1;
  }

  Scanner scanner_;
  ReadOptions options_;
  Spellings features_;
  std::vector<Index> first_lines_;
  std::map<std::string, std::string> label_names_;
  Entries<Scalar, Where> entries_;
};

template <Real Scalar>
void write_svmlight(const Sink& sink, const Corpus<Scalar>& documents) {
  const auto corpus = to_write(documents);
  const std::vector<std::string>& labels = corpus.info().labels;
  const std::map<std::string, Index> numbers = numbers_for(labels);
  sink.write([&](std::ostream& out) {
    LineWriter line(out);
    line.add("# Column indices are one-based").end_line();
    for (const auto& [label, number] : numbers) {
      line.add(label_key, number, " = ", label).end_line();
    }
    for (Index d = 0; d < corpus.documents(); ++d) {
      if (!numbers.empty()) {
        line.add(numbers.at(at(labels, d)));
      } else {
        line.add(labels.empty() || at(labels, d).empty() ? "0" : at(labels, d));
      }
      add_pairs(line, corpus.document(d), 1);
      line.end_line();
    }
  });
}

}  // namespace detail

template <Real Scalar, Place Where>
CorpusIn<Scalar, Where> read_svmlight(const Source& source, const ReadOptions& options, const Where& place) {
  detail::check_first_id(options);
  return detail::SvmlightReader<Scalar, Where>(source, options, place).read();
}

}  // namespace kedge
