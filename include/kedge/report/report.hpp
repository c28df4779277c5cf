#pragma once

#include <string>
#include <vector>

#include "kedge/effects/types.hpp"
#include "kedge/io/sink.hpp"
#include "kedge/model/model.hpp"

namespace kedge {

/// The options of `write_report()`.
struct ReportOptions {
  /// The page shows this as its heading.
  std::string title = "Topics";
  /// The threads, vector kernels and memory limit of the call.
  Execution execution{};
  /// Each entry adds a section with the topics' shares by group or over time. All of them run with the report's own
  /// `execution`.
  std::vector<EffectOptions> effects{};
  /// These columns are quoted beside a document, as are those that the `effects` compare. The page holds no others.
  std::vector<std::string> show{};
};

/// Writes one HTML page for reading about the model's topics in `documents`. The page needs no network. Words are
/// matched as in `Model::transform()`. Beyond that transform, it costs O(topics^2 * (words + topics) + topics *
/// nonzeros). Given the fits of `refit()`, the page marks the topics and findings that do not come back.
///
/// If the model has categories, the page is about those, and lists the topics inside each.
///
/// The page holds up to 200 bytes of a cell, and its search knows the 50,000 likeliest words. Its address names the
/// reader's place, as in `topics.html#/topic-3`. The arrow keys move among tabs and topics, and printing gives the
/// overview and every effect.
///
/// @include write_report.cpp
template <Real Scalar>
void write_report(const Sink& sink, const Model<Scalar>& model, const AnyDocuments<Scalar>& documents,
                  const ReportOptions& options = {}, const std::vector<Model<Scalar>>& refits = {});

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/report/impl/report.hpp"
#endif
