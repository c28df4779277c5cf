#include "kedge/corpus/synthetic.hpp"
#include "kedge/effects/restarts.hpp"
#include "kedge/io/results.hpp"
#include "support/testing.hpp"

namespace kedge::test {
namespace {

template <class Cell>
Column column_from(const char* name, Index rows, const Cell& cell) {
  std::vector<std::string> cells(detail::to_size(rows));
  for (Index row = 0; row < rows; ++row) {
    detail::at(cells, row) = detail::concat(cell(row));
  }
  return {name, cells};
}

template <class Response>
Effects regressed(const Response& response, const std::vector<double>& weights, const Metadata& metadata,
                  const EffectOptions& options) {
  detail::PaddedMatrix<double> responses(std::ssize(weights), 1);
  for (Index row = 0; row < responses.rows(); ++row) {
    responses(row, 0) = response(row);
  }
  return detail::effects_on(responses, weights, {.metadata = metadata}, options);
}

/// Two groups with these mean shares. Documents come in runs of `run`, which have one mixture.
struct PlantedGroups {
  static inline const Dense means{{0.4, 0.3, 0.2, 0.1}, {0.1, 0.3, 0.25, 0.35}};
  static constexpr Index documents = 300;
  Dense phi = plant_topics({.words = 200, .topics = 4, .concentration = 0.3});

  [[nodiscard]] Corpus<> sample(Index length, Index run, detail::Random& random) const {
    Matrix<> counts = Matrix<>::Zero(documents, phi.rows());
    Eigen::VectorXd words;
    for (Index d = 0; d < documents; ++d) {
      if (d % run == 0) {
        // Half of a mixture is one topic, drawn by the means, so the mixtures' mean is theirs.
        Eigen::VectorXd theta = means.row(2 * d / documents).transpose() / 2;
        Index main = 0;
        for (double left = random.uniform() / 2; main < 3 && (left -= theta[main]) > 0; ++main) {
        }
        theta[main] += 0.5;
        words = phi.lazyProduct(theta);
        std::partial_sum(words.begin(), words.end(), words.begin());
      }
      for (Index token = 0; token < length; ++token) {
        ++counts(d, std::lower_bound(words.begin(), words.end() - 1, random.uniform()) - words.begin());
      }
    }
    return Corpus<>(counts, {},
                    {.metadata = {column_from("group", documents, [](Index d) { return 2 * d / documents; }),
                                  column_from("run", documents, [&](Index d) { return d / run; })}});
  }

