#include "fit_succession.hpp"

#include <filesystem>
#include <iomanip>
#include <sstream>

#include "formats.hpp"
#include "input.hpp"
#include "output.hpp"

namespace kedge::cli {
namespace {

void warn_of_change(std::ostream& log, const Listing& before, const Listing& after, Index topic) {
  log << "warning: topic " << topic;
  before.print_name(log, topic);
  log << " has changed its subject\n  was:";
  before.print_words(log, topic);
  log << "\n  now:";
  after.print_words(log, topic);
  log << '\n';
}

}  // namespace

std::optional<Model<>> earlier_model(const FitArguments& flags) {
  const std::string& path = flags.update.empty() ? flags.like : flags.update;
  return path.empty() ? std::nullopt : std::optional(read_model(path));
}

Arguments following(const Arguments& given, const std::optional<Model<>>& earlier, std::ostream& log) {
  const FitOptions like = earlier && given.fit.update.empty() ? options_like(*earlier) : FitOptions();
  SavedFlags flags = like.tags;
  if (given.fit.levels.size() == 1) {
    flags.erase("--parent-weight");
    flags.erase("--hierarchy-sparsing");
  }
  Arguments arguments = given.inheriting ? given.inheriting(flags) : given;
  FitArguments& fit = arguments.fit;
  for (auto [flag, values] : fit.saved_flags) {
    if (flags[flag] == values && !given.quiet) {
      values.pop_back();
      std::ranges::replace(values, '\n', ' ');
      log << "as before: " << flag << ' ' << printable(values) << '\n';
    }
  }
  if (!like.covariates.empty()) {
    fit.covariates = fit.covariates.empty() ? like.covariates : fit.covariates;
    std::erase(fit.covariates, "none");
  }
  std::string& label_column = fit.guides.categories_from;
  if (label_column.empty()) {
    const bool has_size = earlier || !fit.topics.empty() || !fit.levels.empty();
    label_column = has_size ? like.categories_from : arguments.corpus.table.label;
  }
  label_column = label_column == "none" && !like.categories_from.empty() ? "" : label_column;
  arguments.corpus.keeps_columns = !label_column.empty();
  if (!fit.update.empty()) {
    fit.add_words = fit.add_words || fit.add_topics > 0;
    arguments.corpus.keeps_columns = earlier && (!earlier->inference().covariates.empty() || has_categories(*earlier));
  }
  return arguments;
}

bool holds_nothing(const std::string& path) {
  std::error_code not_a_file;
  return path != standard_stream && std::filesystem::is_empty(path, not_a_file) && !not_a_file;
}

template <Place Where>
CorpusIn<float, Where> read_adding_words(Model<>& model, const Arguments& arguments, std::ostream& log,
                                         const Where& place) {
  Arguments unfiltered = arguments;
  const FilterArguments limits = std::exchange(unfiltered.corpus.filter, {});
  const auto corpus = read_corpus_for(model.vocabulary(), model.words(), unfiltered, log, place);
  AddWordsReport report;
  model = add_words(model, corpus,
                    {limits.min_documents, limits.max_share, limits.max_words, arguments.execution, &report});
  print_notes(log, add_words_notes(report));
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
  constexpr Index words = 8;
  const Listing was(before, words);
  const Listing now(after, words);
  for (std::size_t t = 0; t < drifts.size(); ++t) {
    if (drifts[t].changed_subject) {
      warn_of_change(log, was, now, static_cast<Index>(t));
    }
  }
}

}  // namespace kedge::cli
