// The built-in regularizers, their adaptors and their data.

#include "instantiate.hpp"

#include "kedge/artm/compiled_terms.hpp"
#include "kedge/regularizers/adapted_terms.hpp"
#include "kedge/regularizers/aligned_topics.hpp"
#include "kedge/regularizers/graph.hpp"
#include "kedge/regularizers/time_order.hpp"
#include "kedge/regularizers/word_graph.hpp"

#include "kedge/regularizers/impl/adapted_terms.hpp"
#include "kedge/regularizers/impl/aligned_topics.hpp"
#include "kedge/regularizers/impl/graph.hpp"
#include "kedge/regularizers/impl/time_order.hpp"
#include "kedge/regularizers/impl/word_graph.hpp"

namespace kedge {

KEDGE_TERMS(template, Precision);
KEDGE_INSTANTIATE(detail::scaled_by_topic<Precision>);
KEDGE_INSTANTIATE(detail::add_scaled_term<Precision>);
KEDGE_INSTANTIATE(detail::relative_term<Precision>);
KEDGE_INSTANTIATE(detail::only_topics<Precision>);
KEDGE_INSTANTIATE(detail::term_on_topics<Precision>);
KEDGE_INSTANTIATE(detail::add_term_on_topics<Precision>);
KEDGE_INSTANTIATE(detail::only_modality<Precision>);
KEDGE_INSTANTIATE(detail::term_on_modality<Precision>);
KEDGE_INSTANTIATE(aligned_topics<Precision>);
KEDGE_INSTANTIATE(detail::word_graph<Precision>);
KEDGE_INSTANTIATE(detail::biterm_graph<Precision>);

}  // namespace kedge
