#include <sstream>

#include "kedge/artm/artm.hpp"
#include "kedge/artm/online.hpp"
#include "kedge/corpus/sequences.hpp"
#include "kedge/io/vowpal_wabbit.hpp"
#include "kedge/regularizers/prior.hpp"
#include "support/blocks.hpp"
#include "support/reloading.hpp"

namespace kedge::test {
namespace {

using Baskets = std::vector<std::vector<Transaction>>;

Baskets random_baskets(Index longest) {
  detail::Random random(5);
  Baskets documents(12);
  for (std::vector<Transaction>& document : documents) {
    for (Index left = random.below(7); left > 0; --left) {
      Transaction& transaction = document.emplace_back();
      transaction.count = 0.5 + 2 * random.uniform();
      transaction.type = random.below(2) == 0 ? "" : "click";
      for (Index words = 1 + random.below(longest); words > 0; --words) {
        transaction.words.push_back(random.below(10));
      }
    }
  }
  return documents;
}

/// One pass by the formulas, with clicks weighing 3. Returns the log-likelihood before it.
double pass_over_baskets(const Baskets& documents, Dense& phi, Dense& theta) {
  Dense n_wt = Dense::Zero(phi.rows(), phi.cols());
  double likelihood = 0;
  for (Index d = 0; d < theta.rows(); ++d) {
    Eigen::RowVectorXd n_td = Eigen::RowVectorXd::Zero(phi.cols());
    for (const Transaction& transaction : detail::at(documents, d)) {
      Eigen::RowVectorXd joint = theta.row(d);
      for (const Index word : transaction.words) {
        joint = joint.cwiseProduct(phi.row(word)).eval();
      }
      const double weight = transaction.count * (transaction.type == "click" ? 3 : 1);
      likelihood += weight * std::log(joint.sum());
      n_td += weight * joint / joint.sum();
      for (const Index word : transaction.words) {
        n_wt.row(word) += weight * joint / joint.sum();
      }
    }
    if (n_td.sum() > 0) {
      theta.row(d) = n_td / n_td.sum();
    }
  }
  phi = by_columns(n_wt);
  return likelihood;
}

Corpus<> from_wabbit(const std::string& text, const ReadOptions& options = {}) {
  std::istringstream file(text);
  return read_vowpal_wabbit(file, options);
}

/// As in "a+b:2@type c:1".
std::string spelled_order(const Corpus<>& corpus, Index document) {
  std::string text;
  for (Index i = 0; i < corpus.order().size(document); ++i) {
    const TokenView token = corpus.order().at(document, i);
    for (const char* gap = i > 0 ? " " : ""; const WordId word : token.words) {
      text += std::exchange(gap, "+") + (word < 0 ? "?" : corpus.vocabulary().label(word));
    }
    text +=
        detail::concat(':', token.count, token.type > 0 ? '@' + detail::at(corpus.order().types(), token.type) : "");
  }
  return text;
}

constexpr const char* shop_lines =
    "first tea tea milk\n"
    "second milk:2 tea ||buy |user ann:3 |item tea || |user bob |item jam || jam\n"
    "third ||see jam |user ann || ||@default_transaction tea milk || jam\n";

}  // namespace

TEST_CASE("EM on transactions follows its formulas", "[tokens]") {
  const Baskets documents = random_baskets(4);
  Dense phi = by_columns(random_matrix(10, 3, 1));
  Dense theta = Dense::Constant(12, 3, 1.0 / 3);
  Artm<double> em(counts_of_transactions<double>(documents, 10), phi, {.transaction_weights = {{"click", 3}}});
  for (int pass = 0; pass < 3; ++pass) {
    const double likelihood = pass_over_baskets(documents, phi, theta);
    em.run(1);
    CHECK_THAT(em.history().back().log_likelihood, WithinRel(likelihood, 1e-10));
    CHECK(distance(em.phi(), phi) < 1e-10);
    CHECK(distance(em.theta(), theta) < 1e-10);
  }

  const Model<double> model = em.model();
  theta.setConstant(1.0 / 3);
  for (int step = 0; step < model.inference().steps; ++step) {
    Dense fixed = phi;
    pass_over_baskets(documents, fixed, theta);
  }
  CHECK(distance(model.transform(counts_of_transactions<double>(documents, 10)), theta) < 1e-8);
}

TEST_CASE("transactions of one token give the ordinary fit", "[tokens]") {
  const Counts<double> singles = counts_of_transactions<double>(random_baskets(1), 10);
  const Dense counts = singles.to_sparse();
  CHECK(fit<double>(singles, {.topics = 3}).phi() == fit<double>(counts, {.topics = 3}).phi());

  const Dense phi = random_matrix(10, 3, 1);
  ArtmOptions options = GENERATE(ArtmOptions{.inner_steps = 3}, ArtmOptions::bigartm());
  Artm<double> ordinary(counts, phi, options, SparseTheta{0.05});
  options.transaction_weights = {{"click", 1}};
  Artm<double> in_order(singles, phi, options, SparseTheta{0.05});
  ordinary.run(4);
  in_order.run(4);
  CHECK(distance(in_order.phi(), ordinary.phi()) < 1e-11);
  CHECK(distance(in_order.theta(), ordinary.theta()) < 1e-11);
  CHECK_THAT(in_order.history().back().perplexity, WithinRel(ordinary.history().back().perplexity, 1e-9));
}

TEST_CASE("sentences tell topics apart where every document has them all alike", "[tokens]") {
  detail::Random random(1);
  Baskets documents(60);
  for (std::vector<Transaction>& document : documents) {
    for (Index sentence = 0; sentence < 9; ++sentence) {
      std::vector<Index>& words = document.emplace_back().words;
      // One is so long that its probability is far below the least double.
      words.resize(&document == documents.data() && sentence == 0 ? 2000 : 5);
      std::ranges::generate(words, [&] { return sentence % 3 * 10 + random.below(10); });
    }
  }
  const Counts<> counts = counts_of_transactions(documents, 30);
  const Model<> model = fit(counts, {.topics = 3, .passes = 40, .start = Start::random});
  for (Index group = 0; group < 3; ++group) {
    CHECK(model.phi().middleRows(10 * group, 10).colwise().sum().maxCoeff() > 0.99F);
  }
  CHECK(model.report().plain_reasons == std::vector{PlainReason::transactions});
  CHECK(fit(counts, {.topics = 3, .passes = 40, .start = Start::random, .execution = {.threads = 3}}).phi() ==
        model.phi());
}

TEST_CASE("Vowpal Wabbit's transactions are read, and written back", "[tokens][io]") {
  const Corpus<> corpus = from_wabbit(shop_lines);
  CHECK(spelled_order(corpus, 0) == "tea:2 milk:1");
  CHECK(spelled_order(corpus, 1) == "milk:2 tea:1 ann+tea:3@buy bob+jam:1@buy jam:1@buy");
  CHECK(spelled_order(corpus, 2) == "jam+ann:1@see tea+milk:1 jam:1");
  CHECK(corpus.tokens() == 3 + 12 + 5);
  CHECK(corpus.vocabulary().find("tea", "item"));
  CHECK_FALSE(corpus.order().is_sequence());
  CHECK(spelled_order(from_wabbit(shop_lines, {.keep_order = true}), 0) == "tea:1 tea:1 milk:1");
  CHECK(spelled_order(from_wabbit(shop_lines, {.modalities = {"item"}}), 1) == "tea:3@buy jam:1@buy");
  CHECK(from_wabbit("d a||b c\n").order().empty());

  std::vector<std::string> notes;
  static_cast<void>(from_wabbit("d a:2 b:3 ||\n", {.notes = &notes}));
  CHECK(notes.size() == 1);

  const Corpus<> mixed = from_wabbit(std::string(shop_lines) + "fourth a ||@default_transaction b c ||\nfifth\n");
  std::ostringstream written;
  write_vowpal_wabbit(written, mixed);
  const Corpus<> again = from_wabbit(written.str(), {.keep_order = true});
  for (Index d = 0; d < 5; ++d) {
    CHECK(spelled_order(again, d) == spelled_order(mixed, d));
  }
}

TEST_CASE("order and transactions go with their documents and words", "[tokens][corpus]") {
  const Corpus<> corpus = from_wabbit(shop_lines, {.keep_order = true});
  CHECK(spelled_order(select_documents(corpus, {2, 0}), 0) == spelled_order(corpus, 2));
  CHECK(spelled_order(Corpus<double>(corpus), 1) == spelled_order(corpus, 1));
  CHECK(spelled_order(filter_words(corpus, {.max_share = 0.9}).corpus, 2) == "jam+ann:1@see ?+?:1 jam:1");
  CHECK(spelled_order(add_modality(corpus, "tag", {{"x"}, {}, {}}), 0) == "tea:1 tea:1 milk:1 x:1");

  const Model<> model = reloaded(fit(corpus, {.topics = 2, .transaction_weights = {{"buy", 5}}}));
  CHECK(model.inference().transaction_weights == TransactionWeights{{"buy", 5}});
  CHECK(model.predict(corpus, "item").allFinite());
}

TEST_CASE("what cannot go with transactions is refused at once", "[tokens]") {
  const Corpus<> corpus = from_wabbit(shop_lines);
  const Model<> model = fit(corpus, {.topics = 2});
  for (const FitOptions& options :
       {FitOptions{.topics = 2, .fast_passes = 1}, FitOptions{.topics = 2, .thetaless = true},
        FitOptions{.topics = 2, .pruning = Pruning{}}, FitOptions{.topics = 2, .modality_weights = {{"user", 2}}},
        FitOptions{.topics = 2, .one_topic = true}}) {
    CHECK_THROWS_WITH(fit(corpus, options), says("transactions") && says("cannot go with"));
  }
  CHECK_THROWS_WITH(Artm(corpus, model.phi(), {.modality_weights = {{"user", 2}}}), says("`modality_weights`"));
  CHECK_THROWS_WITH(Artm(corpus, model.phi()).prune(), says("`PruningCost::obd` cannot"));
  CHECK_THROWS_WITH(fit(corpus, {.topics = 2, .transaction_weights = {{"sell", 2}}}), says("the types are"));
  CHECK_THROWS_WITH(fit(from_wabbit("d a b\n"), {.topics = 2, .transaction_weights = {{"buy", 2}}}),
                    says("only counts"));
  CHECK_THROWS_WITH(counts_of_transactions({{{.words = {3}}}}, 3), says("has word 3"));
  CHECK_THROWS_WITH(counts_of_transactions({{{.words = {0}, .count = -1}}}, 3), says("a count must be"));
}

}  // namespace kedge::test
