#pragma once

#include "kedge/corpus/disk_corpus.hpp"
#include "kedge/io/read_options.hpp"
#include "kedge/io/sink.hpp"
#include "kedge/io/source.hpp"

namespace kedge {

/// Reads counts in Vowpal Wabbit's format, as BigARTM has it. Each document is a line
/// `name word word:count |modality word ...`. With `OnDisk` as the `place`, the result is a `DiskCorpus`.
///
/// `||` makes a transaction of the tokens since the last one, and `||type` sets the type of the transactions that
/// follow.
///
/// @include read_vowpal_wabbit.cpp
template <Real Scalar = float, Place Where = InMemory>
CorpusIn<Scalar, Where> read_vowpal_wabbit(const Source& source, const ReadOptions& options = {},
                                           const Where& place = {});

namespace detail {

template <Real Scalar>
void write_vowpal_wabbit(const Sink& sink, const Corpus<Scalar>& corpus);

}  // namespace detail

/// Writes documents in Vowpal Wabbit's format, with any order of tokens and any transactions. A document without a name
/// gets its number, counted from 1. Throws on a word or name that would not read back.
template <Documents Input>
void write_vowpal_wabbit(const Sink& sink, const Input& documents) {
  detail::write_vowpal_wabbit(sink, detail::to_corpus<detail::ScalarOf<Input>>(documents));
}

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/io/impl/vowpal_wabbit.hpp"
#endif
