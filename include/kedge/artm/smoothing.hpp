#pragma once

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "kedge/artm/policies.hpp"
#include "kedge/regularizers/prior.hpp"

namespace kedge::detail {

/// Adds `tokens` (modalities x topics) to every n_wt, wherever the regularizers have no prior of their own: there it
/// would cancel a sparsing of its own size. It must come after them all.
template <Real Scalar>
void add_default_smoothing(Policies<Scalar>& policies, Matrix<double> tokens, const Vocabulary& vocabulary,
                           Index words) {
  const Roles roles = policies.regularizers.roles();
  const std::vector<std::string> modalities = vocabulary.modalities();
  bool is_alike = true;
  for (Index m = 0; m < tokens.rows(); ++m) {
    const std::vector<double> is_left = roles.left_to_default(tokens.cols(), at(modalities, m));
    tokens.row(m).array() *= RowView<const double>(is_left.data(), tokens.cols());
    is_alike = is_alike && tokens.row(m) == tokens.row(0);
  }
  for (Index m = 0; m < (is_alike ? 1 : tokens.rows()); ++m) {
    SmoothPhi smooth{.tau = tokens.row(m).maxCoeff()};
    if (smooth.tau == 0) {
      continue;
    }
    if (tokens.row(m).minCoeff() < smooth.tau) {
      const Row<double> weights = tokens.row(m) / smooth.tau;
      smooth.topic_weights.assign(weights.begin(), weights.end());
    }
    if (!is_alike) {
      smooth.word_weights.resize(to_size(words));
      for (const Index word : words_of_modality(vocabulary, words, at(modalities, m))) {
        at(smooth.word_weights, word) = 1;
      }
    }
    policies.regularizers.add(std::move(smooth));
  }
  policies.default_smoothing = std::move(tokens);
}

}  // namespace kedge::detail
