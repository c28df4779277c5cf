#include "kedge/artm/artm.hpp"
#include "kedge/corpus/synthetic.hpp"
#include "kedge/scores/matching.hpp"
#include "support/testing.hpp"

namespace kedge::test {
namespace {

/// The rule with a number for every topic everywhere. Words alternate between two modalities in pairs.
struct NaiveShortlists {
  using Array = Eigen::ArrayXd;
  static constexpr double least_count = 0.03;
  static constexpr double least_beta = 0.07;
  static constexpr std::array<double, 2> tokens{1, 2.5};

  Dense counts;
  Dense phi;
  Dense sizes;
  Array alpha;
  Index places;
  double prior;
  /// Documents x topics: the weights, and 1 where a topic is listed.
  Dense h = alpha.matrix().transpose().replicate(counts.rows(), 1);
  /// What was kept, with the unlisted part spread evenly.
  Dense last = Dense::Zero(counts.rows(), phi.cols());
  Dense listed = Dense::Zero(counts.rows(), phi.cols());

  /// 1 for the `most` largest above `limit`.
  static Array largest(const Array& values, double limit, Index most) {
    return values.unaryExpr([&](double x) { return x > limit && (values > x).count() < most ? 1.0 : 0.0; });
  }

  [[nodiscard]] Array shares(Index d, Index w, double word_share) const {
    const Index m = w / 2 % 2;
    const Array word = phi.row(w).transpose();
    const Array size = sizes.row(m).transpose();
    const Array document = h.row(d).transpose();
    const Array q = word * document / (word * document).sum();
    const Array left_out =
        (word - word_share * counts(d, w) * q / size).max(word_share > 0 ? least_beta / size : word) *
        (document - std::min(counts(d, w), detail::at(tokens, m)) * q).max(alpha);
    const Array weights = (listed.row(d).transpose().array() > 0).select(left_out, word * document);
    return counts(d, w) * weights / weights.sum();
  }

  static double overshoot(double word_share) { return word_share > 0 ? 1.8 : 1; }

  static Array spread(double sum, const Array& shape) { return shape * (shape.sum() > 0 ? sum / shape.sum() : 0); }

  void update_document(Index d, double word_share) {
    const Array was_listed = listed.row(d).transpose();
    Array n_td = Array::Zero(phi.cols());
    for (Index w = 0; w < counts.cols(); ++w) {
      const Array weights = phi.row(w).transpose().array() * alpha;
      n_td += shares(d, w, word_share) * was_listed.max(largest(weights, weights.maxCoeff() / 8, 8));
    }
    n_td += spread(counts.row(d).sum() - n_td.sum(), alpha * (1 - was_listed));

    Array kept = (n_td + std::min(prior, 0.0)).max(0) + (prior - alpha).max(0);
    const Array before = last.row(d).transpose();
    kept = spread(kept.sum(), (before + overshoot(word_share) * (kept - before)).max(kept / 2));
    const Array is_listed = largest(kept, least_count, places);
    last.row(d) = (kept * is_listed + spread((kept * (1 - is_listed)).sum(), 1 - is_listed)).transpose();
    listed.row(d) = is_listed.transpose();
    h.row(d) = (alpha + kept * is_listed + spread((kept * (1 - is_listed)).sum(), alpha * (1 - is_listed))).transpose();
  }

