#include "kedge/model/shown_words.hpp"

#include "support/testing.hpp"

namespace kedge::test {

TEST_CASE("topics are shown by relevance, and no word leads over a third of them", "[model]") {
  const std::uint64_t seed = GENERATE(1U, 2U, 3U);
  Dense phi = random_matrix(300, 12, seed).array().pow(8);
  const Model<double> distinct(phi);
  const Eigen::VectorXd overall = distinct.phi().rowwise().sum();
  for (Index t = 0; const std::vector<TopWord>& words : shown_words(distinct, 3)) {
    Index best = 0;
    (distinct.phi().col(t++).array() / overall.array().pow(0.4)).maxCoeff(&best);
    CHECK(words.front().id == best);
  }

  phi.topRows(5).array() += 20;
  const Model<double> model(phi);
  std::map<Index, int> led;
  const auto longer = shown_words(model, 300);
  for (Index t = 0; const std::vector<TopWord>& words : shown_words(model)) {
    CHECK(model.top_words(t).front().id < 5);
    REQUIRE(words.size() == 10);
    REQUIRE(detail::at(longer, t).size() == 300);
    for (std::size_t i = 0; i < words.size(); ++i) {
      ++led[words[i].id];
      CHECK(words[i].id == detail::at(longer, t)[i].id);
    }
    ++t;
  }
  CHECK(led.at(0) == 4);
  CHECK(std::ranges::all_of(led, [](const auto& word) { return word.second <= 4; }));
}

}  // namespace kedge::test
