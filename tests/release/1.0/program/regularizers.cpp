#include <numbers>

#include "support.hpp"

namespace release_1_0 {
namespace {

template <class Scalar>
kedge::BlockView<Scalar> rows_at(Scalar* data, Index rows) {
  return {data, rows, 2, Eigen::OuterStride<>(2)};
}

/// Two words, two documents and two topics, in the middle of pass 3.
struct Scene {
  Floats phi = floats({{0.75, 0.5}, {0.25, 0.5}});
  Floats theta = floats({{0.5, 0.5}, {0.25, 0.75}});
  Floats counts = floats({{1, 3}, {1, 3}});
  Floats topic_counts = floats({{2, 6}});
  Numbers lengths{4, 4};
  kedge::Vocabulary vocabulary{{"rope", "sea"}, {"text", "tag"}};

  template <class R>
  [[nodiscard]] Floats phi_term(const R& regularizer) const {
    regularizer.check({2, 2, 2, vocabulary});
    Floats term = Floats::Zero(2, 2);
    kedge::PhiBlock<> whole{.term = rows_at(term.data(), 2),
                            .phi = rows_at(phi.data(), 2),
                            .counts = rows_at(counts.data(), 2),
                            .all_phi = rows_at(phi.data(), 2),
                            .topic_counts = {topic_counts.data(), 2},
                            .first_word = 0,
                            .pass = 3,
                            .vocabulary = vocabulary};
    if constexpr (requires { regularizer.add_phi_term(whole); }) {
      regularizer.add_phi_term(whole);
    } else {
      const auto add = regularizer.prepare_phi_term(whole);
      term.setZero();
      add(whole);
    }
    return term;
  }

  /// Of document 1.
  template <class R>
  [[nodiscard]] Floats theta_term(const R& regularizer) const {
    regularizer.check({2, 2, 2, vocabulary});
    Floats term = Floats::Zero(1, 2);
    kedge::ThetaRow<> row{.term = {term.data(), 2},
                          .theta = {&theta(1, 0), 2},
                          .counts = {&counts(1, 0), 2},
                          .all_theta = rows_at(theta.data(), 2),
                          .topic_counts = {topic_counts.data(), 2},
                          .document = 1,
                          .pass = 3,
                          .step = 1};
    regularizer.add_theta_term(row);
    return term;
  }

  [[nodiscard]] kedge::Snapshot<> snapshot() const {
    return {.phi = rows_at(phi.data(), 2),
            .theta = rows_at(theta.data(), 2),
            .lengths = lengths,
            .pass = 3,
            .vocabulary = vocabulary};
  }
};

/// A user's regularizer with every member but `prepare_phi_term`. It smooths both matrices.
struct Lift {
  static constexpr std::string_view name = "Lift";
  static constexpr bool is_prior = true;

  template <kedge::Real Scalar>
  void add_phi_term(kedge::PhiBlock<Scalar>& block) const {
    block.term += static_cast<typename kedge::PhiBlock<Scalar>::Scalar>(tau);
  }
  template <kedge::Real Scalar>
  void add_theta_term(kedge::ThetaRow<Scalar>& row) const {
    row.term += static_cast<typename kedge::ThetaRow<Scalar>::Scalar>(tau);
  }
  template <kedge::Real Scalar>
  [[nodiscard]] double value(const kedge::Snapshot<Scalar>& model) const {
    return tau * static_cast<double>(model.shape().documents);
  }
  void check(const kedge::ModelShape& shape) const {
    if (shape.topics > most_topics) {
      throw kedge::Error("too many topics");
    }
  }

  double tau = 0;
  Index most_topics = 3;
};

/// A user's regularizer that sees all words first. It adds the mean of topic 0's counts to every entry.
struct Level {
  [[nodiscard]] auto prepare_phi_term(kedge::PhiBlock<float>& whole) const {
    const float mean = share * whole.topic_counts[0] / static_cast<float>(whole.counts.rows());
    return [mean](kedge::PhiBlock<float>& block) { block.term += mean; };
  }

