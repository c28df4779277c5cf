#include "kedge/text/text.hpp"

#include <sys/stat.h>

#include "kedge/io/model_file.hpp"
#include "kedge/text/mallet.hpp"
#include "support/files.hpp"

namespace kedge::test {
namespace {

Corpus<> from_text(const std::string& text, const TextOptions& options = {}) {
  std::istringstream input(text);
  return read_text({input, "file"}, options);
}

Corpus<> from_mallet(const std::string& text) {
  std::istringstream input(text);
  return read_mallet({input, "file"});
}

}  // namespace

TEST_CASE("text becomes folded, composed words in any script", "[text]") {
  CHECK(from_text("The World\u2019s CAF\u00c9, a cafe\u0301! Don\u2019t co\u00adoperate: 1984 x B52").vocabulary() ==
        Vocabulary({"world", "caf\u00e9", "cooperate", "b52"}));
  CHECK(from_text("Якорь и ЯКОРЬ, Straße").vocabulary() == Vocabulary({"якорь", "straße"}));
  const Vocabulary chinese = from_text("我们喜欢学习中文。猫").vocabulary();
  CHECK(chinese.find("学习"));
  CHECK(chinese.find("中文"));
  CHECK(chinese.find("猫"));
  const TextSettings literal{.min_length = 1, .keep_case = true, .keep_numbers = true, .stop_words = {"Sea"}};
  CHECK(from_text("The Sea sea 3.5 x", {.settings = literal}).vocabulary() == Vocabulary({"The", "sea", "3.5", "x"}));
}

TEST_CASE("lines keep their places, and their openings", "[text]") {
  const Corpus<> corpus = from_text("\xef\xbb\xbfrope  rope\r\n\r\n tide\t" + std::string(194, 'x') + "яяя\r\n\r\n");
  CHECK(corpus.lengths() == std::vector<double>{2, 0, 2});
  CHECK(corpus.info().openings[0] == "rope rope");
  CHECK(corpus.info().openings[2] == "tide " + std::string(194, 'x') + "я\u2026");
}

TEST_CASE("a lone carriage return is a blank in a file with line feeds, and otherwise ends a line", "[text]") {
  using Lengths = std::vector<double>;
  CHECK(from_text("good bread\rwarm soup\nnice boat\r\r\ngreat match\n").lengths() == Lengths{4, 2, 2});
  CHECK(from_text("good bread\rwarm soup\n").lengths() == Lengths{4});
  CHECK(from_text("rope\r" + std::string(1 << 20, ' ') + "tide\nsail").lengths() == Lengths{2, 1});
  CHECK(from_text("good bread\rsoup\r\rnice boat\r").lengths() == Lengths{2, 1, 0, 2});
  CHECK(from_text("good bread\rsoup\rnice boat\n").lengths() == Lengths{2, 1, 2});
  CHECK_THROWS_WITH(from_text("rope\r" + std::string(1 << 24, ' ') + "tide\nsail"),
                    says("file:2:") && says("line end"));
}

TEST_CASE("other encodings must be named", "[text]") {
  const std::string cyrillic = "up4\n\xff\xea\xee\xf0\xfc\n";
  CHECK(from_text(cyrillic, {.encoding = "windows-1251"}).vocabulary() == Vocabulary({"up4", "якорь"}));
  CHECK_THROWS_WITH(from_text(cyrillic), says("file:2: this is not UTF-8") && says("`encoding`"));
  const std::string wide("\xff\xfeo\0x\0", 6);
  CHECK(from_text(wide, {.encoding = "UTF-16"}).vocabulary() == Vocabulary({"ox"}));
  CHECK_THROWS_WITH(from_text(wide), says("`encoding`"));
  CHECK_THROWS_WITH(from_text(wide.substr(2)), says("`encoding`"));
  CHECK_THROWS_WITH(from_text("cut \xd1"), says("`encoding`"));
  CHECK_THROWS_WITH(from_text("", {.encoding = "klingon"}), says("'klingon' is unknown"));
  CHECK(from_text(std::string(100000, ' ') + "\xe9t\xe9", {.encoding = "latin1"}).vocabulary() == Vocabulary({"été"}));
}

TEST_CASE("a mistaken byte order is refused, with advice that works", "[text]") {
  const std::string unmarked("o\0x\0\n\0", 6);
  CHECK_THROWS_WITH(from_text(unmarked), says("UTF-16LE"));
  CHECK_THROWS_WITH(from_text(unmarked, {.encoding = "UTF-16"}), says("UTF-16LE"));
  CHECK(from_text(unmarked, {.encoding = "UTF-16LE"}).vocabulary() == Vocabulary({"ox"}));
  CHECK(from_text("\xff\xfe" + unmarked, {.encoding = "UTF-16LE"}).vocabulary() == Vocabulary({"ox"}));
}

TEST_CASE("UTF-16 and UTF-32 need a mark or a zero first to tell their byte order", "[text]") {
  const auto [encoding, advice, little, mark] = GENERATE(table<std::string, std::string, std::string, std::string>({
      {"UTF-16", "UTF-16LE", std::string("o\0x\0", 4), "\xff\xfe"},
      {"utf16", "UTF-16LE", std::string("o\0x\0", 4), "\xff\xfe"},
      {"UTF-32", "UTF-32LE", std::string("o\0\0\0x\0\0\0", 8), std::string("\xff\xfe\0\0", 4)},
  }));
  const std::string big(little.rbegin(), little.rend());
  CHECK_THROWS_WITH(from_text(little, {.encoding = encoding}), says("file has no byte-order mark") && says(advice));
  CHECK(from_text(little, {.encoding = advice}).vocabulary() == Vocabulary({"ox"}));
  CHECK(from_text(mark + little, {.encoding = encoding}).vocabulary() == Vocabulary({"ox"}));
  CHECK(from_text(big, {.encoding = encoding}).vocabulary() == Vocabulary({"xo"}));
  CHECK(from_text(std::string(mark.rbegin(), mark.rend()) + big, {.encoding = encoding}).vocabulary() ==
        Vocabulary({"xo"}));
  CHECK(from_text("", {.encoding = encoding}).documents() == 0);
}

TEST_CASE("a bad byte is reported on its own line in any encoding", "[text]") {
  const auto [encoding, line, bad] = GENERATE(table<std::string, std::string, std::string>({
      {"UTF-8", "ok\n", "\xff"},
      {"UTF-8", "ok\r", "\xff"},
      {"UTF-16LE", std::string("o\0x\0\n\0", 6), "\x01\xdc"},
      {"Shift_JIS", "\x82\xa0\r\n", "\x82 "},
  }));
  const int lines = GENERATE(99, 400000);
  std::string text;
  for (int i = 0; i < lines; ++i) {
    text += line;
  }
  CHECK_THROWS_WITH(from_text(text + bad + line + line, {.encoding = encoding}),
                    says(detail::concat("file:", lines + 1, ": this is not")));
}

TEST_CASE("the default filter grows with the corpus, and new text is split as a saved model's was", "[text]") {
  std::string text = "once\n";
  for (int d = 0; d < 30; ++d) {
    text += d % 3 == 0 ? "Common Kept drop\n" : "Common\n";
  }
  const Corpus<> corpus = from_text(text, {.settings = {.keep_case = true, .stop_words = {"drop"}}});
  CHECK(corpus.vocabulary() == Vocabulary({"Common", "Kept"}));

  const Scratch scratch;
  save_model(scratch.path("model"), Model<>(Dense::Ones(2, 1), corpus.vocabulary()));
  CHECK(from_text("Kept drop the", TextOptions::like(load_model(scratch.path("model")).vocabulary())).vocabulary() ==
        Vocabulary({"Kept", "the"}));
}

TEST_CASE("a folder's files are documents, named and labelled by their paths", "[text]") {
  Scratch scratch;
  CHECK_THROWS_WITH(read_text_folder(scratch.path("")), says("holds no files"));
  std::filesystem::create_directory(scratch.path("sea"));
  std::filesystem::create_directory(scratch.path(".git"));
  scratch.write("sea/b.txt", "tide\ntide");
  scratch.write("a.txt", "");
  scratch.write(".git/index", "\xff");
  scratch.write(".DS_Store", "\xff");
  REQUIRE(mkfifo(scratch.path("sea/pipe").c_str(), 0600) == 0);
  const Corpus<> corpus = read_text_folder(scratch.path(""));
  CHECK(corpus.info() == DocumentInfo{{"a.txt", "sea/b.txt"}, {"", "sea"}, {"", "tide tide"}});
  CHECK(corpus.lengths() == std::vector<double>{0, 2});
  scratch.write("photo.jpg", "\xff\xd8");
  CHECK_THROWS_WITH(read_text_folder(scratch.path("")), says("photo.jpg:1:"));
}

TEST_CASE("a folder's links are followed once, and a broken one is named", "[text]") {
  namespace fs = std::filesystem;
  Scratch scratch;
  fs::create_directories(scratch.path("corpus/sea"));
  fs::create_directory(scratch.path("elsewhere"));
  scratch.write("corpus/sea/a.txt", "tide");
  scratch.write("elsewhere/b.txt", "hill");
  fs::create_directory_symlink("../elsewhere", scratch.path("corpus/land"));
  fs::create_directory_symlink("sea", scratch.path("corpus/again"));
  fs::create_directory_symlink("../corpus", scratch.path("elsewhere/back"));
  CHECK(read_text_folder(scratch.path("corpus")).info().names == std::vector<std::string>{"land/b.txt", "sea/a.txt"});
  fs::create_symlink("absent", scratch.path("corpus/sea/gone.txt"));
  CHECK_THROWS_WITH(read_text_folder(scratch.path("corpus")), says("gone.txt: it is a broken link"));
}

TEST_CASE("a link to a folder above the corpus is a loop", "[text]") {
  namespace fs = std::filesystem;
  Scratch scratch;
  fs::create_directories(scratch.path("data/corpus"));
  scratch.write("data/corpus/a.txt", "tide");
  scratch.write("data/beside.txt", "hill");
  scratch.write("outside.txt", "hill");
  fs::create_directory_symlink(GENERATE(as<std::string>{}, "..", "../.."), scratch.path("data/corpus/up"));
  const FolderContents contents = list_folder(scratch.path("data/corpus"));
  CHECK(contents.files == std::vector<fs::path>{scratch.path("data/corpus/a.txt")});
  CHECK(contents.folders.size() == 1);
}

TEST_CASE("MALLET lines have a name and a label, and gensim's words stay as they are", "[text]") {
  const Corpus<> corpus = from_mallet("d1 sea The\tTide\nd2, land, hill hill\nd3 land\n");
  CHECK(from_mallet("d1\tdeep sea\tThe Tide\n").info().labels.front() == "deep sea");
  CHECK(corpus.info().names == std::vector<std::string>{"d1", "d2", "d3"});
  CHECK(corpus.info().labels == std::vector<std::string>{"sea", "land", "land"});
  CHECK(corpus.lengths() == std::vector<double>{1, 2, 0});
  CHECK(from_mallet("0 __unknown__ The a-b a-b\n1 __unknown__ \n").vocabulary() == Vocabulary({"The", "a-b"}));
  CHECK_THROWS_WITH(from_mallet("d1 x text\na,b,c\n"), says("file:2: expected a name, a label and text"));
}

TEST_CASE("MALLET's fields are parted by blanks and tabs alike", "[text]") {
  const Corpus<> corpus = from_mallet(GENERATE("d1 X\talpha beta\n", "d1\tX alpha beta\n", "d1 X alpha\tthe\tbeta\n",
                                               "d1\tX alpha\tthe\tbeta\n", "d1\tX\talpha\tbeta\n"));
  CHECK(corpus.info().names == std::vector<std::string>{"d1"});
  CHECK(corpus.info().labels == std::vector<std::string>{"X"});
  CHECK(corpus.vocabulary() == Vocabulary({"alpha", "beta"}));
}

TEST_CASE("a MALLET table stays one if a few of its texts hold tabs", "[text]") {
  using Labels = std::vector<std::string>;
  const std::string table = "d1\tdeep sea\ttide\nd2\tdry land\thill\n";
  const Corpus<> corpus = from_mallet(table + "d3\t\trope\tsail\n");
  CHECK(corpus.info().labels == Labels{"deep sea", "dry land", ""});
  CHECK(corpus.lengths() == std::vector<double>{1, 1, 2});
  CHECK(from_mallet(table + "d3\tx\ta\tb\nd4\ty\ta\tb\n").info().labels == Labels{"deep", "dry", "x", "y"});
  CHECK(from_mallet(table + "d3\tx rope\n").info().labels == Labels{"deep", "dry", "x"});
  CHECK(from_mallet(table + "my file\tx\trope\n").info().labels == Labels{"deep", "dry", "file"});
}

}  // namespace kedge::test
