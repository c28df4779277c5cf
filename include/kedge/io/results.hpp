#pragma once

// Results as CSV, for a spreadsheet, R or pandas.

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

/// Writes a CSV table with a row for each topic and level. A row has the share, its difference from the share at the
/// level `Effects::versus`, the intervals of both, a p-value and the documents whose main topic it is. With strata, it
/// has their rows.
template <Real Scalar>
void write_effects(const Sink& sink, const Model<Scalar>& model, const Effects& effects);

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/io/impl/results.hpp"
#endif
