#pragma once

// Joining a table of metadata to the documents.

#include <string>

#include "kedge/corpus/disk_corpus.hpp"

namespace kedge {

/// Returns the same documents with more columns of metadata. The rows are matched to the documents, or to the texts
/// that they are passages of, by the names in the column `join`. Without it they go by a column that holds those names,
/// or else by their order. Throws if a name has no row, or two.
///
/// A file's name may be written in another case, or without its folder or ending. A number may be written as 7, 007 or
/// 7.0.
template <Real Scalar>
Corpus<Scalar> with_metadata(const Corpus<Scalar>& corpus, const Metadata& metadata, const std::string& join = {});

/// Returns the same documents with more columns of metadata, which stay in memory. They are matched as for a `Corpus`.
/// Throws if the corpus is only one share of its input.
template <Real Scalar>
DiskCorpus<Scalar> with_metadata(const DiskCorpus<Scalar>& corpus, const Metadata& metadata,
                                 const std::string& join = {});

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/corpus/impl/with_metadata.hpp"
#endif
