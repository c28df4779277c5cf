#include <iterator>
#include <sstream>

#include "kedge/corpus/split.hpp"
#include "kedge/fit.hpp"
#include "kedge/io/gzip.hpp"
#include "kedge/io/uci.hpp"
#include "kedge/io/vowpal_wabbit.hpp"
#include "kedge/regularizers/prior.hpp"
#include "support/files.hpp"
#include "support/judge.hpp"
#include "support/nmi.hpp"
#include "support/reloading.hpp"

namespace kedge::test {

TEST_CASE("the defaults on 20 Newsgroups are as good as averaged Gibbs sweeps", "[data]") {
  const auto folder = real_data("corpora/");
  if (!folder) {
    return;
  }
  const Corpus<> corpus =
      read_uci(open_gzip(*folder + "docword.20ng.txt.gz"), open_gzip(*folder + "vocab.20ng.txt.gz"));
  CHECK(corpus.documents() == 18251);
  CHECK(corpus.tokens() == 1275636);
  const Verdict verdict = judge(corpus, fit(part_of(corpus, false), {.topics = 100}).phi());
  CHECK(verdict.perplexity.value <= 2290);
  CHECK(verdict.npmi >= 0.336);
}

TEST_CASE("a few seeds code the web snippets into their eight fields", "[data]") {
  const auto folder = real_data("corpora/");
  if (!folder) {
    return;
  }
  const Corpus<> corpus =
      read_uci(open_gzip(*folder + "docword.snippets.txt.gz"), open_gzip(*folder + "vocab.snippets.txt.gz"));
  const Model<> model = fit(corpus, {.categories = {{"1", {"business", "market", "trade", "finance"}},
                                                    {"2", {"computer", "software", "programming", "web"}},
                                                    {"3", {"music", "movie", "art", "film"}},
                                                    {"4", {"university", "research", "science", "school"}},
                                                    {"5", {"engine", "electrical", "car"}},
                                                    {"6", {"health", "disease", "medical"}},
                                                    {"7", {"political", "party", "government"}},
                                                    {"8", {"sports", "football", "game", "team"}}}});
  std::istringstream labels(detail::read_bytes(open_gzip(*folder + "labels.snippets.txt.gz"), 1'000'000));
  double right = 0;
  for (const Categorized& coded : categorize(model, corpus)) {
    std::string label;
    labels >> label;
    right += label == coded.name ? 1 : 0;
  }
  CHECK(right / static_cast<double>(corpus.documents()) > 0.84);
}

TEST_CASE("a thousand topics of 20 Newsgroups are better than averaged Gibbs sweeps", "[data]") {
  const auto path = real_data("corpora/docword.20ng.txt.gz");
  if (!path) {
    return;
  }
  const Corpus<> corpus = read_uci(open_gzip(*path));
  const Model<> model = fit(part_of(corpus, false), {.topics = 1000});
  CHECK(model.report().anchor_groups > 0);
  const Verdict verdict = judge(corpus, model.phi());
  CHECK(verdict.perplexity.value < 1750);
  CHECK(verdict.npmi > 0.262);
}

TEST_CASE("the UN's speeches, which are sorted by year, are fitted well in batches", "[data]") {
  const auto path = real_data("corpora/docword.un.txt.gz");
  if (!path) {
    return;
  }
  const Corpus<> corpus = read_uci(open_gzip(*path));
  const Model<> model = fit(part_of(corpus, false), {.topics = 100});
  CHECK(model.report().dealt_batches > 0);
  CHECK(model.report().anchor_sample > 0);
  const Verdict verdict = judge(corpus, model.phi());
  CHECK(verdict.perplexity.value < 1.01 * 1618);
  CHECK(verdict.npmi > 0.154 - 0.01);
}

TEST_CASE("a thousand updates by one document are as good as one by a thousand", "[data]") {
  const auto path = real_data("corpora/docword.kos.txt.gz");
  if (!path) {
    return;
  }
  const Corpus<> corpus = read_uci(open_gzip(*path));
  const Corpus<> train = part_of(corpus, false);
  const Model<> start = fit(select_documents(train, detail::ids_in({0, 2000})), {.topics = 30});
  const Corpus<> fresh = select_documents(train, detail::ids_in({2000, 3000}));
  const double at_once = judge(corpus, update(start, fresh).phi()).perplexity.value;
  CHECK(at_once < 0.99 * judge(corpus, start.phi()).perplexity.value);
  CHECK_THAT(judge(corpus, updated_in_steps(start, fresh, 1).phi()).perplexity.value, WithinRel(at_once, 0.01));
}

TEST_CASE("on headlines, where plain EM is 15% worse, every way to train stays near the default", "[data]") {
  const auto path = real_data("corpora/docword.googlenews.txt.gz");
  if (!path) {
    return;
  }
  const Corpus<> corpus = read_uci(open_gzip(*path));
  const Corpus<> train = part_of(corpus, false);
  const double usual = judge(corpus, fit(train, {.topics = 100}).phi()).perplexity.value;
  const auto ratio_of = [&](const Model<>& model) { return judge(corpus, model.phi()).perplexity.value / usual; };
  CHECK(usual < 436);
  CHECK_THAT(ratio_of(fit(train, {.topics = 100}, SparsePhi{1e-6}, SparseTheta{1e-6})), WithinRel(1, 0.005));
  CHECK(ratio_of(fit(train, {.topics = 100, .passes = 80})) < 1.005);
  CHECK(ratio_of(fit(train, {.topics = 100, .batch_size = 1000})) < 1.03);
}

TEST_CASE("headlines, whose Q has large negative eigenvalues, get an anchor for every topic", "[data]") {
  if (const auto path = real_data("corpora/docword.googlenews.txt.gz")) {
    CHECK(fit(read_uci(open_gzip(*path)), {.topics = 100, .passes = 0}).report().anchors.size() == 100);
  }
}

TEST_CASE("one topic a document groups short texts by their labels as well as GSDMM does", "[data]") {
  const auto folder = real_data("corpora/");
  if (!folder) {
    return;
  }
  const auto [name, topics, of_gsdmm] = GENERATE(table<std::string, Index, double>(
      {{"snippets", 8, 0.61}, {"stackoverflow", 20, 0.489}, {"googlenews", 152, 0.867}}));
  const Corpus<> corpus = read_uci(open_gzip(*folder + "docword." + name + ".txt.gz"));
  std::istringstream lines(detail::read_bytes(open_gzip(*folder + "labels." + name + ".txt.gz"), 1U << 20U));
  const std::vector<Index> labels{std::istream_iterator<Index>(lines), {}};
  REQUIRE(std::ssize(labels) == corpus.documents());
  const Model<> ordinary = fit(corpus, {.topics = topics});
  CHECK(suggests_one_topic(ordinary.report()));
  for (const std::uint64_t seed : {1U, 2U, 3U}) {
    CAPTURE(name, seed);
    const double found =
        nmi(fit(corpus, {.topics = topics, .seed = seed, .one_topic = true}).transform(corpus), labels);
    CHECK(found >= of_gsdmm);
    CHECK(found > nmi(ordinary.transform(corpus), labels));
  }
}

TEST_CASE("on real topics, a shortlist infers nearly as steps over all topics do", "[data]") {
  const auto path = real_data("corpora/docword.kos.txt.gz");
  if (!path) {
    return;
  }
  const Corpus<> corpus = read_uci(open_gzip(*path));
  const Corpus<> test = part_of(corpus, true);
  const Model<> model = fit(part_of(corpus, false), {.topics = 300});
  const Model<> exact = model.with_inference({.prior = model.inference().prior});
  REQUIRE(model.inference().shortlist > 0);
  CHECK((model.transform(test) - exact.transform(test)).cwiseAbs().rowwise().sum().mean() < 0.01);
  CHECK_THAT(perplexity(model, test).value, WithinRel(perplexity(exact, test).value, 0.002));
}

TEST_CASE("the text of news predicts its phrases better than their frequencies do", "[data]") {
  const auto path = real_data("corpora/lenta.vw.gz");
  if (!path) {
    return;
  }
  const auto split = split_documents(read_vowpal_wabbit(open_gzip(*path)));
  const Model<> model = fit(split.train, {.topics = 20});
  const Model<> frequencies = fit(split.train, {.topics = 1});
  const std::vector<Index> phrases = detail::words_of_modality(model.vocabulary(), model.words(), "ngramms");
  const Counts<> held_out = detail::keep_modality<float>(split.test, model.vocabulary(), "ngramms", true);
  const auto perplexity_by = [&](const Model<>& predictor) {
    Matrix<> predicted = Matrix<>::Zero(held_out.documents(), held_out.words());
    predicted(Eigen::seqN(0, predicted.rows()), phrases) = predictor.predict(split.test, "ngramms");
    double log = 0;
    for (Index d = 0; d < held_out.documents(); ++d) {
      const Document<> document = held_out.document(d);
      for (Index i = 0; i < document.size(); ++i) {
        log +=
            static_cast<double>(detail::at(document.counts, i) * std::log(predicted(d, detail::at(document.words, i))));
      }
    }
    return std::exp(-log / held_out.tokens());
  };
  CHECK(model.report().random_topics == 0);
  CHECK(perplexity_by(model) < 0.6 * perplexity_by(frequencies));
}

}  // namespace kedge::test
