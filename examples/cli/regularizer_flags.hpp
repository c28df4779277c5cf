#pragma once

#include <map>
#include <optional>
#include <ostream>
#include <vector>

#include "commands.hpp"
#include "kedge/kedge.hpp"

namespace kedge::cli {

/// The value of a regularizer's flag: TAU[,relative][,from=PASS][,full=PASS][,topics=0-4+7][,modality=NAME].
struct Strength {
  double tau = 0;
  bool relative = false;
  int first_pass = 1;
  int full_pass = 1;
  std::vector<Index> topics{};
  std::string modality{};
  /// Only --specified-sparsity takes [,most=N][,mass=SHARE][,per-word], and only --repel takes [,squared].
  SpecifiedSparsity sparsity{};
  bool squared = false;
};

/// The words of a corpus in memory or on disk.
struct CorpusWords {
  Index size = 0;
  Vocabulary spellings{};

  [[nodiscard]] Index words() const { return size; }
  [[nodiscard]] Vocabulary vocabulary() const { return spellings; }
};

/// The regularizers that the flags ask for. They are parsed at once, so that a mistake shows before a corpus is read.
class RegularizerFlags {
 public:
  RegularizerFlags(const FitArguments& fit, Index topics);

  /// `corpus` is in the model's word ids. Only the graphs need it, and it is empty if the documents are on disk.
  void read_data(const Counts<>& corpus, const CorpusWords& words, const Arguments& arguments, std::ostream& log);

  /// Before `read_data`, their graphs and time stamps are empty.
  [[nodiscard]] Regularizers<> list() const;

  /// After `read_data`: what a checkpoint must know of the files that it read.
  [[nodiscard]] std::string fingerprint() const;

 private:
  void read_files(Index documents, const CorpusWords& words, std::ostream& log);

  std::vector<Strength> smooth_phi_;
  std::vector<Strength> sparse_phi_;
  std::vector<Strength> smooth_theta_;
  std::vector<Strength> sparse_theta_;
  std::vector<Strength> decorrelation_;
  std::vector<Strength> coherence_;
  std::vector<Strength> document_graph_;
  std::vector<Strength> select_topics_;
  std::vector<Strength> balance_labels_;
  std::vector<Strength> specified_sparsity_;
  std::vector<Strength> biterms_;
  std::vector<Strength> smooth_time_;
  std::vector<Strength> net_plsa_;
  std::vector<Strength> repel_;
  std::string links_path_;
  std::string word_pairs_path_;
  std::string edges_path_;
  std::optional<Model<>> repelling_model_;
  std::vector<Index> repelling_topics_;
  Graph links_;
  Graph word_pairs_;
  Graph edges_;
  /// The pairs of the corpus itself, if no file gives any.
  Graph coherent_pairs_;
  Graph biterms_of_corpus_;
  Matrix<double> repelling_phi_;
  std::map<std::string, std::vector<Index>> stamps_;
};

}  // namespace kedge::cli
