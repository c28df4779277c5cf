#include "fields.hpp"

namespace release_1_0 {

TEST_CASE("1.0: documents and their splits keep their fields", "[1.0]") {
  const kedge::Corpus<> corpus = three_themes();
  const std::array counts{1.0F};
  check_fields<std::span<const kedge::WordId>, std::span<const float>>(kedge::Document<>{.words = {}, .counts = counts},
                                                                       &kedge::Document<>::counts);
  check_fields<Strings, Strings, Strings>(kedge::DocumentInfo{.names = {"a"}, .labels = {"b"}, .openings = {"c"}},
                                          &kedge::DocumentInfo::openings);
  check_fields<kedge::Corpus<>, Ids>(kedge::Filtered<kedge::Corpus<>>{.corpus = corpus, .old_ids = {1}},
                                     &kedge::Filtered<kedge::Corpus<>>::old_ids);
  check_fields<kedge::Corpus<>, kedge::Corpus<>, Ids, Ids>(
      kedge::Split<>{.train = corpus, .test = corpus, .train_rows = {0}, .test_rows = {1}}, &kedge::Split<>::test_rows);
  check_fields<kedge::Corpus<>, kedge::Corpus<>>(kedge::TokenSplit<>{.train = corpus, .test = corpus},
                                                 &kedge::TokenSplit<>::test);
  check_fields<kedge::Counts<>, Doubles>(kedge::Sample<>{.counts = {}, .theta = Doubles::Zero(1, 1)},
                                         &kedge::Sample<>::theta);
}

TEST_CASE("1.0: the reports of training keep their fields", "[1.0]") {
  check_fields<Floats, Eigen::VectorXd, Index, Index, bool, double>(kedge::Recovery<>{.phi = {},
                                                                                      .topic_shares = {},
                                                                                      .recovered_words = 2,
                                                                                      .converged_words = 1,
                                                                                      .singular = true,
                                                                                      .negative_mass = 0.7},
                                                                    &kedge::Recovery<>::negative_mass);
  check_fields<Numbers, double, Numbers, Numbers>(
      kedge::DirichletPrior{.alpha = {1}, .scale = 0.5, .scales = {1}, .log_likelihoods = {-1}},
      &kedge::DirichletPrior::log_likelihoods);
  check_fields<double, Index, double, double, double>(
      kedge::Diagnostics{
          .objective = 0.5, .revived_entries = 1, .least_entry = 0.5, .least_peak = 0.5, .bound_gain = 0.7},
      &kedge::Diagnostics::bound_gain);
  check_fields<int, bool, double, double, Index, Index, Index, Index, std::optional<kedge::Diagnostics>>(
      kedge::PassReport{.pass = 1,
                        .fast = true,
                        .log_likelihood = -0.5,
                        .perplexity = 1.5,
                        .zero_probabilities = 1,
                        .emptied_topics = 1,
                        .emptied_documents = 1,
                        .pruned_entries = 1,
                        .diagnostics = kedge::Diagnostics{}},
      &kedge::PassReport::diagnostics);
  check_fields<kedge::StopReason, std::vector<kedge::PassReport>, std::vector<kedge::Anchor>, Index, Index, Index, bool,
               Index, Numbers, Index, double, bool, bool, Numbers, bool>(
      kedge::FitReport{.stop_reason = kedge::StopReason::converged,
                       .passes = {},
                       .anchors = {1},
                       .random_topics = 1,
                       .recovered_words = 2,
                       .converged_words = 1,
                       .rounded_counts = true,
                       .empty_documents = 1,
                       .topic_shares = {1},
                       .documents = 2,
                       .tokens = 1.5,
                       .singular_recovery = true,
                       .thetaless = true,
                       .modality_shares = {1},
                       .leave_one_out = true},
      &kedge::FitReport::leave_one_out);
}

TEST_CASE("1.0: the parts of a model keep their fields", "[1.0]") {
  check_fields<Index, std::string, double>(kedge::TopWord{.id = 1, .text = "a", .probability = 0.7},
                                           &kedge::TopWord::probability);
  check_fields<std::string, bool, bool>(kedge::TopicInfo{.name = "a", .frozen = true, .background = true},
                                        &kedge::TopicInfo::background);
  check_fields<Index, Index, double>(
      kedge::TransformReport{.empty_documents = 1, .emptied_documents = 1, .unknown_tokens = 0.7},
      &kedge::TransformReport::unknown_tokens);
  check_fields<Index, Index, Index, kedge::Vocabulary>(
      kedge::ModelShape{.words = 1, .topics = 2, .documents = 3, .vocabulary = kedge::Vocabulary(Strings{"a"})},
      &kedge::ModelShape::vocabulary);
}

TEST_CASE("1.0: scores keep their fields", "[1.0]") {
  check_fields<double, Eigen::VectorXd>(kedge::TopicScores{.mean = 0.5, .by_topic = Eigen::VectorXd::Zero(1)},
                                        &kedge::TopicScores::by_topic);
  check_fields<double, double, double, double, Index>(
      kedge::Perplexity{
          .value = 1.5, .log_likelihood = -0.5, .tokens = 1.5, .unknown_tokens = 0.5, .zero_probabilities = 7},
      &kedge::Perplexity::zero_probabilities);
  check_fields<Ids, Eigen::VectorXd, double>(kedge::Matching{.topics = {1}, .errors = {}, .mean_error = 0.7},
                                             &kedge::Matching::mean_error);
  check_fields<double, double>(kedge::Estimate{.mean = 0.5, .standard_error = 0.7}, &kedge::Estimate::standard_error);
  check_fields<kedge::TopicScores, kedge::TopicScores, kedge::TopicScores>(
      kedge::TopicKernels{.size = {}, .purity = {}, .contrast = {.mean = 0.7}}, &kedge::TopicKernels::contrast);
  check_fields<bool, std::vector<bool>, std::vector<bool>, kedge::TopicScores, kedge::TopicScores>(
      kedge::Uniqueness{.is_unique = true,
                        .has_pure_document = {true},
                        .has_independent_zeros = {true},
                        .measure = {},
                        .normalised_measure = {.mean = 0.7}},
      &kedge::Uniqueness::normalised_measure);
}

}  // namespace release_1_0
