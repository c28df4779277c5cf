#pragma once

#include <vector>

#include "kedge/fit/guides.hpp"
#include "kedge/io/source.hpp"

namespace kedge {

/// Reads guides for `FitOptions::guides`. Each line is `name: seed seed`, with either part optional, and commas may
/// separate the seeds. A line that starts with `#` and a blank is a comment. Throws if the file has no guide. Include
/// `kedge/text/guide_file.hpp`, and link `kedge::text`.
std::vector<TopicGuide> read_guides(const Source& source, double seed_strength = TopicGuide().seed_strength);

/// Reads categories from a file of the same form.
std::vector<Category> read_categories(const Source& source);

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/text/impl/guide_file.hpp"
#endif
