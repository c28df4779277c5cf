#pragma once

// What the commands print about categories.

#include "kedge/scores/label_agreement.hpp"
#include "output.hpp"

namespace kedge::cli {

/// The accuracy of a fit, and what would improve the next.
void print_advice(std::ostream& out, const Model<>& model, const Corpus<>& corpus, const Execution& execution);

/// For each label, the number of its documents in each category.
Json confusions_json(const Confusions& confusions);
void print_confusions(std::ostream& out, const Confusions& confusions);

/// Says that an accuracy is too high if the model has learned from that column.
void note_seen_labels(std::ostream& log, const Model<>& model, const std::string& column);

}  // namespace kedge::cli
