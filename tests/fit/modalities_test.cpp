#include "kedge/corpus/modalities.hpp"

#include "kedge/artm/artm.hpp"
#include "kedge/fit.hpp"
#include "kedge/io/model_file.hpp"
#include "kedge/regularizers/decorrelation.hpp"
#include "kedge/regularizers/on_modality.hpp"
#include "kedge/regularizers/on_topics.hpp"
#include "kedge/regularizers/prior.hpp"
#include "kedge/regularizers/relative.hpp"
#include "kedge/scores/perplexity.hpp"
#include "kedge/scores/sparsity.hpp"
#include "support/blocks.hpp"
#include "support/files.hpp"
#include "support/states.hpp"

namespace kedge::test {
namespace {

struct Labelled {
  Corpus<> text;
  Corpus<> both;
  std::vector<std::string> labels;
};

/// A document's label is its largest topic.
Labelled labelled(std::uint64_t seed) {
  const auto drawn = sample_corpus(four_topics(), {.documents = 800, .length = 40, .seed = seed});
  Labelled all{Corpus<>(drawn.counts, numbered_words(120)), {}, {}};
  std::vector<std::vector<std::string>> tokens;
  for (Index d = 0; d < 800; ++d) {
    Index topic = 0;
    drawn.theta.row(d).maxCoeff(&topic);
    tokens.push_back({all.labels.emplace_back(detail::concat('w', topic))});
  }
  all.both = add_modality(all.text, "label", tokens);
  return all;
}

const Vocabulary interleaved({"a", "x", "b", "c", "y", "d"}, {"text", "tag", "text", "text", "tag", "text"});
const std::vector<Index> text_rows{0, 2, 3, 5};
const std::vector<Index> tag_rows{1, 4};

Dense by_modality(Dense phi) {
  for (const auto& rows : {text_rows, tag_rows}) {
    phi(rows, Eigen::seqN(0, phi.cols())) = by_columns(phi(rows, Eigen::seqN(0, phi.cols())));
  }
  return phi;
}

}  // namespace

TEST_CASE("a pass weighs each modality's counts and normalises within it", "[modalities]") {
  const Dense counts = random_counts(12, 6, 1).array() + 1;
  const ArtmState<double> start{by_modality(random_matrix(6, 3, 2)), by_rows(random_matrix(12, 3, 3))};
  Artm<double> em(Corpus(counts, interleaved), start, {.modality_weights = {{"tag", 2.5}}},
                  OnModality(SmoothPhi{0.7}, "tag"));
  em.run(1);

  Dense weighted = counts;
  weighted(Eigen::seqN(0, 12), tag_rows) *= 2.5;
  const Dense z = weighted.cwiseQuotient(start.theta.lazyProduct(start.phi.transpose()));
  Dense n_wt = start.phi.cwiseProduct(z.transpose().lazyProduct(start.theta));
  n_wt(tag_rows, Eigen::seqN(0, 3)).array() += 0.7;
  CHECK(distance(em.phi(), by_modality(n_wt)) < 1e-12);
  CHECK(distance(em.theta(), by_rows(start.theta.cwiseProduct(z.lazyProduct(start.phi)))) < 1e-12);
  const Model<double> model = em.model();
  const Model<double> unweighted(model.phi(), interleaved, {.prior = model.inference().prior});
  CHECK(distance(model.transform(counts), unweighted.transform(weighted)) < 1e-12);
}

TEST_CASE("a regularizer on one modality acts as on a corpus of it alone, in every M-step", "[modalities]") {
  const Dense counts = random_counts(12, 6, 1).array() + 1;
  const ArtmState<double> start{by_modality(random_matrix(6, 3, 2)), by_rows(random_matrix(12, 3, 3))};
  const auto all = Eigen::seqN(0, 3);
  const auto compare = [&](MStep m_step, const auto& regularizer) {
    Artm<double> both(Corpus(counts, interleaved), start, {.m_step = m_step}, OnModality(regularizer, "text"));
    Artm<double> plain(Corpus(counts, interleaved), start);
    Artm<double> alone(counts(Eigen::seqN(0, 12), text_rows), {start.phi(text_rows, all), start.theta},
                       {.m_step = m_step}, regularizer);
    CHECK_THAT(both.regularization(), WithinAbs(alone.regularization(), 1e-12));
    for (Artm<double>* em : {&both, &plain, &alone}) {
      em->run(1);
    }
    CHECK(distance(both.phi()(text_rows, all), alone.phi()) < 1e-12);
    CHECK(distance(both.phi()(tag_rows, all), plain.phi()(tag_rows, all)) < 1e-12);
    CHECK(distance(both.phi(), plain.phi()) > 1e-4);
  };
  compare(GENERATE(MStep::standard, MStep::unbiased, MStep::gradient), Decorrelation{20});
  compare(MStep::standard, Relative(SparsePhi{1}, {.tau = 0.2}));
}

TEST_CASE("labels are predicted from text, and never from themselves", "[modalities]") {
  const Labelled train = labelled(1);
  const Labelled test = labelled(2);
  const Index batch_size = GENERATE(0, 200);
  const Model<> model = fit(train.both, {.topics = 4, .batch_size = batch_size, .modality_weights = {{"label", 3}}});
  CHECK(model.report().anchors == fit(train.text, {.topics = 4}).report().anchors);
  CHECK(has_distributions_in_columns(model.only("label").phi()));
  CHECK(has_distributions_in_columns(model.only().phi()));
  CHECK(model.top_words(0, 99, "label").size() == 4);
  CHECK(model.top_words(0, 1).front().id < 120);

  const Matrix<> predicted = model.predict(test.text, "label");
  CHECK(predicted == model.predict(test.both, "label"));
  CHECK(has_distributions_in_columns(predicted.transpose()));
  CHECK(distance(model.predict(test.text, "label", {}, SmoothTheta{1e9}).row(0),
                 model.only("label").phi().rowwise().mean().transpose()) < 1e-5);
  const Vocabulary labels = model.only("label").vocabulary();
  int right = 0;
  for (Index d = 0; d < predicted.rows(); ++d) {
    Index best = 0;
    predicted.row(d).maxCoeff(&best);
    right += labels.label(best) == detail::at(test.labels, d) ? 1 : 0;
  }
  CHECK(right > 0.95 * 800);
  CHECK(perplexity(model, test.both).value == perplexity(model.only(), test.text).value);
  CHECK(distance(update(model, test.text).only("label").phi(), model.only("label").phi()) < 0.01);
}

TEST_CASE("a prior on one modality or some topics leaves the default smoothing elsewhere", "[modalities]") {
  const Corpus<> corpus = labelled(1).both;
  const Model<> model = fit(corpus, {.topics = 4}, OnModality(SparsePhi{20}, "label"), OnTopics(SparseTheta{0.5}, {1}));
  CHECK(sparsity(model.only("label").phi()) > 0.5);
  CHECK(sparsity(model.only().phi()) == 0);
  CHECK(distance(Eigen::Vector4d(model.inference().prior.data()), Eigen::Vector4d(0.1, -0.5, 0.1, 0.1)) < 1e-7);
  const Model<> one_sparse = fit(corpus, {.topics = 4}, OnTopics(SparsePhi{1}, {0}));
  CHECK(sparsity(one_sparse.phi().leftCols(1)) > 0.3);
  CHECK(sparsity(one_sparse.phi().rightCols(3)) == 0);
}

TEST_CASE("a slight modality is smoothed as slightly, and so still learned", "[modalities]") {
  const auto leave_one_out = GENERATE(true, false);
  const Model<> model =
      fit(labelled(1).both, {.topics = 4, .modality_weights = {{"label", 1e-6}}, .leave_one_out = leave_one_out});
  CHECK(model.only("label").phi().colwise().maxCoeff().minCoeff() > 0.7F);
}

TEST_CASE("the model file keeps modalities, weights and what is known of topics", "[modalities]") {
  const Model<> model(random_matrix(6, 2, 1), interleaved.with_main_modality("tag"), {.modality_weights = {{"tag", 4}}},
                      {.thetaless = true, .modality_shares = {0.25, 0.75}, .leave_one_out = true},
                      {{"first", true, false}, {"", false, true}});
  const Scratch scratch;
  save_model(scratch.path("model"), model);
  const Model<> loaded = load_model(scratch.path("model"));
  CHECK(loaded.phi() == model.phi());
  CHECK(loaded.vocabulary() == interleaved);
  CHECK(loaded.vocabulary().main_modality() == "tag");
  CHECK(loaded.inference() == model.inference());
  CHECK(loaded.report() == model.report());
  CHECK(loaded.topic_info() == model.topic_info());
}

TEST_CASE("filtering keeps the main modality, and an unknown one is named", "[modalities]") {
  const Corpus<> corpus = labelled(1).both;
  const Vocabulary few = filter_words(corpus, {.max_words = 2}).corpus.vocabulary();
  CHECK(few.size() == 6);
  CHECK(few.main_modality() == default_modality);
  CHECK_THROWS_WITH(fit(corpus, {.topics = 2, .modality_weights = {{"lable", 2}}}),
                    says("no modality 'lable', only '@default_class', 'label'"));
  CHECK_THROWS_WITH(fit(corpus, {.topics = 2, .modality_weights = {{"label", 0}}}),
                    says("weight of the modality 'label'"));
  CHECK_THROWS_WITH(fit(corpus, {.topics = 2}, OnModality(SparsePhi{1}, "tags")), says("no modality 'tags'"));
  CHECK_THROWS_WITH(add_modality(corpus, "label", {}), says("a new name"));
}

}  // namespace kedge::test
