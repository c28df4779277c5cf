#include "kedge/corpus/split.hpp"
#include "kedge/corpus/with_metadata.hpp"
#include "kedge/metadata/variable.hpp"
#include "support/testing.hpp"

namespace kedge::test {
namespace {

using Cells = std::vector<std::string>;

Cells levels_in(const Cells& cells, const DateOptions& dates = {}) {
  return variable_of({"when", cells}, dates).levels;
}

}  // namespace

TEST_CASE("a column is numbers, dates or categories, in their natural order", "[metadata]") {
  const Variable numbers = variable_of({"n", {"10", " 9", "NA", "9", ""}});
  CHECK(numbers.kind == Variable::Kind::number);
  CHECK(numbers.levels == Cells{"9", "10"});
  CHECK(numbers.level_of == std::vector<Index>{1, 0, -1, 0, -1});
  CHECK(levels_in({"10", "007", "2.50"}) == Cells{"2.50", "007", "10"});
  CHECK(variable_of({"code", {"007", "7"}}).kind == Variable::Kind::category);
  CHECK(levels_in({"v10", "V9", "v9", "a"}) == Cells{"a", "V9", "v9", "v10"});
  CHECK(levels_in({"2008/09", "2009/10", "2010/11"}) == Cells{"2008/09", "2009/10", "2010/11"});
  CHECK(variable_of({"season", {"2008-09", "2009-10"}}).kind == Variable::Kind::category);
  CHECK(levels_in({"1.13.10", "1.14.11"}) == Cells{"1.13.10", "1.14.11"});
  CHECK(levels_in({"2024-01-01 first", "2024-01-01 second"}).size() == 2);
  const Variable countries = variable_of({"c", {"ZA", "NA", "", "ZA "}});
  CHECK(countries.levels == Cells{"NA", "ZA"});
  CHECK(countries.level_of == std::vector<Index>{1, 0, -1, 1});
  CHECK(levels_in({"1234567890123456789", "1234567890123456788"}).size() == 2);
  CHECK(variable_of({"v", {"1.2.3", "May", "12-34"}}).kind == Variable::Kind::category);
}

TEST_CASE("dates are read as people write them", "[metadata]") {
  const std::string date = GENERATE(
      as<std::string>{}, "2015-02-24", "2015/2/24 11:35", "2015-02-24T23:35:52-08:00", "24-02-2015 11:35", "24.02.2015",
      "2/24/15 9:05 PM", "24 Feb 2015", "24-Feb-15", "February 24th, 2015", "Tue Feb 24 11:35:52 +0000 2015",
      "Tue, 24 Feb 2015 11:35:52 GMT", "Tue Feb 24 10:00:00 2015 -0500", "20150224", "20150224T101500Z", "2015-W09-2",
      "2015-02-24 00:00:00.250+01", "Tue Feb 24 2015 11:35:52 GMT+0100 (Central European Time)", "11:35 24-02-2015");
  CAPTURE(date);
  const Variable read = variable_of({"when", {date}});
  CHECK(read.levels == Cells{"2015-02-24"});
  CHECK(read.positions == std::vector{16490.0});
}

TEST_CASE("the order of day and month is never guessed", "[metadata]") {
  const Cells unclear{"01/01/2024", "03/04/2024"};
  CHECK_THROWS_WITH(levels_in(unclear), says("'03/04/2024'") && says("`DateOrder::"));
  CHECK(levels_in(unclear, {DateOrder::day_first}).back() == "2024-04-03");
  CHECK(levels_in(unclear, {DateOrder::month_first}).back() == "2024-03-04");
  CHECK(levels_in({"03/04/2024", "01/13/2024"}).back() == "2024-03-04");
  CHECK_THROWS_WITH(levels_in({"13/01/2024"}, {DateOrder::month_first}), says("not a date in the order month-first"));
  CHECK_THROWS_WITH(levels_in({"23/12/22"}), says("2022-12-23 (`DateOrder::day_first`) or 2023-12-22"));
  CHECK_THROWS_WITH(levels_in({"15/06/85", "15/06/68"}), says("'15/06/68' in row 2, whose century is unclear"));
  CHECK(variable_of({"when", {"2023-02-29"}}).kind == Variable::Kind::category);
}

TEST_CASE("dates group by day, week, month or year", "[metadata]") {
  const Cells days{"2023-12-31", "2024-01-01", "2024-01-07", "2024-02-01"};
  CHECK(levels_in(days).size() == 4);
  CHECK(levels_in(days, {.period = Period::week}) == Cells{"2023-12-25", "2024-01-01", "2024-01-29"});
  CHECK(levels_in(days, {.period = Period::month}) == Cells{"2023-12", "2024-01", "2024-02"});
  CHECK(levels_in(days, {.period = Period::year}) == Cells{"2023", "2024"});
  CHECK(levels_in(days, {.period = Period::quarter}) == Cells{"2023-Q4", "2024-Q1"});
  CHECK(levels_in({"Q3 2020", "2020-Q1", "2020-08-15"}) == Cells{"2020-Q1", "2020-Q3"});
  CHECK(levels_in({"2024-01-01 12:05 AM", "2024-01-01 12:59 pm", "2024-01-01T23:00"}) ==
        Cells{"2024-01-01 00:00", "2024-01-01 12:00", "2024-01-01 23:00"});
  CHECK(levels_in({"2020", "2021"}, {.period = Period::year}) == Cells{"2020", "2021"});
  CHECK_THROWS_WITH(levels_in(days, {.period = Period::hour}), says("'2023-12-31' in row 1, which tells no hour"));
  CHECK_THROWS_WITH(levels_in({"red"}, {.period = Period::day}), says("are for dates"));
  Cells many;
  for (int day = 0; day < 84; ++day) {
    many.push_back(detail::concat("2024-", 1 + day / 28, '-', 1 + day % 28));
  }
  CHECK(levels_in(many) == Cells{"2024-01", "2024-02", "2024-03"});
}

TEST_CASE("conditions select documents, which keep their metadata and their numbers", "[metadata]") {
  const Metadata metadata{{"year", {"2020", "2021.0", "2022", "2021.0"}}, {"who", {"a", "b", "a", " a"}}};
  using Rows = std::vector<Index>;
  CHECK(detail::rows_where(metadata, {{"year", "2021"}}) == Rows{1, 3});
  CHECK(detail::rows_where(metadata, {{"year", "2021"}, {"Year", "2022"}, {"who", "a"}}) == Rows{2, 3});
  CHECK(detail::rows_where(metadata, {{"year", "2021", true}, {"year", "2020", true}}) == Rows{2});
  CHECK(detail::rows_where(metadata, {parse_condition("year>=2021"), parse_condition("year<2022")}) == Rows{1, 3});
  CHECK_THROWS_WITH(detail::rows_where(metadata, {parse_condition("year>2022")}), says("no row meets"));
  CHECK_THROWS_WITH(detail::rows_where(metadata, {parse_condition("who<=b")}), says("'a' in row 1"));
  CHECK(to_string(parse_condition("age>65!=yes")) == "age>65 != yes");
  CHECK_THROWS_WITH(detail::rows_where(metadata, {{"who", "A"}}), says("no row has 'A'") && says("'a', 'b'"));

  const Corpus<double> corpus = with_metadata(Corpus<double>(Dense{{1}, {2}, {3}, {4}}), metadata);
  const Corpus<double> chosen = select_where(corpus, {{"who", "b", true}});
  CHECK(chosen.lengths() == std::vector<double>{1, 3, 4});
  CHECK(chosen.info().names == Cells{"1", "3", "4"});
  CHECK(variable_of(column_named(chosen.info().metadata, "who")).levels == Cells{"a"});
  CHECK_THROWS_WITH(with_metadata(chosen, metadata), says("4 rows for 3 documents"));
}

TEST_CASE("every way of writing a random time gives the hour that the calendar has", "[metadata]") {
  using namespace std::chrono;
  detail::Random random(1);
  for (int trial = 0; trial < 300; ++trial) {
    const Index hour = random.below(24);
    const sys_days day(days(random.below(60000) - 30000));
    const year_month_day date(day);
    const auto [y, m, d] = std::tuple(int{date.year()}, unsigned{date.month()}, unsigned{date.day()});
    const auto hour_in = [](const std::string& cell, DateOrder order) {
      return 24 * variable_of({"when", {cell}}, {order, Period::hour}).positions.front();
    };
    const auto expected = WithinAbs(static_cast<double>(24 * day.time_since_epoch().count() + hour), 1e-6);
    CHECK_THAT(hour_in(detail::concat(y, '-', m, '-', d, 'T', hour, ":00:00Z"), DateOrder::automatic), expected);
    CHECK_THAT(hour_in(detail::concat(d, '.', m, '.', y, ' ', hour, ":59:59"), DateOrder::day_first), expected);
    CHECK_THAT(hour_in(detail::concat(m, '/', d, '/', y, ' ', (hour + 11) % 12 + 1, hour < 12 ? ":30 AM" : ":30 PM"),
                       DateOrder::month_first),
               expected);
  }
}

TEST_CASE("metadata follows the names through any shuffle, and numbers match by chance in no column", "[metadata]") {
  const Cells names{"1", "2", "3", "4", "5", "6"};
  const Corpus<double> corpus(Dense(Dense::Ones(6, 1)), {}, {.names = names});
  const std::vector<Index> order = detail::Random(GENERATE(1U, 2U, 3U)).permutation(6);
  const Metadata table{{"id", names}, {"letter", {"a", "b", "c", "d", "e", "f"}}};
  CHECK(with_metadata(corpus, detail::select_rows(table, order)).info().metadata == table);
  const Metadata unnamed{{"stars", {"5", "4", "3", "2", "1", "1"}}, {"index", {"0", "1", "2", "3", "4", "5"}}};
  CHECK(with_metadata(corpus, unnamed).info().metadata == unnamed);
  const Metadata two{{"id", names}, {"rank", {"6", "5", "4", "3", "2", "1"}}};
  CHECK_THROWS_WITH(with_metadata(corpus, two), says("choose one (`join`)"));
  CHECK(with_metadata(corpus, two, "rank").info().metadata.front()[0] == "6");
}

}  // namespace kedge::test
