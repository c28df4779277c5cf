#include "output.hpp"

#include <cmath>
#include <iomanip>

namespace kedge::cli {

namespace {

std::string scalar_text(const Json& value, int digits) {
  return value.is_number_float() ? concat(std::setprecision(digits), value.get<double>())
                                 : printable(value.dump(-1, ' ', false, Json::error_handler_t::replace));
}

std::string cell_text(const Json& value) {
  if (!value.is_array()) {
    return scalar_text(value, 5);
  }
  std::string text;
  for (const Json& item : value) {
    text.append(text.empty() ? "" : ",").append(scalar_text(item, 3));
  }
  return text;
}

Json steps_json(const std::vector<TextStep>& steps) {
  Json json = Json::array();
  for (const TextStep& step : steps) {
    json.push_back({{"step", step.name},
                    {"documents", step.documents},
                    {"words", step.words},
                    {"tokens", step.tokens},
                    {"examples", step.examples}});
  }
  return json;
}

void print_each(std::ostream& out, const std::vector<TopWord>& words) {
  for (const TopWord& word : words) {
    out << ' ' << printable(word.text);
  }
}

std::string level_title(const Model<>& model, Index level) {
  if (has_categories(model) && level < 2) {
    return level == 0 ? "category" : "topic";
  }
  return model.levels() > 1 ? concat("level ", level) : "";
}

/// The topics of a level that are under `parent`, and all that is under them. `parents` has a list for each level.
// NOLINTNEXTLINE(misc-no-recursion): once for each level
void print_branches(std::ostream& out, const Model<>& model, const std::vector<std::vector<Index>>& parents,
                    Index level, Index parent, const std::vector<Listing>& listings) {
  for (Index t = 0; level < model.levels() && t < model.level(level).topics(); ++t) {
    if (at(at(parents, level), t) == parent) {
      out << std::string(4 * to_size(level), ' ') << level_title(model, level);
      at(listings, level).print(out, t);
      print_branches(out, model, parents, level + 1, t, listings);
    }
  }
}

}  // namespace

Json summary_json(const TextSummary& summary) {
  return {{"languages", summary.languages},
          {"language_given", summary.is_language_given},
          {"texts", summary.texts},
          {"documents", summary.documents},
          {"tokens", summary.tokens},
          {"kept_words", summary.kept_words},
          {"kept_tokens", summary.kept_tokens},
          {"joined", steps_json(summary.joined)},
          {"removed", steps_json(summary.removed)}};
}

void print_notes(std::ostream& log, const std::vector<std::string>& notes) {
  for (const std::string& note : notes) {
    log << "note: " << printable(in_flags(note)) << '\n';
  }
}

void print_json(std::ostream& out, const Json& value) {
  // Escaping all but ASCII keeps control characters off the terminal.
  out << value.dump(2, ' ', true, Json::error_handler_t::replace) << '\n';
}

void print_fields(std::ostream& out, const Json& fields, bool as_json) {
  if (as_json) {
    print_json(out, fields);
    return;
  }
  for (const auto& [name, value] : fields.items()) {
    if (value.is_primitive()) {
      out << std::left << std::setw(29) << name << scalar_text(value, 6) << '\n';
    }
  }
}

void print_table(std::ostream& out, const std::vector<Json>& rows) {
  const auto print_line = [&](const Json& row, bool is_header) {
    for (const auto& [name, value] : row.items()) {
      out << std::right << std::setw(static_cast<int>(std::max<std::size_t>(name.size(), 9)))
          << (is_header ? name : cell_text(value)) << ' ';
    }
    out << '\n';
  };
  print_line(rows.front(), true);
  for (const Json& row : rows) {
    print_line(row, false);
  }
}

Listing::Listing(const Model<>& model, Index top) : model_(model), top_(top), words_(shown_words(model, top)) {}

void Listing::print_name(std::ostream& out, Index topic) const {
  if (const std::string& name = at(model_.topic_info(), topic).name; !name.empty()) {
    out << " [" << printable(name) << ']';
  }
}

void Listing::print_words(std::ostream& out, Index topic) const { print_each(out, at(words_, topic)); }

void Listing::print(std::ostream& out, Index topic) const {
  const std::vector<double>& shares = model_.report().topic_shares;
  out << std::right << std::setw(4) << topic;
  if (!shares.empty()) {
    out << std::fixed << std::setprecision(1) << std::setw(7) << 100 * at(shares, topic) << '%';
  }
  out << ' ';
  print_name(out, topic);
  print_words(out, topic);
  for (const std::string& modality : model_.vocabulary().modalities()) {
    if (modality != model_.vocabulary().main_modality()) {
      out << " |" << printable(modality);
      print_each(out, model_.top_words(topic, std::min<Index>(top_, 3), modality));
    }
  }
  out << '\n';
}

void print_topics(std::ostream& out, const Model<>& model, Index top) {
  std::vector<std::vector<Index>> parents(to_size(model.levels()));
  std::vector<Listing> listings;
  for (Index level = 0; level < model.levels(); ++level) {
    at(parents, level) = main_parents(model.level(level));
    listings.emplace_back(model.level(level), top);
  }
  for (Index level = 0; level < model.levels(); ++level) {
    out << (level > 0 && std::ranges::count(at(parents, level), -1) > 0 ? "with no parent:\n" : "");
    print_branches(out, model, parents, level, -1, listings);
  }
}

void print_doubts(std::ostream& log, const Model<>& model, std::optional<Index> level) {
  constexpr Index most_topics_to_read = 200;
  // Two categories may well have like topics inside them.
  if (model.topics() > most_topics_to_read || has_categories(model)) {
    return;
  }
  const std::string edit = level ? concat("kedge edit --level ", *level) : "kedge edit";
  for (const Twins& twins : likely_twins(model)) {
    log << "note: topics " << twins.first << " and " << twins.second << " are much alike; " << edit << " --merge "
        << twins.first << '+' << twins.second << " joins them\n";
  }
  for (const Junk& junk : likely_junk(model)) {
    log << "note: topic " << junk.topic << " may be junk, as " << printable(junk.reason) << "; " << edit << " --drop "
        << junk.topic << " removes it\n";
  }
}

Json tokens_value(double tokens) {
  return tokens == std::floor(tokens) && tokens < 0x1p63 ? Json(static_cast<std::int64_t>(tokens)) : Json(tokens);
}

}  // namespace kedge::cli
