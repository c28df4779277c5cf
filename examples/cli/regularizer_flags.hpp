#pragma once

#include <vector>

#include "commands.hpp"
#include "kedge/corpus/corpus.hpp"
#include "kedge/regularizers/graph.hpp"
#include "kedge/regularizers/regularizers.hpp"

namespace kedge::cli {

/// The value of a regularizer's flag: TAU[,relative][,from=PASS][,full=PASS][,topics=0-4+7][,modality=NAME].
struct Strength {
  double tau = 0;
  bool relative = false;
  int first_pass = 1;
  int full_pass = 1;
  std::vector<Index> topics{};
  std::string modality{};
};

/// The regularizers that the flags ask for. They are parsed at once, so that a mistake shows before a corpus is read.
class RegularizerFlags {
 public:
  RegularizerFlags(const FitArguments& fit, Index topics);

  /// `corpus` is in the model's word ids. Only the graphs need it.
  [[nodiscard]] Regularizers<> build(const Counts<>& corpus, const Execution& execution);

  /// After `build`: what a checkpoint must know of the files that it read.
  [[nodiscard]] std::string fingerprint() const;

 private:
  std::vector<Strength> smooth_phi_;
  std::vector<Strength> sparse_phi_;
  std::vector<Strength> smooth_theta_;
  std::vector<Strength> sparse_theta_;
  std::vector<Strength> decorrelation_;
  std::vector<Strength> coherence_;
  std::vector<Strength> document_graph_;
  std::vector<Strength> select_topics_;
  std::string links_path_;
  Graph links_;
};

}  // namespace kedge::cli
