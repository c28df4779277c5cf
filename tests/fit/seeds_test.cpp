#include "kedge/fit.hpp"
#include "kedge/fit/notes.hpp"
#include "kedge/fit/seeds/limits.hpp"
#include "support/subjects.hpp"
#include "support/testing.hpp"

namespace kedge::test {

TEST_CASE("seeded topics are as large as their subjects", "[guides]") {
  const PlantedSubjects planted{.shares = {0.75, 0.15, 0.07, 0.03}, .own_part = 0.8, .seed = GENERATE(1U, 2U, 3U)};
  const Model<> model = fit(planted.corpus(), {.topics = 4, .guides = PlantedSubjects::seeds<TopicGuide>(4)});
  for (Index t = 0; t < 4; ++t) {
    CHECK_THAT(detail::at(model.report().topic_shares, t),
               Catch::Matchers::WithinAbs(detail::at(planted.shares, t), 0.06));
    CHECK(detail::at(model.topic_info(), t).name == PlantedSubjects::name_of(t));
    for (const TopWord& word : model.top_words(t, 5)) {
      CHECK(word.text.starts_with(PlantedSubjects::name_of(t)));
    }
  }
}

TEST_CASE("a seeded topic does not take over a subject that lacks a topic", "[guides]") {
  const Corpus<> corpus = PlantedSubjects{.shares = {0.02, 0.33, 0.33, 0.32}, .own_part = 0.9}.corpus();
  const Model<> model = fit(corpus, {.topics = 2, .guides = PlantedSubjects::seeds<TopicGuide>(1)});
  CHECK(model.report().topic_shares.front() < 0.05);
  CHECK(model.top_words(0, 1).front().text.starts_with("a"));
}

TEST_CASE("the limits on a subject keep a word's total, and give what is lost to the seeds", "[guides]") {
  const detail::PaddedMatrix<double> counts(Matrix<double>{{4, 0, 0}, {6, 2, 2}, {0, 5, 5}, {3, 3, 4}});
  detail::PaddedMatrix<double> term(4, 3);
  const Vocabulary none;
  PhiBlock<double> block{term.view(), counts.view(), counts.view(), counts.view(), counts.row(0), 0, 1, none};
  const detail::SubjectLimits limits({{0, {0}, 0.5}},
                                     {Matrix<double>{{0}, {0}, {0.1}, {0}}, Matrix<double>{{1}, {0.2}, {1}, {0.4}}});
  limits.prepare_phi_term(block)(block);
  CHECK(distance(term.view(), Matrix<double>{{3, 0, 0}, {-4, 2, 2}, {1, -0.5, -0.5}, {0, 0, 0}}) < 1e-12);
}

TEST_CASE("a topic that has left its seeds loses their name", "[guides]") {
  const Corpus<> corpus = PlantedSubjects{.shares = {0.005, 0.5, 0.495}, .own_part = 0.9}.corpus();
  const FitOptions options{.topics = 2, .guides = {{.name = "tiny", .seeds = {"a0"}, .seed_strength = 0}}};
  const Model<> model = fit(corpus, options);
  REQUIRE(model.report().topic_shares.front() > 0.3);
  CHECK(model.topic_info().front().name.empty());
  CHECK_THAT(fit_notes(model, options).front(), says("topic 0 has left its seeds, so it is not named 'tiny'"));
}

TEST_CASE("a seed with a star is every word that starts so, and an absent seed is only noted", "[guides]") {
  const Vocabulary words({"park", "spark", "parking", "car_park", "par", "park*x"});
  CHECK(detail::words_of_seed("park*", words, 6) == std::vector<Index>{0, 2, 3, 5});
  CHECK(detail::words_of_seed("park", words, 6) == std::vector<Index>{0});
  CHECK(detail::words_of_seed("*", words, 6).empty());

  const FitOptions options{.topics = 4, .guides = {{.name = "a", .seeds = {"a0", "zebra"}}}};
  CHECK_THAT(fit_notes(fit(PlantedSubjects().corpus(), options), options).front(),
             says("not among the documents' words: 'zebra'"));
}

}  // namespace kedge::test
