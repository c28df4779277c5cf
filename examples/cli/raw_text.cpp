#include "raw_text.hpp"

#include "column_flags.hpp"
#include "input.hpp"
#include "kedge/text/html.hpp"
#include "kedge/text/json_lines.hpp"
#include "kedge/text/mallet.hpp"
#include "kedge/text/snowball.hpp"
#include "kedge/text/table.hpp"
#include "kedge/text/text.hpp"
#include "output.hpp"

namespace kedge::cli {
namespace {

std::vector<std::string> stop_words_in(const std::vector<std::string>& lists) {
  const bool has_built_in = std::ranges::count(lists, "none") == 0 || std::ranges::count(lists, "default") > 0;
  std::vector<std::string> all = has_built_in ? default_stop_words() : std::vector<std::string>();
  for (const std::string& list : lists) {
    if (list != "none" && list != "default") {
      const std::vector<std::string> words = read_stop_words(open_input(list));
      all.insert(all.end(), words.begin(), words.end());
    }
  }
  return all;
}

TableOptions table_options_of(const Arguments& all) {
  const TableArguments& table = all.corpus.table;
  return {.text_columns = table.text,
          .name_column = table.name,
          .label_column = table.label,
          .quotes = table.quotes.empty() ? std::nullopt : std::optional(table.quotes == "on"),
          .has_header = !table.no_header,
          .skip_rows = table.skip_rows,
          .keep_columns = all.corpus.keeps_columns || !all.model.empty() || !all.report.empty() ||
                          !all.fit.covariates.empty() || !date_options_of(all.corpus).empty()};
}

template <Place Where>
CorpusIn<float, Where> read_as(Format format, const Arguments& all, const TextOptions& options, const Where& place) {
  const CorpusArguments& arguments = all.corpus;
  if (format == Format::text && is_folder(arguments.path)) {
    return read_text_folder(arguments.path, options, place, {arguments.patterns});
  }
  const Source source = open_input(arguments.path);
  if (format == Format::csv) {
    return read_table(source, table_options_of(all), options, place);
  }
  if (format == Format::json_lines) {
    return read_json_lines(source, table_options_of(all), options, place);
  }
  return format == Format::mallet ? read_mallet(source, options, place) : read_text(source, options, place);
}

}  // namespace

Metadata given_metadata(const CorpusArguments& arguments) {
  const std::string& encoding = arguments.text.encoding;
  // If the corpus is a table too, --no-header is about that.
  const bool has_header = !arguments.table.no_header || !arguments.table.text.empty();
  return arguments.meta.empty() ? Metadata()
                                : read_metadata(open_input(arguments.meta), {encoding.empty() ? "UTF-8" : encoding,
                                                                             has_header, arguments.meta_columns});
}

TextOptions text_options_of(const CorpusArguments& arguments, const std::vector<std::string>& needed_words,
                            TextOptions options) {
  const TextArguments& text = arguments.text;
  const FilterArguments& filter = arguments.filter;
  const Splitting splitting = text.split == "blanks" ? Splitting::blanks : Splitting::words;
  const TextSettings usual = options.settings;
  options.settings = {.min_length = text.min_length.value_or(usual.min_length),
                      .keep_case = text.keep_case.value_or(usual.keep_case),
                      .keep_numbers = text.keep_numbers.value_or(usual.keep_numbers),
                      .stop_words = text.stop_words.empty() ? usual.stop_words : stop_words_in(text.stop_words),
                      .language = text.language.empty() ? usual.language : text.language,
                      .splitting = text.split.empty() ? usual.splitting : splitting,
                      .keep_markup = text.keep_markup.value_or(usual.keep_markup),
                      .stem = text.stem.value_or(usual.stem),
                      .phrases = text.phrases.value_or(usual.phrases)};
  options.min_documents = filter.min_documents ? filter.min_documents : options.min_documents;
  options.max_share = filter.max_share ? filter.max_share : options.max_share;
  options.max_words = filter.max_words ? filter.max_words : options.max_words;
  options.kept_words = text.kept_words.empty() ? options.kept_words : text.kept_words;
  options.kept_words.insert(options.kept_words.end(), needed_words.begin(), needed_words.end());
  return options;
}

template <Place Where>
CorpusIn<float, Where> read_raw_text(const Arguments& all, Format format, TextOptions options, std::ostream& log,
                                     const Where& place) {
  const TextArguments& text = all.corpus.text;
  std::vector<std::string> notes;
  options.notes = &notes;
  options.encoding = text.encoding.empty() ? options.encoding : text.encoding;
  if (text.sentences == true) {
    options.transaction_words = std::max<Index>(1, text.passage_words.value_or(options.transaction_words));
    options.passage_words = 0;
  } else {
    options.transaction_words = text.sentences ? 0 : options.transaction_words;
    options.passage_words = text.passage_words.value_or(options.passage_words);
  }
  // Transactions have an order of their own.
  const bool has_sentences = options.transaction_words > 0 && options.passage_words == 0;
  options.keep_order = all.corpus.keep_order && !(has_sentences && (text.sentences || all.corpus.orders_sentences));
  options.drop_duplicates = text.drop_duplicates.value_or(options.drop_duplicates);
  options.html_parser = text_of_html;
  options.stemmer = snowball_stemmer;
  options.execution = all.execution;
  options.keep_texts = all.corpus.keep_texts;
  options.metadata = given_metadata(all.corpus);
  options.join = all.corpus.join;
  options.is_prose = all.corpus.format == "text";
  options.where = conditions_of(all.corpus);
  options.dates = date_options_of(all.corpus);
  check_usage([&] { check_options(options); });
  auto corpus = read_as(format, all, options, place);
  print_notes(log, notes);
  return corpus;
}

template Corpus<> read_raw_text(const Arguments&, Format, TextOptions, std::ostream&, const InMemory&);
template DiskCorpus<> read_raw_text(const Arguments&, Format, TextOptions, std::ostream&, const OnDisk&);

std::string as_spelled_in(const Vocabulary& vocabulary, const std::string& word) {
  return spelled_in(vocabulary, word, snowball_stemmer);
}

}  // namespace kedge::cli
