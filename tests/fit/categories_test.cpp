#include "kedge/effects/effects.hpp"
#include "kedge/fit/categories/coder.hpp"
#include "kedge/fit/notes.hpp"
#include "kedge/metadata/labels.hpp"
#include "kedge/model/edit.hpp"
#include "kedge/regularizers/decorrelation.hpp"
#include "kedge/scores/category_advice.hpp"
#include "kedge/scores/label_agreement.hpp"
#include "support/reloading.hpp"
#include "support/subjects.hpp"
#include "support/testing.hpp"

namespace kedge::test {
namespace {

using Catch::Matchers::WithinAbs;
using Strings = std::vector<std::string>;

Model<> coded_from_seeds(const Corpus<>& corpus, Index categories = 4) {
  return fit(corpus, {.categories = PlantedSubjects::seeds<Category>(categories)});
}

double accuracy_of(const Model<>& model, const Corpus<>& corpus) {
  return label_agreement(model, corpus, "subject").confusions.value_or(Confusions()).accuracy;
}

double validated_accuracy(const Model<>& model) {
  return model.level(0).report().validation.value_or(CrossValidation()).accuracy;
}

Strings category_names(const Model<>& model) {
  Strings names;
  std::ranges::transform(model.level(0).topic_info(), std::back_inserter(names), &TopicInfo::name);
  return names;
}

/// The share of a subject's documents that went to a category.
double share_coded(const Model<>& model, const Corpus<>& corpus, const std::string& subject, const std::string& name) {
  const std::vector<Categorized> coded = categorize(model, corpus);
  double documents = 0;
  double found = 0;
  for (Index d = 0; d < corpus.documents(); ++d) {
    const bool is_of_subject = corpus.info().metadata.front()[d] == subject;
    documents += is_of_subject ? 1 : 0;
    found += is_of_subject && detail::at(coded, d).name == name ? 1 : 0;
  }
  return found / documents;
}

/// The accuracy among the documents whose confidence is near 0.9.
double right_near_nine_tenths(const Model<>& model, const Corpus<>& corpus) {
  const std::vector<Categorized> coded = categorize(model, corpus);
  std::vector<Index> rows = detail::ids_in({0, corpus.documents()});
  std::erase_if(rows, [&](Index d) { return std::abs(detail::at(coded, d).confidence - 0.9) > 0.05; });
  REQUIRE(rows.size() > 100);
  return accuracy_of(model, select_documents(corpus, rows));
}

Corpus<> relabelled(const Corpus<>& corpus, Strings labels) {
  labels.resize(detail::to_size(corpus.documents()));
  return Corpus<>(corpus, corpus.vocabulary(), {.metadata = {corpus.info().metadata.front(), Column("label", labels)}});
}

}  // namespace

TEST_CASE("seeds code uneven subjects at their true sizes, with topics inside each", "[categories]") {
  const PlantedSubjects planted{.seed = GENERATE(1U, 2U, 3U)};
  const Corpus<> corpus = planted.corpus();
  const Model<> model = coded_from_seeds(corpus);
  CHECK(category_names(model) == Strings{"a", "b", "c", "d", "other"});
  CHECK(accuracy_of(model, corpus) > 0.9);
  CHECK(accuracy_of(model, PlantedSubjects{.seed = 9}.corpus()) > 0.9);

  const std::vector<Categorized> coded = categorize(model, corpus);
  const std::vector<Index> parents = main_parents(model);
  for (Index c = 0; c < 4; ++c) {
    const double share = detail::at(model.level(0).report().topic_shares, c);
    CHECK_THAT(share, WithinAbs(detail::at(planted.shares, c), 0.035));
    CHECK_THAT(share * 1500,
               WithinAbs(static_cast<double>(std::ranges::count(coded, c, &Categorized::category)), 1e-6));
    CHECK(std::ranges::count(parents, c) == std::lround(std::sqrt(share * 1500) / 5));
  }
  CHECK((model.psi().array() > 0).count() == model.topics());
}

TEST_CASE("a category's probability is that of the manual's formula", "[categories]") {
  const Corpus<> corpus = PlantedSubjects{.documents = 300, .labelled = 300}.corpus();
  const Model<> level =
      fit(corpus, {.categories = PlantedSubjects::seeds<Category>(4), .categories_from = "label"}).level(0);
  const Matrix<double> x = Matrix<double>(corpus.to_sparse().cast<double>()).unaryExpr([](double count) {
    return count > 0 ? 1 + std::log(count) : 0;
  });
  Matrix<double> labels = Matrix<double>::Zero(300, 5);
  for (Index d = 0; d < 300; ++d) {
    labels(d, corpus.info().metadata.front()[d].front() - 'a') = 1;
  }
  const Matrix<double> counts = x.transpose() * labels;
  const Coding weights = level.inference().coding.value_or(Coding());
  Matrix<double> scores(300, 5);
  for (Index c = 0; c < 5; ++c) {
    const double tokens = counts.col(c).sum();
    const Eigen::ArrayXd overall = counts.rowwise().sum() / counts.sum();
    const Eigen::VectorXd logs =
        (overall + 0.6 * (counts.col(c).array() - tokens * overall) / (tokens + 300)).max(1e-30).log();
    for (Index d = 0; d < 300; ++d) {
      const double seeds = c < 4 ? x.row(d).segment(c * PlantedSubjects::words_each, 3).sum() : 0;
      scores(d, c) = weights.sizes * std::log(std::max(labels.col(c).mean(), 0.02 / 5)) +
                     weights.words * x.row(d).dot(logs) / std::sqrt(x.row(d).sum()) + weights.seeds * std::log1p(seeds);
    }
  }
  CHECK(distance(level.transform(corpus), by_rows(scores.array().exp())) < 1e-4);
}

TEST_CASE("training judges a document as if it were in no category", "[categories]") {
  const Corpus<> corpus = PlantedSubjects{.documents = 100, .labelled = 100}.corpus();
  const detail::Codebook codebook(detail::Collection<float>(corpus), {.categories_from = "label"});
  const Execution execution = detail::resolve(Execution());
  const detail::CodingTexts<float> texts(corpus, codebook, fit(corpus, {.topics = 3, .passes = 1}), execution);
  const detail::Coder<float> all(texts, codebook.labels, execution);
  for (const Index d : {0, 17, 99}) {
    std::vector<Index> others = codebook.labels;
    const Index own = std::exchange(detail::at(others, d), -1);
    const detail::Coder<float> without(texts, others, execution);
    const double wanted = detail::at(without.clues(d, detail::OwnWords::counted).words, own);
    CHECK_THAT(detail::at(all.clues(d, detail::OwnWords::left_out).words, own), WithinAbs(wanted, 1e-5));
    CHECK(detail::at(all.clues(d, detail::OwnWords::counted).words, own) > wanted + 0.05);
  }
}

TEST_CASE("a subject without seeds goes to other, and none does otherwise", "[categories]") {
  const Corpus<> corpus =
      PlantedSubjects{.shares = {0.35, 0.3, 0.2, 0.15}, .own_part = 0.6, .seed = GENERATE(1U, 2U)}.corpus();
  CHECK(coded_from_seeds(corpus).level(0).report().topic_shares.back() < 0.005);
  const Model<> three = coded_from_seeds(corpus, 3);
  CHECK(share_coded(three, corpus, "d", "other") > 0.85);
  CHECK(share_coded(three, corpus, "c", "c") > 0.9);
  const Model<> one = coded_from_seeds(corpus, 1);
  CHECK(share_coded(one, corpus, "a", "a") > 0.9);
  CHECK(share_coded(one, corpus, "b", "other") > 0.9);

  const Corpus<> small = PlantedSubjects{.shares = {0.4, 0.3, 0.25, 0.05}, .own_part = 0.9}.corpus();
  CHECK(share_coded(coded_from_seeds(small, 3), small, "d", "other") > 0.9);
}

TEST_CASE("labels give an honest accuracy and a calibrated confidence", "[categories]") {
  const Corpus<> fresh = PlantedSubjects{.documents = 5000, .own_part = 0.25, .seed = 9}.corpus();
  double bias = 0;
  for (const unsigned seed : {1U, 2U, 3U, 4U}) {
    const Corpus<> corpus = PlantedSubjects{.labelled = 300, .own_part = 0.25, .seed = seed}.corpus();
    const Model<> model = fit(corpus, {.categories_from = "label"});
    CHECK(accuracy_of(model, fresh) > 0.8);
    bias += (validated_accuracy(model) - accuracy_of(model, fresh)) / 4;
    CHECK_THAT(right_near_nine_tenths(model, select_documents(corpus, detail::ids_in({300, 1500}))),
               WithinAbs(0.9, 0.07));
    CHECK(right_near_nine_tenths(model, fresh) > 0.87);
  }
  CHECK(std::abs(bias) < 0.03);
}

TEST_CASE("labels that are pure noise get the accuracy of chance, and little confidence", "[categories]") {
  detail::Random random(GENERATE(1U, 2U, 3U));
  Strings labels(GENERATE(300U, 1500U));
  std::ranges::generate(labels, [&] { return PlantedSubjects::name_of(random.below(3)); });
  const Corpus<> corpus = relabelled(PlantedSubjects().corpus(), labels);
  const Model<> model = fit(corpus, {.categories_from = "label"});
  CHECK_THAT(validated_accuracy(model), WithinAbs(1.0 / 3, 0.08));
  CHECK(std::ranges::max(categorize(model, corpus), {}, &Categorized::confidence).confidence < 0.7);

  std::vector<Index> rows = detail::ids_in({0, 1500});
  std::ranges::copy(detail::ids_in({0, 300}), std::back_inserter(rows));
  CHECK(validated_accuracy(fit(select_documents(corpus, rows), {.categories_from = "label"})) < 0.42);
}

TEST_CASE("labels are matched as people type them", "[categories]") {
  const detail::Labels labels = detail::labels_of(
      Column("label", {" sport", "Sport", "", "NA", "Sci/Tech", "C", "C++", "c#", "SPORT ", "na", "7.0", "Golf"}),
      std::vector<Category>{{"SciTech"}, {"C"}, {"Sport", {}, {"golf"}}, {"7"}});
  CHECK(labels.names == Strings{"SciTech", "C", "Sport", "7", "C++", "c#"});
  CHECK(labels.of_row == std::vector<Index>{2, 2, -1, -1, 0, 1, 4, 5, 2, -1, 3, 2});

  const Corpus<> corpus = relabelled(PlantedSubjects{.documents = 200}.corpus(), {"v10", "Other", "v9", "A"});
  const FitOptions options{.categories = {{"a", {"a0"}}}, .categories_from = "label"};
  const Model<> model = fit(corpus, options);
  CHECK(category_names(model) == Strings{"a", "v9", "v10", "other"});
  CHECK_THAT(fit_notes(model, options).at(0), says("categories of their own: 'v9', 'v10'"));
}

TEST_CASE("a model of categories is the same on any threads, and after saving", "[categories]") {
  const Corpus<> corpus = PlantedSubjects{.labelled = 100}.corpus();
  FitOptions options{
      .execution = {.threads = 1}, .categories = PlantedSubjects::seeds<Category>(2), .categories_from = "label"};
  const Model<> model = fit(corpus, options);
  options.execution.threads = 3;
  const Model<> again = reloaded(fit(corpus, options));
  CHECK(again.phi() == model.phi());
  CHECK(again.level(0).transform(corpus) == model.level(0).transform(corpus));
  CHECK(again.level(0).report() == model.level(0).report());
  CHECK(again.level(0).topic_info() == model.level(0).topic_info());
  CHECK(fit(corpus, options_like(model)).phi() == model.phi());

  Eigen::RowVectorXf row(5);
  model.level(0).inferencer().infer(corpus.document(7), std::span(row.data(), 5));
  CHECK(row == model.level(0).transform(corpus).row(7));
}

TEST_CASE("categories can be merged, named and dropped, and keep their topics", "[categories]") {
  const Corpus<> corpus = PlantedSubjects{.own_part = 0.7}.corpus();
  const Model<> model = coded_from_seeds(corpus);
  const auto [edited, ids] = edit(model, {.names = {{1, "bc"}}, .merges = {{1, 2}}, .drops = {3}, .level = 0});
  CHECK(category_names(edited) == Strings{"a", "bc", "other"});
  CHECK(ids == std::vector<Index>{0, 1, 1, 2, 2});
  CHECK(edited.level(0).topic_info()[1].seeds == Strings{"b0", "b1", "b2", "c0", "c1", "c2"});
  CHECK(main_parents(edited) == detail::picked(ids, main_parents(model)));
  CHECK(share_coded(reloaded(edited), corpus, "c", "bc") > 0.95);
  CHECK(share_coded(edited, corpus, "d", "other") > 0.9);
  CHECK(accuracy_of(reloaded(edited), corpus) > 0.95);
  CHECK_THROWS_WITH(edit(model, {.drops = {4}, .level = 0}), says("'other' takes what is dropped"));
  CHECK(category_names(edit(model, {.drops = {0}}).model) == category_names(model));

  FitOptions again = options_like(edit(edited, {.names = {{2, "misc"}}, .level = 0}).model);
  again.categories_from = "subject";
  CHECK(category_names(fit(corpus, again)) == Strings{"a", "bc", "other"});
}

TEST_CASE("an update counts documents under their labels, or else their likeliest categories", "[categories]") {
  const Corpus<> corpus = PlantedSubjects{.documents = 600, .labelled = 600}.corpus();
  const FitOptions options{.categories_from = "label"};
  const Model<> first = fit(select_documents(corpus, detail::ids_in({0, 400})), options);
  const Corpus<> rest = select_documents(corpus, detail::ids_in({400, 600}));
  const Model<> whole = fit(corpus, options).level(0);
  const Model<> updated = update(first, rest).level(0);
  CHECK(distance(updated.phi(), whole.phi()) < 1e-6);
  CHECK(updated.inference().prior == whole.inference().prior);
  CHECK_THAT(updated.report().topic_shares[1], WithinAbs(whole.report().topic_shares[1], 1e-12));

  const Corpus<> bare(rest, rest.vocabulary());
  const auto coded_b = static_cast<double>(std::ranges::count(categorize(first, bare), 1, &Categorized::category));
  CHECK(update(first, bare).level(0).inference().prior[1] == first.level(0).inference().prior[1] + coded_b);
  CHECK_THROWS_WITH(update(first, relabelled(rest, {"a", "new"})), says("the column 'label' also has 'new'"));
  CHECK_THROWS_AS(update(first, bare, {.categories_from = "label"}), ColumnError);
}

TEST_CASE("the effects of categories are the shares of the coded documents", "[categories]") {
  const Corpus<> corpus = PlantedSubjects().corpus();
  const Model<> model = coded_from_seeds(corpus);
  const Effects found = effects(model.level(0), corpus, {.by = "subject"});
  for (Index level = 0; level < 4; ++level) {
    CHECK_THAT(detail::at(found.shares, level)[1].value,
               WithinAbs(share_coded(model, corpus, PlantedSubjects::name_of(level), "b"), 1e-9));
  }
}

TEST_CASE("advice names a planted wrong seed, words of the subject, and doubtful documents", "[categories]") {
  const Corpus<> corpus = PlantedSubjects{.labelled = 50, .own_part = 0.5}.corpus();
  std::vector<Category> categories = PlantedSubjects::seeds<Category>(4);
  CHECK(category_advice(fit(corpus, {.categories = categories}), corpus).misleading_seeds.empty());

  categories[1].seeds.emplace_back("a10");
  const Model<> model = fit(corpus, {.categories = categories, .categories_from = "label"});
  const CategoryAdvice advice = category_advice(model, corpus, {.documents = 40});
  REQUIRE(advice.misleading_seeds.size() == 1);
  const MisleadingSeed& seed = advice.misleading_seeds.front();
  CHECK(std::tuple(seed.seed, seed.category, seed.rival) == std::tuple("a10", 1, 0));
  CHECK(seed.rival_share > 0.7);
  for (Index c = 0; c < 2; ++c) {
    REQUIRE(!detail::at(advice.further_seeds, c).empty());
    for (const std::string& word : detail::at(advice.further_seeds, c)) {
      CHECK(word.starts_with(PlantedSubjects::name_of(c)));
    }
  }
  REQUIRE(advice.worth_labelling.size() == 40);
  CHECK(std::ranges::min(advice.worth_labelling) >= 50);
  CHECK(accuracy_of(model, select_documents(corpus, advice.worth_labelling)) < accuracy_of(model, corpus) - 0.1);
}

TEST_CASE("advice points to a subject that was labelled into a category whose seeds it lacks", "[categories]") {
  const Corpus<> planted = PlantedSubjects{.shares = {0.4, 0.4, 0.2}, .own_part = 0.8}.corpus();
  Strings labels;
  for (Index d = 0; d < 200; ++d) {
    labels.emplace_back(planted.info().metadata.front()[d] == "b" ? "b" : "a");
  }
  const Corpus<> corpus = relabelled(planted, labels);
  const Model<> model = fit(corpus, {.categories = PlantedSubjects::seeds<Category>(2), .categories_from = "label"});
  const CategoryAdvice advice = category_advice(model, corpus);
  REQUIRE(!advice.stray_topics.empty());
  for (const StrayTopic& stray : advice.stray_topics) {
    CHECK(stray.category == 0);
    CHECK(model.top_words(stray.topic, 1).front().text.starts_with("c"));
  }
  CHECK(category_advice(coded_from_seeds(planted, 3), planted).stray_topics.empty());
}

TEST_CASE("categories go with the options of training", "[categories]") {
  const Corpus<> corpus = PlantedSubjects{.documents = 500}.corpus();
  FitOptions options = GENERATE(FitOptions{.topics = 4}, FitOptions{.topics = 30}, FitOptions{.batch_size = 100},
                                FitOptions{.one_topic = true}, FitOptions{.covariates = {"subject"}});
  options.categories = PlantedSubjects::seeds<Category>(4);
  const Model<> model = fit(corpus, options, Decorrelation{.tau = 10});
  CHECK((options.topics == 0 || model.topics() == options.topics));
  CHECK(model.level(0).phi() == coded_from_seeds(corpus).level(0).phi());
  CHECK(std::ranges::count(main_parents(model), -1) == 0);
}

TEST_CASE("a codebook that cannot be used is refused, with the reason", "[categories]") {
  const Corpus<> corpus = PlantedSubjects{.documents = 600}.corpus();
  const auto with = [&](std::vector<Category> categories) {
    return fit(corpus, {.categories = std::move(categories)});
  };
  CHECK_THROWS_WITH(with({{"a", {"a0"}}, {"A", {"b0"}}}), says("two categories are named 'a'"));
  CHECK_THROWS_WITH(with({{"", {"a0"}}}), says("needs a name"));
  CHECK_THROWS_WITH(with({{"a", {"a0"}}, {"b"}}), says("'b' has neither seeds nor labels"));
  CHECK_THROWS_WITH(with({{"a", {"zebra"}}}), says("no seed of the category 'a'"));
  CHECK_THROWS_WITH(with({{"Other", {"a0"}}}), says("no category but 'other'"));
  CHECK_THROWS_WITH(fit(corpus, {.categories_from = "label"}), says("no document has a label"));
  CHECK_THROWS_WITH(fit(relabelled(corpus, {"a", "a"}), {.categories_from = "label"}), says("every label is 'a'"));
  CHECK_THROWS_WITH(fit(corpus, {.topics = 3, .categories_from = "subject"}), says("fall into 4 categories"));
  CHECK_THROWS_WITH(fit(corpus, {.upper_levels = {2}, .categories_from = "subject"}), says("cannot go with a level"));
  Strings ids(600);
  std::ranges::generate(ids, [number = 0]() mutable { return std::to_string(++number); });
  CHECK_THROWS_WITH(fit(relabelled(corpus, ids), {.categories_from = "label"}), says("has 600 different labels"));
  CHECK_THROWS_WITH(categorize(fit(corpus, {.topics = 2, .passes = 0}), corpus), says("has no categories"));
}

}  // namespace kedge::test
