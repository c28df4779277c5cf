#include <libsvm/svm.h>

#include <memory>

#include "experiments.hpp"
#include "kedge/artm/artm.hpp"
#include "kedge/artm/random_start.hpp"
#include "kedge/corpus/split.hpp"

namespace kedge::experiments {
namespace {

/// Rows of Theta and their labels, as LIBSVM takes them.
class Examples {
 public:
  Examples(const Matrix<>& theta, std::vector<double> labels) : labels_(std::move(labels)) {
    nodes_.reserve(detail::to_size(theta.size() + theta.rows()));
    for (Index d = 0; d < theta.rows(); ++d) {
      rows_.push_back(nodes_.data() + nodes_.size());
      for (int t = 0; t < theta.cols(); ++t) {
        nodes_.push_back({t + 1, static_cast<double>(theta(d, t))});
      }
      nodes_.push_back({-1, 0});
    }
  }

  [[nodiscard]] svm_problem problem() { return {static_cast<int>(rows_.size()), labels_.data(), rows_.data()}; }

  /// `predict(i, row)` is a label.
  template <class Predict>
  [[nodiscard]] double accuracy(const Predict& predict) const {
    double right = 0;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      right += predict(i, rows_[i]) == labels_[i] ? 1 : 0;
    }
    return right / static_cast<double>(rows_.size());
  }

 private:
  std::vector<double> labels_;
  std::vector<svm_node> nodes_;
  std::vector<svm_node*> rows_;
};

/// An RBF support vector machine whose C and gamma win a three-fold cross-validation. It refers to its examples.
class Classifier {
 public:
  explicit Classifier(Examples& examples) {
    svm_set_print_string_function([](const char*) {});
    const svm_problem problem = examples.problem();
    svm_parameter best{};
    for (const double c : {1, 10}) {
      for (const double gamma : {0.1, 1.0, 10.0}) {
        svm_parameter trial{};
        trial.kernel_type = RBF;
        trial.gamma = gamma;
        trial.cache_size = 200;
        trial.eps = 1e-3;
        trial.C = c;
        std::vector<double> predicted(detail::to_size(problem.l));
        svm_cross_validation(&problem, &trial, 3, predicted.data());
        const double found = examples.accuracy([&](std::size_t i, const svm_node*) { return predicted[i]; });
        if (found > cross_validation_) {
          cross_validation_ = found;
          best = trial;
        }
      }
    }
    model_ = {svm_train(&problem, &best), [](svm_model* model) { svm_free_and_destroy_model(&model); }};
  }

  [[nodiscard]] double cross_validation() const { return cross_validation_; }

  [[nodiscard]] double accuracy(const Examples& examples) const {
    return examples.accuracy([&](std::size_t, const svm_node* row) { return svm_predict(model_.get(), row); });
  }

 private:
  double cross_validation_ = 0;
  std::shared_ptr<svm_model> model_;
};

}  // namespace

void one_pass_classification(const Data& data) {
  const Newsgroups groups = data.newsgroups({"rec.", "sci."});
  const Corpus<> train = select_documents(groups.corpus, groups.train);
  const Corpus<> test = select_documents(groups.corpus, groups.test);
  print_header("K", "Model", "Cross-validation", "New documents, 1 pass", "Best of 6 passes");
  for (const Index topics : {10, 25}) {
    for (const bool thetaless : {false, true}) {
      constexpr Index starts = 3;
      Eigen::Array3d mean = Eigen::Array3d::Zero();
      for (std::uint64_t seed = 1; seed <= starts; ++seed) {
        Artm em(train, random_phi(train.words(), topics, seed), {.thetaless = thetaless});
        em.run(100);
        Examples examples(em.theta(), detail::picked(groups.labels, groups.train));
        const Classifier classifier(examples);
        Eigen::Array<double, 6, 1> by_steps;
        for (int steps = 1; steps <= 6; ++steps) {
          const Matrix<> theta = Model(em.phi(), {}, {.steps = steps}).transform(test);
          by_steps[steps - 1] = classifier.accuracy(Examples(theta, detail::picked(groups.labels, groups.test)));
        }
        mean += Eigen::Array3d(classifier.cross_validation(), by_steps[0], by_steps.maxCoeff()) / starts;
      }
      print_row(topics, thetaless ? "thetaless" : "PLSA", fixed(mean[0], 3), fixed(mean[1], 3), fixed(mean[2], 3));
    }
  }
}

}  // namespace kedge::experiments
