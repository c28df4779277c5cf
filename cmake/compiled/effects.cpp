// Effects, the report and tables of results.

#include "instantiate.hpp"

#include "kedge/effects/effects.hpp"
#include "kedge/effects/restarts.hpp"
#include "kedge/io/document_table.hpp"
#include "kedge/io/ldavis.hpp"
#include "kedge/io/results.hpp"
#include "kedge/report/report.hpp"

#include "kedge/effects/impl/effects.hpp"
#include "kedge/effects/impl/restarts.hpp"
#include "kedge/io/impl/document_table.hpp"
#include "kedge/io/impl/ldavis.hpp"
#include "kedge/io/impl/results.hpp"
#include "kedge/report/impl/report.hpp"

namespace kedge {

KEDGE_INSTANTIATE(overall_shares<Precision>);
KEDGE_INSTANTIATE(effects<Precision>);
KEDGE_INSTANTIATE(effects_across<Precision>);
KEDGE_INSTANTIATE(topic_titles<Precision>);
KEDGE_INSTANTIATE(write_document_topics<Precision>);
KEDGE_INSTANTIATE(write_document_json_lines<Precision>);
KEDGE_INSTANTIATE(write_ldavis<Precision>);
KEDGE_INSTANTIATE(write_topic_sheet<Precision>);
KEDGE_INSTANTIATE(effects_table<Precision>);
KEDGE_INSTANTIATE(write_effects<Precision>);
KEDGE_INSTANTIATE(write_report<Precision>);

}  // namespace kedge
