#pragma once

// Results as tables, for a spreadsheet, R or pandas.

#include <string>
#include <variant>
#include <vector>

#include "kedge/effects/types.hpp"
#include "kedge/io/document_table.hpp"
#include "kedge/io/sink.hpp"
#include "kedge/model/model.hpp"

namespace kedge {

/// Writes a CSV table with a row for each topic. A row has the topic's number, name and share, its `shown_words()`, and
/// its `frex_words()`. If there are `documents`, the name and any text of the one that shows the topic best follow.
template <Real Scalar>
void write_topic_sheet(const Sink& sink, const Model<Scalar>& model, const Corpus<Scalar>& documents = {},
                       Index top = 10, const Execution& execution = {});

/// One column of a table of results.
struct ResultColumn {
  /// The column's heading.
  std::string name{};
  /// The column has a cell for each row. Shares are floats, and p-values are doubles.
  std::variant<std::vector<Index>, std::vector<float>, std::vector<double>, std::vector<std::string>> cells{};
};

/// Returns a table with a row for each topic and level. A row has the share, its difference from the share at the level
/// `Effects::versus`, the intervals of both, a p-value and the documents whose main topic it is. With strata, it has
/// their rows.
template <Real Scalar>
std::vector<ResultColumn> effects_table(const Model<Scalar>& model, const Effects& effects);

/// Writes the `effects_table()` as CSV.
template <Real Scalar>
void write_effects(const Sink& sink, const Model<Scalar>& model, const Effects& effects);

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/io/impl/results.hpp"
#endif
