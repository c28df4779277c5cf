#pragma once

#include <memory>
#include <ostream>
#include <string>
#include <utility>
#include <vector>

#include "kedge/core/distributions.hpp"
#include "kedge/core/parallel.hpp"
#include "kedge/corpus/corpus.hpp"
#include "kedge/model/inferencer.hpp"
#include "kedge/model/report.hpp"
#include "kedge/model/top_words.hpp"

namespace kedge {

struct TopWord {
  Index id = 0;
  /// The spelling, or "#id" if the model has no vocabulary.
  std::string text{};
  double probability = 0;

  friend std::ostream& operator<<(std::ostream& out, const TopWord& word) { return out << word.text; }
};

/// What `transform` met on the way.
struct TransformReport {
  /// Documents with `Evidence::none`, and with `Evidence::emptied`.
  Index empty_documents = 0;
  Index emptied_documents = 0;
  /// Tokens whose spelling the model lacks.
  double unknown_tokens = 0;

  TransformReport& operator+=(const TransformReport& other) {
    empty_documents += other.empty_documents;
    emptied_documents += other.emptied_documents;
    unknown_tokens += other.unknown_tokens;
    return *this;
  }
};

struct TransformOptions {
  Execution execution{};
  /// Filled in if it is not null.
  TransformReport* report = nullptr;
};

/// Topics, and what is needed to apply them. Immutable, so any number of threads may use one; copies are cheap.
template <Real Value = float>
class Model {
 public:
  using Scalar = Value;

  /// `phi` is words x topics, finite and non-negative. Its columns are scaled to sum 1; one of zeros stays so.
  template <class Derived>
  explicit Model(const Eigen::MatrixBase<Derived>& phi, Vocabulary vocabulary = {}, Inference inference = {},
                 FitReport report = {})
      : Model(Matrix<Scalar>(phi.template cast<Scalar>()), std::move(vocabulary), std::move(inference),
              std::move(report)) {}

  explicit Model(Matrix<Scalar> phi, Vocabulary vocabulary = {}, Inference inference = {}, FitReport report = {}) {
    auto parts = std::make_shared<Parts>();
    parts->phi = detail::checked_topics("phi", std::move(phi), detail::EmptyTopics::allow);
    parts->padded_phi = detail::PaddedMatrix<Scalar>(parts->phi);
    parts->vocabulary = std::move(vocabulary);
    parts->inference = std::move(inference);
    parts->report = std::move(report);
    parts_ = std::move(parts);
    check();
  }

  [[nodiscard]] Index words() const { return parts_->phi.rows(); }
  [[nodiscard]] Index topics() const { return parts_->phi.cols(); }

  /// p(word | topic), words x topics. A temporary model gives copies, so that nothing dangles.
  [[nodiscard]] const Matrix<Scalar>& phi() const& { return parts_->phi; }
  [[nodiscard]] Matrix<Scalar> phi() const&& { return parts_->phi; }
  [[nodiscard]] const Inference& inference() const& { return parts_->inference; }
  [[nodiscard]] Inference inference() const&& { return parts_->inference; }
  [[nodiscard]] const FitReport& report() const& { return parts_->report; }
  [[nodiscard]] FitReport report() const&& { return parts_->report; }
  [[nodiscard]] Vocabulary vocabulary() const { return parts_->vocabulary; }

  /// The topic's `count` likeliest words, or fewer if it has fewer. Ties go to the lower id.
  [[nodiscard]] std::vector<TopWord> top_words(Index topic, Index count = 10) const {
    detail::require(topic >= 0 && topic < topics(), "topic must be from 0 to ", topics() - 1, ", got ", topic);
    detail::require_at_least("count", count, 0);
    std::vector<TopWord> top;
    for (const Index id : detail::top_rows(phi(), topic, count)) {
      top.push_back({id, parts_->vocabulary.label(id), static_cast<double>(phi()(id, topic))});
    }
    return top;
  }

  /// Without the topics that no training document used, as `TopicSelection` leaves them. The rest keep their order.
  [[nodiscard]] Model without_unused_topics() const {
    if (report().topic_shares.empty()) {
      return *this;
    }
    std::vector<Index> used;
    for (Index t = 0; t < topics(); ++t) {
      if (detail::at(report().topic_shares, t) > 0) {
        used.push_back(t);
      }
    }
    Inference settings = inference();
    FitReport history = report();
    settings.prior = detail::picked(settings.prior, used);
    history.topic_shares = detail::picked(history.topic_shares, used);
    history.anchors = detail::picked(history.anchors, used);
    history.random_topics = std::ssize(used) - std::ssize(history.anchors);
    return Model(phi()(Eigen::seqN(0, words()), used), vocabulary(), std::move(settings), std::move(history));
  }

  /// p(topic | document), documents x topics. Each row depends on its own document alone.
  ///
  /// Words are matched by spelling if the documents and the model both have a vocabulary; otherwise by position, and
  /// the sizes must agree. Smoothing or sparsing among the `regularizers` replaces the stored prior.
  /// Costs O(steps * nonzeros * topics).
  template <Documents Input, ThetaRegularizer<Scalar>... Regularizers>
  [[nodiscard]] Matrix<Scalar> transform(const Input& documents, const TransformOptions& options = {},
                                         Regularizers... regularizers) const {
    return infer_all(detail::to_corpus<Scalar>(documents), options,
                     plan(options.execution, std::move(regularizers)...));
  }

