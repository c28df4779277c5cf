#pragma once

// Raw text in, a corpus out. Needs ICU: link kedge::text.

#include <filesystem>
#include "kedge/text/folder.hpp"

#include "kedge/corpus/disk_corpus.hpp"
#include "kedge/io/source.hpp"
#include "kedge/text/cells.hpp"
#include "kedge/text/collector.hpp"
#include "kedge/text/folder_options.hpp"
#include "kedge/text/options.hpp"
#include "kedge/text/stop_file.hpp"

namespace kedge {

/// Reads raw text with one document a line. A blank line is an empty document, unless it comes after the last line with
/// text. It throws if the first lines look like another format. With `OnDisk` as the `place`, the result is a
/// `DiskCorpus`. Include `kedge/text/text.hpp`, and link `kedge::text`.
///
/// @include read_text.cpp
template <Place Where = InMemory>
CorpusIn<float, Where> read_text(const Source& source, const TextOptions& options = {}, const Where& place = {});

/// Reads each file that `list_folder()` finds as one document of raw text. A document's name is its path within the
/// folder, and its label is the subfolder that it is in. One error lists all the files that cannot be read. Include
/// `kedge/text/text.hpp`, and link `kedge::text`.
///
/// @include read_text_folder.cpp
template <Place Where = InMemory>
CorpusIn<float, Where> read_text_folder(const std::filesystem::path& folder, const TextOptions& options = {},
                                        const Where& place = {}, const FolderOptions& files = {});

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/text/impl/text.hpp"
#endif
