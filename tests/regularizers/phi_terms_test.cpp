// The regularizers for labels, specified sparsity, biterms, time, NetPLSA and repulsion.

#include "kedge/corpus/modalities.hpp"
#include "kedge/corpus/synthetic.hpp"
#include "kedge/regularizers/biterms.hpp"
#include "kedge/regularizers/label_balance.hpp"
#include "kedge/regularizers/net_plsa.hpp"
#include "kedge/regularizers/on_modality.hpp"
#include "kedge/regularizers/on_topics.hpp"
#include "kedge/regularizers/relative.hpp"
#include "kedge/regularizers/repulsion.hpp"
#include "kedge/regularizers/scheduled.hpp"
#include "kedge/regularizers/specified_sparsity.hpp"
#include "kedge/regularizers/time_order.hpp"
#include "kedge/regularizers/time_smoothing.hpp"
#include "kedge/regularizers/word_graph.hpp"
#include "kedge/scores/label_precision.hpp"
#include "kedge/scores/matching.hpp"
#include "support/files.hpp"
#include "support/phi_term.hpp"
#include "support/states.hpp"

namespace kedge::test {
namespace {

using PhiTerms = Regularizers<double>;

PhiTerms just(auto regularizer) { return PhiTerms().add(std::move(regularizer)); }

/// 5 words of text, 4 tags and 3 topics, with counts n_wt in proportion to n_t phi_wt, as at convergence.
struct TaggedPoint {
  using Padded = detail::PaddedMatrix<double>;

  TaggedPoint() {
    phi << by_columns(random_matrix(5, 3, 1)), by_columns(random_matrix(4, 3, 2));
    counts = phi * (lengths[0] * theta.row(0) + lengths[1] * theta.row(1)).asDiagonal() / 2;
  }

  [[nodiscard]] Dense gradient(const PhiTerms& list) const {
    return scaled_gradient(phi, [&](const Dense& moved) {
      const Padded padded_phi(moved);
      const Padded padded_theta(theta);
      return list.value({padded_phi.view(), padded_theta.view(), lengths, 2, vocabulary});
    });
  }

  [[nodiscard]] Dense term(const PhiTerms& list) const {
    list.check({9, 3, 0, vocabulary});
    return phi_term_of(list, {phi, counts, counts.colwise().sum(), 2, vocabulary});
  }

  Vocabulary vocabulary{{"a", "b", "c", "d", "e", "w", "x", "y", "z"},
                        {"", "", "", "", "", "tag", "tag", "tag", "tag"}};
  std::vector<double> lengths{50, 90};
  Dense theta = by_rows(random_matrix(2, 3, 3));
  Dense phi = Dense(9, 3);
  Dense counts;
};

Dense nine_nodes() {
  const Dense half = random_counts(9, 9, 5);
  return half + half.transpose();
}

std::vector<PhiTerms> terms_with_values() {
  return {just(LabelBalance{.tau = 2, .word_weights = {1, 0, 2, 3, 0.5, 1, 4, 1, 2}}),
          just(Biterms{.tau = 0.5, .graph = Graph(nine_nodes())}),
          just(TimeSmoothing{.tau = 3, .stamps = {7, 5, 8, 6}}),
          just(NetPlsa{.tau = 4, .graph = Graph(nine_nodes())}),
          just(Repulsion{.tau = 5, .given = random_matrix(9, 2, 4)}),
          just(Repulsion{.tau = 5, .given = random_matrix(9, 2, 4), .squared = true})};
}

std::vector<PhiTerms> all_phi_terms() {
  std::vector<PhiTerms> all = terms_with_values();
  all.push_back(just(SpecifiedSparsity{.tau = 1, .most = 2}));
  all.push_back(just(SpecifiedSparsity{.tau = 1, .most = 1, .per_word = true}));
  return all;
}

/// -1 times the entries of a row or column beyond the largest that `SpecifiedSparsity` keeps.
Dense cut_by_sorting(Dense counts, Index most, double mass) {
  const double total = counts.sum();
  for (Index kept = 0; kept < most && total - counts.sum() < mass * total; ++kept) {
    *std::max_element(counts.data(), counts.data() + counts.size()) = 0;
  }
  return -counts;
}

/// Documents of 3 planted topics, each with the token that `token_of(document, its main topic)` spells.
struct TaggedSample {
  template <class TokenOf>
  TaggedSample(const SampleOptions& options, const TokenOf& token_of) {
    const Sample<double> sample = sample_corpus<double>(planted, options);
    std::vector<std::vector<std::string>> tokens;
    for (Index d = 0; d < options.documents; ++d) {
      Index topic = 0;
      sample.theta.row(d).maxCoeff(&topic);
      tokens.push_back({token_of(d, topic)});
    }
    std::vector<std::string> words(60);
    std::ranges::generate(words, [w = 0]() mutable { return detail::concat('w', w++); });
    corpus = add_modality(Corpus<double>(sample.counts, Vocabulary(words)), "tag", tokens);
  }

