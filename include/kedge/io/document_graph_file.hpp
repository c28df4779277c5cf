#pragma once

#include "kedge/io/source.hpp"
#include "kedge/regularizers/graph.hpp"

namespace kedge {

/// Reads the links among this many documents, for `DocumentGraph`. Each line is `document document [weight]`, with
/// documents numbered from 1. A link that is given twice, in either direction, has the greater weight.
Graph read_document_graph(const Source& source, Index documents);

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/io/impl/document_graph_file.hpp"
#endif
