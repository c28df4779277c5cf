#include "kedge/regularizers/regularizers.hpp"

#include "kedge/corpus/synthetic.hpp"
#include "kedge/regularizers/coherence.hpp"
#include "kedge/regularizers/decorrelation.hpp"
#include "kedge/regularizers/document_graph.hpp"
#include "kedge/regularizers/on_topics.hpp"
#include "kedge/regularizers/prior.hpp"
#include "kedge/regularizers/relative.hpp"
#include "kedge/regularizers/scheduled.hpp"
#include "kedge/regularizers/topic_selection.hpp"
#include "kedge/regularizers/word_graph.hpp"
#include "kedge/scores/matching.hpp"
#include "support/phi_term.hpp"
#include "support/states.hpp"

namespace kedge::test {
namespace {

using List = Regularizers<double>;

Graph random_graph(Index nodes) {
  const Dense half = random_counts(nodes, nodes, 5);
  return Graph(half + half.transpose());
}

/// Adds all that it is shown of topic 1 to every topic, and divides by that topic's zeros.
struct SpyOnTopicOne {
  static void add_phi_term(PhiBlock<double>& block) {
    block.term +=
        block.phi.col(1).sum() + block.counts.col(1).sum() + block.all_phi.col(1).sum() + block.topic_counts[1];
    block.term += block.counts / block.counts;
  }
  static void add_theta_term(ThetaRow<double>& row) {
    row.term += row.theta[1] + row.counts[1] + row.topic_counts[1] + row.counts / row.counts;
  }
};

/// A point of 7 words, 6 documents and 3 topics at which EM's counts n_td are n_d theta_td.
struct Point {
  using Padded = detail::PaddedMatrix<double>;

  [[nodiscard]] double value(const List& list, const Dense& at_phi, const Dense& at_theta) const {
    const Padded padded_phi(at_phi);
    const Padded padded_theta(at_theta);
    return list.value({padded_phi.view(), padded_theta.view(), lengths, pass});
  }

  [[nodiscard]] Dense phi_term(const auto& list) const {
    return phi_term_of(list, {phi, phi, topic_counts, pass, vocabulary});
  }

  [[nodiscard]] Dense theta_term(const List& list) const {
    const Padded point(theta);
    const Padded counts(n_td);
    const Padded totals(topic_counts);
    Padded term(Dense::Ones(6, 3));
    for (Index d = 0; d < 6; ++d) {
      ThetaRow<double> row{term.row(d), point.row(d), counts.row(d), point.view(), totals.row(0), d, pass, 1};
      list.add_theta_term(row);
    }
    return term.view() - 1;
  }

