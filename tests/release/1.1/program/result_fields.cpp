#include "support.hpp"

namespace release_1_1 {

TEST_CASE("1.1: what describes documents keeps its fields", "[1.1]") {
  check_fields<Strings, Strings, Strings, Ids, std::vector<kedge::Column>>(
      kedge::DocumentInfo{
          .names = {}, .labels = {}, .openings = {}, .sources = {}, .metadata = {kedge::Column("a", {"b"})}},
      &kedge::DocumentInfo::metadata);
  check_fields<std::span<const kedge::WordId>, double, Index>(kedge::TokenView{.words = {}, .count = {}, .type = 7},
                                                              &kedge::TokenView::type);
  check_fields<std::string, kedge::Variable::Kind, Strings, Numbers, Ids, kedge::Period>(
      kedge::Variable{
          .name = {}, .kind = {}, .levels = {}, .positions = {}, .level_of = {}, .period = kedge::Period::week},
      &kedge::Variable::period);
  check_fields<std::string, Index, Index, Index, Strings>(
      kedge::TextStep{.name = {}, .documents = {}, .words = {}, .tokens = {}, .examples = {"a"}},
      &kedge::TextStep::examples);
  check_fields<Strings, bool, Index, Index, Index, Index, Index, Index, std::vector<kedge::TextStep>,
               std::vector<kedge::TextStep>>(kedge::TextSummary{.languages = {},
                                                                .is_language_given = {},
                                                                .texts = {},
                                                                .documents = {},
                                                                .tokens = {},
                                                                .kept_words = {},
                                                                .kept_tokens = {},
                                                                .filtered_words = {},
                                                                .removed = {},
                                                                .joined = {{.name = "a"}}},
                                             &kedge::TextSummary::joined);
  check_fields<std::filesystem::path, std::optional<int>, bool>(
      kedge::Destination{.file = {}, .descriptor = {}, .is_direct = true}, &kedge::Destination::is_direct);
  check_fields<kedge::Graph, Index, Index>(kedge::WordGraphFile{.graph = {}, .edges = {}, .unknown_edges = 7},
                                           &kedge::WordGraphFile::unknown_edges);
}

TEST_CASE("1.1: the reports of training and inference keep their fields", "[1.1]") {
  check_fields<kedge::StopReason, std::vector<kedge::PassReport>, std::vector<kedge::Anchor>, Index, Index, Index, bool,
               Index, Numbers, Index, double, bool, bool, Numbers, bool, double, std::vector<kedge::PlainReason>, bool,
               double, Index, Index, Index, Index>(kedge::FitReport{.stop_reason = {},
                                                                    .passes = {},
                                                                    .anchors = {},
                                                                    .random_topics = {},
                                                                    .recovered_words = {},
                                                                    .converged_words = {},
                                                                    .rounded_counts = {},
                                                                    .empty_documents = {},
                                                                    .topic_shares = {},
                                                                    .documents = {},
                                                                    .tokens = {},
                                                                    .singular_recovery = {},
                                                                    .thetaless = {},
                                                                    .modality_shares = {},
                                                                    .leave_one_out = {},
                                                                    .assumed_tokens = {},
                                                                    .plain_reasons = {},
                                                                    .one_topic = {},
                                                                    .mean_length = {},
                                                                    .anchor_groups = {},
                                                                    .anchor_sample = {},
                                                                    .shortlist = {},
                                                                    .dealt_batches = 7},
                                                   &kedge::FitReport::dealt_batches);
  check_fields<Index, Index, Index, Index, Index, kedge::WordFilter, bool>(kedge::AddWordsReport{.added = {},
                                                                                                 .too_rare = {},
                                                                                                 .too_common = {},
                                                                                                 .over_limit = {},
                                                                                                 .without_place = {},
                                                                                                 .filter = {},
                                                                                                 .knew_filter = true},
                                                                           &kedge::AddWordsReport::knew_filter);
  check_fields<Index, double, double, double, std::optional<double>, std::optional<double>, double>(
      kedge::SizeScores{.topics = {},
                        .coherence = {},
                        .exclusivity = {},
                        .diversity = {},
                        .stability = {},
                        .held_out_perplexity = {},
                        .score = 0.7},
      &kedge::SizeScores::score);
  check_fields<Index, Index, double, Index>(
      kedge::TransformReport{
          .empty_documents = {}, .emptied_documents = {}, .unknown_tokens = {}, .documents_without_covariates = 7},
      &kedge::TransformReport::documents_without_covariates);
  check_fields<std::string, kedge::Variable::Kind, Strings, Numbers, kedge::DateOptions>(
      kedge::Covariate{.name = {}, .kind = {}, .levels = {}, .knots = {}, .dates = {.period = kedge::Period::week}},
      &kedge::Covariate::dates);
  check_fields<std::vector<kedge::Covariate>, Doubles>(
      kedge::Covariates{.columns = {}, .coefficients = Doubles::Zero(1, 1)}, &kedge::Covariates::coefficients);
  check_fields<Index, Index, Index>(kedge::Segment{.begin = {}, .end = {}, .topic = 7}, &kedge::Segment::topic);
}

// A model has no default value, which `check_fields` needs.
TEST_CASE("1.1: results that hold a model keep their fields", "[1.1]") {
  using Models = std::map<Index, kedge::Model<>>;
  const Exactly<kedge::Model<>> model{two_topics()};
  static_assert(requires { kedge::Edited<>{.model = model, .new_ids = {}}; });
  CHECK(kedge::Edited<>{model, Exactly<Ids>{{7}}}.new_ids == Ids{7});

  static_assert(requires {
    kedge::SizeChoice<>{
        .table = {}, .topics = {}, .model = model, .is_at_edge = {}, .is_stopped = {}, .other_models = {}};
  });
  const kedge::SizeChoice<> choice{
      Exactly<std::vector<kedge::SizeScores>>{}, Exactly<Index>{}, model, Exactly<bool>{}, Exactly<bool>{},
      Exactly<Models>{{{7, model.value}}}};
  CHECK(choice.other_models.size() == 1);
}

TEST_CASE("1.1: effects keep their fields", "[1.1]") {
  using Intervals = std::vector<std::vector<kedge::Interval>>;
  using Spreads = std::vector<std::vector<kedge::Spread>>;
  check_fields<double, double, double, double>(kedge::Interval{.value = {}, .error = {}, .low = {}, .high = 0.7},
                                               &kedge::Interval::high);
  check_fields<std::string, double, Index>(kedge::EffectLevel{.name = {}, .position = {}, .documents = 7},
                                           &kedge::EffectLevel::documents);
  check_fields<std::string, kedge::Variable::Kind, bool, std::vector<kedge::EffectLevel>, Intervals, Intervals, Index,
               Strings>(kedge::Effects{.column = {},
                                       .kind = {},
                                       .is_trend = {},
                                       .levels = {},
                                       .shares = {},
                                       .differences = {},
                                       .versus = {},
                                       .notes = {"a"}},
                        &kedge::Effects::notes);
  check_fields<double, double>(kedge::Spread{.least = {}, .greatest = 0.7}, &kedge::Spread::greatest);
  check_fields<Numbers, Spreads, Spreads>(
      kedge::EffectsAcrossFits{.overlap = {}, .shares = {}, .differences = Spreads(7)},
      &kedge::EffectsAcrossFits::differences, by_size);
}

TEST_CASE("1.1: scores keep their fields", "[1.1]") {
  check_fields<Ids, double, double>(kedge::BackgroundWords{.ids = {}, .word_share = {}, .token_share = 0.7},
                                    &kedge::BackgroundWords::token_share);
  check_fields<Index, Index, double>(kedge::Twins{.first = {}, .second = {}, .similarity = 0.7},
                                     &kedge::Twins::similarity);
  check_fields<Index, std::string>(kedge::Junk{.topic = {}, .reason = "a"}, &kedge::Junk::reason);
  check_fields<double, double, bool>(kedge::TopicDrift{.distance = {}, .top_overlap = {}, .changed_subject = true},
                                     &kedge::TopicDrift::changed_subject);
  check_fields<double, double, Index>(kedge::LabelPrecision{.value = {}, .balanced = {}, .documents = 7},
                                      &kedge::LabelPrecision::documents);
  check_fields<kedge::TopicScores, Ids>(kedge::WindowCoherence{.scores = {}, .absent_words = {7}},
                                        &kedge::WindowCoherence::absent_words);
}

}  // namespace release_1_1
