
#include "kedge/corpus/filter.hpp"
#include "kedge/corpus/split.hpp"
#include "kedge/corpus/synthetic.hpp"
#include "support/testing.hpp"

namespace kedge::test {
namespace {

using ByRows = Eigen::SparseMatrix<float, Eigen::RowMajor>;

template <class Scalar>
Matrix<double> dense(const Counts<Scalar>& counts) {
  return counts.to_sparse().toDense().template cast<double>();
}

}  // namespace

TEST_CASE("Counts borrows a compressed row-major lvalue and copies anything else", "[corpus]") {
  const Matrix<double> expected = random_counts(9, 7, 1);
  ByRows sparse = expected.cast<float>().sparseView();
  const Eigen::SparseMatrix<float, Eigen::RowMajor, std::int64_t> wide = sparse;
  const Eigen::Map<const ByRows> map(9, 7, sparse.nonZeros(), sparse.outerIndexPtr(), sparse.innerIndexPtr(),
                                     sparse.valuePtr());
  const Counts of_sparse(sparse);
  const Counts of_map(map);
  const Counts of_wide(wide);
  CHECK(of_sparse.values().data() == sparse.valuePtr());
  CHECK(of_map.document(0).words.data() == sparse.innerIndexPtr());
  CHECK(of_wide.values().data() == wide.valuePtr());
  CHECK(dense(of_wide) == expected);

  const std::vector<Counts<>> copies{ByRows(sparse),
                                     Eigen::SparseMatrix<int>(sparse.cast<int>()),
                                     Eigen::MatrixXi(expected.cast<int>()),
                                     expected.array() + 0,
                                     sparse * 1.0F,
                                     Counts<double>(sparse)};
  sparse.coeffs().setZero();
  for (const Counts<>& copy : copies) {
    CHECK(dense(copy) == expected);
  }
  CHECK(dense(Counts(wide.middleRows(2, 3))) == expected.middleRows(2, 3));
}

TEST_CASE("Counts tidies unsorted, repeated, zero and uncompressed entries", "[corpus]") {
  const std::array offsets{0, 4, 4};
  const std::array words{2, 0, 2, 1};
  const std::array values{1.0F, 5.0F, 2.5F, 0.0F};
  const Eigen::Map<const ByRows> map(2, 3, 4, offsets.data(), words.data(), values.data());
  const Counts counts(map);
  CHECK(dense(counts) == Matrix<double>{{5, 0, 3.5}, {0, 0, 0}});
  CHECK(counts.nonzeros() == 2);
  CHECK(counts.tokens() == 8.5);
  CHECK(counts.empty_documents() == 1);
  CHECK(counts.document_frequencies() == std::vector<Index>{1, 0, 1});
  CHECK(!counts.is_integral());

  ByRows loose(2, 3);
  loose.reserve(Eigen::VectorXi::Constant(2, 3));
  loose.insert(1, 2) = 4;
  CHECK(dense(Counts(loose)) == Matrix<double>{{0, 0, 0}, {0, 0, 4}});
  CHECK(Counts<>().documents() == 0);
}

TEST_CASE("a negative, NaN, infinite or huge count is named with its place", "[corpus]") {
  Matrix<double> counts = Matrix<double>::Ones(3, 4);
  counts(2, 1) = GENERATE(-1.0, nan, infinity, 1e13, 1e-40);
  ByRows sparse = Matrix<float>::Ones(3, 4).sparseView();
  sparse.coeffRef(2, 1) = static_cast<float>(counts(2, 1));
  CHECK_THROWS_WITH(Counts(counts), says("word 1 in document 2"));
  CHECK_THROWS_WITH(Counts(sparse), says("word 1 in document 2"));
}

TEST_CASE("a vocabulary finds and labels words", "[corpus]") {
  const Vocabulary vocabulary({"a", "---", "b", "---"});
  CHECK(vocabulary.find("b") == 2);
  CHECK(vocabulary.find("---") == 1);
  CHECK(!vocabulary.find("c"));
  CHECK(vocabulary.label(2) == "b");
  CHECK(Corpus<double>(Corpus(Matrix<float>::Ones(2, 4), vocabulary)).vocabulary() == vocabulary);
  CHECK(Vocabulary().label(2) == "#2");
  CHECK_THROWS_WITH(vocabulary.label(4), says("from 0 to 3"));
  CHECK_THROWS_WITH(Corpus(Matrix<float>::Ones(2, 3), vocabulary), says("4 words") && says("3 columns"));
}

TEST_CASE("a split keeps every document once, and word ids as they are", "[corpus]") {
  const Matrix<double> counts = random_counts(50, 6, 2);
  const auto split = split_documents(counts, {.test_share = 0.2});
  CHECK(split.test_rows.size() == 10);
  Matrix<double> joined = Matrix<double>::Zero(50, 6);
  joined(split.train_rows, Eigen::seqN(0, 6)) += dense(split.train);
  joined(split.test_rows, Eigen::seqN(0, 6)) += dense(split.test);
  CHECK(joined == counts);
  CHECK(split_documents(counts, {.test_share = 0.2, .seed = 2}).test_rows != split.test_rows);
  CHECK_THROWS_WITH(split_documents(counts, {.test_share = 1}), says("test_share"));
}

TEST_CASE("a token split keeps every token once, and holds out its share", "[corpus]") {
  const Matrix<double> counts = random_counts(200, 50, 2) * GENERATE(1.0, 1.25, 1e9);
  const auto split = split_tokens(counts, {.test_share = 0.2});
  CHECK(dense(split.train) + dense(split.test) == counts);
  CHECK_THAT(split.test.tokens() / counts.sum(), WithinAbs(0.2, 0.015));
}

TEST_CASE("a filter drops rare and common words, and gives its id map", "[corpus]") {
  const Corpus corpus(Matrix<double>{{9, 1, 2, 0, 1}, {0, 1, 3, 4, 1}, {0, 1, 0, 5, 1}, {0, 1, 0, 0, 0}},
                      Vocabulary({"rare", "common", "a", "b", "c"}));
  const auto filtered = filter_words(corpus, {.min_documents = 2, .max_share = 0.75, .max_words = 2});
  CHECK(filtered.old_ids == std::vector<Index>{2, 4});
  CHECK(filtered.corpus.vocabulary() == Vocabulary({"a", "c"}));
  CHECK(dense(filtered.corpus) == Matrix<double>{{2, 1}, {3, 1}, {0, 1}, {0, 0}});
}

TEST_CASE("planted topics have anchors only when asked", "[corpus]") {
  const Matrix<double> anchored = plant_topics({.words = 50, .topics = 4, .anchor_probability = 0.05});
  CHECK(has_distributions_in_columns(anchored));
  CHECK(anchored.topRows(4) == 0.05 * Matrix<double>::Identity(4, 4));
  const Matrix<double> plain = plant_topics({.words = 50, .topics = 4, .anchor_probability = 0});
  CHECK(has_distributions_in_columns(plain));
  CHECK(plain.minCoeff() > 0);
  CHECK_THROWS_WITH(plant_topics({.words = 4, .topics = 4}), says("words must be at least 5"));
}

TEST_CASE("a long sampled document has the frequencies of its mixture", "[corpus]") {
  const Matrix<double> phi = plant_topics({.words = 20, .topics = 3});
  const auto sample = sample_corpus(phi, {.documents = 4, .length = 40000, .alpha = 1});
  CHECK(sample.counts.tokens() == 160000);
  CHECK(distance(dense(sample.counts) / 40000, sample.theta.lazyProduct(phi.transpose())) < 0.01);
}

TEST_CASE("a block's index is the same among few words and among a billion", "[corpus]") {
  const Index spacing = GENERATE(1, 200'000'000);
  detail::CountsBuilder<float> builder(5 * spacing);
  for (const std::vector<Index>& words : {std::vector<Index>{4, 1}, {}, {1, 3, 4}}) {
    for (const Index word : words) {
      builder.add(word * spacing, static_cast<double>(word));
    }
    builder.end_document();
  }
  const detail::Block<float> block(std::move(builder).finish(), 0);
  CHECK(block.word(1) == 3 * spacing);
  CHECK(block.postings(2).begin == 3);
  CHECK(std::ranges::equal(block.posting_rows(), std::array{0, 2, 2, 0, 2}));
  CHECK(std::ranges::equal(block.posting_counts(), std::array{1.0F, 1.0F, 3.0F, 4.0F, 4.0F}));
}

}  // namespace kedge::test
