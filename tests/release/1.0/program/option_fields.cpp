#include "fields.hpp"

namespace release_1_0 {

TEST_CASE("1.0: the options of corpora and files keep their fields", "[1.0]") {
  Strings notes;
  check_fields<int, kedge::Kernels, double>(
      kedge::Execution{.threads = 1, .kernels = kedge::Kernels::portable, .max_memory_gib = 0.7},
      &kedge::Execution::max_memory_gib);
  check_fields<std::filesystem::path, Index, Index>(kedge::OnDisk{.folder = ".", .share = 1, .shares = 7},
                                                    &kedge::OnDisk::shares);
  check_fields<Index, double, Index>(kedge::WordFilter{.min_documents = 2, .max_share = 0.5, .max_words = 7},
                                     &kedge::WordFilter::max_words);
  check_fields<double, std::uint64_t>(kedge::SplitOptions{.test_share = 0.5, .seed = 7}, &kedge::SplitOptions::seed);
  check_fields<Index, Index, double, double, std::uint64_t>(
      kedge::PlantOptions{.words = 9, .topics = 2, .concentration = 0.5, .anchor_probability = 0.1, .seed = 7},
      &kedge::PlantOptions::seed);
  check_fields<Index, Index, double, double, std::uint64_t>(
      kedge::SampleOptions{.documents = 9, .length = 5, .length_spread = 0.5, .alpha = 0.5, .seed = 7},
      &kedge::SampleOptions::seed);
  check_fields<int, bool, bool, Strings>(
      kedge::TextSettings{.min_length = 3, .keep_case = true, .keep_numbers = true, .stop_words = {"a"}},
      &kedge::TextSettings::stop_words);
  check_fields<kedge::Vocabulary, std::optional<int>, bool, Strings, Strings*>(
      kedge::ReadOptions{.vocabulary = {}, .first_id = 1, .transposed = true, .modalities = {"a"}, .notes = &notes},
      &kedge::ReadOptions::notes);
  check_fields<bool>(kedge::VocabularyOptions{.modality_column = true}, &kedge::VocabularyOptions::modality_column);
  check_fields<std::string, kedge::Execution>(kedge::ReportOptions{.title = "a", .execution = {.threads = 3}},
                                              &kedge::ReportOptions::execution);
  check_fields<Strings, Strings>(kedge::TsvLabels{.rows = {"a"}, .header = {"b"}}, &kedge::TsvLabels::header);
}

TEST_CASE("1.0: the options of anchors keep their fields", "[1.0]") {
  check_fields<kedge::Weighting, kedge::Execution>(
      kedge::CooccurrenceOptions{.weighting = kedge::Weighting::equal, .execution = {.threads = 3}},
      &kedge::CooccurrenceOptions::execution);
  check_fields<int, Index, std::uint64_t>(kedge::ProjectionOptions{.rounds = 2, .oversampling = 3, .seed = 7},
                                          &kedge::ProjectionOptions::seed);
  check_fields<int, int, kedge::ProjectionOptions>(
      kedge::RectifyOptions{.rounds = 2, .subspace_rounds = 2, .projection = {.rounds = 77}},
      &kedge::RectifyOptions::projection);
  check_fields<Index, Index, Index, bool, std::uint64_t, std::vector<kedge::Anchor>>(
      kedge::AnchorOptions{
          .candidates = 9, .min_documents = 2, .dimensions = 5, .clean_up = false, .seed = 7, .given = {1}},
      &kedge::AnchorOptions::given);
  check_fields<int, double>(kedge::RecoveryOptions{.max_iterations = 9, .tolerance = 0.7},
                            &kedge::RecoveryOptions::tolerance);
  check_fields<double, double, int, std::uint64_t, kedge::Execution>(
      kedge::DirichletOptions{.min_scale = 0.5, .max_scale = 1.5, .scales = 3, .seed = 7, .execution = {.threads = 3}},
      &kedge::DirichletOptions::execution);
}

TEST_CASE("1.0: the options of training keep their fields", "[1.0]") {
  check_fields<Index, std::optional<int>, std::uint64_t, kedge::Start, kedge::RecoveryMethod, int, kedge::Execution,
               std::vector<kedge::Anchor>, kedge::Rectification, bool, kedge::MStep, bool, bool, Index,
               std::optional<kedge::Pruning>, std::vector<kedge::TopicGuide>, kedge::ModalityWeights, kedge::Checkpoint,
               std::optional<bool>>(kedge::FitOptions{.topics = 2,
                                                      .passes = 3,
                                                      .seed = 7,
                                                      .start = kedge::Start::random,
                                                      .recovery = kedge::RecoveryMethod::kl,
                                                      .fast_passes = 1,
                                                      .execution = {},
                                                      .anchors = {1},
                                                      .rectification = kedge::Rectification::dense,
                                                      .learn_prior = true,
                                                      .m_step = kedge::MStep::unbiased,
                                                      .thetaless = true,
                                                      .diagnose = true,
                                                      .batch_size = 9,
                                                      .pruning = kedge::Pruning{},
                                                      .guides = {},
                                                      .modality_weights = {{"a", 2}},
                                                      .checkpoint = {"a"},
                                                      .leave_one_out = false},
                                    &kedge::FitOptions::leave_one_out);
  check_fields<std::filesystem::path, int, std::string>(kedge::Checkpoint{.path = "a", .every = 2, .tag = "b"},
                                                        &kedge::Checkpoint::tag);
  check_fields<std::string, Strings, double, bool, Numbers, kedge::Vocabulary>(
      kedge::TopicGuide{.name = "a",
                        .seeds = {"b"},
                        .seed_strength = 0.1,
                        .background = true,
                        .frozen_phi = {1},
                        .vocabulary = kedge::Vocabulary(Strings{"b"})},
      &kedge::TopicGuide::vocabulary);
  check_fields<int, bool, bool, int, int, double, double, kedge::Execution, kedge::MStep, double, bool, bool,
               kedge::ModalityWeights, Ids>(kedge::ArtmOptions{.inner_steps = 2,
                                                               .reset_theta = true,
                                                               .recount = true,
                                                               .fast_passes = 1,
                                                               .fast_steps = 1,
                                                               .flush_below = 0.1,
                                                               .tolerance = 0.1,
                                                               .execution = {},
                                                               .m_step = kedge::MStep::gradient,
                                                               .gradient_rate = 1.5,
                                                               .thetaless = true,
                                                               .diagnose = true,
                                                               .modality_weights = {},
                                                               .frozen_topics = {1}},
                                            &kedge::ArtmOptions::frozen_topics);
  check_fields<Index, double, double, bool, std::uint64_t, bool, kedge::ArtmOptions>(
      kedge::OnlineOptions{.batch_size = 9,
                           .offset = 1.5,
                           .decay = 0.5,
                           .shuffle = false,
                           .seed = 7,
                           .rescale = false,
                           .em = {.inner_steps = 77}},
      &kedge::OnlineOptions::em);
  check_fields<kedge::PruningCost, double, double, double, bool, int>(kedge::Pruning{.cost = kedge::PruningCost::count,
                                                                                     .min_cost = 0.5,
                                                                                     .percentile = 0.5,
                                                                                     .max_cost = 1.5,
                                                                                     .keep_every_word = false,
                                                                                     .passes = 7},
                                                                      &kedge::Pruning::passes);
  check_fields<Floats, Floats, std::vector<kedge::PassReport>>(
      kedge::ArtmState<>{.phi = {}, .theta = {}, .history = {{.pass = 1}}}, &kedge::ArtmState<>::history);
}

TEST_CASE("1.0: regularizers and losses keep their fields", "[1.0]") {
  const kedge::Graph graph(floats({{0, 1}, {1, 0}}));
  check_fields<double, Numbers, Numbers>(kedge::SmoothPhi{.tau = 0.5, .word_weights = {1}, .topic_weights = {2}},
                                         &kedge::SmoothPhi::topic_weights);
  check_fields<double, Numbers, Numbers>(kedge::SparsePhi{.tau = 0.5, .word_weights = {1}, .topic_weights = {2}},
                                         &kedge::SparsePhi::topic_weights);
  check_fields<double, Numbers>(kedge::SmoothTheta{.tau = 0.5, .topic_weights = {2}},
                                &kedge::SmoothTheta::topic_weights);
  check_fields<double, Numbers>(kedge::SparseTheta{.tau = 0.5, .topic_weights = {2}},
                                &kedge::SparseTheta::topic_weights);
  check_fields<double>(kedge::Decorrelation{.tau = 0.7}, &kedge::Decorrelation::tau);
  check_fields<double>(kedge::TopicSelection{.tau = 0.7}, &kedge::TopicSelection::tau);
  check_fields<double, kedge::Graph>(kedge::Coherence{.tau = 0.5, .graph = graph}, &kedge::Coherence::graph);
  check_fields<double, kedge::Graph>(kedge::DocumentGraph{.tau = 0.5, .graph = graph}, &kedge::DocumentGraph::graph);
  check_fields<double, double>(kedge::RelativeOptions{.tau = 0.5, .gamma = 0.7}, &kedge::RelativeOptions::gamma);
  check_fields<Index, Index, kedge::Execution>(
      kedge::WordGraphOptions{.neighbours = 2, .min_documents = 2, .execution = {.threads = 3}},
      &kedge::WordGraphOptions::execution);
  check_fields<double>(kedge::LogPowerLoss{.power = 0.7}, &kedge::LogPowerLoss::power);
}

TEST_CASE("1.0: the options of inference and scores keep their fields", "[1.0]") {
  kedge::TransformReport report;
  check_fields<int, Numbers, kedge::ModalityWeights>(
      kedge::Inference{.steps = 2, .prior = {1}, .modality_weights = {{"a", 2}}}, &kedge::Inference::modality_weights);
  check_fields<kedge::Execution, kedge::TransformReport*>(kedge::TransformOptions{.execution = {}, .report = &report},
                                                          &kedge::TransformOptions::report);
  check_fields<kedge::TopicDistance, kedge::Execution>(
      kedge::StabilityOptions{.distance = kedge::TopicDistance::kl, .execution = {.threads = 3}},
      &kedge::StabilityOptions::execution);
  check_fields<double, kedge::Execution>(kedge::UniquenessOptions{.purity_tolerance = 0.1, .execution = {.threads = 3}},
                                         &kedge::UniquenessOptions::execution);
}

}  // namespace release_1_0
