#include "regularizer_flags.hpp"

#include <sstream>

#include "input.hpp"
#include "kedge/regularizers/coherence.hpp"
#include "kedge/regularizers/decorrelation.hpp"
#include "kedge/regularizers/document_graph.hpp"
#include "kedge/regularizers/on_topics.hpp"
#include "kedge/regularizers/prior.hpp"
#include "kedge/regularizers/relative.hpp"
#include "kedge/regularizers/scheduled.hpp"
#include "kedge/regularizers/topic_selection.hpp"
#include "kedge/regularizers/word_graph.hpp"
#include "numbers.hpp"

namespace kedge::cli {
namespace {

std::vector<std::string> split_at(const std::string& text, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream(text + separator);
  for (std::string part; std::getline(stream, part, separator);) {
    parts.push_back(part);
  }
  return parts;
}

std::vector<Index> parse_topics(const std::string& text, Index topics) {
  std::vector<Index> ids;
  for (const std::string& part : split_at(text, '+')) {
    const std::size_t dash = part.find('-');
    const auto first = parse_number<Index>(part.substr(0, dash), 0, topics - 1);
    const auto last = dash == std::string::npos ? first : parse_number<Index>(part.substr(dash + 1), first, topics - 1);
    for (Index topic = first; topic <= last; ++topic) {
      ids.push_back(topic);
    }
  }
  return ids;
}

struct FlagRules {
  bool may_be_relative = false;
  double greatest_tau = 1e15;
};

Strength parse_strength(const std::string& text, Index topics, FlagRules rules) {
  const std::vector<std::string> parts = split_at(text, ',');
  Strength strength{.tau = parse_number(parts.front(), 0.0, rules.greatest_tau)};
  for (const std::string& part : std::span(parts).subspan(1)) {
    const std::string value = part.substr(part.find('=') + 1);
    if (part == "relative" && rules.may_be_relative) {
      strength.relative = true;
    } else if (part.starts_with("from=")) {
      strength.first_pass = parse_number(value, 1, most_passes);
    } else if (part.starts_with("full=")) {
      strength.full_pass = parse_number(value, strength.first_pass, most_passes);
    } else if (part.starts_with("topics=")) {
      strength.topics = parse_topics(value, topics);
    } else {
      throw UsageError(detail::concat("after a comma expected ", rules.may_be_relative ? "relative, " : "",
                                      "from=PASS, full=PASS or topics=LIST, got ", detail::excerpt(part)));
    }
  }
  strength.full_pass = std::max(strength.full_pass, strength.first_pass);
  return strength;
}

std::optional<Strength> parse_flag(const char* flag, const std::optional<std::string>& text, Index topics,
                                   FlagRules rules) {
  try {
    return text ? std::optional(parse_strength(*text, topics, rules)) : std::nullopt;
  } catch (const UsageError& error) {
    throw UsageError(detail::concat(flag, ": ", error.what()));
  }
}

/// Adds `make(tau)` inside the adaptors that the flag asks for.
template <class Make>
void add_flag(Regularizers<>& all, const std::optional<Strength>& strength, const Make& make) {
  if (!strength) {
    return;
  }
  Regularizers<> one;
  one.add(make(strength->relative ? 1 : strength->tau));
  if (!strength->topics.empty()) {
    one = Regularizers<>().add(OnTopics(one, strength->topics));
  }
  if (strength->relative) {
    one = Regularizers<>().add(Relative(one, {.tau = strength->tau}));
  }
  if (strength->full_pass > 1) {
    one = Regularizers<>().add(Scheduled(one, ramp(strength->first_pass, strength->full_pass)));
  }
  all.add(one);
}

}  // namespace

RegularizerFlags::RegularizerFlags(const FitArguments& fit, Index topics)
    : smooth_phi_(parse_flag("--smooth-phi", fit.smooth_phi, topics, {.may_be_relative = true})),
      sparse_phi_(parse_flag("--sparse-phi", fit.sparse_phi, topics, {.may_be_relative = true})),
      smooth_theta_(parse_flag("--smooth-theta", fit.smooth_theta, topics, {})),
      sparse_theta_(parse_flag("--sparse-theta", fit.sparse_theta, topics, {})),
      decorrelation_(parse_flag("--decorrelation", fit.decorrelation, topics, {.may_be_relative = true})),
      coherence_(parse_flag("--coherence", fit.coherence, topics, {.may_be_relative = true})),
      document_graph_(parse_flag("--document-graph", fit.document_graph, topics, {})),
      select_topics_(parse_flag("--select-topics", fit.select_topics, topics, {.greatest_tau = 0.99})),
      links_(fit.links) {}

Regularizers<> RegularizerFlags::build(const Counts<>& words, const Execution& execution) const {
  Regularizers<> all;
  add_flag(all, smooth_phi_, [](double tau) { return SmoothPhi{tau}; });
  add_flag(all, sparse_phi_, [](double tau) { return SparsePhi{tau}; });
  add_flag(all, smooth_theta_, [](double tau) { return SmoothTheta{tau}; });
  add_flag(all, sparse_theta_, [](double tau) { return SparseTheta{tau}; });
  add_flag(all, decorrelation_, [](double tau) { return Decorrelation{tau}; });
  add_flag(all, coherence_, [&](double tau) { return Coherence{tau, word_graph(words, {.execution = execution})}; });
  add_flag(all, document_graph_, [&](double tau) { return DocumentGraph{tau, read_links(links_, words.documents())}; });
  add_flag(all, select_topics_, [](double tau) { return TopicSelection{tau}; });
  return all;
}

}  // namespace kedge::cli
