#include "output.hpp"

#include <cmath>
#include <filesystem>
#include <iomanip>

#include "kedge/io/npy.hpp"
#include "kedge/io/tsv.hpp"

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

void check_output(const Arguments& arguments, const std::string& path) {
  std::vector<std::string> inputs{arguments.corpus.path, arguments.corpus.vocabulary, arguments.model,
                                  arguments.fit.anchors, arguments.fit.links,         arguments.fit.guides.file};
  // A model may be replaced by its successor, but by nothing else.
  if (path != arguments.out) {
    inputs.insert(inputs.end(), {arguments.fit.update, arguments.fit.guides.freeze});
  }
  if (std::error_code missing; std::filesystem::is_directory(arguments.corpus.path, missing)) {
    const auto within = std::filesystem::relative(std::filesystem::absolute(path), arguments.corpus.path);
    if (!within.empty() && *within.begin() != "..") {
      throw UsageError("writing " + path + " would change the corpus, as it is inside that folder");
    }
  }
  inputs.insert(inputs.end(), arguments.corpus.text.stop_words.begin(), arguments.corpus.text.stop_words.end());
  for (const std::string& input : inputs) {
    if (std::error_code missing; std::filesystem::equivalent(path, input, missing)) {
      throw UsageError("writing " + path + " would overwrite an input");
    }
  }
  // Opening a pipe and closing it again would end its reader.
  if (std::error_code missing; !std::filesystem::is_other(path, missing)) {
    const detail::AtomicFile trial(path);
  }
}

void check_matrix_output(const Arguments& arguments) {
  if (!arguments.out.ends_with(".npy") && !arguments.out.ends_with(".tsv")) {
    throw UsageError("the output's name must end in .npy or .tsv, got " + arguments.out);
  }
  check_output(arguments, arguments.out);
}

MatrixFile::MatrixFile(const Arguments& arguments, Index rows, const std::string& row_title,
                       const std::vector<std::string>& columns)
    : file_(arguments.out), is_npy_(arguments.out.ends_with(".npy")), has_labels_(!arguments.no_labels && rows > 0) {
  if (is_npy_) {
    detail::write_npy_header<float>(file_.stream(), rows, std::ssize(columns));
  } else if (has_labels_) {
    TsvLabels labels{.header = {row_title}};
    labels.header.insert(labels.header.end(), columns.begin(), columns.end());
    detail::write_tsv_rows(file_.stream(), Matrix<>(), labels);
  }
}

void MatrixFile::append(const Matrix<>& rows, const std::vector<std::string>& labels) {
  if (is_npy_) {
    detail::write_npy_rows<float>(file_.stream(), rows);
  } else {
    detail::write_tsv_rows(file_.stream(), rows, has_labels_ ? TsvLabels{.rows = labels} : TsvLabels{});
  }
  rows_ += rows.rows();
}

std::vector<std::string> topic_titles(const Model<>& model) {
  std::vector<std::string> titles;
  for (const TopicInfo& topic : model.topic_info()) {
    titles.push_back(topic.name.empty() ? detail::concat("topic_", titles.size()) : topic.name);
  }
  return titles;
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

void print_topics(std::ostream& out, const Model<>& model, Index top) {
  const std::vector<double>& shares = model.report().topic_shares;
  const std::string main = model.vocabulary().main_modality();
  for (Index t = 0; t < model.topics(); ++t) {
    out << std::right << std::setw(4) << t;
    if (!shares.empty()) {
      out << std::fixed << std::setprecision(1) << std::setw(7) << 100 * detail::at(shares, t) << '%';
    }
    out << ' ';
    if (const std::string& name = detail::at(model.topic_info(), t).name; !name.empty()) {
      out << " [" << detail::printable(name) << ']';
    }
    const auto print_words = [&](Index count, const std::string& modality) {
      for (const TopWord& word : model.top_words(t, count, modality)) {
        out << ' ' << detail::printable(word.text);
      }
    };
    print_words(top, main);
    for (const std::string& modality : model.vocabulary().modalities()) {
      if (modality != main) {
        out << " |" << detail::printable(modality);
        print_words(std::min<Index>(top, 3), modality);
      }
    }
    out << '\n';
  }
}

Json tokens_value(double tokens) {
  return tokens == std::floor(tokens) && tokens < 0x1p63 ? Json(static_cast<std::int64_t>(tokens)) : Json(tokens);
}

}  // namespace kedge::cli
