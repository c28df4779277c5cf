#include "effects_command.hpp"

#include <iomanip>
#include <sstream>

#include "column_flags.hpp"
#include "input.hpp"
#include "output.hpp"
#include "output_files.hpp"

namespace kedge::cli {
namespace {

using Across = std::optional<EffectsAcrossFits>;

Json effect_json(const Effects& found, const Across& across, std::size_t level, Index topic) {
  const Interval& share = at(found.shares[level], topic);
  const Interval& difference = at(found.differences[level], topic);
  Json json{{"topic", topic},
            {"level", found.levels[level].name},
            {"share", share.value},
            {"low", share.low},
            {"high", share.high},
            {"documents", found.levels[level].documents},
            {"difference", difference.value},
            {"difference_low", difference.low},
            {"difference_high", difference.high}};
  if (across) {
    const auto pair = [&](const std::vector<Spread>& spreads) {
      return Json::array({at(spreads, topic).least, at(spreads, topic).greatest});
    };
    json.update({{"share_across_seeds", pair(across->shares[level])},
                 {"difference_across_seeds", pair(across->differences[level])},
                 {"overlap_across_seeds", at(across->overlap, topic)}});
  }
  return json;
}

Json effects_json(const Effects& found, const Across& across, Index topics) {
  Json rows = Json::array();
  for (Index t = 0; t < topics; ++t) {
    for (std::size_t level = 0; level < found.levels.size(); ++level) {
      rows.push_back(effect_json(found, across, level, t));
    }
  }
  std::vector<std::string> notes = found.notes;
  std::ranges::transform(notes, notes.begin(), in_flags);
  return {{"column", found.column},
          {"trend", found.is_trend},
          {"versus", at(found.levels, found.versus).name},
          {"effects", rows},
          {"notes", notes}};
}

std::string points(double share, bool is_signed = false) {
  return concat(std::fixed, std::setprecision(1), is_signed ? std::showpos : std::noshowpos, 100 * share);
}

std::string with_interval(const Interval& interval, bool is_difference) {
  return concat(std::setw(7), points(interval.value, is_difference) + (is_difference ? "" : "%"), std::left,
                std::setw(18),
                " (" + points(interval.low, is_difference) + " to " + points(interval.high, is_difference) + ')');
}

/// The level comes last, as its width on a terminal is not known.
void print_level(std::ostream& out, const Effects& found, const Across& across, std::size_t level, Index topic) {
  const bool is_base = static_cast<Index>(level) == found.versus;
  out << std::right << "   " << with_interval(at(found.shares[level], topic), false) << std::setw(25)
      << (is_base ? "" : with_interval(at(found.differences[level], topic), true));
  if (across) {
    const Spread& spread = at(across->differences[level], topic);
    out << std::setw(16) << (is_base ? "" : points(spread.least, true) + " to " + points(spread.greatest, true));
  }
  out << std::setw(10) << found.levels[level].documents << "  " << printable(found.levels[level].name) << '\n';
}

void print_effects(std::ostream& out, const Model<>& model, const Effects& found, const Across& across) {
  out << "Each topic's share of the tokens, and its difference in points from "
      << printable(at(found.levels, found.versus).name) << ", with 95% intervals\n\n"
      << std::left << std::setw(28) << "     share" << std::setw(25) << "   difference"
      << (across ? "    across seeds" : "") << " documents  " << printable(found.column) << '\n';
  const Listing listing(model, 8);
  for (Index t = 0; t < model.topics(); ++t) {
    out << "topic " << t;
    listing.print_name(out, t);
    out << ':';
    listing.print_words(out, t);
    if (across) {
      out << " (other seeds keep " << std::lround(100 * at(across->overlap, t)) << "% of it)";
    }
    out << '\n';
    for (std::size_t level = 0; level < found.levels.size(); ++level) {
      print_level(out, found, across, level, t);
    }
  }
}

}  // namespace

void check_effect_flags(const EffectArguments& flags) {
  if (flags.by.empty() && flags.trends.empty() &&
      (!flags.adjust.empty() || !flags.cluster.empty() || flags.equal_weights)) {
    throw UsageError("--adjust, --cluster and --equal-weights need --by or --trend");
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
      all.push_back({column, is_trend, flags.adjust, flags.cluster, flags.versus, dates.for_columns(columns),
                     flags.equal_weights, arguments.execution});
      std::erase(all.back().adjust, column);
    }
  }
  return all;
}

void effects_command(const Arguments& arguments, Console console) {
  check_effect_flags(arguments.effects);
  if (arguments.effects.by.size() + arguments.effects.trends.size() != 1) {
    throw UsageError("give one column to compare, with --by or --trend; --adjust holds others equal");
  }
  check_csv_output(arguments, FileKind::effects);
  const Model<> model = read_model(arguments);
  const Corpus<> corpus = read_in_words_of(model, arguments, console.log);
  const EffectOptions asked = effect_options_of(arguments, corpus.info().metadata).front();
  const Effects found = effects(model, corpus, asked);
  Across across;
  if (arguments.effects.seeds > 0) {
    across = effects_across(model, corpus, restarts_of(model, corpus, arguments), asked);
  }

  if (!arguments.out.empty()) {
    write_effects(open_output(arguments.out, console), model, found);
  } else if (arguments.json) {
    print_json(console.out, effects_json(found, across, model.topics()));
  } else {
    print_effects(console.out, model, found, across);
  }
  print_notes(console.log, found.notes);
  if (!across) {
    console.log << "note: --seeds 3 fits the topics again, and shows how far the figures move\n";
  }
}

}  // namespace kedge::cli
