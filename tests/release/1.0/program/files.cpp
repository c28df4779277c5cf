#include <memory>

#include "support.hpp"

namespace release_1_0 {
namespace {

kedge::Source source_of(const std::string& text) { return {std::make_shared<std::istringstream>(text), "text"}; }

template <class Write>
std::string written(const Write& write) {
  std::ostringstream out;
  write(kedge::Sink(out));
  return out.str();
}

/// What every file below holds.
bool is_sample(const kedge::Counts<>& counts) { return holds(dense(counts), {{2, 0, 1}, {0, 0, 0}, {0, 3, 0}}); }

kedge::Corpus<> sample() {
  return kedge::Corpus(floats({{2, 0, 1}, {0, 0, 0}, {0, 3, 0}}), kedge::Vocabulary({"rope", "sail", "tide"}));
}

constexpr const char* uci = "3\n3\n3\n1 1 2\n1 3 1\n3 2 3\n";
constexpr const char* ldac = "2 0:2 2:1\n0\n1 1:3\n";
constexpr const char* matrix_market = "%%MatrixMarket matrix coordinate real general\n3 3 3\n1 1 2\n1 3 1\n3 2 3\n";
constexpr const char* svmlight = "# Column indices are one-based\n0 1:2 3:1\n0\n0 2:3\n";

}  // namespace

static_assert(std::same_as<decltype(kedge::read_uci<double>("a")), kedge::Corpus<double>>);
static_assert(std::same_as<decltype(kedge::read_uci<double>("a", "b", kedge::OnDisk{})), kedge::DiskCorpus<double>>);
static_assert(std::same_as<decltype(kedge::read_ldac<double>("a")), kedge::Corpus<double>>);
static_assert(std::same_as<decltype(kedge::read_matrix_market<double>("a")), kedge::Corpus<double>>);
static_assert(std::same_as<decltype(kedge::read_svmlight<double>("a")), kedge::Corpus<double>>);
static_assert(std::same_as<decltype(kedge::read_vowpal_wabbit<double>("a")), kedge::Corpus<double>>);
static_assert(std::same_as<decltype(kedge::load_model("a")), kedge::Model<float>>);
static_assert(std::convertible_to<std::string, kedge::Source> && std::convertible_to<std::istream&, kedge::Source>);
static_assert(std::convertible_to<std::string, kedge::Sink> && std::convertible_to<std::ostream&, kedge::Sink>);

TEST_CASE("1.0: sources and sinks are paths or streams", "[1.0]") {
  const Folder folder;
  const kedge::Sink::Writer greet = [](std::ostream& out) { out << "ahoy"; };
  kedge::Sink(folder.path / "file").write(greet);
  const kedge::Source file(folder.path / "file");
  std::string word;
  file.stream() >> word;
  CHECK(word == "ahoy");
  CHECK(file.name() == (folder.path / "file").string());
  CHECK_THROWS_AS(kedge::Source(folder.path / "missing"), kedge::Error);

  std::stringstream stream;
  kedge::Sink([&](const kedge::Sink::Writer& write) { write(stream); }).write(greet);
  CHECK(stream.str() == "ahoy");
  CHECK(kedge::Source(stream, "mine").name() == "mine");
}

TEST_CASE("1.0: the readers of counts number rows and words from 0", "[1.0]") {
  CHECK(is_sample(kedge::read_uci(source_of(uci))));
  CHECK(is_sample(kedge::read_ldac(source_of(ldac))));
  CHECK(is_sample(kedge::read_ldac(source_of("2 1:2 3:1\n0\n1 2:3\n"), {.first_id = 1})));
  CHECK(is_sample(kedge::read_matrix_market(source_of(matrix_market))));
  CHECK(holds(dense(kedge::read_matrix_market(source_of(matrix_market), {.transposed = true})),
              {{2, 0, 0}, {0, 0, 3}, {1, 0, 0}}));
  CHECK(is_sample(kedge::read_svmlight(source_of(svmlight))));
  const kedge::Corpus<> labelled = kedge::read_svmlight(source_of("1 0:2 2:1\n2\n1 1:3\n"), {.first_id = 0});
  CHECK(is_sample(labelled));
  CHECK(labelled.info().labels == Strings{"1", "2", "1"});

  CHECK(kedge::read_uci(source_of(uci), source_of("rope\nsail\ntide\n")).vocabulary() == sample().vocabulary());
  Strings notes;
  const kedge::Vocabulary longer({"a", "b", "c", "d"});
  CHECK(kedge::read_uci(source_of(uci), {.vocabulary = longer, .notes = &notes}, kedge::InMemory{}).words() == 4);
  CHECK_FALSE(notes.empty());
  CHECK_THROWS_AS(kedge::read_uci(source_of("1\n1\n1\n1 2 1\n")), kedge::Error);

  const kedge::OnDisk disk;
  for (const kedge::DiskCorpus<>& corpus :
       {kedge::read_uci(source_of(uci), {}, disk), kedge::read_ldac(source_of(ldac), {}, disk),
        kedge::read_matrix_market(source_of(matrix_market), {}, disk),
        kedge::read_svmlight(source_of(svmlight), {}, disk),
        kedge::read_vowpal_wabbit(source_of("a | rope:2 sail:0 tide\nb |\nc | sail:3\n"), {}, disk)}) {
    CHECK(is_sample(corpus.load()));
  }
}

TEST_CASE("1.0: Vowpal Wabbit files and vocabularies have modalities", "[1.0]") {
  const std::string lines = "first |text rope:2 tide |tag sea\nsecond |text tide\n";
  const kedge::Corpus<> corpus = kedge::read_vowpal_wabbit(source_of(lines));
  CHECK(holds(dense(corpus), {{2, 1, 1}, {0, 1, 0}}));
  CHECK(corpus.info().names == Strings{"first", "second"});
  CHECK(corpus.vocabulary() == kedge::Vocabulary({"rope", "tide", "sea"}, {"text", "text", "tag"}));
  CHECK(holds(dense(kedge::read_vowpal_wabbit(source_of(lines), {.modalities = {"tag"}})), {{1}, {0}}));

  const kedge::Corpus<> again = kedge::read_vowpal_wabbit(
      source_of(written([&](const kedge::Sink& sink) { kedge::write_vowpal_wabbit(sink, corpus); })));
  CHECK((are_near(dense(again), dense(corpus)) && again.vocabulary() == corpus.vocabulary()));
  CHECK(again.info().names == corpus.info().names);

  const std::string words =
      written([&](const kedge::Sink& sink) { kedge::write_vocabulary(sink, corpus.vocabulary()); });
  CHECK(words == "rope\ttext\ntide\ttext\nsea\ttag\n");
  CHECK(kedge::read_vocabulary(source_of(words), {.modality_column = true}) == corpus.vocabulary());
  CHECK(kedge::read_vocabulary(source_of("high tide\nrope\n")).spellings() == Strings{"high tide", "rope"});
}

TEST_CASE("1.0: the writers of counts keep their layouts", "[1.0]") {
  CHECK(written([](const kedge::Sink& sink) { kedge::write_uci(sink, sample()); }) == uci);
  CHECK(written([](const kedge::Sink& sink) { kedge::write_ldac(sink, sample()); }) == ldac);
  CHECK(written([](const kedge::Sink& sink) { kedge::write_matrix_market(sink, sample()); }) == matrix_market);
  CHECK(written([](const kedge::Sink& sink) { kedge::write_svmlight(sink, sample()); }) == svmlight);
}

TEST_CASE("1.0: matrices are written row by row", "[1.0]") {
  const Floats matrix = floats({{0.5, 2, 3}, {4, 5, 6}});
  CHECK(written([&](const kedge::Sink& sink) { kedge::write_tsv(sink, matrix); }) == "0.5\t2\t3\n4\t5\t6\n");
  const kedge::TsvLabels labels{.rows = {"a", "b"}, .header = {"row", "x", "y", "z"}};
  CHECK(written([&](const kedge::Sink& sink) { kedge::write_tsv(sink, matrix, labels); }) ==
        "row\tx\ty\tz\na\t0.5\t2\t3\nb\t4\t5\t6\n");

  const std::string npy = written([&](const kedge::Sink& sink) { kedge::write_npy(sink, matrix); });
  for (const char* part : {"\x93NUMPY", "'<f4'", "'fortran_order': False", "(2, 3)"}) {
    CHECK(npy.find(part) != std::string::npos);
  }
  CHECK(npy.ends_with(std::string(reinterpret_cast<const char*>(matrix.data()), 24)));
}

TEST_CASE("1.0: a model is saved, reported and exported", "[1.0]") {
  const Folder folder;
  const kedge::Model<> model = two_topics();
  kedge::save_model(folder.path / "model", model);
  CHECK(are_near(kedge::load_model(folder.path / "model").phi(), model.phi()));
  CHECK(are_near(kedge::load_model<double>(folder.path / "model").phi(), model.phi()));
  CHECK_THROWS_AS(kedge::load_model(source_of(uci)), kedge::Error);

  const kedge::Corpus corpus(floats({{2, 1, 0, 0}, {0, 0, 1, 3}, {1, 0, 0, 1}}), model.vocabulary());
  kedge::write_report(folder.path / "page", model, corpus);
  CHECK(contents_of(folder.path / "page").find("oven") != std::string::npos);
  kedge::write_report(folder.path / "page", model, corpus, {.title = "Harbour"});
  CHECK(contents_of(folder.path / "page").find("Harbour") != std::string::npos);

  kedge::write_ldavis(folder.path / "json", model, corpus);
  const std::string json = written([&](const kedge::Sink& sink) { kedge::write_ldavis(sink, model, corpus, {1}); });
  CHECK(json == contents_of(folder.path / "json"));
  for (const std::string key : {"topic_term_dists", "doc_topic_dists", "doc_lengths", "vocab", "term_frequency"}) {
    CHECK(json.find('"' + key + '"') != std::string::npos);
  }
}

}  // namespace release_1_0
