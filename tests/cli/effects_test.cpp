// Metadata, effects, results as tables, and editing.

#include "cli/shell.hpp"

namespace kedge::test {
namespace {

/// The themed lines as a table, in which `theme` is sea, food or sky. Its last row has no words. The model's topics are
/// named likewise.
class ThemedTable : public Shell {
 public:
  ThemedTable() {
    std::istringstream texts(themed_text());
    std::string rows = "id,theme,date,topic,text\n";
    std::string meta = "theme\tyear\n";
    int row = 0;
    for (std::string line; std::getline(texts, line); ++row) {
      const char* theme = detail::at(std::array{"sea", "food", "sky"}, row % 3);
      rows += detail::concat('-', row, ',', theme, ",0", 1 + row % 2, "/03/2024,=x,\"", line, "\"\n");
      meta += detail::concat(theme, '\t', 2000 + row / 10, '\n');
    }
    write("t.csv", rows + "@last,sky,01/03/2024,,\"the\nthe\"\n");
    write("t.txt", themed_text());
    write("meta.tsv", meta);
    write("guides", "sea: ship\nfood: печь\nsky: star\n");
    succeed("fit @t.txt --topics 3 --guides @guides --out @model");
  }

  static inline const std::string table = " @model @t.csv --text-column text";
  static inline const std::string lines = " @model @t.txt --meta @meta.tsv";
};

}  // namespace

TEST_CASE("effects compares topics by a table's column, or by metadata from another file", "[cli]") {
  ThemedTable shell;
  shell.succeed("convert @t.txt --to vw --out @t.vw");
  std::istringstream table(read_file(shell.path("meta.tsv")));
  std::string jsonl;
  std::istringstream texts("\n" + themed_text());
  for (std::string meta, text; std::getline(table, meta) && std::getline(texts, text);) {
    jsonl +=
        text.empty() ? "" : nlohmann::json{{"text", text}, {"theme", meta.substr(0, meta.find('\t'))}}.dump() + '\n';
  }
  shell.write("t.jsonl", jsonl);
  for (const std::string& input :
       {ThemedTable::table, ThemedTable::lines, ThemedTable::lines + " --passages 8",
        std::string(" @model @t.vw --meta @meta.tsv"), std::string(" @model @t.jsonl --text-column text")}) {
    const nlohmann::json effects = shell.json("effects" + input + " --by theme --where theme!=food")["effects"];
    REQUIRE(effects.size() == 6);
    CHECK(effects[0]["level"] == "sea");
    CHECK(effects[0]["share"] > 0.98);
    CHECK(effects[0]["main_documents"] == effects[0]["documents"]);
    CHECK(effects[1]["share"] < 0.02);
    CHECK(effects[1]["difference"] < -0.98);
  }
  const Outcome readable = shell.succeed("effects" + ThemedTable::lines + " --trend year --adjust theme --seeds 2");
  CHECK_THAT(readable.out, says("topic 0 [sea]:") && says("33.3%") && says("(firm)") && says("  2014\n"));
  CHECK_THAT(readable.log, says("take the topics as given"));
  CHECK_THAT(shell.succeed("effects" + ThemedTable::table + " --by date --date-order day-first --out -").out,
             says(",2024-03-02,75,"));

  shell.check_fails("effects" + ThemedTable::table + " --by date", 1, "--date-order");
  shell.check_fails("effects" + ThemedTable::table + " --by airline", 2, "only 'id', 'theme'");
  shell.check_fails("effects @model @t.txt --by theme", 2, "--meta");
  shell.check_fails("effects" + ThemedTable::table + " --by year --meta @meta.tsv", 1, "150 rows for 151 documents");
  shell.check_fails("effects" + ThemedTable::lines, 2, "--by or --trend");
}

TEST_CASE("the terminal, the JSON and the page have the same findings", "[cli]") {
  const ThemedTable shell;
  const std::string asked = ThemedTable::table + " --by theme --within date --date-order day-first";
  const nlohmann::json json = shell.json("effects" + asked + " --words --seeds 1");
  REQUIRE(json["findings"].size() == 9);
  CHECK(json["effects"][3]["within"] == "2024-03-02");
  const std::string printed = shell.succeed("effects" + asked).out;
  shell.succeed("report" + asked + " --seeds 1 --out @page.html");
  const std::string page = read_file(shell.path("page.html"));
  for (const nlohmann::json& finding : json["findings"]) {
    const std::string text = finding["text"];
    CHECK(finding["firm"] == true);
    CHECK_THAT(printed, says(text));
    CHECK_THAT(page, says(text.substr(0, text.find('<'))));
  }
  CHECK_THAT(shell.succeed("effects" + ThemedTable::lines + " --by year").out, says("No topic differs clearly."));
}

TEST_CASE("rows are selected before words are chosen, streamed too", "[cli]") {
  const ThemedTable shell;
  const std::string input = "@t.csv --text-column text --where theme=sea --where theme=sky";
  CHECK(shell.json("info " + input)["words"] == 8);
  shell.succeed("transform @model " + input + " --stream --out @theta.tsv");
  CHECK_THAT(read_file(shell.path("theta.tsv")), says("\n1\t") && !says("\n2\t") && says("\n151\t"));
  shell.check_fails("info " + input + " --where theme", 2, "COLUMN=VALUE");
}

TEST_CASE("a CSV of results has the input's own rows and columns, as text", "[cli]") {
  const ThemedTable shell;
  shell.succeed("transform" + ThemedTable::table + " --out @out.csv");
  const std::string csv = read_file(shell.path("out.csv"));
  CHECK(csv.starts_with("id,theme,date,topic.1,text,topic,tokens,sea,food,sky\n-0,sea,01/03/2024,'=x,\"the "));
  CHECK_THAT(csv, says(", \",2,12,0.") && says("\n'@last,sky,01/03/2024,,\"the\nthe\",,0,0.33"));

  shell.succeed("transform" + ThemedTable::lines + " --passages 8 --out @out.csv");
  CHECK(read_file(shell.path("out.csv"))
            .starts_with("document,theme,year,passage,topic,tokens,sea,food,sky\n1#1,sea,2000,\"the "));
}

TEST_CASE("topics lists whole typical documents, and writes a sheet", "[cli]") {
  const ThemedTable shell;
  const nlohmann::json topics = shell.json("topics" + ThemedTable::lines + " --topic food --examples 1")["topics"];
  REQUIRE(topics.size() == 1);
  const nlohmann::json example = topics[0]["examples"].at(0);
  CHECK(example["metadata"]["theme"] == "food");
  CHECK_THAT(themed_text(), says('\n' + example["text"].get<std::string>() + " \n"));
  CHECK_THAT(shell.succeed("topics" + ThemedTable::lines + " --topic 2").out, says("theme: sky") && !says("[sea]"));

  const std::string sheet = shell.succeed("topics" + ThemedTable::lines + " --top 4 --out -").out;
  CHECK(sheet.starts_with("topic,name,share,words,frex_words,example_document,example\n0,sea,0.33"));
  shell.check_fails("topics @model --topic land", 2, "no topic is named 'land'");
}

TEST_CASE("edit names, merges and drops topics, and says where each went", "[cli]") {
  const ThemedTable shell;
  const std::string said = shell.succeed("edit @model --merge 1+2 --name 2=rest --drop sea --out @model").out;
  CHECK_THAT(said, says("0 -> dropped:") && says("1 ->    0  100.0%  [rest]") && says("2 ->    0"));
  CHECK(shell.json("topics @model")["topics"].size() == 1);
  shell.check_fails("edit @model --drop 3 --out @other", 2, "from 0 to 0");
  shell.check_fails("edit @model --name Climate --out @other", 2, "3=Climate");
}

TEST_CASE("metadata without a header is explained, and takes names or numbers", "[cli]") {
  ThemedTable shell;
  const std::string meta = read_file(shell.path("meta.tsv"));
  shell.write("bare.tsv", meta.substr(meta.find('\n') + 1));
  const std::string effects = "effects @model @t.txt --meta @bare.tsv ";
  shell.check_fails(effects + "--by theme", 1, "--meta-columns");
  shell.check_fails(effects + "--meta-columns theme --by theme", 1, "1 names");
  const nlohmann::json expected = shell.json("effects" + ThemedTable::lines + " --by theme")["effects"];
  CHECK(shell.json(effects + "--meta-columns theme,year --by theme")["effects"] == expected);
  CHECK(shell.json(effects + "--no-header --by 1")["effects"] == expected);
}

TEST_CASE("fit chooses the number of topics, keeps the others, and warns at the edge", "[cli]") {
  ThemedTable shell;
  // A topic is judged by ten words, which the themed lines lack.
  detail::Random random(1);
  std::string wider;
  for (Index token = 1; token <= 3000; ++token) {
    wider += detail::concat(token % 20 == 1 ? "| w" : " w", (token - 1) / 20 % 3 * 15 + random.below(15),
                            token % 20 == 0 ? "\n" : "");
  }
  shell.write("wider.vw", wider);
  CHECK_THAT(shell.succeed("fit @wider.vw --topics auto --out @auto").out,
             says("readability") && says("keeping 3 topics"));
  CHECK_THAT(shell.succeed("fit @t.txt --topics 1,2 --keep-sizes --out @best").log, says("2 is at the edge"));
  CHECK(shell.json("topics @best.1")["topics"].size() == 1);
  shell.check_fails("fit @t.txt --topics auto,4 --out @other", 2, "not both");
  shell.check_fails("fit @t.txt --topics 0 --out @other", 2, "from 1");
  shell.check_fails("fit @t.txt --topics auto --stream --out @other", 2, "cannot go with streamed");
}

TEST_CASE("a covariate gives a document with no words the topics of its kind", "[cli]") {
  const ThemedTable shell;
  shell.succeed(
      "fit @t.csv --text-column text --topics 3 --guides @guides --covariate theme --out @model --report @page.html "
      "--by theme");
  shell.succeed("transform" + ThemedTable::table + " --no-labels --out @theta.tsv");
  CHECK(read_matrix(shell.path("theta.tsv"))(150, 2) > 0.6);
  CHECK_THAT(shell.succeed("transform @model @t.txt --out @theta.tsv").log, says("average prior: 150"));
  shell.check_fails("fit @t.txt --topics 3 --by theme --out @other", 2, "--report");
}

}  // namespace kedge::test
