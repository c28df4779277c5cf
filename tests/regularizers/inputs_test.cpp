// What regularizers take from users' files: time stamps, named edges and other models' topics.

#include <sstream>

#include "kedge/io/word_graph_file.hpp"
#include "kedge/regularizers/aligned_topics.hpp"
#include "kedge/regularizers/time_order.hpp"
#include "support/testing.hpp"

namespace kedge::test {
namespace {

Corpus<double> corpus_spelled(const std::vector<std::string>& words, const std::vector<std::string>& modalities = {}) {
  return Corpus<double>(Dense(Dense::Ones(1, std::ssize(words))), Vocabulary(words, modalities));
}

WordGraphFile graph_in(const std::string& text, const Corpus<double>& corpus, std::string_view modality = {}) {
  std::istringstream lines(text);
  return read_word_graph({lines, "edges"}, corpus, modality);
}

}  // namespace

TEST_CASE("time stamps are ordered by what they spell", "[regularizers]") {
  using Stamps = std::vector<std::string>;
  const Stamps stamps =
      GENERATE(Stamps{"1000", "-5", "999"}, Stamps{"2.5", "1.25", "2.125"}, Stamps{"2020-10", "2019-12", "2020-9"},
               Stamps{"01/02/2021", "31/12/2020", "02/01/2021"},
               Stamps{"2020-01-02T10:00", "2020-01-01T23:00", "2020-01-02T09:30"}, Stamps{"Oct", "february", "April"},
               Stamps{"week10", "week2", "week9"}, Stamps{"Q1-2021", "Q3-2020", "Q4-2020"},
               Stamps{"2021_1_1", "2020_9_30", "2020_10_1"});
  CAPTURE(stamps);
  const auto corpus = corpus_spelled({stamps[0], "word", stamps[1], stamps[2]}, {"time", "", "time", "time"});
  CHECK(time_order(corpus, "time") == std::vector<Index>{2, 3, 0});
}

TEST_CASE("time stamps of unclear order are refused", "[regularizers]") {
  const auto dates = corpus_spelled({"01/02/2021", "02/01/2021"});
  CHECK(time_order(dates, "", DateOrder::day_first) == std::vector<Index>{1, 0});
  CHECK(time_order(dates, "", DateOrder::month_first) == std::vector<Index>{0, 1});
  CHECK_THROWS_WITH(time_order(dates, ""), says("(`DateOrder::day_first`) or"));
  CHECK_THROWS_WITH(time_order(corpus_spelled({"31/12/2020"}), "", DateOrder::month_first),
                    says("in the order month-first"));
  CHECK_THROWS_WITH(time_order(corpus_spelled({"2020", "unknown"}), ""), says("cannot tell") && says("unknown"));
  CHECK_THROWS_WITH(time_order(corpus_spelled({"spring", "autumn"}), ""), says("spring"));
  CHECK_THROWS_WITH(time_order(corpus_spelled({"1_2_2020", "2_1_2020"}), ""), says("cannot tell"));
  CHECK_THROWS_WITH(time_order(dates, "year"), says("no modality"));
  CHECK_THROWS_WITH(time_order(Corpus<double>(Dense(Dense::Ones(1, 2))), ""), says("no vocabulary"));
}

TEST_CASE("a graph is read from named edges, or from BigARTM's rows", "[regularizers]") {
  const auto corpus = corpus_spelled({"bob", "bob", "Ann Lee", "id:7"}, {"text", "author", "author", "author"});
  const WordGraphFile named =
      graph_in("# co-authors\r\nbob id:7\r\n\r\nAnn Lee\t bob \t2.5\r\nid:7  bob 0.5\r\nbob eve\r\n", corpus, "author");
  CHECK(distance(named.graph.to_sparse().toDense(),
                 Dense{{0, 0, 0, 0}, {0, 0, 2.5, 1}, {0, 2.5, 0, 0}, {0, 1, 0, 0}}) == 0);
  CHECK(named.edges == 3);
  CHECK(named.unknown_edges == 1);

  const auto words = corpus_spelled({"a", "b", "c", "a"}, {"text", "text", "text", "tag"});
  const WordGraphFile rows = graph_in("|text a b:8 z:1 |tag a:2 \ntext b c:0.5\nc a:3\n", words);
  CHECK(distance(rows.graph.to_sparse().toDense(), Dense{{0, 8, 3, 2}, {8, 0, 0.5, 0}, {3, 0.5, 0, 0}, {2, 0, 0, 0}}) ==
        0);
  CHECK(rows.unknown_edges == 1);
  CHECK(graph_in("#0 #1 4\n#0 #2\n", Corpus<double>(Dense(Dense::Ones(1, 2)))).graph.to_sparse().coeff(1, 0) == 4);

  CHECK_THROWS_WITH(graph_in("a b\na,b\n", words), says("edges:2: expected two words"));
  CHECK_THROWS_WITH(graph_in("a b -1\n", words), says("edges:1:"));
  CHECK_THROWS_WITH(graph_in("a b:1 c a:2\n", words), says("expected word:weight"));
  CHECK_THROWS_WITH(graph_in("a b\n", words, "tag"), says("no edge between two words of the modality"));
}

TEST_CASE("another model's topics are matched to the corpus by spelling", "[regularizers]") {
  const Model<double> model(Dense{{0.5, 0}, {0.25, 0.25}, {0.25, 0.75}}, Vocabulary({"a", "b", "c"}));
  const auto corpus = corpus_spelled({"c", "new", "a"});
  CHECK(distance(aligned_topics(model, corpus), Dense{{0.25, 0.75}, {0, 0}, {0.5, 0}}) == 0);
  CHECK(distance(aligned_topics(model, corpus, {1}).transpose(), Dense{{0.75, 0, 0}}) == 0);
  const auto tagged = corpus_spelled({"a", "a", "c", "2020"}, {"tag", "text", "text", "year"});
  CHECK(distance(aligned_topics(model, tagged), Dense{{0, 0}, {0.5, 0}, {0.25, 0.75}, {0, 0}}) == 0);
  CHECK(distance(aligned_topics(Model<double>(Dense(Eigen::Vector4d(1, 1, 3, 1)), tagged.vocabulary()), corpus),
                 Eigen::Vector3d(0.75, 0, 0.25)) == 0);
  CHECK(distance(aligned_topics(model, model), model.phi()) == 0);
  CHECK_THROWS_WITH(aligned_topics(model, corpus, {2}), says("from 0 to 1, got 2"));
  CHECK_THROWS_WITH(aligned_topics(model, corpus_spelled({"x"})), says("none of the corpus's words"));
}

}  // namespace kedge::test
