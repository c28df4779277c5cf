#pragma once

// The sections of a model file that record its fit. The layout is in MODEL_FILE.md.

#include <cstdint>
#include <string>
#include <vector>

#include "kedge/io/model_sections.hpp"

namespace kedge::detail {

inline void pack(ByteWriter& out, const FitReport& report) {
  out.number(static_cast<std::uint8_t>(report.stop_reason));
  out.number<std::uint8_t>(report.rounded_counts ? 1 : 0);
  out.number<std::int64_t>(report.random_topics);
  out.number<std::int64_t>(report.recovered_words);
  out.number<std::int64_t>(report.converged_words);
  out.number<std::int64_t>(report.empty_documents);
  out.number<std::int64_t>(report.documents);
  out.number(report.tokens);
  out.number<std::uint8_t>(report.singular_recovery ? 1 : 0);
  out.list(report.topic_shares);
  out.number<std::uint64_t>(report.anchors.size());
  for (const Anchor& anchor : report.anchors) {
    out.list(std::vector<std::int64_t>(anchor.words.begin(), anchor.words.end()));
  }
  out.number<std::uint8_t>(report.thetaless ? 1 : 0);
  out.list(report.modality_shares);
  out.number<std::uint8_t>(report.leave_one_out ? 1 : 0);
  out.number(report.assumed_tokens);
  out.number(static_cast<std::uint8_t>(report.plain_reasons.size()));
  for (const PlainReason reason : report.plain_reasons) {
    out.number(static_cast<std::uint8_t>(reason));
  }
  out.number<std::uint8_t>(report.one_topic ? 1 : 0);
  out.number(report.mean_length);
  for (const Index size : {report.anchor_groups, report.anchor_sample, report.shortlist, report.dealt_batches}) {
    out.number<std::int64_t>(size);
  }
  for (const auto& [name, text] : report.tags) {
    out.text(name);
    out.text(text);
  }
}

inline void unpack(ByteReader in, FitReport& report) {
  report.stop_reason = unpack_enum(in, StopReason::observer, "the stop reason");
  report.rounded_counts = in.number<std::uint8_t>() != 0;
  report.random_topics = in.number<std::int64_t>();
  report.recovered_words = in.number<std::int64_t>();
  report.converged_words = in.number<std::int64_t>();
  report.empty_documents = in.number<std::int64_t>();
  report.documents = in.number<std::int64_t>();
  report.tokens = in.number<double>();
  report.singular_recovery = in.number<std::uint8_t>() != 0;
  report.topic_shares = in.list<double>();
  for (auto left = in.number<std::uint64_t>(); left > 0; --left) {
    const auto words = in.list<std::int64_t>();
    report.anchors.emplace_back(std::vector<Index>(words.begin(), words.end()));
  }
  if (!in.empty()) {
    report.thetaless = in.number<std::uint8_t>() != 0;
    report.modality_shares = in.list<double>();
    report.leave_one_out = in.number<std::uint8_t>() != 0;
  }
  report.assumed_tokens = in.empty() ? 0 : in.number<double>();
  for (int left = in.empty() ? 0 : in.number<std::uint8_t>(); left > 0; --left) {
    report.plain_reasons.push_back(unpack_enum(in, PlainReason::token_functors, "a reason for plain EM"));
  }
  if (!in.empty()) {
    report.one_topic = in.number<std::uint8_t>() != 0;
    report.mean_length = in.number<double>();
    for (Index* size : {&report.anchor_groups, &report.anchor_sample, &report.shortlist, &report.dealt_batches}) {
      *size = in.number<std::int64_t>();
    }
  }
  while (!in.empty()) {
    const std::string name(in.text());
    report.tags[name] = in.text();
  }
}

inline void pack(ByteWriter& out, const PassReport& pass) {
  out.number<std::int32_t>(pass.pass);
  out.number<std::uint8_t>(pass.fast ? 1 : 0);
  out.number(pass.log_likelihood);
  out.number(pass.perplexity);
  out.number<std::int64_t>(pass.zero_probabilities);
  out.number<std::int64_t>(pass.emptied_topics);
  out.number<std::int64_t>(pass.emptied_documents);
  out.number<std::int64_t>(pass.pruned_entries);
  out.number<std::uint8_t>(pass.diagnostics ? 1 : 0);
  if (pass.diagnostics) {
    out.number(pass.diagnostics->objective);
    out.number<std::int64_t>(pass.diagnostics->revived_entries);
    out.number(pass.diagnostics->least_entry);
    out.number(pass.diagnostics->least_peak);
    out.number(pass.diagnostics->bound_gain);
  }
}

inline void unpack(ByteReader in, PassReport& pass) {
  pass.pass = in.number<std::int32_t>();
  pass.fast = in.number<std::uint8_t>() != 0;
  pass.log_likelihood = in.number<double>();
  pass.perplexity = in.number<double>();
  pass.zero_probabilities = in.number<std::int64_t>();
  pass.emptied_topics = in.number<std::int64_t>();
  pass.emptied_documents = in.number<std::int64_t>();
  pass.pruned_entries = in.number<std::int64_t>();
  if (in.number<std::uint8_t>() != 0) {
    pass.diagnostics = {.objective = in.number<double>(),
                        .revived_entries = in.number<std::int64_t>(),
                        .least_entry = in.number<double>(),
                        .least_peak = in.number<double>(),
                        .bound_gain = in.number<double>()};
  }
}

}  // namespace kedge::detail
