#include "kedge/fit.hpp"
#include "kedge/io/vowpal_wabbit.hpp"
#include "kedge/model/edit.hpp"
#include "kedge/regularizers/decorrelation.hpp"
#include "kedge/regularizers/prior.hpp"
#include "kedge/regularizers/relative.hpp"
#include "kedge/scores/matching.hpp"
#include "kedge/scores/perplexity.hpp"
#include "kedge/scores/sparsity.hpp"
#include "support/blocks.hpp"
#include "support/reloading.hpp"

namespace kedge::test {
namespace {

/// Many words for its tokens, so that smoothing matters.
struct Arrivals {
  [[nodiscard]] Corpus<> part(Index begin, Index end) const {
    return select_documents(all, detail::ids_in({begin, end}));
  }

  Counts<> all = sample_corpus(plant_topics({.words = 800, .topics = 5}), {.documents = 700, .length = 30}).counts;
  Corpus<> old = part(0, 150);
  Corpus<> fresh = part(150, 400);
  Corpus<> held_out = part(400, 700);
};

struct OneBlock {
  void for_each_block(const auto& visit) const { visit(block); }

  Corpus<double> block;
};

}  // namespace

TEST_CASE_METHOD(Arrivals, "any division of the documents into updates gives the same model", "[fit]") {
  const auto [options, regularizers] = GENERATE(table<FitOptions, Regularizers<>>({
      {{.topics = 5}, {}},
      {{.topics = 5, .thetaless = true}, {}},
      {{.topics = 5, .pruning = Pruning{}}, {}},
      {{.topics = 5}, Regularizers<>().add(SmoothPhi{0.2})},
      {{.topics = 5}, Regularizers<>().add(SparsePhi{0.05})},
      {{.topics = 5}, Regularizers<>().add(Relative(Decorrelation{1}, {.tau = 0.1}))},
  }));
  CAPTURE(options.thetaless, options.pruning.has_value(), detail::RegularizersAccess<float>::names(regularizers));
  const Model<> fitted = fit(old, options, regularizers);
  const Model<> without_counts(fitted.phi(), {}, fitted.inference(), fitted.report());
  for (const Model<>& start : {fitted, without_counts, Model<>(fitted.phi())}) {
    const Model<> at_once = update(start, fresh, {}, regularizers);
    const Model<> in_steps = updated_in_steps(start, fresh, GENERATE(1, 37), regularizers);
    CHECK_THAT(perplexity(in_steps, held_out).value, WithinRel(perplexity(at_once, held_out).value, 0.003));
    CHECK(match_topics(in_steps.phi(), at_once.phi()).mean_error < 0.005);
  }
}

TEST_CASE("models saved by 1.0 update alike in any division", "[fit]") {
  const std::string name = GENERATE("counts", "sparsed");
  const std::string folder = KEDGE_TESTS_DIR "/release/1.0/models/" + name;
  const Model<> saved = load_model(folder + "/model.kedge");
  const Corpus<> documents = read_vowpal_wabbit(folder + "/train.vw");
  const Regularizers<> regularizers = name == "sparsed" ? Regularizers<>().add(SparsePhi{2}) : Regularizers<>();
  CHECK(distance(updated_in_steps(saved, documents, 1, regularizers).phi(),
                 update(saved, documents, {}, regularizers).phi()) < 1e-4);
}

TEST_CASE("updates of one topic add up the counts, and smooth them once", "[fit]") {
  const Dense first{{6, 2, 0, 0}};
  const Dense second{{0, 1, 3, 0}};
  const int passes = GENERATE(1, 4);
  const Model<> fitted = fit(first, {.topics = 1});
  const Model<> twice = update(reloaded(update(fitted, second, {.passes = passes})), second, {.passes = passes});
  CHECK(distance(twice.phi(), by_columns((first + 2 * second).transpose().array() + 0.01)) < 1e-7);
  CHECK(twice.report().tokens == 16);
  CHECK(twice.report().assumed_tokens == 0);

  const Model<> sparse = update(reloaded(fit(first, {.topics = 1}, SparsePhi{1})), first, {}, SparsePhi{1});
  CHECK(distance(sparse.phi(), by_columns((2 * first.transpose().array() - 1).max(0))) < 1e-7);
}

TEST_CASE_METHOD(Arrivals, "an update without regularizers keeps what those of the fit did", "[fit]") {
  const Model<> fitted = fit(old, {.topics = 5}, SparsePhi{0.5}).with_names({"a", "b", "c", "d", "e"});
  const Model<> updated = update(fitted, part(150, 151));
  CHECK(sparsity(updated.phi()) == sparsity(fitted.phi()));
  CHECK(match_topics(updated.phi(), fitted.phi()).mean_error < 0.02);
}

TEST_CASE_METHOD(Arrivals, "a regularizer that is no prior leaves a sparsed model its zeros", "[fit]") {
  const Model<> fitted = fit(old, {.topics = 5}, SparsePhi{0.5});
  CHECK(sparsity(update(fitted, fresh, {}, Decorrelation{1}).phi()) >= sparsity(fitted.phi()));
}

TEST_CASE_METHOD(Arrivals, "a pruned model keeps its zeros under a prior that adds nothing", "[fit]") {
  const Model<> fitted = fit(old, {.topics = 5, .pruning = Pruning{}});
  CHECK(sparsity(update(fitted, fresh, {}, SparsePhi{1e-3}).phi()) >= sparsity(fitted.phi()));
  CHECK(sparsity(update(fitted, fresh, {.passes = 3}, SmoothPhi{0}).phi()) >= sparsity(fitted.phi()));
}

TEST_CASE_METHOD(Arrivals, "an update with no word that the model knows only counts the documents", "[fit]") {
  const Model<> fitted = fit(old, {.topics = 5});
  const Model<> updated = update(fitted, Dense::Zero(2, 800));
  CHECK(updated.phi() == fitted.phi());
  CHECK(updated.report().documents == 152);
  CHECK(updated.report().empty_documents == 2);
  CHECK(update(fitted, Dense(0, 800)).report() == fitted.report());
}

TEST_CASE("an update is told what a bare Phi has seen, or says what it assumed", "[fit]") {
  const Model<> bare(Dense{{0.5}, {0.5}, {0}});
  const Dense document{{10, 0, 0}};
  const Model<> assumed = reloaded(update(bare, document));
  CHECK(assumed.report().assumed_tokens == 150);
  CHECK(assumed.report().tokens == 160);
  CHECK_THAT(assumed.phi()(0, 0), WithinAbs(85.0 / 160, 1e-6));

  const Model<> told = update(bare, document, {.seen_tokens = 10});
  CHECK(told.report().assumed_tokens == 10);
  CHECK_THAT(told.phi()(0, 0), WithinAbs(0.75, 1e-6));
  CHECK_THAT(update(told, document, {.seen_tokens = 10}).phi()(0, 0), WithinAbs(0.875, 1e-6));
  CHECK_THROWS_WITH(update(bare, document, {.seen_tokens = 0}), says("seen_tokens must be"));
  CHECK_THROWS_WITH(fit(document, {.topics = 1, .seen_tokens = 1}), says("`seen_tokens` is for `update()`"));
}

TEST_CASE_METHOD(Arrivals, "an update on its documents' own words gives what one on all words does", "[fit]") {
  const FitOptions options = GENERATE(FitOptions{}, FitOptions{.passes = 3}, FitOptions{.leave_one_out = false});
  const Model<double> fitted = fit<double>(old, {.topics = 5});
  const Model<double> model = GENERATE(false, true) ? edit(fitted, {.drops = {2}}).model : fitted;
  const Corpus<double> few = part(150, 154);
  const Model<double> narrow = update(model, few, options);
  // Streamed documents train on all words.
  const Model<double> wide = update(model, OneBlock{few}, options);
  CHECK(distance(narrow.phi(), model.phi()) > 1e-4);
  CHECK(distance(whole_of(narrow).phi(), whole_of(wide).phi()) < 1e-12);
  CHECK(distance(seen_by(narrow).sizes, seen_by(wide).sizes) < 1e-8);
  CHECK(narrow.inference() == wide.inference());
}

}  // namespace kedge::test
