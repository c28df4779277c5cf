#include "support.hpp"

namespace release_1_1 {

TEST_CASE("1.1: the options of corpora and files keep their fields", "[1.1]") {
  check_fields<std::string, std::string, bool>(kedge::Condition{.column = {}, .value = {}, .excludes = true},
                                               &kedge::Condition::excludes);
  check_fields<kedge::DateOrder, kedge::Period>(kedge::DateOptions{.order = {}, .period = kedge::Period::week},
                                                &kedge::DateOptions::period);
  check_fields<Index, double, Index, bool>(
      kedge::WordFilter{.min_documents = {}, .max_share = {}, .max_words = {}, .remember_ids = true},
      &kedge::WordFilter::remember_ids);
  check_fields<Ids, double, std::string>(kedge::Transaction{.words = {}, .count = {}, .type = "a"},
                                         &kedge::Transaction::type);
  check_fields<kedge::Vocabulary, std::optional<int>, bool, Strings, Strings*, bool>(
      kedge::ReadOptions{
          .vocabulary = {}, .first_id = {}, .transposed = {}, .modalities = {}, .notes = {}, .keep_order = true},
      &kedge::ReadOptions::keep_order);
  check_fields<bool, bool>(kedge::FormatHints{.has_text_column = {}, .has_vocabulary = true},
                           &kedge::FormatHints::has_vocabulary);
  check_fields<std::string, kedge::Execution, std::vector<kedge::EffectOptions>>(
      kedge::ReportOptions{.title = {}, .execution = {}, .effects = {{.by = "a"}}}, &kedge::ReportOptions::effects,
      by_size);

  // A program cannot name the type of the recipe, and may only reset it.
  static_assert(requires(kedge::TextSettings settings) { settings.recipe.reset(); });
  check_fields<int, bool, bool, Strings, std::string, kedge::Splitting, bool, bool, bool>(
      kedge::TextSettings{.min_length = {},
                          .keep_case = {},
                          .keep_numbers = {},
                          .stop_words = {},
                          .language = {},
                          .splitting = {},
                          .keep_markup = {},
                          .stem = {},
                          .phrases = true},
      &kedge::TextSettings::phrases);
}

TEST_CASE("1.1: the options of training keep their fields", "[1.1]") {
  check_fields<Index, std::optional<int>, std::uint64_t, kedge::Start, kedge::RecoveryMethod, int, kedge::Execution,
               std::vector<kedge::Anchor>, kedge::Rectification, bool, kedge::MStep, bool, bool, Index,
               std::optional<kedge::Pruning>, std::vector<kedge::TopicGuide>, kedge::ModalityWeights, kedge::Checkpoint,
               std::optional<bool>, std::optional<double>, kedge::ModalityWeights, bool, std::optional<Index>,
               std::optional<Index>, Strings, kedge::DateOptions, Ids, double, double, kedge::TransactionWeights>(
      kedge::FitOptions{.topics = {},
                        .passes = {},
                        .seed = {},
                        .start = {},
                        .recovery = {},
                        .fast_passes = {},
                        .execution = {},
                        .anchors = {},
                        .rectification = {},
                        .learn_prior = {},
                        .m_step = {},
                        .thetaless = {},
                        .diagnose = {},
                        .batch_size = {},
                        .pruning = {},
                        .guides = {},
                        .modality_weights = {},
                        .checkpoint = {},
                        .leave_one_out = {},
                        .seen_tokens = {},
                        .relative_modality_weights = {},
                        .one_topic = {},
                        .shortlist = {},
                        .dealt_batches = {},
                        .covariates = {},
                        .dates = {},
                        .upper_levels = {},
                        .parent_weight = {},
                        .hierarchy_sparsing = {},
                        .transaction_weights = {{"a", 2}}},
      &kedge::FitOptions::transaction_weights);
  check_fields<int, bool, bool, int, int, double, double, kedge::Execution, kedge::MStep, double, bool, bool,
               kedge::ModalityWeights, Ids, bool, Index, std::map<std::string, double>>(
      kedge::ArtmOptions{.inner_steps = {},
                         .reset_theta = {},
                         .recount = {},
                         .fast_passes = {},
                         .fast_steps = {},
                         .flush_below = {},
                         .tolerance = {},
                         .execution = {},
                         .m_step = {},
                         .gradient_rate = {},
                         .thetaless = {},
                         .diagnose = {},
                         .modality_weights = {},
                         .frozen_topics = {},
                         .leave_one_out = {},
                         .shortlist = {},
                         .transaction_weights = {{"a", 2}}},
      &kedge::ArtmOptions::transaction_weights);
  check_fields<std::string, Strings, double, bool, Numbers, kedge::Vocabulary, Numbers, double>(
      kedge::TopicGuide{.name = {},
                        .seeds = {},
                        .seed_strength = {},
                        .background = {},
                        .frozen_phi = {},
                        .vocabulary = {},
                        .start_phi = {},
                        .start_share = 0.7},
      &kedge::TopicGuide::start_share);
  check_fields<Ids, kedge::SizeRule, std::function<kedge::Control(Index)>, bool>(
      kedge::SizeOptions{.sizes = {}, .rule = {}, .on_size = {}, .keep_models = true},
      &kedge::SizeOptions::keep_models);
  const kedge::Under<> under{.parent = Exactly<kedge::Model<>>{two_topics()}};
  CHECK(under.parent.topics() == 2);
}

TEST_CASE("1.1: the options of changing a model keep their fields", "[1.1]") {
  kedge::AddWordsReport report;
  check_fields<std::optional<Index>, std::optional<double>, std::optional<Index>, kedge::Execution,
               kedge::AddWordsReport*>(
      kedge::AddWordsOptions{.min_documents = {}, .max_share = {}, .max_words = {}, .execution = {}, .report = &report},
      &kedge::AddWordsOptions::report);
  check_fields<std::uint64_t, kedge::Execution>(kedge::AddTopicsOptions{.seed = {}, .execution = {.threads = 3}},
                                                &kedge::AddTopicsOptions::execution);
  check_fields<std::map<Index, std::string>, std::vector<Ids>, Ids, std::optional<Index>>(
      kedge::Edits{.names = {}, .merges = {}, .drops = {}, .level = 7}, &kedge::Edits::level);
}

TEST_CASE("1.1: regularizers and token functors keep their fields", "[1.1]") {
  const kedge::Graph graph(floats({{0, 1}, {1, 0}}));
  check_fields<double, kedge::Graph>(kedge::Biterms{.tau = {}, .graph = graph}, &kedge::Biterms::graph);
  check_fields<double, kedge::Graph>(kedge::NetPlsa{.tau = {}, .graph = graph}, &kedge::NetPlsa::graph);
  check_fields<double, Numbers>(kedge::LabelBalance{.tau = {}, .word_weights = {7}},
                                &kedge::LabelBalance::word_weights);
  check_fields<double, Doubles, bool>(kedge::Repulsion{.tau = {}, .given = {}, .squared = true},
                                      &kedge::Repulsion::squared);
  check_fields<double, Index, double, bool>(
      kedge::SpecifiedSparsity{.tau = {}, .most = {}, .mass = {}, .per_word = true},
      &kedge::SpecifiedSparsity::per_word);
  check_fields<double, Ids>(kedge::TimeSmoothing{.tau = {}, .stamps = {7}}, &kedge::TimeSmoothing::stamps);
  check_fields<double, double>(kedge::BestPath{.change_cost = {}, .purity = 0.77}, &kedge::BestPath::purity);
  check_fields<double, Index, Ids, double>(
      kedge::MovingSum{.tau = {}, .window = {}, .background = {}, .threshold = 0.77}, &kedge::MovingSum::threshold);
  check_fields<Index, double, Ids>(kedge::Segmentation{.window = {}, .threshold = {}, .background = {7}},
                                   &kedge::Segmentation::background);
  check_fields<kedge::Side, std::optional<Ids>, std::optional<std::string>>(
      kedge::Scope{.side = {}, .topics = {}, .modality = "a"}, &kedge::Scope::modality);
  check_fields<bool, bool, bool, bool, std::vector<kedge::Scope>, bool, int, bool, Numbers>(
      kedge::Roles{.phi = {},
                   .theta = {},
                   .exact_on_phi = {},
                   .exact_on_theta = {},
                   .replaces = {},
                   .is_saved = {},
                   .steady_from = {},
                   .relative = {},
                   .schedule = {0, 7}},
      &kedge::Roles::schedule);
}

TEST_CASE("1.1: the options of inference, effects and scores keep their fields", "[1.1]") {
  check_fields<int, Numbers, kedge::ModalityWeights, bool, double, Index, kedge::Covariates, kedge::TransactionWeights>(
      kedge::Inference{.steps = {},
                       .prior = {},
                       .modality_weights = {},
                       .one_topic = {},
                       .token = {},
                       .shortlist = {},
                       .covariates = {},
                       .transaction_weights = {{"a", 2}}},
      &kedge::Inference::transaction_weights);
  check_fields<std::string, bool, Strings, std::string, std::string, kedge::DateOptions, bool, kedge::Execution>(
      kedge::EffectOptions{.by = {},
                           .trend = {},
                           .adjust = {},
                           .cluster = {},
                           .versus = {},
                           .dates = {},
                           .weigh_documents_equally = {},
                           .execution = {.threads = 3}},
      &kedge::EffectOptions::execution);
  check_fields<double, bool>(kedge::BackgroundOptions{.threshold = {}, .reverse = true},
                             &kedge::BackgroundOptions::reverse);
  check_fields<Index, std::optional<Index>, kedge::Execution>(
      kedge::WindowOptions{.top = {}, .window = {}, .execution = {.threads = 3}}, &kedge::WindowOptions::execution);
}

TEST_CASE("1.1: enumerations keep their values", "[1.1]") {
  using kedge::DateOrder, kedge::Period, kedge::PlainReason, kedge::Splitting;
  using Kind = kedge::Variable::Kind;
  CHECK(are_distinct({DateOrder::automatic, DateOrder::day_first, DateOrder::month_first}));
  CHECK(are_distinct({Period::automatic, Period::day, Period::week, Period::month, Period::year}));
  CHECK(are_distinct({Splitting::words, Splitting::blanks, Splitting::release_1_0}));
  CHECK(are_distinct({Kind::category, Kind::number, Kind::date}));
  CHECK(are_distinct({kedge::SizeRule::readability, kedge::SizeRule::perplexity}));
  CHECK(are_distinct({kedge::Side::phi, kedge::Side::theta}));
  CHECK(are_distinct({kedge::Continue, kedge::Stop, kedge::StopNow}));
  CHECK(are_distinct({PlainReason::loss, PlainReason::thetaless, PlainReason::diagnostics, PlainReason::rare_words,
                      PlainReason::fast_passes, PlainReason::pruning, PlainReason::transactions,
                      PlainReason::token_functors}));
  CHECK_FALSE(kedge::to_string(PlainReason::loss).empty());
  CHECK(kedge::to_string(kedge::Stage::upper_levels) != kedge::to_string(kedge::Stage::em));
}

}  // namespace release_1_1
