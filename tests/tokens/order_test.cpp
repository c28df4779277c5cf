#include <set>

#include "kedge/artm/artm.hpp"
#include "kedge/artm/online.hpp"
#include "kedge/corpus/sequences.hpp"
#include "kedge/fit.hpp"
#include "kedge/scores/window_coherence.hpp"
#include "kedge/tokens/best_path.hpp"
#include "kedge/tokens/moving_product.hpp"
#include "kedge/tokens/moving_sum.hpp"
#include "kedge/tokens/segmentation.hpp"
#include "kedge/tokens/token_topics.hpp"
#include "support/blocks.hpp"

namespace kedge::test {
namespace {

using Sequences = std::vector<std::vector<Index>>;

Sequences random_sequences(const std::vector<Index>& lengths, Index words) {
  detail::Random random(3);
  Sequences documents;
  for (const Index length : lengths) {
    std::ranges::generate(documents.emplace_back(length), [&] { return random.below(words); });
  }
  return documents;
}

/// Rows of probabilities after a functor, and before they are normalised.
Dense adjusted(const auto& functor, const Dense& topics, const Dense& theta) {
  detail::PaddedMatrix<double> rows(topics);
  TokenRows<double> view{rows.view(), {theta.data(), theta.size()}, {}, 0, 1, 1};
  functor.adjust_tokens(view);
  return rows.unpadded();
}

Dense moving_sum_of(const Dense& p, double tau, Index half) {
  Dense sums = p;
  for (Index i = 0; i < p.rows(); ++i) {
    for (Index j = std::max<Index>(0, i - half); j < std::min(p.rows(), i + half); ++j) {
      sums.row(i) += tau * p.row(j);
    }
  }
  return sums;
}

/// Each document has 40 tokens of each of three topics in turn, of which a quarter are from any topic.
Sequences glued_sequences(Index documents) {
  detail::Random random(7);
  Sequences all(detail::to_size(documents));
  for (Index d = 0; d < documents; ++d) {
    for (Index i = 0; i < 120; ++i) {
      const Index topic = random.below(4) == 0 ? random.below(5) : (d + i / 40) % 5;
      detail::at(all, d).push_back(10 * topic + random.below(10));
    }
  }
  return all;
}

Model<> five_blocks_of_words() {
  Matrix<> phi = Matrix<>::Constant(50, 5, 0.01F);
  for (Index w = 0; w < 50; ++w) {
    phi(w, w / 10) = 1;
  }
  return Model<>(phi, numbered_words(50), {.prior = std::vector(5, 0.1)});
}

double share_rightly_placed(const std::vector<std::vector<Segment>>& found) {
  double right = 0;
  for (Index d = 0; d < std::ssize(found); ++d) {
    for (const Segment& segment : detail::at(found, d)) {
      for (Index i = segment.begin; i < segment.end; ++i) {
        right += segment.topic == (d + i / 40) % 5 ? 1 : 0;
      }
    }
  }
  return right / static_cast<double>(120 * found.size());
}

/// By listing every window.
Dense npmi_by_windows(const Sequences& documents, const std::vector<TopWord>& words, Index window) {
  const Index size = std::ssize(words);
  Dense both = Dense::Zero(size, size);
  double windows = 0;
  for (const std::vector<Index>& document : documents) {
    for (Index first = 0; first == 0 || first + window <= std::ssize(document); ++first, ++windows) {
      const std::set held(document.begin() + first, document.begin() + std::min(first + window, std::ssize(document)));
      for (Index i = 0; i < both.size(); ++i) {
        both(i) +=
            held.contains(detail::at(words, i / size).id) && held.contains(detail::at(words, i % size).id) ? 1 : 0;
      }
    }
  }
  both /= windows;
  const Dense chance = both.diagonal() * both.diagonal().transpose();
  return ((both.array() + 1e-12) / chance.array()).log() / -(both.array() + 1e-12).log();
}

struct SpoilsTokens {
  static void adjust_tokens(TokenRows<>& rows) { rows.topics.setConstant(std::numeric_limits<float>::quiet_NaN()); }
};

struct EmptiesTokens {
  static void adjust_tokens(TokenRows<>& rows) { rows.topics.setZero(); }
};

}  // namespace

TEST_CASE("the token functors follow their formulas", "[tokens]") {
  const Dense p = by_rows(random_matrix(9, 3, 1).array().pow(4));
  const Dense theta = by_rows(random_matrix(1, 3, 2));

  SECTION("moving sum") {
    CHECK(distance(adjusted(MovingSum{0.3, 5}, p, theta), moving_sum_of(p, 0.3, 2)) < 1e-14);
    const Eigen::ArrayXd is_subject = (p.col(0).array() <= 0.5).cast<double>();
    REQUIRE(is_subject.sum() < 9);
    const Dense subjects = is_subject.matrix().asDiagonal() * p;
    const Dense expected = p + is_subject.matrix().asDiagonal() * (moving_sum_of(subjects, 0.3, 2) - subjects);
    CHECK(distance(adjusted(MovingSum{0.3, 4, {0}}, p, theta), expected) < 1e-14);
  }
  SECTION("moving product") {
    Dense expected = p;
    expected.topRows(8).array() *= p.bottomRows(8).array();
    expected.bottomRows(8).array() *= p.topRows(8).array();
    CHECK(distance(adjusted(MovingProduct{}, p, theta), expected) < 1e-15);
  }
  SECTION("segmentation") {
    Dense expected = Dense::Zero(9, 3);
    Index topic = 0;
    p.row(0).maxCoeff(&topic);
    for (Index i = 0; i < 9; ++i) {
      if (Index l = 0, r = 0; i > 0) {
        const Eigen::RowVectorXd left = p.middleRows(std::max<Index>(0, i - 2), std::min<Index>(i, 2)).colwise().mean();
        const Eigen::RowVectorXd right = p.middleRows(i, std::min<Index>(2, 9 - i)).colwise().mean();
        left.maxCoeff(&l);
        right.maxCoeff(&r);
        topic = left[l] - right[l] + right[r] - left[r] > 0.6 ? r : topic;
      }
      expected(i, topic) = 1;
    }
    REQUIRE(expected.colwise().sum().maxCoeff() < 9);
    CHECK(adjusted(Segmentation{2, 0.3}, p, theta) == expected);
  }
  SECTION("the best path is the best of all paths") {
    const double cost = GENERATE(0.0, 0.4, 1.0, 50.0);
    const Dense gains = (0.7 * (p.array().rowwise() / theta.row(0).array()) + 0.3).log();
    double best = -infinity;
    Dense expected;
    for (Index code = 0; code < 19683; ++code) {
      Dense path = Dense::Zero(9, 3);
      for (Index i = 0, rest = code; i < 9; ++i, rest /= 3) {
        path(i, rest % 3) = 1;
      }
      const double score =
          path.cwiseProduct(gains).sum() - cost * (path.topRows(8) - path.bottomRows(8)).squaredNorm() / 2;
      expected = score > best ? path : expected;
      best = std::max(best, score);
    }
    CHECK(adjusted(BestPath{cost, 0.7}, p, theta) == expected);
  }
}

TEST_CASE("training counts the tokens as a functor leaves them, normalised", "[tokens]") {
  const Sequences documents = random_sequences({7, 0, 12, 1, 20}, 8);
  const Dense phi = by_columns(random_matrix(8, 3, 1));
  Dense n_wt = Dense::Zero(8, 3);
  Dense theta = Dense::Constant(5, 3, 1.0 / 3);
  for (const Index d : {0, 2, 3, 4}) {
    const std::vector<Index>& words = detail::at(documents, d);
    const Dense p = by_rows(moving_sum_of(by_rows(phi(words, detail::ids_in({0, 3}))), 0.5, 2));
    theta.row(d) = p.colwise().mean();
    for (Index i = 0; i < p.rows(); ++i) {
      n_wt.row(detail::at(words, i)) += p.row(i);
    }
  }
  const Counts<double> counts = counts_in_order<double>(documents, 8);
  Artm<double> em(counts, phi, {}, MovingSum{0.5, 4});
  em.run(1);
  CHECK(distance(em.phi(), by_columns(n_wt)) < 1e-13);
  CHECK(distance(em.theta(), theta) < 1e-13);
  CHECK(distance(Model<double>(phi, {}, Inference::one_step()).transform(counts, {}, MovingSum{0.5, 4}), theta) <
        1e-13);
}

TEST_CASE("a token's topics are Phi times Theta, and none for an unknown word", "[tokens]") {
  const Model<> model = five_blocks_of_words();
  const Corpus<> corpus(counts_in_order({{3, 50, 17, 3}, {}, {50}}, 51), numbered_words(51));
  const std::vector<Matrix<>> topics = token_topics(model, corpus);
  Matrix<> expected =
      model.phi()(std::vector{3, 3, 17, 3}, detail::ids_in({0, 5})) * model.transform(corpus).row(0).asDiagonal();
  expected = by_rows(expected.cast<double>()).cast<float>();
  expected.row(1).setZero();
  CHECK(distance(topics[0], expected) < 1e-6);
  CHECK(topics[1].rows() == 0);
  CHECK(distance(token_topics(model, corpus, {}, EmptiesTokens{})[0], expected) < 1e-6);
  CHECK(segments(model, corpus) == std::vector<std::vector<Segment>>{{{0, 2, 0}, {2, 3, 1}, {3, 4, 0}}, {}, {}});
}

TEST_CASE("neighbours put stray tokens into their segment's topic", "[tokens]") {
  const Model<> model = five_blocks_of_words();
  const Counts<> counts = counts_in_order(glued_sequences(40), 50);
  const double alone = share_rightly_placed(segments(model, counts));
  CHECK(alone < 0.85);
  CHECK(share_rightly_placed(segments(model, counts, {}, MovingProduct{})) > alone + 0.05);
  CHECK(share_rightly_placed(segments(model, counts, {}, MovingSum{1})) > 0.93);
  CHECK(share_rightly_placed(segments(model, counts, {}, Segmentation{})) > 0.85);
  const auto paths = segments(model, counts, {}, BestPath{});
  CHECK(share_rightly_placed(paths) > 0.97);
  CHECK(std::ranges::all_of(paths, [](const auto& found) { return found.size() == 3; }));
}

TEST_CASE("training along the best path comes closer to planted topics than the counts alone do", "[tokens]") {
  const Counts<> counts = counts_in_order(glued_sequences(200), 50);
  // A topic's own ten words are 0.8 of it.
  const auto error_of = [](const Model<>& model) {
    float error = 0;
    for (Index first = 0; first < 50; first += 10) {
      error += std::abs(model.phi().middleRows(first, 10).colwise().sum().maxCoeff() - 0.8F);
    }
    return error;
  };
  const Model<> model = fit(counts, {.topics = 5, .passes = 30}, BestPath{});
  CHECK(error_of(model) < error_of(fit(counts, {.topics = 5, .passes = 30})) / 2);
  CHECK(model.report().plain_reasons == std::vector{PlainReason::token_functors});
}

TEST_CASE("inference needs memory for a document's tokens only if it follows their order", "[tokens]") {
  const Model<> model = five_blocks_of_words();
  const Counts<> ordered = counts_in_order({std::vector<Index>(20'000, 3)}, 50);
  const TransformOptions small{.execution = {.max_memory_gib = 0.001}};
  CHECK(model.transform(ordered, small) == model.transform(Counts<>(ordered.to_sparse())));
  CHECK_THROWS_WITH(model.transform(ordered, small, MovingProduct{}), says("20000 tokens"));
}

TEST_CASE("token functors need the order, and are named when they fail", "[tokens]") {
  const Model<> model = five_blocks_of_words();
  const Counts<> ordered = counts_in_order(glued_sequences(5), 50);
  const Counts<> bags(ordered.to_sparse());
  CHECK_THROWS_WITH(fit(bags, {.topics = 2}, MovingProduct{}), says("keep_order"));
  CHECK_THROWS_WITH(model.transform(bags, {}, MovingProduct{}), says("keep_order"));
  CHECK_THROWS_WITH(segments(model, bags), says("keep_order"));
  CHECK_THROWS_WITH(c_v(model, bags), says("keep_order"));
  CHECK_THROWS_WITH(Artm(ordered, model.phi(), {.modality_weights = {{"", 2}}}, MovingProduct{}),
                    says("`modality_weights`"));
  CHECK_THROWS_WITH(fit(ordered, {.topics = 2}, MovingSum{}), says("MovingSum.tau must be given"));
  CHECK_THROWS_WITH(segments(model, ordered, {}, Segmentation{.background = {5}}), says("from 0 to 4"));
  CHECK_THROWS_WITH(fit(ordered, {.topics = 2}, SpoilsTokens{}), says("token functor 1 gave NaN"));
  CHECK(fit(bags, {.topics = 2}, TokenFunctors<>()).phi() == fit(ordered, {.topics = 2}).phi());
}

TEST_CASE("coherence over windows counts every window once", "[tokens][scores]") {
  const Sequences documents = random_sequences({40, 0, 3, 150, 10, 11}, 25);
  const Model<> model(random_matrix(20, 3, 4), numbered_words(20));
  const Corpus<> text(counts_in_order(documents, 25), numbered_words(25));
  const WindowCoherence near = c_npmi(model, text, {.top = 6});
  const WindowCoherence far = c_v(model, text, {.top = 6, .window = 30});
  for (Index t = 0; t < 3; ++t) {
    const Dense within_ten = npmi_by_windows(documents, model.top_words(t, 6), 10);
    CHECK_THAT(near.scores.by_topic[t], WithinAbs((within_ten.sum() - within_ten.trace()) / 30, 1e-12));
    const Dense rows = npmi_by_windows(documents, model.top_words(t, 6), 30);
    const double cosine = (rows.rowwise().normalized() * rows.colwise().sum().normalized().transpose()).mean();
    CHECK_THAT(far.scores.by_topic[t], WithinAbs(cosine, 1e-9));
  }
  CHECK(near.absent_words.empty());

  const WindowCoherence lacking = c_npmi(Model<>(Matrix<>::Ones(3, 1)), counts_in_order({{0, 2}, {}}, 3));
  CHECK(lacking.absent_words == std::vector<Index>{1});
  CHECK_THAT(lacking.scores.mean, WithinAbs(1, 1e-9));
}

}  // namespace kedge::test