  /// From the planted topics, so that they keep their numbers.
  [[nodiscard]] Model<double> trained(const PhiTerms& list = {}) const {
    Dense start = Dense::Ones(corpus.words(), 3);
    start.topRows(60) = planted.array() + 1e-3;
    Artm em(corpus, start, {.inner_steps = 2, .m_step = MStep::unbiased}, list);
    em.run(30);
    return em.model();
  }

  Dense planted = plant_topics({.words = 60, .topics = 3});
  Corpus<double> corpus;
};

Dense golden_start_trained(int passes, const PhiTerms& list) {
  Artm em(golden("counts"), golden("bigartm_phi0"), ArtmOptions::bigartm(), list);
  em.run(passes);
  return em.phi();
}

}  // namespace

TEST_CASE("the terms on Phi are phi dR/dphi of their values, inside adaptors too", "[regularizers]") {
  const TaggedPoint at;
  PhiTerms all;
  for (const PhiTerms& one : terms_with_values()) {
    all.add(one);
    for (const PhiTerms& list : {one, all, just(OnTopics(one, {0, 2})), just(OnModality(one, "tag")),
                                 just(Scheduled(OnModality(OnTopics(one, {2, 1}), "tag"), {9, 0.25, 7}))}) {
      CAPTURE(detail::RegularizersAccess<double>::names(list));
      CHECK(at.term(list).cwiseAbs().sum() > 0.005);
      CHECK(distance(at.term(list), at.gradient(list)) < 1e-7);
    }
  }
}

TEST_CASE("the terms on Phi keep to their topics and modality, at a relative size", "[regularizers]") {
  const TaggedPoint at;
  for (const PhiTerms& one : all_phi_terms()) {
    const Dense term = at.term(just(OnModality(Relative(OnTopics(one, {0, 2}), {.tau = 0.1}), "tag")));
    CHECK(term.topRows(5).isZero(0));
    CHECK(term.col(1).isZero(0));
    CHECK_THAT(term.cwiseAbs().sum(), WithinRel(0.1 * at.counts.bottomRows(4).sum(), 1e-12));
  }
}

TEST_CASE("the terms on Phi match their dense formulas", "[regularizers]") {
  const TaggedPoint at;
  const Dense c = nine_nodes();
  const Dense sized = at.phi * at.counts.colwise().sum().asDiagonal();
  CHECK(distance(at.term(just(LabelBalance{2})), 2 * by_rows(at.counts)) < 1e-12);

  const Dense pair_ratios = c.cwiseQuotient(sized.lazyProduct(at.phi.transpose()));
  CHECK(distance(at.term(just(Biterms{2, Graph(c)})), 2 * sized.cwiseProduct(pair_ratios.lazyProduct(at.phi))) < 1e-12);

  const Dense q = by_rows(sized);
  const Dense pulls = q.cwiseProduct(c.lazyProduct(q) - c.rowwise().sum().asDiagonal() * q);
  CHECK(distance(at.term(just(NetPlsa{2, Graph(c)})), 2 * (pulls - pulls.rowwise().sum().asDiagonal() * q)) < 1e-12);

  const Dense given = random_matrix(9, 2, 4);
  const Dense overlaps = given.transpose().lazyProduct(at.phi);
  CHECK(distance(at.term(just(Repulsion{2, given})), -2 * given.rowwise().sum().asDiagonal() * at.phi) < 1e-12);
  CHECK(distance(at.term(just(Repulsion{2, given, true})), -2 * at.phi.cwiseProduct(given.lazyProduct(overlaps))) <
        1e-12);
}

TEST_CASE("time smoothing moves the ends too, and leaves equal neighbours alone", "[regularizers]") {
  TaggedPoint at;
  // The topics are a peak, a valley and a flat line.
  const std::vector<Index> stamps{7, 5, 8, 6};
  const Dense lines{{0.125, 0.5, 0.25}, {0.5, 0.125, 0.25}, {0.25, 0.125, 0.25}, {0.125, 0.25, 0.25}};
  const Dense terms{{1, -4, 0}, {-8, 1, 0}, {0, 1, 0}, {1, -2, 0}};
  Dense expected = Dense::Zero(9, 3);
  for (Index i = 0; i < 4; ++i) {
    at.phi.row(detail::at(stamps, i)) = lines.row(i);
    expected.row(detail::at(stamps, i)) = terms.row(i);
  }
  CHECK(at.term(just(TimeSmoothing{8, stamps})) == expected);
}

TEST_CASE("specified sparsity cuts what sorting would, within each modality", "[regularizers]") {
  TaggedPoint at;
  const Index most = GENERATE(1, 2, 3, 20);
  const double mass = GENERATE(0.3, 0.8, 1.0);
  if (GENERATE(false, true)) {
    at.counts = random_counts(9, 3, 2).cwiseMin(2);  // ties and zeros
  }
  Dense by_topic(9, 3);
  for (Index t = 0; t < 3; ++t) {
    by_topic.col(t) << cut_by_sorting(at.counts.col(t).head(5), most, mass),
        cut_by_sorting(at.counts.col(t).tail(4), most, mass);
  }
  Dense by_word(9, 3);
  for (Index w = 0; w < 9; ++w) {
    by_word.row(w) = cut_by_sorting(at.counts.row(w), most, mass);
  }
  CHECK(distance(at.term(just(SpecifiedSparsity{0.5, most, mass})), by_topic / 2) < 1e-12);
  CHECK(distance(at.term(just(SpecifiedSparsity{0.5, most, mass, true})), by_word / 2) < 1e-12);
}

TEST_CASE("a word without tokens gets no term on Phi", "[regularizers]") {
  TaggedPoint at;
  at.phi.row(5).setZero();
  at.counts.row(5).setZero();
  for (const PhiTerms& one : all_phi_terms()) {
    CHECK(at.term(one).row(5).isZero(0));
    CHECK(at.gradient(one).allFinite());
  }
}

TEST_CASE("labels, biterms and sparsity by mass match BigARTM", "[regularizers][golden]") {
  const Dense present = golden("counts").cwiseMin(1);
  Dense pairs = present.transpose().lazyProduct(present);
  pairs.diagonal().setZero();
  const int passes = GENERATE(1, 10);
  const auto error = [&](const char* name, const PhiTerms& list) {
    return distance(golden_start_trained(passes, list), golden(detail::concat("bigartm_", name, ".phi.", passes)));
  };
  CHECK(error("labels", just(LabelBalance{30})) < 1e-5);
  CHECK(error("biterms", just(Biterms{0.2, Graph(pairs)})) < 1e-5);
  CHECK(error("specified", just(SpecifiedSparsity{.tau = 0.5, .most = 100, .mass = 0.9})) < 1e-5);
}

TEST_CASE("balancing gets a rare label predicted", "[regularizers]") {
  // A third of topic 0 has the label "rare", and the rest of it the label of topic 1.
  const TaggedSample sample({.documents = 300, .length = 30}, [](Index d, Index topic) {
    const char* usual = topic < 2 ? "common" : "other";
    return topic == 0 && d % 3 == 0 ? "rare" : usual;
  });
  const auto balanced = [&](const PhiTerms& list) {
    return label_precision(sample.trained(list), sample.corpus, "tag").balanced;
  };
  const double before = balanced({});
  const double after = balanced(just(OnModality(LabelBalance{1000}, "tag")));
  CAPTURE(before, after);
  CHECK(after > before + 0.1);
}

TEST_CASE("specified sparsity leaves the words or topics that were asked for", "[regularizers]") {
  const TaggedSample sample({.documents = 200, .length = 30}, [](Index, Index) { return "one"; });
  const Dense few_words = sample.trained(just(SpecifiedSparsity{.tau = 1, .most = 5})).only().phi();
  CHECK(((few_words.array() > 0).colwise().count() == 5).all());
  CHECK(few_words.cwiseSign().cwiseProduct(sample.planted).colwise().sum().minCoeff() > 0.5);
  const Dense few_topics = sample.trained(just(SpecifiedSparsity{.tau = 1, .most = 1, .per_word = true})).only().phi();
  CHECK((few_topics.array() > 0).rowwise().count().maxCoeff() == 1);
}

TEST_CASE("biterms find topics that documents of one word cannot show", "[regularizers]") {
  const Dense planted = plant_topics({.words = 60, .topics = 3});
  const auto singles = sample_corpus<double>(planted, {.documents = 1000, .length = 1}).counts;
  const Graph pairs(Dense(planted.lazyProduct(planted.transpose()).cwiseMax(1e-12)));
  const auto error = [&](const PhiTerms& list) {
    Artm em(singles, random_phi<double>(60, 3, 1), {}, list);
    em.run(60);
    return match_topics(em.phi(), planted).mean_error;
  };
  const double before = error({});
  const double after = error(just(Biterms{3000, pairs}));
  CAPTURE(before, after);
  CHECK(after < before / 3);
}

TEST_CASE("the biterm graph counts the documents of the word graph's edges", "[regularizers]") {
  const Dense present = random_counts(80, 25, 1).cwiseMin(1);
  const Dense edges = word_graph(present, {.neighbours = 3}).to_sparse().toDense().cwiseSign();
  CHECK(distance(biterm_graph(present * 3, {.neighbours = 3}).to_sparse().toDense(),
                 edges.cwiseProduct(present.transpose().lazyProduct(present))) == 0);
}

TEST_CASE("time smoothing brings noisy time lines closer to the planted ones", "[regularizers]") {
  // Each topic is spread evenly over its own 10 of 30 years, which first appear out of order.
  detail::Random random(1);
  const TaggedSample sample({.documents = 300, .length = 30, .alpha = 0.01},
                            [&](Index, Index topic) { return std::to_string(1990 + 10 * topic + random.below(10)); });
  const std::vector<Index> years = time_order(sample.corpus, "tag");
  const auto error = [&](const PhiTerms& list) {
    Dense lines = sample.trained(list).phi();
    for (Index year = 0; year < 30; ++year) {
      lines(detail::at(years, year), year / 10) -= 0.1;
    }
    return lines.bottomRows(30).cwiseAbs().sum() / 3;
  };
  const double before = error({});
  const double after = error(just(TimeSmoothing{10, years}));
  CAPTURE(before, after);
  CHECK(after < 0.8 * before);
}

TEST_CASE("NetPLSA brings authors closer to the topics of their group", "[regularizers]") {
  // All write on all topics alike, which the ten documents of each show only roughly.
  const TaggedSample sample({.documents = 200, .length = 30}, [](Index d, Index) { return std::to_string(d % 20); });
  Dense links = Dense::Zero(80, 80);
  links.bottomRightCorner(20, 20).setConstant(0.05);
  const auto error = [&](const PhiTerms& list) {
    return (by_rows(sample.trained(list).phi().bottomRows(20)).array() - 1.0 / 3).abs().sum() / 20;
  };
  const double before = error({});
  const double after = error(just(OnModality(NetPlsa{30, Graph(links)}, "tag")));
  CAPTURE(before, after);
  CHECK(after < 0.6 * before);
}

TEST_CASE("repulsion makes a fit find other topics than the given one", "[regularizers]") {
  const TaggedSample sample({.documents = 200, .length = 30}, [](Index, Index) { return "one"; });
  Dense given = Dense::Zero(61, 1);
  given.topRows(60) = sample.planted.col(0);
  const auto overlap = [&](const PhiTerms& list) { return given.col(0).dot(sample.trained(list).phi().col(0)); };
  const double before = overlap({});
  const double after = overlap(just(Relative(OnTopics(Repulsion{1, given, GENERATE(false, true)}, {0}), {.tau = 0.2})));
  CAPTURE(before, after);
  CHECK(after < before / 2);
}

TEST_CASE("bad arguments of the terms on Phi are named", "[regularizers]") {
  const ModelShape shape{3, 2};
  CHECK_THROWS_WITH(LabelBalance{}.check(shape), says("LabelBalance.tau must be given"));
  CHECK_THROWS_WITH((LabelBalance{1, {1, 2}}.check(shape)), says("LabelBalance.word_weights"));
  CHECK_THROWS_WITH((SpecifiedSparsity{1, 0}.check(shape)), says("most must be at least 1"));
  CHECK_THROWS_WITH((SpecifiedSparsity{1, 5, 1.5}.check(shape)), says("mass must be above 0 and at most 1"));
  CHECK_THROWS_WITH((Biterms{1, Graph(nine_nodes())}.check(shape)), says("3 words, got 9"));
  CHECK_THROWS_WITH(NetPlsa{1}.check(shape), says("3 words of all modalities, got 0"));
  CHECK_THROWS_WITH(TimeSmoothing{1}.check(shape), says("at least 2 words"));
  CHECK_THROWS_WITH((TimeSmoothing{1, {0, 3}}.check(shape)), says("from 0 to 2, got 3"));
  CHECK_THROWS_WITH((TimeSmoothing{1, {1, 0, 1}}.check(shape)), says("the word 1 twice"));
  CHECK_THROWS_WITH((Repulsion{1, Dense::Ones(2, 3)}.check(shape)), says("got 2 x 3"));
  CHECK_THROWS_WITH((Repulsion{1, Dense::Constant(3, 1, nan)}.check(shape)), says("Repulsion.given must be finite"));
}

}  // namespace kedge::test
