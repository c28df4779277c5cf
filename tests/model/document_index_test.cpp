#include "kedge/model/document_index.hpp"

#include "kedge/corpus/synthetic.hpp"
#include "kedge/fit.hpp"
#include "support/testing.hpp"

namespace kedge::test {

TEST_CASE("an index ranks by what the words add to the prior", "[model]") {
  const Index topics = GENERATE(3, 21);
  const Dense prior = random_matrix(1, topics, 2);
  const Model<double> model(random_matrix(30, topics, 1), {}, {.prior = {prior.data(), prior.data() + topics}});
  const Dense theta = by_rows(random_matrix(200, topics, 3).array().pow(4));
  Dense roots(theta.rows(), topics);
  for (Index d = 0; d < theta.rows(); ++d) {
    roots.row(d) = (theta.row(d) - theta.row(d).cwiseQuotient(prior).minCoeff() * prior).cwiseMax(0).cwiseSqrt();
  }
  Eigen::VectorXd expected = roots * roots.row(7).transpose();

  const DocumentIndex index(model, theta);
  CHECK(index.documents() == 200);
  CHECK(std::ranges::count(index.nearest(theta.row(7), 200), 7, &Neighbour::document) == 1);
  expected[7] = 0;
  const std::vector<Neighbour> found = index.nearest_to_document(7, 12);
  REQUIRE(found.size() == 12);
  for (const Neighbour& each : found) {
    CHECK_THAT(each.similarity, WithinAbs(expected.maxCoeff(), 3e-4));
    CHECK_THAT(each.similarity, WithinAbs(std::exchange(expected[each.document], 0), 3e-4));
  }

  CHECK(index.nearest(theta.row(7), 0).empty());
  CHECK_THROWS_WITH(index.nearest(theta), says("one row"));
  CHECK_THROWS_WITH(index.nearest(-theta.row(0)), says("at least 0"));
  CHECK_THROWS_WITH(index.nearest_to_document(200), says("has 200 documents"));
  CHECK_THROWS_WITH(DocumentIndex(model, Dense(theta.leftCols(2))), says("a column for each"));
}

TEST_CASE("a query of one word finds long documents of its topic, and not other short ones", "[model]") {
  constexpr Index topics = 40;
  const Dense phi = plant_topics({.words = 400, .topics = topics});
  const Model<> model(phi, {}, {.prior = std::vector(topics, 0.2)});
  const Sample<> sample = sample_corpus(phi, {.documents = 600, .alpha = 0.02});
  // Word t is the anchor of topic t. The last row is an empty document.
  const Matrix<> short_ones = model.transform(Matrix<>(Matrix<>::Identity(topics + 1, 400)).topRows(topics));
  Matrix<> theta(600 + topics + 1, topics);
  theta << model.transform(sample.counts), short_ones, model.transform(Matrix<>::Zero(1, 400));

  const DocumentIndex index(model, theta);
  for (Index t = 0; t < topics; ++t) {
    for (const Neighbour& each : index.nearest(short_ones.row(t), 3)) {
      REQUIRE(each.document < 600);
      CHECK(sample.theta(each.document, t) > 0.3);
      CHECK(each.similarity < 0.4);
    }
  }
  CHECK(index.nearest_to_document(600 + topics).empty());
}

TEST_CASE("with one topic a document, the similarity is the chance of the same topic", "[model]") {
  const Model<double> model(random_matrix(5, 3, 1), {}, {.one_topic = true});
  const Dense theta{{0.6, 0.4, 0}, {0.6, 0.4, 0}, {1, 0, 0}};
  const std::vector<Neighbour> found = DocumentIndex(model, theta).nearest_to_document(0);
  REQUIRE(found.size() == 2);
  CHECK(found[0].document == 2);
  CHECK_THAT(found[0].similarity, WithinAbs(0.6, 1e-3));
  CHECK_THAT(found[1].similarity, WithinAbs(0.52, 1e-3));
}

TEST_CASE("covariates make no documents near", "[model]") {
  Dense counts = sample_corpus<double>(plant_topics({.words = 50, .topics = 3}), {.documents = 60}).counts.to_sparse();
  counts.row(0).setZero();
  std::vector<std::string> groups(60, "a");
  std::fill_n(groups.begin(), 20, "b");
  const Corpus<> corpus(Counts<>(counts), {}, {.metadata = {{"group", groups}}});
  const Model<> model = fit(corpus, {.topics = 3, .covariates = {"group"}});
  const DocumentIndex index(model, corpus);
  CHECK(index.nearest_to_document(0).empty());
  CHECK(index.nearest_to_document(1).size() == 10);
  CHECK_THROWS_WITH(DocumentIndex(model, model.transform(corpus)), says("index the corpus"));
}

}  // namespace kedge::test
