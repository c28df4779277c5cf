// Count formats and the model file.

#include "instantiate.hpp"

#include "kedge/io/anchor_file.hpp"
#include "kedge/io/document_graph_file.hpp"
#include "kedge/io/file_kind.hpp"
#include "kedge/io/format.hpp"
#include "kedge/io/ldac.hpp"
#include "kedge/io/matrix_market.hpp"
#include "kedge/io/model_file.hpp"
#include "kedge/io/sink.hpp"
#include "kedge/io/source.hpp"
#include "kedge/io/svmlight.hpp"
#include "kedge/io/tsv.hpp"
#include "kedge/io/uci.hpp"
#include "kedge/io/vocabulary_file.hpp"
#include "kedge/io/vowpal_wabbit.hpp"
#include "kedge/io/word_graph_file.hpp"

#include "kedge/io/impl/anchor_file.hpp"
#include "kedge/io/impl/document_graph_file.hpp"
#include "kedge/io/impl/file_kind.hpp"
#include "kedge/io/impl/format.hpp"
#include "kedge/io/impl/ldac.hpp"
#include "kedge/io/impl/matrix_market.hpp"
#include "kedge/io/impl/model_file.hpp"
#include "kedge/io/impl/sink.hpp"
#include "kedge/io/impl/source.hpp"
#include "kedge/io/impl/svmlight.hpp"
#include "kedge/io/impl/tsv.hpp"
#include "kedge/io/impl/uci.hpp"
#include "kedge/io/impl/vocabulary_file.hpp"
#include "kedge/io/impl/vowpal_wabbit.hpp"
#include "kedge/io/impl/word_graph_file.hpp"

namespace kedge {

KEDGE_INSTANTIATE(anchor_text<Precision>);
KEDGE_INSTANTIATE(read_counts<Precision, InMemory>);
KEDGE_INSTANTIATE(read_counts<Precision, OnDisk>);
KEDGE_INSTANTIATE(detail::write_counts<Precision>);
KEDGE_INSTANTIATE(read_ldac<Precision, InMemory>);
KEDGE_INSTANTIATE(read_ldac<Precision, OnDisk>);
KEDGE_INSTANTIATE(detail::write_ldac<Precision>);
KEDGE_INSTANTIATE(read_matrix_market<Precision, InMemory>);
KEDGE_INSTANTIATE(read_matrix_market<Precision, OnDisk>);
KEDGE_INSTANTIATE(detail::write_matrix_market<Precision>);
KEDGE_INSTANTIATE(save_model<Precision>);
template Model<Precision> load_model<Precision>(const Source&);
template Model<Precision> load_model<Precision>(std::span<const std::byte>);
KEDGE_INSTANTIATE(read_svmlight<Precision, InMemory>);
KEDGE_INSTANTIATE(read_svmlight<Precision, OnDisk>);
KEDGE_INSTANTIATE(detail::write_svmlight<Precision>);
template CorpusIn<Precision, InMemory> read_uci<Precision, InMemory>(const Source&, const ReadOptions&,
                                                                     const InMemory&);
template CorpusIn<Precision, OnDisk> read_uci<Precision, OnDisk>(const Source&, const ReadOptions&, const OnDisk&);
template CorpusIn<Precision, InMemory> read_uci<Precision, InMemory>(const Source&, const Source&, const InMemory&);
template CorpusIn<Precision, OnDisk> read_uci<Precision, OnDisk>(const Source&, const Source&, const OnDisk&);
KEDGE_INSTANTIATE(detail::write_uci<Precision>);
KEDGE_INSTANTIATE(read_vowpal_wabbit<Precision, InMemory>);
KEDGE_INSTANTIATE(read_vowpal_wabbit<Precision, OnDisk>);
KEDGE_INSTANTIATE(detail::write_vowpal_wabbit<Precision>);

}  // namespace kedge
