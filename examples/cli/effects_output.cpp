#include "effects_output.hpp"

#include <algorithm>
#include <iomanip>

namespace kedge::cli {
namespace {

/// The ranges are those of all the documents, and not of a stratum.
bool has_spreads(const EffectsAcrossFits& across) { return !across.is_firm.empty() && across.effects.within.empty(); }

/// An entry for a topic, which names its stratum if it has one.
Json entry_of(const Effects& found, Index topic) {
  return found.within_level.empty() ? Json{{"topic", topic}} : Json{{"topic", topic}, {"within", found.within_level}};
}

Json effect_json(const Effects& found, const EffectsAcrossFits& across, Index level, Index topic) {
  const auto cell = [&](const auto& table) -> const auto& { return at(at(table, level), topic); };
  Json json = entry_of(found, topic);
  json.update({{"level", at(found.levels, level).name},
               {"share", cell(found.shares).value},
               {"low", cell(found.shares).low},
               {"high", cell(found.shares).high},
               {"documents", at(found.levels, level).documents},
               {"main_documents", cell(found.main_documents)},
               {"versus", found.versus_name()},
               {"versus_share", found.share_against(level, topic, found.versus)},
               {"difference", cell(found.differences).value},
               {"difference_low", cell(found.differences).low},
               {"difference_high", cell(found.differences).high},
               {"p_value", cell(found.p_values)}});
  if (found.is_trend) {
    json["observed_share"] = cell(found.observed).value;
  }
  if (!found.words.empty()) {
    json["words"] = cell(found.words);
  }
  if (has_spreads(across)) {
    const auto pair = [](const Spread& spread) { return Json::array({spread.least, spread.greatest}); };
    json.update({{"share_across_seeds", pair(cell(across.shares))},
                 {"difference_across_seeds", pair(cell(across.differences))},
                 {"overlap_across_seeds", at(across.overlap, topic)}});
  }
  return json;
}

Json topic_json(const Effects& found, const EffectsAcrossFits& across, Index topic) {
  Json json = entry_of(found, topic);
  json["p_value"] = at(found.topic_p_values, topic);
  if (!found.slopes.empty()) {
    const Interval& slope = at(found.slopes, topic);
    json.update({{"slope", slope.value},
                 {"slope_low", slope.low},
                 {"slope_high", slope.high},
                 {"slope_unit", found.slope_unit}});
  }
  if (!across.is_firm.empty()) {
    json["firm"] = static_cast<bool>(at(across.is_firm, topic));
  }
  return json;
}

/// Visits those of all the documents, and then those of each stratum.
template <class Visit>
void for_each_finding(const Effects& all, const Visit& visit) {
  for (const std::span<const Effects> parts : {std::span(&all, 1), std::span(all.within)}) {
    for (const Effects& part : parts) {
      for (const Finding& finding : part.findings) {
        visit(part, finding);
      }
    }
  }
}

/// With as many decimals as it takes to tell its ends apart.
std::string with_interval(const Interval& interval, bool is_difference) {
  int decimals = 1;
  while (decimals < 4 && (interval.high - interval.low) * std::pow(10, 2 + decimals) < 1) {
    ++decimals;
  }
  const auto points = [&](double share, int digits) {
    const bool is_zero = std::abs(share) * std::pow(10, 2 + digits) < 0.5;
    return concat(std::fixed, std::setprecision(digits), is_difference && !is_zero ? std::showpos : std::noshowpos,
                  is_zero ? 0 : 100 * share);
  };
  return concat(std::setw(7),
                points(interval.value, std::abs(interval.value) < 0.0005 ? decimals : 1) + (is_difference ? "" : "%"),
                std::left, std::setw(19),
                " (" + points(interval.low, decimals) + " to " + points(interval.high, decimals) + ')');
}

std::string p_value_text(double p_value) {
  return p_value < 0.001 ? "<0.001" : concat(std::fixed, std::setprecision(3), p_value);
}

/// The level comes last, as its width on a terminal is not known.
void print_level(std::ostream& out, const Effects& found, const EffectsAcrossFits& across, Index level, Index topic) {
  const auto cell = [&](const auto& table) -> const auto& { return at(at(table, level), topic); };
  const bool is_base = level == found.versus || found.levels.size() == 1;
  out << std::right << "   " << with_interval(cell(found.shares), false) << std::setw(26)
      << (is_base ? "" : with_interval(cell(found.differences), true)) << std::setw(6)
      << (is_base ? "" : p_value_text(cell(found.p_values)));
  if (has_spreads(across)) {
    const Spread& spread = cell(across.differences);
    out << std::setw(16)
        << (is_base ? ""
                    : concat(std::fixed, std::setprecision(1), std::showpos, 100 * spread.least, " to ",
                             100 * spread.greatest));
  }
  out << std::setw(7) << cell(found.main_documents) << std::setw(10) << at(found.levels, level).documents << "  "
      << printable(at(found.levels, level).name);
  for (const char* separator = ": ";
       const std::string& word : found.words.empty() ? std::vector<std::string>() : cell(found.words)) {
    out << std::exchange(separator, ", ") << printable(word);
  }
  out << '\n';
}

void print_topic_table(std::ostream& out, const Effects& found, const EffectsAcrossFits& across, Index topic) {
  if (!found.within_level.empty()) {
    out << "  " << printable(found.within_column) << ": " << printable(found.within_level)
        << (found.versus_name() == across.effects.versus_name() ? "" : ", against " + printable(found.versus_name()))
        << '\n';
  } else if (!found.within.empty()) {
    out << "  all documents\n";
  }
  for (Index level = 0; level < std::ssize(found.levels); ++level) {
    print_level(out, found, across, level, topic);
  }
  if (!found.slopes.empty() && std::isfinite(at(found.slopes, topic).error)) {
    out << std::setw(29) << "slope" << with_interval(at(found.slopes, topic), true) << " for each "
        << (found.slope_unit.empty() ? "1" : found.slope_unit) << '\n';
  }
}

const char* noun_of(const Model<>& model) { return model.inference().coding ? "category" : "topic"; }

void print_findings(std::ostream& out, const Model<>& model, const Effects& all) {
  const Listing listing(model, 3);
  const char* heading = "\nFindings\n";
  for_each_finding(all, [&](const Effects& part, const Finding& finding) {
    out << std::exchange(heading, "") << noun_of(model) << ' ' << finding.topic;
    listing.print_name(out, finding.topic);
    out << ':';
    listing.print_words(out, finding.topic);
    if (!part.within_level.empty()) {
      out << " (" << printable(part.within_column) << ": " << printable(part.within_level) << ')';
    } else if (!part.within.empty()) {
      out << " (all documents)";
    }
    out << "\n   " << printable(finding.text)
        << (finding.is_firm.value_or(true) ? "" : " Other fits do not bear this out.") << '\n';
  });
  if (*heading != '\0') {
    out << "\nNo " << noun_of(model) << " differs clearly.\n";
  }
}

}  // namespace

Json effects_json(const EffectsAcrossFits& found) {
  const Effects& all = found.effects;
  Json rows = Json::array();
  Json overall = Json::array();
  Json topics = Json::array();
  for (Index t = 0; t < std::ssize(all.topic_p_values); ++t) {
    for (Index level = 0; level < std::ssize(all.levels) && !all.within.empty(); ++level) {
      overall.push_back(effect_json(all, found, level, t));
    }
    for (const Effects& part : all.tables()) {
      topics.push_back(topic_json(part, found, t));
      for (Index level = 0; level < std::ssize(part.levels); ++level) {
        rows.push_back(effect_json(part, found, level, t));
      }
    }
  }
  Json findings = Json::array();
  for_each_finding(all, [&](const Effects& part, const Finding& finding) {
    Json& json = findings.emplace_back(entry_of(part, finding.topic));
    json.update({{"text", finding.text}, {"size", finding.size}});
    if (finding.level >= 0) {
      json["level"] = at(part.levels, finding.level).name;
    }
    if (finding.is_firm) {
      json["firm"] = *finding.is_firm;
    }
  });
  std::vector<std::string> notes = all.notes;
  std::ranges::transform(notes, notes.begin(), in_flags);
  Json json{{"column", all.column}, {"trend", all.is_trend}, {"versus", all.versus_name()},
            {"effects", rows},      {"topics", topics},      {"findings", findings},
            {"notes", notes}};
  if (!all.within.empty()) {
    json.update({{"within", all.within_column}, {"overall_effects", overall}});
  }
  return json;
}

void print_effects(std::ostream& out, const Model<>& model, const EffectsAcrossFits& found) {
  const Effects& all = found.effects;
  const char* noun = noun_of(model);
  out << "Each " << noun << "'s share of the " << (model.inference().one_topic ? "texts" : "tokens")
      << ", and its difference in points from " << printable(all.versus_name())
      << ", with 95% intervals.\n\"main\" counts the documents whose largest " << noun << " it is.\n\n"
      << std::left << std::setw(29) << "     share" << std::setw(26) << "   difference" << "     p"
      << (has_spreads(found) ? "    across seeds" : "") << "   main documents  " << printable(all.column) << '\n';
  const Listing listing(model, 8);
  for (Index t = 0; t < model.topics(); ++t) {
    out << noun << ' ' << t;
    listing.print_name(out, t);
    out << ':';
    listing.print_words(out, t);
    if (!found.is_firm.empty()) {
      out << (at(found.is_firm, t) ? " (firm)" : " (does not come back)");
    }
    out << '\n';
    print_topic_table(out, all, found, t);
    for (const Effects& part : all.within) {
      print_topic_table(out, part, found, t);
    }
  }
  print_findings(out, model, all);
}

}  // namespace kedge::cli
