#pragma once

#include "kedge/corpus/disk_corpus.hpp"
#include "kedge/io/read_options.hpp"
#include "kedge/io/sink.hpp"
#include "kedge/io/source.hpp"

namespace kedge {

/// Reads counts in the SVMlight format. Each document is a line `label id:count ... # comment`. Features may also be
/// spelled words, as MALLET has them. With `OnDisk` as the `place`, the result is a `DiskCorpus`.
///
/// Ids start at `ReadOptions::first_id`, or where the file shows them to. It is an error if neither tells and a wrong
/// guess would mislabel the words of a vocabulary.
///
/// @include read_svmlight.cpp
template <Real Scalar = float, Place Where = InMemory>
CorpusIn<Scalar, Where> read_svmlight(const Source& source, const ReadOptions& options = {}, const Where& place = {});

namespace detail {

template <Real Scalar>
void write_svmlight(const Sink& sink, const Corpus<Scalar>& documents);

}  // namespace detail

/// Writes counts in the SVMlight format. Ids start at 1, and a comment says so. A document without a label gets 0.
/// Other programs take only numbers for labels, so any other labels are numbered, and named in comments that
/// `read_svmlight()` understands.
template <Documents Input>
void write_svmlight(const Sink& sink, const Input& documents) {
  detail::write_svmlight(sink, detail::to_corpus<detail::ScalarOf<Input>>(documents));
}

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/io/impl/svmlight.hpp"
#endif
