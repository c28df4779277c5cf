#include "cli/shell.hpp"

namespace kedge::test {

TEST_CASE("a dropped footer leaves each team its own topic", "[cli]") {
  const HelpDesk desk;
  const std::string corpus = " %footer.csv --text-column text ";
  CHECK_THAT(desk.succeed("fit" + corpus + "--topics 5 --out @all").log, says("repeat the text"));
  // The footer's words are equally likely, so any of them may be listed first. It has most of the tokens.
  const nlohmann::json all = desk.json("topics @all");
  int footer = -1;
  for (const nlohmann::json& topic : all["topics"]) {
    footer = topic["share"] > 0.5 ? topic["topic"].get<int>() : footer;
  }
  for (const char* model : {"@m", "@edited"}) {
    desk.succeed(detail::concat("edit @all --out ", model, " --drop ", footer));
  }
  for (const std::string later : {"", "--like @m", "--update @m --add-words", "--freeze @edited --topics 4"}) {
    if (!later.empty()) {
      CHECK_THAT(desk.succeed(detail::concat("fit", corpus, later, " --out @m")).log, !says("at random"));
    }
    const auto shares = desk.shares("@m" + corpus + "--by team", desk.topic_of("parcel", "@m"));
    CHECK(shares.at("delivery") > 0.95);
    CHECK(shares.at("battery") < 0.05);
  }
}

TEST_CASE("every command follows the model's recipe", "[cli]") {
  const Shell shell;
  const std::string recipe = GENERATE("--drop-duplicates", "--sentences", "--passages 8");
  const std::string corpus = " %tickets.csv --text-column review ";
  shell.succeed("fit" + corpus + recipe + " --topics 3 --out @m --by product --report @fit.html");
  shell.succeed("report @m" + corpus + "--by product --out @later.html");
  const bool is_same_page = read_file(shell.path("later.html")) == read_file(shell.path("fit.html"));
  CHECK(is_same_page);
  const std::string rows = shell.succeed("transform @m" + corpus + "--no-labels --out -").out;
  CHECK(std::ranges::count(rows, '\n') == shell.json("info" + corpus)["documents"]);
  const std::string plain = shell.succeed("transform @m" + corpus + "--sentences=false --no-labels --out -").out;
  CHECK((rows == plain) == (recipe != "--sentences"));
  const std::string segments = shell.succeed("segments @m" + corpus).out;
  CHECK((segments == shell.succeed("segments @m" + corpus + "--sentences").out) == (recipe == "--sentences"));
  shell.succeed("fit" + corpus + "--update @m --out @m");
}

TEST_CASE("a fit like a model inherits all that is not given again", "[cli]") {
  Shell shell;
  shell.write("mine.txt", "speaker\n");
  const std::string fit = "fit %tickets.csv --text-column review --out @";
  const std::string flags = GENERATE("--stem --phrases --stop-words @mine.txt --min-df 9 --keep-word the",
                                     "--one-topic --drop-duplicates --max-words 20",
                                     "--passages 8 --sparse-phi 0.1 --sparse-theta 0.1 --plain-em --passes 4",
                                     "--covariate product", "--sentences", "--thetaless --prune naive");
  shell.succeed(fit + "first --topics 3 " + flags);
  shell.succeed(fit + "inherited --like @first");
  shell.succeed(fit + "repeated --like @first " + flags);
  const bool is_same_model = read_file(shell.path("inherited")) == read_file(shell.path("repeated"));
  CHECK(is_same_model);
  shell.succeed(fit + "plain --topics 3");
  shell.succeed(fit +
                "undone --like @first --stem=false --phrases=false --stop-words default --keep-word sound --min-df 2 "
                "--max-words 50000 --passages 0 --drop-duplicates=false --sentences=false --prune none");
  CHECK(shell.json("topics @undone")["text"] == shell.json("topics @plain")["text"]);
}

TEST_CASE("a fit like a hierarchy keeps its levels and their names", "[cli]") {
  const HelpDesk desk;
  desk.succeed("fit %train.csv --text-column text --levels 2,4 --out @tree");
  desk.succeed("edit @tree --level 0 --name 1=Goods --out @tree");
  desk.succeed("fit %train.csv --text-column text --like @tree --seed 7 --out @again");
  const nlohmann::json parents = desk.json("topics @again --level 0")["topics"];
  REQUIRE(parents.size() == 2);
  CHECK(parents[1]["name"] == "Goods");
  CHECK(desk.topic_of("parcel", "@again --level 0") == desk.topic_of("parcel", "@tree --level 0"));
}

TEST_CASE("a streamed transform follows the covariates", "[cli]") {
  const Shell shell;
  const std::string corpus = " %tickets.csv --text-column review ";
  shell.succeed("fit" + corpus + "--topics 3 --covariate product --out @m");
  CHECK(shell.succeed("transform @m" + corpus + "--stream --out -").out ==
        shell.succeed("transform @m" + corpus + "--out -").out);
}

TEST_CASE("a new word joins once enough nights have had it", "[cli]") {
  HelpDesk desk;
  const auto night = [&](const std::string& name) {
    desk.succeed("fit @" + name + " --update @help --add-words --out @help");
    return read_file(desk.path("help"));
  };
  const std::string first = read_file(desk.path("help"));
  desk.write("none.txt", "");
  std::filesystem::create_directory(desk.path("folder"));
  CHECK((night("none.txt") == first && night("folder") == first));
  desk.write("one.txt", "the parcel drone\n");
  desk.write("other.txt", "the parcel xyzzy\n");
  CHECK_THAT(night("one.txt") + night("other.txt"), !says("drone") && !says("xyzzy"));
  CHECK_THAT(night("one.txt"), says("drone") && !says("xyzzy"));

  desk.write("news.txt", themed_text());
  desk.succeed("fit @news.txt --update @help --add-topics 3 --out @wider");
  CHECK(desk.topic_of("comet", "@wider") >= 4);
}

TEST_CASE("a text that two groups share counts once in each, whichever comes first", "[cli]") {
  HelpDesk desk;
  const std::string first = GENERATE("a", "b");
  desk.write("a.csv", detail::concat("wave,text\n", first, ",battery plug\na,battery plug\nb,battery plug\n",
                                     "a,parcel carton\nb,parcel courier\nb,parcel courier\n"));
  desk.succeed("fit %train.csv --text-column text --topics 4 --drop-duplicates --out @help");
  const std::string corpus = "@a.csv --text-column text --by wave";
  CHECK(desk.sizes(corpus) == HelpDesk::Sizes{{"a", 2}, {"b", 2}});
  const auto battery = desk.shares("@help " + corpus, desk.topic_of("battery"));
  CHECK_THAT(battery.at("a"), WithinAbs(0.5, 0.01));
  CHECK_THAT(battery.at("b"), WithinAbs(0.5, 0.01));
}

}  // namespace kedge::test
