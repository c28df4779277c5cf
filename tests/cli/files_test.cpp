// The command on the files that people bring.

#include "cli/shell.hpp"
#include "kedge/io/model_file.hpp"

namespace kedge::test {

TEST_CASE_METHOD(Shell, "raw text goes to topics, a report and new documents' topics", "[cli]") {
  write("lines.txt", themed_text());
  const Outcome fitted = succeed("fit @lines.txt --topics 1,3,12 --out @model --report @a.html");
  CHECK_THAT(fitted.out, says("held_out_perplexity") && says("keeping 3 topics") && says("хлеб"));
  CHECK(!load_model(path("model")).vocabulary().find("the"));
  succeed("report @model @lines.txt --out @b.html");
  CHECK(read_file(path("a.html")) == read_file(path("b.html")));

  write("new.txt", "The SHIP and the zebra\n");
  CHECK_THAT(succeed("transform @model @new.txt --out @theta.tsv --no-labels").log, says("50% of the tokens"));
  CHECK(read_matrix(path("theta.tsv")).maxCoeff() > 0.8);
  succeed("export @model @lines.txt --ldavis @lda.json");
  CHECK(nlohmann::json::parse(read_file(path("lda.json")))["vocab"].size() == 12);
  CHECK(json("info @lines.txt --stop-words none --max-df 1")["words"] == 13);
  CHECK(json("info @lines.txt --max-words 5")["words"] == 5);
  check_fails("info @lines.txt --min-df 999", 1, "--min-df");
  check_fails("info @lines.txt --transposed", 2, "read as text");
}

TEST_CASE_METHOD(Shell, "converting through every format changes no count or word", "[cli]") {
  write("lines.txt", themed_text());
  succeed("convert @lines.txt --to vw --out @first.vw");
  succeed("convert @first.vw --to uci --out @a.uci.gz");
  succeed("convert @a.uci.gz --vocab @a.uci.gz.vocab --to ldac --out @a.ldac");
  succeed("convert @a.ldac --vocab @a.ldac.vocab --to mm --out @a.mtx");
  succeed("convert @a.mtx --vocab @a.mtx.vocab --to svmlight --out @a.svm");
  succeed("convert @a.svm --vocab @a.svm.vocab --to vw --out @last.vw");
  CHECK(read_file(path("last.vw")) == read_file(path("first.vw")));
  CHECK(json("info @last.vw")["tokens"] == 1800);
}

TEST_CASE_METHOD(Shell, "a table reads the same however a spreadsheet saved it", "[cli]") {
  const std::string table =
      GENERATE(as<std::string>{}, "id,text\na,\"rope, \"\"tide\"\"\nrope\"\nb,\nc,ship\n",
               "\xef\xbb\xbfText;id;\r\n\"rope; tide\r\nrope\";a;\r\n;b;\r\n;;\r\nship;c;",
               "sep=;\nOur export\n\n id ; text \na;rope tide rope\nb;\n id ; text \nc;ship\n",
               "id\ttext\na\t\"rope\" tide 5\" rope\nb\t\nc\tship\n", "id|text\ra|rope,tide,rope\rb|\rc|ship\r",
               "id,text\ra,\"rope\ntide rope\"\rb,\rc,ship\r", "id,text\na,rope\rtide rope\nb,\nc,ship\n");
  CAPTURE(table);
  write("table.csv", table);
  succeed("convert @table.csv --text-column text --name-column id --to vw --out @out.vw");
  CHECK(read_file(path("out.vw")) == "a | rope:2 tide:1\nb |\nc | ship:1\n");
}

TEST_CASE_METHOD(Shell, "a wrong table is refused with its line and cause", "[cli]") {
  const auto [table, status, message] = GENERATE(Catch::Generators::table<std::string, int, std::string>({
      {"id,text\n1,\"two\nlines\"\n2,rope, tide\n", 1, "table.csv:4: the row has 3 cells"},
      {"id,text\n1,rope\n2", 1, "table.csv:3: the row has 1 cells"},
      {"id,text\n1,rope\n2,\"cut\nshort", 1, "table.csv:3: the row has a quote"},
      {"id\ttext\n1\t\"great\n2\tbad\n3\tscreen 5\"\n", 1, "table.csv:3: this line is either a row"},
      {"text,text\nrope,tide\n", 1, "2 columns are named 'text'"},
      {"id,text\n1,caf\xe9\n", 1, "--encoding"},
      {"", 1, "no header"},
      {"id;body\n1;rope\n", 2, "its first row is 'id', 'body'"},
  }));
  write("table.csv", table);
  check_fails("info @table.csv --text-column text", status, message);
}

TEST_CASE_METHOD(Shell, "no row of a table is lost or taken for the header", "[cli]") {
  write("a.csv", "type,text\nsms,apple,\ntext,banana,\nsms,cherry,\n");
  write("b.csv", "text\napple\n\"\"\ntext\n");
  write("c.tsv", "id\ttext\n1\t\"great\n2\tbad\n3\tscreen 5\"\n");
  write("d.tsv", "size 5\"\ttext\n1\tapple\n2\tpie\n3\ttart\n");
  for (const char* file : {"a.csv", "b.csv", "c.tsv --quotes off", "d.tsv"}) {
    CHECK(json(detail::concat("info @", file, " --text-column text"))["documents"] == 3);
  }
}

TEST_CASE_METHOD(Shell, "rows that would shift a join with the table are noted", "[cli]") {
  write("gaps.csv", "Export\n\nid;text\na;apple\n;\nid;text\nb;pie\n;\n\n");
  CHECK_THAT(succeed("info @gaps.csv --text-column text").log, says("on line 3") && says("passed over: 2;"));
  CHECK_THAT(succeed("info @gaps.csv --text-column text --name-column id").log, !says("passed over"));
  write("whole.csv", "text\napple\npie\n\n");
  CHECK(succeed("info @whole.csv --text-column text").log.empty());
  check_fails("info @book.xlsx --text-column text", 2, "save the sheet as CSV");
  check_fails("fit @whole.csv --text-column text --topics 1 --out @gaps.csv", 2, "--out is the model");
}

TEST_CASE_METHOD(Shell, "seeds and anchors are folded as the text was", "[cli]") {
  write("lines.txt", themed_text());
  const std::string fit = "fit @lines.txt --topics 3 --out @model ";
  const std::string flag = GENERATE("--guides", "--anchors");
  write("typed", "Хлеб\nSHIP\n");
  write("folded", "хлеб\nship\n");
  CHECK(succeed(fit + flag + " @typed").out == succeed(fit + flag + " @folded").out);
  write("stop", "The\n");
  CHECK_THAT(succeed(fit + flag + " @stop").out, says(" the "));
  write("absent", "Zebra\n");
  CHECK_THAT(run(fit + flag + " @absent").log, says("'Zebra'"));
}

TEST_CASE_METHOD(Shell, "inputs are never overwritten, and a narrower held-out file is fine", "[cli]") {
  write("train.svm", "1 0:2 1:1\n0 2:1 3:2\n");
  write("test.svm", "1 0:2\n");
  succeed("fit @train.svm --topics 2 --out @model");
  succeed("transform @model @test.svm --out @theta.tsv --no-labels");
  CHECK(read_matrix(path("theta.tsv")).maxCoeff() > 0.8);
  check_fails("fit @test.svm --update @model --out @other --report @model", 2, "overwrite an input");
  check_fails("fit @test.svm --update @model --out @other --min-df 2", 2, "the model has chosen");
  std::filesystem::create_directory(path("folder"));
  write("folder/a.txt", "rope");
  check_fails("convert @folder --to vw --out @folder/a.txt", 2, "inside that folder");
}

TEST_CASE_METHOD(Shell, "real files of other tools have their known sizes", "[cli][data]") {
  const auto folder = real_data("");
  if (!folder) {
    return;
  }
  const auto [file, documents, words, tokens] = GENERATE_COPY(Catch::Generators::table<std::string, int, int, int>({
      {"corpora/ap.dat.gz --vocab " + *folder + "corpora/ap.vocab.txt.gz", 2246, 10473, 435838},
      {"corpora/lenta.vw.gz --modality text", 1100, 14729, 177241},
      {"corpora/lenta.vw.gz --modality ngramms", 1100, 6472, 24415},
      {"formats/bigartm/deerwestere.mm --vocab " + *folder + "formats/bigartm/deerwestere.txt", 9, 12, 29},
      {"formats/bigartm/vw_data.txt", 2, 4, 12},
  }));
  const auto info = json("info " + *folder + file);
  CHECK(info["documents"] == documents);
  CHECK(info["words"] == words);
  CHECK(info["tokens"] == tokens);
}

}  // namespace kedge::test
