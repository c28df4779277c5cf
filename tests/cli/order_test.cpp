// Hierarchies, token order and transactions.

#include "cli/shell.hpp"

namespace kedge::test {

TEST_CASE("fit --levels saves a tree, whose levels every command can take", "[cli]") {
  Shell shell;
  shell.write("t.txt", themed_text());
  const std::string printed = shell.succeed("fit @t.txt --levels 2,3 --hierarchy-sparsing 1 --out @tree").out;
  CHECK(printed.starts_with("level 0   0"));
  CHECK(std::ranges::count(printed, '\n') == 5);
  CHECK(shell.succeed("topics @tree").out == printed);

  const nlohmann::json tree = shell.json("topics @tree");
  REQUIRE(tree["topics"].size() == 3);
  const nlohmann::json& parents = tree["upper_levels"][0]["topics"];
  CHECK(parents == shell.json("topics @tree --level 0")["topics"]);
  for (const nlohmann::json& topic : tree["topics"]) {
    const std::size_t parent = topic["parent"];
    CHECK(topic["parent_probabilities"][parent] > 0.5);
    CHECK_THAT(parents[parent].dump(), says(topic["words"][0]["word"].dump()));
  }

  shell.succeed("transform @tree @t.txt --level 0 --no-labels --out @theta.tsv");
  const std::string theta = read_file(shell.path("theta.tsv"));
  CHECK(std::ranges::count(theta, '\n') == 150);
  CHECK(std::ranges::count(theta, '\t') == 150);

  shell.succeed("edit @tree --level 0 --name 1=Broad --out @tree");
  CHECK(shell.json("topics @tree")["upper_levels"][0]["topics"][1]["name"] == "Broad");
  shell.succeed("fit @t.txt --parent @tree --topics 4 --stream --out @deeper");
  CHECK(shell.json("topics @deeper")["upper_levels"].size() == 2);

  shell.check_fails("fit @t.txt --levels 3,2 --out @bad", 2, "got 2 under 3");
  shell.check_fails("fit @t.txt --levels 2,3 --topics 3 --out @bad", 2, "excludes");
  shell.check_fails("fit @t.txt --topics 3 --parent-weight 1 --out @bad", 2, "need --levels or --parent");
  shell.check_fails("topics @tree --level 2", 2, "from 0 to 1");
}

TEST_CASE("segments cuts a text where its theme changes", "[cli]") {
  Shell shell;
  shell.write("t.txt", themed_text());
  shell.succeed("fit @t.txt --topics 3 --neighbours sum=0.5 --window 4 --out @model");
  std::string glued;
  for (const char* words : {"the ship, the tide, the rope. ", "A star, a comet, a zebra, a moon. "}) {
    for (int times = 0; times < 10; ++times) {
      glued += words;
    }
  }
  shell.write("glued.txt", glued);
  const nlohmann::json found = shell.json("segments @model @glued.txt")["segments"];
  REQUIRE(found.size() == 2);
  CHECK(found[0]["end"] == 30);
  CHECK(found[1]["end"] == 70);
  CHECK(found[1]["words"].size() == 30);
  CHECK_THAT(shell.succeed("segments @model @glued.txt").out, says("\n1\t30\t70\t"));

  const nlohmann::json own = shell.json("score @model @t.txt --windows --top 4");
  CHECK(own["c_v"] > 0.9);
  CHECK(shell.json("score @model @glued.txt --reference @t.txt --top 4")["c_npmi"] == own["c_npmi"]);
  CHECK(shell.json("score @model @glued.txt --windows --top 4")["absent_words"].size() == 6);

  shell.succeed("convert @t.txt --to uci --out @t.uci");
  shell.check_fails("segments @model @t.uci", 2, "only counts");
  shell.check_fails("segments @model @t.txt --neighbours mean", 2, "--neighbours takes");
}

TEST_CASE("sentences and tokens in order go to Vowpal Wabbit's format, and fit from it", "[cli]") {
  Shell shell;
  shell.write("t.txt", "Ships sail far. Bread rises.\n\nStars shine. Ships sail.\n");
  const std::string convert = "convert @t.txt --language en --min-df 1 --stop-words none --to vw --out ";
  CHECK_THAT(shell.succeed(convert + "- --keep-order").out, says("stars:1 shine:1 ships:1 sail:1\n"));
  shell.check_fails("convert %chat.txt --to ldac --keep-order --out -", 2, "--keep-order needs --to vw");
  shell.succeed(convert + "@t.vw --sentences");
  CHECK(read_file(shell.path("t.vw")) ==
        "1 | ships:1 sail:1 far:1 || bread:1 rises:1 ||\n2 |\n3 | stars:1 shine:1 || ships:1 sail:1 ||\n");
  CHECK(shell.json("info @t.vw")["transactions"] == 4);
  CHECK_THAT(shell.succeed("fit @t.vw --topics 2 --out @model").log, says("tokens of a transaction share a topic"));
  shell.succeed("fit @t.vw --topics 2 --stream --out @streamed");
  shell.check_fails("fit @t.vw --topics 2 --transaction-weight buy=2 --out @bad", 1, "no transactions of the type");
}

}  // namespace kedge::test
