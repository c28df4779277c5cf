#include "support.hpp"

namespace release_1_1 {
namespace {

/// A user's token functor, which gives every token to one topic.
struct AllTo {
  template <kedge::Real Scalar>
  void adjust_tokens(kedge::TokenRows<Scalar>& rows) const {
    for (Index i = 0; i < rows.topics.rows(); ++i) {
      for (Index t = 0; t < rows.theta.size(); ++t) {
        rows.topics(i, t) = static_cast<typename kedge::TokenRows<Scalar>::Scalar>(t == topic ? 1 : 0);
      }
    }
  }

  Index topic = 0;
};

/// Four tokens of two topics after the functor, with each row scaled to sum 1.
template <class F>
Floats adjusted_by(const F& functor) {
  Floats topics = floats({{0.75, 0.25}, {0.75, 0.25}, {0.25, 0.75}, {0.25, 0.75}});
  const std::array theta{0.5F, 0.5F};
  const std::array<kedge::WordId, 4> words{0, 0, 1, 1};
  kedge::TokenRows<> rows{.topics = view_of(topics.data(), 4, 2),
                          .theta = {theta.data(), 2},
                          .words = words,
                          .document = 0,
                          .pass = 1,
                          .step = 1};
  functor.adjust_tokens(rows);
  for (Index i = 0; i < 4; ++i) {
    const float sum = topics(i, 0) + topics(i, 1);
    topics(i, 0) /= sum;
    topics(i, 1) /= sum;
  }
  return topics;
}

}  // namespace

static_assert(std::same_as<decltype(kedge::TokenRows<>::topics), kedge::BlockView<float>>);
static_assert(std::same_as<decltype(kedge::TokenRows<>::theta), kedge::RowView<const float>>);
static_assert(std::same_as<decltype(kedge::TokenRows<>::words), std::span<const kedge::WordId>>);
static_assert(std::same_as<decltype(kedge::TokenRows<>::document), Index>);
static_assert(std::same_as<decltype(kedge::TokenRows<>::pass), int> &&
              std::same_as<decltype(kedge::TokenRows<>::step), int>);
static_assert(kedge::TokenFunctor<AllTo> && kedge::TokenFunctor<kedge::BestPath, double> &&
              !kedge::TokenFunctor<kedge::SmoothTheta>);
static_assert(kedge::InferenceFunctor<AllTo> && kedge::InferenceFunctor<kedge::SmoothTheta, double> &&
              !kedge::InferenceFunctor<int>);
static_assert(kedge::BestPath::name == "BestPath" && kedge::MovingProduct::name == "MovingProduct");
static_assert(kedge::MovingSum::name == "MovingSum" && kedge::Segmentation::name == "Segmentation");

TEST_CASE("1.1: token functors follow their formulas", "[1.1]") {
  const Floats halves = floats({{1, 0}, {1, 0}, {0, 1}, {0, 1}});
  CHECK(are_near(adjusted_by(kedge::BestPath{.change_cost = 0.1, .purity = 0.9}), halves));
  CHECK(are_near(adjusted_by(kedge::Segmentation{.window = 2, .threshold = 0.25}), halves));
  const Floats whole = adjusted_by(kedge::BestPath{.change_cost = 99, .purity = 0.9});
  CHECK(whole(0, 0) == whole(3, 0));
  CHECK(is_near(adjusted_by(kedge::MovingProduct{})(2, 0), 0.25));
  CHECK(is_near(adjusted_by(kedge::MovingSum{.tau = 1, .window = 2})(2, 0), 1.25 / 3));

  const kedge::ModelShape shape{.words = 2, .topics = 2, .documents = 1};
  CHECK_NOTHROW(kedge::BestPath{}.check(shape));
  CHECK_THROWS_AS((kedge::MovingSum{.tau = 1, .background = {2}}.check(shape)), kedge::Error);
  CHECK_THROWS_AS(kedge::Segmentation{.background = {2}}.check(shape), kedge::Error);
}

TEST_CASE("1.1: topics and segments count every position from 0", "[1.1]") {
  const kedge::Corpus<> corpus = corpus_of("a rope zebra anchor oven bread\nb zebra\n", {.keep_order = true});
  const std::vector<Floats> topics = kedge::token_topics(two_topics(), corpus);
  CHECK(holds(topics.at(0), {{1, 0}, {0, 0}, {1, 0}, {0, 1}, {0, 1}}));

  using Segments = std::vector<std::vector<kedge::Segment>>;
  CHECK(kedge::segments(two_topics(), corpus) == Segments{{{0, 3, 0}, {3, 5, 1}}, {}});
  CHECK(kedge::segments(two_topics(), corpus, {}, AllTo{1}) == Segments{{{0, 5, 1}}, {}});
}

TEST_CASE("1.1: a list of token functors acts in its order, in inference and in a fit", "[1.1]") {
  kedge::TokenFunctors<> list;
  CHECK(list.empty());
  list.add(AllTo{0}).add(kedge::TokenFunctors<>().add(AllTo{1}));
  CHECK_NOTHROW(list.check({.words = 4, .topics = 2, .documents = 1}));
  const kedge::Corpus<> corpus = corpus_of("a rope rope oven\nb oven bread bread\n", {.keep_order = true});
  CHECK(holds(two_topics().transform(corpus, {}, list), {{0, 1}, {0, 1}}));
  CHECK(is_phi(kedge::fit(corpus, {.topics = 2}, kedge::MovingProduct{}).phi(), 3, 2));
}

}  // namespace release_1_1
