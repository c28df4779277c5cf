#include <map>
#include <stdexcept>

#include "support.hpp"

namespace release_1_0 {

static_assert(std::same_as<Index, Eigen::Index> && std::same_as<kedge::WordId, std::int32_t>);
static_assert(kedge::Real<float> && kedge::Real<double> && !kedge::Real<int>);
static_assert(std::same_as<kedge::Matrix<>, Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>>);
static_assert(std::same_as<kedge::ModalityWeights, std::map<std::string, double>>);
static_assert(std::derived_from<kedge::Error, std::runtime_error>);
static_assert(std::derived_from<kedge::Corpus<>, kedge::Counts<float>>);
static_assert(std::same_as<kedge::Counts<>::Scalar, float> && std::same_as<kedge::DiskCorpus<>::Scalar, float>);
static_assert(kedge::Documents<Eigen::MatrixXi> && kedge::Documents<Eigen::SparseMatrix<double>> &&
              kedge::Documents<kedge::Counts<double>> && kedge::Documents<const kedge::Corpus<>&>);
static_assert(kedge::BlockSource<Blocks> && kedge::BlockSource<kedge::DiskCorpus<double>> && !kedge::Documents<Blocks>);
static_assert(kedge::TrainingDocuments<Blocks> && kedge::TrainingDocuments<Floats> && !kedge::TrainingDocuments<int>);
static_assert(kedge::Place<kedge::InMemory> && kedge::Place<kedge::OnDisk> && !kedge::Place<int>);
static_assert(std::same_as<kedge::CorpusIn<double, kedge::InMemory>, kedge::Corpus<double>>);
static_assert(std::same_as<kedge::CorpusIn<float, kedge::OnDisk>, kedge::DiskCorpus<float>>);
static_assert(std::same_as<decltype(kedge::Counts(some<Doubles>())), kedge::Counts<double>>);
static_assert(std::same_as<decltype(kedge::Counts(some<Eigen::MatrixXi>())), kedge::Counts<float>>);
static_assert(std::same_as<decltype(kedge::Corpus(some<Doubles>())), kedge::Corpus<double>>);
static_assert(std::same_as<decltype(kedge::DiskCorpus(some<Blocks>())), kedge::DiskCorpus<float>>);
static_assert(std::same_as<decltype(kedge::DiskCorpus<double>(some<Blocks>()).load()), kedge::Corpus<double>>);
static_assert(std::same_as<decltype(kedge::split_documents(some<Doubles>())), kedge::Split<double>>);
static_assert(std::same_as<decltype(kedge::split_tokens(some<Doubles>())), kedge::TokenSplit<double>>);
static_assert(std::same_as<decltype(kedge::sample_corpus<double>(some<Floats>())), kedge::Sample<double>>);
static_assert(std::same_as<decltype(kedge::plant_topics()), Doubles>);
static_assert(kedge::min_count <= 1e-20 && kedge::max_count >= 1e12);
static_assert(kedge::default_modality == "@default_class");
static_assert(std::array{KEDGE_VERSION_MAJOR, KEDGE_VERSION_MINOR, KEDGE_VERSION_PATCH} >= std::array{1, 0, 0});

TEST_CASE("1.0: kernels and errors", "[1.0]") {
  static_assert(kedge::to_string(kedge::Kernels::best) == "best");
  CHECK(std::string(kedge::to_string(kedge::Kernels::portable)) == "portable");
  CHECK(std::string(kedge::to_string(kedge::Kernels::avx2)) == "avx2");
  CHECK(std::string(kedge::to_string(kedge::Kernels::avx512)) == "avx512");
  CHECK(kedge::is_supported(kedge::Kernels::best));
  CHECK(kedge::is_supported(kedge::Kernels::portable));
  CHECK(std::string(kedge::Error("mine").what()) == "mine");
  CHECK_THROWS_AS(kedge::Counts(floats({{-1}})), kedge::Error);
}

TEST_CASE("1.0: counts have a row for each document", "[1.0]") {
  const Floats matrix = floats({{2, 0, 1, 0}, {0, 0, 0, 0}, {3, 0.5, 0, 0}});
  const kedge::Counts<> counts = matrix;
  CHECK(Ids{counts.documents(), counts.words(), counts.nonzeros(), counts.empty_documents()} == Ids{3, 4, 4, 1});
  CHECK(Ids{counts.offset(0), counts.offset(2), counts.offset(3)} == Ids{0, 2, 4});
  CHECK(counts.tokens() == 6.5);
  CHECK_FALSE(counts.is_integral());
  CHECK(lists(counts.values(), {2, 1, 3, 0.5}));
  CHECK(counts.lengths() == Numbers{3, 0, 3.5});
  CHECK(counts.document_frequencies() == Ids{2, 1, 1, 0});
  CHECK(lists(counts.word_totals(), {5, 0.5, 1, 0}));
  CHECK(kedge::Counts<>().documents() == 0);

  const kedge::Document<float> first = counts.document(0);
  CHECK(lists(first.words, {0, 2}));
  CHECK(lists(first.counts, {2, 1}));
  CHECK(first.size() == 2);
  CHECK(first.tokens() == 3);

  const Eigen::SparseMatrix<float, Eigen::RowMajor, Index> sparse = counts.to_sparse();
  const kedge::Counts borrowed(sparse);
  CHECK(borrowed.values().data() == sparse.valuePtr());
  CHECK(are_near(dense(borrowed), matrix));
  const kedge::Counts<double> wide = counts;
  CHECK(wide.tokens() == 6.5);
}

TEST_CASE("1.0: a vocabulary spells ids from 0", "[1.0]") {
  const kedge::TextSettings settings{.min_length = 3};
  const kedge::Vocabulary words({"rope", "tide", "rope", "sail"}, {"tag", "text", "text", "text"}, settings);
  const std::span<const std::string> spellings = words.spellings();
  CHECK(spellings[1] == "tide");
  CHECK(kedge::Vocabulary(words).spellings() == Strings{"rope", "tide", "rope", "sail"});
  CHECK(words.size() == 4);
  CHECK_FALSE(words.empty());
  CHECK(words.label(3) == "sail");
  CHECK(words.text_settings() == settings);
  CHECK(words.modalities() == Strings{"tag", "text"});
  CHECK(words.main_modality() == "text");
  CHECK(words.modality(0) == "tag");
  CHECK(words.modality_index("text") == 1);
  CHECK(words.find("rope") == 2);
  CHECK(words.find("rope", "tag") == 0);
  CHECK(words.find("oven") == std::nullopt);
  CHECK(words.with_main_modality("tag").find("rope") == 0);

  const kedge::Vocabulary none;
  CHECK(none.label(3) == "#3");
  CHECK(none.main_modality() == "@default_class");
  CHECK(none.text_settings() == std::nullopt);
  CHECK(none != words);
}

TEST_CASE("1.0: a corpus knows its words and documents", "[1.0]") {
  const kedge::DocumentInfo info{.names = {"first", ""}, .labels = {"x", "y"}};
  const kedge::Corpus corpus(floats({{1, 2}, {0, 3}}), kedge::Vocabulary(Strings{"rope", "tide"}), info);
  CHECK(corpus.vocabulary().label(1) == "tide");
  CHECK(corpus.info() == info);
  CHECK(kedge::Corpus<>(corpus).info() == info);
  CHECK(Strings{corpus.name(0), corpus.name(1)} == Strings{"first", "2"});
  CHECK(kedge::Corpus<>().documents() == 0);
  CHECK(kedge::Corpus(kedge::Counts(floats({{1}}))).vocabulary().empty());
  const kedge::Corpus<double> wide = corpus;
  CHECK(wide.vocabulary() == corpus.vocabulary());

  const kedge::Corpus<> tagged = kedge::add_modality(corpus, "tag", {{}, {"rope"}});
  CHECK(holds(dense(tagged), {{1, 2, 0}, {0, 3, 1}}));
  CHECK(tagged.vocabulary().find("rope", "tag") == 2);
}

TEST_CASE("1.0: filters and splits tell where words and rows came from", "[1.0]") {
  const Floats matrix = floats({{1, 1, 0, 2}, {1, 0, 0, 3}, {1, 0, 4, 0}, {1, 0, 5, 6}, {1, 0, 0, 0}});
  const kedge::Corpus corpus(matrix);
  const kedge::Filtered<kedge::Corpus<>> kept = kedge::filter_words(corpus, {.min_documents = 2, .max_share = 0.9});
  CHECK(kept.old_ids == Ids{2, 3});
  CHECK(holds(dense(kept.corpus), {{0, 2}, {0, 3}, {4, 0}, {5, 6}, {0, 0}}));
  CHECK(kedge::filter_words(corpus, {.max_words = 2}).old_ids == Ids{0, 3});
  CHECK(holds(dense(kedge::select_documents(corpus, {2, 0})), {{1, 0, 4, 0}, {1, 1, 0, 2}}));

  const kedge::Split<> split = kedge::split_documents(corpus, {.test_share = 0.3});
  CHECK(Ids{split.train.documents(), split.test.documents()} == Ids{3, 2});
  CHECK(std::ranges::is_sorted(split.train_rows));
  CHECK(are_near(dense(split.train), dense(kedge::select_documents(corpus, split.train_rows))));
  CHECK(are_near(dense(split.test), dense(kedge::select_documents(corpus, split.test_rows))));

  const kedge::TokenSplit<> tokens = kedge::split_tokens(three_themes(), {.test_share = 0.2});
  CHECK(Ids{tokens.train.documents(), tokens.test.documents()} == Ids{60, 60});
  CHECK(tokens.train.tokens() + tokens.test.tokens() == three_themes().tokens());
  CHECK(tokens.train.tokens() > 2 * tokens.test.tokens());
}

TEST_CASE("1.0: blocks are joined by spelling on disk", "[1.0]") {
  const Folder folder;
  const Blocks source{{kedge::Corpus(floats({{1, 2}}), kedge::Vocabulary(Strings{"rope", "tide"})),
                       kedge::Corpus(floats({{3, 4}, {0, 5}}), kedge::Vocabulary(Strings{"sail", "rope"}))}};
  const kedge::DiskCorpus corpus(source, {.folder = folder.path});
  CHECK(Ids{corpus.documents(), corpus.words(), corpus.nonzeros()} == Ids{3, 3, 5});
  CHECK(corpus.tokens() == 15);
  CHECK(corpus.vocabulary().spellings() == Strings{"rope", "tide", "sail"});
  CHECK(holds(dense(corpus.load()), {{1, 2, 0}, {4, 0, 3}, {5, 0, 0}}));
  Index seen = 0;
  corpus.for_each_block([&](const kedge::Corpus<>& block) { seen += block.documents(); });
  CHECK(seen == 3);
  CHECK(holds(dense(kedge::DiskCorpus(source, {.share = 1, .shares = 2}).load()), {{4, 0, 3}}));

  const kedge::Filtered<kedge::DiskCorpus<>> kept = kedge::filter_words(corpus, {.min_documents = 2});
  CHECK(kept.old_ids == Ids{0});
  CHECK(holds(dense(kept.corpus.load()), {{1}, {4}, {5}}));
}

TEST_CASE("1.0: synthetic corpora", "[1.0]") {
  const Doubles phi = kedge::plant_topics({.words = 9, .topics = 2, .anchor_probability = 0.25});
  CHECK(is_phi(phi, 9, 2));
  CHECK(Numbers{phi(0, 0), phi(0, 1), phi(1, 0), phi(1, 1)} == Numbers{0.25, 0, 0, 0.25});

  const kedge::Sample<float> sample = kedge::sample_corpus(phi, {.documents = 3, .length = 7, .length_spread = 0});
  CHECK(sample.counts.lengths() == Numbers{7, 7, 7});
  CHECK(Ids{sample.counts.words(), sample.theta.rows(), sample.theta.cols()} == Ids{9, 3, 2});
  CHECK(holds(kedge::exact_cooccurrence(Doubles{{1, 0}, {0, 1}}, 0.5), {{0.375, 0.125}, {0.125, 0.375}}));
}

}  // namespace release_1_0
