#include "kedge/scores/drift.hpp"
#include "kedge/text/snowball.hpp"
#include "support/words.hpp"

namespace kedge::test {
namespace {

TextOptions stemming(TextOptions options = {}) {
  options.settings.stem = true;
  options.stemmer = snowball_stemmer;
  return options;
}

}  // namespace

TEST_CASE("the forms of a word count as one, and are shown by the commonest", "[text]") {
  const Corpus<> corpus = collected({"The battery and the Batteries of batteries will be willing"}, stemming());
  CHECK(bag_of(corpus) == "batteries:3 willing");
  CHECK(step_named(corpus, "forms").examples == Words{"batteries/battery"});
  CHECK(bag_of("battery battery wills", stemming(like_saved(corpus))) == "batteries:2 willing");
  CHECK(spelled_in(corpus.vocabulary(), "Battery", snowball_stemmer) == "batteries");
  CHECK(bag_of("И якоря, и якорем, но не якоря", stemming()) == "якоря:3");
  CHECK(bag_of("Die Häuser und das Haus der Häuser", stemming()) == "häuser:3");
  CHECK(bag_of("batteries tram", stemming({.settings = {.stop_words = {"battery"}}})) == "tram");
}

TEST_CASE("Romanian is stemmed with either form of its letters", "[text]") {
  CHECK(bag_of("universitate universităţi universitate universitățile", stemming({.settings = {.language = "ro"}})) ==
        "universitate:4");
}

TEST_CASE("a model's words outlive a change in the stemmer's rules", "[text]") {
  const auto cutting_to = [](std::size_t size, TextOptions options) {
    options.settings.stem = true;
    options.stemmer = [size](const std::string& /*language*/) {
      return Stemmer([size](std::string_view word) { return std::string(word.substr(0, size)); });
    };
    return options;
  };
  const Corpus<> corpus = collected({"harbours harbours harbouring anchored"}, cutting_to(6, {}));
  REQUIRE(bag_of(corpus) == "harbours:3 anchored");
  CHECK(bag_of("harbours harbourmaster anchorage", cutting_to(5, like_saved(corpus))) == "harbours:2 anchored");
}

TEST_CASE("a stemmed phrase is shown as the text has it", "[text]") {
  Words texts = sentences_with("human rights, right, right, 1 2 3 4 5 6", 40);
  texts.emplace_back("a human right");
  const Corpus<> corpus = collected(texts, stemming({.settings = {.phrases = true}}));
  CHECK(bag_of(corpus, 40) == "human_rights");
  CHECK(spelled_in(corpus.vocabulary(), "Human_Right", snowball_stemmer) == "human_rights");
}

TEST_CASE("a topic does not drift because its words are joined, spelled or stopped in another way", "[text]") {
  const auto topic_of = [](const Words& texts, const TextOptions& options) {
    const Corpus<> corpus = collected(texts, options);
    return Model<>(Eigen::MatrixXf(corpus.to_sparse()).colwise().sum().transpose(), corpus.vocabulary());
  };
  const Words texts = sentences_with("human rights, right, human, 1 2 3 4 5 6", 40);
  const Model<> plain = topic_of(texts, {});
  const Model<> joined = topic_of(texts, {.settings = {.phrases = true}});
  REQUIRE(joined.vocabulary().find("human_rights"));
  CHECK(topic_drift(plain, joined)[0].distance < 1e-6);
  CHECK(topic_drift(joined, plain)[0].distance < 1e-6);

  const Model<> singular = topic_of({"battery battery batteries charger"}, stemming());
  CHECK(topic_drift(singular, topic_of({"battery batteries batteries charger"}, stemming()))[0].distance < 1e-6);
  CHECK(topic_drift(singular, topic_of({"parcel parcel parcels charger"}, stemming()))[0].changed_subject);

  const Words reviews{"watch watch watch watch strap band"};
  const Model<> stopped = topic_of(reviews, {.settings = {.stop_words = {"watch"}}});
  CHECK(topic_drift(topic_of(reviews, {}), stopped)[0].distance < 1e-6);
}

TEST_CASE("stems are refused where there is no stemmer", "[text]") {
  CHECK_THROWS_WITH(TextCollector({.settings = {.stem = true}}), says("kedge::snowball_stemmer"));
  CHECK_THROWS_WITH(TextCollector(stemming({.settings = {.language = "ko"}})),
                    says("no stemmer for the language 'ko'"));
}

}  // namespace kedge::test
