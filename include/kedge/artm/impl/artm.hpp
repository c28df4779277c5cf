#pragma once

#include <algorithm>

#include "kedge/artm/engine/training.hpp"
#include "kedge/artm/plan/documents.hpp"

namespace kedge {

template <Real Scalar>
struct Artm<Scalar>::Session {
  Session(const detail::Collection<Scalar>& documents, ArtmState<Scalar> start, const ArtmOptions& given,
          const detail::Policies<Scalar>& policies)
      : options(detail::resolve(given)),
        topics(checked_topics(documents, start, options)),
        scale(options.leave_one_out ? detail::scale_of(documents, options.modality_weights) : detail::Scale()),
        corpus(documents),
        features(checked_features(policies)),
        training(first_state(start), {}, method(), policies, detail::OnFailure::keep_state) {
    corpus = detail::as_trained(documents, features, options.modality_weights);
    detail::count_as_seen(corpus, training.origin.report);
    training.keep_documents(corpus, detail::checked_mixtures("theta", std::move(start.theta)));
  }

  static Index checked_topics(const detail::Collection<Scalar>& corpus, const ArtmState<Scalar>& start,
                              const ArtmOptions& options) {
    const Index topics = start.phi.cols();
    const Index documents = corpus.own_documents().size();
    detail::require(start.phi.rows() == corpus.words(), "phi must be words x topics with ", corpus.words(),
                    " rows, got ", start.phi.rows(), " x ", topics);
    detail::require_tokens(corpus);
    detail::require_training_memory<Scalar>(detail::held_documents(corpus), corpus.words(), topics, options.execution,
                                            options.leave_one_out ? 2 * detail::held_nonzeros(corpus) : 0);
    detail::require(start.theta.size() == 0 || (start.theta.rows() == documents && start.theta.cols() == topics),
                    "theta must be documents x topics, ", documents, " x ", topics, ", got ", start.theta.rows(), " x ",
                    start.theta.cols());
    return topics;
  }

  [[nodiscard]] detail::FeatureSet checked_features(const detail::Policies<Scalar>& policies) const {
    detail::FeatureSet all = detail::features_of(options) | features_of(policies) | features_of(corpus);
    require_no_conflict(all);
    detail::check(options, shape_of(corpus, topics));
    policies.check(shape_of(corpus, topics));
    check_positions(corpus, all, options.transaction_weights, topics, options.execution);
    return all;
  }

  [[nodiscard]] detail::TrainState<Scalar> first_state(ArtmState<Scalar>& start) const {
    detail::TrainState<Scalar> state(std::move(start.phi), corpus.vocabulary());
    state.history = std::move(start.history);
    for (const PassReport& pass : state.history) {
      state.watched.push_back(pass.perplexity);
    }
    return state;
  }

  [[nodiscard]] detail::Method method() const {
    return stated_method(options, features, detail::Pace::whole, scale, topics);
  }

  [[nodiscard]] detail::PaddedMatrix<Scalar> theta() const {
    const Index documents = corpus.own_documents().size();
    detail::require_memory(options.execution, detail::PaddedMatrix<Scalar>::bytes(documents, topics), "Theta for ",
                           documents, " documents");
    return training.state().documents->theta();  // NOLINT(*-optional-access): the constructor keeps them
  }

  ArtmOptions options;
  Index topics;
  detail::Scale scale;
  detail::Collection<Scalar> corpus;
  detail::FeatureSet features;
  detail::Training<Scalar> training;
};

template <Real Scalar>
Artm<Scalar>::Artm(const detail::Policies<Scalar>& policies, detail::CorpusRef<Scalar> documents,
                   ArtmState<Scalar> start, const ArtmOptions& options)
    : session_(std::in_place, collection_of(documents), std::move(start), options, policies) {}

template <Real Scalar>
StopReason Artm<Scalar>::run_passes(int passes, detail::OnPass on_pass) {
  return session_->training.run(session_->corpus, passes, on_pass);
}

template <Real Scalar>
void Artm<Scalar>::finish() {
  session_->training.finish(session_->corpus);
}

template <Real Scalar>
StopReason Artm<Scalar>::prune_passes(const Pruning& pruning, detail::OnPass on_pass) {
  detail::check(pruning);
  require_no_conflict(session_->features | detail::features_of(pruning));
  return session_->training.prune(session_->corpus, pruning, on_pass);
}

template <Real Scalar>
Matrix<double> Artm<Scalar>::pruning_costs(PruningCost cost) {
  require_no_conflict(session_->features | detail::features_of(Pruning{cost}));
  return session_->training.pruning_costs(session_->corpus, cost);
}

template <Real Scalar>
void Artm<Scalar>::set_policies(detail::Policies<Scalar> policies) {
  session_->features = session_->checked_features(policies);
  session_->training.replan(session_->method(), std::move(policies));
}

template <Real Scalar>
Matrix<Scalar> Artm<Scalar>::phi() const {
  return session_->training.phi();
}

template <Real Scalar>
Matrix<Scalar> Artm<Scalar>::theta() const {
  return session_->theta().unpadded();
}

template <Real Scalar>
std::vector<PassReport> Artm<Scalar>::history() const {
  return session_->training.state().history;
}

template <Real Scalar>
std::vector<char> Artm<Scalar>::save() {
  return detail::to_bytes([&](detail::Archive& archive) { session_->training.transfer(archive); });
}

template <Real Scalar>
void Artm<Scalar>::restore(std::span<const char> saved) {
  detail::Boxed<Session> restored = session_;
  detail::from_bytes(saved, "the saved state is of other documents, or from another build",
                     [&](detail::Archive& archive) { restored->training.transfer(archive); });
  session_ = std::move(restored);
}

template <Real Scalar>
double Artm<Scalar>::regularization() const {
  const detail::Training<Scalar>& training = session_->training;
  detail::require(session_->corpus.is_whole(),
                  "the value of R needs all of Theta at once, which streaming does not have");
  detail::Phase<Scalar> without_priors;
  without_priors.regularizers = training.policies().regularizers;
  return detail::regularization(without_priors, session_->corpus, detail::PaddedMatrix<Scalar>(phi()),
                                session_->theta(), std::max(training.state().passes(), 1));
}

template <Real Scalar>
Model<Scalar> Artm<Scalar>::model() const {
  return Model<Scalar>(session_->training.model());
}

}  // namespace kedge
