#include "support.hpp"

namespace release_1_1 {

TEST_CASE("1.1: effects are by level and then by topic", "[1.1]") {
  const kedge::Effects found = kedge::effects(three_topics(), three_desks(), {.by = "desk", .versus = "b"});
  CHECK((found.column == "desk" && found.kind == kedge::Variable::Kind::category && !found.is_trend));
  REQUIRE(found.levels.size() == 3);
  CHECK((found.levels[2].name == "c" && found.levels[2].position == 2 && found.levels[2].documents == 20));
  CHECK(found.versus == 1);

  // Desk "a" has a few tokens of topic 1, and none of topic 2.
  const kedge::Interval share = found.shares.at(0).at(1);
  CHECK(is_near(share.value, 5.0 / 445, 1e-3));
  CHECK(is_near(found.shares.at(1).at(0).value, 0, 1e-3));
  CHECK((share.error > 0 && share.low < share.value && share.value < share.high));
  CHECK(is_near(found.differences.at(0).at(1).value, share.value - found.shares.at(1).at(1).value));
  CHECK(lists(kedge::overall_shares(three_topics(), three_desks(), {.threads = 1}), {1.0 / 3, 1.0 / 3, 1.0 / 3}, 1e-3));
  CHECK_THROWS_AS(kedge::effects(three_topics(), three_desks(), {.by = "absent"}), kedge::ColumnError);
}

TEST_CASE("1.1: a trend runs over the column's numbers", "[1.1]") {
  const kedge::Effects trend = kedge::effects(
      three_topics(), three_desks(),
      {.by = "year", .trend = true, .adjust = {"desk"}, .cluster = "writer", .weigh_documents_equally = true});
  CHECK((trend.is_trend && trend.kind == kedge::Variable::Kind::number));
  CHECK(trend.levels.at(0).position == 2000);
  CHECK(trend.levels.back().position == 2005);
  CHECK(trend.shares.size() == trend.levels.size());
  CHECK(is_near(trend.shares.at(0).at(2).value, 1.0 / 3, 0.02));
}

TEST_CASE("1.1: effects across fits match the topics first", "[1.1]") {
  const kedge::Model<> model = three_topics();
  Floats phi(12, 3);
  for (Index i = 0; i < phi.size(); ++i) {
    phi(i / 3, (i + 1) % 3) = model.phi()(i / 3, i % 3);
  }
  const kedge::Model<> rotated(phi, model.vocabulary(), model.inference());
  const kedge::EffectsAcrossFits across = kedge::effects_across(model, three_desks(), {rotated}, {.by = "desk"});
  CHECK(lists(across.overlap, {1, 1, 1}));
  const kedge::Spread share = across.shares.at(0).at(1);
  CHECK(lists(Numbers{share.least, share.greatest}, {5.0 / 445, 5.0 / 445}, 1e-3));
  CHECK(across.differences.at(2).at(2).least > 0.9);
}

}  // namespace release_1_1
