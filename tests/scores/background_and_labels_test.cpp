#include "kedge/scores/background_words.hpp"
#include "kedge/scores/label_precision.hpp"
#include "support/files.hpp"

namespace kedge::test {

TEST_CASE("background words are those that BigARTM's score leaves out", "[scores][golden]") {
  const Model<double> model(golden("bigartm_plsa.phi.10"));
  // BigARTM's n_t / n, and the values of its BackgroundTokensRatioScore.
  const std::vector shares{0.21047774, 0.16878594, 0.3040539, 0.31668243};
  CHECK(background_words(model, shares).ids == std::vector<Index>{1, 3, 6, 9, 14, 15, 24});
  CHECK_THAT(background_words(model, shares).word_share, WithinAbs(1 - 0.72, 1e-12));
  CHECK_THAT(background_words(model, shares, {.reverse = true}).word_share, WithinAbs(1 - 0.48, 1e-12));
  CHECK_THAT(background_words(model, shares, {.threshold = 1.5}).word_share, WithinAbs(1 - 0.24, 1e-12));
}

TEST_CASE("a word that a topic lacks is not background, nor is another modality's", "[scores]") {
  const Model<double> model(Dense{{1, 1}, {0.75, 0}, {0.25, 0.5}, {0, 0.5}, {0, 0}},
                            Vocabulary({"tag", "sea", "the", "law", "unused"}, {"tag", "", "", "", ""}));
  const BackgroundWords found = background_words(model, {3, 1});
  CHECK(found.ids == std::vector<Index>{2});
  CHECK(found.word_share == 0.25);
  CHECK_THAT(found.token_share, WithinRel(0.75 * 0.25 + 0.25 * 0.5, 1e-12));
  CHECK(background_words(model, {1, 0}).ids == std::vector<Index>{1, 2});
  CHECK_THROWS_WITH(background_words(model, {1}), says("each of the 2 topics"));
  CHECK_THROWS_WITH(background_words(model, {0, 0}), says("the sum of shares"));
  CHECK_THROWS_WITH(background_words(model, {1, 1}, {.threshold = -1}), says("threshold"));
}

TEST_CASE("label precision counts the documents whose likeliest label is their own", "[scores]") {
  const Model<double> model(Dense{{1, 0}, {0, 1}, {1, 0}, {0, 1}},
                            Vocabulary({"ship", "court", "sea", "law"}, {"", "", "label", "label"}));
  const Vocabulary other({"law", "ship", "court", "sea", "art"}, {"label", "", "", "label", "label"});
  // A hit, a hit among two labels, a miss that its label must not sway, a hit, no label and an unknown label.
  const Dense counts{{0, 1, 0, 1, 0}, {1, 1, 0, 1, 0}, {9, 1, 0, 0, 0},
                     {1, 0, 1, 0, 0}, {0, 1, 0, 0, 0}, {0, 1, 0, 0, 1}};
  const LabelPrecision precision = label_precision(model, Corpus<double>(counts, other), "label");
  CHECK(precision.documents == 4);
  CHECK(precision.value == 0.75);
  CHECK_THAT(precision.balanced, WithinRel((1 + 2.0 / 3) / 2, 1e-12));
  CHECK_THROWS_WITH(label_precision(model, Corpus<double>(Dense(counts.bottomRows(2)), other), "label"),
                    says("no document has a label"));
  CHECK_THROWS_WITH(label_precision(model, Corpus<double>(counts, other), "tag"), says("no modality"));
}

}  // namespace kedge::test
