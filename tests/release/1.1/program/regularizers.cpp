#include "support.hpp"

namespace release_1_1 {
namespace {

/// Three words and two topics, each with 8 tokens.
struct ThreeWords {
  Floats phi = floats({{0.5, 0.125}, {0.375, 0.25}, {0.125, 0.625}});
  Floats counts = floats({{4, 1}, {3, 2}, {1, 5}});
  Floats topic_counts = floats({{8, 8}});
  Floats theta = floats({{0.5, 0.5}});
  Numbers lengths{16};
  kedge::Vocabulary vocabulary{Strings{"rope", "sail", "tide"}};

  template <class R>
  [[nodiscard]] Floats term_of(const R& regularizer) const {
    regularizer.check({3, 2, 1, vocabulary});
    Floats term = Floats::Zero(3, 2);
    kedge::PhiBlock<> whole{.term = view_of(term.data(), 3, 2),
                            .phi = view_of(phi.data(), 3, 2),
                            .counts = view_of(counts.data(), 3, 2),
                            .all_phi = view_of(phi.data(), 3, 2),
                            .topic_counts = {topic_counts.data(), 2},
                            .first_word = 0,
                            .pass = 3,
                            .vocabulary = vocabulary,
                            .hidden_tokens = 0};
    if constexpr (requires { regularizer.add_phi_term(whole); }) {
      regularizer.add_phi_term(whole);
    } else {
      const auto add = regularizer.prepare_phi_term(whole);
      term.setZero();
      add(whole);
    }
    return term;
  }

  [[nodiscard]] kedge::Snapshot<> snapshot() const {
    return {view_of(phi.data(), 3, 2), view_of(theta.data(), 1, 2), lengths, 3, vocabulary};
  }
};

/// A user's regularizer that states its roles.
struct Declared {
  void add_phi_term(kedge::PhiBlock<float>& block) const { block.term += tau; }
  [[nodiscard]] kedge::Roles roles() const {
    return {.phi = true, .replaces = {{.side = kedge::Side::phi}}, .steady_from = steady_from};
  }

  float tau = 1;
  int steady_from = 4;
};

}  // namespace

static_assert(std::same_as<decltype(kedge::PhiBlock<double>::hidden_tokens), double>);
static_assert(std::same_as<decltype(kedge::ThetaRow<double>::hidden_tokens), double>);
static_assert(kedge::Biterms::name == "Biterms" && kedge::LabelBalance::name == "LabelBalance");
static_assert(kedge::NetPlsa::name == "NetPlsa" && kedge::Repulsion::name == "Repulsion");
static_assert(kedge::SpecifiedSparsity::name == "SpecifiedSparsity" && kedge::TimeSmoothing::name == "TimeSmoothing");
static_assert(kedge::SpecifiedSparsity::is_prior);

TEST_CASE("1.1: the regularizers on graphs follow their formulas", "[1.1]") {
  const ThreeWords scene;
  const kedge::Graph graph(floats({{0, 1, 0}, {1, 0, 0}, {0, 0, 0}}));
  const kedge::Biterms biterms{.tau = 7, .graph = graph};
  CHECK(holds(scene.term_of(biterms), {{6, 1}, {6, 1}, {0, 0}}));
  CHECK(is_near(biterms.value(scene.snapshot()), 7 * std::log(1.75)));

  const kedge::NetPlsa net{.tau = 100, .graph = graph};
  CHECK(holds(scene.term_of(net), {{-6.4, 6.4}, {9.6, -9.6}, {0, 0}}));
  CHECK(is_near(net.value(scene.snapshot()), -4));
}

TEST_CASE("1.1: the other regularizers follow their formulas", "[1.1]") {
  const ThreeWords scene;
  const kedge::LabelBalance balance{.tau = 5, .word_weights = {1, 2, 0}};
  CHECK(holds(scene.term_of(balance), {{4, 1}, {6, 4}, {0, 0}}));
  CHECK(is_near(balance.value(scene.snapshot()), 15 * std::log(5.0)));

  Doubles given = Doubles::Zero(3, 1);
  given(0, 0) = 1;
  const kedge::Repulsion repulsion{.tau = 8, .given = given};
  CHECK(holds(scene.term_of(repulsion), {{-4, -1}, {0, 0}, {0, 0}}));
  CHECK(is_near(repulsion.value(scene.snapshot()), -5));
  CHECK(holds(scene.term_of(kedge::Repulsion{8, given, true}), {{-2, -0.125}, {0, 0}, {0, 0}}));

  const kedge::TimeSmoothing smoothing{.tau = 8, .stamps = {0, 2}};
  CHECK(holds(scene.term_of(smoothing), {{-4, 1}, {0, 0}, {1, -5}}));
  CHECK(is_near(smoothing.value(scene.snapshot()), -7));

  CHECK(holds(scene.term_of(kedge::SpecifiedSparsity{.tau = 1, .most = 2, .mass = 1}), {{0, -1}, {0, 0}, {-1, 0}}));
  CHECK(holds(scene.term_of(kedge::SpecifiedSparsity{0.5, 1, 1, true}), {{0, -0.5}, {0, -1}, {-0.5, 0}}));
}

TEST_CASE("1.1: the inputs of regularizers are in the corpus's ids", "[1.1]") {
  const kedge::Corpus<> corpus = corpus_of("a |text oven zebra rope |week week10\nb |text oven zebra |week week9\n");
  CHECK(kedge::time_order(corpus, "week") == Ids{4, 3});
  CHECK(kedge::time_order(corpus_of("a |day 01/02/2020 02/01/2020\n"), "day", kedge::DateOrder::day_first) ==
        Ids{1, 0});
  CHECK(holds(kedge::aligned_topics(two_topics(), corpus), {{0, 0.6}, {0, 0}, {0.25, 0}, {0, 0}, {0, 0}}));
  CHECK(holds(kedge::aligned_topics(two_topics(), corpus, {1}), {{0.6}, {0}, {0}, {0}, {0}}));

  const kedge::Graph pairs = kedge::biterm_graph(corpus_of("a rope tide\nb rope tide\nc oven\n"), {.min_documents = 1});
  CHECK(holds(ThreeWords().term_of(kedge::Biterms{.tau = 7, .graph = pairs}), {{12, 2}, {12, 2}, {0, 0}}));
}

TEST_CASE("1.1: a regularizer has roles, which adaptors pass on", "[1.1]") {
  kedge::Roles roles = kedge::roles_of(kedge::SmoothTheta{.tau = 1});
  CHECK((roles.theta && roles.exact_on_theta && roles.is_saved && roles.replaces_on(kedge::Side::theta)));
  CHECK((!roles.phi && !roles.replaces_on(kedge::Side::phi)));
  roles |= kedge::roles_of(Declared{});
  CHECK((roles.phi && roles.theta && roles.replaces_on(kedge::Side::phi) && roles.steady_from == 4));

  CHECK(kedge::OnTopics(Declared{}, {1}).roles().replaces.at(0).topics == Ids{1});
  CHECK(kedge::OnModality(Declared{}, "tag").roles().replaces.at(0).modality == "tag");
  CHECK(kedge::Relative(kedge::Decorrelation{.tau = 1}, {.tau = 0.1}).roles().relative);
  CHECK(kedge::Scheduled(kedge::Decorrelation{.tau = 1}, {0, 0.5, 1}).roles().schedule == Numbers{0, 0.5, 1});
}

}  // namespace release_1_1
