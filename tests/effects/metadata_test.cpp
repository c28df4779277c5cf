#include "kedge/corpus/split.hpp"
#include "kedge/corpus/variable.hpp"
#include "support/testing.hpp"

namespace kedge::test {
namespace {

using Cells = std::vector<std::string>;

Cells levels_in(const Cells& cells, const DateOptions& dates = {}) {
  return variable_of({"when", cells}, dates).levels;
}

}  // namespace

TEST_CASE("a column is numbers, dates or categories, in their natural order", "[metadata]") {
  const Variable numbers = variable_of({"n", {"10", " 9", "NA", "9.0", ""}});
  CHECK(numbers.kind == Variable::Kind::number);
  CHECK(numbers.levels == Cells{"9", "10"});
  CHECK(numbers.level_of == std::vector<Index>{1, 0, -1, 0, -1});
  const Variable countries = variable_of({"c", {"ZA", "NA", "", "ZA "}});
  CHECK(countries.levels == Cells{"NA", "ZA"});
  CHECK(countries.level_of == std::vector<Index>{1, 0, -1, 1});
  CHECK(levels_in({"1234567890123456789", "1234567890123456788"}).size() == 2);
  CHECK(variable_of({"v", {"1.2.3", "May", "12-34"}}).kind == Variable::Kind::category);
}

TEST_CASE("dates are read as people write them", "[metadata]") {
  const std::string date =
      GENERATE(as<std::string>{}, "2015-02-24", "2015/2/24 11:35", "2015-02-24T23:35:52-08:00", "24-02-2015 11:35",
               "24.02.2015", "2/24/15 9:05 PM", "24 Feb 2015", "24-Feb-15", "February 24th, 2015",
               "Tue Feb 24 11:35:52 +0000 2015", "Tue, 24 Feb 2015 11:35:52 GMT");
  CAPTURE(date);
  const Variable read = variable_of({"when", {date}});
  CHECK(read.levels == Cells{"2015-02-24"});
  CHECK(read.positions == std::vector{16490.0});
}

TEST_CASE("the order of day and month is never guessed", "[metadata]") {
  const Cells unclear{"01/01/2024", "03/04/2024"};
  CHECK_THROWS_WITH(levels_in(unclear), says("'03/04/2024'") && says("--date-order"));
  CHECK(levels_in(unclear, {DateOrder::day_first}).back() == "2024-04-03");
  CHECK(levels_in(unclear, {DateOrder::month_first}).back() == "2024-03-04");
  CHECK(levels_in({"03/04/2024", "01/13/2024"}).back() == "2024-03-04");
  CHECK_THROWS_WITH(levels_in({"13/01/2024"}, {DateOrder::month_first}), says("the other order"));
  CHECK(variable_of({"when", {"2023-02-29"}}).kind == Variable::Kind::category);
}

TEST_CASE("dates group by day, week, month or year", "[metadata]") {
  const Cells days{"2023-12-31", "2024-01-01", "2024-01-07", "2024-02"};
  CHECK(levels_in(days).size() == 4);
  CHECK(levels_in(days, {.period = Period::week}) == Cells{"2023-12-25", "2024-01-01", "2024-01-29"});
  CHECK(levels_in(days, {.period = Period::month}) == Cells{"2023-12", "2024-01", "2024-02"});
  CHECK(levels_in(days, {.period = Period::year}) == Cells{"2023", "2024"});
  Cells many;
  for (int day = 0; day < 84; ++day) {
    many.push_back(detail::concat("2024-", 1 + day / 28, '-', 1 + day % 28));
  }
  CHECK(levels_in(many) == Cells{"2024-01", "2024-02", "2024-03"});
}

TEST_CASE("conditions select documents, which keep their metadata and their numbers", "[metadata]") {
  const Metadata metadata{{"year", {"2020", "2021.0", "2022", "2021"}}, {"who", {"a", "b", "a", " a"}}};
  using Rows = std::vector<Index>;
  CHECK(detail::rows_where(metadata, {{"year", "2021"}}) == Rows{1, 3});
  CHECK(detail::rows_where(metadata, {{"year", "2021"}, {"Year", "2022"}, {"who", "a"}}) == Rows{2, 3});
  CHECK(detail::rows_where(metadata, {{"year", "2021", true}, {"year", "2020", true}}) == Rows{2});
  CHECK_THROWS_WITH(detail::rows_where(metadata, {{"who", "A"}}), says("no row has 'A'") && says("'a', 'b'"));

  const Corpus<double> corpus = with_metadata(Corpus<double>(Dense{{1}, {2}, {3}, {4}}), metadata);
  const Corpus<double> chosen = select_where(corpus, {{"who", "b", true}});
  CHECK(chosen.lengths() == std::vector<double>{1, 3, 4});
  CHECK(chosen.info().names == Cells{"1", "3", "4"});
  CHECK(variable_of(column_named(chosen.info().metadata, "who")).levels == Cells{"a"});
  CHECK_THROWS_WITH(with_metadata(chosen, metadata), says("4 rows for 3 documents"));
}

}  // namespace kedge::test
