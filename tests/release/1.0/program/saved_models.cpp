#include "saved_models.hpp"

namespace release_1_0 {

TEST_CASE("1.0: saved models of counts open whole and infer alike", "[1.0]") {
  for (const char* name : {"counts", "sparsed", "thetaless", "guided", "modalities"}) {
    const kedge::Corpus<> query = kedge::read_vowpal_wabbit(saved(name, "query.vw"));
    for (const kedge::Model<>& model : open_twice(name)) {
      check_matrix(model.transform(query), saved(name, "theta.tsv"));
    }
  }
}

TEST_CASE("1.0: a saved model predicts a modality alike", "[1.0]") {
  const kedge::Corpus<> query = kedge::read_vowpal_wabbit(saved("modalities", "query.vw"));
  for (const kedge::Model<>& model : open_twice("modalities")) {
    check_matrix(model.predict(query, "label"), saved("modalities", "labels.tsv"));
  }
}

TEST_CASE("1.0: a saved model of doubles opens in either precision", "[1.0]") {
  const kedge::Corpus<> query = kedge::read_uci(saved("double", "query.uci"));
  for (const kedge::Model<double>& model : open_twice<double>("double")) {
    check_matrix(model.transform(query), saved("double", "theta.tsv"));
  }
  check_matrix(kedge::load_model(saved("double", "model.kedge")).transform(query), saved("double", "theta.tsv"));
}

// Opening them needs no ICU.
TEST_CASE("1.0: saved models of text open whole", "[1.0]") {
  open_twice("text");
  open_twice("text-settings");
}

}  // namespace release_1_0
