#include "kedge/io/model_file.hpp"
#include "kedge/io/model_header.hpp"
#include "kedge/io/npy.hpp"
#include "kedge/io/tsv.hpp"
#include "kedge/io/vocabulary_file.hpp"
#include "support/files.hpp"

namespace kedge::test {
namespace {

template <class Scalar = float>
Model<Scalar> full_model() {
  const FitReport report{.stop_reason = StopReason::converged,
                         .passes = {{.pass = 1, .fast = true},
                                    {2, false, -10.5, 3.25, 4, 1, 2, 8, Diagnostics{-11, 3, 0.125, 6, -infinity}}},
                         .anchors = {2, {0, 1}},
                         .random_topics = 1,
                         .recovered_words = 7,
                         .converged_words = 6,
                         .rounded_counts = true,
                         .empty_documents = 5,
                         .topic_shares = {0.25, 0.75},
                         .documents = 12,
                         .tokens = 99.5,
                         .singular_recovery = true};
  return Model<Scalar>(random_matrix(3, 2, 1),
                       Vocabulary({"якорь", "two\nlines", ""}, {},
                                  TextSettings{3, true, false, {"and", "и"}, "", Splitting::release_1_0}),
                       {.steps = 9, .prior = {0.5, -0.25}}, report);
}

Model<> load(const std::string& bytes) {
  std::istringstream input(bytes);
  return load_model({input, "model"});
}

std::string saved_bytes() {
  const Scratch scratch;
  save_model(scratch.path("model"), full_model());
  return read_file(scratch.path("model"));
}

/// A file with a valid header around any sections.
std::string sealed(const std::string& body) { return detail::model_header({body}, 1) + body; }

}  // namespace

TEMPLATE_TEST_CASE("a saved model comes back whole", "[io]", float, double) {
  const Scratch scratch;
  const Model<TestType> model = full_model<TestType>();
  save_model(scratch.path("model"), model);
  const auto loaded = load_model<TestType>(scratch.path("model"));
  CHECK(loaded.phi() == model.phi());
  CHECK(loaded.vocabulary() == model.vocabulary());
  CHECK(loaded.vocabulary().text_settings() == model.vocabulary().text_settings());
  CHECK(loaded.inference() == model.inference());
  CHECK(loaded.report() == model.report());
  CHECK(distance(load_model<double>(scratch.path("model")).phi(), load_model<float>(scratch.path("model")).phi()) <
        1e-7);
  CHECK(scratch.files() == 1);
}

TEST_CASE("a version 1 model file opens whole", "[io]") {
  const Model<> loaded = load_model(KEDGE_TESTS_DIR "/fixtures/version-1.kedge");
  const Model<> model = full_model();
  CHECK(distance(loaded.phi(), model.phi()) < 1e-7);
  CHECK(loaded.vocabulary() == model.vocabulary());
  CHECK(loaded.vocabulary().text_settings() == model.vocabulary().text_settings());
  CHECK(loaded.inference() == model.inference());
  CHECK(loaded.report() == model.report());
}

TEST_CASE("every truncation and every changed byte of a model file is caught", "[io]") {
  const std::string bytes = saved_bytes();
  for (std::size_t i = 1; i < bytes.size(); ++i) {
    CHECK_THROWS_WITH(load(bytes.substr(0, i)), says("model is truncated"));
    std::string changed = bytes;
    changed[i] = static_cast<char>(~changed[i]);
    CHECK_THROWS_WITH(load(changed), says(i < 8 ? "not a kedge model" : "model is corrupted"));
  }

  CHECK_THROWS_WITH(load(""), says("empty"));
  CHECK_THROWS_WITH(load("3\n4\n5\n"), says("not a kedge model"));
  CHECK_THROWS_WITH(load(detail::model_header({}, 4)), says("newer kedge") && says("version 4"));
}

TEST_CASE("a model is saved in the newest format", "[io]") {
  Inference inference = full_model().inference();
  inference.one_topic = GENERATE(false, true);
  inference.token = 0.25;
  std::ostringstream file;
  save_model(file, full_model().with_inference(inference));
  CHECK(file.str().at(detail::model_magic.size()) == 3);
  CHECK(load(file.str()).inference() == inference);
}

TEST_CASE("a model is read from the middle of a stream that throws at its end", "[io]") {
  std::istringstream stream(saved_bytes() + saved_bytes() + "rest");
  stream.exceptions(std::ios::failbit | std::ios::badbit);
  CHECK(load_model(stream).phi() == full_model().phi());
  CHECK(load_model(stream).phi() == full_model().phi());
  CHECK(stream.get() == 'r');
  CHECK_THROWS_WITH(load_model(stream), says("not a kedge model"));

  std::istringstream words("rope\ntide");
  words.exceptions(std::ios::failbit | std::ios::eofbit);
  CHECK(read_vocabulary(words).size() == 2);
}

TEST_CASE("unknown sections are skipped, and wrong ones refused despite a good checksum", "[io]") {
  const std::string body = saved_bytes().substr(detail::model_header_size);
  CHECK(load(sealed(std::string("NEXT\1\0\0\0\0\0\0\0x", 13) + body)).phi() == full_model().phi());
  std::string huge = body;
  huge[15] = 0x7f;  // two billion rows
  CHECK_THROWS_WITH(load(sealed(huge)), says("corrupted: a section is shorter"));
  CHECK_THROWS_WITH(load(sealed("")), says("corrupted"));
}

TEST_CASE("an .npy file has the bytes that NumPy writes", "[io]") {
  const Scratch scratch;
  write_npy(scratch.path("a.npy"), Eigen::Matrix2f{{1, 2}, {0, -2}});
  std::string expected("\x93NUMPY\x01\x00v\x00{'descr': '<f4', 'fortran_order': False, 'shape': (2, 2), }", 69);
  expected.resize(127, ' ');
  expected += std::string("\n\0\0\x80\x3f\0\0\0\x40\0\0\0\0\0\0\0\xc0", 17);
  CHECK(read_file(scratch.path("a.npy")) == expected);
}

TEST_CASE("a TSV keeps numbers exact and labels as text", "[io]") {
  const Scratch scratch;
  const std::string path = scratch.path("a.tsv");
  write_tsv(path, random_matrix(4, 3, 1));
  CHECK(read_matrix(path) == random_matrix(4, 3, 1));
  write_tsv(path, Eigen::Vector4f(0.1F, 2, 3, 4),
            {.rows = {"=1+1", "a\tb", "\"q", "\xc2\x9bя"}, .header = {"word", "p"}});
  CHECK(read_file(path) == "word\tp\n'=1+1\t0.1\na\\x09b\t2\n'\"q\t3\n\\xc2\\x9bя\t4\n");
}

TEST_CASE("a model loads from bytes in memory", "[io]") {
  const std::string file = saved_bytes() + "more";
  const std::span bytes = std::as_bytes(std::span(file));
  const Model<> loaded = load_model(bytes);
  CHECK(loaded.phi() == full_model().phi());
  CHECK(loaded.report() == full_model().report());
  CHECK_THROWS_WITH(load_model(bytes.first(0)), says("is empty"));
  CHECK_THROWS_WITH(load_model(bytes.first(20)), says("is truncated"));
  CHECK_THROWS_WITH(load_model(bytes.first(bytes.size() - 5)), says("is truncated"));
}

TEST_CASE("the checksum of a body is as the manual defines it, wherever the body is cut", "[io]") {
  std::string body(200, ' ');
  std::iota(body.begin(), body.begin() + 127, '\0');
  const std::string_view all = body;
  for (std::size_t cut = 0; cut < 150; ++cut) {
    CHECK(detail::body_checksum({all.substr(0, cut), all.substr(cut, 50), all.substr(cut + 50)}, 3) ==
          0x7042bf257280d9a9U);
  }
}

}  // namespace kedge::test
