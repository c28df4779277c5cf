#include "kedge/report/report.hpp"
#include "kedge/io/ldavis.hpp"
#include "support/files.hpp"

namespace kedge::test {
namespace {

/// "sail" and "oven" belong to one topic each, and "the" to both. Topic 2 is empty.
Model<double> harbour_model(const FitReport& fit = {}) {
  return Model<double>(Dense{{0.25, 0, 0}, {0, 0.5, 0}, {0.75, 0.5, 0}}, Vocabulary({"sail", "oven", "the"}), {}, fit);
}

/// In another order than the model's, with an unknown word and an empty document.
Corpus<double> harbour_corpus() {
  return Corpus(Dense{{0, 0, 6, 2}, {0, 0, 0, 0}, {2, 0, 0, 0}}, Vocabulary({"oven", "the", "sail", "new"}));
}

template <class Value>
std::string written_json(const Value& value) {
  std::ostringstream out;
  detail::JsonWriter(out, 3).value(value);
  return out.str();
}

std::string repeated(std::string_view text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) {
    all += text;
  }
  return all;
}

std::string page_of(const DocumentInfo& info, const ReportOptions& options = {}) {
  std::ostringstream page;
  write_report(page, harbour_model(), Corpus<double>(harbour_corpus(), harbour_corpus().vocabulary(), info), options);
  return page.str();
}

}  // namespace

TEST_CASE("JSON strings stay text inside a script element", "[io]") {
  CHECK(written_json("</script><!--\"\\\n") == R"("\u003c/script>\u003c!--\"\\\u000a")");
  CHECK(written_json("я語😀\xe2\x80\xa8\xe2\x80\xa9") == R"("я語😀\u2028\u2029")");
  // A stray byte, an overlong '<', a surrogate, a code past Unicode's last, and a cut character.
  CHECK(written_json("\xff \xc0\xbc \xed\xa0\x80 \xf4\x90\x80\x80 \xd1") ==
        R"("\\xff \\xc0\\xbc \\xed\\xa0\\x80 \\xf4\\x90\\x80\\x80 \\xd1")");
  CHECK(written_json(2.0 / 3) == "0.667");
  CHECK(written_json(123456789) == "123456789");
  CHECK(written_json(infinity) == "null");
  CHECK(written_json(nan) == "null");
}

TEST_CASE("the map of up to three topics keeps their Hellinger distances", "[io]") {
  const Execution execution = detail::resolve(Execution{});
  for (const Index topics : {1, 2, 3}) {
    const Dense phi = by_columns(random_matrix(7, topics, 1));
    const Dense map = detail::topic_map(execution, phi);
    CHECK(map.colwise().sum().norm() < 1e-7);
    for (Index t = 0; t < topics; ++t) {
      const Index next = (t + 1) % topics;
      const double hellinger = std::sqrt((phi.col(t).cwiseSqrt() - phi.col(next).cwiseSqrt()).squaredNorm() / 2);
      CHECK_THAT((map.row(t) - map.row(next)).norm(), WithinAbs(hellinger, 1e-9));
    }
  }
  CHECK(distance(detail::topic_map<double>(execution, Dense::Zero(4, 3)), Dense::Zero(3, 2)) == 0);
}

TEST_CASE("the report ranks words by relevance and documents by share", "[io]") {
  using Ids = std::vector<Index>;
  const detail::ReportData data = detail::report_data(detail::MainModality(harbour_model(), harbour_corpus()),
                                                      harbour_model().transform(harbour_corpus()), {});
  REQUIRE(data.shares.size() == 3);
  CHECK(distance(Eigen::Vector3d::Map(data.shares.data()), Eigen::Vector3d(0.75, 0.25, 0)) < 1e-12);
  CHECK(data.tokens == 8);
  CHECK(data.unknown_tokens == 2);
  CHECK(data.coherence == npmi(harbour_model(), harbour_corpus()).by_topic);
  // p(sail) = 3/16 and p(the) = 11/16, so they change places at lambda = 1 - ln 3 / ln(11/3) = 0.154.
  CHECK(data.topics[0].rankings[1] == Ids{0, 2});
  CHECK(data.topics[0].rankings[2] == Ids{2, 0});
  CHECK(data.topics[0].probabilities == std::vector{0.25, 0.75});
  REQUIRE(data.topics[1].documents.size() == 1);
  CHECK(data.topics[1].documents[0].id == 2);
  CHECK(data.topics[1].documents[0].words == Ids{1});
  CHECK(data.topics[2].words.empty());
  CHECK(data.topics[2].documents.empty());
  CHECK(data.words[2].topics == Ids{0, 1});
  CHECK_THAT(data.words[2].probability, WithinAbs(11.0 / 16, 1e-12));
  CHECK_THAT(data.words[2].shares[0], WithinAbs(9.0 / 11, 1e-12));
}

