#include "category_output.hpp"

#include <iomanip>

#include "kedge/scores/category_advice.hpp"

namespace kedge::cli {
namespace {

std::string percent(double share) { return concat(std::lround(100 * share), '%'); }

bool has_documents(const std::vector<Index>& row) { return std::ranges::max(row) > 0; }

std::string first_words(std::string text) {
  constexpr std::size_t longest = 100;
  std::ranges::replace_if(text, [](char c) { return c == '\n' || c == '\r' || c == '\t'; }, ' ');
  return printable(text.size() > longest ? text.substr(0, std::min(longest, text.rfind(' ', longest))) + " ..." : text);
}

/// The labels are listed, since a slip of typing makes a category.
void print_validation(std::ostream& out, const Model<>& level, const CrossValidation& validation) {
  const std::vector<Index>& labelled = validation.labelled_documents;
  const Index all = std::accumulate(labelled.begin(), labelled.end(), Index{0});
  const auto share_of = [&](Index documents) {
    return percent(static_cast<double>(documents) / static_cast<double>(all));
  };
  out << "\n  labels  their share  coded share\n" << std::right;
  for (Index c = 0; c < level.topics(); ++c) {
    out << std::setw(8) << at(labelled, c) << std::setw(13) << share_of(at(labelled, c)) << std::setw(13)
        << percent(at(level.report().topic_shares, c)) << "  " << printable(at(level.topic_info(), c).name) << '\n';
  }
  out << "cross-validated accuracy: " << percent(validation.accuracy) << " of " << all
      << " labelled documents; always the commonest label would get " << share_of(std::ranges::max(labelled)) << '\n';
}

void print_documents(std::ostream& out, const Corpus<>& corpus, const std::vector<Index>& rows) {
  out << (rows.empty()
              ? ""
              : "\ndocuments most worth labelling (they are hard, so they will lower the cross-validated accuracy):\n");
  for (const Index row : rows) {
    const std::vector<std::string>& openings = corpus.info().openings;
    out << std::right << std::setw(8) << printable(corpus.name(row))
        << (openings.empty() ? "" : "  " + first_words(at(openings, row))) << '\n';
  }
}

}  // namespace

void print_advice(std::ostream& out, const Model<>& model, const Corpus<>& corpus, const Execution& execution) {
  const Model<> level = model.level(0);
  const auto name_of = [&](Index c) { return printable(at(level.topic_info(), c).name); };
  if (const std::optional<CrossValidation>& validation = level.report().validation) {
    print_validation(out, level, *validation);
  }
  const CategoryAdvice advice = category_advice(model, corpus, {.execution = execution});
  const char* heading = "\nfurther seeds to consider:\n";
  for (Index c = 0; c < level.topics(); ++c) {
    if (const std::vector<std::string>& seeds = at(advice.further_seeds, c); !seeds.empty()) {
      out << std::exchange(heading, "") << "  " << name_of(c) << ':';
      for (const std::string& seed : seeds) {
        out << ' ' << printable(seed);
      }
      out << '\n';
    }
  }
  out << (advice.misleading_seeds.empty() ? "" : "\nseeds that mislead:\n");
  for (const MisleadingSeed& seed : advice.misleading_seeds) {
    out << "  " << printable(seed.seed) << ": of its " << seed.documents << " documents, " << percent(seed.rival_share)
        << " are otherwise " << name_of(seed.rival) << ", and only " << percent(seed.own_share) << ' '
        << name_of(seed.category) << '\n';
  }
  out << (advice.stray_topics.empty() ? ""
                                      : "\ntopics with few of their category's seeds, which may be other subjects:\n");
  const Listing listing(model, 6);
  for (const StrayTopic& stray : advice.stray_topics) {
    out << "  topic " << stray.topic << " of " << name_of(stray.category) << ", with seeds in "
        << percent(stray.seeded_share) << ':';
    listing.print_words(out, stray.topic);
    out << '\n';
  }
  print_documents(out, corpus, advice.worth_labelling);
}

Json confusions_json(const Confusions& confusions) {
  Json json = Json::object();
  for (std::size_t label = 0; label < confusions.labels.size(); ++label) {
    const std::vector<Index>& row = confusions.documents[label];
    for (std::size_t c = 0; c < row.size() && has_documents(row); ++c) {
      json[confusions.labels[label]][confusions.labels[c]] = row[c];
    }
  }
  return json;
}

void print_confusions(std::ostream& out, const Confusions& confusions) {
  constexpr int width = 7;
  out << "\ndocuments by their label (rows) and their category (columns):\n" << std::right;
  for (std::size_t c = 0; c < confusions.documents.front().size(); ++c) {
    out << std::setw(width) << c;
  }
  out << '\n';
  for (std::size_t label = 0; label < confusions.labels.size(); ++label) {
    const std::vector<Index>& row = confusions.documents[label];
    for (const Index documents : row) {
      out << std::setw(width) << documents;
    }
    out << "  " << (label < row.size() ? std::to_string(label) : "(no category)") << ' '
        << printable(confusions.labels[label]) << '\n';
  }
}

void note_seen_labels(std::ostream& log, const Model<>& model, const std::string& column) {
  const FitReport report = model.level(0).report();
  if (report.validation && report.label_column == column) {
    log << "note: the model learned from this column, so its accuracy on those same rows is too high; cross-validated, "
        << "it was " << percent(report.validation->accuracy) << '\n';
  }
}

}  // namespace kedge::cli
