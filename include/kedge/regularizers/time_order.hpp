#pragma once

#include <string_view>
#include <vector>

#include "kedge/metadata/metadata.hpp"
#include "kedge/regularizers/has_words.hpp"

namespace kedge {

/// Returns the ids of a modality's words from the earliest to the latest, for `TimeSmoothing`. The words must all be
/// dates, numbers, English months, or one text with numbers in it, such as week9 or 2020Q3. `corpus` is a `Corpus`, a
/// `DiskCorpus` or a `Model`. Dates are read as those of a `Column` with these `rules` are.
std::vector<Index> time_order(const AnyWords& corpus, std::string_view modality, const DateOptions& dates,
                              const CellRules& rules = {});

/// Returns the ids of time stamps that need at most the order of day and month to be read.
std::vector<Index> time_order(const AnyWords& corpus, std::string_view modality,
                              DateOrder order = DateOrder::automatic);

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/regularizers/impl/time_order.hpp"
#endif
