// The commands that show a model's topics, and change them.

#include <algorithm>
#include <iomanip>
#include <set>

#include "input.hpp"
#include "kedge/kedge.hpp"
#include "numbers.hpp"
#include "output.hpp"
#include "output_files.hpp"

namespace kedge::cli {
namespace {

/// Words with no spelling are known by their ids in the input, so they keep those even if a filter has dropped some.
Index exported_row(const Vocabulary& vocabulary, Index id) { return vocabulary.empty() ? vocabulary.input_id(id) : id; }

Json topic_json(const Model<>& model, Index topic, Index top) {
  const FitReport& report = model.report();
  Json json{{"topic", topic}};
  const TopicInfo& info = at(model.topic_info(), topic);
  if (info != TopicInfo()) {
    json.update({{"name", info.name}, {"frozen", info.frozen}, {"background", info.background}});
  }
  if (!report.topic_shares.empty()) {
    json["share"] = at(report.topic_shares, topic);
  }
  if (topic < std::ssize(report.anchors) && !at(report.anchors, topic).words.empty()) {
    json["anchor"] = anchor_text(model, at(report.anchors, topic));
  }
  for (const std::string& modality : model.vocabulary().modalities()) {
    Json& words = modality == model.vocabulary().main_modality() ? json["words"] : json["modalities"][modality];
    words = Json::array();
    for (const TopWord& word : model.top_words(topic, top, modality)) {
      words.push_back(
          {{"word", word.text}, {"id", exported_row(model.vocabulary(), word.id)}, {"probability", word.probability}});
    }
  }
  return json;
}

/// Adds to some topics of a level how they stand to the level above.
void add_lineage(Json& topics, const Model<>& level) {
  const std::vector<Index> parents = main_parents(level);
  const Matrix<double> probabilities = parent_probabilities(level);
  for (Json& topic : topics) {
    if (const Index t = topic["topic"]; level.levels() > 1) {
      topic["parent"] = at(parents, t) >= 0 ? Json(at(parents, t)) : Json();
      topic["parent_probabilities"] = std::vector(probabilities.row(t).begin(), probabilities.row(t).end());
      topic["psi"] = std::vector(level.psi().row(t).begin(), level.psi().row(t).end());
    }
  }
}

/// Of every topic.
Json words_json(const Model<>& model, Index top) {
  Json topics = Json::array();
  for (const std::vector<TopWord>& words : shown_words(model, top)) {
    Json& topic = topics.emplace_back(topic_json(model, std::ssize(topics), top));
    for (const TopWord& word : words) {
      topic["shown_words"].push_back(word.text);
    }
  }
  return topics;
}

Json upper_levels_json(const Model<>& model, Index top) {
  Json levels = Json::array();
  for (Index index = 0; index + 1 < model.levels(); ++index) {
    const Model<> level = model.level(index);
    Json topics = words_json(level, top);
    add_lineage(topics, level);
    levels.push_back({{"level", index}, {"topics", topics}});
  }
  return levels;
}

/// A whole text, and before it the cells of metadata that are not that text again.
Json example_json(const Corpus<>& corpus, Index row, float share) {
  constexpr std::size_t longest_cell = 200;
  const std::string text = corpus.info().openings.empty() ? "" : at(corpus.info().openings, row);
  Json metadata = Json::object();
  std::set<std::string_view> names;
  for (const Column& column : corpus.info().metadata) {
    if (!column[row].empty() && column[row].size() <= longest_cell && !text.starts_with(column[row]) &&
        names.insert(column.name()).second) {
      // The object's own insertion would search all its members.
      metadata.get_ref<Json::object_t&>().emplace_back(column.name(), column[row]);
    }
  }
  return {{"document", corpus.name(row)}, {"share", share}, {"metadata", metadata}, {"text", text}};
}

void print_example(std::ostream& out, const Json& example) {
  out << "  " << printable(example["document"].get<std::string>()) << " ("
      << std::lround(100 * example["share"].get<double>()) << "%)";
  for (const auto& [name, cell] : example["metadata"].items()) {
    out << "; " << printable(name) << ": " << printable(cell.get<std::string>());
  }
  std::string text = example["text"];
  std::ranges::replace_if(text, [](char c) { return c == '\n' || c == '\r' || c == '\t'; }, ' ');
  out << (text.empty() ? "" : "\n    ") << printable(text) << "\n\n";
}

bool is_list(const std::string& entry) { return entry.find_first_not_of("0123456789+-") == std::string::npos; }

/// Each is a number, a list such as 0-4+7, or a name.
std::vector<Index> topics_named(const Model<>& model, const std::vector<std::string>& entries) {
  std::vector<Index> topics;
  for (const std::string& entry : entries) {
    const auto named = std::ranges::find(model.topic_info(), entry, &TopicInfo::name);
    // Codebooks often name their categories by numbers.
    const bool is_name = named != model.topic_info().end() && (!is_list(entry) || model.inference().coding);
    if (!is_name && !is_list(entry)) {
      throw UsageError("no topic is named " + excerpt(entry) + "; give a name, a number or a list such as 0-4+7");
    }
    const std::vector<Index> more =
        is_name ? std::vector{named - model.topic_info().begin()} : parse_topics(entry, model.topics());
    topics.insert(topics.end(), more.begin(), more.end());
  }
  return topics;
}

Json topics_json(const Model<>& whole, const Model<>& model, const Corpus<>& corpus, const Arguments& arguments) {
  const std::vector<Index> shown =
      arguments.topics.empty() ? numbers_below(model.topics()) : topics_named(model, arguments.topics);
  const bool has_examples = corpus.documents() > 0;
  const Matrix<> theta = has_examples ? whole.transform(corpus, {.execution = arguments.execution}) : Matrix<>();
  const Json all = words_json(model, arguments.top);
  Json topics = Json::array();
  for (const Index t : shown) {
    Json& topic = topics.emplace_back(all[to_size(t)]);
    if (has_examples) {
      topic["examples"] = Json::array();
      for (const Index row : typical_documents(theta, corpus, t, arguments.examples)) {
        topic["examples"].push_back(example_json(corpus, row, theta(row, t)));
      }
    }
  }
  add_lineage(topics, model);
  return topics;
}

/// The names in a --merge, or else the whole of it.
std::vector<std::string> parts_of_merge(const std::string& merge, const Model<>& model) {
  std::vector<std::string> parts;
  std::istringstream all(merge);
  for (std::string part; std::getline(all, part, '+');) {
    parts.push_back(part);
  }
  const auto is_name = [&](const std::string& part) {
    return !part.empty() && std::ranges::count(model.topic_info(), part, &TopicInfo::name) > 0;
  };
  return std::ranges::any_of(parts, is_name) ? parts : std::vector{merge};
}

/// Numbers mean topics, unless a category is named so.
bool names_category(const EditArguments& flags, const Model<>& model) {
  const Model<> top = model.level(0);
  std::vector<std::string> entries = flags.drops;
  for (const std::string& merge : flags.merges) {
    std::ranges::copy(parts_of_merge(merge, top), std::back_inserter(entries));
  }
  for (const std::string& naming : flags.names) {
    entries.push_back(naming.substr(0, naming.find('=')));
  }
  return has_categories(model) && std::ranges::any_of(entries, [&](const std::string& entry) {
           return std::ranges::count(top.topic_info(), entry, &TopicInfo::name) > 0;
         });
}

Edits edits_of(const EditArguments& flags, const Model<>& model) {
  Edits edits{.drops = topics_named(model, flags.drops)};
  for (const std::string& merge : flags.merges) {
    edits.merges.push_back(topics_named(model, parts_of_merge(merge, model)));
  }
  for (const std::string& naming : flags.names) {
    const std::size_t sign = naming.find('=');
    const std::vector<Index> topics =
        sign == std::string::npos ? std::vector<Index>() : topics_named(model, {naming.substr(0, sign)});
    if (topics.size() != 1 || !edits.names.try_emplace(topics.front(), naming.substr(sign + 1)).second) {
      throw UsageError("--name takes each topic once, as in 3=Climate, got " + excerpt(naming));
    }
  }
  return edits;
}

}  // namespace

void topics_command(const Arguments& arguments, Console console) {
  check_csv_output(arguments, FileKind::topic_sheet);
  const Model<> whole = read_model(arguments);
  const Model<> model = arguments.modality.empty() ? whole : whole.only(arguments.modality);
  if (arguments.show_anchors) {
    require(!model.report().anchors.empty(), arguments.model, " did not start from anchors");
    for (const Anchor& anchor : model.report().anchors) {
      console.out << anchor_text(model, anchor) << '\n';
    }
    return;
  }
  const Corpus<> corpus =
      arguments.corpus.path.empty() ? Corpus<>() : read_in_words_of(whole, quoting(arguments), console.log);
  if (!arguments.out.empty()) {
    write_topic_sheet(open_output(arguments.out, console), model, corpus, arguments.top, arguments.execution);
    return;
  }
  Json json{{"topics", topics_json(whole, model, corpus, arguments)}};
  if (arguments.json) {
    if (const auto summary = whole.vocabulary().text_summary()) {
      json["text"] = summary_json(*summary);
    }
    if (model.levels() > 1) {
      json["upper_levels"] = upper_levels_json(model, arguments.top);
    }
    print_json(console.out, json);
    return;
  }
  if (arguments.topics.empty() && corpus.documents() == 0) {
    print_topics(console.out, model, arguments.top);
    print_doubts(console.log, whole, arguments.level);
    return;
  }
  const Listing listing(model, arguments.top);
  for (const Json& topic : json["topics"]) {
    listing.print(console.out, topic["topic"]);
    for (const Json& example : topic.value("examples", Json::array())) {
      print_example(console.out, example);
    }
  }
}

void edit_command(const Arguments& arguments, Console console) {
  Arguments in_place = arguments;
  in_place.fit.update = std::exchange(in_place.model, "");  // it may replace its model, as an update may
  check_model_output(in_place);
  const Model<> model = read_model(arguments.model);
  Model<> old_level = model;
  const Index level = arguments.level.value_or(names_category(arguments.edits, model) ? 0 : model.levels() - 1);
  check_usage([&] { old_level = model.level(level); });
  Edits edits = edits_of(arguments.edits, old_level);
  edits.level = level;
  std::optional<Edited<float>> edited;
  check_usage([&] { edited = edit(model, edits); });
  const auto& [result, new_ids] = edited.value();  // NOLINT(bugprone-unchecked-optional-access): or it threw
  save_or_rescue(arguments.out, result, console);

  std::ostream& out = is_standard_output(arguments.out) ? console.log : console.out;
  out << " old     new\n";
  const Listing before(old_level, arguments.top);
  const Listing after(result.level(old_level.levels() - 1), arguments.top);
  for (Index t = 0; t < old_level.topics(); ++t) {
    out << std::right << std::setw(4) << t << " -> ";
    if (const Index id = at(new_ids, t); id >= 0) {
      after.print(out, id);
    } else {
      out << "dropped:";
      before.print_words(out, t);
      out << '\n';
    }
  }
  print_doubts(console.log, result);
}

}  // namespace kedge::cli
