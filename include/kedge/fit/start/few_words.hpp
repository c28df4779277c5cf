#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "kedge/corpus/renumbering.hpp"
#include "kedge/fit/start/update_start.hpp"

namespace kedge::detail {

/// An update that trains on the words of its documents alone. Under a constant smoothing the other words keep their
/// counts, so each topic only scales their probabilities.
template <Real Scalar>
class FewWords {
 public:
  /// `start` is `given` after `start_of_update`.
  static bool suits(const Model<Scalar>& given, const Model<Scalar>& start, const Collection<Scalar>& corpus,
                    const Method& method, const Policies<Scalar>& policies) {
    const SeenCounts<Scalar>& seen = seen_by(given);
    const bool keeps_counts = seen.sizes.rows() == 1 && seen.by_word.size() == 0 &&
                              seen.sizes == seen_by(start).sizes && seen.smoothing == seen_by(start).smoothing;
    const bool sees_other_words = method.algorithm == Algorithm::thetaless ||
                                  method.algorithm == Algorithm::one_topic || method.pruning || method.em.diagnose ||
                                  policies.regularizers.roles().phi || !policies.token_functors.empty();
    return keeps_counts && !sees_other_words && method.passes > 0 && corpus.is_whole() && corpus.blocks().size() == 1 &&
           2 * (corpus.census().word_totals.array() > 0).count() < corpus.words();
  }

  FewWords(Model<Scalar> model, const Collection<Scalar>& corpus) : model_(std::move(model)) {
    for (Index w = 0; w < corpus.words(); ++w) {
      if (corpus.census().word_totals[w] > 0) {
        ids_.push_back(w);
      }
    }
    vocabulary_ = pick_words(model_.vocabulary(), ids_);
    corpus.for_each_counts([&](const Counts<Scalar>& counts) {
      counts_ = renumber(counts, positions_in(ids_, corpus.words()), std::ssize(ids_)).counts;
    });
  }

  [[nodiscard]] Collection<Scalar> documents() const { return {counts_, vocabulary_, {}}; }

  [[nodiscard]] TrainState<Scalar> state() {
    const Matrix<Scalar> phi = submatrix(model_.phi(), ids_, ids_in({0, model_.topics()}));
    TrainState<Scalar> state(Matrix<Scalar>::Ones(phi.rows(), phi.cols()), vocabulary_);
    state.phi = PaddedMatrix<Scalar>(phi);
    state.counts.by_word = unsmoothed(phi, seen_by(model_), {}, totals_of(seen_by(model_)));
    others_ = seen_by(model_).sizes;
    for (Index i = 0; i < phi.rows(); ++i) {
      for (Index t = 0; t < phi.cols(); ++t) {
        others_(0, t) -= static_cast<double>(state.counts.by_word(i, t));
      }
    }
    others_ = others_.cwiseMax(0);
    state.other_words = {model_.words() - phi.rows(), others_};
    take_sizes_of(model_, state);
    return state;
  }

  /// What training on `state()` gave, with all the words.
  [[nodiscard]] ModelParts<Scalar> widened(ModelParts<Scalar> trained) const {
    trained.seen.sizes += others_;
    const Matrix<double> before = totals_of(seen_by(model_));
    const Matrix<double> after = totals_of(trained.seen);
    std::vector<Scalar> factors(to_size(model_.topics()));
    for (Index t = 0; t < model_.topics(); ++t) {
      const bool stays = at(trained.topics, t).frozen || after(0, t) <= 0;
      at(factors, t) = stays ? 1 : static_cast<Scalar>(before(0, t) / after(0, t));
    }
    Matrix<Scalar> phi = uninitialised<Scalar>(model_.words(), model_.topics());
    for (Index w = 0; w < phi.rows(); ++w) {
      std::transform(factors.begin(), factors.end(), &model_.phi()(w, 0), &phi(w, 0), std::multiplies());
    }
    for (Index i = 0; i < trained.phi.rows(); ++i) {
      std::copy_n(&(*trained.phi)(i, 0), phi.cols(), &phi(at(ids_, i), 0));
    }
    trained.phi = std::move(phi);
    trained.vocabulary = model_.vocabulary();
    return trained;
  }

 private:
  [[nodiscard]] Matrix<double> totals_of(const SeenCounts<Scalar>& seen) const {
    return smoothed_sizes(seen, {}, model_.words());
  }

  Model<Scalar> model_;
  std::vector<Index> ids_;
  Vocabulary vocabulary_;
  Counts<Scalar> counts_;
  /// The counts of all the other words, in one row.
  Matrix<double> others_;
};

}  // namespace kedge::detail
