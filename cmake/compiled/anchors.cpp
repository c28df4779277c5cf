// The anchor stages.

#include "instantiate.hpp"

#include "kedge/anchors/cooccurrence.hpp"
#include "kedge/anchors/dirichlet.hpp"
#include "kedge/anchors/fast_anchor_words.hpp"
#include "kedge/anchors/low_rank.hpp"
#include "kedge/anchors/recover_kl.hpp"
#include "kedge/anchors/recover_l2.hpp"
#include "kedge/anchors/recover_original.hpp"
#include "kedge/anchors/rectify.hpp"
#include "kedge/anchors/topic_cooccurrence.hpp"
#include "kedge/fit/topic_matrix.hpp"

#include "kedge/anchors/impl/cooccurrence.hpp"
#include "kedge/anchors/impl/dirichlet.hpp"
#include "kedge/anchors/impl/fast_anchor_words.hpp"
#include "kedge/anchors/impl/low_rank.hpp"
#include "kedge/anchors/impl/recover_kl.hpp"
#include "kedge/anchors/impl/recover_l2.hpp"
#include "kedge/anchors/impl/recover_original.hpp"
#include "kedge/anchors/impl/rectify.hpp"
#include "kedge/anchors/impl/topic_cooccurrence.hpp"
#include "kedge/fit/impl/topic_matrix.hpp"

namespace kedge {

template class Cooccurrence<Precision>;
KEDGE_INSTANTIATE(detail::dirichlet_of<Precision>);
KEDGE_INSTANTIATE(detail::fit_dirichlet<Precision>);
template std::vector<Anchor> fast_anchor_words<Precision>(const Cooccurrence<Precision>&, Index, const AnchorOptions&);
template std::vector<Anchor> fast_anchor_words<Precision>(const LowRankCooccurrence<Precision>&, Index,
                                                          const AnchorOptions&);
template class LowRankCooccurrence<Precision>;
KEDGE_INSTANTIATE(project<Precision>);
template Recovery<Precision> recover_kl<Precision>(const Cooccurrence<Precision>&, const std::vector<Anchor>&,
                                                   const RecoveryOptions&);
template Recovery<Precision> recover_l2<Precision>(const Cooccurrence<Precision>&, const std::vector<Anchor>&,
                                                   const RecoveryOptions&);
template Recovery<Precision> recover_l2<Precision>(const LowRankCooccurrence<Precision>&, const std::vector<Anchor>&,
                                                   const RecoveryOptions&);
KEDGE_INSTANTIATE(recover_original<Precision>);
KEDGE_INSTANTIATE(rectify<Precision>);
KEDGE_INSTANTIATE(rectify_dense<Precision>);
KEDGE_INSTANTIATE(detail::topic_cooccurrence<Precision>);
template Matrix<double> topic_cooccurrence<Precision>(const Model<Precision>&, const AnyDocuments<Precision>&,
                                                      const Execution&);

}  // namespace kedge
