#pragma once

// Each experiment prints a Markdown table.

#include <chrono>
#include <iomanip>
#include <iostream>
#include <string>
#include <vector>

#include "kedge/core/random.hpp"
#include "kedge/corpus/word_matching.hpp"
#include "kedge/kedge.hpp"

namespace kedge::experiments {

/// Some groups of 20 Newsgroups, with the words that are in three or more of their documents.
struct Newsgroups {
  Corpus<> corpus;
  std::vector<double> labels;
  /// The rows of the earlier messages, and of the later ones.
  std::vector<Index> train;
  std::vector<Index> test;
};

/// The folder of corpora.
class Data {
 public:
  explicit Data(std::string folder) : folder_(std::move(folder)) {}

  [[nodiscard]] Corpus<> corpus(const std::string& name) const;
  /// The groups whose names start with any of `prefixes`.
  [[nodiscard]] Newsgroups newsgroups(const std::vector<std::string>& prefixes) const;
  /// The German news with the order of their words, labelled by section.
  [[nodiscard]] Corpus<> news_in_order() const;

 private:
  std::string folder_;
};

void kl_at_size(const Data& data);
void recovery_error(const Data& data);
void rectification(const Data& data);
void m_steps(const Data& data);
void uniqueness_and_sparsing(const Data& data);
void obd_pruning(const Data& data);
void one_pass_classification(const Data& data);
void fast_steps(const Data& data);
void label_prediction(const Data& data);
void without_cliffs(const Data& data);
void at_working_strength(const Data& data);
void grid_of_priors(const Data& data);
void across_switches(const Data& data);
void chosen_sizes(const Data& data);
void inference_by_shortlist(const Data& data);
void hierarchy_against_flat(const Data& data);
void glued_documents(const Data& data);
void coverage_of_effects(const Data& data);
void effects_of_random_columns(const Data& data);

inline std::string fixed(double value, int digits) {
  return detail::concat(std::fixed, std::setprecision(digits), value);
}

template <class... Cells>
void print_row(const Cells&... cells) {
  ((std::cout << "| " << cells << ' '), ...) << "|\n" << std::flush;
}

template <class... Cells>
void print_header(const Cells&... cells) {
  print_row(cells...);
  print_row((static_cast<void>(cells), "---")...);
}

class Stopwatch {
 public:
  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace kedge::experiments
