#pragma once

#include "kedge/corpus/disk_corpus.hpp"
#include "kedge/io/read_options.hpp"
#include "kedge/io/sink.hpp"
#include "kedge/io/source.hpp"

namespace kedge {

/// Reads counts from a Matrix Market file, which may be coordinate or array, and general or symmetric. Rows are
/// documents unless `ReadOptions::transposed` is set. With `OnDisk` as the `place`, the result is a `DiskCorpus`.
///
/// @include read_matrix_market.cpp
template <Real Scalar = float, Place Where = InMemory>
CorpusIn<Scalar, Where> read_matrix_market(const Source& source, const ReadOptions& options = {},
                                           const Where& place = {});

namespace detail {

template <Real Scalar>
void write_matrix_market(const Sink& sink, const Corpus<Scalar>& corpus);

}  // namespace detail

/// Writes counts as a Matrix Market file with documents as rows. The form is "coordinate real general", the only one
/// that gensim reads.
template <Documents Input>
void write_matrix_market(const Sink& sink, const Input& documents) {
  detail::write_matrix_market(sink, detail::to_corpus<detail::ScalarOf<Input>>(documents));
}

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/io/impl/matrix_market.hpp"
#endif
