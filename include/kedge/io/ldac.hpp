#pragma once

#include "kedge/corpus/disk_corpus.hpp"
#include "kedge/io/read_options.hpp"
#include "kedge/io/sink.hpp"
#include "kedge/io/source.hpp"

namespace kedge {

/// Reads counts in the LDA-C format. Each document is a line `pairs id:count id:count ...`. Ids start at
/// `ReadOptions::first_id`, or else at 0. With `OnDisk` as the `place`, the result is a `DiskCorpus`.
///
/// @include read_ldac.cpp
template <Real Scalar = float, Place Where = InMemory>
CorpusIn<Scalar, Where> read_ldac(const Source& source, const ReadOptions& options = {}, const Where& place = {});

namespace detail {

template <Real Scalar>
void write_ldac(const Sink& sink, const Corpus<Scalar>& corpus);

}  // namespace detail

/// Writes counts in the LDA-C format, with ids from 0.
template <Documents Input>
void write_ldac(const Sink& sink, const Input& documents) {
  detail::write_ldac(sink, detail::to_corpus<detail::ScalarOf<Input>>(documents));
}

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/io/impl/ldac.hpp"
#endif
