#pragma once

#include <optional>
#include <vector>

#include "commands.hpp"
#include "kedge/corpus/corpus.hpp"
#include "kedge/regularizers/regularizers.hpp"

namespace kedge::cli {

/// The value of a regularizer's flag: TAU[,relative][,from=PASS][,full=PASS][,topics=0-4+7].
struct Strength {
  double tau = 0;
  bool relative = false;
  int first_pass = 1;
  int full_pass = 1;
  std::vector<Index> topics{};
};

/// The regularizers that the flags ask for. They are parsed at once, so that a mistake shows before a corpus is read.
class RegularizerFlags {
 public:
  RegularizerFlags(const FitArguments& fit, Index topics);

  /// `words` is the corpus in the model's word ids.
  [[nodiscard]] Regularizers<> build(const Counts<>& words, const Execution& execution) const;

 private:
  std::optional<Strength> smooth_phi_;
  std::optional<Strength> sparse_phi_;
  std::optional<Strength> smooth_theta_;
  std::optional<Strength> sparse_theta_;
  std::optional<Strength> decorrelation_;
  std::optional<Strength> coherence_;
  std::optional<Strength> document_graph_;
  std::optional<Strength> select_topics_;
  std::string links_;
};

}  // namespace kedge::cli
