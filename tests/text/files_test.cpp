#include "support/files.hpp"
#include "kedge/text/text.hpp"
#include "support/texts.hpp"

namespace kedge::test {
namespace {

using Texts = std::vector<std::string>;

Reading from_folder(const Scratch& scratch, const Texts& patterns = {}) {
  return read_in_both_places([&](const TextOptions& options, const auto& place) {
    return read_text_folder(scratch.path(""), options, place, {.patterns = patterns});
  });
}

Reading from_lines(const std::string& bytes) {
  return read_in_both_places([&](const TextOptions& options, const auto& place) {
    std::istringstream input(bytes);
    return read_text({input, "file"}, options, place);
  });
}

}  // namespace

TEST_CASE("a system's own files are passed over with a note", "[text]") {
  Scratch scratch;
  scratch.write("a.txt", "moss holds rain\n");
  scratch.write("b.txt", "trams run late\n");
  const std::filesystem::path name =
      GENERATE("desktop.ini", "Desktop.INI", "Thumbs.db", "ehthumbs.db", "~$a.docx", "Icon\r", "__MACOSX/a.txt",
               "$Recycle.Bin/a.txt", "System Volume Information/a.txt");
  std::filesystem::create_directories(scratch.path(name.parent_path().string()));
  scratch.write(name.string(), std::string("\xff\xfe[\0", 4));
  const Reading reading = from_folder(scratch);
  CHECK(reading.texts == Texts{"holds moss rain", "late run trams"});
  CHECK_THAT(reading.notes, says("system files passed over: 1"));
}

TEST_CASE("patterns pick a folder's files by name or by path", "[text]") {
  Scratch scratch;
  std::filesystem::create_directories(scratch.path("sea/deep"));
  for (const char* name : {"a.txt", "b.md", "sea/c.txt", "sea/deep/d.txt"}) {
    scratch.write(name, "rope");
  }
  scratch.write("e.pdf", "%PDF-1.4");
  CHECK(from_folder(scratch, {"*.txt"}).names == Texts{"a.txt", "sea/c.txt", "sea/deep/d.txt"});
  CHECK_THAT(from_folder(scratch, {"*.txt"}).notes, says("no pattern passed over: 2"));
  CHECK(from_folder(scratch, {"sea/*", "[ab].md"}).names == Texts{"b.md", "sea/c.txt"});
  CHECK(list_folder(scratch.path(""), {.patterns = {"./*.txt"}}).files.size() == 1);
  CHECK_THROWS_WITH(from_folder(scratch, {"*.txt", "*.text"}), says("matches '*.text'") && says("`patterns`"));
}

TEST_CASE("a file that may not be text is named so", "[text]") {
  const auto [bytes, cause] = GENERATE(table<std::string, std::string>({
      {"%PDF-1.4\n1 0 obj\n", "a PDF"},
      {"%PDF-1.4\n%\xe2\xe3\xcf\xd3\n", "a PDF"},
      {std::string("PK\3\4\0", 5), "a Word"},
      {"\x1f\x8b\x08", "a gzip"},
      {"\x89PNG\r\n", "an image"},
      {std::string("\177ELF\0", 5), "zero byte"},
  }));
  Scratch scratch;
  scratch.write("a.txt", "rope");
  scratch.write("other", bytes);
  CHECK_THROWS_WITH(from_folder(scratch),
                    says("other") && says(cause) && says("may not be text") && says("`patterns`"));
}

TEST_CASE("one error lists the files that cannot be read", "[text]") {
  Scratch scratch;
  std::filesystem::create_symlink("absent", scratch.path("gone.txt"));
  for (int i = 10; i < 34; ++i) {
    scratch.write(detail::concat(i, ".txt"), "rope\ncaf\xe9");
  }
  CHECK_THROWS_WITH(from_folder(scratch), says("25 files") && says("gone.txt: it is a broken link") &&
                                              says("10.txt:2: this is not UTF-8") && says("28.txt") &&
                                              !says("29.txt") && says("and 5 more") && says("`encoding`"));
  CHECK_THROWS_WITH(read_text_folder(scratch.path(""), {.encoding = "klingon"}), says("unknown") && !says("files"));
}

TEST_CASE("lines in another format are refused", "[text]") {
  const auto [bytes, advice] = GENERATE(table<std::string, std::string>({
      {"id\tauthor\tabstract\n1\tDoe\tmoss holds rain\n2\tRoe\ttrams cut deaths\n", "`read_table()`"},
      {"id,text\n1,\"moss, rain\nand roofs\"\n2,trams\n", "`read_table()`"},
      {"Номер;Отзыв\n1;хлеб, суп\n2;чай\n", "`read_table()`"},
      {"|author doe |text moss rain\n|author roe |text tram road\n", "`read_vowpal_wabbit()`"},
      {"a | rope:2 tide:1\nb | ship:1\n", "`read_vowpal_wabbit()`"},
      {"doc1 rope:2 tide:3 sail\ndoc2 ship:2 moss:4\n", "`read_vowpal_wabbit()`"},
      {"{\"id\": 1, \"text\": \"moss\"}\n{\"id\": 2, \"text\": \"tram\"}\n", "`read_json_lines()`"},
      {"d1 sea rope and tide\nd2 land moss holds rain\n", "`read_mallet()`"},
      {"2\n3\n3\n1 1 2\n1 3 1\n2 2 5\n", "`read_uci()`"},
      {"2 0:1 4:2\n1 3:1\n", "`read_ldac()`"},
      {"+1 1:0.5 4:2\n-1 3:1 # second\n", "`read_svmlight()`"},
      {"\xef\xbb\xbf\x46N Example Citation Index\nVR 1.0\nPT J\nAU Doe, A\nTI Moss on roofs\n"
       "AB Moss holds rain on flat roofs\n   and cools them in summer.\nPY 2020\nER\n\nEF",
       "tagged export"},
      {"TY  - JOUR\nT1  - Moss on roofs\nER  - \n", "tagged export"},
      {"PMID- 1\nTI  - Moss on roofs\nAB  - Moss holds rain\n", "tagged export"},
      {"@article{doe,\n  title = {Moss on roofs},\n}\n", "tagged export"},
      {"3/1/24, 9:14 - Ann: moss\nand rain\n3/1/24, 9:15 - Bo: trams\n3/1/24, 9:16 - Ann: roofs\n3/1/24, 9:17 - Bo: "
       "no\n",
       "a chat"},
      {"[01.03.24, 09:14:02] Ann: moss\n[01.03.24, 09:15:00] Ann: trams\n", "a chat"},
      {"1.3.2024 9.14 - Ann: moss\n1.3.2024 9.15 - Ann: trams\n", "a chat"},
      {"09:14 <ann> moss\n09:15 <bo> trams\n09:16 <ann> rain\n", "a chat"},
      {"From ann Fri Mar 1\nFrom: ann@example.org\nSubject: Moss\nMIME-Version: 1.0\n\nIt holds rain.\n", "mail"},
      {"1\n00:00:01,000 --> 00:00:03,000\nMoss holds\nthe rain.\n", "subtitles"},
      {"WEBVTT\n\n00:01.000 --> 00:03.000 align:start\nMoss\n", "subtitles"},
      {"[Script Info]\nScriptType: v4.00+\n", "subtitles"},
  }));
  CAPTURE(bytes);
  CHECK_THROWS_WITH(from_lines(bytes), says("`is_prose`") && says(advice));
  std::istringstream lines(bytes);
  CHECK(read_text(lines, {.is_prose = true}).documents() > 1);
}

TEST_CASE("verses, minutes and numbered lists are prose", "[text]") {
  const auto [before, after] = GENERATE(table<std::string, std::string>(
      {{"1:", " And he said: "}, {"10:", " am: "}, {"9:", " Item: "}, {"", ".\t"}, {"", ")\t"}}));
  std::string bytes;
  for (int i = 10; i < 30; ++i) {
    bytes += detail::concat(before, i, after, "moss holds the rain\n");
  }
  CHECK(from_lines(bytes).texts.size() == 20);
}

TEST_CASE("a folder of JSON files is refused", "[text]") {
  Scratch scratch;
  scratch.write("a.json", GENERATE(R"({"author": "Ann", "text": "moss"})", "{\n  \"text\": \"moss\"\n}\n"));
  CHECK_THROWS_WITH(from_folder(scratch), says("a.json looks like JSON"));
}

TEST_CASE("a folder of mail is refused, but not one mail among letters", "[text]") {
  Scratch scratch;
  scratch.write("mail.txt", "\r\nFrom: ann@example.org\r\nTo: bo@example.org\r\nSubject: Moss\r\n\r\nIt holds rain.");
  CHECK_THROWS_WITH(from_folder(scratch), says("mail.txt looks like mail"));
  CHECK(read_text_folder(scratch.path(""), {.is_prose = true}).documents() == 1);
  for (int i = 0; i < 10; ++i) {
    scratch.write(detail::concat(i, ".txt"), "rope and tide");
  }
  CHECK(read_text_folder(scratch.path("")).documents() == 11);
}

TEST_CASE("prose is taken for nothing else", "[text]") {
  const std::string bytes = GENERATE(
      "", "good bread, warm soup\nnice boat, late tram\n", "It cost 1,000 pounds\nThey won 2,500 seats\n",
      "Trams run late | City News\nMoss on roofs | Garden Weekly\n", "Review | Moss on roofs\nOpinion | Late trams\n",
      "@tram1 thanks a lot\n@tram2 thanks again\n", "US votes\nUK waits\nEU acts\nUN meets\n",
      "1. The moss holds\n2. The tram runs\n", "\tMoss holds rain.\n\tTrams run late.\n", "1984\n2001\n",
      "The tram left at 10:30\nThe score was 2:1\n", "Ann: moss holds rain\nBo: trams run\nAnn: so they do\n",
      "From: the editor\nTo: our readers\nSubject: moss\n", "10:30 Trams: late again\n11:00 Moss: it holds rain\n",
      "\"Moss,\" she said.\n\"Rain,\" he said.\n");
  CAPTURE(bytes);
  CHECK(from_lines(bytes).notes.empty());
}

TEST_CASE("characters and lines may straddle the pieces in which text is decoded", "[text]") {
  std::string bytes;
  for (int i = 0; i < 3000; ++i) {
    bytes += "якорь" + std::string(static_cast<std::size_t>(1 + i % 200), ' ') + "море\r\n";
  }
  CHECK(from_lines(bytes).texts == Texts(3000, "море якорь"));

  std::istringstream input(bytes);
  const detail::DecodedText text(input, "UTF-8", OnDisk{});
  CHECK(detail::read_bytes(text.open(), 2 * bytes.size()) == bytes);
  CHECK(detail::read_bytes(text.open(), 10) == "якорь");
}

}  // namespace kedge::test
