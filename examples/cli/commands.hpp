#pragma once

// What the command line says, as plain data, and the commands that act on it. It includes no Eigen, so that the
// parser compiles quickly.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "failure.hpp"
#include "kedge/core/execution.hpp"

namespace kedge::cli {

/// As a file's name: standard input, or standard output.
inline constexpr std::string_view standard_stream = "-";

struct TextArguments {
  std::string encoding;
  std::vector<std::string> stop_words;
  std::optional<int> min_length;
  std::optional<bool> keep_case;
  std::optional<bool> keep_numbers;
  std::string language;
  std::string split;
  std::optional<bool> keep_markup;
  std::optional<bool> stem;
  std::optional<bool> phrases;
  std::vector<std::string> kept_words;
  std::optional<std::ptrdiff_t> passage_words;
  std::optional<bool> drop_duplicates;
  std::optional<bool> sentences;
};

struct TableArguments {
  /// Names of columns.
  std::vector<std::string> text{};
  std::string name{};
  std::string label{};
  /// "on", "off", or empty to go by the separator.
  std::string quotes{};
  bool no_header = false;
  std::ptrdiff_t skip_rows = 0;
};

struct FilterArguments {
  std::optional<std::ptrdiff_t> min_documents;
  std::optional<double> max_share;
  std::optional<std::ptrdiff_t> max_words;
};

struct DateArguments {
  std::string order;
  std::string period;
  std::string format;
};

struct CorpusArguments {
  std::string path;
  std::string vocabulary;
  std::string format;
  std::optional<int> first_id;
  bool transposed = false;
  std::string modality_column;
  std::vector<std::string> modalities;
  std::vector<std::string> patterns;
  std::string meta;
  std::vector<std::string> meta_columns;
  std::string join;
  std::vector<std::string> where;
  DateArguments dates;
  bool keep_order = false;
  /// Whether the order of a model's sentences serves as well as that of their tokens.
  bool orders_sentences = false;
  /// No flags set these.
  bool keep_texts = false;
  bool keeps_rows = false;
  bool keeps_columns = false;
  TextArguments text;
  TableArguments table;
  FilterArguments filter;
};

struct GuideArguments {
  std::string file;
  double seed_strength = 0.5;
  std::string freeze;
  std::string freeze_topics;
  int background = 0;
  std::string categories;
  /// The name of a column.
  std::string categories_from;
};

/// The values of each flag, a line each.
using SavedFlags = std::map<std::string, std::string>;

struct FitArguments {
  /// 0 stands for auto, here and in `levels`.
  std::vector<std::ptrdiff_t> topics;
  std::string choose_by;
  bool keep_sizes = false;
  std::optional<int> passes;
  std::uint64_t seed = 1;
  std::string init = "anchors";
  std::string recovery = "l2";
  std::string rectify = "none";
  std::string anchors;
  bool learn_prior = false;
  GuideArguments guides;
  std::vector<std::string> weights;
  std::vector<std::string> transaction_weights;

  std::vector<std::ptrdiff_t> levels;
  std::string parent;
  std::optional<double> parent_weight;
  double hierarchy_sparsing = 0;

  bool mpi = false;
  std::string checkpoint;
  int checkpoint_every = 1;

  std::vector<std::string> covariates;
  std::optional<bool> one_topic;
  bool plain_em = false;
  std::optional<std::ptrdiff_t> shortlist;
  std::optional<std::ptrdiff_t> deal;
  std::optional<double> tolerance;
  int fast_passes = 0;
  double loss_power = 1;
  std::string m_step = "standard";
  std::optional<bool> thetaless;
  bool diagnostics = false;
  bool online = false;
  std::optional<std::ptrdiff_t> batch_size;
  std::string update;
  std::optional<double> seen_tokens;
  bool add_words = false;
  std::ptrdiff_t add_topics = 0;
  std::string like;

