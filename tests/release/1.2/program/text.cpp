#include <kedge/text/inferencer.hpp>
#include <kedge/text/text.hpp>

#include "saved_models.hpp"

namespace release_1_2 {

using release_1_1::contents_of, release_1_1::lines_of;

TEST_CASE("1.2: saved models split text alike, also one text at a time", "[1.2]") {
  const std::vector<std::string> texts = lines_of(contents_of(saved("query.txt")));
  for (const std::string name : {"languages", "sentences"}) {
    for (const kedge::Model<>& model : open_twice(name)) {
      const kedge::Corpus<> query = kedge::read_text(saved("query.txt"), kedge::TextOptions::like(model.vocabulary()));
      check_text(release_1_0::description_of(query), saved(name + "/text-words.txt"));
      check_matrix(model.transform(query), saved(name + "/theta.tsv"));

      kedge::TextInferencer infer(model, {.html_parser = {}, .stemmer = {}, .execution = {}});
      kedge::Matrix<> theta(std::ssize(texts), model.topics());
      for (kedge::Index d = 0; d < theta.rows(); ++d) {
        theta.row(d) = infer(texts.at(static_cast<std::size_t>(d)));
      }
      check_matrix(theta, saved(name + "/theta.tsv"));
      CHECK(infer.known_tokens() == 0);
    }
  }
}

TEST_CASE("1.2: a saved model keeps how its training text was cut", "[1.2]") {
  for (const kedge::Model<>& model : open_twice("languages")) {
    const kedge::TextOptions options = kedge::TextOptions::as_in_training(model.vocabulary());
    CHECK((options.passage_words == 12 && options.drop_duplicates));
    CHECK(kedge::TextOptions::anew_like(model.vocabulary()).kept_words == std::vector<std::string>{"no"});
  }
}

TEST_CASE("1.2: a saved model reads dates in its own format and language", "[1.2]") {
  const std::vector<std::string> lines = lines_of(contents_of(saved("dates/query.tsv")));
  const kedge::Column days("day", std::vector(lines.begin() + 1, lines.end()), kedge::unicode_cells());
  const kedge::Corpus<> query = kedge::with_metadata(kedge::read_vowpal_wabbit(saved("query.vw")), {days});
  for (const kedge::Model<>& model : open_twice("dates")) {
    check_matrix(model.transform(query), saved("dates/theta.tsv"));
  }
}

TEST_CASE("1.2: the options of text keep their new fields, and categories are read from a file", "[1.2]") {
  CHECK(kedge::TextOptions{.keep_order = {}, .join = "a", .dates = {}, .is_prose = true, .transaction_words = 9}
            .transaction_words == 9);
  const std::vector<kedge::Category> categories = kedge::read_categories(saved("categories/seeds.txt"));
  CHECK((categories.at(1).name == "kitchen" && categories.at(1).seeds == std::vector<std::string>{"bread", "oven"}));
}

}  // namespace release_1_2
