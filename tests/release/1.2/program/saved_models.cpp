#include "saved_models.hpp"

namespace release_1_2 {

TEST_CASE("1.2: saved models of counts open whole and infer alike", "[1.2]") {
  const kedge::Corpus<> query = kedge::read_vowpal_wabbit(saved("query.vw"));
  for (const std::string name : {"categories", "hidden", "waiting"}) {
    for (const kedge::Model<>& model : open_twice(name)) {
      check_matrix(model.transform(query), saved(name + "/theta.tsv"));
    }
  }
  for (const kedge::Model<>& model : open_twice("categories")) {
    check_matrix(model.level(0).transform(query), saved("categories/theta-0.tsv"));
  }
}

// No member shows this part of the file. The word needs four documents, and the model has seen two.
TEST_CASE("1.2: a saved model keeps the words that wait to join", "[1.2]") {
  for (const kedge::Model<>& model : open_twice("waiting")) {
    REQUIRE_FALSE(model.vocabulary().find("zebra"));
    CHECK(kedge::add_words(model, kedge::read_vowpal_wabbit(saved("query.vw"))).vocabulary().find("zebra"));
  }
}

// Opening them needs no ICU.
TEST_CASE("1.2: saved models of text and dates open whole", "[1.2]") {
  for (const char* name : {"dates", "languages", "sentences"}) {
    open_twice(name);
  }
}

}  // namespace release_1_2