  float share = 1;
};

/// A user's regularizer that throws unless it is shown what was promised, in the first pass of `Artm`. Its members take
/// const views, whose `term` is writable all the same.
struct Witness {
  void add_phi_term(const kedge::PhiBlock<float>& block) const {
    const Index word = block.first_word;
    expect(block.pass == 1 && block.vocabulary.label(1) == "tide" && holds(block.topic_counts, {{10, 6}}));
    expect(holds(block.all_phi, {{0.75, 0.25}, {0.25, 0.75}}) && block.phi(0, 0) == block.all_phi(word, 0));
    expect(is_near(block.counts(0, 0), word == 0 ? 9 : 1) && block.term.rows() == block.phi.rows());
    block.term += 0;
  }
  void add_theta_term(const kedge::ThetaRow<float>& row) const {
    expect(row.pass == 1 && row.step == 1 && row.topic_counts.size() == 2 && row.all_theta.rows() == 2);
    expect(holds(row.theta, {{0.5, 0.5}}) && is_near(row.counts[0], row.document == 0 ? 6 : 4));
    row.term += 0;
  }
  void expect(bool is_so) const {
    if (!is_so) {
      throw kedge::Error(name);
    }
  }

  std::string name = "Witness";
};

/// A user's adaptor, which builds the views by position. It runs its regularizer one pass late.
template <class R>
struct Delayed {
  void add_phi_term(kedge::PhiBlock<float>& block) const {
    kedge::PhiBlock<float> earlier{block.term,         block.phi,        block.counts,   block.all_phi,
                                   block.topic_counts, block.first_word, block.pass - 1, block.vocabulary};
    inner.add_phi_term(earlier);
  }
  void add_theta_term(kedge::ThetaRow<float>& row) const {
    kedge::ThetaRow<float> earlier{row.term,         row.theta,    row.counts,   row.all_theta,
                                   row.topic_counts, row.document, row.pass - 1, row.step};
    inner.add_theta_term(earlier);
  }
  [[nodiscard]] double value(const kedge::Snapshot<float>& model) const {
    return inner.value(kedge::Snapshot<float>{model.phi, model.theta, model.lengths, model.pass - 1, model.vocabulary});
  }
  void check(const kedge::ModelShape& /*shape*/) const {}

