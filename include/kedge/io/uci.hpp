#pragma once

#include "kedge/corpus/disk_corpus.hpp"
#include "kedge/io/read_options.hpp"
#include "kedge/io/sink.hpp"
#include "kedge/io/source.hpp"

namespace kedge {

/// Reads counts in the UCI bag-of-words format. The file gives the numbers of documents, words and entries, and then a
/// line `document word count` for each entry, with ids from 1.
///
/// Entries may come in any order, and repeats add up. Errors give the file, line and cause. With `OnDisk` as the
/// `place`, the result is a `DiskCorpus`.
///
/// @include read_uci.cpp
template <Real Scalar = float, Place Where = InMemory>
CorpusIn<Scalar, Where> read_uci(const Source& docword, const ReadOptions& options = {}, const Where& place = {});

/// Reads counts in the UCI bag-of-words format, together with a vocabulary file whose line n is word n.
///
/// @include read_uci.cpp
template <Real Scalar = float, Place Where = InMemory>
CorpusIn<Scalar, Where> read_uci(const Source& docword, const Source& vocabulary, const Where& place = {});

namespace detail {

template <Real Scalar>
void write_uci(const Sink& sink, const Corpus<Scalar>& corpus);

}  // namespace detail

/// Writes counts in the UCI bag-of-words format. The words' spellings need a second file, which `write_vocabulary()`
/// writes.
template <Documents Input>
void write_uci(const Sink& sink, const Input& documents) {
  detail::write_uci(sink, detail::to_corpus<detail::ScalarOf<Input>>(documents));
}

}  // namespace kedge

#ifndef KEDGE_COMPILED
#include "kedge/io/impl/uci.hpp"
#endif
