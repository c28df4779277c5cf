#include "kedge/effects/restarts.hpp"
#include "kedge/io/results.hpp"
#include "support/planted_effects.hpp"
#include "support/testing.hpp"

namespace kedge::test {
namespace {

/// Each of two topics has one word. A document has this share of the first, in 100 tokens.
template <class Share>
Effects of_shares(const Share& share, const Metadata& metadata, const EffectOptions& options) {
  Dense counts(metadata.front().rows(), 2);
  for (Index row = 0; row < counts.rows(); ++row) {
    counts.row(row) << 100 * share(row), 100 * (1 - share(row));
  }
  return effects(Model<double>(Dense(Dense::Identity(2, 2))), Corpus<double>(counts, {}, {.metadata = metadata}),
                 options);
}

/// From -0.05 to 0.05, with a mean of 0 over every 5 rows.
double jitter(Index row) { return static_cast<double>(row % 5 - 2) / 40; }

std::string sentence_on_first_topic(const Effects& found) {
  const auto finding = std::ranges::find(found.findings, 0, &Finding::topic);
  return finding == found.findings.end() ? "" : finding->text;
}

}  // namespace

TEST_CASE("adjusting takes out a confounder, and one that is the column itself is refused", "[effects]") {
  // The response follows the airline alone, and the first airline has three quarters of Monday.
  const auto airline = [](Index i) { return i % 4 < (i < 20 ? 3 : 1) ? 0 : 1; };
  const auto response = [&](Index i) { return airline(i) == 0 ? 0.5 : 0.1; };
  const Metadata metadata{column_from("day", 40, [](Index i) { return i < 20 ? "Mon" : "Tue"; }),
                          column_from("airline", 40, airline), column_from("date", 40, [](Index i) { return i / 20; }),
                          column_from("again", 40, airline)};
  CHECK_THAT(of_shares(response, metadata, {.by = "day"}).differences[1][0].value, WithinAbs(-0.2, 1e-9));
  const Effects adjusted =
      of_shares(response, metadata, {.by = "day", .adjust = {"airline", "again"}, .versus = "Tue"});
  CHECK_THAT(adjusted.differences[0][0].value, WithinAbs(0, 1e-9));
  CHECK_THAT(adjusted.shares[0][0].value, WithinAbs(0.3, 1e-9));
  CHECK_THROWS_WITH(of_shares(response, metadata, {.by = "day", .adjust = {"date"}}), says("cannot be told from"));
  CHECK_THROWS_WITH(of_shares(response, metadata, {.by = "day", .trend = true}), says("has 'Mon'"));
  CHECK_THROWS_WITH(of_shares(response, metadata, {.by = "day", .versus = "Sun"}), says("no level 'Sun'"));
  CHECK_THROWS_AS(of_shares(response, metadata, {.by = "week"}), ColumnError);
}

TEST_CASE("a trend follows a smooth curve, over numbers however skewed", "[effects]") {
  const auto curve = [](Index i) { return 0.3 + 0.2 * std::sin(static_cast<double>(i) / 60); };
  detail::Random random(1);
  std::vector<double> noise(300);
  std::ranges::generate(noise, [&] { return (random.uniform() - 0.5) / 10; });
  const Effects found =
      of_shares([&](Index i) { return curve(i) + detail::at(noise, i); },
                {column_from("x", 300, [](Index i) { return i < 290 ? i : i * 1000000; })}, {.by = "x", .trend = true});
  REQUIRE(found.levels.size() <= 120);
  REQUIRE(found.observed.size() == found.levels.size());
  Index documents = 0;
  double squares = 0;
  for (std::size_t i = 0; i < found.levels.size(); ++i) {
    squares += std::pow(found.shares[i][0].value - curve(documents + found.levels[i].documents / 2), 2);
    CHECK_THAT(found.shares[i][0].value + found.shares[i][1].value, WithinAbs(1, 1e-9));
    documents += found.levels[i].documents;
  }
  CHECK(documents == 300);
  // The points themselves are off by 0.018.
  CHECK(std::sqrt(squares / static_cast<double>(found.levels.size())) < 0.009);
}

TEST_CASE("clusters that span a trend widen its band, and not its differences", "[effects]") {
  // Each of 20 speakers keeps a share of their own over 6 years.
  const Metadata metadata{column_from("year", 120, [](Index i) { return 2000 + i / 20; }),
                          column_from("speaker", 120, [](Index i) { return i % 20; })};
  const auto share = [](Index i) { return 0.2 + static_cast<double>(i % 20) / 50 + jitter(i / 3) / 5; };
  const Effects levels = of_shares(share, metadata, {.by = "year", .cluster = "speaker"});
  const Effects curve = of_shares(share, metadata, {.by = "year", .trend = true, .cluster = "speaker"});
  CHECK_THAT(curve.shares[3][0].error, WithinRel(levels.shares[3][0].error, 0.1));
  CHECK(curve.differences[5][0].error < curve.shares[5][0].error / 3);
}

TEST_CASE("a finding states the table's figures, and only time rises and falls", "[effects]") {
  const auto said = [](const std::vector<double>& shares, const std::vector<std::string>& levels) {
    const Index count = std::ssize(shares);
    return sentence_on_first_topic(
        of_shares([&](Index i) { return detail::at(shares, i / 50) + jitter(i); },
                  {column_from("x", 50 * count, [&](Index i) { return detail::at(levels, i / 50); })}, {.by = "x"}));
  };
  const std::vector<std::string> years{"2020", "2021", "2022"};
  CHECK(said({0.2, 0.3, 0.4}, years) == "Rose from 20.0% in 2020 to 40.0% in 2022.");
  CHECK(said({0.5, 0.6, 0.2}, years) == "Fell from 50.0% in 2020 to 20.0% in 2022, with a peak of 60.0% in 2021.");
  CHECK(said({0.2, 0.6, 0.3}, years) == "Peaked at 60.0% in 2021, against 25.0% at other times.");
  CHECK(said({0.5, 0.501, 0.2}, years) == "Fell from 50.0% in 2020 to 20.0% in 2022.");
  CHECK(said({0.5, 0.1, 0.3}, years) == "Fell from 50.0% in 2020 to 30.0% in 2022, with a low of 10.0% in 2021.");
  CHECK(said({0.2, 0.3, 0.4}, {"1", "2", "3"}) == "40.0% where x is 3, against 25.0% for the others.");
  CHECK(said({0.2, 0.4}, {"a", "b"}) == "40.0% for b, against 20.0% for a.");
  CHECK(said({0.3, 0.3, 0.3}, years).empty());
}

TEST_CASE("a slope is that of the straight line, in a unit that suits the column", "[effects]") {
  const auto share = [](Index i) { return 0.2 + 0.01 * std::floor(static_cast<double>(i) / 10) + jitter(i); };
  const Effects found = of_shares(
      share, {column_from("day", 90, [](Index i) { return detail::concat("2024-01-0", 1 + i / 10); })}, {.by = "day"});
  CHECK(found.slope_unit == "day");
  CHECK_THAT(found.slopes[0].value, WithinAbs(0.01, 1e-9));
  CHECK((found.slopes[0].low > 0.005 && found.slopes[0].high < 0.015));
}

TEST_CASE("within gives a comparison for each stratum, and says where they differ", "[effects]") {
  const Metadata metadata{column_from("arm", 200, [](Index i) { return i / 5 % 2 == 0 ? "control" : "treated"; }),
                          column_from("age", 200, [](Index i) { return i; })};
  const auto share = [](Index i) { return 0.2 + (i >= 100 && i / 5 % 2 == 1 ? 0.3 : 0) + jitter(i); };
  const Effects found = of_shares(share, metadata, {.by = "arm", .within = "age", .bins = 2});
  REQUIRE(found.within.size() == 2);
  CHECK(found.within[1].within_level == "100 to 199");
  CHECK_THAT(found.differences[1][0].value, WithinAbs(0.15, 1e-9));
  CHECK_THAT(found.within[1].differences[1][0].value, WithinAbs(0.3, 1e-9));
  CHECK(found.within[0].findings.empty());
  CHECK(std::ranges::count(found.within[1].findings,
                           "The share for treated differs from that of the others by +30.0 points where age is 100 to "
                           "199, but by 0.0 points where age is 0 to 99.",
                           &Finding::text) == 1);
  CHECK(of_shares(share, metadata, {.by = "age"}).levels.size() == 5);
  CHECK_THROWS_WITH(of_shares(share, metadata, {.by = "arm", .within = "ARM"}), says("`within`"));
}

TEST_CASE("the words of a level are those that its topic uses more there, in several clusters", "[effects]") {
  const Model<double> model(Dense{{1, 0}, {1, 0}, {1, 0}, {1, 0}, {0, 1}},
                            Vocabulary({"tax", "burden", "relief", "tic", "sea"}));
  Dense counts = Dense::Zero(120, 5);
  for (Index d = 0; d < 120; ++d) {
    counts.row(d) << 1, d < 60 ? 1 : 0, d < 60 ? 0 : 1, d < 20 ? 1 : 0, static_cast<double>(1 + d);
  }
  const Corpus<double> corpus(
      counts, model.vocabulary(),
      {.metadata = {column_from("side", 120, [](Index d) { return d / 60; }),
                    column_from("speaker", 120, [](Index d) { return std::max<Index>(d, 19); })}});
  using ByTopic = std::vector<std::vector<std::string>>;
  const Effects found = effects(model, corpus, {.by = "side", .cluster = "speaker", .words = true});
  CHECK(found.words[0] == ByTopic{{"burden"}, {}});
  CHECK(found.words[1] == ByTopic{{"relief"}, {}});
}

TEST_CASE("shares are exact where counts are, and what is left out is said", "[effects]") {
  const Model<double> model(Dense{{1, 0}, {1, 0}, {0, 1}, {0, 0}}, {}, {.prior = {5, 5}});
  const Corpus<double> corpus(Dense{{3, 4, 1, 9}, {1, 2, 1, 0}, {0, 1, 3, 0}, {0, 0, 0, 5}, {1, 1, 0, 0}}, {},
                              {.metadata = {Column("who", {"=a", "=a", "b,c", "d", ""})}});
  const Effects found = effects(model, corpus, {.by = "WHO"});
  REQUIRE(found.levels.size() == 2);
  CHECK_THAT(found.shares[0][0].value, WithinAbs(10.0 / 12, 1e-9));
  CHECK_THAT(effects(model, corpus, {.by = "who", .weigh_documents_equally = true}).shares[0][0].value,
             WithinAbs(0.8125, 1e-9));
  CHECK_THAT(overall_shares(model, corpus)[0], WithinAbs(13.0 / 18, 1e-9));
  CHECK(found.shares[1][1].error == infinity);
  CHECK(found.main_documents == std::vector<std::vector<Index>>{{2, 0}, {0, 1}});
  CHECK_THAT(detail::listed(found.notes),
             says("topics as given") && says("model knows were left out: 1") && says("lack a value were left out: 1"));

  std::ostringstream csv;
  write_effects(csv, model, found);
  CHECK_THAT(csv.str(), says("\n1,,#2,\"b,c\",1,0.75,0,1,all others,0.5833333,-1,1,0.16666667,1,1\n"));

  const Model<double> swapped(Dense{{0, 1}, {0, 1}, {1, 0}, {0, 0}});
  const EffectsAcrossFits across = effects_across(model, corpus, {swapped}, {.by = "who"});
  CHECK(across.overlap == std::vector{1.0, 1.0});
  CHECK_THAT(across.shares[0][0].least, WithinAbs(10.0 / 12, 1e-9));
  CHECK_THAT(across.differences[1][1].greatest, WithinAbs(7.0 / 12, 1e-9));

  CHECK_THAT(effects(Model<double>(Dense{{1, 1}, {1, 1}, {1, 1}, {0, 0}}), corpus, {.by = "who"}).notes.back(),
             says("Topic 1 cannot be told"));
}

TEST_CASE("typical documents are neither tiny nor copies of each other", "[effects]") {
  const Corpus<double> corpus(Dense{{1, 0, 0, 0}, {1, 1, 1, 1}, {2, 1, 1, 1}, {0, 1, 1, 1}, {0, 0, 0, 0}});
  const Dense theta{{1.0}, {0.8}, {0.7}, {0.6}, {0.9}};
  CHECK(typical_documents(theta, corpus, 0, 9) == std::vector<Index>{1, 0, 3});
}

}  // namespace kedge::test
