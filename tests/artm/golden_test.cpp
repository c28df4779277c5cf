#include "kedge/artm/artm.hpp"
#include "kedge/artm/online.hpp"
#include "kedge/corpus/sequences.hpp"
#include "kedge/corpus/split.hpp"
#include "kedge/regularizers/decorrelation.hpp"
#include "kedge/regularizers/prior.hpp"
#include "kedge/scores/uniqueness.hpp"
#include "support/files.hpp"

namespace kedge::test {
namespace {

ArtmState<double> golden_start(bool warm = false) {
  return {.phi = golden(warm ? "phi_warm" : "phi0"), .theta = golden(warm ? "theta_warm" : "theta0").transpose()};
}

void check_state(const std::string& name, int passes, const Dense& phi, const Dense& theta) {
  CAPTURE(name, passes);
  const Dense expected = golden(detail::concat(name, ".phi.", passes));
  CHECK(distance(phi, expected) < 1e-12);
  CHECK(distance(theta.transpose(), golden(detail::concat(name, ".theta.", passes))) < 1e-12);
  CHECK(((phi.array() == 0) == (expected.array() == 0)).all());
}

template <class... Functors>
void check_case(const std::string& name, ArtmOptions options, const Functors&... functors) {
  for (const Kernels kernels : supported_kernels()) {
    options.execution.kernels = kernels;
    Artm em(golden("counts"), golden_start(), options, functors...);
    em.run(1);
    check_state(name, 1, em.phi(), em.theta());
    em.run(9);
    check_state(name, 10, em.phi(), em.theta());
  }
}

void check_pruning(const std::string& name, Pruning pruning) {
  Artm em(golden("counts"), golden_start(true));
  pruning.keep_every_word = false;
  em.prune(pruning);
  check_state(name, 1, em.phi(), em.theta());
  pruning.passes = 9;
  em.prune(pruning);
  check_state(name, 10, em.phi(), em.theta());
}

template <class Scalar, class... Functors>
void check_bigartm(const std::string& name, const Functors&... functors) {
  CAPTURE(name);
  Artm<Scalar> em(golden("counts"), golden("bigartm_phi0"), ArtmOptions::bigartm(), functors...);
  em.run(1);
  CHECK(distance(em.phi(), golden("bigartm_" + name + ".phi.1")) < 1e-5);
  em.run(9);
  CHECK(distance(em.phi(), golden("bigartm_" + name + ".phi.10")) < 1e-5);
}

/// python_artm's variant of the thetaless term, which divides by a document's distinct words and not by its tokens.
struct DistinctWordsTerm {
  Dense counts = golden("counts");

