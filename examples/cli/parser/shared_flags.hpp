#pragma once

// The flags that several commands have.

#include <CLI/CLI.hpp>

#include <limits>
#include <map>

#include "commands.hpp"
#include "numbers.hpp"
#include "parser/help.hpp"

namespace kedge::cli {

template <class T>
CLI::Validator within(T least, T most) {
  const auto check = [=](std::string& text) -> std::string {
    try {
      [[maybe_unused]] const T value = parse_number(text, least, most);
      if constexpr (std::is_integral_v<T>) {
        text = std::to_string(value);
      }
      return {};
    } catch (const UsageError& error) {
      return error.what();
    }
  };
  return {check, ""};
}

/// An empty name, as from an unset shell variable, would otherwise pass for no file.
inline CLI::Option* add_file(CLI::App& command, const char* flag, std::string& path, const char* help) {
  return command.add_option(flag, path, help)->type_name("FILE")->check([](const std::string& name) {
    return name.empty() ? "the name is empty" : "";
  });
}

inline CLI::Option* add_choice(CLI::App& command, const char* flag, std::string& value,
                               const std::vector<std::string>& choices, const char* help) {
  return command.add_option(flag, value, help)->check(CLI::IsMember(choices))->capture_default_str();
}

/// For what a model may have had, and so may need to be undone by FLAG=false.
inline CLI::Option* add_switch(CLI::App& command, const char* flag, std::optional<bool>& value, const char* help) {
  return command.add_flag_function(flag, [&value](std::int64_t count) { value = count > 0; }, help);
}

inline constexpr const char* corpus_group = "Reading CORPUS";

inline CLI::Option* add_corpus(CLI::App& command, CorpusArguments& corpus) {
  CLI::Option* path =
      command.add_option("CORPUS", corpus.path, "A file, perhaps .gz, a folder of text files, or - for standard input")
          ->required();
  command.option_defaults()->group(corpus_group);
  add_choice(command, "--format", corpus.format,
             {"uci", "ldac", "mm", "svmlight", "vw", "mallet", "text", "csv", "jsonl"},
             "uci, ldac, mm, svmlight, vw, mallet, text, csv or jsonl (default: by its name)");
  add_file(command, "--vocab", corpus.vocabulary, "The words, one a line, for a format that holds only ids");
  command.add_option("--first-id", corpus.first_id, "ldac, svmlight: the id of the first word, 0 or 1")
      ->transform(within(0, 1));
  command.add_flag("--transposed", corpus.transposed, "mm: rows are words, not documents");
  command
      .add_option("--modality-column", corpus.modality_column,
                  "A word in --vocab may be followed by its modality; this is the main one")
      ->type_name("MAIN")
      ->needs("--vocab");
  command
      .add_option("--modality", corpus.modalities,
                  "vw: read only this modality; if repeated, the first is the main one")
      ->allow_extra_args(false);
  command.add_option("--text-column", corpus.table.text, "The column of a table that holds the text; may be repeated")
      ->allow_extra_args(false);
  command.add_option("--name-column", corpus.table.name, "csv, jsonl: the one that names each document");
  command.add_option("--label-column", corpus.table.label, "csv, jsonl: the one with its label");
  command.add_flag("--no-header", corpus.table.no_header,
                   "csv: the first row is a document, and columns are 1, 2, ...");
  command.add_option("--skip-rows", corpus.table.skip_rows, "csv, jsonl: skip so many rows after the header")
      ->transform(within<std::ptrdiff_t>(0, std::numeric_limits<int>::max()));
  add_choice(command, "--quotes", corpus.table.quotes, {"on", "off"},
             "csv: whether quotes enclose cells, or are just text");
  command.add_option("--encoding", corpus.text.encoding,
                     "How the text was saved, such as windows-1252 (default: UTF-8)");
  command.add_option("--pattern", corpus.patterns, "A folder: only files like this, such as '*.txt'; may be repeated")
      ->allow_extra_args(false);
  command
      .add_option("--passages", corpus.text.passage_words,
                  "Cut long texts into passages of about so many words; try 150")
      ->transform(within<std::ptrdiff_t>(0, std::numeric_limits<int>::max()))
      ->type_name("WORDS");
  add_switch(command, "--sentences", corpus.text.sentences,
             "Raw text: the words of each sentence, or with --passages of each passage, share a topic");
  add_file(command, "--meta", corpus.meta, "More columns, such as a date: a table with a row for each document")
      ->type_name("TABLE");
  command.add_option("--meta-columns", corpus.meta_columns, "Names for its columns, if it has no header")
      ->type_name("A,B")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->needs("--meta");
  command.add_option("--join", corpus.join, "Its column of the documents' names (default: the one that holds them)")
      ->type_name("COLUMN")
      ->needs("--meta");
  command.add_option("--where", corpus.where, "Read only these rows; also !=, <, <=, > and >=; may be repeated")
      ->type_name("COLUMN=VALUE")
      ->allow_extra_args(false);
  CLI::Option* order = add_choice(command, "--date-order", corpus.dates.order,
                                  {"day-first", "month-first", "year-first"}, "For dates such as 03/04/2024");
  command
      .add_option("--date-format", corpus.dates.format,
                  "For other dates: an ICU pattern such as 'd. MMMM y', unix, unix-ms or excel")
      ->type_name("FORMAT")
      ->excludes(order);
  command
      .add_option("--language", corpus.text.language,
                  "Of the text and of months' names, such as de (default: recognised from the text)")
      ->type_name("CODE");
  command.option_defaults()->group(main_group);
  return path;
}

/// For a command that also works without documents, when the flags for reading them cannot apply.
inline CLI::Option* add_optional_corpus(CLI::App& command, CorpusArguments& corpus) {
  CLI::Option* path = add_corpus(command, corpus)->required(false);
  for (CLI::Option* flag : command.get_options([](CLI::Option* each) { return each->get_group() == corpus_group; })) {
    flag->needs(path);
  }
  return path;
}

/// For the commands that have no model to choose the words.
inline void add_word_choice(CLI::App& command, Arguments& arguments) {
  command.add_flag("--quiet", arguments.quiet, "Show no progress, and no summary of the words");
  CorpusArguments& corpus = arguments.corpus;
  constexpr int most = std::numeric_limits<int>::max();
  command.option_defaults()->group("Choosing words");
  command
      .add_option("--stop-words", corpus.text.stop_words,
                  "A file of more words to ignore, or none to do without the built-in list")
      ->type_name("LIST")
      ->allow_extra_args(false);
  command.add_option("--keep-word", corpus.text.kept_words, "Never ignore this word; may be repeated")
      ->type_name("WORD")
      ->allow_extra_args(false);
  add_switch(command, "--stem", corpus.text.stem, "Count the forms of a word as one, such as delay and delayed");
  add_switch(command, "--phrases", corpus.text.phrases, "Join words that go together, as in climate_change");
  add_choice(command, "--split", corpus.text.split, {"words", "blanks"}, "blanks: for text that is split already");
  add_switch(command, "--keep-markup", corpus.text.keep_markup,
             "Take tags, links, e-mail addresses and @handles for text");
  add_switch(command, "--drop-duplicates", corpus.text.drop_duplicates,
             "Leave a document empty if it repeats an earlier one");
  command.add_option("--min-length", corpus.text.min_length, "Drop shorter words (default: 2)")
      ->transform(within(1, 1000));
  add_switch(command, "--keep-case", corpus.text.keep_case, "Do not fold case");
  add_switch(command, "--keep-numbers", corpus.text.keep_numbers, "Keep tokens without a letter");
  command
      .add_option("--min-df", corpus.filter.min_documents,
                  "Ignore words in fewer documents than this (raw text: up to 5)")
      ->transform(within(1, most));
  command.add_option("--max-df", corpus.filter.max_share, "Drop words in more than this share of them")
      ->transform(within(1e-9, 1.0));
  command.add_option("--max-words", corpus.filter.max_words, "Keep only this many (raw text: 50000)")
      ->transform(within(1, most));
  command.option_defaults()->group(main_group);
}

inline void add_model(CLI::App& command, Arguments& arguments) {
  command.add_option("MODEL", arguments.model, "A file saved by kedge fit")->required();
  command.add_option("--level", arguments.level, "Of a hierarchy, from 0 at the top (default: the last)")
      ->transform(within(0, most_topics));
}

inline void add_neighbours(CLI::App& command, NeighbourArguments& neighbours, const char* help) {
  command.add_option("--neighbours", neighbours.method, help)
      ->type_name("path[=COST]|segmentation[=THRESHOLD]|sum[=TAU]|product|none");
  command.add_option("--window", neighbours.window, "Tokens that sum and segmentation look at (default: 10)")
      ->transform(within(2, most_topics));
}

inline void add_threads(CLI::App& command, Execution& execution) {
  command.add_option("--threads", execution.threads, "The result is the same at any count (default: all cores)")
      ->transform(within(0, most_threads));
}

inline void add_execution(CLI::App& command, Execution& execution) {
  add_threads(command, execution);
  static const std::map<std::string, Kernels> kernels{
      {"best", Kernels::best}, {"portable", Kernels::portable}, {"avx2", Kernels::avx2}, {"avx512", Kernels::avx512}};
  command
      .add_option_function<std::string>(
          "--kernels", [&execution](const std::string& name) { execution.kernels = kernels.at(name); },
          "Force a set of vector kernels")
      ->check(CLI::IsMember(kernels));
  command.add_option("--max-memory", execution.max_memory_gib, "Refuse work that needs more GiB than this")
      ->transform(within(0.001, 1e6))
      ->capture_default_str();
}

inline void add_streaming(CLI::App& command, Arguments& arguments) {
  command.add_flag("--stream", arguments.stream, "Keep the documents on disk, and only a block of them in memory");
  add_file(command, "--scratch", arguments.scratch, "Where on disk (default: the temporary folder)")
      ->type_name("FOLDER");
}

inline void add_top(CLI::App& command, Arguments& arguments, std::ptrdiff_t least) {
  command.add_option("--top", arguments.top, "Words for each topic")
      ->transform(within<std::ptrdiff_t>(least, std::numeric_limits<int>::max()))
      ->capture_default_str();
}

inline void add_json(CLI::App& command, Arguments& arguments) {
  command.add_flag("--json", arguments.json, "Print JSON");
}

inline CLI::Option* add_matrix_file(CLI::App& command, Arguments& arguments, const char* flag, const char* help) {
  command.add_flag("--no-labels", arguments.no_labels, "Write only numbers to a .tsv");
  return command.add_option(flag, arguments.out, help)->required()->type_name("FILE.npy|FILE.tsv");
}

}  // namespace kedge::cli
