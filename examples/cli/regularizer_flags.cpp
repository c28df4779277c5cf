#include "regularizer_flags.hpp"

#include "column_flags.hpp"
#include "input.hpp"
#include "kedge/text/cells.hpp"
#include "numbers.hpp"

namespace kedge::cli {
namespace {

struct FlagRules {
  bool is_on_phi = false;
  double greatest_tau = 1e15;
  bool needs_modality = false;
  /// Takes a part that only this flag has, or returns false. Errors list them as `own_parts`.
  bool (*parse_own)(const std::string& part, const std::string& value, Strength& strength) = nullptr;
  const char* own_parts = "";
};

bool parse_sparsity_part(const std::string& part, const std::string& value, Strength& strength) {
  if (part.starts_with("most=")) {
    strength.sparsity.most = parse_number(value, 1, std::numeric_limits<int>::max());
  } else if (part.starts_with("mass=")) {
    strength.sparsity.mass = parse_number(value, 1e-6, 1.0);
  } else if (part == "per-word") {
    strength.sparsity.per_word = true;
  } else {
    return false;
  }
  return true;
}

bool parse_repulsion_part(const std::string& part, const std::string& /*value*/, Strength& strength) {
  strength.squared = strength.squared || part == "squared";
  return part == "squared";
}

Strength parse_strength(const std::string& text, Index topics, FlagRules rules) {
  const std::vector<std::string> parts = split_at(text, ',');
  Strength strength{.tau = parse_number(parts.front(), 0.0, rules.greatest_tau)};
  for (const std::string& part : std::span(parts).subspan(1)) {
    const std::string value = part.substr(part.find('=') + 1);
    if (part == "relative" && rules.is_on_phi) {
      strength.relative = true;
    } else if (part.starts_with("from=")) {
      strength.first_pass = parse_number(value, 1, most_passes);
    } else if (part.starts_with("full=")) {
      strength.full_pass = parse_number(value, strength.first_pass, most_passes);
    } else if (part.starts_with("modality=") && rules.is_on_phi && !value.empty()) {
      strength.modality = value;
    } else if (part.starts_with("topics=")) {
      strength.topics = parse_topics(value, topics);
    } else if (rules.parse_own == nullptr || !rules.parse_own(part, value, strength)) {
      throw UsageError(concat("after a comma expected ", rules.own_parts,
                              rules.is_on_phi ? "relative, modality=NAME, " : "",
                              "from=PASS, full=PASS or topics=LIST, got ", excerpt(part)));
    }
  }
  if (rules.needs_modality && strength.modality.empty()) {
    throw UsageError("name the modality that it acts on, as in " + text + ",modality=NAME");
  }
  strength.full_pass = std::max(strength.full_pass, strength.first_pass);
  return strength;
}

std::vector<Strength> parse_flag(const char* flag, const std::vector<std::string>& texts, Index topics,
                                 FlagRules rules) {
  std::vector<Strength> strengths(texts.size());
  try {
    std::ranges::transform(texts, strengths.begin(),
                           [&](const std::string& text) { return parse_strength(text, topics, rules); });
  } catch (const UsageError& error) {
    throw UsageError(concat(flag, ": ", error.what()));
  }
  return strengths;
}

/// Smoothing and sparsing of the same entries would just cancel.
void require_apart(const std::vector<Strength>& smoothing, const std::vector<Strength>& sparsing,
                   const std::string& message) {
  const auto is_everywhere = [](const Strength& strength) {
    return strength.topics.empty() && strength.modality.empty();
  };
  if (std::ranges::any_of(smoothing, is_everywhere) && std::ranges::any_of(sparsing, is_everywhere)) {
    throw UsageError(message + ", unless one is limited to some topics or a modality");
  }
}

/// Inside the adaptors that the flag asks for.
Regularizers<> adapted(Regularizers<> one, const Strength& strength) {
  if (!strength.topics.empty()) {
    one = Regularizers<>().add(OnTopics(one, strength.topics));
  }
  if (strength.relative) {
    one = Regularizers<>().add(Relative(one, {.tau = strength.tau}));
  }
  if (!strength.modality.empty()) {
    one = Regularizers<>().add(OnModality(one, strength.modality));
  }
  if (strength.full_pass > 1) {
    one = Regularizers<>().add(Scheduled(one, ramp(strength.first_pass, strength.full_pass)));
  }
  return one;
}

/// `make` is given tau and, if it takes them, all the parts of the flag.
template <class Make>
void add_flag(Regularizers<>& all, const std::vector<Strength>& strengths, const Make& make) {
  for (const Strength& strength : strengths) {
    const double tau = strength.relative ? 1 : strength.tau;
    if constexpr (std::invocable<Make, double>) {
      all.add(adapted(Regularizers<>().add(make(tau)), strength));
    } else {
      all.add(adapted(Regularizers<>().add(make(tau, strength)), strength));
    }
  }
}

/// The modality in which a file's words are looked up. The file is read once, so the flags that use it must agree.
std::string shared_modality(const std::string& file_flag, std::vector<Strength> users,
                            const std::vector<Strength>& more_users = {}) {
  users.insert(users.end(), more_users.begin(), more_users.end());
  if (std::ranges::count(users, users.front().modality, &Strength::modality) < std::ssize(users)) {
    throw UsageError("the flags that use " + file_flag + " must all name the same modality");
  }
  return users.front().modality;
}

Graph read_edges(const std::string& path, const CorpusWords& words, const std::string& modality, std::ostream& log) {
  const WordGraphFile file = read_word_graph(open_input(path), words, modality);
  if (file.unknown_edges > 0) {
    log << "note: left out " << file.unknown_edges << " of " << file.edges + file.unknown_edges
        << " edges, as the corpus lacks one of their words\n";
  }
  return file.graph;
}

}  // namespace

RegularizerFlags::RegularizerFlags(const FitArguments& fit, Index topics)
    : smooth_phi_(parse_flag("--smooth-phi", fit.smooth_phi, topics, {.is_on_phi = true})),
      sparse_phi_(parse_flag("--sparse-phi", fit.sparse_phi, topics, {.is_on_phi = true})),
      smooth_theta_(parse_flag("--smooth-theta", fit.smooth_theta, topics, {})),
      sparse_theta_(parse_flag("--sparse-theta", fit.sparse_theta, topics, {})),
      decorrelation_(parse_flag("--decorrelation", fit.decorrelation, topics, {.is_on_phi = true})),
      coherence_(parse_flag("--coherence", fit.coherence, topics, {.is_on_phi = true})),
      document_graph_(parse_flag("--document-graph", fit.document_graph, topics, {})),
      select_topics_(parse_flag("--select-topics", fit.select_topics, topics, {.greatest_tau = 0.99})),
      balance_labels_(parse_flag("--balance-labels", fit.balance_labels, topics, {.is_on_phi = true})),
      specified_sparsity_(parse_flag("--specified-sparsity", fit.specified_sparsity, topics,
                                     {.is_on_phi = true,
                                      .greatest_tau = 1,
                                      .parse_own = parse_sparsity_part,
                                      .own_parts = "most=N, mass=SHARE, per-word, "})),
      biterms_(parse_flag("--biterms", fit.biterms, topics, {.is_on_phi = true})),
      smooth_time_(parse_flag("--smooth-time", fit.smooth_time, topics, {.is_on_phi = true, .needs_modality = true})),
      net_plsa_(parse_flag("--net-plsa", fit.net_plsa, topics, {.is_on_phi = true, .needs_modality = true})),
      repel_(parse_flag("--repel", fit.repel, topics,
                        {.is_on_phi = true, .parse_own = parse_repulsion_part, .own_parts = "squared, "})),
      links_path_(fit.links),
      word_pairs_path_(fit.word_pairs),
      edges_path_(fit.edges) {
  require_apart(smooth_phi_, sparse_phi_, "--smooth-phi excludes --sparse-phi");
  require_apart(smooth_theta_, sparse_theta_, "--smooth-theta excludes --sparse-theta");
  if (!word_pairs_path_.empty() && biterms_.empty() && coherence_.empty()) {
    throw UsageError("--word-pairs requires --biterms or --coherence");
  }
  if (!fit.repel_from.empty()) {
    repelling_model_ = read_model(fit.repel_from);
    try {
      if (!fit.repel_topics.empty()) {
        repelling_topics_ = parse_topics(fit.repel_topics, repelling_model_->topics());
      }
    } catch (const UsageError& error) {
      throw UsageError(std::string("--repel-topics: ") + error.what());
    }
  }
}

void RegularizerFlags::read_files(Index documents, const CorpusWords& words, std::ostream& log) {
  if (!links_path_.empty()) {
    links_ = read_document_graph(open_input(links_path_), documents);
  }
  if (!word_pairs_path_.empty()) {
    word_pairs_ = read_edges(word_pairs_path_, words, shared_modality("--word-pairs", biterms_, coherence_), log);
  }
  if (!edges_path_.empty()) {
    edges_ = read_edges(edges_path_, words, shared_modality("--edges", net_plsa_), log);
  }
  if (repelling_model_) {
    repelling_phi_ = aligned_topics(*repelling_model_, words, repelling_topics_);
    repelling_model_.reset();
  }
}

void RegularizerFlags::read_data(const Counts<>& corpus, const CorpusWords& words, const Arguments& arguments,
                                 std::ostream& log) {
  // A misspelt modality is bad usage, as it is for the other flags, and no fault of a file.
  for (const auto* strengths : {&coherence_, &biterms_, &smooth_time_, &net_plsa_}) {
    for (const Strength& strength : *strengths) {
      check_usage([&] { static_cast<void>(words.spellings.modality_index(strength.modality)); });
    }
  }
  read_files(corpus.documents(), words, log);
  const bool has_pairs = !word_pairs_path_.empty();
  if (!has_pairs && !coherence_.empty()) {
    coherent_pairs_ = word_graph(corpus, {.execution = arguments.execution});
  }
  if (!has_pairs && !biterms_.empty()) {
    biterms_of_corpus_ = biterm_graph(corpus, {.execution = arguments.execution});
  }
  for (const Strength& strength : smooth_time_) {
    DateOptions dates = date_options_of(arguments.corpus);
    dates.period = Period::automatic;
    stamps_[strength.modality] = time_order(words, strength.modality, dates, unicode_cells());
  }
}

Regularizers<> RegularizerFlags::list() const {
  const bool has_pairs = !word_pairs_path_.empty();
  Regularizers<> all;
  add_flag(all, smooth_phi_, [](double tau) { return SmoothPhi{tau}; });
  add_flag(all, sparse_phi_, [](double tau) { return SparsePhi{tau}; });
  add_flag(all, smooth_theta_, [](double tau) { return SmoothTheta{tau}; });
  add_flag(all, sparse_theta_, [](double tau) { return SparseTheta{tau}; });
  add_flag(all, decorrelation_, [](double tau) { return Decorrelation{tau}; });
  add_flag(all, coherence_, [&](double tau) { return Coherence{tau, has_pairs ? word_pairs_ : coherent_pairs_}; });
  add_flag(all, document_graph_, [&](double tau) { return DocumentGraph{tau, links_}; });
  add_flag(all, select_topics_, [](double tau) { return TopicSelection{tau}; });
  add_flag(all, balance_labels_, [](double tau) { return LabelBalance{tau}; });
  add_flag(all, specified_sparsity_, [](double tau, const Strength& parts) {
    return SpecifiedSparsity{tau, parts.sparsity.most, parts.sparsity.mass, parts.sparsity.per_word};
  });
  add_flag(all, biterms_, [&](double tau) { return Biterms{tau, has_pairs ? word_pairs_ : biterms_of_corpus_}; });
  add_flag(all, smooth_time_, [&](double tau, const Strength& parts) {
    return TimeSmoothing{tau, stamps_.empty() ? std::vector<Index>() : stamps_.at(parts.modality)};
  });
  add_flag(all, net_plsa_, [&](double tau) { return NetPlsa{tau, edges_}; });
  add_flag(all, repel_,
           [&](double tau, const Strength& parts) { return Repulsion{tau, repelling_phi_, parts.squared}; });
  return all;
}

std::string RegularizerFlags::fingerprint() const {
  std::vector<double> numbers(repelling_phi_.data(), repelling_phi_.data() + repelling_phi_.size());
  for (const Graph* graph : {&links_, &word_pairs_, &edges_}) {
    for (Index node = 0; node < graph->nodes(); ++node) {
      graph->for_each_edge(node, [&](Index other, double weight) {
        numbers.insert(numbers.end(), {static_cast<double>(node), static_cast<double>(other), weight});
      });
    }
  }
  for (const auto& [modality, stamps] : stamps_) {
    numbers.insert(numbers.end(), stamps.begin(), stamps.end());
  }
  return std::to_string(digest_of(numbers));
}

}  // namespace kedge::cli