TEST_CASE("a report gives the model's own shares, whatever the documents", "[io]") {
  std::ostringstream page;
  write_report(page, harbour_model({.topic_shares = {0.0204999, 0.9795001, 0}}), harbour_corpus());
  CHECK_THAT(page.str(), says(R"("share":0.0204999,"percent":"2.0%")") && says(R"("percent":"98.0%")"));
}

TEST_CASE("a report holds titles as text, and passes without a perplexity", "[io]") {
  const Scratch scratch;
  const std::string path = scratch.path("report.html");
  const FitReport fit{.passes = {{.pass = 1, .fast = true}, {.pass = 2, .perplexity = 3.5}}};
  const std::string start(197, 'a');
  write_report(path, harbour_model(fit),
               Corpus<double>(harbour_corpus(), harbour_corpus().vocabulary(), {.names = {"<!--", "", start + "яя"}}),
               {.title = "</title>"});
  const std::string page = read_file(path);
  CHECK_THAT(page, says(R"("title":"\u003c/title>")") && says(R"("unknown":0.2,)"));
  CHECK_THAT(page, says(R"({"number":1,"name":"\u003c!--","label":"","share":1,"tokens":6,"words":[0],)"));
  CHECK_THAT(page, says(start + "я...\""));
  CHECK_THAT(page, says(R"([{"pass":1,"perplexity":null},{"pass":2,"perplexity":3.5}])"));
  CHECK_THAT(page, !says("<!--") && !says("://"));

  write_report(path, Model<double>(Dense{{1}, {3}}), Eigen::MatrixXi{{1, 1}});
  CHECK_THAT(read_file(path), says(R"("texts":["#0","#1"],"probabilities":[0.25,0.75])") && says(R"("passes":[])"));
}

TEST_CASE("short texts leave their room in the report to long ones", "[io]") {
  CHECK(detail::fair_limit({10, 500, 20, 900}, 230) == 100);
  CHECK(detail::fair_limit({10, 20}, 30) >= 20);
  CHECK(detail::fair_limit({}, 0) > 0);
}

TEST_CASE("a long text is cut around the topic's words, between characters", "[io]") {
  using Places = std::vector<std::size_t>;
  CHECK(detail::places_of_words("Main Sail, assail", {"main_sail", "sail"}, false) == Places{0, 5});
  CHECK(detail::places_of_words("Якорь", {"якорь"}, false) == Places{2});
  CHECK(detail::places_of_words("sailings sailiness", {"sailing"}, true) == Places{0, 9});

  const std::string filler = repeated("語", 100);
  for (const std::string& text :
       {detail::concat("sail", filler, "帆船帆船", filler), detail::concat("帆船帆船", filler),
        detail::concat(filler, "帆船帆船"), detail::concat(repeated("so it is ", 50), "帆船帆船 so")}) {
    for (std::size_t limit = 40; limit < 46; ++limit) {
      const std::string part(detail::densest_part(text, detail::places_of_words(text, {"sail", "帆船"}, false), limit));
      CHECK(part.size() <= limit);
      CHECK_THAT(written_json(part), says("帆船帆船") && !says(R"(\\x)"));
    }
  }
}

TEST_CASE("a report holds whole texts once, and no link", "[io]") {
  const std::string text = repeated("So it is. ", 50) + "See https://sail.example";
  const std::vector<std::string> texts{text, "", "oven"};
  const std::string page = page_of({.openings = texts, .metadata = {{"body", texts}, {"port", {"Hull", "", "Cork"}}}});
  CHECK_THAT(page, says(R"("cells":[],"text":"So it is. )") && !says("Hull"));
  CHECK_THAT(page, says(R"(See [link]","before":0,"after":0)") && !says("://"));
}

TEST_CASE("a report keeps to its budget for texts, and says what it left out", "[io]") {
  const std::string filler = repeated("So it is. ", 500'000);
  const std::string page = page_of({.openings = {detail::concat(filler, "A SAIL! ", filler), "", "oven"}});
  CHECK(page.size() < detail::report_text_bytes + 100'000);
  CHECK(page.find("A SAIL!") != std::string::npos);
  CHECK(page.find(R"("before":30000)") != std::string::npos);
  CHECK(page.find(R"("text":"oven","before":0,"after":0)") != std::string::npos);
}

TEST_CASE("a report has each effect's shares and notes, and null for an interval without bounds", "[io]") {
  const DocumentInfo info{.metadata = {{"port", {"Hull", "Hull", "Cork"}}, {"year", {"2020", "2021", "2024"}}}};
  const std::string page = page_of(info, {.effects = {{.by = "port"}, {.by = "year"}}});
  CHECK_THAT(page, says(R"("column":"port","kind":"category","trend":0,"levels":["Cork","Hull"])"));
  CHECK_THAT(page, says(R"("column":"year","kind":"number","trend":0,"levels":["2020","2024"],"places":[0,1])"));
  CHECK_THAT(page, says(R"("low":[[null,null],[null,null],[null,null]],"high":[[null,null],)"));
  CHECK_THAT(page, says("were left out: 1.") && says(R"("words":[0],"levels":[1,0])"));
  CHECK_THROWS_AS(page_of(info, {.effects = {{.by = "ship"}}}), ColumnError);
}

TEST_CASE("a report adds a document from the group where a topic is strongest", "[io]") {
  // Ten documents with different words, of which the last has least of the topic and a group to itself.
  const Corpus<double> corpus(Dense(Dense::Identity(10, 10)));
  const Effects found{.levels = {{"a"}, {"b"}}, .shares = {{{.low = 0.1}}, {{.low = 0.2}}}};
  const detail::ReportGroups groups(found, {0, 0, 0, 0, 0, 0, 0, 0, -1, 1});
  CHECK(detail::documents_to_show(corpus, Eigen::VectorXd::LinSpaced(10, 1, 0.1), 0, {groups}) ==
        std::vector<Index>{0, 1, 2, 3, 4, 5, 6, 7, 9});
}

TEST_CASE("pyLDAvis gets positive distributions in rows, and counts in the model's order", "[io]") {
  const Scratch scratch;
  write_ldavis(scratch.path("a.json"), harbour_model(), harbour_corpus());
  const std::string json = read_file(scratch.path("a.json"));
  CHECK_THAT(json, says(R"({"topic_term_dists":[[0.25,1e-12,0.75],[1e-12,0.5,0.5],)"
                        R"([0.33333334,0.33333334,0.33333334]],"doc_topic_dists":[[1,1e-12,1e-12],)"));
  CHECK_THAT(json, says(R"(,[1e-12,1,1e-12]],"doc_lengths":[6,0,2],"vocab":["sail","oven","the"],)"
                        R"("term_frequency":[6,2,0]})"));
}

TEST_CASE("a report or pyLDAvis file that cannot be made says why and leaves nothing", "[io]") {
  const Scratch scratch;
  const std::string path = scratch.path("out");
  const Model<double> model = harbour_model();
  const Dense empty = Dense::Zero(2, 3);
  CHECK_THROWS_WITH(write_report(path, model, Dense{{1, 1}}), says("the model has 3"));
  CHECK_THROWS_WITH(write_report(path, model, empty), says("none of the model's words"));
  CHECK_THROWS_WITH(write_ldavis(path, model, empty), says("none of the model's words"));
  CHECK_THROWS_WITH(write_ldavis(path, Model<double>(Dense::Ones(3, 1)), empty), says("at least 2 topics"));
  CHECK(scratch.files() == 0);
}

}  // namespace kedge::test
