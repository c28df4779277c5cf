// The whole default algorithm, against its formulas written out on dense matrices.

#include "kedge/corpus/synthetic.hpp"
#include "kedge/fit.hpp"
#include "support/testing.hpp"

namespace kedge::test {
namespace {

class NaiveDefault {
 public:
  NaiveDefault(Dense counts, Dense phi) : counts_(std::move(counts)), phi_(std::move(phi)) {}

  Dense run(int main_passes) {
    pass({.steps = 2, .token = 0, .step = 1});
    for (int i = 0; i < main_passes; ++i) {
      pass({.word_share = 1.5, .is_main = true});
    }
    pass({});
    pass({});
    pass({.step = 1, .is_last = true});
    return phi_;
  }

 private:
  struct Settings {
    int steps = 1;
    double token = 1;
    double word_share = 0;
    double step = 1.8;
    bool is_main = false;
    bool is_last = false;
  };

  void pass(const Settings& settings) {
    const Dense last = n_td_;
    for (int step = 0; step < settings.steps; ++step) {
      n_td_ = sums(settings, false);
    }
    const Eigen::ArrayXd next_alpha = settings.is_main ? learned_prior() : alpha_;
    if (settings.is_main) {
      n_td_ = counts_.rowwise().sum().asDiagonal() * by_rows((last + 1.8 * (n_td_ - last)).cwiseMax(n_td_ / 2));
    }
    const Dense fresh = sums(settings, true);
    n_wt_ = (n_wt_ + settings.step * (fresh - n_wt_)).cwiseMax(fresh / 2);
    const Dense smoothed = n_wt_.array() + (settings.is_last ? std::min(0.003 * mean_count_, 0.005) : beta_);
    sizes_ = smoothed.colwise().sum();
    phi_ = by_columns(smoothed);
    alpha_ = next_alpha;
  }

  [[nodiscard]] Eigen::ArrayXd learned_prior() const {
    const Eigen::ArrayXd uses = (n_td_.array() / (n_td_.array().rowwise() + alpha_.transpose())).colwise().sum();
    const Eigen::ArrayXd shape = (uses * alpha_).pow(0.85);
    return 0.05 * (shape / shape.mean()).max(1e-3);
  }

  [[nodiscard]] Eigen::ArrayXd topics_of(const Settings& settings, Index d, Index w) const {
    const Eigen::ArrayXd h = n_td_.row(d).transpose().array() + alpha_;
    Eigen::ArrayXd word = phi_.row(w).transpose();
    const Eigen::ArrayXd q = word * h / (word * h).sum();
    if (settings.word_share > 0) {
      word = (word - settings.word_share * counts_(d, w) * q / sizes_).max(beta_ / sizes_);
    }
    const Eigen::ArrayXd weights = word * (h - std::min(counts_(d, w), settings.token) * q).max(alpha_);
    return weights / weights.sum();
  }

  [[nodiscard]] Dense sums(const Settings& settings, bool by_word) const {
    Dense out = Dense::Zero(by_word ? counts_.cols() : counts_.rows(), phi_.cols());
    for (Index d = 0; d < counts_.rows(); ++d) {
      for (Index w = 0; w < counts_.cols(); ++w) {
        if (counts_(d, w) > 0) {
          out.row(by_word ? w : d) += counts_(d, w) * topics_of(settings, d, w).matrix().transpose();
        }
      }
    }
    return out;
  }

  Dense counts_;
  Dense phi_;
  double mean_count_ = counts_.sum() / static_cast<double>(phi_.size());
  double beta_ = std::max(0.09 * std::sqrt(mean_count_), std::min(0.05, 4.0 / static_cast<double>(phi_.cols())));
  Dense n_wt_ = Dense::Zero(phi_.rows(), phi_.cols());
  Dense n_td_ = Dense::Zero(counts_.rows(), phi_.cols());
  Eigen::ArrayXd alpha_ = Eigen::ArrayXd::Constant(phi_.cols(), 0.05);
  Eigen::ArrayXd sizes_;
};

}  // namespace

TEST_CASE("the default algorithm is its formulas", "[fit]") {
  const Index topics = GENERATE(3, 19, 150);
  const Dense counts = sample_corpus(plant_topics({.words = 60, .topics = 4}), {.documents = 80, .length = 25})
                           .counts.to_sparse()
                           .cast<double>();
  const Dense start = fit<double>(counts, {.topics = topics, .passes = 0}).phi();
  CHECK(distance(fit<double>(counts, {.topics = topics, .passes = 12}).phi(), NaiveDefault(counts, start).run(8)) <
        1e-10);
}

}  // namespace kedge::test
