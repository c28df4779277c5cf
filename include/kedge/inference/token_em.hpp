#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <string>
#include <vector>

#include "kedge/inference/token_rows.hpp"
#include "kedge/inference/topic_posterior.hpp"

namespace kedge::detail {

inline void check_transaction_weights(const TransactionWeights& weights) {
  for (const auto& [type, weight] : weights) {
    require(weight >= 1e-6 && weight <= 1e6, "the weight of the transaction type ", excerpt(type),
            " must be from 1e-6 to 1e6, got ", weight);
  }
}

/// Each thread holds two rows of topics for each position of a document, and a functor may hold as much again.
template <Real Scalar>
void require_token_memory(const Execution& execution, const TokenOrder& order, Index topics) {
  Index longest = 0;
  for (Index d = 0; d < order.documents(); ++d) {
    longest = std::max(longest, order.size(d));
  }
  require_memory(execution, 4 * PaddedMatrix<Scalar>::bytes(longest, topics), topics,
                 " topics for each of a document's ", longest, " tokens");
}

/// What the positions of an order weigh, besides their counts.
class TokenWeights {
 public:
  /// `of_modalities` is as `weights_in_order` gives them. They do not apply within a transaction.
  TokenWeights(const TokenOrder& order, const TransactionWeights& of_types, ModalityIds modality_of = {},
               std::span<const double> of_modalities = {})
      : modality_of_(modality_of), of_modalities_(of_modalities) {
    for (const std::string& type : order.types()) {
      const auto found = of_types.find(type);
      of_types_.push_back(found != of_types.end() ? found->second : 1);
    }
  }

  [[nodiscard]] double of(const TokenView& token) const {
    const bool has_modality = !of_modalities_.empty() && token.words.size() == 1;
    return token.count * at(of_types_, token.type) *
           (has_modality ? at(of_modalities_, modality_of_[token.words.front()]) : 1);
  }

 private:
  std::vector<double> of_types_;
  ModalityIds modality_of_;
  std::span<const double> of_modalities_;
};

/// The E-step on one document, position by position. With x the words at a position,
///
///     p(t | d, x) is proportional to theta_td * the product over v in x of phi_vt,
///
/// which functors may then change. It serves one thread.
template <Real Scalar>
class TokenEm {
 public:
  /// A position that has a known word.
  struct Token {
    Index position;
    Scalar weight;
    Index words;
    /// The product above without theta, divided by e^`log_scale` so that a long one does not vanish.
    const Scalar* chances;
    double log_scale;
  };

  TokenEm(Kernels kernels, const PaddedMatrix<Scalar>& phi, const TokenFunctors<Scalar>& functors, int pass)
      : kernels_(kernels), phi_(&phi), functors_(&functors), pass_(pass), product_(kernels, phi.cols(), {}) {}

  /// Takes up the document in this row of `order`. Functors know it as `id`.
  void start(const TokenOrder& order, Index row, Index id, const TokenWeights& weights) {
    id_ = id;
    tokens_.clear();
    words_.clear();
    if (order.size(row) > topics_.rows()) {
      topics_ = {order.size(row), phi_->cols()};
    }
    if (order.has_transactions() && order.size(row) > products_.rows()) {
      products_ = {order.size(row), phi_->cols()};
    }
    for (Index position = 0; position < order.size(row); ++position) {
      const TokenView token = order.at(row, position);
      const auto first = std::ranges::find_if(token.words, [](WordId word) { return word >= 0; });
      if (first != token.words.end()) {
        words_.push_back(*first);
        tokens_.push_back({position, static_cast<Scalar>(weights.of(token)), 1, phi_->data(*first), 0});
        if (token.words.size() > 1) {
          multiply_out(token.words, tokens_.back());
        }
      }
    }
  }

  [[nodiscard]] const std::vector<Token>& tokens() const { return tokens_; }
  /// After `expect`, a row of p(t | d, x) for each of those. It is zeros where no topic has the words.
  [[nodiscard]] const PaddedMatrix<Scalar>& topics() const { return topics_; }

  /// `theta` is a padded row. The likelihood is that before any functor, and counts each word of a transaction.
  void expect(const Scalar* theta, int step, Likelihood* likelihood = nullptr) {
    for (Index i = 0; i < std::ssize(tokens_); ++i) {
      const auto sum = static_cast<double>(share_out(theta, i));
      if (likelihood != nullptr) {
        const Token& token = at(tokens_, i);
        const auto weight = static_cast<double>(token.weight);
        *likelihood += {weight * (std::log(std::max(sum, probability_floor)) + token.log_scale),
                        weight * static_cast<double>(token.words), sum == 0 ? 1 : 0};
      }
    }
    for (const auto& functor : members_of(*functors_)) {
      TokenRows<Scalar> rows{topics_.view({0, std::ssize(tokens_)}), {theta, phi_->cols()}, words_, id_, pass_, step};
      functor.adjust(rows);
      for (Index i = 0; i < std::ssize(tokens_); ++i) {
        // Taking positive parts would hide a NaN.
        require(
            std::isfinite(add_entries(kernels_, topics_.data(i), product_.zeros(), topics_.stride(), topics_.data(i))),
            functor.name, " gave NaN or infinity in pass ", pass_);
        if (normalise(topics_.data(i)) == 0) {
          share_out(theta, i);
        }
      }
    }
  }

  /// Writes n_td to a padded row, after `expect`.
  void count(Scalar* n_td) const {
    std::fill_n(n_td, phi_->stride(), Scalar{0});
    for (Index i = 0; i < std::ssize(tokens_); ++i) {
      add_multiple(kernels_, at(tokens_, i).weight, topics_.data(i), topics_.stride(), n_td);
    }
  }

 private:
  void multiply_out(std::span<const WordId> words, Token& token) {
    product_.start();
    token.words = 0;
    for (const WordId word : words) {
      if (word >= 0) {
        product_.multiply_by(phi_->data(word), 1);
        ++token.words;
      }
    }
    token.log_scale = product_.normalise();
    token.chances = products_.data(token.position);
    std::copy_n(product_.theta(), products_.stride(), products_.data(token.position));
  }

  /// Both return what they divided by, or 0.
  Scalar share_out(const Scalar* theta, Index i) {
    multiply_entries(kernels_, at(tokens_, i).chances, theta, topics_.stride(), topics_.data(i));
    return normalise(topics_.data(i));
  }

  Scalar normalise(Scalar* row) const {
    const auto sum = normalise_sum(kernels_, row, product_.zeros(), topics_.stride(), least_probability<Scalar>, row);
    return sum >= least_probability<Scalar> ? sum : 0;
  }

  Kernels kernels_;
  const PaddedMatrix<Scalar>* phi_;
  const TokenFunctors<Scalar>* functors_;
  int pass_;
  TopicPosterior<Scalar> product_;
  Index id_ = 0;
  std::vector<Token> tokens_;
  std::vector<WordId> words_;
  PaddedMatrix<Scalar> products_;
  PaddedMatrix<Scalar> topics_;
};

}  // namespace kedge::detail
