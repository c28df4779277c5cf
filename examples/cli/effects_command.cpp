#include "effects_command.hpp"

#include "column_flags.hpp"
#include "effects_output.hpp"
#include "input.hpp"
#include "output.hpp"
#include "output_files.hpp"

namespace kedge::cli {

void check_effect_flags(const EffectArguments& flags) {
  if (flags.by.empty() && flags.trends.empty() &&
      (!flags.adjust.empty() || !flags.cluster.empty() || flags.equal_weights || !flags.within.empty() ||
       flags.bins > 0)) {
    throw UsageError("--within, --bins, --adjust, --cluster and --equal-weights need --by or --trend");
  }
}

std::vector<EffectOptions> effect_options_of(const Arguments& arguments, const Metadata& metadata) {
  const EffectArguments& flags = arguments.effects;
  const SharedDates dates(arguments, metadata);
  std::vector<EffectOptions> all;
  for (const bool is_trend : {false, true}) {
    for (const std::string& column : is_trend ? flags.trends : flags.by) {
      std::vector<std::string> columns = flags.adjust;
      columns.push_back(column);
      if (!flags.within.empty()) {
        columns.push_back(flags.within);
      }
      all.push_back({column, is_trend, flags.adjust, flags.cluster, flags.versus, dates.for_columns(columns),
                     flags.equal_weights, arguments.execution, flags.within, flags.words, flags.bins});
      std::erase(all.back().adjust, column);
      if (flags.within == column && flags.by.size() + flags.trends.size() > 1) {
        all.back().within.clear();
      }
    }
  }
  return all;
}

void effects_command(const Arguments& arguments, Console console) {
  check_effect_flags(arguments.effects);
  if (arguments.effects.by.size() + arguments.effects.trends.size() != 1) {
    throw UsageError(
        "give one column to compare, with --by or --trend; --within repeats it for each value of another, and --adjust "
        "holds others equal");
  }
  check_csv_output(arguments, FileKind::effects);
  const Model<> model = read_categories_or_topics(arguments);
  const Corpus<> corpus = read_in_words_of(model, arguments, console.log);
  const EffectOptions asked = effect_options_of(arguments, corpus.info().metadata).front();
  const int seeds = arguments.effects.seeds.value_or(0);
  const EffectsAcrossFits found =
      effects_across(model, corpus, refit(model, corpus, {.fits = seeds, .execution = arguments.execution}), asked);

  if (!arguments.out.empty()) {
    write_effects(open_output(arguments.out, console), model, found.effects);
  } else if (arguments.json) {
    print_json(console.out, effects_json(found));
  } else {
    print_effects(console.out, model, found);
  }
  print_notes(console.log, found.effects.notes);
  if (seeds == 0 && !model.inference().coding) {
    console.log << "note: --seeds 5 fits the topics again, and shows which topics and findings come back\n";
  }
}

}  // namespace kedge::cli
