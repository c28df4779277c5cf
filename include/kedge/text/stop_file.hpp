#pragma once

#include <string>
#include <vector>

#include "kedge/io/source.hpp"

namespace kedge {

/// Reads a file of stop words. A line may hold any number of them, separated by blanks, commas or semicolons. An entry
/// in double quotes may hold blanks. `#` or `|` starts a comment. Of a table that R saved with its row numbers, only
/// the words are taken.
std::vector<std::string> read_stop_words(const Source& source, const std::string& encoding = "UTF-8");

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/text/impl/stop_file.hpp"
#endif
