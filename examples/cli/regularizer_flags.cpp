#include "regularizer_flags.hpp"

#include "input.hpp"
#include "kedge/fit/identity.hpp"
#include "kedge/regularizers/coherence.hpp"
#include "kedge/regularizers/decorrelation.hpp"
#include "kedge/regularizers/document_graph.hpp"
#include "kedge/regularizers/on_modality.hpp"
#include "kedge/regularizers/on_topics.hpp"
#include "kedge/regularizers/prior.hpp"
#include "kedge/regularizers/relative.hpp"
#include "kedge/regularizers/scheduled.hpp"
#include "kedge/regularizers/topic_selection.hpp"
#include "kedge/regularizers/word_graph.hpp"
#include "numbers.hpp"

namespace kedge::cli {
namespace {

struct FlagRules {
  bool is_on_phi = false;
  double greatest_tau = 1e15;
};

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
    } else {
      throw UsageError(detail::concat("after a comma expected ", rules.is_on_phi ? "relative, modality=NAME, " : "",
                                      "from=PASS, full=PASS or topics=LIST, got ", detail::excerpt(part)));
    }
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
    throw UsageError(detail::concat(flag, ": ", error.what()));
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

template <class Make>
void add_flag(Regularizers<>& all, const std::vector<Strength>& strengths, const Make& make) {
  for (const Strength& strength : strengths) {
    all.add(adapted(Regularizers<>().add(make(strength.relative ? 1 : strength.tau)), strength));
  }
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
      links_path_(fit.links) {
  require_apart(smooth_phi_, sparse_phi_, "--smooth-phi excludes --sparse-phi");
  require_apart(smooth_theta_, sparse_theta_, "--smooth-theta excludes --sparse-theta");
}

Regularizers<> RegularizerFlags::build(const Counts<>& corpus, const Execution& execution) {
  if (!links_path_.empty()) {
    links_ = read_links(links_path_, corpus.documents());
  }
  Regularizers<> all;
  add_flag(all, smooth_phi_, [](double tau) { return SmoothPhi{tau}; });
  add_flag(all, sparse_phi_, [](double tau) { return SparsePhi{tau}; });
  add_flag(all, smooth_theta_, [](double tau) { return SmoothTheta{tau}; });
  add_flag(all, sparse_theta_, [](double tau) { return SparseTheta{tau}; });
  add_flag(all, decorrelation_, [](double tau) { return Decorrelation{tau}; });
  add_flag(all, coherence_, [&](double tau) { return Coherence{tau, word_graph(corpus, {.execution = execution})}; });
  add_flag(all, document_graph_, [&](double tau) { return DocumentGraph{tau, links_}; });
  add_flag(all, select_topics_, [](double tau) { return TopicSelection{tau}; });
  return all;
}

std::string RegularizerFlags::fingerprint() const {
  detail::Hash hash;
  for (Index node = 0; node < links_.nodes(); ++node) {
    links_.for_each_edge(node, [&](Index other, double weight) { hash.add(node, other, weight); });
  }
  return std::to_string(hash.value());
}

}  // namespace kedge::cli
