#pragma once

// Each document's topics beside its own columns, as CSV or as JSON Lines.

#include <string>
#include <vector>

#include "kedge/io/sink.hpp"
#include "kedge/model/model.hpp"

namespace kedge {

/// Returns each topic's name. A topic without a name gets `topic_` and its number.
template <Real Scalar>
std::vector<std::string> topic_titles(const Model<Scalar>& model);

/// Writes a CSV table with a row for each document. A row has the document's metadata, then `topic`, `tokens` and the
/// share of each topic. A cell that a spreadsheet would run as a formula gets an apostrophe.
///
/// `topic` is the number of the largest topic, and is blank if the model knows none of the document's words. `tokens`
/// counts the tokens that the model knows. A column of metadata that has one of these names gets ".1" appended.
template <Real Scalar>
void write_document_topics(const Sink& sink, const Model<Scalar>& model, const AnyDocuments<Scalar>& documents,
                           const TransformOptions& options = {});

/// Writes the rows of `write_document_topics()` as JSON Lines, for programs. Every cell of the metadata is a string,
/// exactly as it came.
template <Real Scalar>
void write_document_json_lines(const Sink& sink, const Model<Scalar>& model, const AnyDocuments<Scalar>& documents,
                               const TransformOptions& options = {});

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/io/impl/document_table.hpp"
#endif
