// Word ids mean what they meant in the input, whatever a filter drops.

#include "cli/shell.hpp"

namespace kedge::test {
namespace {

/// Words 1 and 2 are one subject, and 3 and 4 another. Word 0 is in one document.
struct FilteredIds : Shell {
  FilteredIds() {
    write("all.ldac", "2 1:5 2:5\n2 1:5 2:5\n2 3:5 4:5\n3 0:1 3:5 4:5\n");
    write("query.ldac", "1 2:9\n");
    write("words", "rare\noak\nelm\ntram\nferry\n");
  }

  [[nodiscard]] Dense theta_of(const std::string& corpus) const {
    succeed("transform @model " + corpus + " --out @theta.tsv --no-labels");
    return read_matrix(path("theta.tsv"));
  }
};

}  // namespace

TEST_CASE_METHOD(FilteredIds, "a filtered model gives each id its own word's topic", "[cli]") {
  const std::string flags = GENERATE("", "--vocab @words", "--stream");
  succeed("fit @all.ldac --topics 2 --min-df 2 --out @model " + flags);
  const Dense all = theta_of("@all.ldac");
  CHECK(distance(all.row(0), all.row(2)) > 0.9);
  CHECK(distance(all.row(3), all.row(2)) == 0);
  CHECK(distance(theta_of("@query.ldac"), all.row(0)) < 0.01);
  CHECK(distance(theta_of("@query.ldac --vocab @words --stream"), all.row(0)) < 0.01);
  CHECK_THAT(json("score @model @all.ldac")["unknown_share"].get<double>(), WithinRel(1.0 / 41, 1e-9));
  succeed("fit @query.ldac --update @model --out @model");
  CHECK(distance(theta_of("@query.ldac"), all.row(0)) < 0.01);
}

TEST_CASE_METHOD(FilteredIds, "words without spellings keep their ids wherever they are shown or typed", "[cli]") {
  const std::string flag = GENERATE("--anchors", "--guides");
  write("typed", "#4\n#1\n");
  CHECK_THAT(succeed("fit @all.ldac --topics 2 --min-df 2 --top 2 --out @model " + flag + " @typed").out,
             !says("#0") && says("#4"));
  CHECK(succeed("topics @model --anchors").out == "#4\n#1\n");
  CHECK(json("topics @model")["topics"][0]["words"][0]["id"] >= 3);
  succeed("export @model --phi @phi.tsv --no-labels");
  CHECK(distance(read_matrix(path("phi.tsv")), Dense{{0, 0}, {0, 0.5}, {0, 0.5}, {0.5, 0}, {0.5, 0}}) < 0.01);

  succeed("fit @all.ldac --topics 2 --freeze @model --freeze-topics 0 --out @unfiltered");
  CHECK(json("topics @unfiltered")["topics"][0]["words"][0] == json("topics @model")["topics"][0]["words"][0]);
  write("typed", "#0\n");
  check_fails("fit @all.ldac --topics 2 --min-df 2 --out @model " + flag + " @typed", 1, "'#0'");
}

TEST_CASE_METHOD(FilteredIds, "converting with a filter keeps ids that have no spelling", "[cli]") {
  const std::string format = GENERATE("uci", "ldac", "mm", "svmlight");
  succeed("convert @all.ldac --min-df 2 --to " + format + " --out @kept." + format);
  CHECK(succeed("convert @kept." + format + " --to ldac --out -").out ==
        "2 1:5 2:5\n2 1:5 2:5\n2 3:5 4:5\n2 3:5 4:5\n");
}

TEST_CASE_METHOD(FilteredIds, "a converted file has the model's numbering if the model's words are beside it",
                 "[cli]") {
  const std::string format = GENERATE("ldac", "svmlight");
  const std::string words = GENERATE(" --vocab @words", " --vocab @tagged --modality-column text");
  write("tagged", "rare text\noak text\nelm text\ntram text\nferry tag\n");
  succeed("fit @all.ldac --topics 2 --min-df 2 --out @model" + words);
  succeed("convert @all.ldac --min-df 2 --to " + format + " --out @kept." + format + words);
  const std::string kept = "@kept." + format;
  CHECK(theta_of(kept) == theta_of("@all.ldac"));
  CHECK(distance(theta_of(kept + " --stream"), theta_of("@all.ldac")) < 1e-6);
  CHECK(json("score @model " + kept)["unknown_share"] == 0);
  CHECK_THAT(succeed("score @model " + kept).log, !says("give --vocab"));

  // Id 2 is tram among the kept words, and elm in the input.
  const std::string beside = read_file(path("kept." + format + ".vocab"));
  write("query.ldac.vocab", beside);

  CHECK(distance(theta_of("@query.ldac"), theta_of("@all.ldac").row(2)) < 0.05);
}

TEST_CASE_METHOD(FilteredIds, "other files have the input's numbering, with a note if they could have either",
                 "[cli]") {
  succeed("fit @all.ldac --vocab @words --topics 2 --min-df 2 --out @model");
  write("either.ldac", "2 0:1 3:9\n");
  if (GENERATE(false, true)) {
    write("either.ldac.vocab", "0\n1\n2\n3\n");
  }
  CHECK_THAT(json("score @model @either.ldac")["unknown_share"].get<double>(), WithinRel(0.1, 1e-9));
  CHECK_THAT(succeed("transform @model @either.ldac --out -").log, says("the 4 that it kept, give --vocab"));
  CHECK_THAT(succeed("transform @model @query.ldac --out -").log, !says("give --vocab"));
  CHECK_THAT(succeed("transform @model @all.ldac --out -").log, !says("give --vocab"));
}

TEST_CASE_METHOD(FilteredIds, "a document with no words gets the prior mean, and is counted", "[cli]") {
  succeed("fit @all.ldac --vocab @words --topics 2 --out @model");
  const auto [name, text] = GENERATE(table<std::string, std::string>(
      {{"a.txt", "\n"}, {"a.txt", "?!"}, {"a.vw", "name |\n"}, {"a.uci", "1 0 0\n"}, {"a.mallet", "name label\n"}}));
  write(name, text);
  const std::string stream = GENERATE("", " --stream");
  CHECK(theta_of('@' + name + stream) == Dense{{0.5, 0.5}});
  CHECK_THAT(succeed("transform @model --out - @" + name).log, says("prior mean: 1"));
}

}  // namespace kedge::test