  std::vector<std::string> smooth_phi;
  std::vector<std::string> sparse_phi;
  std::vector<std::string> smooth_theta;
  std::vector<std::string> sparse_theta;
  std::vector<std::string> decorrelation;
  std::vector<std::string> coherence;
  std::vector<std::string> document_graph;
  std::vector<std::string> select_topics;
  std::string links;
  std::vector<std::string> balance_labels;
  std::vector<std::string> specified_sparsity;
  std::vector<std::string> biterms;
  std::vector<std::string> smooth_time;
  std::vector<std::string> net_plsa;
  std::vector<std::string> repel;
  std::string word_pairs;
  std::string edges;
  std::string repel_from;
  std::string repel_topics;

  std::string prune;
  double prune_cost = 1;
  std::optional<double> prune_percentile;
  int prune_passes = 1;
  bool prune_words = false;
  SavedFlags saved_flags;

  [[nodiscard]] bool is_size_automatic() const {
    return (topics.size() == 1 && topics.front() == 0) || (!levels.empty() && levels.back() == 0);
  }
  [[nodiscard]] bool compares_sizes() const { return topics.size() > 1 || is_size_automatic(); }
};

struct NeighbourArguments {
  std::string method;
  std::optional<std::ptrdiff_t> window;
};

struct ScoreArguments {
  bool windows = false;
  std::string reference;
  std::ptrdiff_t window_top = 20;
  std::ptrdiff_t top_documents = 0;
  bool uniqueness = false;
  bool topic_matrix = false;
  std::vector<std::string> restarts;
  std::string target;
  /// The name of a column.
  std::optional<std::string> labels;
};

struct EffectArguments {
  /// Names of columns.
  std::vector<std::string> by;
  std::vector<std::string> trends;
  std::vector<std::string> adjust;
  std::string cluster;
  std::string within;

  std::string versus;

  bool equal_weights = false;
  bool words = false;
  int bins = 0;
  std::optional<int> seeds;
};

struct EditArguments {
  std::vector<std::string> names;
  std::vector<std::string> merges;
  std::vector<std::string> drops;
};

struct Arguments {
  CorpusArguments corpus;
  FitArguments fit;
  ScoreArguments score;
  EffectArguments effects;
  EditArguments edits;
  NeighbourArguments neighbours;
  Execution execution;
  std::string model;
  std::optional<std::ptrdiff_t> level;
  std::string out;
  std::string report;
  std::string ldavis;
  std::string title;
  std::vector<std::string> show;
  std::string to;
  std::string modality;
  std::string scratch;
  bool stream = false;
  std::ptrdiff_t top = 10;
  /// Those to show, by number or name.
  std::vector<std::string> topics;
  std::ptrdiff_t examples = 3;
  bool json = false;
  bool quiet = false;
  bool no_labels = false;
  bool show_anchors = false;
  /// Returns these arguments with those of a model's flags that were not given again, and with the flags to save.
  std::function<Arguments(const SavedFlags&)> inheriting;
};

/// Every path to be read, as it was typed. A flag that was not given may leave an empty one.
std::vector<std::string> named_inputs(const Arguments& arguments);

/// The same, for a command that quotes the documents.
inline Arguments quoting(Arguments arguments) {
  arguments.corpus.keep_texts = true;
  return arguments;
}

/// The same, for one that needs the order of their tokens.
inline Arguments keeping_order(Arguments arguments) {
  arguments.corpus.keep_order = true;
  return arguments;
}

/// The same, for one that gives a row for each text even if the model's were cut or dropped.
inline Arguments keeping_rows(Arguments arguments) {
  arguments.corpus.keeps_rows = true;
  return arguments;
}

void fit_command(const Arguments& arguments, Console console);
void info_command(const Arguments& arguments, Console console);
void topics_command(const Arguments& arguments, Console console);
void edit_command(const Arguments& arguments, Console console);
void effects_command(const Arguments& arguments, Console console);
void export_command(const Arguments& arguments, Console console);
void transform_command(const Arguments& arguments, Console console);
void predict_command(const Arguments& arguments, Console console);
void segments_command(const Arguments& arguments, Console console);
void score_command(const Arguments& arguments, Console console);
void report_command(const Arguments& arguments, Console console);
void convert_command(const Arguments& arguments, Console console);

/// Runs a command line, given without the program's name. Returns 0 on success, 1 on bad data, 2 on bad usage
/// and 128 plus its number after a signal.
int run(std::vector<std::string> words, Console console);

}  // namespace kedge::cli
