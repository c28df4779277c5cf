#include <sstream>

#include "kedge/text/json_lines.hpp"
#include "kedge/text/table.hpp"
#include "support/texts.hpp"

namespace kedge::test {
namespace {

using Cells = std::vector<std::string>;

Reading from_table(const std::string& bytes, const TableOptions& table = {.text_columns = {"text"}}) {
  return read_in_both_places([&](const TextOptions& options, const auto& place) {
    std::istringstream input(bytes);
    return read_table({input, "file"}, table, options, place);
  });
}

Reading from_headless(const std::string& bytes, const std::string& column, Index skip_rows = 0) {
  return from_table(bytes, {.text_columns = {column}, .has_header = false, .skip_rows = skip_rows});
}

Reading from_json(const std::string& bytes, const TableOptions& table = {.text_columns = {"text"}}) {
  return read_in_both_places([&](const TextOptions& options, const auto& place) {
    std::istringstream input(bytes);
    return read_json_lines({input, "file"}, table, options, place);
  });
}

}  // namespace

TEST_CASE("a table's documents do not depend on how it was saved", "[tables]") {
  const std::string bytes =
      GENERATE(as<std::string>{}, "id,text\na,\"rope, \"\"tide\"\"\nrope\"\nb,\nc,ship\n",
               "\xef\xbb\xbfText;id;\r\n\"rope; tide\r\nrope\";a;\r\n;b;\r\n;;\r\nship;c;",
               "sep=;\nOur export\n\n id ; text \na;rope tide rope\nb;\n id ; text \nc;ship\n",
               "id\ttext\na\t\"rope\" tide 5\" rope\nb\t\nc\tship\n", "id|text\ra|rope,tide,rope\rb|\rc|ship\r",
               "id,text\ra,\"rope\ntide rope\"\rb,\rc,ship\r", "id,text\na,rope\rtide rope\nb,\nc,ship\n",
               "id\ttext\na\t\"rope\ntide\"\nb\t\nc\tship\n", "id,text\na,rope tide,\nb,,\nc,ship,\n",
               "\xef\xbb\xbfid,text\na,rope tide\n\xef\xbb\xbfid,text\nb,\nc,ship\n");
  CAPTURE(bytes);
  const Reading reading = from_table(bytes, {.text_columns = {"text"}, .name_column = "id"});
  CHECK(reading.texts == Cells{"rope tide", "", "ship"});
  CHECK(reading.names == Cells{"a", "b", "c"});
}

TEST_CASE("text columns are joined, and every cell of a row is at hand", "[tables]") {
  const std::string bytes = "title,kind,body,year\nrope,sea,tide,1990\n";
  const Reading reading = from_table(bytes, {.text_columns = {"title", "body"}, .label_column = "kind"});
  CHECK(reading.texts == Cells{"rope tide"});
  CHECK(reading.labels == Cells{"sea"});
  CHECK(reading.notes.empty());

  std::istringstream input(bytes);
  const detail::DecodedText text(input, "UTF-8", InMemory{});
  const TableOptions columns{.text_columns = {"body"}};
  const TextOptions options;
  detail::TableReader rows(text, columns, options);
  REQUIRE(rows.next());
  CHECK(rows.cell(rows.column("year")) == "1990");
}

TEST_CASE("a table that cannot be read is refused with its line and cause", "[tables]") {
  const auto [bytes, message] = GENERATE(table<std::string, std::string>({
      {"id,text\n1,\"two\nlines\"\n2,rope, tide\n", "file:4: the row has 3 cells"},
      {"id,text\n1,rope, tide\n2,sail, ship\n", "file:2: the row has 3 cells"},
      {"text\nrope,tide\nsail,ship\n", "file:2: the row has 2 cells"},
      {"id,text\n1,rope\n2", "file:3: the row has 1 cells"},
      {"id,text\n1,rope\n2,\"cut\nshort", "file:3: the row has a quote"},
      {"id,text\n1,\"a \\\"rope\\\"\"\n2,\"cut", "file:3: the row has a quote"},
      {"id,text\n1,tide\n2,rope\\, tide\n", "backslash escapes"},
      {"id\ttext\n1\t\"great\n2\tbad\n3\tscreen 5\"\n", "file:3: this line is either a row"},
      {"text,text\nrope,tide\n", "2 columns are named 'text'"},
      {"id,text\n1,caf\xe9\n", "`encoding`"},
      {"", "no header"},
  }));
  CHECK_THROWS_WITH(from_table(bytes), says(message));
}

TEST_CASE("a missing or unnamed column has an error of its own", "[tables]") {
  const auto [columns, message] = GENERATE(table<TableOptions, std::string>({
      {TableOptions{}, "give `text_columns` for file; its first row is 'id', 'body'"},
      {{.text_columns = {"text"}}, "there is no column 'text' in file; its first row is 'id', 'body'"},
      {{.text_columns = {"body"}, .name_column = "key"}, "no column 'key' in file; its header is 'id', 'body'"},
      {{.text_columns = {"2"}}, "`has_header = false`"},
      {{.text_columns = {"3"}, .has_header = false}, "numbers from 1 to 2"},
      {{.text_columns = {"body"}, .has_header = false}, "numbers from 1 to 2"},
  }));
  CHECK_THROWS_AS(from_table("id;body\na;rope\n", columns), ColumnError);
  CHECK_THROWS_WITH(from_table("id;body\na;rope\n", columns), says(message));
}

TEST_CASE("no row is lost or taken for the header, and those passed over are noted", "[tables]") {
  CHECK(from_table("type,text\nsms,apple,\ntext,banana,\nsms,cherry,\n").texts == Cells{"apple", "banana", "cherry"});
  CHECK(from_table("text\napple\n\"\"\ntext\n").texts == Cells{"apple", "", "text"});
  CHECK(from_table("size 5\"\ttext\n1\tapple\n2\tpie\n").texts == Cells{"apple", "pie"});
  CHECK(from_table("id\ttext\n1\t\"great\n2\tbad\"\n", {.text_columns = {"text"}, .quotes = false}).texts ==
        Cells{"great", "bad"});
  CHECK_THAT(from_table("Export\n\nid;text\na;apple\n;\nid;text\nb;pie\n;\n\n").notes,
             says("on line 3") && says("passed over: 2;"));
  CHECK(from_table("text\napple\npie\n\n").notes.empty());
}

TEST_CASE("without a header, the separator is the one that gives rows of one width", "[tables]") {
  const Reading reading = from_table("moss holds rain\ttrain\tnature\ntrams run late\ttest\ttransport\n",
                                     {.text_columns = {"1"}, .label_column = "3", .has_header = false});
  CHECK(reading.texts == Cells{"holds moss rain", "late run trams"});
  CHECK(reading.labels == Cells{"nature", "transport"});
  CHECK(reading.notes.empty());
  CHECK(from_headless("1;rope, tide\n2;sail\n", "2").texts == Cells{"rope tide", "sail"});
  CHECK(from_headless("1,\"rope;\ttide\nsail\"\n1,ship\n1,ship\n", "2").texts ==
        Cells{"rope sail tide", "ship", "ship"});
  CHECK(from_headless("Our export\n\n1|rope\n2|tide\n", "2", 2).texts == Cells{"rope", "tide"});

  const Reading either = from_headless("rope, tide\tsea\nhill, moss\tland\n", "1");
  CHECK(either.texts == Cells{"rope tide", "hill moss"});
  CHECK_THAT(either.notes, says("each of 'tab', ','"));
  const Reading single = from_headless("rope, tide\nsail\nship\n", "1");
  CHECK(single.texts == Cells{"rope tide", "sail", "ship"});
  CHECK_THAT(single.notes, says("single column"));
  CHECK_THROWS_WITH(from_headless("rope, tide,1\nsail,2\nship,3\n", "1"), says("file:1: the row has 3 cells"));
  CHECK_THROWS_WITH(from_headless("Our export\n1|rope\n2|tide\n", "2"), says("file:1:") && says("`skip_rows`"));
  CHECK_THROWS_WITH(from_headless("", "1"), says("no rows"));
}

TEST_CASE("extra headers are no documents", "[tables]") {
  const auto [bytes, program] = GENERATE(table<std::string, std::string>({
      {"ResponseId,Q1\nResponse ID,What would you change about the canteen?\n"
       R"("{""ImportId"":""_recordId""}","{""ImportId"":""QID1_TEXT""}")"
       "\nR_1,shorter queues\nR_2,more soup\n",
       "Qualtrics"},
      {"kind\tQ1\nd\tstring\nclass\tmeta\na\tshorter queues\nb\tmore soup\n", "Orange"},
      {"kind\tQ1\ndiscrete\tstring\n\t\na\tshorter queues\nb\tmore soup\n", "Orange"},
  }));
  const Reading unasked = from_table(bytes, {.text_columns = {"Q1"}});
  CHECK_THAT(unasked.notes, says(program));
  CHECK(unasked.texts == Cells{"queues shorter", "more soup"});
  const Reading reading = from_table(bytes, {.text_columns = {"Q1"}, .skip_rows = 2});
  CHECK(reading.texts == Cells{"queues shorter", "more soup"});
  CHECK(reading.notes.empty());
  CHECK_THROWS_WITH(from_table(bytes, {.text_columns = {"Q1"}, .skip_rows = 5}), says("only 4 rows"));
  CHECK_THROWS_WITH(from_table(bytes, {.text_columns = {"Q1"}, .skip_rows = -1}), says("`skip_rows`"));
}

TEST_CASE("a text cell that is only NA is empty", "[tables]") {
  const std::string mark = GENERATE("NA", "\"NA\"", " N/A", "#N/A", "NaN", "NULL", "\\N", "<NA>");
  const Reading reading = from_table("\"\",\"text\"\n\"1\",\"more soup\"\n\"2\"," + mark + "\n\"3\",NA\n");
  CHECK(reading.texts == Cells{"more soup", "", ""});
  CHECK_THAT(reading.notes, says("read as empty: 2"));
  const Reading kept = from_table("land,text\nNA,NA rope\n", {.text_columns = {"text"}, .label_column = "land"});
  CHECK(kept.texts == Cells{"na rope"});
  CHECK(kept.labels == Cells{"NA"});
}

TEST_CASE("a backslash escapes a quote where nothing else can be meant", "[tables]") {
  const std::string row =
      GENERATE(R"("they wrote \"closed\" on the door")", R"(they wrote \"closed\" on the door)",
               R"("on the door they wrote \"closed\"")", R"("\"closed\", they wrote on the door\\")",
               "\"they wrote\n\\\"closed\\\" on the door\"");
  const std::string separator = GENERATE(",", "\t");
  const Reading reading = from_table("id" + separator + "text\n1" + separator + "\"tram late\"\n2" + separator + row +
                                     "\n3" + separator + "\"tram late\"\n");
  CHECK(reading.texts == Cells{"late tram", "closed door on the they wrote", "late tram"});
  CHECK_THAT(reading.notes, says("backslash"));
  const TableOptions named{.text_columns = {"text"}, .name_column = "id"};
  CHECK(from_table("id,text\n\"a \\\"b\\\"\",rope\n", named).names == Cells{"a \"b\""});
  CHECK(from_table("id,text\n\"C:\\\",rope\n", named).names == Cells{"C:\\"});
}

