#include "kedge/text/inferencer.hpp"

#include <future>

#include "kedge/fit.hpp"
#include "kedge/io/model_file.hpp"
#include "kedge/model/edit.hpp"
#include "kedge/text/collector.hpp"
#include "support/testing.hpp"

namespace kedge::test {
namespace {

/// Texts that take every step of a recipe. Those of another seed have other unknown words.
std::vector<std::string> varied_texts(std::size_t count, std::uint64_t seed) {
  const std::vector<std::string> pieces{
      "The harbour's anchors",   "climate change",      "of the WHO",  "and who",        "WHO WE ARE",
      "an e-mail. Then",         "har-\nbour",          "short- and",  "anch\u00adored", "<b>rope</b>s &amp; sails",
      "see https://example.org", "der Krieg war nicht", "a cold war",  "Якоря и ёлки",   "服务器 x 42",
      "und die Häuser mit dem",  "New York.\n\nSails",  "it is 🙂 so", "HARBOURS!",      "climate, change"};
  detail::Random random(seed);
  std::vector<std::string> texts(count);
  for (std::string& text : texts) {
    for (auto left = random.bits() % 9; left > 0; --left) {
      text += pieces[random.bits() % pieces.size()] + detail::concat(" w", random.bits() % (20 * seed), ' ');
    }
  }
  return texts;
}

Corpus<> corpus_of_texts(const std::vector<std::string>& texts, const TextOptions& options) {
  TextCollector collector(options);
  for (const std::string& text : texts) {
    collector.add(text);
  }
  return std::move(collector).finish();
}

const TextInferencerOptions toy_tools{
    .html_parser = [](std::string_view html) { return std::string(html.substr(0, html.find('<'))); },
    .stemmer =
        [](const std::string&) {
          return Stemmer([](std::string_view word) { return std::string(word.substr(0, 5)); });
        }};

template <Real Scalar>
Matrix<Scalar> by_transform(const Model<Scalar>& model, const std::vector<std::string>& texts) {
  TextOptions options = TextOptions::like(model.vocabulary());
  options.html_parser = toy_tools.html_parser;
  options.stemmer = toy_tools.stemmer;
  return model.transform(corpus_of_texts(texts, options));
}

template <Real Scalar>
Matrix<Scalar> one_by_one(const Model<Scalar>& model, const std::vector<std::string>& texts) {
  TextInferencer infer(model, toy_tools);
  Matrix<Scalar> theta(std::ssize(texts), model.topics());
  for (Index d = 0; d < theta.rows(); ++d) {
    theta.row(d) = infer(detail::at(texts, d));
  }
  return theta;
}

}  // namespace

TEST_CASE("one text at a time gives the bits of a transform, by any recipe", "[text]") {
  const int recipe = GENERATE(range(0, 9));
  CAPTURE(recipe);
  TextOptions options{.min_documents = 2, .max_share = 1};
  options.settings.phrases = recipe == 1 || recipe == 2;
  options.settings.stem = recipe == 2;
  options.stemmer = toy_tools.stemmer;
  options.html_parser = recipe == 3 ? toy_tools.html_parser : nullptr;
  options.settings.keep_case = options.settings.keep_numbers = recipe == 4;
  options.settings.splitting = recipe == 5 ? Splitting::blanks : Splitting::words;
  options.kept_words = recipe == 6 ? std::vector<std::string>{"x", "cold war", "the"} : std::vector<std::string>();
  options.passage_words = recipe == 7 ? 5 : 0;
  options.settings.stop_words.emplace_back("new york");
  const Model<> fitted = fit(corpus_of_texts(varied_texts(300, 1), options), {.topics = 4, .one_topic = recipe == 8});
  const Model<> model = recipe == 7 ? edit(fitted, {.drops = {1}}).model : fitted;

  const std::vector<std::string> texts = varied_texts(200, 2);
  CHECK(one_by_one(model, texts) == by_transform(model, texts));
}

TEST_CASE("one text at a time has the transactions of the model's texts", "[text]") {
  const Corpus<> corpus = corpus_of_texts(varied_texts(200, 1), {.max_share = 1, .transaction_words = 3});
  const Model<double> model = fit<double>(corpus, {.topics = 3});
  const std::vector<std::string> texts = varied_texts(100, 2);
  CHECK(distance(one_by_one(model, texts), by_transform(model, texts)) < 1e-9);
}

TEST_CASE("one text at a time reads as a transform does for models of counts and of earlier releases", "[text]") {
  std::vector<Model<>> models{Model<>(random_matrix(4, 3, 1), Vocabulary({"climate", "war", "42", "якоря"}))};
  for (const char* release : {"1.0", "1.1", "1.2"}) {
    for (const auto& file : std::filesystem::recursive_directory_iterator(
             detail::concat(KEDGE_TESTS_DIR "/release/", release, "/models"))) {
      if (file.path().extension() == ".kedge" && !load_model(file.path()).vocabulary().empty()) {
        models.push_back(load_model(file.path()));
      }
    }
  }
  REQUIRE(models.size() > 4);
  for (const Model<>& model : models) {
    std::vector<std::string> texts = varied_texts(20, 2);
    for (Index w = 0; w < std::min<Index>(model.words(), 200); ++w) {
      detail::at(texts, w % 20) += ' ' + model.vocabulary().label(w);
    }
    CHECK(one_by_one(model, texts) == by_transform(model, texts));
  }
}

TEST_CASE("each thread may have a text inferencer of one model", "[text]") {
  const Model<> fitted = fit(corpus_of_texts(varied_texts(100, 1), {.max_share = 1}), {.topics = 3});
  const std::vector<std::string> texts = varied_texts(100, 2);
  const Model<> unused(fitted.phi(), fitted.vocabulary(), fitted.inference(), fitted.report());
  std::vector<std::future<Matrix<>>> results(4);
  std::ranges::generate(results,
                        [&] { return std::async(std::launch::async, [&] { return one_by_one(unused, texts); }); });
  for (auto& result : results) {
    CHECK(result.get() == by_transform(fitted, texts));
  }
}

TEST_CASE("a text inferencer outlasts bad texts and endless new words", "[text]") {
  TextOptions options{.max_share = 1, .html_parser = toy_tools.html_parser};
  const Model<> model = fit(corpus_of_texts(varied_texts(100, 1), options), {.topics = 3});
  TextInferencer infer(model);
  const Eigen::RowVectorXf expected = infer("Climate change in the harbour, and zebras");
  CHECK(infer.known_tokens() == 3);
  CHECK_THROWS_WITH(infer("climate \xff"), says("not UTF-8"));
  CHECK_THROWS_WITH(infer("<p>climate</p>"), says("html_parser"));
  for (const char letter : {'a', 'b', 'c', 'd', 'e', 'f'}) {
    CHECK(infer(std::string(std::size_t{1} << 20U, letter)) == infer(""));
  }
  CHECK(infer.known_tokens() == 0);
  CHECK(infer("Climate change in the harbour, and zebras") == expected);

  CHECK_THROWS_WITH(TextInferencer(Model<>(model.phi())), says("no spellings"));
  options.settings.stem = true;
  options.stemmer = toy_tools.stemmer;
  CHECK_THROWS_WITH(TextInferencer(fit(corpus_of_texts(varied_texts(50, 1), options), {.topics = 2})), says("stemmer"));
}

}  // namespace kedge::test
