#include "support.hpp"

namespace release_1_1 {

static_assert(std::derived_from<kedge::ColumnError, kedge::Error>);
static_assert(std::copyable<kedge::Counts<>> && std::copyable<kedge::TokenOrder>);
static_assert(std::equality_comparable<kedge::DateOptions> && std::equality_comparable<kedge::TextSummary>);
static_assert(kedge::default_transaction == "@default_transaction");
static_assert(std::same_as<decltype(kedge::counts_in_order<double>({}, 1)), kedge::Counts<double>>);
static_assert(std::same_as<decltype(kedge::counts_of_transactions<double>({}, 1)), kedge::Counts<double>>);
static_assert(std::same_as<decltype(kedge::with_unused_words(some<kedge::DiskCorpus<>>(), 1)), kedge::DiskCorpus<>>);

TEST_CASE("1.1: a column has a cell for each row", "[1.1]") {
  const kedge::Column column("desk", {"roof", "harbour", "roof"});
  CHECK(column.name() == "desk");
  CHECK(column.rows() == 3);
  CHECK(column[1] == "harbour");
  CHECK(column.values().size() == 2);
  CHECK(column.values().at(static_cast<std::size_t>(column.code(2))) == "roof");
  CHECK(column.select(Ids{1, 0}) == kedge::Column("desk", {"harbour", "roof"}));

  const kedge::Metadata metadata{column};
  CHECK(kedge::column_named(metadata, "desk") == column);
  CHECK_THROWS_AS(kedge::column_named(metadata, "year"), kedge::ColumnError);
}

TEST_CASE("1.1: metadata chooses documents, which are named from 1", "[1.1]") {
  const kedge::Corpus<> chosen = kedge::select_where(
      three_desks(),
      {{"year", "2000.0"}, {"desk", "a"}, {"desk", "b"}, {.column = "writer", .value = "p", .excludes = true}});
  CHECK(chosen.info().names == Strings{"2", "4", "5", "7", "10"});
  CHECK(kedge::column_named(chosen.info().metadata, "desk")[0] == "b");
  CHECK_THROWS_AS(kedge::with_metadata(three_themes(), {kedge::Column("short", {"a"})}), kedge::Error);
}

TEST_CASE("1.1: a column is read as categories, numbers or dates", "[1.1]") {
  const kedge::Variable desks = kedge::variable_of({"desk", {"roof", "", "harbour"}});
  CHECK((desks.name == "desk" && desks.kind == kedge::Variable::Kind::category));
  CHECK(desks.levels == Strings{"harbour", "roof"});
  CHECK(desks.level_of == Ids{1, -1, 0});

  const kedge::Variable pages = kedge::variable_of({"pages", {"10", "NA", "9"}});
  CHECK(pages.kind == kedge::Variable::Kind::number);
  CHECK(pages.positions == Numbers{9, 10});

  const kedge::Column days("day", {"03/02/1970", "04/01/1970"});
  const kedge::Variable months = kedge::variable_of(days, {kedge::DateOrder::day_first, kedge::Period::month});
  CHECK((months.kind == kedge::Variable::Kind::date && months.period == kedge::Period::month));
  CHECK(months.positions == Numbers{0, 31});
  CHECK(kedge::variable_of(days, {kedge::DateOrder::month_first, kedge::Period::day}).positions == Numbers{60, 90});
  CHECK(kedge::variable_of(days, {kedge::DateOrder::day_first, kedge::Period::week}).positions == Numbers{-3, 32});
  CHECK_THROWS_AS(kedge::variable_of(days), kedge::Error);
}

TEST_CASE("1.1: counts keep the order of their tokens", "[1.1]") {
  const kedge::Counts<> counts = kedge::counts_in_order({{2, 0, 2}, {1}}, 3);
  CHECK(holds(dense(counts), {{1, 0, 2}, {0, 1, 0}}));
  const kedge::TokenOrder& order = counts.order();
  CHECK((!order.empty() && order.is_sequence() && !order.has_transactions()));
  CHECK(Ids{order.documents(), order.size(0), order.offset(1), order.offset(2)} == Ids{2, 3, 3, 4});
  CHECK(words_at(order, 0, 1) == Ids{0});
  CHECK(kedge::TokenOrder().empty());

  CHECK(corpus_of("a rope tide rope\n").order().empty());
  CHECK(words_at(corpus_of("a rope tide rope\n", {.keep_order = true}).order(), 0, 2) == Ids{0});
}

TEST_CASE("1.1: each word of a transaction counts as often as the transaction", "[1.1]") {
  const kedge::Counts<> counts =
      kedge::counts_of_transactions({{{.words = {0, 2}, .count = 3, .type = "buy"}, {.words = {2}}}}, 3);
  CHECK(holds(dense(counts), {{3, 0, 4}}));
  const kedge::TokenOrder& order = counts.order();
  CHECK(order.has_transactions());
  CHECK(std::ranges::equal(order.types(), Strings{"@default_transaction", "buy"}));
  CHECK(words_at(order, 0, 0) == Ids{0, 2});
  CHECK((order.at(0, 0).count == 3 && order.at(0, 0).type == 1 && order.at(0, 1).type == 0));

  const kedge::TokenOrder read = corpus_of("a ||buy rope:2 tide ||\n").order();
  CHECK((words_at(read, 0, 0) == Ids{0, 1} && read.at(0, 0).count == 2 && read.types()[1] == "buy"));
}

TEST_CASE("1.1: a filtered vocabulary remembers the ids of its input", "[1.1]") {
  const kedge::Corpus<> corpus(floats({{1, 1, 0, 1}, {0, 1, 0, 1}}));
  const kedge::Vocabulary kept =
      kedge::filter_words(corpus, {.min_documents = 2, .remember_ids = true}).corpus.vocabulary();
  for (const kedge::Vocabulary& vocabulary : {kept, kedge::Vocabulary().with_input_ids({1, 3}, 4)}) {
    CHECK(vocabulary.input_words() == 4);
    CHECK(vocabulary.input_id(1) == 3);
    CHECK(vocabulary.label(1) == "#3");
    CHECK(vocabulary.id_from_input(3) == 1);
    CHECK_FALSE(vocabulary.id_from_input(2).has_value());
  }
  CHECK_FALSE(kedge::filter_words(corpus, {.min_documents = 2}).corpus.vocabulary().input_words().has_value());
  CHECK_FALSE(kept.text_summary().has_value());
}

TEST_CASE("1.1: a corpus takes other words", "[1.1]") {
  CHECK(holds(dense(kedge::with_unused_words(kedge::Corpus(floats({{1, 2}})), 3)), {{1, 2, 0}}));
  const kedge::Corpus<> matched = kedge::in_words_of(two_topics(), corpus_of("a oven:2 zebra rope\n"));
  CHECK(holds(dense(matched), {{0, 1, 0, 2}}));
  CHECK(matched.vocabulary().spellings() == two_topics().vocabulary().spellings());
}

TEST_CASE("1.1: a share on disk knows the whole input", "[1.1]") {
  std::istringstream in("a rope tide\nb rope\nc rope:5\n");
  const kedge::DiskCorpus<> share =
      kedge::read_counts(in, kedge::Format::vowpal_wabbit, {}, kedge::OnDisk{.share = 0, .shares = 2});
  CHECK(share.input_documents() == 3);
  CHECK(share.input_frequencies() == Ids{3, 1});
  CHECK(kedge::in_words_of(two_topics(), share).words() == 4);
}

}  // namespace release_1_1
