#include "kedge/io/uci.hpp"

#include "support/files.hpp"

namespace kedge::test {
namespace {

Corpus<> read(const std::string& docword) {
  std::istringstream input(docword);
  return read_uci({input, "docword"});
}

Corpus<> read(const std::string& docword, const std::string& words) {
  std::istringstream input(docword);
  std::istringstream vocabulary(words);
  return read_uci({input, "docword"}, Source(vocabulary, "vocab"));
}

}  // namespace

TEST_CASE("a UCI file reads the same however it was saved", "[io]") {
  const std::string text = GENERATE(
      as<std::string>{}, "4\n3\n3\n1 1 2\n1 3 1.5\n3 2 10\n",
      "\xef\xbb\xbf"
      "4\r\n3\r\n3\r\n1 1 2\r\n1 3 1.5\r\n3 2 10\r\n",
      "4\r3\r3\r1 1 2\r1 3 1.5\r3 2 10\r", "4    \n3    \n3    \n 1\t1  2 \n\n1 3 1.5\n3 2 10",
      "% exported\n4 3 3\n3 2 1E1\n1 3 15e-1\n1.0 1.0 +2\n\n\n", "4\n3\n5\n1 1 1\n3 2 10\n1 3 1.5\n4 1 0\n1 1 1\n");
  CAPTURE(text);
  const Corpus<> corpus = read(text);
  CHECK(distance(corpus.to_sparse().toDense(), Matrix<double>{{2, 0, 1.5}, {0, 0, 0}, {0, 10, 0}, {0, 0, 0}}) == 0);
  CHECK(corpus.nonzeros() == 3);
}

TEST_CASE("lines that cross the read buffer's edge are whole", "[io]") {
  constexpr Index entries = 60000;
  std::string text =
      detail::concat(std::string(GENERATE(range<std::size_t>(0, 7)), ' '), "1\r\n1\r\n", entries + 1, "\r\n");
  for (Index i = 0; i < entries; ++i) {
    text += "1 1 1\r\n";
  }
  CHECK(read(text + std::string(600000, ' ') + "1 1 7").tokens() == entries + 7);
  CHECK_THROWS_WITH(read(text + "1 1 x"), says(detail::concat("docword:", entries + 4, ':')));
}

TEST_CASE("a wrong UCI file is refused with file, line and cause", "[io]") {
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {"", "docword:1: expected the number of documents, but the file ends"},
      {"2\n2\n", "docword:2: expected the number of entries"},
      {"a,b,c\n", "docword:1: expected the number of documents, got 'a,b,c'"},
      {"2\n2\n2\n1 1 1\n", "docword:4: the file ends after 1 of the 2 entries"},
      {"2\n2\n1\n1 1 1\n2 2 2\n", "docword:5: the header promises 1 entries, but there are more"},
      {"2\n2\n1\n3 1 1\n", "docword:4: a document id must be a whole number from 1 to 2, got '3'"},
      {"2\n2\n1\n1 0 1\n", "docword:4: a word id must be a whole number from 1 to 2, got '0'"},
      {"2\n2\n1\n1 1.5 1\n", "a word id must be a whole number"},
      {"2\n2\n1\n1 1 -1\n", "docword:4: a count must be 0 or a number from"},
      {"2\n2\n1\n1 1 1e-50\n", "got '1e-50'"},
      {"2\n2\n1\n1 1 nan\n", "got 'nan'"},
      {"2\n2\n1\n1 1 1e999\n", "got '1e999'"},
      {"2\n2\n1\n1 1 1,5\n", "expected a count, got '1,5'"},
      {"2\n2\n1\n1 1\n", "docword:4: expected a count, but the line ends"},
      {"2\n2\n1\n1 1 1 \x1b[2J\n", "expected nothing after the count, got '\\x1b[2J'"},
      {"2\n2\n2\n1 1 9e11\n1 1 9e11\n", "docword: the count of word 0 in document 0"},
      {"2000000000\n2\n1\n1 1 1\n", "2000000000 documents but only 1 entries"},
      {"2\n2000000000\n1\n1 1 1\n", "2000000000 words but only 1 entries"},
      {"2\n2\n4000000000000\n1 1 1\n", "ends after 1 of the 4000000000000"},
      {std::string("\xff\xfe"
                   "2\0\n\0",
                   6),
       "not UTF-8"},
  }));
  CHECK_THROWS_WITH(read(text), says(message));
}

TEST_CASE("a vocabulary is read line by line and must cover the words", "[io]") {
  const std::string docword = "1\n2\n1\n1 2 1\n";
  CHECK(read(docword,
             "\xef\xbb\xbf"
             "one \r\nnew york\r\n\r\n")
            .vocabulary() == Vocabulary({"one", "new york"}));
  CHECK(read(docword, "a\nb\n---\n---").words() == 4);
  CHECK_THROWS_WITH(read(docword, "a\n"), says("2 words, but the vocabulary has only 1"));
  CHECK_THROWS_WITH(read(docword, "a\n\nb\n"), says("vocab:2: the line is blank"));
  CHECK_THROWS_WITH(read(docword, ""), says("vocab holds no words"));
}

TEST_CASE("a file that cannot be opened is named", "[io]") {
  const Scratch scratch;
  std::ifstream unopened(scratch.path("absent"));
  CHECK_THROWS_WITH(read_uci(unopened), says("failed state"));
  CHECK_THROWS_WITH(read_uci(scratch.path("absent")), says("absent: No such file"));
  CHECK_THROWS_WITH(read_uci(scratch.path("")), says("is a directory"));
}

}  // namespace kedge::test
