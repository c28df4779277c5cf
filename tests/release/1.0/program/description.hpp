#pragma once

// Text for all that a model held in 1.0, which the files beside the saved models record. Words are in brackets.

#include <iomanip>

#include "support.hpp"

namespace release_1_0 {

inline std::string bracketed(const std::string& word) { return '[' + word + ']'; }

inline std::string name_of(kedge::StopReason reason) {
  if (reason == kedge::StopReason::converged) {
    return "converged";
  }
  if (reason == kedge::StopReason::pass_limit) {
    return "pass_limit";
  }
  return reason == kedge::StopReason::observer ? "observer" : "not_run";
}

template <class List>
void describe(std::ostream& out, const std::string& name, const List& numbers) {
  out << name;
  for (const auto number : numbers) {
    out << ' ' << number;
  }
  out << '\n';
}

inline void describe(std::ostream& out, const kedge::Vocabulary& vocabulary) {
  out << "modalities";
  for (const std::string& name : vocabulary.modalities()) {
    out << ' ' << bracketed(name);
  }
  out << " main " << bracketed(vocabulary.main_modality()) << '\n';
  if (const auto settings = vocabulary.text_settings()) {
    out << "min_length " << settings->min_length << " keep_case " << settings->keep_case << " keep_numbers "
        << settings->keep_numbers << "\nstop_words";
    for (const std::string& word : settings->stop_words) {
      out << ' ' << bracketed(word);
    }
    out << '\n';
  }
}

inline void describe(std::ostream& out, const kedge::PassReport& pass) {
  out << "pass " << pass.pass << " fast " << pass.fast << " likelihood " << pass.log_likelihood << " perplexity "
      << pass.perplexity << " zeros " << pass.zero_probabilities << " emptied " << pass.emptied_topics << ' '
      << pass.emptied_documents << " pruned " << pass.pruned_entries;
  if (const auto& found = pass.diagnostics) {
    out << " diagnostics " << found->objective << ' ' << found->revived_entries << ' ' << found->least_entry << ' '
        << found->least_peak << ' ' << found->bound_gain;
  }
  out << '\n';
}

inline void describe(std::ostream& out, const kedge::FitReport& report) {
  out << "stop_reason " << name_of(report.stop_reason) << " thetaless " << report.thetaless << " leave_one_out "
      << report.leave_one_out << "\ndocuments " << report.documents << " empty_documents " << report.empty_documents
      << " tokens " << report.tokens << " rounded_counts " << report.rounded_counts << "\nrandom_topics "
      << report.random_topics << " recovered_words " << report.recovered_words << " converged_words "
      << report.converged_words << " singular_recovery " << report.singular_recovery << '\n';
  describe(out, "topic_shares", report.topic_shares);
  describe(out, "modality_shares", report.modality_shares);
  for (const kedge::Anchor& anchor : report.anchors) {
    describe(out, "anchor", anchor.words);
  }
  for (const kedge::PassReport& pass : report.passes) {
    describe(out, pass);
  }
}

template <kedge::Real Scalar>
std::string description_of(const kedge::Model<Scalar>& model) {
  std::ostringstream out;
  out << std::setprecision(std::same_as<Scalar, float> ? 9 : 17);
  const kedge::Vocabulary vocabulary = model.vocabulary();
  describe(out, vocabulary);
  for (const kedge::TopicInfo& topic : model.topic_info()) {
    out << "topic " << bracketed(topic.name) << " frozen " << topic.frozen << " background " << topic.background
        << '\n';
  }
  out << "steps " << model.inference().steps << '\n';
  describe(out, "prior", model.inference().prior);
  for (const auto& [modality, weight] : model.inference().modality_weights) {
    out << "weight " << bracketed(modality) << ' ' << weight << '\n';
  }
  describe(out, model.report());
  for (Index w = 0; w < model.words(); ++w) {
    describe(out, "phi " + bracketed(vocabulary.label(w)) + ' ' + bracketed(vocabulary.modality(w)),
             std::span(&model.phi()(w, 0), static_cast<std::size_t>(model.topics())));
  }
  return out.str();
}

/// A line for each document, with its words and their counts.
inline std::string description_of(const kedge::Corpus<>& corpus) {
  std::ostringstream out;
  for (Index d = 0; d < corpus.documents(); ++d) {
    const kedge::Document<> document = corpus.document(d);
    out << "document";
    for (std::size_t i = 0; i < document.words.size(); ++i) {
      out << ' ' << bracketed(corpus.vocabulary().label(document.words[i])) << ' ' << document.counts[i];
    }
    out << '\n';
  }
  return out.str();
}

}  // namespace release_1_0
