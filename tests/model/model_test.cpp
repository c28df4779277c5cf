#include "kedge/model/model.hpp"
#include "kedge/model/edit.hpp"

#include <thread>

#include "kedge/regularizers/prior.hpp"
#include "support/testing.hpp"

namespace kedge::test {

TEST_CASE("a model normalises any Phi and lists its top words", "[model]") {
  const Model model(Dense{{1, 0}, {3, 0}, {0, 0}, {1, 0}}, Vocabulary({"a", "b", "c", "d"}));
  CHECK(model.phi() == Dense{{0.2, 0}, {0.6, 0}, {0, 0}, {0.2, 0}});
  const auto top = model.top_words(0);
  REQUIRE(top.size() == 3);
  CHECK(top[0].text + top[1].text + top[2].text == "bad");
  CHECK(top[0].probability == 0.6);
  CHECK(model.top_words(0, 1).size() == 1);
  CHECK(model.top_words(1).empty());
  CHECK_THROWS_WITH(model.top_words(2), says("topic must be from 0 to 1"));
  CHECK_THROWS_WITH(Model(Dense{{1}, {-1}}), says("phi(1, 0) is -1"));
  CHECK_THROWS_WITH(Model(Dense{{1}, {1}}, Vocabulary({"a"})), says("1 words") && says("2 rows"));
  CHECK_THROWS_WITH(Model(Dense{{1}, {1}}, {}, {.prior = {1, 2}}), says("inference.prior"));
}

TEST_CASE("transform takes the stored number of EM steps with the stored prior", "[model]") {
  const Dense counts = random_counts(40, 30, 1);
  const Dense phi = by_columns(random_matrix(30, 3, 2));
  const Eigen::RowVector3d prior(0.1, 0.5, 2);
  Dense theta = Dense::Constant(40, 3, 1.0 / 3);
  for (int step = 0; step < 7; ++step) {
    const Dense z = counts.cwiseQuotient(theta.lazyProduct(phi.transpose()));
    theta = by_rows(theta.cwiseProduct(z.lazyProduct(phi)).rowwise() + prior);
  }
  CHECK(distance(Model(phi, {}, {.steps = 7, .prior = {0.1, 0.5, 2}}).transform(counts), theta) < 1e-14);
  const Model other = Model(phi).with_names({"a", "b", "c"}).with_inference({.steps = 7, .prior = {9, 9, 9}});
  CHECK(other.topic_info().back().name == "c");
  CHECK(distance(other.transform(counts, {}, SmoothTheta{.tau = 2, .topic_weights = {0.05, 0.25, 1}}), theta) < 1e-14);
}

TEST_CASE("a document's topics depend on neither its batch nor the thread", "[model]") {
  const Matrix<> counts = random_counts(100, 50, 1).cast<float>();
  const Model<> model(random_matrix(50, 19, 2));
  const Matrix<> whole = model.transform(counts);
  std::array<Matrix<>, 4> parts;
  std::vector<std::thread> threads;
  threads.reserve(parts.size());
  for (Index i = 0; i < 4; ++i) {
    threads.emplace_back([&, i] { detail::at(parts, i) = model.transform(counts.middleRows(25 * i, 25)); });
  }
  for (Index i = 0; i < 4; ++i) {
    detail::at(threads, i).join();
    CHECK(detail::at(parts, i) == whole.middleRows(25 * i, 25));
  }

  Inferencer<> inferencer = Model<>(model.phi()).inferencer();
  const Counts<> documents(counts);
  Matrix<> theta(1, 19);
  CHECK(inferencer.infer(documents.document(42), {theta.data(), 19}) == Evidence::words);
  CHECK(theta == whole.row(42));
}

TEST_CASE("a document with no known word gets the prior mean, and is counted", "[model]") {
  const Dense phi{{1, 0}, {0, 1}, {0, 0}};
  const Dense counts{{0, 0, 0}, {0, 0, 5}, {1, 0, 0}};
  TransformReport report;
  CHECK(distance(Model(phi, {}, {.prior = {1, 3}}).transform(counts, {.report = &report}),
                 Dense{{0.25, 0.75}, {0.25, 0.75}, {0.4, 0.6}}) < 1e-15);
  CHECK(report.empty_documents == 2);
  CHECK(Model(phi, {}, {.prior = {-2, -2}}).transform(counts, {.report = &report}) ==
        Dense{{0.5, 0.5}, {0.5, 0.5}, {1, 0}});
  CHECK(report.emptied_documents == 1);
  CHECK(Model(phi).transform(Dense(0, 3)).rows() == 0);
}

TEST_CASE("with one topic a document, theta follows from Bayes' rule", "[model]") {
  const Index topics = GENERATE(1, 3, 37);
  Dense counts = random_counts(40, 12, 1);
  counts.col(0).setOnes();
  const Dense phi = by_columns(random_matrix(12, topics, 2));
  const Dense shares = by_rows(random_matrix(1, topics, 3));
  const FitReport report{.topic_shares = {shares.data(), shares.data() + topics}};
  Dense expected = shares.replicate(40, 1);
  for (Index d = 0; d < 40; ++d) {
    for (Index w = 0; w < 12; ++w) {
      expected.row(d).array() *= phi.row(w).array().pow(counts(d, w) / 2);
    }
  }
  expected = by_rows(expected);
  const Inference inference{.one_topic = true, .token = 2};
  for (const Kernels kernels : supported_kernels()) {
    const TransformOptions options{.execution = {.kernels = kernels}};
    CHECK(distance(Model<double>(phi, {}, inference, report).transform(counts, options), expected) < 1e-12);
    CHECK(distance(Model<float>(phi, {}, inference, report).transform(counts, options), expected) < 1e-5);
  }
  const Dense smoothed = by_rows((counts.rowwise().sum().asDiagonal() * expected).array() + 0.5);
  CHECK(distance(Model(phi, {}, inference, report).transform(counts, {}, SmoothTheta{0.5}), smoothed) < 1e-12);
}

TEST_CASE("with one topic a document, zeros in Phi and long documents leave a distribution", "[model]") {
  const Dense phi{{1, 0}, {0, 1}, {0, 0}};
  const Dense counts{{0, 0, 0}, {0, 0, 5}, {1, 1, 0}, {2, 1, 0}, {1e6, 1e9, 3}};
  const Model<> model(phi, {}, {.one_topic = true}, {.topic_shares = {0.25, 0.75}});
  TransformReport report;
  const Dense expected{{0.25, 0.75}, {0.25, 0.75}, {0.25, 0.75}, {1, 0}, {0, 1}};
  CHECK(distance(model.transform(counts, {.report = &report}), expected) < 1e-5);
  CHECK(report.empty_documents == 2);
  CHECK(distance(model.transform(counts, {.report = &report}, SparseTheta{2}), expected) < 1e-5);
  CHECK(report.emptied_documents == 1);
  CHECK_THROWS_WITH(model.with_inference({.one_topic = true, .token = 0}), says("inference.token"));
}

TEST_CASE("words are matched by spelling where there is one", "[model]") {
  const Model model(by_columns(random_matrix(3, 2, 1)), Vocabulary({"a", "b", "c"}));
  TransformReport report;
  const Corpus corpus(Dense{{1, 7, 2}}, Vocabulary({"c", "new", "a"}));
  CHECK(model.transform(corpus, {.report = &report}) == model.transform(Dense{{2, 0, 1}}));
  CHECK(report.unknown_tokens == 7);
  CHECK_THROWS_WITH(model.transform(Dense::Ones(1, 5)), says("5 words") && says("model has 3"));
}

TEST_CASE("an inferencer checks the document and the buffer", "[model]") {
  Inferencer<> inferencer = Model<>(Dense::Ones(3, 2)).inferencer();
  std::vector<float> theta(2);
  const auto infer = [&](std::vector<WordId> words, std::vector<float> counts) {
    return inferencer.infer({words, counts}, theta);
  };
  CHECK_THROWS_WITH(infer({3}, {1}), says("from 0 to 2, got 3"));
  CHECK_THROWS_WITH(infer({1}, {-1}), says("count of word 1"));
  CHECK_THROWS_WITH(infer({1, 2}, {1}), says("2 words but 1 counts"));
  CHECK(infer({}, {}) == Evidence::none);
  theta.resize(3);
  CHECK_THROWS_WITH(infer({1}, {1}), says("3 entries"));
}

TEST_CASE("a transform names the rows that had no known word, across blocks", "[model]") {
  Dense counts = Dense::Ones(100, 3);
  const std::vector<Index> empty{0, 33, 99};
  counts(empty, Eigen::seqN(0, 2)).setZero();
  const Model<double> model(random_matrix(2, 2, 1), Vocabulary({"a", "b"}));
  const Corpus<double> corpus(Counts<double>(counts), Vocabulary({"a", "b", "c"}));
  struct Twice {
    void for_each_block(const std::function<void(const Corpus<double>&)>& visit) const {
      visit(block);
      visit(block);
    }
    Corpus<double> block;
  };
  TransformReport report;
  static_cast<void>(model.transform(corpus, {.report = &report}));
  CHECK(report.empty_rows == empty);
  model.transform(Twice{corpus}, [](const auto&, const auto&) {}, {.report = &report});
  CHECK(report.empty_rows == std::vector<Index>{0, 33, 99, 100, 133, 199});
}

TEST_CASE("copies with other settings share Phi, and an edit leaves it alone", "[model]") {
  const Model<> model = edit(Model<>(random_matrix(9, 4, 1)), {.drops = {1}}).model;
  const Matrix<> before = whole_of(model).phi();
  const Model<> copy = model.with_inference({.steps = 3}).with_names({"a", "b", "c"});
  CHECK(&copy.phi() == &model.phi());
  CHECK(whole_of(copy).inference().steps == 3);
  CHECK(model.inference().steps == 50);
  CHECK(edit(copy, {.merges = {{0, 1}}}).model.topics() == 2);
  CHECK(whole_of(model).phi() == before);
}

}  // namespace kedge::test