TEST_CASE("R's row names do not shift the columns", "[tables]") {
  const std::string bytes = GENERATE("id\ttext\tnote\n1\td1\tgood bread\t\n2\td2\tnice boat\tlate\n",
                                     "id,text\n7,d1,good bread\n9,d2,nice boat\n",
                                     "\"id\";\"text\"\n\"x\";\"d1\";\"good; bread\"\n\"y\";\"d2\";\"nice boat\"\n",
                                     "\"id\",\"text\",\"note\"\n\"1\",\"d1\",\"good bread\",\"\"\n"
                                     "\"2\",\"d2\",\"nice boat\",\"\"\n");
  const Reading reading = from_table(bytes, {.text_columns = {"text"}, .name_column = "id"});
  CHECK(reading.texts == Cells{"bread good", "boat nice"});
  CHECK(reading.names == Cells{"d1", "d2"});
  CHECK_THAT(reading.notes, says("row name"));
}

TEST_CASE("row names and a spare separator are told apart, or refused", "[tables]") {
  CHECK_THROWS_WITH(from_table("id\ttext\tnote\n1\td1\tgood bread\t\n2\td2\tnice boat\t\n"),
                    says("file:2:") && says("row names") && says("end in a separator"));
  CHECK(from_table("name\tid\ttext\tnote\n1\td1\tgood bread\t\n").texts == Cells{"bread good"});
  CHECK(from_table("id\ttext\tnote\t\n1\trope\tsea\t\n").texts == Cells{"rope"});
  CHECK(from_table("id\ttext\n1\trope\t\n2\ttide\t\n").texts == Cells{"rope", "tide"});
  const Reading spare = from_table("id,text,kind\n1,moss holds rain,land,\n2,trams run late,town,\n");
  CHECK(spare.texts == Cells{"holds moss rain", "late run trams"});
  CHECK_THAT(spare.notes, says("spare separator"));
}