  [[nodiscard]] auto prepare_phi_term(const PhiBlock<double>& whole) const {
    const Dense phi = whole.all_phi.matrix();
    const Dense by_word = by_rows(phi);
    const Dense theta = by_rows(counts).lazyProduct(by_word);
    const Dense z = counts.cwiseQuotient(theta.lazyProduct(phi.transpose()));
    const Eigen::VectorXd distinct = (counts.array() > 0).cast<double>().rowwise().sum();
    const Dense slopes = distinct.cwiseInverse().asDiagonal() * z.lazyProduct(phi);
    const Dense h = counts.transpose().lazyProduct(slopes);
    const Dense term = by_word.cwiseProduct(h.colwise() - by_word.cwiseProduct(h).rowwise().sum());
    return
        [term](PhiBlock<double>& block) { block.term += term.middleRows(block.first_word, block.term.rows()).array(); };
  }
};

}  // namespace

TEST_CASE("the textbook iteration matches python_artm", "[artm][golden]") {
  check_case("plsa", {});
  check_case("smooth", {}, SmoothPhi{.tau = 0.5}, SmoothTheta{.tau = 0.1});
  check_case("sparse", {}, SparsePhi{.tau = 0.5}, SparseTheta{.tau = 0.3});
}

TEST_CASE("the three M-steps match python_artm", "[artm][golden]") {
  const Decorrelation decorrelation{.tau = 200};
  check_case("decor_standard", {}, decorrelation);
  check_case("decor_unbiased", {.m_step = MStep::unbiased}, decorrelation);
  check_case("decor_unbiased_sparse", {.m_step = MStep::unbiased}, decorrelation, SparsePhi{0.01}, SparseTheta{0.01});
  check_case("decor_gradient", {.m_step = MStep::gradient, .gradient_rate = 50}, decorrelation);
}

TEST_CASE("the losses match python_artm", "[artm][golden]") {
  check_case("loss_identity", {}, FastLoss{});
  check_case("loss_exp", {}, ExpLoss{});
  check_case("loss_log2", {}, LogPowerLoss{2});
  check_case("loss_log3", {}, LogPowerLoss{3});
  check_case("loss_log5", {}, LogPowerLoss{5});
  check_case("loss_sqrtlog", {}, LogPowerLoss{1.0 / 2});
  check_case("loss_cbrtlog", {}, LogPowerLoss{1.0 / 3});
}

TEST_CASE("pruning matches python_artm", "[artm][golden]") {
  for (const Kernels kernels : supported_kernels()) {
    const ArtmOptions options{.execution = {.kernels = kernels}};
    CHECK(distance(-Artm(golden("counts"), golden_start(), options).pruning_costs(), golden("obd_gamma0")) < 1e-12);
    const ArtmState<float> rounded{golden_start().phi.cast<float>(), golden_start().theta.cast<float>()};
    CHECK(distance(-Artm(golden("counts"), rounded, options).pruning_costs(), golden("obd_gamma0")) < 1e-3);
  }
  check_pruning("obd_limited", {.min_cost = 1});
  check_pruning("obd_percentile", {.min_cost = 0.5, .percentile = 5, .max_cost = 3});
  check_pruning("obd_naive", {.cost = PruningCost::count, .min_cost = 1});
}

TEST_CASE("thetaless training matches python_artm", "[artm][golden]") {
  check_case("thetaless", {.thetaless = true});
  check_case("thetaless_reg", {.thetaless = true}, SmoothPhi{.tau = 0.1}, SparseTheta{.tau = 0.1});
  const ArtmOptions naive{.reset_theta = true, .recount = true};
  check_case("thetaless_naive", naive);
  check_case("thetaless_distinct", naive, DistinctWordsTerm{});
}

TEST_CASE("online thetaless training without memory matches python_artm", "[artm][golden]") {
  const Dense counts = golden("counts");
  const Dense batches = golden("online_batches");
  const OnlineOptions forgetful{.decay = 0, .rescale = false, .em = {.thetaless = true}};
  OnlineArtm em(golden("phi0"), forgetful, SmoothPhi{.tau = 0.1});
  for (int step = 1; step <= 10; ++step) {
    const Dense theta = em.model().transform(counts);
    const Eigen::RowVectorX<Index> rows = batches.row(step - 1).cast<Index>();
    em.run(select_documents(counts, {rows.data(), rows.data() + rows.size()}));
    if (step == 1 || step == 10) {
      check_state("thetaless_online", step, em.phi(), theta);
    }
  }
}

TEST_CASE("the uniqueness measures match python_artm", "[artm][golden]") {
  const Uniqueness found = uniqueness(golden("sparse.phi.10"), golden("sparse.theta.10").transpose());
  CHECK(distance(found.measure.by_topic, golden("uniqueness_sparse10").col(0)) < 1e-12);
  CHECK(distance(found.normalised_measure.by_topic, golden("uniqueness_sparse10").col(1)) < 1e-12);
}

TEST_CASE("a pass reports python_artm's likelihood of the state before it", "[artm][golden]") {
  Artm em(golden("counts"), golden_start());
  em.run(11);
  CHECK_THAT(em.history()[1].log_likelihood, WithinAbs(-4952.8109292855343, 1e-9));
  CHECK_THAT(em.history()[10].log_likelihood, WithinAbs(-4626.0925662872978, 1e-9));
  CHECK_THAT(em.history()[10].perplexity, WithinRel(std::exp(4626.0925662872978 / 1870), 1e-12));
}

TEMPLATE_TEST_CASE("BigARTM's settings match BigARTM", "[artm][golden]", float, double) {
  check_bigartm<TestType>("plsa");
  check_bigartm<TestType>("smooth", SmoothPhi{.tau = 0.5}, SmoothTheta{.tau = 0.1});
  check_bigartm<TestType>("sparse", SparsePhi{.tau = 0.5}, SparseTheta{.tau = 0.3});
  check_bigartm<TestType>("decor", Decorrelation{.tau = 200});
}

TEST_CASE("transactions match BigARTM", "[artm][golden]") {
  // A document has each of its words alone, and then each two in turn as a pair, with the first one's count.
  const Dense counts = golden("counts");
  std::vector<std::vector<Transaction>> documents(30);
  for (Index d = 0; d < counts.rows(); ++d) {
    std::vector<Transaction>& document = detail::at(documents, d);
    for (Index w = 0; w < counts.cols(); ++w) {
      if (counts(d, w) > 0) {
        document.push_back({{w}, counts(d, w)});
      }
    }
    for (std::size_t i = 1, singles = document.size(); i < singles; i += 2) {
      document.push_back({{document[i - 1].words.front(), document[i].words.front()}, document[i - 1].count, "pair"});
    }
  }
  ArtmOptions options = ArtmOptions::bigartm();
  ++options.inner_steps;  // with transactions, BigARTM takes one more than it is asked to
  options.transaction_weights = {{"pair", 3}};
  Artm<double> em(counts_of_transactions<double>(documents, 25), golden("bigartm_phi0"), options);
  em.run(1);
  CHECK(distance(em.phi(), golden("bigartm_transactions.phi.1")) < 1e-5);
  em.run(9);
  CHECK(distance(em.phi(), golden("bigartm_transactions.phi.10")) < 1e-5);
}

}  // namespace kedge::test