  /// n_wt.
  Dense sweep(double word_share) {
    Dense n_wt = Dense::Zero(phi.rows(), phi.cols());
    for (Index d = 0; d < counts.rows(); ++d) {
      update_document(d, word_share);
      for (Index w = 0; w < counts.cols(); ++w) {
        n_wt.row(w) += shares(d, w, word_share).matrix().transpose();
      }
    }
    return n_wt;
  }
};

}  // namespace

TEMPLATE_TEST_CASE("the step over shortlists is its formula, in every kernel set", "[artm]", float, double) {
  const auto [topics, places] = GENERATE(table<Index, Index>({{1, 1}, {5, 5}, {37, 3}, {70, 20}}));
  const double prior = GENERATE(0.0, 0.1, -0.05);
  const Kernels kernels = GENERATE(from_range(supported_kernels()));
  CAPTURE(topics, places, prior);
  std::vector<std::string> modalities(70);
  for (std::size_t w = 0; w < modalities.size(); ++w) {
    modalities[w] = w / 2 % 2 == 0 ? "text" : "tag";
  }
  const Dense counts = random_counts(30, 70, 1);
  const detail::Collection corpus(Corpus<TestType>(counts, Vocabulary(std::vector<std::string>(70), modalities)));
  const Execution execution = detail::resolve(Execution{.kernels = kernels});
  const Dense start = random_matrix(70, topics, 2).array().pow(12) + 1e-3;
  detail::TrainState<TestType> state(start.cast<TestType>(), corpus.vocabulary());
  state.sizes = 30 / random_matrix(2, topics, 3).array();
  const detail::DocumentRows rows{.are_counts = true, .places = places};
  detail::keep_documents(execution, corpus, {}, state, rows);
  NaiveShortlists naive{counts,      state.phi.unpadded().template cast<double>(),
                        state.sizes, 0.01 + random_matrix(topics, 1, 5).array() / 5,
                        places,      prior};
  const double tolerance = std::same_as<TestType, float> ? 2e-3 : 1e-10;

  for (const double word_share : {0.0, 1.5, 1.5, 0.0}) {
    detail::Phase<TestType> phase{
        .rule = detail::rule_of<detail::ShortlistedRule, TestType>(
            {{.tokens = {1, 2.5}, .word_share = word_share, .overshoot = NaiveShortlists::overshoot(word_share)},
             places,
             NaiveShortlists::least_count}),
        .least_priors = {Dense::Constant(2, topics, NaiveShortlists::least_beta), naive.alpha.transpose()}};
    phase.rule.traits.rows = rows;
    phase.priors.theta.setConstant(prior == 0 ? 0 : topics, prior);
    detail::WordCounts<TestType> found(70, topics);
    const detail::SweepTotals totals = detail::sweep(execution, phase, corpus, {}, state, found).totals;
    state.documents->commit(rows);  // NOLINT(*-optional-access)

    const double likelihood =
        (counts.array() * by_rows(naive.h).lazyProduct(naive.phi.transpose()).array().log()).sum();
    CHECK_THAT(totals.likelihood.log, WithinRel(likelihood, tolerance));
    CHECK(distance(found.by_word.view(), naive.sweep(word_share)) < tolerance);
  }
}

TEST_CASE("the largest entries come in the order of their ids, and ties go to the lowest", "[artm]") {
  const Kernels kernels = GENERATE(from_range(supported_kernels()));
  detail::PaddedMatrix<float> row(1, 40);
  for (const auto& [id, value] : {std::pair{39, 5.0F}, {3, 2.0F}, {17, 2.0F}, {20, 2.0F}, {0, 1.0F}}) {
    row(0, id) = value;
  }
  detail::LargestEntries<float> largest(kernels, 40);
  const auto ids = [&](float limit, Index most) {
    const auto found = largest.of(row.data(), limit, most);
    return std::vector(found.begin(), found.end());
  };
  CHECK(ids(0, 9) == std::vector{0, 3, 17, 20, 39});
  CHECK(ids(1, 9) == std::vector{3, 17, 20, 39});
  CHECK(ids(0, 3) == std::vector{3, 17, 39});
  CHECK(ids(5, 3).empty());
}

TEST_CASE("shortlists find the topics that all of them do, from a Theta too, and pause with the same bits", "[artm]") {
  const Dense planted = plant_topics({.words = 600, .topics = 60, .concentration = 0.02});
  const Counts<> counts = sample_corpus(planted, {.documents = 1500, .length = 40, .alpha = 0.03}).counts;
  Artm<float> plain(counts, Dense(planted.array() + 2.0 / 600));
  plain.run(2);
  const auto trainer = [&](Index shortlist) {
    return Artm<float>(counts, plain.state(), {.leave_one_out = true, .shortlist = shortlist});
  };
  Artm all = trainer(0);
  Artm listed = trainer(16);
  Artm paused = trainer(16);
  all.run(8);
  listed.run(3);
  paused.restore(listed.save());
  listed.run(5);
  paused.run(5);
  CHECK(paused.phi() == listed.phi());
  CHECK(paused.theta() == listed.theta());
  CHECK(has_distributions_in_columns(listed.theta().transpose()));
  CHECK(match_topics(listed.phi(), planted).mean_error < 1.02 * match_topics(all.phi(), planted).mean_error);
  CHECK((listed.theta() - all.theta()).cwiseAbs().rowwise().sum().mean() < 0.15);
  CHECK(listed.model().report().shortlist == 16);
  CHECK_THROWS_WITH(Artm<float>(counts, planted, {.shortlist = 8}), says("cannot go with `shortlist`"));
}

}  // namespace kedge::test
