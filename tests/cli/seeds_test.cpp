#include <set>

#include "cli/shell.hpp"

namespace kedge::test {
namespace {

std::set<std::string> first_words(const nlohmann::json& topic, std::size_t count) {
  std::set<std::string> words;
  for (std::size_t i = 0; i < count; ++i) {
    words.insert(topic["words"][i]["word"].get<std::string>());
  }
  return words;
}

}  // namespace

TEST_CASE_METHOD(Shell, "rare seeds lead a small topic", "[cli][guides]") {
  succeed("fit %rare-seeds.csv --text-column text --guides %rare-seeds.guides --topics 4 --out @model");
  const nlohmann::json topic = json("topics @model")["topics"][0];
  CHECK(topic["name"] == "Repairs");
  CHECK(topic["share"] < 0.04);
  CHECK(topic["words"][0]["word"] == "warranty");
  CHECK(std::ranges::includes(first_words(topic, 4), std::set<std::string>{"repair", "technician", "warranty"}));
}

TEST_CASE_METHOD(Shell, "a seed with a star matches every word that starts so, however rare", "[cli][guides]") {
  write("capital", "Parking: PARK*\n");
  const std::string guides = GENERATE("%wildcard.guides", "@capital");
  const std::string filter = GENERATE("", " --min-df 30");
  succeed("fit %wildcard.csv --text-column text --topics 5 --out @model --guides " + guides + filter);
  const nlohmann::json topic = json("topics @model")["topics"][0];
  CHECK(topic["name"] == "Parking");
  CHECK(first_words(topic, 4) == std::set<std::string>{"park", "parked", "parking", "parks"});
}

TEST_CASE_METHOD(Shell, "a seed matches the phrases that hold it, and only a line without any fails", "[cli][guides]") {
  std::string text = themed_text();
  for (int line = 0; line < 40; ++line) {
    text +=
        std::array{"train running late, platform\n", "running late, ticket and platform\n"}.at(line % 2 == 0 ? 0 : 1);
  }
  write("lines.txt", text);
  write("guides", "Delays: late zebra\n");
  const std::string fit = std::string("fit @lines.txt --phrases --topics 4 --out @model --guides ") + "@guides";
  const Outcome outcome = succeed(fit + GENERATE("", " --stem"));
  CHECK_THAT(outcome.out.substr(0, outcome.out.find('\n')), says("[Delays]") && says("running_late"));
  CHECK_THAT(outcome.log, says("not among the documents' words: 'zebra'\n"));

  write("guides", "Delays: late\nAnimals: zebra yak*\n");
  check_fails(fit, 1, "no seed of the topic 'Animals' is among the documents' words: 'zebra', 'yak*'");
}

TEST_CASE_METHOD(Shell, "a quoted seed is a phrase, and a star works beside stems", "[cli][guides]") {
  write("lines.txt",
        themed_text() + "world cups final\nworld cup tie\nthe world cup\nworld news\nflies fly\nfly fly\n");
  const std::string phrase = GENERATE("\"World Cup\"", "\u201cWorld  Cup\u201d", "world_cup");
  write("guides", "Football:" + phrase + "; flies*\n");
  const Outcome outcome = succeed("fit @lines.txt --stem --topics 4 --guides @guides --out @model");
  CHECK(first_words(json("topics @model")["topics"][0], 2) == std::set<std::string>{"fly", "world_cup"});
  CHECK_THAT(outcome.log, !says("seeds that are not"));
}

}  // namespace kedge::test
