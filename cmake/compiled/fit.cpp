// Training.

#include "instantiate.hpp"

#include "kedge/artm/artm.hpp"
#include "kedge/artm/online.hpp"
#include "kedge/artm/options.hpp"
#include "kedge/artm/pruning.hpp"
#include "kedge/artm/random_start.hpp"
#include "kedge/fit.hpp"
#include "kedge/fit/add_topics.hpp"
#include "kedge/fit/add_words.hpp"
#include "kedge/fit/checkpoint.hpp"
#include "kedge/fit/checks.hpp"
#include "kedge/fit/choose_topics.hpp"
#include "kedge/fit/guides.hpp"
#include "kedge/fit/like.hpp"
#include "kedge/fit/notes.hpp"
#include "kedge/fit/refit.hpp"

#include "kedge/artm/impl/artm.hpp"
#include "kedge/artm/impl/online.hpp"
#include "kedge/artm/impl/options.hpp"
#include "kedge/artm/impl/pruning.hpp"
#include "kedge/artm/impl/random_start.hpp"
#include "kedge/fit/impl/add_topics.hpp"
#include "kedge/fit/impl/add_words.hpp"
#include "kedge/fit/impl/checkpoint.hpp"
#include "kedge/fit/impl/checks.hpp"
#include "kedge/fit/impl/choose_topics.hpp"
#include "kedge/fit/impl/fit.hpp"
#include "kedge/fit/impl/guides.hpp"
#include "kedge/fit/impl/like.hpp"
#include "kedge/fit/impl/notes.hpp"
#include "kedge/fit/impl/refit.hpp"

namespace kedge {

template class Artm<Precision>;
template class OnlineArtm<Precision>;
KEDGE_INSTANTIATE(random_phi<Precision>);
KEDGE_INSTANTIATE(detail::fit<Precision>);
KEDGE_INSTANTIATE(detail::update<Precision>);
KEDGE_INSTANTIATE(detail::add_topics<Precision>);
KEDGE_INSTANTIATE(detail::add_words<Precision>);
KEDGE_INSTANTIATE(detail::check_combination<Precision>);
KEDGE_INSTANTIATE(detail::check_functors<Precision>);
template void check_options<Precision>(const Model<Precision>&, const FitOptions&);
KEDGE_INSTANTIATE(detail::choose_size<Precision>);
KEDGE_INSTANTIATE(refit<Precision>);
KEDGE_INSTANTIATE(frozen_topic<Precision>);
KEDGE_INSTANTIATE(topics_like<Precision>);
KEDGE_INSTANTIATE(options_like<Precision>);
KEDGE_INSTANTIATE(fit_notes<Precision>);
KEDGE_INSTANTIATE(update_notes<Precision>);

}  // namespace kedge