  R inner;
};

/// Gives back the last fields of each view, where a field that was inserted would show.
struct Echo {
  static void add_phi_term(kedge::PhiBlock<float>& block) {
    block.term += static_cast<float>(10 * Index{block.pass} + block.vocabulary.size());
  }
  static void add_theta_term(kedge::ThetaRow<float>& row) {
    row.term += static_cast<float>(100 * row.document + 10 * Index{row.pass} + row.step);
  }
  static double value(const kedge::Snapshot<float>& model) {
    return static_cast<double>(10 * Index{model.pass} + model.vocabulary.size());
  }
};

/// A user's adaptor may call this member, so `prepare_phi_term` cannot take its place.
template <class R>
concept AddsPhiTerm =
    requires(const R& regularizer, kedge::PhiBlock<double>& block) { regularizer.add_phi_term(block); };

template <class Block, class Row, class Snapshot>
constexpr bool views_keep_their_types() {
  using Scalar = typename Snapshot::Scalar;
  using Reading = kedge::BlockView<const Scalar>;
  using ReadingRow = kedge::RowView<const Scalar>;
  return std::same_as<void(decltype(Block::term), decltype(Block::phi), decltype(Block::counts),
                           decltype(Block::all_phi), decltype(Block::topic_counts), decltype(Block::first_word),
                           decltype(Block::pass), decltype(Block::vocabulary)),
                      void(kedge::BlockView<Scalar>, Reading, Reading, Reading, ReadingRow, Index, int,
                           const kedge::Vocabulary&)> &&
         std::same_as<void(decltype(Row::term), decltype(Row::theta), decltype(Row::counts), decltype(Row::all_theta),
                           decltype(Row::topic_counts), decltype(Row::document), decltype(Row::pass),
                           decltype(Row::step)),
                      void(kedge::RowView<Scalar>, ReadingRow, ReadingRow, Reading, ReadingRow, Index, int, int)> &&
         std::same_as<void(decltype(Snapshot::phi), decltype(Snapshot::theta), decltype(Snapshot::lengths),
                           decltype(Snapshot::pass), decltype(Snapshot::vocabulary)),
                      void(Reading, Reading, std::span<const double>, int, kedge::Vocabulary)>;
}

}  // namespace

static_assert(views_keep_their_types<kedge::PhiBlock<>, kedge::ThetaRow<>, kedge::Snapshot<>>());
static_assert(views_keep_their_types<kedge::PhiBlock<double>, kedge::ThetaRow<double>, kedge::Snapshot<double>>());
static_assert(kedge::PhiRegularizer<Lift, double> && kedge::ThetaRegularizer<Lift, double> && kedge::Regularizer<Lift>);
static_assert(kedge::PhiRegularizer<Level> && !kedge::ThetaRegularizer<Level> && !kedge::Regularizer<Level, double>);

TEST_CASE("1.0: a user's regularizers see the views that they were promised", "[1.0]") {
  const kedge::Corpus corpus(floats({{8, 0}, {4, 4}}), kedge::Vocabulary(Strings{"rope", "tide"}));
  const Floats start = floats({{0.75, 0.25}, {0.25, 0.75}});
  kedge::Artm em(corpus, start, {.inner_steps = 1}, Witness{}, Level{});
  em.run(1);
  CHECK(holds(em.phi(), {{0.7, 0.5}, {0.3, 0.5}}));

  kedge::Artm lifted(corpus, start, {.inner_steps = 1}, Delayed<Lift>{{.tau = 1}});
  lifted.run(1);
  CHECK(holds(lifted.phi(), {{10.0 / 12, 0.5}, {2.0 / 12, 0.5}}));
  CHECK(holds(lifted.theta(), {{0.7, 0.3}, {0.5, 0.5}}));
  CHECK(lifted.regularization() == 2);

  CHECK(lists(kedge::fit(three_themes(), {.topics = 2}, Lift{.tau = 0.25}).inference().prior, {0.25, 0.25}));
  CHECK_THROWS_AS(kedge::fit(three_themes(), {.topics = 4}, Lift{}), kedge::Error);
}

TEST_CASE("1.0: a user's adaptor builds views of its own", "[1.0]") {
  const Scene scene;
  const Delayed<Echo> echo{};
  CHECK(holds(scene.phi_term(echo), {{22, 22}, {22, 22}}));
  CHECK(holds(scene.theta_term(echo), {{121, 121}}));
  CHECK(echo.value(scene.snapshot()) == 22);
}

static_assert(kedge::SmoothPhi::name == "SmoothPhi" && kedge::SparsePhi::name == "SparsePhi" &&
              kedge::SmoothTheta::name == "SmoothTheta" && kedge::SparseTheta::name == "SparseTheta" &&
              kedge::Decorrelation::name == "Decorrelation" && kedge::Coherence::name == "Coherence" &&
              kedge::DocumentGraph::name == "DocumentGraph" && kedge::TopicSelection::name == "TopicSelection");
static_assert(kedge::SmoothPhi::is_prior && kedge::SparsePhi::is_prior && kedge::SmoothTheta::is_prior &&
              kedge::SparseTheta::is_prior && kedge::TopicSelection::is_prior);
static_assert(AddsPhiTerm<kedge::SmoothPhi> && AddsPhiTerm<kedge::SparsePhi> && AddsPhiTerm<kedge::Decorrelation> &&
              AddsPhiTerm<kedge::Coherence>);
static_assert(kedge::Regularizer<kedge::Regularizers<double>, double> &&
              kedge::Regularizer<kedge::Scheduled<kedge::Regularizers<>>> &&
              kedge::PhiRegularizer<kedge::OnModality<kedge::Relative<kedge::Coherence>>, double> &&
              kedge::ThetaRegularizer<kedge::OnTopics<kedge::DocumentGraph>, double>);

TEST_CASE("1.0: the built-in regularizers have their terms and values", "[1.0]") {
  const Scene scene;
  const kedge::Snapshot<> model = scene.snapshot();
  const kedge::SmoothPhi smooth{.tau = 2, .word_weights = {1, 3}, .topic_weights = {0, 1}};
  CHECK(holds(scene.phi_term(smooth), {{0, 2}, {0, 6}}));
  CHECK(is_near(smooth.value(model), -8 * std::numbers::ln2));
  CHECK(holds(scene.phi_term(kedge::SparsePhi{.tau = 2}), {{-2, -2}, {-2, -2}}));
  const kedge::SparseTheta sparse{.tau = 2, .topic_weights = {1, 0}};
  CHECK(holds(scene.theta_term(sparse), {{-2, 0}}));
  CHECK(is_near(sparse.value(model), 6 * std::numbers::ln2));
  CHECK(holds(scene.theta_term(kedge::SmoothTheta{.tau = 2}), {{2, 2}}));

  const kedge::Decorrelation apart{.tau = 8};
  CHECK(holds(scene.phi_term(apart), {{-3, -3}, {-1, -1}}));
  CHECK(is_near(apart.value(model), -4));
  const kedge::TopicSelection selection{.tau = 0.5};
  CHECK(holds(scene.theta_term(selection), {{-1, -1}}));
  CHECK(is_near(selection.value(model), -2 * std::log(15)));

  const kedge::Graph pair(floats({{0, 2}, {2, 0}}));
  const kedge::Coherence coherence{.tau = 4, .graph = pair};
  CHECK(holds(scene.phi_term(coherence), {{-3, 0}, {1, 0}}));
  CHECK(is_near(coherence.value(model), -1));
  const kedge::DocumentGraph links{.tau = 4, .graph = pair};
  CHECK(holds(scene.theta_term(links), {{0.5, -1.5}}));
  CHECK(is_near(links.value(model), -0.5));
}

TEST_CASE("1.0: adaptors and lists scale, limit and add terms", "[1.0]") {
  const Scene scene;
  const kedge::Snapshot<> model = scene.snapshot();
  const Lift lift{.tau = 2};
  CHECK(kedge::ramp(2, 3) == Numbers{0, 0.5, 1});
  const kedge::Scheduled scheduled(lift, {0, 1, 0.5, 1});
  CHECK(holds(scene.phi_term(scheduled), {{1, 1}, {1, 1}}));
  CHECK(holds(scene.theta_term(scheduled), {{1, 1}}));
  CHECK(scheduled.value(model) == 2);
  CHECK(std::string(scheduled.name) == "Lift");

  const kedge::OnTopics second(lift, {1});
  CHECK(holds(scene.phi_term(second), {{0, 2}, {0, 2}}));
  CHECK(holds(scene.theta_term(second), {{0, 2}}));
  CHECK(second.value(model) == 4);
  const kedge::OnModality tags(kedge::Decorrelation{.tau = 8}, "tag");
  CHECK(holds(scene.phi_term(tags), {{0, 0}, {-1, -1}}));
  CHECK(is_near(tags.value(model), -1));
  const kedge::Decorrelation apart{.tau = 1};
  CHECK(holds(scene.phi_term(kedge::Relative(apart, {.tau = 1, .gamma = 0})), {{-3, -3}, {-1, -1}}));
  CHECK(holds(scene.phi_term(kedge::Relative(apart, {.tau = 1, .gamma = 1})), {{-1.5, -4.5}, {-0.5, -1.5}}));

  kedge::Regularizers<> list;
  list.add(lift).add(kedge::Regularizers<float>().add(kedge::Decorrelation{.tau = 8}));
  CHECK(holds(scene.phi_term(list), {{-1, -1}, {1, 1}}));
  CHECK(holds(scene.theta_term(list), {{2, 2}}));
  CHECK(is_near(list.value(model), 0));
  CHECK(finds_themes(kedge::fit(three_themes(), {.topics = 3}, list, scheduled).phi()));
}

TEST_CASE("1.0: a word graph joins words that occur together", "[1.0]") {
  CHECK(kedge::Graph().nodes() == 0);
  CHECK(kedge::word_graph(three_themes()).nodes() == 12);
  const kedge::Corpus corpus(floats({{1, 0, 1}, {2, 0, 1}, {0, 1, 0}}));
  const kedge::Graph graph = kedge::word_graph(corpus, {.neighbours = 1, .min_documents = 2});
  const Eigen::SparseMatrix<double, Eigen::RowMajor, Index> weights = graph.to_sparse();
  CHECK((weights.nonZeros() == 2 && is_near(weights.coeff(2, 0), 1)));
  Numbers edges;
  graph.for_each_edge(0, [&](Index other, double weight) { edges = {static_cast<double>(other), weight}; });
  CHECK(lists(edges, {2, 1}));
}

}  // namespace release_1_0
