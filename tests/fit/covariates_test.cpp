#include "kedge/io/model_header.hpp"
#include "kedge/regularizers/decorrelation.hpp"
#include "kedge/regularizers/prior.hpp"
#include "kedge/scores/matching.hpp"
#include "kedge/scores/perplexity.hpp"
#include "support/blocks.hpp"
#include "support/files.hpp"
#include "support/reloading.hpp"

namespace kedge::test {
namespace {

/// The logarithm of each of three parties' prior on four topics, less that of 0.15. Columns sum to 0.
Dense party_effects() { return Dense{{1, -1, 0, 0.5}, {-1, 0, 1, 0}, {0, 1, -1, -0.5}}; }

/// Drawn as the model assumes. The logarithm of topic 0's prior also rises by `trend` from the age 0 to 99.
Corpus<> party_speeches(Index documents, Index length, double trend = 0) {
  const Dense phi = four_topics();
  const Dense effects = party_effects();
  detail::Random random(7);
  Dense counts = Dense::Zero(documents, phi.rows());
  std::vector<std::string> parties;
  std::vector<std::string> ages;
  std::vector<detail::Categorical> words;
  for (const Index t : detail::ids_in({0, 4})) {
    words.emplace_back(phi.col(t));
  }
  for (Index d = 0; d < documents; ++d) {
    const Index age = random.below(100);
    parties.emplace_back(1, static_cast<char>('a' + d % 3));
    ages.push_back(std::to_string(age));
    // Polya's urn draws from the Dirichlet-multinomial distribution.
    detail::Row<double> urn = 0.15 * effects.row(d % 3).array().exp();
    urn[0] *= std::exp(trend * (static_cast<double>(age) / 99 - 0.5));
    for (Index i = 0; i < length; ++i) {
      const Index topic = detail::Categorical(urn)(random);
      urn[topic] += 1;
      counts(d, detail::at(words, topic)(random)) += 1;
    }
  }
  return Corpus<>(Counts<>(counts), numbered_words(120), {.metadata = {{"party", parties}, {"age", ages}}});
}

Corpus<> with_only_column(const Corpus<>& corpus, const std::string& name, const std::vector<std::string>& cells) {
  return Corpus<>(select_documents(corpus, detail::ids_in({0, std::ssize(cells)})), corpus.vocabulary(),
                  {.metadata = {{name, cells}}});
}

/// Levels x planted topics, less each topic's mean.
Dense found_party_effects(const Model<>& model) {
  const Covariates& covariates = model.inference().covariates;
  const std::vector<Index> topics = match_topics(model.phi(), four_topics()).topics;
  Dense found(3, 4);
  for (Index t = 0; t < 4; ++t) {
    for (Index level = 0; level < 3; ++level) {
      const std::string name(1, static_cast<char>('a' + level));
      found(level, t) = covariates.coefficients(covariates.feature("party", name), detail::at(topics, t));
    }
    found.col(t).array() -= found.col(t).mean();
  }
  return found;
}

/// The logarithm of a rising factorial, with n rounded at random.
double naive_log_rising(double a, double n) {
  double sum = 0;
  for (int i = 0; i < n; ++i) {
    sum += std::min(1.0, n - i) * std::log(a + i);
  }
  return sum;
}

double naive_regression_objective(const Dense& features, const Dense& counts, const Dense& lambda) {
  using Regression = detail::DirichletRegression;
  const Dense alpha = features.lazyProduct(lambda).array().exp();
  double sum = -(lambda.row(0).array() - Regression::constant_mean).square().sum() / 2 / Regression::constant_variance -
               lambda.bottomRows(lambda.rows() - 1).squaredNorm() / 2 / Regression::variance;
  for (Index d = 0; d < counts.rows(); ++d) {
    sum -= naive_log_rising(alpha.row(d).sum(), counts.row(d).sum());
    for (Index t = 0; t < counts.cols(); ++t) {
      sum += naive_log_rising(alpha(d, t), counts(d, t));
    }
  }
  return sum;
}

TEST_CASE("The regression's gradient is that of its objective, which each step raises") {
  constexpr Index documents = 600;
  std::vector<std::string> groups;
  std::vector<std::string> sizes;
  Dense features = Dense::Zero(documents, 5);
  for (Index d = 0; d < documents; ++d) {
    groups.emplace_back(d % 2 == 0 ? "x" : "y");
    sizes.push_back(std::to_string(d % 5));
    const double share = static_cast<double>(d % 5) / 4;
    features.row(d) << 1, static_cast<double>(1 - d % 2), static_cast<double>(d % 2), 1 - share, share;
  }
  const Dense counts = 20 * random_matrix(documents, 3, 1).array().pow(5);
  const detail::PaddedMatrix<double> doubled(2 * counts);
  const std::vector<Covariate> columns{{"group", Variable::Kind::category, {"x", "y"}},
                                       {"size", Variable::Kind::number, {"0", "4"}, {0, 4}}};
  detail::DirichletRegression regression({columns, {{"group", groups}, {"size", sizes}}, documents}, 3);
  Dense& lambda = regression.coefficients;
  lambda = random_matrix(5, 3, 2).array() - 0.7;

  const detail::CovariateDesign& design = regression.design();
  const Dense alpha = design.exponentials(lambda);
  const auto tally = [&](const Dense& priors) {
    detail::DrawTally found(priors.rows(), priors.cols());
    found.add({}, priors, design.pattern_of(), doubled, 2);
    return found;
  };
  for (Index term = 0; term < design.terms(); ++term) {
    const Dense gradient = regression.slope(term, alpha, tally(alpha)).gradient;
    for (Index i = 0; i < gradient.size(); ++i) {
      Dense nudge = Dense::Zero(5, 3);
      nudge(3 * design.first_feature(term) + i) = 1e-5;
      const double rise = naive_regression_objective(features, counts, lambda + nudge) -
                          naive_regression_objective(features, counts, lambda - nudge);
      CHECK_THAT(gradient(i), WithinAbs(rise / 2e-5, 1e-4));
    }
  }
  for (int step = 0; step < 10; ++step) {
    const double before = naive_regression_objective(features, counts, lambda);
    const Dense present = design.exponentials(lambda);
    regression.step(present, tally(present));
    CHECK(naive_regression_objective(features, counts, lambda) > before);
  }
}

TEST_CASE("A fit recovers planted coefficients") {
  const Corpus<> corpus = party_speeches(3000, 60, 2);
  const Model<> model = fit(corpus, {.topics = 4, .covariates = {"party", "age"}});
  CHECK(distance(found_party_effects(model), party_effects()) < 0.25);

  const Matrix<> factors = model.prior_factors(corpus);
  CHECK(distance(factors.colwise().mean(), Dense::Ones(1, 4)) < 1e-4);
  const Index topic = match_topics(model.phi(), four_topics()).topics.front();
  double covariance = 0;
  double variance = 0;
  for (Index d = 0; d < factors.rows(); ++d) {
    const double age = std::stod(corpus.info().metadata.back()[d]) / 99 - 0.5;
    covariance += age * std::log(static_cast<double>(factors(d, topic)));
    variance += age * age;
  }
  CHECK_THAT(covariance / variance, WithinAbs(2, 0.4));
}

TEST_CASE("Plain EM finds the coefficients too, though smaller") {
  const Model<> model =
      fit(party_speeches(2000, 8),
          {.topics = 4, .passes = 20, .fast_passes = 1, .leave_one_out = false, .covariates = {"party"}});
  CHECK(found_party_effects(model).cwiseProduct(party_effects()).sum() > 0.6 * party_effects().squaredNorm());
}

TEST_CASE("Covariates lower the held-out perplexity, also beside regularizers") {
  const auto split = split_documents(party_speeches(4000, 8), {.test_share = 0.5});
  const auto compare = [&](FitOptions options, const Regularizers<>& regularizers) {
    const double without = perplexity(fit(split.train, options, regularizers), split.test).value;
    options.covariates = {"party"};
    const Model<> model = fit(split.train, options, regularizers);
    const double with = perplexity(model, split.test).value;
    CHECK(with < 0.995 * without);
    CHECK(with < 0.995 * perplexity(model, Counts<>(split.test)).value);
  };
  compare({.topics = 4}, {});
  Regularizers<> regularizers;
  regularizers.add(SmoothTheta{.tau = 0.2});
  regularizers.add(Decorrelation{.tau = 1});
  compare({.topics = 4}, regularizers);
}

TEST_CASE("Each document is inferred with its own prior, or else the average one") {
  const Corpus<> corpus = party_speeches(300, 10);
  const Model<> model = fit(corpus, {.topics = 4, .covariates = {"Party"}});
  const Corpus<> fresh = with_only_column(corpus, "PARTY", {"c", "", " a ", "z"});
  TransformReport report;
  const Matrix<> theta = model.transform(fresh, {.report = &report});
  CHECK(report.documents_without_covariates == 2);

  const Covariates& covariates = model.inference().covariates;
  const Matrix<> factors = model.prior_factors(fresh);
  for (const auto& [row, level] : {std::pair{0, "c"}, {1, ""}, {2, "a"}, {3, ""}}) {
    Inference own{.prior = model.inference().prior};
    for (Index t = 0; t < 4 && row % 2 == 0; ++t) {
      detail::at(own.prior, t) *=
          std::exp(covariates.coefficients(0, t) + covariates.coefficients(covariates.feature("party", level), t));
    }
    CHECK(distance(model.with_inference(own).transform(fresh).row(row), theta.row(row)) < 1e-5);
    Matrix<> single(1, 4);
    model.inferencer().infer(fresh.document(row), {single.data(), 4}, row, {&factors(row, 0), 4});
    CHECK(distance(single, theta.row(row)) == 0);
  }
  CHECK(distance(model.transform(Counts<>(fresh), {.report = &report}).row(1), theta.row(1)) == 0);
  CHECK(report.documents_without_covariates == 4);
  CHECK_THROWS_WITH(covariates.feature("party", "z"), says("no level"));
  CHECK_THROWS_WITH(covariates.feature("age", "1"), says("no covariate"));
}

TEST_CASE("New numbers and dates are read as those of the fit were") {
  const Corpus<> corpus = party_speeches(300, 10);
  const auto log_factors = [&](const std::vector<std::string>& known, const std::vector<std::string>& fresh,
                               Period period = Period::automatic) {
    std::vector<std::string> cells;
    for (const Index d : detail::ids_in({0, 300})) {
      cells.push_back(detail::at(known, d % 3));
    }
    const Model<> model =
        fit(with_only_column(corpus, "x", cells), {.topics = 4, .covariates = {"x"}, .dates = {.period = period}});
    return Dense(reloaded(model).prior_factors(with_only_column(corpus, "x", fresh)).cast<double>().array().log());
  };
  const Dense numbers = log_factors({"10", "20", "40"}, {"20.0", "40", "30", "1e9", "NA"});
  CHECK(distance(numbers.row(2), (numbers.row(0) + numbers.row(1)) / 2) < 1e-5);
  CHECK(distance(numbers.row(3), numbers.row(1)) == 0);
  CHECK(numbers.row(4).isZero());
  const Dense dates =
      log_factors({"25/01/2020", "25/02/2020", "25/03/2020"}, {"01/02/2020", "2020-02-29", "soon"}, Period::month);
  CHECK(distance(dates.row(0), dates.row(1)) == 0);
  CHECK(!dates.row(0).isZero());
  CHECK(dates.row(2).isZero());
  CHECK(!log_factors({"1", "2", "many"}, {"2"}).isZero());
}

TEST_CASE("A fit with covariates has the same bits at any thread count, and when resumed") {
  const Corpus<> corpus = party_speeches(2000, 20, 1);
  FitOptions options{.topics = 4, .passes = 10, .execution = {.threads = 1}, .covariates = {"party", "age"}};
  const Model<> whole = fit(corpus, options);
  options.execution.threads = 3;
  const Scratch scratch;
  options.checkpoint.path = scratch.path("checkpoint");
  CHECK_THROWS_WITH(fit(corpus, options, KillAfter{5}), says("killed"));

  DocumentInfo other = corpus.info();
  other.metadata.front() = {"party", std::vector<std::string>(2000, "a")};
  CHECK_THROWS_WITH(fit(Corpus<>(corpus, corpus.vocabulary(), other), options), says("other documents"));
  const Model<> resumed = fit(corpus, options);
  CHECK(distance(resumed.phi(), whole.phi()) == 0);
  CHECK(resumed.inference() == whole.inference());
}

TEST_CASE("Covariates are saved, and follow their topics") {
  const Corpus<> corpus = party_speeches(300, 10);
  const Model<> model = fit(corpus, {.topics = 4, .covariates = {"age", "party"}});
  CHECK(reloaded(model).inference() == model.inference());
  std::stringstream file;
  save_model(file, model);
  CHECK(file.str()[detail::model_magic.size()] == 3);

  const Model<> two(detail::with_topics<float>(
      {model.phi(), model.vocabulary(), model.inference(), model.report(), model.topic_info()}, {3, 1}));
  CHECK(distance(two.prior_factors(corpus).col(0), model.prior_factors(corpus).col(3)) == 0);
  Inference broken = model.inference();
  broken.covariates.columns.pop_back();
  CHECK_THROWS_WITH(model.with_inference(broken), says("features"));
}

TEST_CASE("What covariates cannot go with is refused") {
  const Corpus<> corpus = party_speeches(60, 10);
  const auto fit_with = [&](FitOptions options) {
    options.topics = 4;
    options.covariates.emplace_back("party");
    return fit(corpus, options);
  };
  CHECK_THROWS_WITH(fit_with({.one_topic = true}), says("one_topic"));
  CHECK_THROWS_WITH(fit_with({.thetaless = true}), says("thetaless"));
  CHECK_THROWS_WITH(fit_with({.diagnose = true}), says("diagnose"));
  CHECK_THROWS_WITH(fit_with({.covariates = {"party"}}), says("twice"));
  CHECK_THROWS_AS(fit_with({.covariates = {"height"}}), ColumnError);

  const FitOptions options{.topics = 2, .covariates = {"party"}};
  CHECK_THROWS_WITH(fit(Counts<>(corpus), options), says("no metadata"));
  CHECK_THROWS_WITH(fit(with_only_column(corpus, "party", {"a", "b", "c"}), options), says("recur"));
  CHECK_THROWS_WITH(fit(with_only_column(corpus, "party", {"", "", ""}), options), says("empty"));
  const Model<> model = fit_with({});
  CHECK_THROWS_WITH(update(model, corpus, {.covariates = {"party"}}), says("keeps the model's levels, covariates"));
}

}  // namespace
}  // namespace kedge::test