  /// For one document at a time. It gives the same bits as `transform`.
  template <ThetaRegularizer<Scalar>... Regularizers>
  [[nodiscard]] Inferencer<Scalar> inferencer(const Execution& execution = {}, Regularizers... regularizers) const {
    return Inferencer<Scalar>(plan(execution, std::move(regularizers)...));
  }

 private:
  using Plan = detail::InferencePlan<Scalar>;

  struct Parts {
    Matrix<Scalar> phi;
    detail::PaddedMatrix<Scalar> padded_phi;
    Vocabulary vocabulary;
    Inference inference;
    FitReport report;
  };

  void check() const {
    detail::require_word_ids_fit(words());
    detail::require(parts_->vocabulary.empty() || parts_->vocabulary.size() == words(), "the vocabulary has ",
                    parts_->vocabulary.size(), " words, but phi has ", words(), " rows");
    detail::require_at_least("inference.steps", inference().steps, 1);
    detail::require(inference().prior.empty() || std::ssize(inference().prior) == topics(), "inference.prior has ",
                    inference().prior.size(), " entries, but phi has ", topics(), " topics");
    for (const double entry : inference().prior) {
      detail::require(std::isfinite(static_cast<Scalar>(entry)), "inference.prior must be finite, got ", entry);
    }
    detail::require(report().topic_shares.empty() || std::ssize(report().topic_shares) == topics(),
                    "report.topic_shares has ", report().topic_shares.size(), " entries, but phi has ", topics(),
                    " topics");
    for (const double share : report().topic_shares) {
      detail::require_non_negative("report.topic_shares", share);
    }
    detail::require_non_negative("report.tokens", report().tokens);
    detail::require_at_least("report.documents", report().documents, 0);
    for (const Anchor& anchor : report().anchors) {
      for (const Index word : anchor.words) {
        detail::require(word >= 0 && word < words(), "report.anchors must be from 0 to ", words() - 1, ", got ", word);
      }
    }
  }

  /// As in training, or equal if the model does not know.
  [[nodiscard]] detail::Row<double> topic_counts() const {
    if (report().topic_shares.empty()) {
      return detail::Row<double>::Ones(topics());
    }
    return std::max(1.0, report().tokens) * RowView<const double>(report().topic_shares.data(), topics());
  }

  template <class... Regularizers>
  [[nodiscard]] std::shared_ptr<const Plan> plan(const Execution& execution, Regularizers... regularizers) const {
    Plan plan{.phi = {parts_, &parts_->padded_phi},
              .kernels = detail::resolve(execution).kernels,
              .steps = inference().steps,
              .pass = static_cast<int>(report().passes.size()),
              .prior = detail::Row<Scalar>::Zero(topics()),
              .topic_counts = detail::PaddedMatrix<Scalar>(topic_counts()),
              .terms = {}};
    if (!(detail::roles_of(regularizers, false, true).theta_prior || ...)) {
      std::ranges::transform(inference().prior, plan.prior.begin(), [](double x) { return static_cast<Scalar>(x); });
    }
    int position = 0;
    [[maybe_unused]] const auto append = [&](auto regularizer) {
      detail::check_functor(regularizer, words(), topics());
      std::string name = detail::name_of(regularizer, detail::concat("regularizer ", ++position));
      plan.terms.append(
          std::move(name), [r = std::move(regularizer)](ThetaRow<Scalar>& row) { r.add_theta_term(row); }, false);
    };
    (append(std::move(regularizers)), ...);
    return std::make_shared<const Plan>(std::move(plan));
  }

  [[nodiscard]] Matrix<Scalar> infer_all(const Corpus<Scalar>& corpus, const TransformOptions& options,
                                         const std::shared_ptr<const Plan>& plan) const {
    const auto aligned = detail::align(corpus, vocabulary(), words());
    const Counts<Scalar>& counts = aligned.counts;
    detail::require_memory(options.execution, detail::PaddedMatrix<Scalar>::bytes(counts.documents(), topics()),
                           "Theta for ", counts.documents(), " documents and ", topics(), " topics");
    Matrix<Scalar> theta(counts.documents(), topics());
    const auto infer = [&](detail::Range documents) {
      Inferencer<Scalar> inferencer(plan);
      TransformReport report;
      for (Index d = documents.begin; d < documents.end; ++d) {
        const Evidence evidence = inferencer.infer(counts.document(d), {&theta(d, 0), detail::to_size(topics())}, d);
        report.empty_documents += evidence == Evidence::none ? 1 : 0;
        report.emptied_documents += evidence == Evidence::emptied ? 1 : 0;
      }
      return report;
    };
    const auto report = detail::parallel_sum(options.execution, detail::split_evenly(counts.documents(), 32),
                                             TransformReport{.unknown_tokens = aligned.unknown_tokens}, infer);
    if (options.report != nullptr) {
      *options.report = report;
    }
    return theta;
  }

  std::shared_ptr<const Parts> parts_;
};

template <class Derived>
Model(const Eigen::MatrixBase<Derived>&, Vocabulary = {}, Inference = {}, FitReport = {})
    -> Model<detail::ScalarOf<Derived>>;

}  // namespace kedge
