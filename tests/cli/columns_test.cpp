#include "cli/shell.hpp"

namespace kedge::test {

TEST_CASE("a folder's metadata is joined by the files' names", "[cli]") {
  HelpDesk desk;
  const auto table = [&](const std::string& before, const std::string& after, int first = 1) {
    std::string rows = "era,file\n";
    for (int i = 21; i >= first; --i) {
      rows += detail::concat(i <= 10 ? "early," : "late,", before, i, after, '\n');
    }
    return desk.write("meta.csv", rows);
  };
  const auto [before, after] = GENERATE(Catch::Generators::table<std::string, std::string>(
      {{"letter", ".txt"}, {"letter", ""}, {"C:\\scans\\Letter", ".PDF"}, {" ./letter", ".txt "}}));
  table(before, after);
  for (const std::string flags : {"%letters.csv", "@meta.csv", "@meta.csv --join file --passages 10"}) {
    const auto battery = desk.shares("@help %letters --by era --meta " + flags, desk.topic_of("battery"));
    CHECK(battery.at("early") > 0.99);
    CHECK(battery.at("late") < 0.01);
  }
  table(before, after, 2);
  desk.check_fails("effects @help %letters --by era --meta @meta.csv", 1, "no row for the document 'letter1.txt'");
  desk.write("meta.csv", read_file(KEDGE_TESTS_DIR "/inputs/letters.csv") + "letter7.txt,late\n");
  desk.check_fails("effects @help %letters --by era --meta @meta.csv", 1,
                   "two rows, 7 and 21, for the document 'letter7.txt'");
  desk.check_fails("effects @help %letters --by era --meta %letters.csv --join era", 1, "no row for the document");
}

TEST_CASE("a title above a table of metadata is passed over", "[cli]") {
  HelpDesk desk;
  const std::string title = GENERATE("Letters,\n,\n", "sep=,\n", "# Exported in March\n\n# From the archive\n");
  desk.write("meta.csv", title + read_file(KEDGE_TESTS_DIR "/inputs/letters.csv"));
  CHECK(desk.sizes("%letters --by era --meta @meta.csv") == HelpDesk::Sizes{{"early", 10}, {"late", 10}});
}

TEST_CASE("files whose order is in doubt are never joined by it", "[cli]") {
  HelpDesk desk;
  std::string rows = "era\n";
  for (int i = 0; i < 20; ++i) {
    rows += "early\n";
  }
  desk.write("meta.csv", rows);
  desk.check_fails("info %letters --meta @meta.csv", 1, "add a column of names");
}

TEST_CASE("two tables are joined by a column that both have, in any spelling of its numbers", "[cli]") {
  HelpDesk desk;
  desk.write("a.csv", "id,shop,text\n007,x,battery plug\n008,y,parcel carton\n009,x,battery cable\n");
  desk.write("meta.csv", GENERATE("id,team\n008,post\n009,power\n007,power\n",
                                  "team,ID\npost,8.0\npower,7.0\npower,9.0\n", "shop,team\ny,post\nz,none\nx,power\n"));
  const std::string corpus = "@help @a.csv --text-column text --meta @meta.csv --by team";
  CHECK(desk.shares(corpus, desk.topic_of("battery")).at("power") > 0.99);
  CHECK(desk.shares(corpus + " --where team=power", desk.topic_of("battery")).at("power") > 0.99);
  desk.write("meta.csv", "key,team\n8,post\n9,power\n7,power\n");
  CHECK(desk.shares(corpus + " --name-column id", desk.topic_of("battery")).at("power") > 0.99);
  desk.write("meta.csv", "id,team\n008,post\n009,power\n010,power\n");
  desk.check_fails("effects " + corpus, 1, "no row for the document '007'");
}

TEST_CASE("the numbers in files' names are joined only when asked, and never against their order", "[cli]") {
  HelpDesk desk;
  std::string rows = "number,era\n";
  for (int i = 20; i >= 1; --i) {
    rows += detail::concat(i, i <= 10 ? ",early\n" : ",late\n");
  }
  desk.write("meta.csv", rows);
  desk.check_fails("info %letters --meta @meta.csv", 1, "'number' of the metadata has the numbers");
  CHECK(desk.shares("@help %letters --meta @meta.csv --join number --by era", desk.topic_of("battery")).at("early") >
        0.99);
}

TEST_CASE("named rows are joined by name in every format, and streamed too", "[cli]") {
  HelpDesk desk;
  desk.write("a.csv", "id,text\nx,battery plug\ny,parcel carton\nz,battery cable\n");
  desk.write("a.vw", "x battery plug\ny parcel carton\nz battery cable\n");
  desk.write("a.jsonl", R"({"id":"x","text":"battery plug"}
{"id":"y","text":"parcel carton"}
{"id":"z","text":"battery cable"})");
  desk.write("meta.csv", "id,team\ny,post\nw,post\nz,power\nx,power\n");
  for (const std::string corpus :
       {"@a.csv --text-column text --name-column id", "@a.jsonl --text-column text --name-column id", "@a.vw"}) {
    const std::string joined = corpus + " --meta @meta.csv";
    CHECK(desk.shares("@help " + joined + " --by team", desk.topic_of("battery")).at("power") > 0.99);
    CHECK(desk.sizes(joined + " --by team --where team=power") == HelpDesk::Sizes{{"power", 2}});
    desk.succeed("fit " + joined + " --topics 1 --out @one --stream");
  }
}

TEST_CASE("a level keeps its spelling, in one normal form", "[cli]") {
  const HelpDesk desk;
  using Sizes = HelpDesk::Sizes;
  const std::string versions = "%versions.csv --text-column text --by version";
  CHECK(desk.sizes(versions) == Sizes{{"4.1", 6}, {"4.2", 6}, {"4.9", 6}, {"4.10", 6}});
  CHECK(desk.sizes(versions + " --where version=4.10") == Sizes{{"4.10", 6}});
  desk.check_fails("effects @help " + versions + " --where version>4.2", 1, "one number in two spellings");
  const std::string cities = "%accents.csv --text-column text --by city";
  CHECK(desk.sizes(cities) == Sizes{{"Bern", 8}, {"Zürich", 16}});
  CHECK(desk.sizes(cities + " --where city=Zu\u0308rich --versus Zu\u0308rich") == Sizes{{"Zürich", 16}});
  CHECK(desk.sizes("%late-field.jsonl --text-column text --by flair") == Sizes{{"Help", 9}, {"News", 10}});
  CHECK(desk.sizes("%late-field.jsonl --text-column text --by flair --where flair=Help") == Sizes{{"Help", 9}});
}

TEST_CASE("dates are read, or the error says how to read them", "[cli]") {
  const HelpDesk desk;
  using Sizes = HelpDesk::Sizes;
  const auto by = [](const std::string& file, const std::string& rest) {
    return "%" + file + ".csv --text-column text --by " + rest;
  };
  desk.check_fails("effects @help " + by("year-first", "date --period year"), 1, "(--date-order year-first)");
  CHECK(desk.sizes(by("year-first", "date --period year --date-order year-first")) ==
        Sizes{{"2023", 19}, {"2024", 21}});

  CHECK(desk.sizes(by("mixed-precision", "date --period year")) == Sizes{{"2020", 12}, {"2021", 12}});
  CHECK(desk.sizes(by("mixed-precision", "date --where date>2020")) == Sizes{{"2021", 12}});
  desk.check_fails("effects @help " + by("one-bad-date", "date --period month"), 1, "'unknown' in row 8 (line 9)");
  CHECK(desk.sizes(by("one-bad-date", "date --period month --where date!=unknown")) ==
        Sizes{{"2024-01", 8}, {"2024-02", 7}, {"2024-03", 8}});
  CHECK(desk.sizes(by("one-day", "time --period hour")).back() == Sizes::value_type{"2024-05-03 11:00", 8});

  const Sizes months{{"2023-09", 6}, {"2023-10", 6}, {"2023-11", 6}, {"2023-12", 6}, {"2024-01", 6}, {"2024-02", 6}};
  CHECK(desk.sizes(by("date-forms", "yyyymmdd --period month")) == months);
  for (const std::string column : {"unix", "yyyymm", "serial", "japanese", "german", "mon_yy"}) {
    const std::string asked = by("date-forms", column + " --period month ");
    const std::string error = desk.run("effects @help " + asked).log;
    CAPTURE(error);
    const std::size_t begin = error.rfind("--date-format");
    std::string advice = error.substr(begin, error.rfind(" reads") - begin);
    std::ranges::replace(advice, '\'', '"');
    CHECK(desk.sizes(asked + advice) == months);
  }
  desk.check_fails("effects @help " + by("date-forms", "iso --date-format YYYY-MM-DD"), 1, "y is the year");
}

TEST_CASE("a flag for dates goes to the columns that hold them, and must suit one", "[cli]") {
  const HelpDesk desk;
  const std::string forms = " %date-forms.csv --text-column text ";
  desk.succeed("report @help" + forms + "--by mon_yy --by serial --period quarter --date-format excel --out @a.html");
  CHECK_THAT(read_file(desk.path("a.html")), says("2023-Q4") && says("Sep-23"));
  CHECK(desk.sizes(forms + "--by mon_yy --where unix<2023-10 --date-format unix") == HelpDesk::Sizes{{"Sep-23", 6}});
  desk.check_fails("effects @help %versions.csv --text-column text --by version --period year", 1, "'4.1' in row 1");
  desk.check_fails("effects @help" + forms + "--by iso --date-format unix", 1, "does not have the format");
  desk.check_fails("info" + forms + "--date-order day-first", 2, "need a column of dates");
  desk.check_fails("info" + forms + "--where mon_yy=Sep-23 --date-order day-first", 1, "are for dates");
  desk.check_fails("fit" + forms + "--topics 2 --out @b --period year", 2, "--period needs");
  desk.check_fails("topics @help --where a=b", 2, "CORPUS");
}

TEST_CASE("numbers may have decimal commas, and an error names the cell that is none", "[cli]") {
  HelpDesk desk;
  CHECK(desk.sizes("%decimal-comma.csv --text-column text --by shop --adjust price").size() == 2);
  CHECK(desk.sizes("%decimal-comma.csv --text-column text --trend price --where price>=2,47").front().first == "2,47");
  desk.check_fails("effects @help %units-row.csv --text-column text --trend price", 1, "'kg' in row 1 (line 2)");
  desk.write("a.csv", "n;x;text\n950;1.5;battery\n1.200;2.250;parcel\n");
  desk.check_fails("info @a.csv --text-column text --where n>100", 1, "'1.200' in row 2");
  CHECK(desk.sizes("@a.csv --text-column text --by n --where x>2") == HelpDesk::Sizes{{"1.200", 1}});
}

TEST_CASE("amounts with units are not adjusted for as a category each", "[cli]") {
  HelpDesk desk;
  std::string rows = "shop,price,weight,text\n";
  for (int i = 0; i < 12; ++i) {
    rows += detail::concat(i % 2, ",$", 10 + i, ".50,", 70 + i % 11, " kg,battery parcel\n");
  }
  desk.write("a.csv", rows);
  desk.check_fails("effects @help @a.csv --text-column text --by shop --adjust price", 1, "'$10.50' in row 1");
  desk.check_fails("effects @help @a.csv --text-column text --by shop --adjust weight", 1, "'70 kg' in row 1");
}

TEST_CASE("a streamed transform has the covariates, in the format that the model keeps", "[cli]") {
  const Shell shell;
  const std::string table = " %date-forms.csv --text-column text ";
  shell.succeed("fit" + table + "--topics 4 --covariate german --date-format \"d. MMMM y\" --language de --out @model");
  shell.succeed("convert" + table + "--language de --to vw --out @a.vw");
  const std::string whole = shell.succeed("transform @model" + table + "--out -").out;
  for (const std::string& corpus : {table, std::string(" @a.vw --meta %date-forms.csv ")}) {
    const Outcome streamed = shell.succeed("transform @model" + corpus + "--stream --out -");
    CHECK(streamed.out == whole);
    CHECK(streamed.log.find("covariate") == std::string::npos);
  }
  CHECK(shell.succeed("transform @model @a.vw --out -").out != whole);
}

TEST_CASE("an error does not suggest a format for dates that were read", "[cli]") {
  const Outcome outcome = Shell().run(
      "fit %date-forms.csv --text-column text --topics 4 --covariate german --date-format \"d. MMMM y\" --language de "
      "--period hour --out @model");
  CHECK_THAT(outcome.log, says("tells no hour") && !says("reads the column as dates"));
}

}  // namespace kedge::test
