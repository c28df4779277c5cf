#include "kedge/fit.hpp"

#include "kedge/corpus/synthetic.hpp"
#include "kedge/regularizers/decorrelation.hpp"
#include "kedge/regularizers/prior.hpp"
#include "kedge/regularizers/relative.hpp"
#include "kedge/regularizers/scheduled.hpp"
#include "kedge/scores/matching.hpp"
#include "kedge/scores/sparsity.hpp"
#include "support/testing.hpp"

namespace kedge::test {
namespace {

Dense planted() { return plant_topics({.words = 300, .topics = 5}); }
Counts<> sample() { return sample_corpus(planted(), {.documents = 1500, .length = 60}).counts; }

void check_is_sound(const Model<>& model, const Dense& counts, Index topics) {
  CHECK(model.words() == counts.cols());
  CHECK(model.topics() == topics);
  CHECK(has_distributions_in_columns(model.phi()));
  CHECK(has_distributions_in_columns(model.transform(counts).transpose()));
  CHECK(std::ssize(model.report().anchors) + model.report().random_topics == topics);
  CHECK(std::isfinite(model.report().passes.back().perplexity));
}

struct Recorder {
  std::vector<Stage> stages;
  int passes = 0;

  void on_stage(Stage stage) { stages.push_back(stage); }
  Control operator()(const PassReport& /*pass*/) { return ++passes == 2 ? Stop : Continue; }
};

}  // namespace

TEST_CASE("fit finds planted topics with only K", "[fit]") {
  const double anchor_probability = GENERATE(0.02, 0.0);
  const Dense phi = plant_topics({.words = 300, .topics = 5, .anchor_probability = anchor_probability});
  const auto documents = sample_corpus(phi, {.documents = 3000, .length = 60, .length_spread = 0.5});
  const auto model = fit(documents.counts, {.topics = 5, .recovery = GENERATE(RecoveryMethod::l2, RecoveryMethod::kl)});
  const Matching matching = match_topics(model.phi(), phi);
  CHECK(matching.errors.maxCoeff() < 0.1);
  const Matrix<> theta = model.transform(documents.counts)(Eigen::seqN(0, 3000), matching.topics);
  CHECK((theta.cast<double>() - documents.theta).cwiseAbs().mean() < 0.03);
  CHECK(model.report().stop_reason == StopReason::converged);
  CHECK(model.report().random_topics == 0);
  CHECK(model.report().recovered_words > 250);
}

TEST_CASE("fit from a random start runs past the plateau", "[fit]") {
  const auto model = fit(sample(), {.topics = 5, .start = Start::random});
  CHECK(model.report().anchors.empty());
  CHECK(model.report().stop_reason == StopReason::converged);
  CHECK(match_topics(model.phi(), planted()).mean_error < 0.1);
}

TEST_CASE("fit gives the same bits for any thread count and any matrix type", "[fit]") {
  const Counts<> counts = sample_corpus(plant_topics({.words = 1200, .topics = 90}), {.documents = 1200}).counts;
  const Kernels kernels = GENERATE(from_range(supported_kernels()));
  const auto with = [&](const auto& documents, int threads) {
    return fit(documents, {.topics = 90, .passes = 2, .execution = {.threads = threads, .kernels = kernels}});
  };
  const Model<> serial = with(counts, 1);
  const Eigen::SparseMatrix<double> by_columns = counts.to_sparse().cast<double>();
  for (const Model<>& other :
       {with(counts, 2), with(by_columns, 3), with(Eigen::MatrixXi(by_columns.cast<int>()), 7)}) {
    CHECK(other.phi() == serial.phi());
    CHECK(other.report() == serial.report());
  }
}

TEST_CASE("fit in double agrees with float", "[fit]") {
  const auto exact = fit<double>(sample(), {.topics = 5, .passes = 20});
  CHECK(match_topics(fit(sample(), {.topics = 5, .passes = 20}).phi(), exact.phi()).mean_error < 1e-3);
  CHECK(exact.report().passes.size() == 20);
}

TEST_CASE("fit's observer hears of stages and passes, and can stop it", "[fit]") {
  Recorder recorder;
  const auto model = fit(sample(), {.topics = 5}, recorder, Decorrelation{.tau = 10});
  CHECK(recorder.stages ==
        std::vector{Stage::cooccurrence, Stage::projection, Stage::anchors, Stage::recovery, Stage::em});
  CHECK(recorder.passes == 2);
  CHECK(model.report().stop_reason == StopReason::observer);

  const auto stop_in_pruning = [](const PassReport& report) { return report.pass == 4 ? Stop : Continue; };
  CHECK(fit(sample(), {.topics = 5, .passes = 3, .pruning = Pruning{.passes = 5}}, stop_in_pruning)
            .report()
            .stop_reason == StopReason::observer);
}

TEST_CASE("a fit that its observer stops is finished all the same, unobserved", "[fit]") {
  const auto stopped = [](const FitOptions& options) {
    Recorder recorder;
    const Model<> model = fit(sample(), options, recorder);
    CHECK(recorder.passes == 2);
    CHECK(recorder.stages.back() == Stage::em);
    CHECK(model.report().stop_reason == StopReason::observer);
    return model.phi();
  };
  CHECK(stopped({.topics = 5, .pruning = Pruning{}, .leave_one_out = false}) ==
        fit(sample(), {.topics = 5, .passes = 2, .pruning = Pruning{}, .leave_one_out = false}).phi());
  const Index batch_size = GENERATE(0, 500);
  CHECK(stopped({.topics = 5, .fast_passes = 7, .batch_size = batch_size, .leave_one_out = false}) ==
        fit(sample(), {.topics = 5, .fast_passes = 2, .batch_size = batch_size, .leave_one_out = false}).phi());
  const auto stop_after_twelve = [](const PassReport& report) { return report.pass == 12 ? Stop : Continue; };
  CHECK(fit(sample(), {.topics = 5, .passes = 50}, stop_after_twelve).phi() ==
        fit(sample(), {.topics = 5, .passes = 13}).phi());
  CHECK(fit(sample(), {.topics = 5, .passes = 50, .pruning = Pruning{}}, stop_after_twelve).phi() ==
        fit(sample(), {.topics = 5, .passes = 13, .pruning = Pruning{}}).phi());
  Recorder while_warm;
  CHECK(fit(sample(), {.topics = 5}, while_warm).report().passes.size() == 3);

  const auto stop_now = [](const PassReport& report) { return report.pass == 4 ? StopNow : Continue; };
  const FitReport report = fit(sample(), {.topics = 5, .pruning = Pruning{}}, stop_now).report();
  CHECK(report.passes.size() == 4);
  CHECK(report.stop_reason == StopReason::observer);
}

TEST_CASE("a user's prior replaces the default for its matrix, and stays for transform", "[fit]") {
  const auto plain = fit(sample(), {.topics = 5});
  CHECK(sparsity(plain.phi()) == 0);
  const auto sparse_phi = fit(sample(), {.topics = 5, .passes = 30, .leave_one_out = false}, SparsePhi{.tau = 0.01});
  CHECK(sparsity(sparse_phi.phi()) > 0.3);
  CHECK(sparse_phi.inference() == plain.inference());
  const auto sparse_theta = fit(sample(), {.topics = 5}, Regularizers<>().add(SparseTheta{.tau = 0.125}));
  CHECK(sparsity(sparse_theta.phi()) == 0);
  CHECK(sparse_theta.inference().prior == std::vector(5, -0.125));
  CHECK(sparsity(sparse_theta.transform(sample())) > 0.3);
}

TEST_CASE("leaving tokens out keeps EM from overfitting short documents", "[fit]") {
  const Dense phi = plant_topics({.words = 200, .topics = 20, .concentration = 0.5, .anchor_probability = 0.005});
  const Counts<> counts = sample_corpus(phi, {.documents = 6000, .length = 20, .alpha = 0.05}).counts;
  const auto error = [&](std::optional<int> passes, bool leave_one_out) {
    return match_topics(fit(counts, {.topics = 20, .passes = passes, .leave_one_out = leave_one_out}).phi(), phi)
        .mean_error;
  };
  CHECK(error({}, true) < error({}, false));
  CHECK(error(60, true) < 0.8 * error(60, false));
}

TEST_CASE("fast passes come first, and normal ones follow", "[fit]") {
  const auto model = fit(sample(), {.topics = 5, .fast_passes = 2});
  CHECK(model.report().passes[1].fast);
  CHECK(!model.report().passes[2].fast);
  CHECK(match_topics(model.phi(), planted()).mean_error < 0.15);
  CHECK_THROWS_WITH(fit(sample(), {.topics = 5, .passes = 2, .fast_passes = 2}), says("fewer fast passes"));
}

TEST_CASE("every start and trainer that fit offers finds the planted topics", "[fit]") {
  const FitOptions options = GENERATE(
      FitOptions{.topics = 5, .recovery = RecoveryMethod::original},
      FitOptions{.topics = 5, .rectification = Rectification::low_rank},
      FitOptions{.topics = 5, .recovery = RecoveryMethod::kl, .rectification = Rectification::dense},
      FitOptions{.topics = 5, .learn_prior = true},
      FitOptions{.topics = 5, .m_step = MStep::unbiased, .diagnose = true}, FitOptions{.topics = 5, .thetaless = true},
      FitOptions{.topics = 5, .batch_size = 200}, FitOptions{.topics = 5, .thetaless = true, .batch_size = 200},
      FitOptions{.topics = 5, .pruning = Pruning{}});
  const auto model = fit(sample(), options);
  CHECK(match_topics(model.phi(), planted()).mean_error < (options.thetaless ? 0.4 : 0.1));
  CHECK(model.report().stop_reason == StopReason::converged);
  CHECK(model.report().anchors.size() == 5);
  CHECK(model.report().tokens == 90000);
  CHECK((model.inference() == Inference::one_step()) == options.thetaless);
  CHECK(model.report().passes.back().diagnostics.has_value() == options.diagnose);
  CHECK((sparsity(model.phi()) > 0.3) == options.pruning.has_value());
}

TEST_CASE("fit's first topics are those of the user's anchors", "[fit]") {
  const auto model = fit(sample(), {.topics = 5, .anchors = {3, 1}});
  const std::vector<Index> order = match_topics(model.phi(), planted()).topics;
  CHECK(order[3] == 0);
  CHECK(order[1] == 1);
  CHECK_THROWS_WITH(fit(sample(), {.topics = 1, .anchors = {3, 1}}), says("2 anchors for 1 topics"));
  CHECK_THROWS_WITH(fit(sample(), {.topics = 2, .start = Start::random, .anchors = {3}}),
                    says("has no anchors to work from"));
  CHECK_THROWS_WITH(fit(sample(), {.topics = 2, .learn_prior = true}, SparseTheta{1}), says("`learn_prior` cannot"));
  CHECK_THROWS_WITH(fit(sample(), {.topics = 2, .passes = 5}, Scheduled(SparsePhi{1}, ramp(6, 7))),
                    says("lasts 7 passes"));
  CHECK_THROWS_WITH(fit(sample(), {.topics = 2, .pruning = Pruning{}}, LogPowerLoss{2}),
                    says("other than the logarithm"));
  CHECK_THROWS_WITH(fit(sample(), {.topics = 2, .m_step = MStep::gradient}, Relative(Decorrelation{1}, {.tau = 0.1})),
                    says("relative strength"));
  CHECK_THROWS_WITH(
      fit(sample(), {.topics = 2, .recovery = RecoveryMethod::kl, .rectification = Rectification::low_rank}),
      says("only L2"));
  CHECK_THROWS_WITH(fit(sample(), {.topics = 2, .diagnose = true, .batch_size = 9}), says("`batch_size`"));
}

TEST_CASE("one topic is the smoothed word frequencies", "[fit]") {
  const Dense counts = random_counts(20, 15, 1);
  const auto model = fit(counts, {.topics = 1});
  CHECK(distance(model.phi(), by_columns(counts.colwise().sum().transpose().array() + 0.005)) < 1e-7);
  CHECK(distance(model.transform(counts), Dense::Ones(20, 1)) < 1e-6);
}

TEST_CASE("empty documents and unused words keep their rows and change nothing else", "[fit]") {
  const Dense core = sample().to_sparse().toDense().cast<double>();
  Dense padded = Dense::Zero(core.rows() + 2, core.cols() + 3);
  padded.block(1, 0, core.rows(), core.cols()) = core;
  const auto model = fit(padded, {.topics = 5});
  check_is_sound(model, padded, 5);
  CHECK(model.report().empty_documents == 2);
  CHECK(model.phi().bottomRows(3).maxCoeff() < 1e-6F);
  CHECK(distance(model.transform(padded).row(0), Dense::Constant(1, 5, 0.2)) < 1e-7);
  CHECK(match_topics(model.phi().topRows(300), fit(core, {.topics = 5}).phi()).mean_error < 1e-3);
}

TEST_CASE("documents of one token give a random start, and of one word give anchors", "[fit]") {
  const Dense single_tokens = Dense::Identity(6, 6);
  const auto model = fit(single_tokens, {.topics = 3});
  check_is_sound(model, single_tokens, 3);
  CHECK(model.report().random_topics == 3);

  const auto single_words = fit(5 * single_tokens, {.topics = 6});
  CHECK(single_words.report().random_topics == 0);
  CHECK(match_topics(single_words.phi(), single_tokens).errors.maxCoeff() < 0.03);
}

TEST_CASE("topics beyond what the data support start at random, and are reported", "[fit]") {
  const Dense counts = random_counts(30, 8, 1);
  const Index topics = GENERATE(9, 130, 4000);
  const auto model = fit(counts, {.topics = topics, .passes = 5});
  check_is_sound(model, counts, topics);
  CHECK(model.report().random_topics >= topics - 8);
  CHECK(!model.report().anchors.empty());
}

TEST_CASE("thousands of nearly equal shares sum to 1 with the narrowest vectors", "[fit]") {
  const Dense counts = random_counts(30, 8, 1);
  const Execution portable{.kernels = Kernels::portable};
  const auto model = fit(counts, {.topics = 4000, .passes = 5, .execution = portable});
  CHECK(has_distributions_in_columns(model.transform(counts, {portable}).transpose()));
}

TEST_CASE("any tiny corpus with a token gives a sound model", "[fit]") {
  const auto seed = GENERATE(range<std::uint64_t>(1, 301));
  detail::Random random(seed);
  const Index documents = 1 + random.below(5);
  Dense counts = random_counts(documents, 1 + random.below(6), seed);
  counts(0, 0) += 1;
  counts *= detail::at(std::array{1.0, 1.0, 1e-6, 0.4, 1e11}, random.below(5));
  const Index topics = 1 + random.below(7);
  CAPTURE(seed, counts, topics);
  FitOptions options{.topics = topics,
                     .recovery = static_cast<RecoveryMethod>(random.below(3)),
                     .rectification = static_cast<Rectification>(random.below(3)),
                     .m_step = static_cast<MStep>(random.below(3))};
  if (options.rectification == Rectification::low_rank) {
    options.recovery = RecoveryMethod::l2;
  }
  options.thetaless = seed % 5 == 0;
  options.learn_prior = seed % 5 == 1;
  options.batch_size = random.below(3);
  if (options.batch_size == 0 && !options.thetaless && seed % 2 == 0) {
    options.pruning = Pruning{.percentile = 10};
  }
  check_is_sound(fit(counts, options), counts, topics);
  check_is_sound(fit(counts, {.topics = topics, .leave_one_out = true}), counts, topics);
}

TEST_CASE("fractional counts are rounded up for anchors only", "[fit]") {
  const Dense whole = sample().to_sparse().toDense().cast<double>();
  const Dense fractional = (whole.array() - 0.25).max(0);
  const auto model = fit(fractional, {.topics = 5});
  CHECK(model.report().rounded_counts);
  CHECK(model.report().anchors == fit(whole, {.topics = 5}).report().anchors);
  CHECK(distance(fit(fractional, {.topics = 1}, SmoothPhi{.tau = 0}).phi(),
                 by_columns(fractional.colwise().sum().transpose())) < 1e-7);
  CHECK(match_topics(fit(whole * 1e-3, {.topics = 5}).phi(), planted()).mean_error < 0.1);
}

TEST_CASE("fit refuses bad input with the cause", "[fit]") {
  const Dense counts = Dense::Ones(3, 4);
  CHECK_THROWS_WITH(fit(counts, {}), says("topics must be at least 1, got 0"));
  CHECK_THROWS_WITH(fit(counts, {.topics = 2, .passes = -1}), says("passes must be at least 0"));
  CHECK_THROWS_WITH(fit(counts * -1, {.topics = 2}), says("word 0 in document 0 is -1"));
  CHECK_THROWS_WITH(fit(counts * nan, {.topics = 2}), says("nan"));
  CHECK_THROWS_WITH(fit(counts * 0, {.topics = 2}), says("no tokens"));
  CHECK_THROWS_WITH(fit(Dense(0, 0), {.topics = 2}), says("no tokens"));
  CHECK_THROWS_WITH(fit(counts, {.topics = std::numeric_limits<Index>::max()}), says("GiB, above the memory limit"));
  CHECK_THROWS_WITH(fit(counts, {.topics = 2}, SmoothTheta{.tau = 1, .topic_weights = {1}}), says("topic_weights"));
}

}  // namespace kedge::test
