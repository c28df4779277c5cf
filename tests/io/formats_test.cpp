#include "kedge/io/ldac.hpp"
#include "kedge/io/matrix_market.hpp"
#include "kedge/io/svmlight.hpp"
#include "kedge/io/uci.hpp"
#include "kedge/io/vowpal_wabbit.hpp"
#include "support/files.hpp"

namespace kedge::test {
namespace {

using CountsReader = Corpus<> (*)(const Source&, const ReadOptions&, const InMemory&);
constexpr CountsReader ldac = read_ldac<float>;
constexpr CountsReader market = read_matrix_market<float>;
constexpr CountsReader svmlight = read_svmlight<float>;
constexpr CountsReader wabbit = read_vowpal_wabbit<float>;

Corpus<> parse(CountsReader reader, const std::string& text, const ReadOptions& options = {}) {
  std::istringstream input(text);
  return reader({input, "file"}, options, {});
}

Dense parsed(CountsReader reader, const std::string& text, const ReadOptions& options = {}) {
  return parse(reader, text, options).to_sparse().toDense().cast<double>();
}

std::string saved_on_windows(const std::string& text) {
  std::string saved = "\xef\xbb\xbf";
  for (const char c : text.substr(0, text.size() - 1)) {
    saved += c == '\n' ? " \r\n" : std::string(c == ' ' ? 3 : 1, c);
  }
  return saved;
}

std::string notes_on(CountsReader reader, const std::string& text, ReadOptions options = {}) {
  std::vector<std::string> notes;
  options.notes = &notes;
  parse(reader, text, options);
  return std::accumulate(notes.begin(), notes.end(), std::string());
}

const std::string banner = "%%MatrixMarket matrix ";

}  // namespace

TEST_CASE("every count format reads back what it wrote, however it is then saved", "[io]") {
  Dense counts = random_counts(12, 4, GENERATE(range<std::uint64_t>(1, 6)));
  counts.row(0) << 0.1F, 1234567, 1e-7F, 3e9;
  counts.row(5).setZero();
  counts.row(11).setZero();
  const Corpus<> corpus(counts, Vocabulary({"a", "b|c", "я", "12"}));
  using Writer = void (*)(const Sink&, const Corpus<>&);
  for (const auto& [writer, reader] :
       std::vector<std::pair<Writer, CountsReader>>{{write_uci<Corpus<>>, read_uci<float>},
                                                    {write_ldac<Corpus<>>, ldac},
                                                    {write_matrix_market<Corpus<>>, market},
                                                    {write_svmlight<Corpus<>>, svmlight},
                                                    {write_vowpal_wabbit<Corpus<>>, wabbit}}) {
    std::ostringstream out;
    writer(out, corpus);
    CAPTURE(out.str());
    CHECK(distance(parsed(reader, out.str()), counts) == 0);
    CHECK(distance(parsed(reader, saved_on_windows(out.str())), counts) == 0);
    CHECK_THAT(out.str(), says("3000000000"));
  }
}

TEST_CASE("every format with a vocabulary notes a title line, and modalities that were not asked for", "[io]") {
  const auto [reader, text] = GENERATE(table<CountsReader, std::string>({
      {read_uci<float>, "1 3 1\n1 3 1\n"},
      {ldac, "1 2:1\n"},
      {market, banner + "coordinate real general\n1 3 1\n1 3 1\n"},
      {svmlight, "1 0:1 2:1\n"},
  }));
  const auto notes = [&, read = reader, file = text](std::vector<std::string> words) {
    return notes_on(read, file, {.vocabulary = Vocabulary(std::move(words))});
  };
  CHECK_THAT(notes({"x", "oak", "elm", "tram"}), says("4 words") && says("first line is a title"));
  CHECK_THAT(notes({"oak", "elm", "doe @author"}), says("`modality_column`"));
  CHECK_THAT(notes({"oak text", "elm text", "doe author"}), says("`modality_column`"));
  CHECK(notes({"new york", "los angeles", "oak"}).empty());
}

TEST_CASE("without a header, only a vocabulary that is a little too long suggests a title", "[io]") {
  const ReadOptions five{.vocabulary = Vocabulary({"a", "b", "c", "d", "e"})};
  CHECK_THAT(notes_on(ldac, "1 1:1\n", five), says("title"));
  CHECK(notes_on(ldac, "1 0:1\n", five).empty());
  CHECK_THAT(notes_on(svmlight, "1 0:1 1:1\n", five), says("title"));
  CHECK(notes_on(svmlight, "1 0:1\n", five).empty());
  CHECK_THAT(notes_on(read_uci<float>, "1 1 1\n1 1 1\n", five), says("title"));
}

TEST_CASE("LDA-C takes unsorted and repeated ids, from 0 or 1", "[io]") {
  CHECK(parsed(ldac, "3 2:1 0:1.5 2:1e1\n0 \n\n") == Dense{{1.5, 0, 11}, {0, 0, 0}});
  CHECK(parsed(ldac, "1 2:4\n", {.vocabulary = Vocabulary({"a", "b", "c"}), .first_id = 1}) == Dense{{0, 4, 0}});
  CHECK_THROWS_WITH(parse(ldac, "1 2:4\n", {.vocabulary = Vocabulary({"a", "b"})}),
                    says("file:1:") && says("`first_id`"));
}

TEST_CASE("Matrix Market comes in all of SciPy's forms", "[io]") {
  const Dense wide{{1, 0, 10}, {0, 2, 0}};
  const Dense symmetric{{1, 2}, {2, 0}};
  CHECK(
      parsed(market, banner + "coordinate unsigned-integer general\n%\n2 3 5\n1 3 1E1\n1 1 1\n2 2 1\n2 2 1\n2 1 0\n") ==
      wide);
  CHECK(parsed(market, "%%matrixmarket MATRIX Array Real General\n2 3\n1\n0\n0\n2\n10\n0\n") == wide);
  CHECK(parsed(market, banner + "array real general\n3 2\n1\n0\n10\n0\n2\n0\n", {.transposed = true}) == wide);
  CHECK(parsed(market, banner + "coordinate integer symmetric\n2 2 2\n1 1 1\n2 1 2\n") == symmetric);
  CHECK(parsed(market, banner + "array integer symmetric\n2 2\n1\n2\n0\n") == symmetric);
  CHECK(parsed(market, banner + "coordinate pattern general\n1 2 1\n1 2\n") == Dense{{0, 1}});
  CHECK_THROWS_WITH(
      parse(market, banner + "coordinate real general\n3 2 0\n", {.vocabulary = Vocabulary({"a", "b", "c"})}),
      says("`transposed`"));
}

TEST_CASE("SVMlight finds where ids start, or asks", "[io]") {
  const Vocabulary words({"a", "b", "c"});
  std::vector<std::string> notes;
  CHECK(parsed(svmlight, "1 0:1 2:3\n") == Dense{{1, 0, 3}});
  CHECK(parsed(svmlight, "1 3:1\n", {.vocabulary = words}) == Dense{{0, 0, 1}});
  CHECK(parsed(svmlight, "# Column indices are zero-based\n1 1:1\n", {.vocabulary = words}) == Dense{{0, 1, 0}});
  CHECK(parsed(svmlight, "1 1:1\n", {.vocabulary = words, .first_id = 0}) == Dense{{0, 1, 0}});
  CHECK(parsed(svmlight, "1 2:1\n", {.notes = &notes}) == Dense{{0, 1}});
  CHECK(notes.size() == 1);
  CHECK_THROWS_WITH(parse(svmlight, "1 1:1\n", {.vocabulary = words}), says("`first_id`"));

  const Corpus<> labelled = parse(svmlight, "+1 qid:7 1:2 # a:b\n0,2\n 1:12");
  CHECK(labelled.info().labels == std::vector<std::string>{"+1", "0,2", ""});
  CHECK(labelled.tokens() == 14);
  CHECK(parse(svmlight, "physics 7:1 spin:2\n").vocabulary() == Vocabulary({"7", "spin"}));
}

TEST_CASE("SVMlight's costs and comments are no words", "[io]") {
  CHECK(parsed(svmlight, "1 cost:2 qid:4 1:3\n1 1:3 2:1#doc 7:1\n1#none") == Dense{{3, 0}, {3, 1}, {0, 0}});
  CHECK(parse(svmlight, "c# cost:2 c#:1 # price:1\n").vocabulary() == Vocabulary({"cost", "c#"}));
  CHECK_THAT(notes_on(svmlight, "1 1:1 2:1\n1 3a:1\n"), says("file:2 has the word '3a'"));
}

TEST_CASE("SVMlight is written with numbers for labels, and their names come back", "[io]") {
  const auto written = [](const std::vector<std::string>& labels) {
    std::ostringstream out;
    write_svmlight(out, Corpus<>(Dense::Ones(3, 1), {}, {.labels = labels}));
    CHECK(parse(svmlight, out.str()).info().labels == labels);
    return out.str();
  };
  CHECK_THAT(written({"two = words #", "", "7"}), says("\n2 1:1\n0 1:1\n1 1:1\n"));
  CHECK_THAT(written({"+1", "0,2", "-2.5"}), says("based\n+1 1:1\n0,2 1:1\n-2.5 1:1\n"));
}

TEST_CASE("Vowpal Wabbit lines keep names, and modalities can be picked", "[io]") {
  const std::string text = "one a b:2 a |author c\ntwo\n |author c:3 | b";
  CHECK(parsed(wabbit, text) == Dense{{2, 2, 1}, {0, 0, 0}, {0, 1, 3}});
  CHECK(parse(wabbit, text).vocabulary().modalities() == std::vector<std::string>{"@default_class", "author"});
  CHECK(parsed(wabbit, text, {.modalities = {"author"}}) == Dense{{1}, {0}, {3}});
  CHECK(parse(wabbit, text).name(1) == "two");
  CHECK(parse(wabbit, text).name(2) == "3");
  CHECK_THROWS_WITH(parse(wabbit, text, {.modalities = {"tags"}}), says("no modality 'tags'"));
}

TEST_CASE("a Vowpal Wabbit line that starts with a blank has no name", "[io]") {
  const std::string text = "one oak\n \n\toak elm\n";
  CHECK(parsed(wabbit, text) == Dense{{1, 0}, {1, 1}});
  CHECK(parse(wabbit, text).info().names == std::vector<std::string>{"one", ""});
  CHECK_THAT(notes_on(wabbit, text), says("file:3:") && says("starts with a blank"));
}

TEST_CASE("wrong files of every count format are refused with file, line and cause", "[io]") {
  const auto [reader, text, message] = GENERATE(table<CountsReader, std::string, std::string>({
      {ldac, "1 0:1\n2 0:1\n", "file:2: the line promises 2 pairs, but has 1"},
      {ldac, "1 0:1\n\n1 0:1\n", "file:2: the line is blank"},
      {ldac, "1 0:-1\n", "file:1: a count must be"},
      {ldac, "1 0:\n", "expected id:count, got '0:'"},
      {ldac, "1 -1:1\n", "a word id must be"},
      {ldac, "1 2000000000:1\n", "words may be unused"},
      {market, "2 2 1\n1 1 1\n", "file:1: expected the banner"},
      {market, banner + "coordinate complex general\n", "got 'complex'"},
      {market, banner + "coordinate real general\n2 2 2\n1 1 1\n", "file:3: the file ends after 1 of the 2"},
      {market, banner + "coordinate real general\n2 2 1\n1 3 1\n", "file:3: a column"},
      {market, banner + "coordinate real symmetric\n2 2 1\n1 2 1\n", "from 1 to 1, got '2'"},
      {market, banner + "array real general\n2000000000 2000000000\n1\n", "ends after 1 of"},
      {market, banner + "coordinate real general\n2000000000 1 0\n", "documents may be empty"},
      {svmlight, "1 1:1\n1 2\n", "file:2: expected feature:count, got '2'"},
      {svmlight, "1 1:1\n1 -3:1\n", "file:2: a word id must be"},
      {svmlight, "1 0:1 2000000000:1\n", "file:1: a word id must be"},
      {svmlight, "1 1:nan\n", "file:1: a count must be"},
      {wabbit, "d http://x\n", "file:1: expected a count, got '//x'"},
      {wabbit, "d a:b:1\n", "expected word:count"},
      {wabbit, "d a\nd ||click:2 a\n", "file:2: the type of a transaction"},
      {wabbit, "d |tags:2 a\n", "cannot have a weight"},
  }));
  CHECK_THROWS_WITH(parse(reader, text), says(message));
}

TEST_CASE("what a format cannot hold is refused, and the old file stays", "[io]") {
  Scratch scratch;
  const std::string path = scratch.write("file", "old");
  const Corpus<> corpus(Dense::Ones(1, 2), Vocabulary({"new york", "a\nb"}), {.labels = {"two\nlines"}});
  CHECK_THROWS_WITH(write_vowpal_wabbit(path, corpus), says("'new york'"));
  CHECK_THROWS_WITH(write_svmlight(path, corpus), says("'two\\x0alines'"));
  CHECK_THROWS_WITH(write_vocabulary(path, corpus.vocabulary()), says("'a\\x0ab'"));
  CHECK(read_file(path) == "old");
}

TEST_CASE("a gensim dictionary serves as a vocabulary", "[io]") {
  const auto words = [](const std::string& text) {
    std::istringstream input(text);
    return read_vocabulary(input);
  };
  CHECK(words("9\n1\tnew york\t3\n0\tzebra\t2\n") == Vocabulary({"zebra", "new york"}));
  CHECK(words("1 b 3\n0 a 2\n") == Vocabulary({"a", "b"}));
  CHECK(words("7\n8\n") == Vocabulary({"7", "8"}));
  CHECK(words("5 to 9\n") == Vocabulary({"5 to 9"}));
}

}  // namespace kedge::test
