#include "kedge/artm/online.hpp"

#include "kedge/corpus/split.hpp"
#include "kedge/corpus/synthetic.hpp"
#include "kedge/regularizers/document_graph.hpp"
#include "kedge/regularizers/prior.hpp"
#include "kedge/regularizers/scheduled.hpp"
#include "kedge/scores/matching.hpp"
#include "support/states.hpp"

namespace kedge::test {
namespace {

/// Fails unless each document's counts add up to its number plus one.
struct LengthWitness {
  static void add_theta_term(const ThetaRow<double>& row) {
    detail::require(std::abs(row.counts.sum() - static_cast<double>(row.document + 1)) < 1e-9, "wrong id");
  }
};

}  // namespace

TEST_CASE("BigARTM's online settings match the dense formulas", "[artm]") {
  const Dense counts = random_counts(25, 30, 1);
  Dense phi = random_phi<double>(30, 4);
  OnlineOptions options = OnlineOptions::bigartm();
  options.batch_size = 10;
  OnlineArtm em(phi, options, SmoothPhi{0.01});
  em.run(counts, 2);

  Dense n_wt = phi;
  for (int update = 1; update <= 6; ++update) {
    const Index first = Index{10} * ((update - 1) % 3);
    const Dense batch = counts.middleRows(first, std::min<Index>(10, 25 - first));
    const Dense theta = Model(phi, {}, {.steps = 10}).transform(batch);
    const Dense z = batch.cwiseQuotient(theta.lazyProduct(phi.transpose()));
    const double weight = std::pow(1024 + update, -0.7);
    n_wt = (1 - weight) * n_wt + weight * phi.cwiseProduct(z.transpose().lazyProduct(theta));
    phi = by_columns(n_wt.array() + 0.01);
  }
  CHECK(distance(em.phi(), phi) < 1e-13);
}

TEST_CASE("online EM with one batch and no memory is offline EM", "[artm]") {
  const Dense counts = random_counts(25, 30, 1);
  const ArtmOptions steps{.inner_steps = 3, .reset_theta = true};
  Artm offline(counts, random_phi<double>(30, 4), steps, SmoothPhi{0.5});
  OnlineArtm online(random_phi<double>(30, 4), {.batch_size = 25, .decay = 0, .em = steps}, SmoothPhi{0.5});
  offline.run(3);
  online.run(counts, 3);
  CHECK(distance(online.phi(), offline.phi()) < 1e-14);
  CHECK_THAT(online.history()[2].perplexity, WithinRel(offline.history()[2].perplexity, 1e-13));
}

TEST_CASE("shuffling saves a corpus that is sorted by topic", "[artm]") {
  const Dense phi = plant_topics({.words = 100, .topics = 4});
  const auto sample = sample_corpus(phi, {.documents = 2000, .length = 40, .alpha = 0.02});
  std::vector<Index> order = detail::Random(1).permutation(2000);
  std::ranges::sort(order, {}, [&](Index d) { return sample.theta.row(d).dot(Eigen::RowVector4d(0, 1, 2, 3)); });
  const auto sorted_corpus = select_documents(sample.counts, order);
  const auto error = [&](bool shuffle, int threads) {
    OnlineArtm<float> em(phi + random_phi<double>(100, 4) * 5,
                         {.batch_size = 100,
                          .decay = 0.2,
                          .shuffle = shuffle,
                          .em = {.inner_steps = 10, .execution = {.threads = threads}}});
    em.run(sorted_corpus);
    return match_topics(em.phi(), phi).mean_error;
  };
  CHECK(error(true, 1) < 0.15);
  CHECK(error(false, 1) > 2 * error(true, 1));
  CHECK(error(true, 3) == error(true, 1));
}

TEST_CASE("a further run moves a model by as much as the new documents deserve", "[artm]") {
  const Vocabulary vocabulary({"a", "b", "c"});
  const Model old(Dense{{1}, {1}, {0}}, vocabulary, {}, {.documents = 9000, .tokens = 90000});
  const auto share_of_c_after = [&](Index documents) {
    OnlineArtm em(Model(old.phi().array().max(1e-6).matrix(), vocabulary, {}, old.report()));
    em.run(Corpus(Dense::Constant(documents, 2, 10), Vocabulary({"unknown", "c"})));
    CHECK(em.model().report().tokens == static_cast<double>(90000 + 10 * documents));
    CHECK(em.model().vocabulary() == vocabulary);
    return em.phi()(2, 0);
  };
  CHECK_THAT(share_of_c_after(1000), WithinAbs(std::pow(11, -0.7), 1e-5));
  CHECK_THAT(share_of_c_after(10), WithinAbs(0.01 * std::pow(10.01, -0.7), 1e-5));
}

TEST_CASE("short and empty documents count by their tokens", "[artm]") {
  const Model old(Dense{{1}, {1e-9}}, {}, {}, {.documents = 9000, .tokens = 900000});
  Dense counts = Dense::Zero(1000, 2);
  counts.col(1).head(500).setOnes();
  OnlineArtm em(old);
  em.run(counts);
  const double share = 500.0 / 900500 * 9.5;
  CHECK_THAT(em.phi()(1, 0), WithinAbs(share * std::pow(10 + share, -0.7), 1e-8));
}

TEST_CASE("going on from a model keeps its inference, and schedules start anew", "[artm]") {
  const Dense counts = random_counts(25, 30, 1);
  const Inference inference = GENERATE(Inference::one_step(), Inference{.prior = {0.5, -0.25}});
  const Model old(random_phi<double>(30, 2), {}, inference,
                  {.passes = {{.pass = 1}, {.pass = 2}}, .thetaless = inference.steps == 1});
  OnlineArtm plain(old);
  OnlineArtm scheduled(old, {}, Scheduled(SmoothPhi{9}, {0, 1}));
  plain.run(counts);
  scheduled.run(counts);
  CHECK(scheduled.history().back().pass == 1);
  CHECK(scheduled.phi() == plain.phi());
  CHECK(plain.model().inference() == inference);
  CHECK(plain.model().report().passes.back().pass == 3);
}

TEST_CASE("online functors see corpus ids, empty batches do no harm, and the impossible is refused", "[artm]") {
  const Dense phi = random_phi<double>(2, 2);
  const Dense rising = Eigen::VectorXd::LinSpaced(9, 1, 9) * Eigen::RowVector2d(0.5, 0.5);
  CHECK_NOTHROW(OnlineArtm(phi, {.batch_size = 2}, LengthWitness{}).run(rising));

  OnlineArtm em(phi, {.batch_size = 1});
  em.run(Dense{{0, 0}, {1, 2}, {0, 0}});
  CHECK(std::isfinite(em.history().back().perplexity));
  CHECK(has_distributions_in_columns(em.phi()));
  CHECK_THROWS_WITH(em.run(Dense::Ones(1, 3)), says("3 words"));
  CHECK_THROWS_WITH(em.run(Dense::Zero(1, 2)), says("no tokens"));
  CHECK_THROWS_WITH(OnlineArtm(phi, {.batch_size = 0}), says("batch_size"));
  CHECK_THROWS_WITH(OnlineArtm(phi, {}, DocumentGraph{1, Graph(Dense::Ones(9, 9))}).run(rising),
                    says("needs all of Theta"));
}

}  // namespace kedge::test