TEST_CASE("headings match without case in any script", "[tables]") {
  CHECK(from_table("Номер;Отзыв\n1;хороший хлеб\n2;плохой суп\n", {.text_columns = {"отзыв"}}).texts ==
        Cells{"хлеб хороший", "плохой суп"});
  const auto [heading, name] = GENERATE(table<std::string, std::string>({
      {"RE\u0301SUME\u0301", "r\u00e9sum\u00e9"},
      {"ΛΌΓΟΣ", "λόγος"},
      {"BAŞLIK İÇİ", "başlık içi"},
      {"\u00a0Text\u3000", "text"},
  }));
  CHECK(from_table("id," + heading + "\n1,rope\n", {.text_columns = {name}}).texts == Cells{"rope"});
  CHECK(from_table("Text,text\nrope,tide\n").texts == Cells{"tide"});
}

TEST_CASE("each line of JSON is a document", "[tables]") {
  const Reading reading = from_json(R"({"id": 1, "text": "caf\u00e9 closed\nsorry"})"
                                    "\r\n\r\n"
                                    R"({"text": ["tram", "late"], "id": 2})");
  CHECK(reading.texts == Cells{"caf\u00e9 closed sorry", "late tram"});
  CHECK(reading.notes.empty());
  CHECK(from_json("Our export\n{\"text\": \"rope\"}", {.text_columns = {"text"}, .skip_rows = 1}).texts ==
        Cells{"rope"});
}

