#pragma once

// Needs ICU: link kedge::text.

#include "kedge/corpus/disk_corpus.hpp"
#include "kedge/io/source.hpp"
#include "kedge/text/options.hpp"

namespace kedge {

/// Reads MALLET's lines of the form `name label text`. The text is treated as by `read_text()`. In a file that gensim
/// wrote, with the label `__unknown__`, words are taken as they are. Include `kedge/text/mallet.hpp`, and link
/// `kedge::text`.
///
/// Blanks or tabs separate the fields. Tabs alone do, so that a label may be empty or hold blanks, if every line has
/// two or more tabs and no blank before the first, and most lines have exactly two.
///
/// @include read_mallet.cpp
template <Place Where = InMemory>
CorpusIn<float, Where> read_mallet(const Source& source, const TextOptions& options = {}, const Where& place = {});

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/text/impl/mallet.hpp"
#endif
