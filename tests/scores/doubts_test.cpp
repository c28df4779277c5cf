#include "kedge/scores/doubts.hpp"

#include "kedge/corpus/synthetic.hpp"
#include "support/testing.hpp"

namespace kedge::test {
namespace {

TEST_CASE("A topic that was split in two is a pair of twins") {
  Dense phi = plant_topics({.topics = 8});
  CHECK(likely_twins(Model<double>(phi)).empty());
  CHECK(likely_junk(Model<double>(phi)).empty());

  phi.col(5) = phi.col(2).cwiseProduct(random_matrix(phi.rows(), 1, 1));
  const Model<double> model(phi);
  const std::vector<Twins> twins = likely_twins(model);
  REQUIRE(twins.size() == 1);
  CHECK(twins[0].first == 2);
  CHECK(twins[0].second == 5);
  CHECK(likely_junk(model).empty());

  const Dense copies = phi.col(0).replicate(1, 2);
  CHECK_THAT(likely_twins(Model<double>(copies)).at(0).similarity, WithinAbs(1, 1e-9));
  CHECK(likely_twins(Model<double>(phi.col(0))).empty());
}

TEST_CASE("Each kind of junk gets its reason") {
  Dense phi = plant_topics({.topics = 10});
  const auto documents = sample_corpus(phi, {.documents = 500, .length = 20}).counts;
  std::vector<double> shares(10, 0.1);
  std::vector<TopicInfo> info(10);
  const auto model = [&] { return Model<double>(phi, {}, {}, {.topic_shares = shares}, info); };
  const auto check_reason = [&](const std::vector<Junk>& junk, const std::string& reason) {
    REQUIRE(junk.size() == 1);
    CHECK(junk[0].topic == 3);
    CHECK_THAT(junk[0].reason, says(reason));
  };
  CHECK(likely_junk(model(), documents).empty());

  SECTION("unused") {
    shares[3] = 0.001;
    check_reason(likely_junk(model()), "hardly any text");
  }
  SECTION("empty") {
    phi.col(3).setZero();
    check_reason(likely_junk(model()), "it has no words");
  }
  SECTION("a stock phrase") {
    phi.col(3).tail(4).setOnes();
    check_reason(likely_junk(model()), "stock phrase");
  }
  SECTION("flat, unless it is background") {
    phi.col(3).setOnes();
    check_reason(likely_junk(model()), "no words stand out");
    info[3].background = true;
    CHECK(likely_junk(model()).empty());
  }
  SECTION("common words") {
    phi.col(3) = Eigen::VectorXd(phi.rowwise().sum());
    check_reason(likely_junk(model()), "other topics");
  }
  SECTION("words that never meet") {
    phi.col(3) = plant_topics({.topics = 1, .seed = 2}).col(0);
    CHECK(likely_junk(model()).empty());
    check_reason(likely_junk(model(), documents), "seldom occur together");
  }
}

}  // namespace
}  // namespace kedge::test