TEST_CASE("JSON's fields go by dotted paths, and numbers keep their spelling", "[tables]") {
  const std::string value = GENERATE("1234567890123456789", "123456789012345678901234", "-7", "1.50", "1e3", "true");
  const Reading reading =
      from_json(R"({"posts": [{"text": "rope"}, {"text": "sail"}], "a": {"b": "hill"}, "a.b": "tide", "id": )" + value +
                    R"(, "user": {"tags": [], "name": "doe"}})",
                {.text_columns = {"posts.1.text", "a.b"}, .name_column = "id", .label_column = "user.name"});
  CHECK(reading.texts == Cells{"sail tide"});
  CHECK(reading.names == Cells{value});
  CHECK(reading.labels == Cells{"doe"});
}

TEST_CASE("a field may be missing from some lines of JSON, but not from all", "[tables]") {
  const std::string bytes = "{\"id\": 1, \"user\": {\"name\": \"doe\"}}\n{\"text\": null}\n{\"text\": \"rope\"}\n";
  const Reading reading = from_json(bytes);
  CHECK(reading.texts == Cells{"", "", "rope"});
  CHECK_THAT(reading.notes, says("read as empty: 2"));
  const TableOptions fields = GENERATE(TableOptions{}, TableOptions{.text_columns = {"body"}},
                                       TableOptions{.text_columns = {"text"}, .label_column = "kind"});
  CHECK_THROWS_AS(from_json(bytes, fields), ColumnError);
  CHECK_THROWS_WITH(from_json(bytes, fields), says("'id', 'user.name'"));
  CHECK_THROWS_WITH(from_table(bytes), says("`read_json_lines()`"));
}

TEST_CASE("a cut surrogate pair or a NaN does not stop the reading of JSON", "[tables]") {
  const Reading reading = from_json(R"({"text": "tram \ud83d\ude00 late \ud83d", "id": "\\ud83d NaN"})"
                                    "\n"
                                    R"({"text": NaN, "id": "b"})",
                                    {.text_columns = {"text"}, .name_column = "id"});
  CHECK(reading.texts == Cells{"late tram", ""});
  CHECK(reading.names == Cells{"\\ud83d NaN", "b"});
  CHECK_THAT(reading.notes, says("lone surrogate"));
}

TEST_CASE("what is not JSON Lines is refused with its line and cause", "[tables]") {
  const auto [bytes, message] = GENERATE(table<std::string, std::string>({
      {"{\"text\": \"rope\"}\n\n{\"text\": \"ti", "file:3: the line ends before"},
      {"{\"text\": \"rope\"}\n{'text': 'tide'}", "file:2: this is not JSON, near byte 2: invalid literal"},
      {R"({"text": "rope"}{"text": "tide"})", "file:1: this is not JSON"},
      {"{\"text\": \"rope\"}\n\"tide\"", "file:2: expected a JSON object"},
      {R"([{"text": "rope"}])", "file:1: this is a JSON array"},
      {"{\n  \"text\": \"rope\"\n}\n", "pretty-printed"},
      {"{\"id\": 1,\n \"text\": \"rope\"}\n", "pretty-printed"},
      {R"({"text": {"en": "rope"}})", "holds an object"},
      {R"({"text": [{"en": "rope"}]})", "holds an object"},
      {R"({"text": "rope", "text": "tide"})", "two fields are named 'text'"},
      {"\n", "no lines of JSON"},
  }));
  CHECK_THROWS_WITH(from_json(bytes), says(message));
}

TEST_CASE("options that JSON Lines cannot follow are refused", "[tables]") {
  const std::string bytes = R"({"text": "rope", "tags": ["sea"]})";
  CHECK_THROWS_WITH(from_json(bytes, {.text_columns = {"text"}, .has_header = false}), says("`has_header = false`"));
  CHECK_THROWS_WITH(from_json(bytes, {.text_columns = {"text"}, .quotes = true}), says("`quotes"));
  CHECK_THROWS_WITH(from_json(bytes, {.text_columns = {"text"}, .label_column = "tags"}), says("'tags.0'"));
}

TEST_CASE("for a model of release 1.0, NA is still a word", "[text]") {
  std::istringstream table("id,text\n1,NA\n");
  CHECK(read_table(table, {.text_columns = {"text"}}, {.settings = {.splitting = Splitting::release_1_0}}).tokens() ==
        1);
}

}  // namespace kedge::test