  int pass = 2;
  Vocabulary vocabulary{};
  std::vector<double> lengths{5, 1, 9, 4, 2, 7};
  Dense phi = by_columns(random_matrix(7, 3, 1));
  Dense theta = by_rows(random_matrix(6, 3, 2));
  Dense n_td = Eigen::Map<const Eigen::VectorXd>(lengths.data(), 6).asDiagonal() * theta;
  Dense topic_counts = n_td.colwise().sum();
};

void check_terms_are_derivatives(const List& list) {
  list.check({7, 3, 6});
  const Point at;
  CHECK(at.phi_term(list).cwiseAbs().sum() + at.theta_term(list).cwiseAbs().sum() > 0.01);
  CHECK(distance(at.phi_term(list),
                 scaled_gradient(at.phi, [&](const Dense& x) { return at.value(list, x, at.theta); })) < 1e-7);
  CHECK(distance(at.theta_term(list),
                 scaled_gradient(at.theta, [&](const Dense& x) { return at.value(list, at.phi, x); })) < 1e-7);
}

}  // namespace

TEST_CASE("each regularizer's term is x dR/dx of its value, inside adaptors too", "[regularizers]") {
  const std::vector<double> by_word{1, 0, 2, 3, 0.5, 1, 4};
  const std::vector<double> by_topic{2, 0, 0.5};
  const std::vector<List> lists{List().add(SmoothPhi{.tau = 0.5}),
                                List().add(SmoothPhi{.tau = 0.5, .word_weights = by_word}),
                                List().add(SparsePhi{.tau = 2, .word_weights = by_word, .topic_weights = by_topic}),
                                List().add(SmoothTheta{.tau = 0.3, .topic_weights = by_topic}),
                                List().add(SparseTheta{.tau = 0.3}),
                                List().add(Decorrelation{.tau = 20}),
                                List().add(Coherence{.tau = 20, .graph = random_graph(7)}),
                                List().add(DocumentGraph{.tau = 3, .graph = random_graph(6)}),
                                List().add(TopicSelection{.tau = 0.4})};
  List all;
  for (const List& list : lists) {
    check_terms_are_derivatives(list);
    check_terms_are_derivatives(List().add(OnTopics(list, {0, 2})));
    check_terms_are_derivatives(List().add(Scheduled(OnTopics(list, {2, 0}), {9, 0.25, 7})));
    all.add(list);
  }
  check_terms_are_derivatives(all);
}

TEST_CASE("values follow their formulas, and leave out zeros", "[regularizers]") {
  const Dense phi{{0.5, 1}, {0.5, 0}};
  const auto value = [&](const auto& regularizer) { return Point().value(List().add(regularizer), phi, phi); };
  const Graph edge(Dense{{0, 3}, {3, 0}});
  CHECK_THAT(value(SparsePhi{.tau = 2, .word_weights = {1, 3}, .topic_weights = {5, 7}}),
             WithinRel(-2 * 5 * (1 + 3) * std::log(0.5), 1e-14));
  CHECK_THAT(value(Decorrelation{.tau = 6}), WithinRel(-6 * 0.5, 1e-14));
  CHECK_THAT(value(Coherence{.tau = 8, .graph = edge}), WithinRel(-2.0 * 2 * 3, 1e-14));
  CHECK_THAT(value(DocumentGraph{.tau = 8, .graph = edge}), WithinRel(-2.0 * 2 * 3, 1e-14));
}

TEST_CASE("a schedule scales each pass, and OnTopics hides the other topics", "[regularizers]") {
  CHECK(ramp(3, 6) == std::vector{0.0, 0.0, 0.25, 0.5, 0.75, 1.0});
  const List scheduled = List().add(Scheduled(SmoothPhi{8}, ramp(3, 6))).add(Scheduled(SparseTheta{4}, {1, 0.5}));
  const auto [pass, phi_term, theta_term] = GENERATE(table<int, double, double>({{1, 0, -4}, {4, 4, -2}, {99, 8, -2}}));
  CHECK(Point{.pass = pass}.phi_term(scheduled) == Dense::Constant(7, 3, phi_term));
  CHECK(Point{.pass = pass}.theta_term(scheduled) == Dense::Constant(6, 3, theta_term));

  const Point at;
  const Dense term = at.phi_term(List().add(OnTopics(Decorrelation{5}, {0, 2})));
  CHECK(term.col(1).isZero(0));
  CHECK(distance(term.col(0), -5 * at.phi.col(0).cwiseProduct(at.phi.col(2))) < 1e-15);

  const List spy = List().add(OnTopics(SpyOnTopicOne{}, {0, 2}));
  CHECK(at.phi_term(spy) == Eigen::RowVector3d(1, 0, 1).replicate(7, 1));
  CHECK(at.theta_term(spy) == Eigen::RowVector3d(1, 0, 1).replicate(6, 1));
}

TEST_CASE("a relative term has the size that was asked for, whatever the inner strength", "[regularizers]") {
  const Point at;
  const Decorrelation inner{GENERATE(1e-3, 1e6)};
  const auto sizes = [&](const auto& regularizer) -> Dense {
    return at.phi_term(List().add(regularizer)).cwiseAbs().colwise().sum();
  };
  const Dense whole = sizes(Relative(inner, {.tau = 0.1}));
  CHECK_THAT(whole.sum(), WithinRel(2.8, 1e-12));
  CHECK(distance(by_rows(whole), by_rows(sizes(Decorrelation{1}))) < 1e-12);
  CHECK(distance(sizes(Relative(inner, {.tau = 0.1, .gamma = 1})), 0.1 * at.topic_counts) < 1e-12);
  CHECK_THAT(sizes(Scheduled(OnTopics(Relative(inner, {.tau = 0.1}), {0, 1}), {0.5})).sum(), WithinRel(1.4, 1e-12));
  CHECK(sizes(Relative(Decorrelation{0}, {.tau = 0.1})).isZero(0));
}

TEST_CASE("an adaptor over a list adapts each member, which keeps its name and roles", "[regularizers]") {
  const Dense counts = random_counts(10, 12, 1);
  const List list = List().add(SmoothTheta{0.5}).add(DocumentGraph{2, random_graph(10)}).add(Decorrelation{9});
  const auto trained = [&](const auto& regularizer) {
    Artm em(counts, random_state(counts, 2, 1), {.m_step = MStep::gradient}, regularizer, SparsePhi{0.1});
    em.run(3);
    return em.model();
  };
  const Model<double> bare = trained(list);
  for (const auto& model : {trained(Scheduled(list, {1.0})), trained(OnTopics(Scheduled(list, {1.0}), {0, 1}))}) {
    CHECK(distance(model.phi(), bare.phi()) < 1e-14);
    CHECK(model.inference().prior == std::vector{0.5, 0.5});
  }
  CHECK(detail::RegularizersAccess<double>::names(List().add(Scheduled(list, {1.0}))) ==
        std::vector<std::string>{"SmoothTheta", "DocumentGraph", "Decorrelation"});
  CHECK_THROWS_WITH(trained(Relative(List().add(SparsePhi{1}).add(Decorrelation{1}), {.tau = 0.1})),
                    says("relative strength"));
}

TEST_CASE("Relative sizes each member of a list by itself", "[regularizers]") {
  const Point at;
  const auto relative = [](const auto& inner) { return Relative(inner, {.tau = 0.1}); };
  const Dense each = at.phi_term(List().add(relative(Decorrelation{1})).add(relative(SparsePhi{1})));
  const auto both = relative(List().add(Decorrelation{1}).add(SparsePhi{1}));
  CHECK(at.phi_term(List().add(both)) == each);
  CHECK(at.phi_term(both) == each);
}

TEST_CASE("a schedule acts inside Relative as it does outside", "[regularizers]") {
  const Point at{.pass = GENERATE(1, 2, 3, 9)};
  const auto relative = [](const auto& inner) { return Relative(inner, {.tau = 0.1}); };
  const Dense outside = at.phi_term(Scheduled(relative(OnTopics(Decorrelation{1}, {0, 1})), {0, 0.01, 0.03}));
  const auto scheduled = Scheduled(Scheduled(Decorrelation{1}, {0, 0.1}), {5, 0.1, 0.3});
  CHECK(distance(at.phi_term(relative(OnTopics(scheduled, {0, 1}))), outside) < 1e-15);
  CHECK(distance(at.phi_term(relative(OnTopics(List().add(scheduled), {0, 1}))), outside) < 1e-15);
}

TEST_CASE("training is not settled before a schedule ends, and the model keeps its last prior", "[regularizers]") {
  const Dense counts = random_counts(10, 12, 1);
  Artm em(counts, random_state(counts, 2, 1), {.tolerance = 0.5},
          Scheduled(OnTopics(SmoothTheta{2}, {1}), ramp(30, 40)));
  CHECK(em.run(100) == StopReason::converged);
  CHECK(em.history().size() > 42);
  CHECK(em.model().inference().prior == std::vector{0.0, 2.0});
}

TEST_CASE("topic selection drops the topics that are too many, for good", "[regularizers]") {
  const auto counts = sample_corpus(plant_topics({.words = 200, .topics = 4}), {.documents = 600}).counts;
  Artm em(counts, random_phi(200, 12), {.inner_steps = 2}, Scheduled(TopicSelection{0.5}, ramp(20, 40)),
          SmoothPhi{0.01});
  em.run(200);
  const Model<> model = em.model();
  CHECK(std::ranges::count(model.report().topic_shares, 0.0) == 8);
  CHECK((model.transform(counts).colwise().sum().array() == 0).count() == 8);
  const Model<> kept = model.without_unused_topics();
  CHECK(match_topics(kept.phi(), plant_topics({.words = 200, .topics = 4})).mean_error < 0.1);
  CHECK(kept.inference().prior == std::vector(4, 0.0));
}

TEST_CASE("the graph regularizers bring neighbours together", "[regularizers]") {
  const Dense counts = 10 * random_counts(12, 14, 1).array() + 1;
  const auto unit_value = [&](auto regularizer, double tau) {
    const auto unit = regularizer;
    regularizer.tau = tau;
    Artm em(counts, random_state(counts, 3, 1), {}, regularizer);
    em.run(50);
    return Artm(counts, em.state(), {}, unit).regularization();
  };
  CHECK(unit_value(Coherence{1, random_graph(14)}, 50) > 0.7 * unit_value(Coherence{1, random_graph(14)}, 0));
  CHECK(unit_value(DocumentGraph{1, random_graph(12)}, 5) > 0.7 * unit_value(DocumentGraph{1, random_graph(12)}, 0));
}

TEST_CASE("the word graph joins each word to its closest by NPMI", "[regularizers]") {
  const Dense present = random_counts(80, 25, 1).cwiseMin(1);
  const Dense both = present.transpose().lazyProduct(present);
  Dense expected = Dense::Zero(25, 25);
  for (Index w = 0; w < 25; ++w) {
    Eigen::ArrayXd npmi =
        (both.col(w).array() * 80 / (both(w, w) * both.diagonal().array())).log() / (80 / both.col(w).array()).log();
    npmi = (both.col(w).array() >= 9).select(npmi, 0);
    npmi[w] = 0;
    for (int kept = 0; kept < 3 && npmi.maxCoeff() > 0; ++kept) {
      const Index other = std::ranges::max_element(npmi) - npmi.begin();
      expected(w, other) = expected(other, w) = std::exchange(npmi[other], 0);
    }
  }
  CHECK(expected.count() > 50);
  CHECK(distance(word_graph(present * 3, {.neighbours = 3, .min_documents = 9}).to_sparse().toDense(), expected) <
        1e-14);
}

TEST_CASE("bad weights, strengths and graphs are named", "[regularizers]") {
  CHECK_THROWS_WITH((SmoothPhi{.tau = 1, .word_weights = {1, 2}}.check({3, 2})),
                    says("SmoothPhi.word_weights") && says("3 entries, got 2"));
  CHECK_THROWS_WITH((SparseTheta{.tau = 1, .topic_weights = {1, -2}}.check({3, 2})), says("SparseTheta.topic_weights"));
  CHECK_THROWS_WITH(Decorrelation{}.check({3, 2}), says("Decorrelation.tau must be given"));
  CHECK_THROWS_WITH((Coherence{1, random_graph(4)}.check({3, 2})), says("3 words, got 4"));
  CHECK_THROWS_WITH((DocumentGraph{1, random_graph(4)}.check({7, 3, 6})), says("6 documents, got 4"));
  CHECK_THROWS_WITH(Graph(Dense{{0, 1}, {0, 0}}), says("symmetric"));
  CHECK_THROWS_WITH(Graph(Dense{{0, -1}, {-1, 0}}), says("graph's weights"));
  CHECK_THROWS_WITH(OnTopics(SmoothPhi{1}, {2}).check({3, 2}), says("from 0 to 1, got 2"));
  CHECK_THROWS_WITH(Scheduled(SmoothPhi{-1}, {1}).check({3, 2}), says("SmoothPhi.tau"));
  CHECK_THROWS_WITH(Relative(List().add(SmoothTheta{1}), {.tau = 1}), says("Theta"));
}

}  // namespace kedge::test