  /// Of the shares and the differences, how many intervals hold the truth.
  [[nodiscard]] std::pair<double, double> coverage(Index length, Index run, const EffectOptions& options) const {
    constexpr int trials = 100;
    const Model<> model(phi, {}, {.prior = std::vector(4, 1.0)});
    detail::Random random(1);
    const auto holds = [](const Interval& interval, double truth) {
      return interval.low <= truth && truth <= interval.high ? 1.0 : 0.0;
    };
    std::pair<double, double> covered;
    for (int trial = 0; trial < trials; ++trial) {
      const Effects found = effects(model, sample(length, run, random), options);
      for (Index t = 0; t < 4; ++t) {
        covered.first +=
            (holds(detail::at(found.shares[0], t), means(0, t)) + holds(detail::at(found.shares[1], t), means(1, t))) /
            (8 * trials);
        covered.second += holds(detail::at(found.differences[1], t), means(1, t) - means(0, t)) / (4 * trials);
      }
    }
    return covered;
  }
};

}  // namespace

TEST_CASE("intervals hold planted shares and differences 90% to 98% of the time, at any length", "[effects]") {
  const auto [shares, differences] = PlantedGroups().coverage(GENERATE(15, 200), 1, {.by = "group"});
  CHECK_THAT(shares, WithinAbs(0.94, 0.04));
  CHECK_THAT(differences, WithinAbs(0.94, 0.04));
}

TEST_CASE("passages that are alike need their cluster to be named", "[effects]") {
  CHECK(PlantedGroups().coverage(50, 6, {.by = "group"}).first < 0.7);
  const auto [shares, differences] = PlantedGroups().coverage(50, 6, {.by = "group", .cluster = "run"});
  CHECK_THAT(shares, WithinAbs(0.94, 0.04));
  CHECK_THAT(differences, WithinAbs(0.94, 0.04));
}

TEST_CASE("the regression equals weighted least squares in statsmodels", "[effects]") {
  // From statsmodels 0.15.0: WLS with HC0, or with clusters and no correction. The last figure is the clusters in
  // effect.
  const auto [cluster, expected] = GENERATE(table<std::string, Dense>({
      {"", Dense{{0.5225391818, 0.0672623894, 7.880004},
                 {0.4758287870, 0.0779212764, 7.372508},
                 {0.2944272704, 0.0828756521, 15.125232}}},
      {"c", Dense{{0.5225391818, 0.0821791644, 5.306820},
                  {0.4758287870, 0.0846953925, 6.960594},
                  {0.2944272704, 0.1013341585, 7.685123}}},
  }));
  std::vector<double> weights(40);
  for (std::size_t i = 0; i < weights.size(); ++i) {
    weights[i] = static_cast<double>(1 + i * 7 % 5);
  }
  const Effects found =
      regressed([](Index i) { return static_cast<double>(i * 37 % 23) / 23 + (i % 3 == 1 ? 0.3 : 0); }, weights,
                {column_from("g", 40, [](Index i) { return i % 3; }),
                 column_from("a", 40, [](Index i) { return (i / 2 + i / 7) % 2; }),
                 column_from("c", 40, [](Index i) { return i / 4; })},
                {.by = "g", .adjust = {"a"}, .cluster = cluster});
  for (Index i = 0; const Interval& interval : {found.shares[0][0], found.shares[2][0], found.differences[1][0]}) {
    const double clusters = expected(i, 2);
    CHECK_THAT(interval.value, WithinAbs(expected(i, 0), 1e-9));
    CHECK_THAT(interval.error, WithinRel(expected(i++, 1) * std::sqrt(clusters / (clusters - 1)), 1e-6));
    CHECK_THAT(interval.high - interval.value,
               WithinRel(interval.error * detail::student_quantile(clusters - 1), 1e-5));
  }
}

TEST_CASE("Student's quantile equals SciPy's", "[effects]") {
  const auto [degrees, quantile] =
      GENERATE(table<double, double>({{1, 12.7062047}, {2.5, 3.5746548}, {10, 2.2281389}, {1e6, 1.9599664}}));
  CHECK_THAT(detail::student_quantile(degrees), WithinRel(quantile, 1e-5));
}

TEST_CASE("adjusting takes out a confounder, and one that is the column itself is refused", "[effects]") {
  // The response follows the airline alone, and the first airline has three quarters of Monday.
  const auto airline = [](Index i) { return i % 4 < (i < 20 ? 3 : 1) ? 0 : 1; };
  const auto response = [&](Index i) { return airline(i) == 0 ? 0.5 : 0.1; };
  const std::vector weights(40, 1.0);
  const Metadata metadata{column_from("day", 40, [](Index i) { return i < 20 ? "Mon" : "Tue"; }),
                          column_from("airline", 40, airline), column_from("date", 40, [](Index i) { return i / 20; }),
                          column_from("again", 40, airline)};
  CHECK_THAT(regressed(response, weights, metadata, {.by = "day"}).differences[1][0].value, WithinAbs(-0.2, 1e-12));
  const Effects adjusted =
      regressed(response, weights, metadata, {.by = "day", .adjust = {"airline", "again"}, .versus = "Tue"});
  CHECK_THAT(adjusted.differences[0][0].value, WithinAbs(0, 1e-12));
  CHECK_THAT(adjusted.shares[0][0].value, WithinAbs(0.3, 1e-12));
  CHECK_THROWS_WITH(regressed(response, weights, metadata, {.by = "day", .adjust = {"date"}}),
                    says("cannot be told from"));
  CHECK_THROWS_WITH(regressed(response, weights, metadata, {.by = "day", .trend = true}), says("has 'Mon'"));
  CHECK_THROWS_WITH(regressed(response, weights, metadata, {.by = "day", .versus = "Sun"}), says("no level 'Sun'"));
  CHECK_THROWS_AS(regressed(response, weights, metadata, {.by = "week"}), ColumnError);
}

TEST_CASE("a trend follows a smooth curve, at no more than 60 points", "[effects]") {
  const auto curve = [](double x) { return 0.3 + 0.2 * std::sin(x / 60); };
  const Effects found = regressed([&](Index i) { return curve(static_cast<double>(i)); }, std::vector(300, 1.0),
                                  {column_from("x", 300, [](Index i) { return i; })}, {.by = "x", .trend = true});
  REQUIRE(found.levels.size() == 60);
  Index documents = 0;
  for (std::size_t i = 0; i < found.levels.size(); ++i) {
    CHECK_THAT(found.shares[i][0].value, WithinAbs(curve(found.levels[i].position), 0.02));
    documents += found.levels[i].documents;
  }
  CHECK(documents == 300);
  CHECK(found.levels.back().name == "299");
}

TEST_CASE("shares are exact where counts are, and what is left out is said", "[effects]") {
  const Model<double> model(Dense{{1, 0}, {1, 1}, {0, 1}, {0, 0}}, {}, {.prior = {5, 5}});
  const Corpus<double> corpus(Dense{{3, 4, 1, 9}, {1, 2, 1, 0}, {0, 2, 2, 0}, {0, 0, 0, 5}, {1, 1, 0, 0}}, {},
                              {.metadata = {Column("who", {"=a", "=a", "b,c", "d", ""})}});
  const Effects found = effects(model, corpus, {.by = "WHO"});
  REQUIRE(found.levels.size() == 2);
  CHECK_THAT(found.shares[0][0].value, WithinAbs(8.0 / 12, 1e-12));
  CHECK_THAT(effects(model, corpus, {.by = "who", .weigh_documents_equally = true}).shares[0][0].value,
             WithinAbs(0.625, 1e-12));
  CHECK_THAT(overall_shares(model, corpus)[0], WithinAbs(10.0 / 18, 1e-12));
  CHECK(found.shares[1][1].error == infinity);
  CHECK_THAT(detail::listed(found.notes), says("A larger level would be"));
  CHECK_THAT(detail::listed(found.notes),
             says("topics as given") && says("model knows were left out: 1") && says("lack a value were left out: 1"));

  std::ostringstream csv;
  write_effects(csv, model, found);
  CHECK_THAT(csv.str(), says("\n1,,\"#2, #1\",\"b,c\",1,1,0,1,'=a,0.6666667,-1,1\n"));

  const Model<double> swapped(Dense{{0, 1}, {1, 1}, {1, 0}, {0, 0}});
  const EffectsAcrossFits across = effects_across(model, corpus, {swapped}, {.by = "who"});
  CHECK(across.overlap == std::vector{1.0, 1.0});
  CHECK_THAT(across.shares[0][0].least, WithinAbs(8.0 / 12, 1e-12));
  CHECK_THAT(across.differences[1][1].greatest, WithinAbs(8.0 / 12, 1e-12));

  CHECK_THAT(effects(Model<double>(Dense{{1, 1}, {1, 1}, {1, 1}, {0, 0}}), corpus, {.by = "who"}).notes.back(),
             says("Topic 1 cannot be told"));
}

TEST_CASE("typical documents are neither tiny nor copies of each other", "[effects]") {
  const Corpus<double> corpus(Dense{{1, 0, 0, 0}, {1, 1, 1, 1}, {2, 1, 1, 1}, {0, 1, 1, 1}, {0, 0, 0, 0}});
  const Dense theta{{1.0}, {0.8}, {0.7}, {0.6}, {0.9}};
  CHECK(typical_documents(theta, corpus, 0, 9) == std::vector<Index>{1, 0, 3});
}

}  // namespace kedge::test
