#include "kedge/scores/exclusivity.hpp"
#include "kedge/core/ranking.hpp"

#include "support/testing.hpp"

namespace kedge::test {
namespace {

double counted_rank(const Eigen::VectorXd& values, Index i) {
  const auto below = static_cast<double>((values.array() < values[i]).count());
  const auto equal = static_cast<double>((values.array() == values[i]).count());
  return (below + (equal + 1) / 2) / static_cast<double>(values.size());
}

double counted_frex(const Dense& phi, const Dense& parts, Index word, Index topic, double weight) {
  return 1 / ((1 - weight) / counted_rank(phi.col(topic), word) + weight / counted_rank(parts.col(topic), word));
}

void check_frex_order(const Model<double>& model, const Dense& parts) {
  const auto all = all_frex_words(model, model.words());
  for (Index t = 0; t < model.topics(); ++t) {
    const std::vector<TopWord>& words = detail::at(all, t);
    CHECK(std::ssize(words) == (model.phi().col(t).array() > 0).count());
    CHECK(std::ranges::is_sorted(words, std::ranges::greater(), [&](const TopWord& word) {
      return counted_frex(model.phi(), parts, word.id, t, 0.5);
    }));
    CHECK(frex_words(model, t, 3).back().id == words[2].id);
  }
}

TEST_CASE("FREX and exclusivity follow their formulas") {
  Dense phi = random_matrix(40, 4, 1);
  phi.col(0).head(5).setZero();
  const Model<double> model(phi);
  Dense parts = by_rows(model.phi());
  check_frex_order(model, parts);

  const TopicScores scores = exclusivity(model);
  for (Index t = 0; t < 4; ++t) {
    double sum = 0;
    for (const TopWord& word : model.top_words(t)) {
      sum += counted_frex(model.phi(), parts, word.id, t, 0.7);
    }
    CHECK_THAT(scores.by_topic[t], WithinAbs(sum, 1e-12));
  }

  for (Index w = 0; w < 40; ++w) {
    const Eigen::ArrayXd own = parts.row(w).transpose();
    const double count = 2000 * model.phi().row(w).mean();
    const double c = std::min(1.0, (own * (1 - own)).sum() / ((count - 1) * (own - 0.25).square().sum()));
    parts.row(w) = (c / 4 + (1 - c) * own).transpose();
  }
  check_frex_order(Model<double>(phi, {}, {}, {.topic_shares = {0.25, 0.25, 0.25, 0.25}, .tokens = 2000}), parts);

  CHECK_THROWS_WITH(frex_words(model, 4), says("topic must be from 0 to 3"));
  CHECK_THROWS_WITH(frex_words(model, 0, -1), says("count"));
}

TEST_CASE("FREX passes over a shared word, and keeps the model's ids") {
  const Dense phi{{1, 0}, {5, 5}, {4, 0}, {0, 4}, {1, 1}};
  const Vocabulary words({"tag", "the", "cat", "dog", "and"}, {"tags", "text", "text", "text", "text"});
  const Model<double> model(phi, detail::preferring(words, "text"));
  CHECK(model.top_words(0).front().text == "the");
  CHECK(frex_words(model, 0).front().text == "cat");
  CHECK(frex_words(model, 0).front().id == 2);
  CHECK(frex_words(model, 0).size() == 3);
}

}  // namespace
TEST_CASE("the best FREX words among thousands are those that ranking them all gives", "[scores]") {
  // Few distinct values make ties, and a factor for each word parts the two ranks.
  Dense phi = (random_matrix(3000, 3, 1) * GENERATE(6.0, 1e6)).array().floor();
  phi.array().colwise() *= (random_matrix(3000, 1, 2).col(0).array() * GENERATE(0.0, 9.0)).floor().exp();
  const Model<double> model(phi);
  const Eigen::ArrayXd likely = model.phi().col(0);
  const Eigen::ArrayXd own = likely / (likely + model.phi().col(1).array() + model.phi().col(2).array()).max(1e-300);
  const auto rank = [](const Eigen::ArrayXd& all, Index w) {
    return static_cast<double>((all < all[w]).count() + (all <= all[w]).count() + 1) / 6000;
  };
  std::vector<double> frex(3000);
  for (Index w = 0; w < 3000; ++w) {
    detail::at(frex, w) = 1 / (0.5 / rank(likely, w) + 0.5 / rank(own, w));
  }
  const std::vector<TopWord> found = frex_words(model, 0, 5);
  CHECK(std::ranges::equal(found,
                           detail::top_ids(detail::ids_in({0, 3000}), 5, [&](Index w) { return detail::at(frex, w); }),
                           {}, &TopWord::id));
}

}  // namespace kedge::test
