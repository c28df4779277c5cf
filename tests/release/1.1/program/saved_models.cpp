#include "saved_models.hpp"

namespace release_1_1 {
namespace {

/// Reads a table whose cells have no blanks, so that no optional library is needed.
kedge::Metadata simple_table(const std::filesystem::path& path) {
  std::vector<Strings> rows;
  for (const std::string& line : lines_of(contents_of(path))) {
    rows.push_back(release_1_0::fields_of(line));
  }
  kedge::Metadata metadata;
  for (std::size_t column = 0; column < rows.at(0).size(); ++column) {
    Strings cells;
    for (std::size_t row = 1; row < rows.size(); ++row) {
      cells.push_back(rows[row].at(column));
    }
    metadata.emplace_back(rows[0][column], cells);
  }
  return metadata;
}

}  // namespace

TEST_CASE("1.1: saved models of counts open whole and infer alike", "[1.1]") {
  for (const char* name : {"one-topic", "transactions", "shortlist", "living"}) {
    const kedge::Corpus<> query = kedge::read_vowpal_wabbit(saved(name, "query.vw"));
    for (const kedge::Model<>& model : open_twice(name)) {
      check_matrix(model.transform(query), saved(name, "theta.tsv"));
    }
  }
}

TEST_CASE("1.1: a saved model reads covariates alike", "[1.1]") {
  const kedge::Corpus<> query = kedge::with_metadata(kedge::read_vowpal_wabbit(saved("covariates", "query.vw")),
                                                     simple_table(saved("covariates", "query.tsv")));
  for (const kedge::Model<>& model : open_twice("covariates")) {
    check_matrix(model.transform(query), saved("covariates", "theta.tsv"));
  }
}

TEST_CASE("1.1: a saved tree infers alike at each level", "[1.1]") {
  const kedge::Corpus<> query = kedge::read_vowpal_wabbit(saved("tree", "query.vw"));
  for (const kedge::Model<>& model : open_twice("tree")) {
    check_matrix(model.level(0).transform(query), saved("tree", "theta-0.tsv"));
    check_matrix(model.level(1).transform(query), saved("tree", "theta-1.tsv"));
    check_matrix(model.transform(query), saved("tree", "theta.tsv"));
  }
}

TEST_CASE("1.1: a saved model matches the ids from before its filter", "[1.1]") {
  const kedge::Corpus<> query = kedge::read_uci(saved("filtered", "query.uci"));
  for (const kedge::Model<>& model : open_twice("filtered")) {
    check_matrix(model.transform(query), saved("filtered", "theta.tsv"));
  }
}

// No member shows these two parts of the file, so the calls that use them do.
TEST_CASE("1.1: a saved model keeps its filter and the counts behind Phi", "[1.1]") {
  const kedge::Corpus<> query = kedge::read_vowpal_wabbit(saved("living", "query.vw"));
  for (const kedge::Model<>& model : open_twice("living")) {
    kedge::AddWordsReport report;
    static_cast<void>(kedge::add_words(model, query, {.report = &report}));
    CHECK(report.knew_filter);
    CHECK((report.filter.min_documents == 2 && report.filter.max_share == 0.9 && report.filter.max_words == 30));

    const kedge::Model<> without_counts(model.phi(), model.vocabulary(), model.inference(), model.report(),
                                        model.topic_info());
    CHECK_FALSE(are_near(kedge::update(model, query).phi(), kedge::update(without_counts, query).phi()));
  }
}

// Opening them needs no ICU.
TEST_CASE("1.1: saved models of text open whole", "[1.1]") {
  for (const char* name : {"stems", "french", "blanks"}) {
    open_twice(name);
  }
}

}  // namespace release_1_1
