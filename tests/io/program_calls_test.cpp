// The calls that a program like the command needs around a fit.

#include <sstream>

#include "kedge/fit.hpp"
#include "kedge/fit/checkpoint.hpp"
#include "kedge/fit/checks.hpp"
#include "kedge/fit/notes.hpp"
#include "kedge/io/anchor_file.hpp"
#include "kedge/io/document_graph_file.hpp"
#include "kedge/io/format.hpp"
#include "kedge/io/npy.hpp"
#include "kedge/regularizers/on_topics.hpp"
#include "kedge/regularizers/prior.hpp"
#include "support/blocks.hpp"
#include "support/files.hpp"

namespace kedge::test {

TEST_CASE("a file's name and the user's hints tell its format", "[io]") {
  CHECK(format_of("data/News.CSV.gz") == Format::csv);
  CHECK(format_of("docword.kos.txt") == Format::uci);
  CHECK(format_of("lenta.vw.txt") == Format::vowpal_wabbit);
  CHECK(format_of("notes.txt") == Format::text);
  CHECK(format_of("notes.txt", {.has_vocabulary = true}) == Format::uci);
  CHECK(format_of("posts.json", {.has_text_column = true}) == Format::json_lines);
  CHECK(format_of(KEDGE_TESTS_DIR) == Format::text);
  CHECK_FALSE(format_of("posts.json"));
  CHECK_THROWS_WITH(format_named("xml"), says("got 'xml'"));
}

TEST_CASE("counts come back from any format that is chosen at run time", "[io]") {
  const Format format = format_named(GENERATE("uci", "ldac", "mm", "svmlight", "vw"));
  const Dense counts = random_counts(6, 5, 1).array() + 1;
  std::stringstream file;
  write_counts(file, format, counts);
  CHECK(Dense(read_counts<double>(file, format).to_sparse()) == counts);
  CHECK_THROWS_WITH(write_counts(file, Format::csv, counts), says("raw text"));
}

TEST_CASE("anchors and links are read from files", "[io]") {
  const Corpus<> corpus = of_four_topics(50, 20);
  std::istringstream lines("w3 #7\n\nw1\n");
  const AnchorFile file(lines);
  CHECK(file.words() == std::vector<std::string>{"w3", "#7", "w1"});
  const std::vector<Anchor> anchors = file.anchors_in(corpus);
  CHECK(anchors == std::vector{Anchor(std::vector<Index>{3, 7}), Anchor(1)});
  CHECK(anchor_text(Model<>(four_topics(), corpus.vocabulary()), anchors.front()) == "w3 w7");
  CHECK_THROWS_WITH(file.anchors_in(Corpus<>(Dense::Ones(1, 8))), says("input:1: the anchor word 'w3'"));

  std::istringstream links("1 3 2\n3 1 5\n");
  CHECK(Dense(read_document_graph(links, 3).to_sparse()) == Dense{{0, 0, 5}, {0, 0, 0}, {5, 0, 0}});
}

TEST_CASE("a NumPy file in blocks is the file of the whole matrix", "[io]") {
  const Dense matrix = random_matrix(5, 3, 1);
  const auto fill = [&](const auto& append) {
    append(matrix.topRows(2));
    append(matrix.bottomRows(3));
  };
  std::ostringstream whole;
  std::ostringstream in_blocks;
  write_npy(whole, matrix);
  write_npy_blocks<double>(in_blocks, 5, 3, fill);
  CHECK(in_blocks.str() == whole.str());
  CHECK_THROWS_WITH(write_npy_blocks<double>(in_blocks, 6, 3, fill), says("6 rows in all, got 5"));
}

TEST_CASE("a fit and an update refuse their own wrong options before they read a stream", "[fit]") {
  InBlocks stream{of_four_topics(20, 8)};
  const Model<> model(four_topics().cast<float>().eval());
  const FitOptions only_for_update{.topics = 4, .seen_tokens = 100};
  CHECK_NOTHROW(check_options(model, only_for_update));
  CHECK_THROWS_WITH(check_options(only_for_update), says("`seen_tokens` is for `update()`"));
  CHECK_THROWS_WITH(fit(stream, only_for_update), says("`seen_tokens` is for `update()`"));

  const FitOptions only_for_fit{.topics = 4, .start = Start::random};
  CHECK_NOTHROW(check_options(only_for_fit));
  CHECK_THROWS_WITH(check_options(model, only_for_fit), says("an update starts from the model"));
  CHECK_THROWS_WITH(update(model, stream, only_for_fit), says("an update starts from the model"));
  CHECK(stream.readings == 0);
}

TEST_CASE("options are checked before a fit, and notes tell of it afterwards", "[fit]") {
  CHECK_THROWS_WITH(check_options(FitOptions{.topics = 0}), says("topics must be at least 1"));
  CHECK_THROWS_WITH(check_options({.topics = 2}, {.words = 9, .topics = 2}, OnTopics(SparsePhi{1}, {2})),
                    says("from 0 to 1"));

  const Scratch scratch;
  const Corpus<> corpus = of_four_topics(200, 8);
  const FitOptions options{.topics = 4, .checkpoint = {scratch.path("checkpoint")}};
  const Model<> model = fit(corpus, options);
  const std::vector<std::string> notes = fit_notes(model, options);
  REQUIRE(notes.size() == 1);
  CHECK_THAT(notes.front(), says("only 8.0 tokens"));
  CHECK(update_notes(update(model, corpus)).empty());
  CHECK(transform_notes({.empty_documents = 2}).size() == 1);
  CHECK(scratch.files() == 1);
  remove_checkpoint(options.checkpoint.path);
  CHECK(scratch.files() == 0);
}

}  // namespace kedge::test
