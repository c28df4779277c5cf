// Raw text, which needs ICU.

#include "instantiate.hpp"

#include "kedge/text/cells.hpp"
#include "kedge/text/collector.hpp"
#include "kedge/text/folder.hpp"
#include "kedge/text/guide_file.hpp"
#include "kedge/text/inferencer.hpp"
#include "kedge/text/mallet.hpp"
#include "kedge/text/options.hpp"
#include "kedge/text/stop_file.hpp"
#include "kedge/text/stop_words.hpp"
#include "kedge/text/text.hpp"

#include "kedge/text/impl/cells.hpp"
#include "kedge/text/impl/collector.hpp"
#include "kedge/text/impl/folder.hpp"
#include "kedge/text/impl/guide_file.hpp"
#include "kedge/text/impl/inferencer.hpp"
#include "kedge/text/impl/mallet.hpp"
#include "kedge/text/impl/options.hpp"
#include "kedge/text/impl/stop_file.hpp"
#include "kedge/text/impl/stop_words.hpp"
#include "kedge/text/impl/text.hpp"

namespace kedge {

template class TextCollector<InMemory>;
template class TextCollector<OnDisk>;
KEDGE_INSTANTIATE(read_mallet<InMemory>);
KEDGE_INSTANTIATE(read_mallet<OnDisk>);
KEDGE_INSTANTIATE(read_text<InMemory>);
KEDGE_INSTANTIATE(read_text<OnDisk>);
KEDGE_INSTANTIATE(read_text_folder<InMemory>);
KEDGE_INSTANTIATE(read_text_folder<OnDisk>);

}  // namespace kedge
