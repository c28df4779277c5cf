#include "flag_names.hpp"

#include <array>

#include "kedge/core/field_names.hpp"

namespace kedge::cli {
namespace {

constexpr auto flag_names = std::to_array<FieldName>({
    // Fitting
    {"anchors", "--anchors"},
    {"batch_size", "--online"},
    {"checkpoint", "--checkpoint"},
    {"categories", "--categories"},
    {"categories_from", "--categories-from"},
    {"covariates", "--covariate"},
    {"dealt_batches", "--deal"},
    {"diagnose", "--diagnostics"},
    {"fast_passes", "--fast-passes"},
    {"guides", "--guides"},
    {"learn_prior", "--learn-prior"},
    {"leave_one_out = false", "--plain-em"},
    {"modality_weights", "--weight"},
    {"mpi::fit()", "--mpi"},
    {"MStep::gradient", "--m-step gradient"},
    {"one_topic", "--one-topic"},
    {"options_like()", "--like"},
    {"pruning", "--prune"},
    {"PruningCost::obd", "--prune limited or percentile"},
    {"recovery", "--recovery"},
    {"rectification", "--rectify"},
    {"Rectification::low_rank", "--rectify low-rank"},
    {"seen_tokens", "--seen-tokens"},
    {"shortlist", "--shortlist"},
    {"SizeRule::perplexity", "--choose-by perplexity"},
    {"Start::random", "--init random"},
    {"thetaless", "--thetaless"},
    {"tolerance", "--tolerance"},
    {"TopicSelection", "--select-topics"},
    {"update()", "--update"},
    {"Edits::drops", "edit --drop"},
    // Columns
    {"adjust", "--adjust"},
    {"bins", "--bins"},
    {"by", "--by"},
    {"trend", "--trend"},
    {"versus", "--versus"},
    {"within", "--within"},
    {"metadata", "--meta"},
    {"MetadataOptions::names", "--meta-columns"},
    {"join", "--join"},
    {"where", "--where"},
    {"period", "--period"},
    {"format", "--date-format"},
    {"order", "--date-order"},
    {"DateOrder::day_first", "--date-order day-first"},
    {"DateOrder::month_first", "--date-order month-first"},
    {"DateOrder::year_first", "--date-order year-first"},
    // Counts
    {"first_id", "--first-id"},
    {"modalities", "--modality"},
    {"modality_column", "--modality-column"},
    {"transposed", "--transposed"},
    {"keep_order", "--keep-order"},
    {"read_json_lines()", "--format jsonl --text-column FIELD"},
    {"read_ldac()", "--format ldac"},
    {"read_mallet()", "--format mallet"},
    {"read_matrix_market()", "--format mm"},
    {"read_svmlight()", "--format svmlight"},
    {"read_table()", "--format csv --text-column NAME"},
    {"read_uci()", "--format uci"},
    {"read_vowpal_wabbit()", "--format vw"},
    // Raw text
    {"drop_duplicates", "--drop-duplicates"},
    {"encoding", "--encoding"},
    {"has_header = false", "--no-header"},
    {"is_prose", "--format text"},
    {"kept_words", "--keep-word"},
    {"language", "--language"},
    {"max_share", "--max-df"},
    {"max_words", "--max-words"},
    {"min_documents", "--min-df"},
    {"name_column", "--name-column"},
    {"passage_words", "--passages"},
    {"patterns", "--pattern"},
    {"quotes", "--quotes"},
    {"quotes = false", "--quotes off"},
    {"skip_rows", "--skip-rows"},
    {"stem", "--stem"},
    {"stop_words", "--stop-words"},
    {"text_columns", "--text-column"},
});

}  // namespace

std::string in_flags(std::string_view message) { return rename_fields(message, flag_names, " "); }

}  // namespace kedge::cli
