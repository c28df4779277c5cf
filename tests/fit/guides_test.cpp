#include "kedge/fit.hpp"
#include "kedge/fit/seeds/pull.hpp"
#include "kedge/scores/matching.hpp"
#include "support/blocks.hpp"

namespace kedge::test {

TEST_CASE("seed words are their topic's anchor, wherever that topic stands", "[guides]") {
  const Model<> model = fit(of_four_topics(1500, 50),
                            {.topics = 4,

                             .guides = {{.name = "free"}, {.seeds = {"w3"}}, {}, {.name = "last", .seeds = {"w0"}}}});
  const Matching matching = match_topics(model.phi(), four_topics());
  CHECK(matching.topics[3] == 1);
  CHECK(matching.topics[0] == 3);
  CHECK(matching.mean_error < 0.1);
  CHECK(model.topic_info()[0].name == "free");
  CHECK(model.with_names({"a", "b", "c", "d"}).topic_info()[3].name == "d");
  CHECK(model.report().anchors[1] == Anchor(3));
}

TEST_CASE("seeds move their share of a word's tokens, and keep its total", "[guides]") {
  const detail::PaddedMatrix<double> counts(Dense{{1, 2, 4}, {8, 2, 6}});
  detail::PaddedMatrix<double> term(2, 3);
  const Vocabulary none;
  PhiBlock<double> block{term.view(), counts.view(), counts.view(), counts.view(), counts.row(0), 10, 1, none};
  detail::SeedPull({{0, {3, 10, 11}, 0.5}, {1, {11, 12}, 0.5}}).add_phi_term(block);
  CHECK(distance(term.view(), Dense{{3, -1, -2}, {1.5, 1.5, -3}}) == 0);

  const Model<> model =
      fit(of_four_topics(500, 50), {.topics = 4, .guides = {{.seeds = {"w0", "w1"}, .seed_strength = 1}}});
  CHECK(model.phi().topRightCorner(2, 3).maxCoeff() < 1e-4F);
}

TEST_CASE("frozen topics never change, and the others find the rest", "[guides]") {
  const Corpus<> corpus = of_four_topics(1500, 50);
  const Model<> truth = Model<>(four_topics(), corpus.vocabulary()).with_names({"a", "b", "c", "d"});
  const FitOptions options{
      .topics = 4, .batch_size = GENERATE(0, 300), .guides = {{}, frozen_topic(truth, 2), frozen_topic(truth, 0)}};
  const Model<> model = fit(corpus, options);
  CHECK(model.phi().col(1) == truth.phi().col(2));
  CHECK(model.topic_info()[1] == TopicInfo{"c", true, false});
  CHECK(match_topics(model.phi(), four_topics()).errors.maxCoeff() < 0.1);
  const Model<> updated = update(model, of_four_topics(100, 50));
  CHECK(updated.phi().col(2) == truth.phi().col(0));
  CHECK(updated.phi().col(0) != model.phi().col(0));

  const Model<> other_words(Dense{{1}, {2}, {3}}, Vocabulary({"w7", "absent", "w5"}));
  const Matrix<> phi = fit(corpus, {.topics = 1, .guides = {frozen_topic(other_words, 0)}}).phi();
  CHECK(distance(phi.middleRows(5, 3), Dense{{0.75}, {0}, {0.25}}) < 1e-7);
}

TEST_CASE("a background topic takes the words that all topics share", "[guides]") {
  Dense topics(130, 4);
  topics << 0.6 * four_topics(), Dense::Constant(10, 4, 0.04);
  const Counts<> counts = sample_corpus(topics, {.documents = 1500, .length = 60}).counts;
  CHECK(fit(counts, {.topics = 4}).phi().bottomRows(10).colwise().sum().minCoeff() > 0.3F);
  const Model<> model = fit(counts, {.topics = 5, .guides = {{.background = true}}});
  CHECK(model.phi().bottomLeftCorner(10, 1).sum() > 0.7F);
  CHECK(model.phi().bottomRightCorner(10, 4).colwise().sum().maxCoeff() < 0.15F);
  CHECK(match_topics(by_columns(model.phi().topRightCorner(120, 4).cast<double>()), four_topics()).mean_error < 0.2);
  CHECK(has_distributions_in_columns(fit(counts, {.topics = 1, .guides = {{.background = true}}}).phi()));
}

TEST_CASE("bad guides are refused with the word or topic", "[guides]") {
  const auto with = [](const std::vector<TopicGuide>& guides) {
    return fit(of_four_topics(30, 10), {.topics = 2, .guides = guides});
  };
  CHECK_THROWS_WITH(with({{.name = "sport", .seeds = {"goal", "ball"}}}),
                    says("no seed of the topic 'sport' is among the documents' words: 'goal', 'ball'"));
  CHECK_THROWS_WITH(with({{}, {}, {}}), says("3 guides for 2 topics"));
  CHECK_THROWS_WITH(with({{.seeds = {"w1"}, .background = true}}), says("only one of these"));
  CHECK_THROWS_WITH(with({{.name = "a"}, {.name = "a"}}), says("two topics are named 'a'"));
  CHECK_THROWS_WITH(with({{.frozen_phi = {1, 2}}}), says("2 probabilities for 120 words"));
  CHECK_THROWS_WITH(with({{.frozen_phi = {1}, .vocabulary = Vocabulary({"absent"})}}),
                    says("none of the corpus's words"));
  CHECK_THROWS_WITH(fit(Dense::Ones(3, 3), {.topics = 2, .guides = {{.seeds = {"#3"}}}}), says("words: '#3'"));
}

}  // namespace kedge::test
