#include "formats.hpp"

#include <filesystem>
#include <functional>
#include <map>

#include "column_flags.hpp"
#include "input.hpp"
#include "kedge/io/gzip.hpp"
#include "output.hpp"
#include "raw_text.hpp"

namespace kedge::cli {
namespace {

namespace fs = std::filesystem;

Format format_for(const CorpusArguments& arguments) {
  if (!arguments.format.empty()) {
    return format_named(arguments.format);
  }
  std::string extension = fs::path(arguments.path).extension().string();
  std::ranges::transform(extension, extension.begin(),
                         [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
  if (extension == ".xlsx" || extension == ".xls" || extension == ".ods") {
    throw UsageError(arguments.path + " is a workbook; save the sheet as CSV in UTF-8");
  }
  static const std::map<std::string, std::string> unread{{".eml", "mail"},      {".mbox", "mail"},
                                                         {".srt", "subtitles"}, {".vtt", "subtitles"},
                                                         {".ass", "subtitles"}, {".ssa", "subtitles"}};
  require(!unread.contains(extension), arguments.path, " holds ",
          unread.contains(extension) ? unread.at(extension) : "",
          "; export the words as text or as a table, or give --format text to read all of it as prose");
  const fs::path path = arguments.path == standard_stream ? "" : arguments.path;
  if (const auto format = format_of(path, {!arguments.table.text.empty(), !arguments.vocabulary.empty()})) {
    return *format;
  }
  static_cast<void>(open_input(arguments.path));  // that it is missing matters more
  throw UsageError("the name " + arguments.path + " does not tell its format; give --format");
}

bool is_table(Format format) { return format == Format::csv || format == Format::json_lines; }

/// The language is also that of the months in --date-format.
bool has_splitting_flags(const CorpusArguments& arguments) {
  const TextArguments& text = arguments.text;
  return !text.stop_words.empty() || text.min_length || text.keep_case || text.keep_numbers ||
         (!text.language.empty() && arguments.dates.format.empty()) || !text.split.empty() || text.keep_markup ||
         text.stem || text.phrases || !text.kept_words.empty();
}

bool has_document_flags(const TextArguments& text) {
  return text.passage_words > 0 || text.drop_duplicates == true || text.sentences == true;
}

bool has_filter_flags(const FilterArguments& filter) {
  return filter.min_documents || filter.max_share || filter.max_words;
}

/// A flag that the format has no use for is a sign that the file is not what the user thinks.
void check_flags_apply(const CorpusArguments& arguments, Format format) {
  const auto check = [&](bool is_given, bool applies, const char* flags) {
    if (is_given && !applies) {
      throw UsageError(concat(flags, " cannot apply to ", arguments.path, ", which is read as ", to_string(format),
                              "; --format can say otherwise"));
    }
  };
  const TextArguments& text = arguments.text;
  const TableArguments& table = arguments.table;
  check(!arguments.vocabulary.empty(), holds_ids(format), "--vocab");
  check(arguments.first_id.has_value(), format == Format::ldac || format == Format::svmlight, "--first-id");
  if (arguments.keep_order && holds_ids(format)) {
    throw UsageError(concat("this needs the order of the tokens, but ", arguments.path, " is read as ",
                            to_string(format), ", which has only counts; give raw text or vw"));
  }
  check(arguments.transposed, format == Format::matrix_market, "--transposed");
  check(!arguments.modalities.empty(), format == Format::vowpal_wabbit, "--modality");
  check(!table.text.empty() || !table.name.empty() || !table.label.empty() || table.skip_rows > 0, is_table(format),
        "the flags for tables");
  check(!table.quotes.empty() || (table.no_header && arguments.meta.empty()), format == Format::csv,
        "the flags for tables");
  check(!arguments.patterns.empty(), is_folder(arguments.path), "--pattern");
  check(!text.encoding.empty(), is_raw_text(format) || !arguments.meta.empty(), "--encoding");
  check(has_splitting_flags(arguments) || has_document_flags(text), is_raw_text(format),
        "the flags for splitting text");
}

Vocabulary vocabulary_for(const CorpusArguments& arguments, Format format) {
  const std::string& main = arguments.modality_column;
  if (!arguments.vocabulary.empty()) {
    return read_vocabulary(open_input(arguments.vocabulary), {!main.empty()}).with_main_modality(main);
  }
  return holds_ids(format) && arguments.path != standard_stream ? read_vocabulary_beside(arguments.path) : Vocabulary();
}

/// Hides that it is a `DiskCorpus`, so that one share of it can be copied.
struct Blocks {
  DiskCorpus<> corpus;

  void for_each_block(const auto& visit) const { corpus.for_each_block(visit); }
};

template <Place Where>
// NOLINTNEXTLINE(misc-no-recursion): once
CorpusIn<float, Where> read_count_file(const CorpusArguments& arguments, Format format, std::ostream& log,
                                       const Where& place) {
  if constexpr (std::same_as<Where, OnDisk>) {
    if (!arguments.where.empty()) {
      throw UsageError("--where needs counts in one memory; select the rows first, with kedge convert");
    }
    // A join must see the names of all the documents.
    if (place.shares > 1 && !arguments.meta.empty()) {
      return DiskCorpus<>(Blocks{read_count_file(arguments, format, log, OnDisk{place.folder})}, place);
    }
  }
  const Source source = open_input(arguments.path);
  std::vector<std::string> notes;
  auto corpus = read_counts(source, format,
                            {.vocabulary = vocabulary_for(arguments, format),
                             .first_id = arguments.first_id,
                             .transposed = arguments.transposed,
                             .modalities = arguments.modalities,
                             .notes = &notes,
                             .keep_order = arguments.keep_order},
                            place);
  print_notes(log, notes);
  if (!arguments.meta.empty()) {
    corpus = with_metadata(corpus, given_metadata(arguments), arguments.join);
  }
  if constexpr (std::same_as<Where, InMemory>) {
    return select_where(corpus, conditions_of(arguments), date_options_of(arguments));
  } else {
    return corpus;
  }
}

/// Reads the corpus as the flags say. `options` choose the words of raw text.
template <Place Where>
CorpusIn<float, Where> read_as_flagged(const Arguments& all, Format format, const std::function<TextOptions()>& options,
                                       std::ostream& log, const Where& place) {
  check_flags_apply(all.corpus, format);
  check_date_flags(all);
  auto corpus = is_raw_text(format) ? read_raw_text(all, format, options(), log, place)
                                    : read_count_file(all.corpus, format, log, place);
  if constexpr (std::same_as<Where, InMemory>) {
    check_columns(all, corpus.info().metadata);
  }
  return corpus;
}

template <class AnyCorpus>
void require_words(const AnyCorpus& corpus, const std::string& path, Format format) {
  const TextSummary summary = corpus.vocabulary().text_summary().value_or(TextSummary());
  require(summary.documents > 0, path, " holds no documents");
  require(corpus.words() > 0 || summary.filtered_words > 0, path, " is read as ", to_string(format),
          ", but its text has no words besides numbers and stop words");
  require(corpus.words() > 0, "none of the ", summary.filtered_words, " words of ", path,
          " passes the filter; see --min-df and --max-df");
}

/// The width of a file whose ids reach `used`. It tells a filtered model's own numbering from its input's.
Index width_for(const Vocabulary& vocabulary, Index words, const std::string& path, Index used, std::ostream& log) {
  const Index input_words = vocabulary.input_words().value_or(words);
  if (vocabulary.empty() || input_words == words || used > words) {
    return input_words;
  }

  if (used == words) {
    log << "note: the ids of " << printable(path) << " are taken as those of the " << input_words
        << " words before the model's filter; if they number the " << words << " that it kept, give --vocab\n";
  }
  return input_words;
}

}  // namespace

template <Place Where>
CorpusIn<float, Where> read_corpus(const Arguments& all, std::ostream& log, const Where& place,
                                   const std::vector<std::string>& needed_words, const Vocabulary& like) {
  const CorpusArguments& arguments = all.corpus;
  const Format format = format_for(arguments);
  auto corpus = read_as_flagged(
      all, format, [&] { return text_options_of(arguments, needed_words, TextOptions::anew_like(like)); }, log, place);
  if (corpus.vocabulary().text_settings()) {
    require_words(corpus, arguments.path, format);
    return corpus;
  }
  if (has_splitting_flags(arguments) || has_document_flags(arguments.text)) {
    throw UsageError("the flags for splitting text cannot apply to " + arguments.path +
                     ", whose words gensim has already chosen");
  }
  const FilterArguments& asked = arguments.filter;
  const std::optional<WordFilter> earlier = like.text_settings() ? std::nullopt : like.word_filter();
  if (!has_filter_flags(asked) && !earlier) {
    return corpus;
  }
  if constexpr (std::same_as<Where, OnDisk>) {
    require(corpus.input_documents() > 0, arguments.path, " holds no documents");
  } else {
    require(corpus.documents() > 0, arguments.path, " holds no documents");
  }
  const WordFilter usual = earlier.value_or(WordFilter());
  auto kept = filter_words(
                  corpus, {asked.min_documents.value_or(usual.min_documents), asked.max_share.value_or(usual.max_share),
                           asked.max_words.value_or(usual.max_words), holds_ids(format)})
                  .corpus;
  require(kept.words() > 0, "none of the ", corpus.words(), " words of ", arguments.path,
          " passes the filter; see --min-df and --max-df");
  return kept;
}

template <Place Where>
CorpusIn<float, Where> read_corpus_for(const Vocabulary& vocabulary, Index words, const Arguments& all,
                                       std::ostream& log, const Where& place) {
  const CorpusArguments& arguments = all.corpus;
  if (has_splitting_flags(arguments) || has_filter_flags(arguments.filter)) {
    throw UsageError("the flags for choosing words cannot apply, since the model has chosen them");
  }
  const Format format = format_for(arguments);
  require(!is_raw_text(format) || !vocabulary.empty(),
          "the model has no vocabulary, so it cannot take raw text; fit it with --vocab");
  auto corpus = read_as_flagged(
      all, format,
      [&] { return arguments.keeps_rows ? TextOptions::like(vocabulary) : TextOptions::as_in_training(vocabulary); },
      log, place);
  // These formats state no width, so a file may just lack the model's last words.
  const bool is_open_ended = (format == Format::ldac || format == Format::svmlight) && corpus.vocabulary().empty();
  const Index width = is_open_ended ? width_for(vocabulary, words, arguments.path, corpus.words(), log) : 0;
  return corpus.words() < width ? with_unused_words(corpus, width) : corpus;
}

template Corpus<> read_corpus(const Arguments&, std::ostream&, const InMemory&, const std::vector<std::string>&,
                              const Vocabulary&);
template DiskCorpus<> read_corpus(const Arguments&, std::ostream&, const OnDisk&, const std::vector<std::string>&,
                                  const Vocabulary&);
template Corpus<> read_corpus_for(const Vocabulary&, Index, const Arguments&, std::ostream&, const InMemory&);
template DiskCorpus<> read_corpus_for(const Vocabulary&, Index, const Arguments&, std::ostream&, const OnDisk&);

void write_corpus(const Corpus<>& corpus, Format format, const std::string& path, const std::string& vocabulary_path,
                  Console console) {
  const bool has_words = format != Format::vowpal_wabbit && !corpus.vocabulary().empty();
  if (const auto older = vocabulary_path_beside(path);
      older && holds_ids(format) && !has_words && !vocabulary_path.empty()) {
    throw UsageError(concat(older->string(), " would be taken for the words of ", path,
                            ", which has none; remove it, or give --vocab"));
  }
  FileSet files;
  const Sink sink = path == standard_stream ? Sink(console.out) : files.add(path);
  write_counts(path.ends_with(".gz") ? gzipped(sink) : sink, format, corpus);
  if (has_words && !vocabulary_path.empty()) {
    write_vocabulary(files.add(vocabulary_path), corpus.vocabulary());
  }
  files.commit();

  std::ostream& log = console.log;
  if (has_words && vocabulary_path.empty()) {
    log << "note: the words were not written, as " << to_string(format)
        << " has no place for them in a stream; vw has\n";
  } else if (has_words) {
    log << "note: the words are in " << printable(vocabulary_path)
        << (corpus.vocabulary().modalities().size() > 1
                ? "; read them with --modality-column " + printable(corpus.vocabulary().main_modality())
                : "")
        << '\n';
  }
  if (format != Format::vowpal_wabbit && !corpus.order().empty()) {
    log << "note: " << to_string(format) << " has no place for transactions or the order of tokens; vw has\n";
  }
  if (format != Format::vowpal_wabbit && !corpus.info().names.empty()) {
    log << "note: " << to_string(format) << " has no place for the documents' names; vw has\n";
  }
  if (format != Format::svmlight && !corpus.info().labels.empty()) {
    log << "note: " << to_string(format) << " has no place for the documents' labels; svmlight has\n";
  }
}

}  // namespace kedge::cli
