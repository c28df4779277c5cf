#include "kedge/scores/label_agreement.hpp"
#include "support/testing.hpp"

namespace kedge::test {
namespace {

/// Each topic is one word, so a document's main topic is its commonest word.
Model<double> one_word_topics(Index topics) { return Model<double>(Dense(Dense::Identity(topics, topics))); }

/// The agreement of documents that have these main topics and these labels.
LabelAgreement agreement_of(const std::vector<Index>& topics, const std::vector<std::string>& labels) {
  const Index size = std::ranges::max(topics) + 2;
  Dense counts = Dense::Ones(std::ssize(topics), size);
  for (Index d = 0; d < counts.rows(); ++d) {
    counts(d, detail::at(topics, d)) = 3;
  }
  return label_agreement(one_word_topics(size), counts, Column("kind", labels));
}

std::vector<std::string> one_letter_labels(std::string_view letters) {
  std::vector<std::string> labels;
  for (const char letter : letters) {
    labels.emplace_back(1, letter);
  }
  return labels;
}

}  // namespace

TEST_CASE("agreement with labels has scikit-learn's NMI", "[scores][golden]") {
  struct Case {
    std::vector<Index> topics;
    std::string_view labels;
    /// From normalized_mutual_info_score of scikit-learn 1.9.1.
    double nmi;
    double purity;
  };
  for (const Case& each : std::vector<Case>{
           {{0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2}, "aaaaababbbbcaaccc", 0.36456177185718985, 12.0 / 17},
           {{0, 0, 1, 1, 2, 2, 3, 3}, "aaaabbbb", 0.666666666666667, 1},
           {{0, 0, 0, 0, 0, 1, 1}, "abcddde", 0.31396382265951445, 3.0 / 7},
           {{0, 0, 1, 1}, "abab", 0, 0.5},
           {{0, 0, 1}, "aab", 1, 1},
           {{0, 1}, "aa", 0, 1},
           {{0, 0}, "ab", 0, 0.5},
           {{0, 0}, "aa", 1, 1}}) {
    CAPTURE(each.labels);
    const LabelAgreement found = agreement_of(each.topics, one_letter_labels(each.labels));
    CHECK_THAT(found.nmi, WithinAbs(each.nmi, 1e-12));
    CHECK_THAT(found.purity, WithinAbs(each.purity, 1e-12));
    CHECK(found.documents == std::ssize(each.topics));
  }
}

TEST_CASE("agreement is 1 for planted labels, falls with noise, and is near 0 for noise alone", "[scores]") {
  detail::Random random(GENERATE(1U, 2U, 3U));
  const Index size = 2 + random.below(7);
  std::vector<Index> topics(2000);
  std::ranges::generate(topics, [&] { return random.below(size); });
  const auto with_noise = [&](double share) {
    std::vector<std::string> labels(topics.size());
    std::ranges::transform(topics, labels.begin(), [&](Index topic) {
      return detail::concat("kind ", random.uniform() < share ? random.below(size) : (topic + 1) % size);
    });
    return agreement_of(topics, labels);
  };
  const double chance = 1 / static_cast<double>(size);

  const LabelAgreement planted = with_noise(0);
  CHECK_THAT(planted.nmi, WithinAbs(1, 1e-12));
  CHECK(planted.purity == 1);
  CHECK(planted.labels == size);

  // The topics and the labels are both even, so the NMI is 1 - H(label | topic) / ln K.
  const LabelAgreement half = with_noise(0.5);
  const double right = (1 + chance) / 2;
  const double doubt = -right * std::log(right) - (1 - right) * std::log(chance / 2);
  CHECK_THAT(half.nmi, WithinAbs(1 + doubt / std::log(chance), 0.04));
  CHECK_THAT(half.purity, WithinAbs(right, 0.04));

  const LabelAgreement noise = with_noise(1);
  CHECK(noise.nmi < 0.015);
  CHECK_THAT(noise.purity, WithinAbs(chance, 0.06));
}

TEST_CASE("agreement gives each topic's commonest label", "[scores]") {
  const LabelAgreement found = agreement_of({0, 0, 0, 2, 2}, {"sea", "law", " law ", "law", "sea"});
  REQUIRE(found.by_topic.size() == 4);
  const auto is = [&](Index t, std::string_view label, Index documents, double purity) {
    const TopicLabel& topic = detail::at(found.by_topic, t);
    return topic.label == label && topic.documents == documents && topic.purity == purity;
  };
  CHECK(is(0, "law", 3, 2.0 / 3));
  CHECK(is(1, "", 0, 0));
  CHECK(is(2, "sea", 2, 0.5));
}

TEST_CASE("agreement leaves out documents with no label or no known word", "[scores]") {
  const Model<double> model(Dense{{1, 0}, {0, 1}}, Vocabulary({"ship", "court"}));
  const Corpus<double> corpus(Dense{{0, 0, 1}, {0, 1, 0}, {0, 0, 1}, {0, 1, 0}, {1, 0, 0}, {0, 0, 0}, {0, 0, 0}},
                              Vocabulary({"paint", "court", "ship"}));
  const LabelAgreement found =
      label_agreement(model, corpus, Column("kind", {"sea", "law", "", " ", "art", "law", ""}));
  CHECK_THAT(found.nmi, WithinAbs(1, 1e-12));
  CHECK(found.purity == 1);
  CHECK(found.documents == 2);
  CHECK(found.labels == 2);
  CHECK(found.unlabelled_documents == 3);
  CHECK(found.empty_documents == 2);
  CHECK(found.by_topic.front().label == "sea");

  CHECK_THROWS_WITH(label_agreement(model, corpus, Column("kind", {"", "", "", "", "art", "", ""})),
                    says("'kind' and also a word that the model knows"));
  CHECK_THROWS_WITH(label_agreement(model, corpus, Column("kind", std::vector<std::string>(7))),
                    says("no document has a label in the column 'kind'"));
  CHECK_THROWS_WITH(label_agreement(model, corpus, Column("kind", {"sea"})), says("each of the 7 documents, got 1"));
}

TEST_CASE("NA is no label among numbers, but is one among names", "[scores]") {
  CHECK(agreement_of({0, 1, 1}, {"1", "2", "NA"}).unlabelled_documents == 1);
  CHECK(agreement_of({0, 1, 1}, {"EU", "AS", "NA"}).labels == 3);
}

TEST_CASE("agreement finds a column by its name, and the documents' own labels as 'label'", "[scores]") {
  const Model<double> model = one_word_topics(2);
  const Counts<double> bare(Dense{{1, 0}, {1, 0}, {0, 1}, {0, 1}});
  const auto crossed = one_letter_labels("abab");
  const Corpus<double> own(bare, {}, {.labels = one_letter_labels("aabb"), .metadata = {Column("shop", crossed)}});
  CHECK(label_agreement(model, own, "label").purity == 1);
  CHECK(label_agreement(model, own, "shop").purity == 0.5);
  CHECK_THROWS_WITH(label_agreement(model, own, "kind"), says("no column 'kind', only 'shop', 'label'"));
  CHECK_THROWS_AS(label_agreement(model, bare, "label"), ColumnError);

  const Corpus<double> both(bare, {}, {.labels = one_letter_labels("aabb"), .metadata = {Column("Label", crossed)}});
  CHECK(label_agreement(model, both, "label").purity == 0.5);
}

}  // namespace kedge::test
