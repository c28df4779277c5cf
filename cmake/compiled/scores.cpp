// The scores.

#include "instantiate.hpp"

#include "kedge/scores/background_words.hpp"
#include "kedge/scores/category_advice.hpp"
#include "kedge/scores/coherence.hpp"
#include "kedge/scores/diversity.hpp"
#include "kedge/scores/doubts.hpp"
#include "kedge/scores/drift.hpp"
#include "kedge/scores/exclusivity.hpp"
#include "kedge/scores/label_agreement.hpp"
#include "kedge/scores/label_precision.hpp"
#include "kedge/scores/matching.hpp"
#include "kedge/scores/perplexity.hpp"
#include "kedge/scores/stability.hpp"
#include "kedge/scores/topic_kernels.hpp"
#include "kedge/scores/uniqueness.hpp"
#include "kedge/scores/window_coherence.hpp"

#include "kedge/scores/impl/background_words.hpp"
#include "kedge/scores/impl/category_advice.hpp"
#include "kedge/scores/impl/coherence.hpp"
#include "kedge/scores/impl/diversity.hpp"
#include "kedge/scores/impl/doubts.hpp"
#include "kedge/scores/impl/drift.hpp"
#include "kedge/scores/impl/exclusivity.hpp"
#include "kedge/scores/impl/label_agreement.hpp"
#include "kedge/scores/impl/label_precision.hpp"
#include "kedge/scores/impl/matching.hpp"
#include "kedge/scores/impl/perplexity.hpp"
#include "kedge/scores/impl/stability.hpp"
#include "kedge/scores/impl/topic_kernels.hpp"
#include "kedge/scores/impl/uniqueness.hpp"
#include "kedge/scores/impl/window_coherence.hpp"

namespace kedge {

KEDGE_INSTANTIATE(category_advice<Precision>);
KEDGE_INSTANTIATE(background_words<Precision>);
KEDGE_INSTANTIATE(npmi<Precision>);
KEDGE_INSTANTIATE(umass<Precision>);
KEDGE_INSTANTIATE(diversity<Precision>);
KEDGE_INSTANTIATE(likely_twins<Precision>);
template std::vector<Junk> likely_junk<Precision>(const Model<Precision>&, const Execution&);
template std::vector<Junk> likely_junk<Precision>(const Model<Precision>&, const AnyDocuments<Precision>&,
                                                  const Execution&);
KEDGE_INSTANTIATE(topic_drift<Precision, Precision>);
KEDGE_INSTANTIATE(frex_words<Precision>);
KEDGE_INSTANTIATE(all_frex_words<Precision>);
KEDGE_INSTANTIATE(exclusivity<Precision>);
template LabelAgreement label_agreement<Precision>(const Model<Precision>&, const AnyDocuments<Precision>&,
                                                   const Column&, const Execution&);
template LabelAgreement label_agreement<Precision>(const Model<Precision>&, const AnyDocuments<Precision>&,
                                                   std::string_view, const Execution&);
KEDGE_INSTANTIATE(label_precision<Precision>);
KEDGE_INSTANTIATE(perplexity<Precision>);
KEDGE_INSTANTIATE(instability<Precision>);
KEDGE_INSTANTIATE(bias<Precision>);
KEDGE_INSTANTIATE(topic_kernels<Precision>);
KEDGE_INSTANTIATE(c_npmi<Precision>);
KEDGE_INSTANTIATE(c_v<Precision>);

#ifndef KEDGE_IN_DOUBLE
KEDGE_INSTANTIATE(detail::match_topics<float>);
KEDGE_INSTANTIATE(detail::match_topics<double>);
KEDGE_INSTANTIATE(detail::uniqueness<double>);
#endif

#ifdef KEDGE_IN_DOUBLE
KEDGE_INSTANTIATE(topic_drift<float, double>);
KEDGE_INSTANTIATE(topic_drift<double, float>);
#endif

}  // namespace kedge
