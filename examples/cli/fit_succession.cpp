#include "fit_succession.hpp"

#include <iomanip>
#include <sstream>

#include "formats.hpp"
#include "input.hpp"
#include "kedge/fit/add_words.hpp"
#include "kedge/scores/drift.hpp"
#include "output.hpp"

namespace kedge::cli {
namespace {

void print_added_words(std::ostream& log, const AddWordsReport& report, Index words) {
  const WordFilter& filter = report.filter;
  if (!report.knew_filter) {
    log << "note: the model stores no filter, so new words were chosen by --min-df " << filter.min_documents
        << " --max-df " << filter.max_share;
    if (filter.max_words > 0) {
      log << " --max-words " << filter.max_words;
    }
    log << '\n';
  }
  log << "note: added " << report.added << " words to the model's " << words << '\n';
  const auto left_out = [&](Index count, const auto&... reason) {
    if (count > 0) {
      ((log << "note: left out " << count << " new words ") << ... << reason) << '\n';
    }
  };
  left_out(report.too_rare, "that are in fewer than ", filter.min_documents, " documents (--min-df)");
  left_out(report.too_common, "that are stop words or too common (--max-df)");
  left_out(report.over_limit, "past the limit of ", filter.max_words, " in all (--max-words)");
  left_out(report.without_place, "of a modality that the model lacks, or with ids that its filter dropped");
}

void warn_of_change(std::ostream& log, const Model<>& before, const Model<>& after, Index topic) {
  constexpr Index words = 8;
  log << "warning: topic " << topic;
  print_topic_name(log, before, topic);
  log << " has changed its subject\n  was:";
  print_top_words(log, before, topic, words);
  log << "\n  now:";
  print_top_words(log, after, topic, words);
  log << '\n';
}

}  // namespace

template <Place Where>
CorpusIn<float, Where> read_adding_words(Model<>& model, const Arguments& arguments, std::ostream& log,
                                         const Where& place) {
  Arguments unfiltered = arguments;
  const FilterArguments limits = std::exchange(unfiltered.corpus.filter, {});
  const Index words = model.words();
  const auto corpus = read_corpus_for(model.vocabulary(), words, unfiltered, log, place);
  AddWordsReport report;
  model = add_words(model, corpus,
                    {limits.min_documents, limits.max_share, limits.max_words, arguments.execution, &report});
  print_added_words(log, report, words);
  return in_words_of_model(model, corpus, log);
}

template Corpus<> read_adding_words(Model<>&, const Arguments&, std::ostream&, const InMemory&);
template DiskCorpus<> read_adding_words(Model<>&, const Arguments&, std::ostream&, const OnDisk&);

void print_drift(std::ostream& log, const Model<>& before, const Model<>& after) {
  const std::vector<TopicDrift> drifts = topic_drift(before, after);
  std::ostringstream table;
  table << "how far each topic has moved, from 0 to 1:" << std::fixed << std::setprecision(2);
  for (std::size_t t = 0; t < drifts.size(); ++t) {
    table << (t % 10 == 0 ? "\n" : " ") << std::setw(4) << t << ": " << drifts[t].distance;
  }
  log << table.str() << '\n';
  for (std::size_t t = 0; t < drifts.size(); ++t) {
    if (drifts[t].changed_subject) {
      warn_of_change(log, before, after, static_cast<Index>(t));
    }
  }
}

}  // namespace kedge::cli
