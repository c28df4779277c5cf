// Corpora, vocabularies and metadata.

#include "instantiate.hpp"

#include "kedge/core/os/destination.hpp"
#include "kedge/core/os/writing.hpp"
#include "kedge/core/strings/printable.hpp"
#include "kedge/corpus/corpus.hpp"
#include "kedge/corpus/disk_corpus.hpp"
#include "kedge/corpus/filter.hpp"
#include "kedge/corpus/modalities.hpp"
#include "kedge/corpus/sequences.hpp"
#include "kedge/corpus/split.hpp"
#include "kedge/corpus/synthetic.hpp"
#include "kedge/corpus/text_summary.hpp"
#include "kedge/corpus/token_order.hpp"
#include "kedge/corpus/vocabulary.hpp"
#include "kedge/corpus/with_metadata.hpp"
#include "kedge/corpus/word_filter.hpp"
#include "kedge/metadata/condition.hpp"
#include "kedge/metadata/metadata.hpp"
#include "kedge/metadata/variable.hpp"

#include "kedge/core/os/impl/destination.hpp"
#include "kedge/core/os/impl/writing.hpp"
#include "kedge/core/strings/impl/printable.hpp"
#include "kedge/corpus/impl/corpus.hpp"
#include "kedge/corpus/impl/disk_corpus.hpp"
#include "kedge/corpus/impl/filter.hpp"
#include "kedge/corpus/impl/modalities.hpp"
#include "kedge/corpus/impl/sequences.hpp"
#include "kedge/corpus/impl/split.hpp"
#include "kedge/corpus/impl/synthetic.hpp"
#include "kedge/corpus/impl/text_summary.hpp"
#include "kedge/corpus/impl/token_order.hpp"
#include "kedge/corpus/impl/vocabulary.hpp"
#include "kedge/corpus/impl/with_metadata.hpp"
#include "kedge/corpus/impl/word_filter.hpp"
#include "kedge/metadata/impl/condition.hpp"
#include "kedge/metadata/impl/metadata.hpp"
#include "kedge/metadata/impl/variable.hpp"

namespace kedge {

template Corpus<Precision> with_metadata<Precision>(const Corpus<Precision>&, const Metadata&, const std::string&);
template DiskCorpus<Precision> with_metadata<Precision>(const DiskCorpus<Precision>&, const Metadata&,
                                                        const std::string&);
template class Corpus<Precision>;
template class DiskCorpus<Precision>;
KEDGE_INSTANTIATE(detail::filter_words<Precision>);
template Filtered<DiskCorpus<Precision>> filter_words<Precision>(const DiskCorpus<Precision>&, const WordFilter&);
template Corpus<Precision> detail::widened<Precision>(const Corpus<Precision>&, Index);
template DiskCorpus<Precision> detail::widened<Precision>(const DiskCorpus<Precision>&, Index);
KEDGE_INSTANTIATE(add_modality<Precision>);
KEDGE_INSTANTIATE(counts_in_order<Precision>);
KEDGE_INSTANTIATE(counts_of_transactions<Precision>);
KEDGE_INSTANTIATE(passages_as_transactions<Precision>);
KEDGE_INSTANTIATE(detail::select_documents<Precision>);
KEDGE_INSTANTIATE(select_where<Precision>);
KEDGE_INSTANTIATE(detail::split_documents<Precision>);
KEDGE_INSTANTIATE(detail::split_tokens<Precision>);
KEDGE_INSTANTIATE(detail::part_of_tokens<Precision>);
KEDGE_INSTANTIATE(detail::sample_corpus<Precision>);

#ifndef KEDGE_IN_DOUBLE
KEDGE_INSTANTIATE(detail::exact_cooccurrence<double>);
#endif

#if defined(KEDGE_COMPILED) && !defined(KEDGE_IN_DOUBLE)
template class detail::PaddedMatrix<float>;
template class detail::PaddedMatrix<double>;

bool detail::is_built_with(BuildFlags /*flags*/) noexcept { return true; }
#endif

}  // namespace kedge
