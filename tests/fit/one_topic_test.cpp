#include "kedge/artm/online.hpp"
#include "kedge/fit/add_topics.hpp"
#include "kedge/fit/add_words.hpp"
#include "kedge/regularizers/prior.hpp"
#include "kedge/regularizers/topic_selection.hpp"
#include "support/blocks.hpp"
#include "support/nmi.hpp"
#include "support/reloading.hpp"

namespace kedge::test {
namespace {

/// The rule's formula on dense matrices. The words from `first_label` on are a second modality.
class NaiveOneTopic {
 public:
  NaiveOneTopic(Dense counts, Dense phi, Index first_label, double smoothing, double theta_prior)
      : counts_(std::move(counts)),
        phi_(std::move(phi)),
        modalities_{{0, first_label}, {first_label, phi_.rows()}},
        smoothing_(smoothing),
        theta_prior_(theta_prior) {}

  Dense pass(double most_evidence) {
    const Eigen::VectorXd lengths = counts_.rowwise().sum();
    Dense next = theta_;
    for (Index d = 0; d < next.rows(); ++d) {
      for (Index t = 0; t < next.cols(); ++t) {
        const double others = lengths.dot(theta_.col(t)) - lengths[d] * theta_(d, t);
        next(d, t) = std::pow((others + 1) * likelihood(d, t), std::min(1.0, most_evidence / lengths[d]));
      }
    }
    theta_ = by_rows((lengths.asDiagonal() * by_rows(next)).array() + theta_prior_);
    smoothed_ = counts_.transpose().lazyProduct(theta_).array() + smoothing_;
    for (const detail::Range words : modalities_) {
      phi_.middleRows(words.begin, words.size()) = by_columns(smoothed_.middleRows(words.begin, words.size()));
    }
    return phi_;
  }

 private:
  /// Of document d in topic t, as the other documents make it. The start has no counts to leave it out of.
  [[nodiscard]] double likelihood(Index d, Index t) const {
    double product = 1;
    for (const detail::Range words : modalities_) {
      Eigen::VectorXd topic = phi_.col(t).segment(words.begin, words.size());
      for (Index w = words.begin; w < words.end && smoothed_.size() > 0; ++w) {
        topic[w - words.begin] = smoothed_(w, t) - counts_(d, w) * theta_(d, t);
      }
      for (Index w = words.begin; w < words.end; ++w) {
        product *= std::pow(topic[w - words.begin] / topic.sum(), counts_(d, w));
      }
    }
    return product;
  }

  Dense counts_;
  Dense phi_;
  std::vector<detail::Range> modalities_;
  double smoothing_;
  double theta_prior_;
  Dense theta_ = Dense::Constant(counts_.rows(), phi_.cols(), 1 / static_cast<double>(phi_.cols()));
  Dense smoothed_;
};

/// Documents of `length` tokens, of which number d has topic d % `topics`. A token is one of that topic's 20 words
/// with the chance `purity`, and otherwise any of 120.
struct Headlines {
  explicit Headlines(Index documents, Index topics = 4, double purity = 0.7, Index length = 6) {
    detail::Random random(detail::to_size(documents));
    Dense counts = Dense::Zero(documents, 120);
    for (Index d = 0; d < documents; ++d) {
      labels.push_back(d % topics);
      for (Index i = 0; i < length; ++i) {
        counts(d, random.uniform() < purity ? 20 * labels.back() + random.below(20) : random.below(120)) += 1;
      }
    }
    corpus = Corpus<>(counts, numbered_words(120));
    Dense planted = Dense::Constant(120, topics, (1 - purity) / 120);
    for (Index t = 0; t < topics; ++t) {
      planted.block(20 * t, t, 20, 1).array() += purity / 20;
    }
    best = nmi(Model<>(planted, {}, {.one_topic = true}).transform(corpus), labels);
  }

