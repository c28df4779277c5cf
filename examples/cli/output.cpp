#include "output.hpp"

#include <cmath>
#include <iomanip>

namespace kedge::cli {

namespace {

std::string scalar_text(const Json& value, int digits) {
  return value.is_number_float() ? detail::concat(std::setprecision(digits), value.get<double>()) : value.dump();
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

}  // namespace

std::vector<std::string> topic_titles(const Model<>& model) {
  std::vector<std::string> titles;
  for (const TopicInfo& topic : model.topic_info()) {
    titles.push_back(topic.name.empty() ? detail::concat("topic_", titles.size()) : topic.name);
  }
  return titles;
}

void print_notes(std::ostream& log, const std::vector<std::string>& notes) {
  for (const std::string& note : notes) {
    log << "note: " << detail::printable(note) << '\n';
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

void print_topic_name(std::ostream& out, const Model<>& model, Index topic) {
  if (const std::string& name = detail::at(model.topic_info(), topic).name; !name.empty()) {
    out << " [" << detail::printable(name) << ']';
  }
}

void print_top_words(std::ostream& out, const Model<>& model, Index topic, Index count, const std::string& modality) {
  for (const TopWord& word : model.top_words(topic, count, modality)) {
    out << ' ' << detail::printable(word.text);
  }
}

void print_topics(std::ostream& out, const Model<>& model, Index top) {
  const std::vector<double>& shares = model.report().topic_shares;
  const std::string main = model.vocabulary().main_modality();
  for (Index t = 0; t < model.topics(); ++t) {
    out << std::right << std::setw(4) << t;
    if (!shares.empty()) {
      out << std::fixed << std::setprecision(1) << std::setw(7) << 100 * detail::at(shares, t) << '%';
    }
    out << ' ';
    print_topic_name(out, model, t);
    print_top_words(out, model, t, top);
    for (const std::string& modality : model.vocabulary().modalities()) {
      if (modality != main) {
        out << " |" << detail::printable(modality);
        print_top_words(out, model, t, std::min<Index>(top, 3), modality);
      }
    }
    out << '\n';
  }
}

Json tokens_value(double tokens) {
  return tokens == std::floor(tokens) && tokens < 0x1p63 ? Json(static_cast<std::int64_t>(tokens)) : Json(tokens);
}

}  // namespace kedge::cli
