// Models and inference.

#include "instantiate.hpp"

#include "kedge/inference/covariates.hpp"
#include "kedge/inference/inferencer.hpp"
#include "kedge/inference/roles.hpp"
#include "kedge/model/categories.hpp"
#include "kedge/model/document_index.hpp"
#include "kedge/model/edit.hpp"
#include "kedge/model/hierarchy.hpp"
#include "kedge/model/in_words_of.hpp"
#include "kedge/model/model.hpp"
#include "kedge/model/shown_words.hpp"
#include "kedge/tokens/token_topics.hpp"

#include "kedge/inference/impl/covariates.hpp"
#include "kedge/inference/impl/inferencer.hpp"
#include "kedge/inference/impl/roles.hpp"
#include "kedge/model/impl/categories.hpp"
#include "kedge/model/impl/document_index.hpp"
#include "kedge/model/impl/edit.hpp"
#include "kedge/model/impl/hierarchy.hpp"
#include "kedge/model/impl/in_words_of.hpp"
#include "kedge/model/impl/model.hpp"
#include "kedge/model/impl/shown_words.hpp"
#include "kedge/tokens/impl/token_topics.hpp"

namespace kedge {

template Corpus<Precision> detail::in_words<Precision>(const Corpus<Precision>&, const Vocabulary&, Index);
template DiskCorpus<Precision> detail::in_words<Precision>(const DiskCorpus<Precision>&, const Vocabulary&, Index);
template class Inferencer<Precision>;
KEDGE_INSTANTIATE(categorize<Precision>);
template DocumentIndex::DocumentIndex(const Model<Precision>&, const Matrix<Precision>&);
KEDGE_INSTANTIATE(edit<Precision>);
KEDGE_INSTANTIATE(parent_probabilities<Precision>);
KEDGE_INSTANTIATE(main_parents<Precision>);
KEDGE_INSTANTIATE(place_under<Precision>);
KEDGE_INSTANTIATE(without_parents<Precision>);
template class Model<Precision>;
KEDGE_INSTANTIATE(shown_words<Precision>);
KEDGE_INSTANTIATE(detail::token_topics<Precision>);
KEDGE_INSTANTIATE(detail::segments<Precision>);

}  // namespace kedge
