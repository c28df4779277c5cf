#pragma once

#include <ostream>

#include "commands.hpp"
#include "kedge/io/source.hpp"
#include "kedge/text/collector.hpp"

namespace kedge::cli {

/// Reads a CSV or TSV file with a header, a document a row. The separator is whichever of comma, semicolon, tab and |
/// gives a header with the text columns. Rows above that header and empty rows are passed over, with a note in `log`.
template <Place Where = InMemory>
CorpusIn<float, Where> read_table(const Source& source, const TableArguments& columns, const TextOptions& options,
                                  std::ostream& log, const Where& place = {});

}  // namespace kedge::cli
