#include "kedge/model/hierarchy.hpp"

#include <set>

#include "kedge/artm/online.hpp"
#include "kedge/fit/add_topics.hpp"
#include "kedge/fit/add_words.hpp"
#include "kedge/model/edit.hpp"
#include "support/blocks.hpp"
#include "support/files.hpp"
#include "support/reloading.hpp"

namespace kedge::test {
namespace {

/// Nine topics in three families. A document draws on one family, and word t is the anchor of topic t.
Corpus<> of_three_families(Index documents_a_family) {
  const Dense phi = plant_topics({.words = 300, .topics = 9, .anchor_probability = 0.05});
  Dense counts(3 * documents_a_family, phi.rows());
  for (Index family = 0; family < 3; ++family) {
    const SampleOptions options{
        .documents = documents_a_family, .length = 80, .alpha = 0.6, .seed = static_cast<std::uint64_t>(family + 1)};
    counts.middleRows(family * documents_a_family, documents_a_family) =
        sample_corpus<double>(phi.middleCols(3 * family, 3), options).counts.to_sparse();
  }
  return Corpus<>(counts, numbered_words(phi.rows()));
}

Index topic_with_anchor(const Model<>& model, Index word) {
  Index topic = 0;
  model.phi().row(word).maxCoeff(&topic);
  return topic;
}

void check_has_families(const Model<>& tree) {
  const Model<> parent = tree.level(tree.levels() - 2);
  const Dense probabilities = parent_probabilities(tree);
  std::set<Index> children;
  std::set<Index> parents;
  for (Index anchor = 0; anchor < 9; ++anchor) {
    const Index child = topic_with_anchor(tree, anchor);
    const Index family = topic_with_anchor(parent, anchor / 3 * 3);
    children.insert(child);
    parents.insert(family);
    CHECK(detail::at(main_parents(tree), child) == family);
    CHECK(probabilities(child, family) > 0.9);
  }
  CHECK(children.size() == 9);
  CHECK(parents.size() == 3);
}

/// n_wa of a parent, for a corpus of so many tokens.
Dense pseudo_counts(const Model<double>& parent, double tokens) {
  const std::vector<double>& shares = parent.report().topic_shares;
  return tokens * parent.phi() * Eigen::Map<const Eigen::VectorXd>(shares.data(), parent.topics()).asDiagonal();
}

Model<double> three_random_parents() {
  return Model<double>(random_matrix(20, 3, 1), {}, {}, {.topic_shares = {0.5, 0.3, 0.2}});
}

}  // namespace

TEST_CASE("a planted tree is recovered with every child under its parent", "[fit][hierarchy]") {
  const Corpus<> corpus = of_three_families(300);
  const FitOptions options = GENERATE(FitOptions{}, FitOptions{.leave_one_out = false}, FitOptions{.batch_size = 100},
                                      FitOptions{.dealt_batches = 6}, FitOptions{.parent_weight = 1});
  FitOptions tree_options = options;
  tree_options.topics = 9;
  tree_options.upper_levels = {3};
  const Model<> tree = fit(corpus, tree_options);
  REQUIRE(tree.levels() == 2);
  check_has_families(tree);
  CHECK(has_distributions_in_columns(tree.psi()));
  CHECK(tree.report().documents == corpus.documents());
  CHECK(tree.level(0).transform(corpus).rows() == corpus.documents());
  CHECK(tree.level(0).transform(corpus).cols() == 3);
}

TEST_CASE("the parents' counts and Psi follow their formulas", "[fit][hierarchy]") {
  const Model<double> parent = three_random_parents();
  const Dense phi = by_columns(random_matrix(20, 5, 2));
  const Dense psi = by_columns(random_matrix(5, 3, 3));
  const auto ratios_under = [&](const Dense& shares) -> Dense {
    return pseudo_counts(parent, 1).cwiseQuotient(phi * shares);
  };
  const Dense ratios = ratios_under(psi);
  const Dense n_ta = psi.cwiseProduct(phi.transpose() * ratios);
  const detail::PaddedMatrix<double> padded(phi);
  const Execution execution = detail::resolve(Execution{});
  detail::ParentDocuments<double> documents(*shared_parts_of(parent), {}, 20, {1}, psi);

  SECTION("they join a batch, which keeps its sum") {
    const Dense own = random_matrix(20, 5, 4);
    detail::WordCounts<double> counts(20, 5);
    counts.by_word = detail::PaddedMatrix<double>(own);
    counts.sum_topics(execution);
    const double weight = GENERATE(0.0, 0.5);
    // The level first takes five steps from a uniform Psi.
    const detail::TrainState<double> state(phi, {});
    Dense start = Dense::Constant(psi.rows(), psi.cols(), 1.0 / 5);
    detail::ParentLevel<double> level(shared_parts_of(parent), state, {1}, start, {weight, 0}, execution);
    for (int step = 0; step < 5; ++step) {
      start = by_columns(start.cwiseProduct(phi.transpose() * ratios_under(start)));
    }
    level.after_batch(execution, padded, counts);
    const Dense expected =
        (own + weight * own.sum() * phi.cwiseProduct(ratios_under(start) * start.transpose())) / (1 + weight);
    CHECK(distance(counts.by_word.unpadded(), expected) < 1e-12);
    CHECK_THAT(counts.by_topic.sum(), WithinRel(own.sum(), 1e-12));
  }
  SECTION("a step on Psi is EM") {
    documents.follow(execution, padded, 1);
    CHECK(distance(documents.psi(), by_columns(n_ta)) < 1e-12);
  }
  SECTION("sparsing is psi times the derivative of its R") {
    constexpr double tau = 0.4 / 5;
    const Eigen::RowVectorXd sizes = n_ta.colwise().sum();
    const auto value = [&](const Dense& at) { return -tau / 3 * by_rows(at * sizes.asDiagonal()).array().log().sum(); };
    const Dense estimate = by_columns(n_ta);
    Dense term(5, 3);
    for (Index i = 0; i < term.size(); ++i) {
      Dense step = Dense::Zero(5, 3);
      step(i) = 1e-6;
      term(i) = estimate(i) * (value(estimate + step) - value(estimate - step)) / 2e-6;
    }
    documents.follow(execution, padded, 1, 0.4);
    CHECK(distance(documents.psi(), by_columns((n_ta + term).cwiseMax(0))) < 1e-7);
  }
}

TEST_CASE("placing a model under the mixtures of its topics finds those mixtures", "[fit][hierarchy]") {
  const Dense phi = plant_topics({.words = 200, .topics = 6});
  const Dense psi = by_columns(random_matrix(6, 2, 1));
  const Model<double> tree = place_under(Model<double>(phi), Model<double>(Dense(phi * psi)));
  CHECK(distance(tree.psi(), psi) < 1e-4);
  CHECK(distance(parent_probabilities(tree), by_rows(psi)) < 1e-3);
  CHECK(without_parents(tree).levels() == 1);
  CHECK(main_parents(without_parents(tree)) == std::vector<Index>(6, -1));
}

TEST_CASE("levels are fits under one another, in memory, streamed or resumed", "[fit][hierarchy]") {
  const Corpus<> corpus = of_three_families(60);
  FitOptions options{.topics = 9, .passes = 6, .upper_levels = {2, 4}};
  const Model<> tree = fit(corpus, options);
  const Model<> middle = fit(corpus, {.topics = 4, .passes = 6}, Under{fit(corpus, {.topics = 2, .passes = 6})});
  CHECK(tree.level(1).phi() == middle.phi());
  CHECK(tree.phi() == fit(corpus, {.topics = 9, .passes = 6}, Under{middle}).phi());
  CHECK(tree.phi() != fit(corpus, {.topics = 9, .passes = 6}).phi());
  CHECK(fit(InBlocks{corpus}, options).psi() == tree.psi());
  options.execution.threads = 3;
  CHECK(fit(corpus, options).psi() == tree.psi());

  const Scratch scratch;
  options.checkpoint.path = scratch.path("checkpoint");
  CHECK_THROWS_WITH(fit(corpus, options, KillAfter{4}), says("killed"));
  CHECK(fit(corpus, options).psi() == tree.psi());

  const Model<> loaded = reloaded(tree.with_names(std::vector<std::string>(9)));
  REQUIRE(loaded.levels() == 3);
  for (Index level = 0; level < 3; ++level) {
    CHECK(loaded.level(level).phi() == tree.level(level).phi());
    CHECK(loaded.level(level).psi() == tree.level(level).psi());
    CHECK(loaded.level(level).report() == tree.level(level).report());
  }
}

TEST_CASE("a parent's words are matched by spelling", "[fit][hierarchy]") {
  const Corpus<> corpus = of_three_families(200);
  const Model<> parent = fit(corpus, {.topics = 3});
  std::vector<std::string> reversed = corpus.vocabulary().spellings();
  std::ranges::reverse(reversed);
  const Model<> turned(parent.phi().colwise().reverse(), Vocabulary(reversed), {},
                       {.topic_shares = parent.report().topic_shares});
  CHECK(distance(fit(corpus, {.topics = 9}, Under{turned}).psi(), fit(corpus, {.topics = 9}, Under{parent}).psi()) <
        1e-4);
  const Model<> stranger(Matrix<>::Ones(2, 1), Vocabulary({"x", "y"}));
  CHECK_THROWS_WITH(fit(corpus, {.topics = 9}, Under{stranger}), says("none of the documents' words"));
}

TEST_CASE("hierarchy sparsing leaves each child of a planted tree one parent", "[fit][hierarchy]") {
  const Model<> tree = fit(of_three_families(300), {.topics = 9, .upper_levels = {3}, .hierarchy_sparsing = 1});
  check_has_families(tree);
  CHECK((tree.psi().array() > 0).count() == 9);
}

TEST_CASE("a tree stays whole through updates and edits", "[fit][hierarchy]") {
  const Corpus<> corpus = of_three_families(300);
  const Model<> tree = fit(corpus, {.topics = 9, .upper_levels = {3}});

  const Model<> updated = update(tree, corpus);
  check_has_families(updated);
  CHECK(updated.level(0).report().documents == 2 * corpus.documents());
  CHECK(add_topics(tree, corpus, 1).psi().rows() == 10);
  const Corpus<> wider(Dense::Ones(20, 301), numbered_words(301));
  CHECK(add_words(tree, wider, {.max_share = 1}).level(0).words() == 301);

  const Model<> merged = edit(tree, {.merges = {{0, 1}}}).model;
  CHECK(distance(merged.psi().row(0), tree.psi().row(0) + tree.psi().row(1)) < 1e-6);
  CHECK(has_distributions_in_columns(edit(tree, {.drops = {2}}).model.psi()));
  const Model<> named = edit(tree, {.names = {{1, "second"}}, .level = 0}).model;
  CHECK(named.level(0).topic_info()[1].name == "second");
  CHECK(named.psi() == tree.psi());
  const Model<> fewer = edit(tree, {.merges = {{0, 2}}, .level = 0}).model;
  for (std::size_t t = 0; t < 9; ++t) {
    CHECK(main_parents(fewer)[t] == main_parents(tree)[t] % 2);
  }
}

TEST_CASE("what cannot make a hierarchy is refused", "[fit][hierarchy]") {
  const Corpus<> corpus = of_three_families(20);
  const Model<> tree = fit(corpus, {.topics = 4, .upper_levels = {2}});
  CHECK_THROWS_WITH(fit(corpus, {.topics = 4, .upper_levels = {5}}), says("got 4 under 5"));
  CHECK_THROWS_WITH(fit(corpus, {.topics = 4}, Under{tree}), says("got 4 under 4"));
  CHECK_THROWS_WITH(fit(corpus, {.topics = 4, .upper_levels = {0}}), says("upper_levels"));
  CHECK_THROWS_WITH(fit(corpus, {.topics = 4, .hierarchy_sparsing = 1}), says("needs a level above"));
  CHECK_THROWS_WITH(fit(corpus, {.topics = 4, .diagnose = true, .upper_levels = {2}}),
                    says("cannot go with a level above"));
  CHECK_THROWS_WITH(update(tree, corpus, {.upper_levels = {2}}), says("keeps the model's levels"));
  CHECK_THROWS_WITH(OnlineArtm(tree), says("one level"));
  CHECK_THROWS_WITH(tree.level(2), says("from 0 to 1"));
}

}  // namespace kedge::test
