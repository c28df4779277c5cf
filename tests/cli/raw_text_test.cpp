#include "cli/shell.hpp"
#include "support/words.hpp"

namespace kedge::test {
namespace {

std::string as_words(const Shell& shell, const std::string& arguments) {
  return shell.succeed("convert " + arguments + " --to vw --out -").out;
}

/// Two themes, with a phrase in each.
std::string articles() {
  detail::Random random(1);
  const std::array<Words, 2> themes{{{"Climate change", "batteries", "battery", "floods", "coal"},
                                     {"human rights", "courts", "court", "judges", "prisons"}}};
  std::string text;
  for (std::size_t d = 0; d < 60; ++d) {
    for (int i = 0; i < 12; ++i) {
      text += "It is the " + detail::at(themes.at(d % 2), random.below(5)) + ". ";
    }
    text += '\n';
  }
  return text;
}

}  // namespace

TEST_CASE("the command reads web text, tables and folders as their flags say", "[cli]") {
  Shell shell;
  shell.write("posts.csv", "id,text\n1,Bridge https://t.co/a1\n2,Tea &amp; cake<br />free\n");
  CHECK_THAT(as_words(shell, "@posts.csv --text-column text"), says(" bridge:1\n") && says(" tea:1 cake:1 free:1\n"));
  CHECK_THAT(as_words(shell, "@posts.csv --text-column text --keep-markup"), says("https") && says("amp"));
  CHECK_THAT(as_words(shell, "@posts.csv --text-column 2 --no-header --skip-rows 1"), !says("text") && says("tea"));
  shell.write("posts.jsonl", "{\"post\": {\"text\": \"C++ die Bahn\"}}\n");
  CHECK_THAT(as_words(shell, "@posts.jsonl --text-column post.text --split blanks --language de"),
             says(" c++:1 bahn:1\n"));
  shell.check_fails("info @posts.jsonl --text-column text", 2, "text");
  shell.check_fails("info @posts.jsonl --text-column post.text --language Klingon", 2, "ISO 639-1");
  shell.check_fails("info @posts.jsonl --text-column post.text --pattern *.txt", 2, "--pattern cannot apply");
  CHECK(shell.json("info @ --pattern *.csv")["documents"] == 1);
}

TEST_CASE("a model keeps its recipe, and gives a row for each input document", "[cli]") {
  Shell shell;
  const std::string text = articles();
  shell.write("a.txt", text + text.substr(0, text.find('\n') + 1));
  shell.write("guides", "weather: Climate_Changes battery\n");
  const std::string flags = " --stem --phrases --passages 16 --drop-duplicates";
  const std::string fit = "fit @a.txt --topics 2 --guides @guides" + flags;
  CHECK_THAT(shell.succeed(fit + " --out @model").log, says("language: en") && says("joined phrases"));
  shell.succeed(fit + " --stream --out @streamed");
  CHECK(read_file(shell.path("streamed")) == read_file(shell.path("model")));

  const nlohmann::json topics = shell.json("topics @model --top 4");
  CHECK_THAT(topics["topics"][0].dump(), says("climate_change") && !says("\"batteri\""));
  CHECK(topics["text"] == shell.json("info @a.txt" + flags)["text"]);
  CHECK(topics["text"]["texts"] == 61);

  shell.succeed("transform @model @a.txt --no-labels --out @theta.tsv");
  const Dense theta = read_matrix(shell.path("theta.tsv"));
  REQUIRE(theta.rows() == 61);
  CHECK(theta.row(60) == theta.row(0));
  CHECK(theta(0, 0) > 0.9);
  shell.succeed("transform @model @a.txt --passages 16 --out @theta.tsv");
  CHECK_THAT(read_file(shell.path("theta.tsv")), says("\n61#3\t"));
  shell.check_fails("transform @model @a.txt --stem --out @theta.tsv", 2, "--stem");
}

TEST_CASE("a word that an update adds is found by its other forms", "[cli]") {
  Shell shell;
  shell.write("a.txt", articles());
  shell.succeed("fit @a.txt --topics 2 --stem --out @model");
  shell.write("b.txt", "the turbines floods\nturbines turbine coal\nturbines\n");
  shell.succeed("fit @b.txt --update @model --add-words --out @grown");
  shell.write("c.txt", "turbine\n");
  CHECK_THAT(shell.succeed("transform @grown @c.txt --out @theta.tsv").log, !says("lacks") && !says("no known word"));
}

}  // namespace kedge::test
