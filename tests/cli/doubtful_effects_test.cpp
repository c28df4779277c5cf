// Inputs on which a careless estimate would claim too much.

#include "cli/shell.hpp"

namespace kedge::test {
namespace {

std::vector<nlohmann::json> rows_of_topic(const nlohmann::json& output, int topic) {
  std::vector<nlohmann::json> rows;
  std::ranges::copy_if(output["effects"], std::back_inserter(rows),
                       [&](const nlohmann::json& row) { return row["topic"] == topic; });
  return rows;
}

}  // namespace

TEST_CASE("a level that is one cluster is unknown, however it is adjusted", "[cli]") {
  const Shell shell;
  shell.succeed("fit %fruit-tools.txt --topics 2 --out @model");
  const nlohmann::json output =
      shell.json("effects @model %level-is-cluster.csv --text-column text --by g --cluster c --adjust a");
  for (const nlohmann::json& row : output["effects"]) {
    CHECK((row["low"] == 0 && row["high"] == 1 && row["p_value"] == 1));
  }
  CHECK(output["findings"].empty());
  CHECK(shell.json("effects @model %paired.csv --text-column text --by year --adjust speaker")["findings"].empty());
}

TEST_CASE("one long text does not take over its group, whole or in passages", "[cli]") {
  const HelpDesk desk;
  const std::string flags = GENERATE("", " --passages 15");
  for (const nlohmann::json& row : desk.json("effects @help %spam.csv --text-column text --by group" + flags)
                                       .at("effects")
                                       .get<std::vector<nlohmann::json>>()) {
    CHECK((row["share"] < 0.35 && row["high"] < 0.5));
  }
}

TEST_CASE("a trend follows a burst, and takes skewed numbers", "[cli]") {
  const HelpDesk desk;
  const nlohmann::json output = desk.json("effects @help %spike.csv --text-column text --trend date");
  for (const nlohmann::json& row : rows_of_topic(output, desk.topic_of("password"))) {
    const double truth = row["level"] == "2023-03-15" ? 0.875 : 0.001;
    CHECK_THAT(row["share"].get<double>(), WithinAbs(truth, 0.02));
    CHECK((row["low"] <= truth && row["high"] >= truth));
  }
  REQUIRE(output["findings"].size() == 1);
  CHECK(output["findings"][0]["level"] == "2023-03-15");
  CHECK(rows_of_topic(desk.json("effects @help %skewed.csv --text-column text --trend likes"), 0).size() == 5);
}

TEST_CASE("a one-topic model's shares are those of the texts that it assigns", "[cli]") {
  const HelpDesk desk;
  desk.succeed("fit %train.csv --text-column text --topics 4 --one-topic --out @one");
  const nlohmann::json output = desk.json("effects @one %spam.csv --text-column text --by group");
  for (const nlohmann::json& row : output["effects"]) {
    CHECK_THAT(row["share"].get<double>(),
               WithinAbs(row["main_documents"].get<double>() / row["documents"].get<double>(), 1e-3));
  }
}

}  // namespace kedge::test
