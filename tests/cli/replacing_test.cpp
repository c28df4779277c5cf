#include "cli/shell.hpp"

namespace kedge::test {

TEST_CASE("an output replaces its own kind of file, and no other", "[cli]") {
  HelpDesk desk;
  const std::string corpus = " %versions.csv --text-column text ";
  const std::vector<std::pair<std::string, std::string>> writers{
      {"edit @help --name 0=A --out", "out"},
      {"report @help" + corpus + "--out", "out.html"},
      {"transform @help" + corpus + "--out", "out.npy"},
      {"transform @help" + corpus + "--out", "out.tsv"},
      {"transform @help" + corpus + "--no-labels --out", "out.tsv"},
      {"transform @help" + corpus + "--out", "out.csv"},
      {"transform @help" + corpus + "--out", "out.jsonl"},
      {"export @help --phi", "out.tsv"},
      {"export @help" + corpus + "--ldavis", "out.json"},
      {"topics @help --out", "out.csv"},
      {"effects @help" + corpus + "--by version --out", "out.csv"},
      {"convert" + corpus + "--to uci --out", "uci.gz"},
      {"convert" + corpus + "--to ldac --out", "counts"},
      {"convert" + corpus + "--to mm --out", "counts"},
      {"convert" + corpus + "--to svmlight --out", "counts"},
      {"convert" + corpus + "--to vw --out", "counts"}};
  for (const auto& [command, name] : writers) {
    const std::string line = detail::concat(command, " @", name);
    for (const std::string theirs : {"My only copy.\n", "id,text\n1,moss\n", "id\ttext\n1\tmoss\n", "{\"id\":1}\n"}) {
      desk.write(name, theirs);
      CHECK(desk.run(line).status != 0);
      CHECK(read_file(desk.path(name)) == theirs);
    }
    desk.write(name, "");
    desk.succeed(line);
    desk.succeed(line);
  }
  const std::string model = read_file(desk.path("help"));
  desk.check_fails("report @out" + corpus + "--out @help", 2, "which is not a report");
  desk.check_fails("fit" + corpus + "--topics 2 --out @new --report @out.csv", 2, "which is not a report");
  desk.check_fails("fit" + corpus + "--topics 5 --freeze @help --out @help", 2, "would overwrite an input");
  CHECK(read_file(desk.path("help")) == model);
}

TEST_CASE("one table of results replaces no other, and none that has gained a column", "[cli]") {
  HelpDesk desk;
  const std::string corpus = " @help %versions.csv --text-column text --out @a.csv";
  const std::array<std::string, 3> commands{"transform", "topics", "effects --by version"};
  for (const std::string& first : commands) {
    desk.write("a.csv", "");
    desk.succeed(first + corpus);
    for (const std::string& second : commands) {
      CHECK((desk.run(second + corpus).status == 0) == (first == second));
    }
    std::istringstream lines(read_file(desk.path("a.csv")));
    std::string coded;
    for (std::string line; std::getline(lines, line, '\n');) {
      coded += line.substr(0, line.find('\r')) + (coded.empty() ? ",code\n" : ",3\n");
    }
    desk.write("a.csv", coded);
    desk.check_fails(first + corpus, 2, "would replace");
  }
  desk.write("a.csv", "id,topic,tokens,text\n1,2,3,moss\n");
  desk.check_fails("transform" + corpus, 2, "would replace");
}

TEST_CASE("the vocabulary beside a file of ids gives its words", "[cli]") {
  const HelpDesk desk;
  const std::string format = GENERATE("ldac", "svmlight", "uci", "mm");
  const std::string some = " %versions.csv --text-column text --where version=4.10 ";
  desk.succeed("convert" + some + "--to " + format + " --out @some." + format);
  desk.succeed("transform @help" + some + "--no-labels --out @text.tsv");
  desk.succeed("transform @help @some." + format + " --no-labels --out @ids.tsv");
  CHECK(read_file(desk.path("ids.tsv")) == read_file(desk.path("text.tsv")));
}

TEST_CASE("results keep the table's cells", "[cli]") {
  HelpDesk desk;
  desk.succeed("transform @help %bom-in.csv --text-column text --out @safe.csv");
  CHECK_THAT(read_file(desk.path("safe.csv")),
             Catch::Matchers::StartsWith("\xef\xbb\xbfID,") && says("\n'+44 20,'＝1+1,"));

  desk.write("in.csv", "author,topic,author,text\n@ann ,\"a\n\"\"b\",007,battery plug\n=1,,x,unheard\n");
  desk.succeed("transform @help @in.csv --text-column text --out @exact.jsonl");
  std::ifstream lines(desk.path("exact.jsonl"));
  nlohmann::json first;
  nlohmann::json second;
  lines >> first >> second;
  CHECK(first["author"] == "@ann ");
  CHECK(first["author.1"] == "007");
  CHECK(first["topic.1"] == "a\n\"b");
  CHECK(first["topic"] == desk.topic_of("battery"));
  CHECK(first[detail::concat("topic_", desk.topic_of("battery"))] > 0.5);
  CHECK(second["topic"].is_null());

  std::string text;
  for (int i = 0; i < 100; ++i) {
    text += "The plug drains. ";
  }
  desk.write("long.csv", "notes,text\n" + std::string(1001, 'x') + ',' + text + "\nshort,Parcel.\n");
  desk.succeed("transform @help @long.csv --text-column text --passages 150 --out @passages.csv");
  const std::string rows = read_file(desk.path("passages.csv"));
  CHECK_THAT(rows, says("notes,text,passage") && says("x," + text + ",The plug") && says("x,,The plug") &&
                       says("short,Parcel."));
}

TEST_CASE("stop words of your own add to the built-in list", "[cli]") {
  Shell shell;
  shell.write("t.txt", "The moss is on the roof, and the rain is in the moss.\n");
  shell.write("mine.txt", "rain\n");
  CHECK(shell.json("info @t.txt --stop-words @mine.txt")["words"] == 2);
  CHECK(shell.json("info @t.txt --stop-words none --stop-words @mine.txt")["words"] == 7);
  CHECK_THAT(shell.succeed("info @t.txt --quiet").out, !says("removed"));
  CHECK_THAT(shell.succeed("convert @t.txt --quiet --to vw --out @t.vw").log, !says("removed"));
}

TEST_CASE("a chat or subtitles are read as prose only if that is asked for", "[cli]") {
  Shell shell;
  shell.check_fails("info %chat.txt", 1, "looks like a chat");
  shell.succeed("info %chat.txt --format text");
  shell.write("film.srt", "1\n");
  shell.check_fails("info @film.srt", 1, "holds subtitles");
}

}  // namespace kedge::test