  /// As a share of what the planted topics themselves reach.
  [[nodiscard]] double nmi_of(const Model<>& model) const { return nmi(model.transform(corpus), labels) / best; }

  Corpus<> corpus;
  std::vector<Index> labels;
  double best = 0;
};

}  // namespace

TEST_CASE("training with one topic a document is its formula", "[fit]") {
  const Index topics = GENERATE(3, 37);
  const double theta_prior = GENERATE(0.0, 0.25);
  Dense counts = (random_matrix(60, 30, 1).array() * 12 - 9).floor().max(0);
  counts.col(0).setOnes();
  std::vector<std::string> modalities(24, "text");
  modalities.resize(30, "label");
  const auto spellings = numbered_words(30);
  const Corpus<double> corpus(counts,
                              Vocabulary({spellings.spellings().begin(), spellings.spellings().end()}, modalities));
  FitOptions options{.topics = topics, .passes = 0, .modality_weights = {{"label", 0.5}}, .one_topic = true};
  counts.rightCols(6) *= 0.5;
  NaiveOneTopic naive(counts, fit<double>(corpus, options).phi(), 24, 0.6, theta_prior);
  naive.pass(3);
  const Dense expected = naive.pass(6);

  options.passes = 2;
  for (const Kernels kernels : supported_kernels()) {
    options.execution.kernels = kernels;
    CHECK(distance(fit<double>(corpus, options, SmoothPhi{0.6}, SmoothTheta{theta_prior}).phi(), expected) < 1e-12);
  }
}

TEST_CASE("one topic a document finds planted groups, and the model keeps the setting", "[fit]") {
  const Headlines headlines(600);
  const Model<> model = reloaded(fit(headlines.corpus, {.topics = 4, .one_topic = true}));
  CHECK(headlines.nmi_of(model) > 0.95);
  CHECK(model.transform(headlines.corpus).rowwise().maxCoeff().mean() > 0.97);
  CHECK((model.inference().one_topic && model.report().one_topic));
  CHECK(model.report().stop_reason == StopReason::converged);
  CHECK(model.report().mean_length == 6);
  CHECK(!suggests_one_topic(model.report()));
  CHECK(suggests_one_topic(fit(headlines.corpus, {.topics = 4}).report()));
  CHECK(!suggests_one_topic(fit(of_four_topics(50, 40), {.topics = 4}).report()));
  CHECK(!suggests_one_topic({}));
}

TEST_CASE("one topic a document makes the passes asked for, and keeps apart topics that differ little", "[fit]") {
  const Headlines faint(600, 4, 0.3, 40);
  const int passes = GENERATE(1, 2, 3, 7, 150);
  const Model<> model = fit(faint.corpus, {.topics = 4, .passes = passes, .one_topic = true});
  CHECK(std::ssize(model.report().passes) == passes);
  CHECK(model.report().stop_reason == StopReason::pass_limit);
  CHECK((passes < 7 || faint.nmi_of(model) > 0.95));
}

TEST_CASE("a fit with one topic a document that is stopped early still gives such a model", "[fit]") {
  const Headlines headlines(600);
  const Control control = GENERATE(Stop, StopNow);
  const Model<> model =
      fit(headlines.corpus, {.topics = 4, .one_topic = true}, [&](const PassReport&) { return control; });
  CHECK(model.inference().one_topic);
  CHECK(model.report().passes.size() == (control == Stop ? 4U : 1U));
}

TEST_CASE("with one topic a document, multiplying all the counts changes nothing", "[fit]") {
  const Dense counts = Headlines(300).corpus.to_sparse().cast<double>();
  const auto theta_of = [](const Dense& documents) {
    return reloaded(fit(documents, {.topics = 4, .passes = 9, .one_topic = true})).transform(documents);
  };
  CHECK(distance(theta_of(64 * counts), theta_of(counts)) < 1e-4);
}

TEST_CASE("one topic a document follows guides and regularizers", "[fit]") {
  const Headlines headlines(600);
  const Model<> old = fit(headlines.corpus, {.topics = 4, .guides = {{.seeds = {"w60"}}}, .one_topic = true});
  CHECK(old.phi().block(60, 0, 20, 1).sum() > 0.6);

  const Model<> beside = fit(headlines.corpus, {.topics = 4, .guides = {frozen_topic(old, 0)}, .one_topic = true});
  CHECK(distance(beside.phi().col(0), old.phi().col(0)) < 1e-7);
  CHECK(headlines.nmi_of(beside) > 0.95);

  const Model<> sparse = fit(headlines.corpus, {.topics = 4, .one_topic = true}, SparsePhi{2});
  CHECK((sparse.phi().array() == 0).count() > 100);
  CHECK(headlines.nmi_of(sparse) > 0.8);

  const Model<> selected = fit(headlines.corpus, {.topics = 8, .passes = 100, .one_topic = true}, TopicSelection{0.5})
                               .without_unused_topics();
  CHECK(selected.topics() == 4);
  CHECK(headlines.nmi_of(selected) > 0.9);
}

TEST_CASE("an update goes on with one topic a document", "[fit]") {
  const Headlines later(1000);
  const Model<> old = fit(Headlines(60).corpus, {.topics = 4, .one_topic = true});
  const Model<> newer = update(old, later.corpus);
  CHECK(newer.inference() == old.inference());
  CHECK(newer.report().one_topic);
  CHECK(later.nmi_of(newer) > later.nmi_of(old) + 0.03);
  CHECK(distance(updated_in_steps(old, later.corpus, 100).phi(), newer.phi()) < 1e-3);

  const Headlines wider(1000, 5);
  CHECK(wider.nmi_of(update(add_topics(add_words(newer, wider.corpus), wider.corpus, 1), wider.corpus)) > 0.85);
}

TEST_CASE("with one topic a document, how sure a new document is does not turn on the others in its update", "[fit]") {
  const Model<> old = fit(Headlines(400, 4, 0.3, 40).corpus, {.topics = 4, .one_topic = true});
  Dense counts = Headlines(2, 4, 0, 100).corpus.to_sparse().cast<double>();
  counts.row(1).setZero();
  counts(1, 119) = 1;
  const Corpus<> long_and_short(counts, numbered_words(120));
  CHECK(distance(update(old, long_and_short, {.batch_size = 1}).phi(), updated_in_steps(old, long_and_short, 1).phi()) <
        1e-6);
}

TEST_CASE("one topic a document refuses what needs mixtures, and says why", "[fit]") {
  const Corpus<> corpus = Headlines(100).corpus;
  auto [options, reason] = GENERATE(table<FitOptions, std::string>({
      {{.learn_prior = true}, "`learn_prior`"},
      {{.thetaless = true}, "thetaless"},
      {{.diagnose = true}, "diagnostics"},
      {{.batch_size = 10}, "`batch_size`"},
      {{.pruning = Pruning{}}, "pruning"},
      {{.guides = {{.background = true}}}, "background"},
      {{.leave_one_out = false}, "plain EM"},
  }));
  options.topics = 4;
  options.one_topic = true;
  CHECK_THROWS_WITH(fit(corpus, options), says("`one_topic`") && says(reason));
}

TEST_CASE("no trainer changes between one topic a document and mixtures", "[fit]") {
  const Corpus<> corpus = Headlines(100).corpus;
  const Model<> model = fit(corpus, {.topics = 4, .one_topic = true});
  CHECK_THROWS_WITH(update(model, corpus, {}, LogPowerLoss{2}), says("logarithm cannot go with `one_topic`"));
  CHECK_THROWS_WITH(OnlineArtm(model), says("`one_topic` cannot go with"));
  CHECK_THROWS_WITH(update(fit(corpus, {.topics = 4}), corpus, {.one_topic = true}), says("fit anew"));
}

}  // namespace kedge::test
