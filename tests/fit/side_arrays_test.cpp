// The order and the metadata of documents reach training however the documents come.

#include <sstream>

#include "kedge/kedge.hpp"
#include "support/blocks.hpp"
#include "support/files.hpp"

namespace kedge::test {
namespace {

/// A column that says whether a document is mostly of the first two planted topics.
Corpus<> with_sides(Index documents, Index length, std::uint64_t seed = 1) {
  const auto sample = sample_corpus(four_topics(), {.documents = documents, .length = length, .seed = seed});
  std::vector<std::string> sides;
  sides.reserve(detail::to_size(documents));
  for (Index d = 0; d < documents; ++d) {
    sides.emplace_back(sample.theta(d, 0) + sample.theta(d, 1) > 0.5 ? "first" : "second");
  }
  return Corpus<>(sample.counts, numbered_words(120), {.metadata = {{"side", sides}}});
}

/// How much larger the prior of planted topic 0 is on its own side, in logarithms.
double lead_of_side(const Model<>& model) {
  const Covariates& covariates = model.inference().covariates;
  const Index topic = match_topics(model.phi(), four_topics()).topics[0];
  return covariates.coefficients(covariates.feature("side", "first"), topic) -
         covariates.coefficients(covariates.feature("side", "second"), topic);
}

/// Each transaction is three words of one planted topic. Half of them are of the type "buy".
std::string baskets(Index documents, std::uint64_t seed) {
  const Dense topics = four_topics();
  detail::Random random(seed);
  std::ostringstream lines;
  for (Index d = 0; d < documents; ++d) {
    lines << 'd' << d;
    for (int basket = 0; basket < 6; ++basket) {
      const detail::Categorical draw(topics.col((d + random.below(2)) % 4));
      lines << (basket == 3 ? " ||buy" : "") << " w" << draw(random) << " w" << draw(random) << " w" << draw(random)
            << " ||";
    }
    lines << '\n';
  }
  return lines.str();
}

template <Place Where = InMemory>
CorpusIn<float, Where> from_lines(const std::string& lines, const ReadOptions& options = {}, const Where& place = {}) {
  std::istringstream in(lines);
  return read_vowpal_wabbit(in, options, place);
}

double planted_error(const Model<>& model) {
  return match_topics(aligned_topics(model, of_four_topics(1, 1)), four_topics()).mean_error;
}

}  // namespace

TEST_CASE("covariates give the same bits streamed, over several blocks", "[fit]") {
  const Corpus<> corpus = with_sides(33000, 4);
  const FitOptions options{.topics = 4, .passes = 3, .covariates = {"side"}};
  const Model<> whole = fit(corpus, options);
  const Model<> streamed = fit(InBlocks{corpus, 5000}, options);
  CHECK(streamed.phi() == whole.phi());
  CHECK(streamed.inference() == whole.inference());
  CHECK_THROWS_AS(fit(InBlocks{corpus, 5000}, {.topics = 4, .covariates = {"desk"}}), ColumnError);
}

TEST_CASE("covariates are learned in batches too, and with a chosen size", "[fit]") {
  const Corpus<> corpus = with_sides(1200, 20);
  const double usual = lead_of_side(fit(corpus, {.topics = 4, .passes = 15, .covariates = {"side"}}));
  REQUIRE(usual > 1);
  CHECK_THAT(lead_of_side(fit(corpus, {.topics = 4, .passes = 15, .batch_size = 200, .covariates = {"side"}})),
             WithinRel(usual, 0.3));
  CHECK_THAT(lead_of_side(fit(corpus, {.topics = 4, .passes = 15, .dealt_batches = 6, .covariates = {"side"}})),
             WithinRel(usual, 0.3));
  for (const SizeRule rule : {SizeRule::readability, SizeRule::perplexity}) {
    const SizeChoice<> choice =
        choose_topics(corpus, {.sizes = {2, 4}, .rule = rule}, {.passes = 15, .covariates = {"side"}});
    REQUIRE(choice.topics == 4);
    CHECK_THAT(lead_of_side(choice.model), WithinRel(usual, 0.1));
  }
}

TEST_CASE("an update gives new documents the priors of the model's covariates", "[fit]") {
  const Model<> model = fit(with_sides(600, 20), {.topics = 4, .covariates = {"side"}});
  const Corpus<> more = with_sides(600, 3, 2);
  const Model<> updated = update(model, more);
  CHECK(updated.inference().covariates == model.inference().covariates);
  // Short documents lean on their prior, so saying that all are on one side moves tokens to its topics.
  const Corpus<> all_first(more, more.vocabulary(), {.metadata = {{"side", std::vector<std::string>(600, "first")}}});
  const auto first = detail::to_size(match_topics(model.phi(), four_topics()).topics[0]);
  CHECK(update(model, all_first).report().topic_shares[first] > updated.report().topic_shares[first] + 0.001);
  CHECK_THROWS_AS(update(model, of_four_topics(10, 10)), ColumnError);

  OnlineArtm online(model);
  online.run(more);
  CHECK(online.model().inference().covariates == model.inference().covariates);
  CHECK(add_topics(model, more, 1).inference().covariates.coefficients.cols() == 5);
}

TEST_CASE("an update's checkpoint is for one set of covariates' values", "[fit]") {
  const Model<> model = fit(with_sides(600, 20), {.topics = 4, .covariates = {"side"}});
  const Corpus<> more = with_sides(600, 3, 2);
  const Corpus<> corrected(more, more.vocabulary(), {.metadata = {{"side", std::vector<std::string>(600, "first")}}});
  const Scratch scratch;
  const FitOptions options{.passes = 4, .checkpoint = {scratch.path("progress")}};
  CHECK_THROWS_WITH(update(model, more, options, KillAfter{3}), says("killed"));
  CHECK_THROWS_WITH(update(model, corrected, options), says("other documents"));
  CHECK(update(model, more, options).phi() == update(model, more, {.passes = 4}).phi());
}

TEST_CASE("an update adds its tags to the model's", "[fit]") {
  const Corpus<> corpus = of_four_topics(100, 20);
  const Model<> model = fit(corpus, {.topics = 4, .tags = {{"owner", "desk"}, {"week", "1"}}});
  CHECK(update(model, corpus, {.tags = {{"week", "2"}}}).report().tags ==
        std::map<std::string, std::string>{{"owner", "desk"}, {"week", "2"}});
}

TEST_CASE("transactions give the same bits from the disk, wherever the first one stands", "[fit]") {
  std::string lines;
  for (int d = 0; d < 32800; ++d) {
    lines += detail::concat('p', d, " w", d % 120, " w", d % 7, '\n');
  }
  lines += baskets(100, 1);
  const Corpus<> corpus = from_lines(lines);
  const DiskCorpus<> on_disk = from_lines(lines, {}, OnDisk{});
  const FitOptions options{.topics = 4, .passes = 2, .transaction_weights = {{"buy", 3}}};
  CHECK(fit(on_disk, options).phi() == fit(corpus, options).phi());
  std::ostringstream loaded;
  std::ostringstream original;
  write_vowpal_wabbit(loaded, on_disk.load());
  write_vowpal_wabbit(original, corpus);
  CHECK((loaded.str() == original.str()));
  CHECK_THROWS_WITH(fit(on_disk, {.topics = 4, .transaction_weights = {{"sell", 3}}}),
                    says("no transactions of the type"));
}

TEST_CASE("each share of a corpus has the order of its own documents", "[corpus]") {
  const DiskCorpus<> second =
      from_lines("a x y x\nb z y\nc y\nd y z z\n", {.keep_order = true}, OnDisk{.share = 1, .shares = 2});
  std::ostringstream lines;
  write_vowpal_wabbit(lines, second.load());
  CHECK(lines.str() == "b | z:1 y:1\nd | y:1 z:1 z:1\n");
}

TEST_CASE("transactions train online and in updates as well as they do at once", "[fit]") {
  const Corpus<> first = from_lines(baskets(150, 1));
  const Corpus<> more = from_lines(baskets(1500, 2));
  const TransactionWeights weights = GENERATE(TransactionWeights{}, TransactionWeights{{"buy", 4}});
  const double at_once = planted_error(fit(more, {.topics = 4, .transaction_weights = weights}));
  CHECK(planted_error(fit(more, {.topics = 4, .batch_size = 300, .transaction_weights = weights})) < 1.3 * at_once);

  const Model<> small = fit(first, {.topics = 4, .transaction_weights = weights});
  REQUIRE(planted_error(small) > 2 * at_once);
  for (const int passes : {1, 3}) {
    const Model<> updated = update(small, more, {.passes = passes});
    CHECK(planted_error(updated) < 1.3 * at_once);
    CHECK(updated.report().plain_reasons == std::vector{PlainReason::transactions});
    CHECK(updated.inference().transaction_weights == weights);
    CHECK_THAT(seen_by(updated).sizes.sum(), WithinRel(11 * seen_by(small).sizes.sum(), 0.01));
  }
  OnlineArtm online(small, {.batch_size = 300});
  online.run(more, 3);
  CHECK(planted_error(online.model()) < 1.5 * at_once);
}

TEST_CASE("the last level of a hierarchy can have its size chosen", "[fit]") {
  const Corpus<> corpus = of_four_topics(600, 30);
  const SizeRule rule = GENERATE(SizeRule::readability, SizeRule::perplexity);
  const SizeChoice<> choice = choose_topics(corpus, {.sizes = {3, 4}, .rule = rule}, {.upper_levels = {2}});
  CHECK(choice.topics == 4);
  CHECK(choice.model.level(0).phi() == fit(corpus, {.topics = 2}).phi());
  CHECK(match_topics(choice.model.phi(), four_topics()).mean_error < 0.3);

  const SizeChoice<> under = choose_topics(corpus, {.rule = rule}, {.passes = 4}, Under{fit(corpus, {.topics = 3})});
  CHECK(under.table.front().topics == 4);
  CHECK(under.model.levels() == 2);
  CHECK_THROWS_WITH(choose_topics(corpus, {.sizes = {2, 4}}, {.upper_levels = {2}}), says("needs more topics"));
}

TEST_CASE("neither setting the passes nor a few random topics turns a fast path off", "[fit]") {
  const detail::Census census{
      .documents = 1000000, .nonzeros = 500000000, .tokens = 7e8, .word_totals = Eigen::VectorXd::Ones(30000)};
  const detail::Scale scale{
      .weights = {1}, .words = {30000}, .tokens = {7e8}, .occurrence = {1}, .nonzeros = {5e8}, .documents = 1e6};
  const auto method = [&](const FitOptions& options, Index random_topics) {
    return detail::choose_method(options, detail::features_of(options, {}), {census, scale, 7e8, random_topics});
  };
  const detail::Method usual = method({.topics = 2500}, 0);
  REQUIRE((usual.dealt_batches > 0 && usual.em.shortlist > 0));
  CHECK(method({.topics = 2500, .passes = 10}, 0).dealt_batches == usual.dealt_batches);
  CHECK(method({.topics = 2500}, 1).em.shortlist == usual.em.shortlist);
  CHECK(method({.topics = 2500, .passes = 0}, 0).pace == detail::Pace::whole);
}

}  // namespace kedge::test
