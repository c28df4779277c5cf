#pragma once

// A modality and a regularizer for the tests of combinations.

#include "kedge/kedge.hpp"

namespace kedge::test {

inline Corpus<> with_labels(const Corpus<>& corpus) {
  std::vector<std::vector<std::string>> labels(detail::to_size(corpus.documents()));
  for (Index d = 0; d < corpus.documents(); ++d) {
    detail::at(labels, d) = {std::to_string(d % 3)};
  }
  return add_modality(corpus, "label", labels);
}

/// Sharpens Theta, and is no prior.
struct Entropy {
  double tau;

  void add_theta_term(ThetaRow<>& row) const {
    row.term += static_cast<float>(tau) * row.theta * (row.theta + 1e-9F).log();
  }
};

}  // namespace kedge::test
