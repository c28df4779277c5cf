// Predicts a message's newsgroup from its text, with the groups as a modality.

#include "experiments.hpp"
#include "kedge/corpus/modalities.hpp"
#include "kedge/corpus/split.hpp"
#include "kedge/fit.hpp"

namespace kedge::experiments {
namespace {

double accuracy_of(const Model<>& model, const Corpus<>& test, const std::vector<double>& labels) {
  const Matrix<> predicted = model.predict(test, "group");
  const Vocabulary groups = model.only("group").vocabulary();
  double right = 0;
  for (Index d = 0; d < predicted.rows(); ++d) {
    Index best = 0;
    predicted.row(d).maxCoeff(&best);
    right += groups.label(best) == detail::concat(detail::at(labels, d)) ? 1 : 0;
  }
  return right / static_cast<double>(predicted.rows());
}

}  // namespace

void label_prediction(const Data& data) {
  const Newsgroups groups = data.newsgroups({""});
  std::vector<std::vector<std::string>> tokens;
  for (const double label : detail::picked(groups.labels, groups.train)) {
    tokens.push_back({detail::concat(label)});
  }
  const Corpus<> train = add_modality(select_documents(groups.corpus, groups.train), "group", tokens);
  const Corpus<> test = select_documents(groups.corpus, groups.test);
  print_header("Weight of the label", "Leave-one-out EM", "Plain EM");
  for (const double weight : {1, 5, 20, 100}) {
    const auto accuracy = [&](bool leave_one_out) {
      const FitOptions options{.topics = 100, .modality_weights = {{"group", weight}}, .leave_one_out = leave_one_out};
      return fixed(accuracy_of(fit(train, options), test, detail::picked(groups.labels, groups.test)), 3);
    };
    print_row(weight, accuracy(true), accuracy(false));
  }
}

}  // namespace kedge::experiments
