// The whole default algorithm, against its formulas written out on dense matrices.

#include "kedge/corpus/synthetic.hpp"
#include "kedge/fit.hpp"
#include "support/naive_shares.hpp"

namespace kedge::test {
namespace {

/// The total prior on Theta from every pair of different words, divided by the topics' sizes. It has at most 16 topics.
Eigen::ArrayXd naive_prior(const Dense& counts, const Dense& phi, const Eigen::ArrayXd& sizes) {
  const Eigen::VectorXd weights = sizes / sizes.sum();
  const Eigen::VectorXd frequencies = counts.colwise().sum().transpose() / counts.sum();
  const Dense topics_of_word = by_rows((phi * weights.asDiagonal()).array() + 1e-100);
  const Dense joint = frequencies.asDiagonal() * topics_of_word;
  const Eigen::VectorXd shares = joint.colwise().sum();
  const Dense different = Dense::Ones(phi.rows(), phi.rows()) - Dense::Identity(phi.rows(), phi.rows());
  const Dense likeness = (topics_of_word * weights.cwiseInverse().asDiagonal()).lazyProduct(topics_of_word.transpose());
  const Dense apart = frequencies.lazyProduct(frequencies.transpose()).cwiseProduct(different);
  const Dense shared =
      (joint * shares.cwiseInverse().asDiagonal()).lazyProduct(joint.transpose()).cwiseProduct(different);

  Eigen::ArrayXd pairs(counts.rows());
  Eigen::ArrayXd alike(counts.rows());
  for (Index d = 0; d < counts.rows(); ++d) {
    const Dense together = counts.row(d).transpose().lazyProduct(counts.row(d)).cwiseProduct(different);
    pairs[d] = together.sum() / counts.row(d).sum();
    alike[d] = together.cwiseProduct(likeness).sum() / counts.row(d).sum();
  }
  const double mean = alike.sum() / pairs.sum();
  const Dense excess = likeness.array() - mean - (alike - mean * pairs).matrix().norm() / pairs.sum();
  const double rho = apart.cwiseProduct(excess).sum() / (apart - shared).cwiseProduct(excess).sum();
  return shares * std::clamp(1 / rho - 1, 0.0, 2.0 * static_cast<double>(phi.cols()));
}

/// An opening pass, six warm ones, two main ones and the last.
Dense naive_default(const Dense& counts, const Dense& start) {
  const Index words = start.rows();
  const auto entries = static_cast<double>(start.size());
  const auto nonzeros = static_cast<double>((counts.array() > 0).count());
  const double beta = std::clamp(0.16 * std::pow(nonzeros / entries, 0.75), 0.05, 0.5);
  NaiveShares naive{counts,
                    start,
                    Dense::Zero(words, start.cols()),
                    Eigen::ArrayXd::Constant(words, beta),
                    Eigen::ArrayXd::Ones(words),
                    {}};
  const std::vector<Index> all = detail::ids_in({0, counts.rows()});
  Eigen::ArrayXd tokens = Eigen::ArrayXd::Ones(start.cols());
  Eigen::ArrayXd learned = Eigen::ArrayXd::Zero(start.cols());
  for (int pass = 1; pass <= 10; ++pass) {
    const double heat = pass >= 2 && pass <= 7 ? (8 - pass) / 7.0 : 0;
    const double least_alpha = 0.025 * (1 + 11 * heat);
    if (pass == 1 || pass == 2 || pass == 4 || pass == 8 || learned.mean() > 4 * least_alpha) {
      learned = naive_prior(counts, naive.phi, tokens);
    }
    naive.alpha = (1.15 * learned).max(least_alpha).matrix().transpose().replicate(counts.rows(), 1);
    if (pass > 1 && pass < 10) {
      naive.pass_in_turns(tokens + beta * static_cast<double>(words), {1 + 1.5 * heat, heat > 0 ? 3 : 1.8});
    }
    naive.beta *= pass == 10 ? 0 : 1;
    for (Index d = 0; d < counts.rows() && (pass == 1 || pass == 10); ++d) {
      pass == 1 ? naive.open(d, naive.alpha.row(d).transpose(), 1)
                : naive.step(d, naive.h_of(d), 1, {.word_share = 0.8});
    }
    const Dense n_wt = naive.n_wt(all);
    tokens = n_wt.colwise().sum();
    const Dense smoothed = n_wt.array() + (pass == 10 ? std::min(0.003 * counts.sum() / entries, 0.005) : beta);
    naive.phi = by_columns(smoothed);
    naive.cost = smoothed.colwise().sum().cwiseInverse().replicate(words, 1);
  }
  return naive.phi;
}

}  // namespace

TEST_CASE("the default algorithm is its formulas", "[fit]") {
  const Index topics = GENERATE(3, 4, 9);
  const double alpha = GENERATE(0.05, 0.5);
  CAPTURE(topics, alpha);
  const Dense counts =
      sample_corpus(plant_topics({.words = 60, .topics = topics}), {.documents = 120, .length = 25, .alpha = alpha})
          .counts.to_sparse()
          .cast<double>();
  const Dense start = fit<double>(counts, {.topics = topics, .passes = 0}).phi();
  // Shares are kept to 16 bits.
  CHECK(distance(fit<double>(counts, {.topics = topics, .passes = 10}).phi(), naive_default(counts, start)) < 1e-4);
}

}  // namespace kedge::test
