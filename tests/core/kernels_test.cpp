#include <numeric>

#include "kedge/core/simd/dense_kernels.hpp"
#include "kedge/core/simd/row_kernels.hpp"
#include "kedge/core/simd/sweep_kernels.hpp"
#include "kedge/core/simd/vector_math.hpp"
#include "kedge/inference/likelihood.hpp"
#include "support/testing.hpp"

namespace kedge::test {
namespace {

using detail::PaddedMatrix;

template <class Scalar>
constexpr double tolerance = 200 * static_cast<double>(std::numeric_limits<Scalar>::epsilon());

template <class Scalar>
bool has_zero_padding(const PaddedMatrix<Scalar>& matrix) {
  for (Index i = 0; i < matrix.rows(); ++i) {
    if (std::any_of(matrix.data(i) + matrix.cols(), matrix.data(i + 1), [](Scalar x) { return x != 0; })) {
      return false;
    }
  }
  return true;
}

/// Picked rows, one of them all zeros, and what plain loops make of them.
template <class Scalar>
struct RowCase {
  RowCase(Index width, Index count)
      : matrix(random_matrix(20, width, 1) / static_cast<double>(width)),
        x(random_matrix(1, width, 2)),
        weights(random_matrix(1, count, 3)),
        dots(1, count),
        ratios(1, count),
        weighted_sum(Matrix<double>::Ones(1, width)),
        ratio_sum(weighted_sum) {
    matrix.row(7).setZero();
    for (Index i = 0; i < count; ++i) {
      ids.push_back(static_cast<std::int32_t>(i * 7 % 20));
      const Matrix<double> row = matrix.row(ids.back()).template cast<double>();
      const auto weight = static_cast<double>(weights.data()[i]);
      dots(i) = (row.array() * x.row(0).template cast<double>()).sum();
      ratios(i) = dots(i) > 0 ? weight / dots(i) : 0;
      weighted_sum += weight * row;
      ratio_sum += ratios(i) * row;
    }
  }

  PaddedMatrix<Scalar> matrix, x, weights;
  std::vector<std::int32_t> ids;
  Matrix<double> dots, ratios, weighted_sum, ratio_sum;
};

template <class Scalar>
void check_close(const PaddedMatrix<Scalar>& found, const Matrix<double>& expected) {
  const double scale = expected.size() > 0 ? expected.maxCoeff() : 1;
  CHECK(distance(found.view(), expected) <= tolerance<Scalar> * scale);
  CHECK(has_zero_padding(found));
}

}  // namespace

TEMPLATE_TEST_CASE("row kernels match plain loops at every strip width", "[core]", float, double) {
  const Kernels kernels = GENERATE(from_range(supported_kernels()));
  const Index width = GENERATE(1, 5, 16, 17, 40, 49, 70, 96, 100, 128, 129, 300, 3001);
  const Index count = GENERATE(0, 1, 7, 9, 75);
  CAPTURE(to_string(kernels), width, count);
  const RowCase<TestType> c(width, count);
  const detail::PickedRows<TestType> rows(c.matrix, c.ids);
  PaddedMatrix<TestType> dots(Matrix<double>::Ones(1, count));
  PaddedMatrix<TestType> ratios = dots;
  PaddedMatrix<TestType> sum(Matrix<double>::Ones(1, width));

  SECTION("dot_rows") {
    dot_rows(kernels, rows, c.x.data(), dots.data());
    check_close(dots, c.dots);
  }
  SECTION("add_rows") {
    add_rows(kernels, rows, c.weights.data(), sum.data());
    check_close(sum, c.weighted_sum);
  }
  SECTION("add_rows from the cache") {
    add_rows(kernels, rows.cached(), c.weights.data(), sum.data());
    check_close(sum, c.weighted_sum);
  }
  SECTION("add_rows_by_ratio") {
    add_rows_by_ratio(kernels, rows, c.weights.data(), c.x.data(), dots.data(), ratios.data(), sum.data());
    check_close(dots, c.dots);
    check_close(ratios, c.ratios);
    check_close(sum, c.ratio_sum);
  }
}

TEMPLATE_TEST_CASE("entrywise kernels match plain loops", "[core]", float, double) {
  const Kernels kernels = GENERATE(from_range(supported_kernels()));
  const Index width = GENERATE(3, 16, 100);
  const Dense a = random_matrix(5, width, 1);
  const Dense b = random_matrix(5, width, 2);
  PaddedMatrix<TestType> left(a);
  const PaddedMatrix<TestType> right(b);
  const PaddedMatrix<TestType> negative(-b / 2);
  PaddedMatrix<TestType> out(1, width);

  detail::multiply_entries(kernels, left.data(), right.data(), out.stride(), out.data());
  check_close(out, a.cwiseProduct(b).row(0));

  const Dense clipped = (a - b / 2).row(0).cwiseMax(0);
  const auto sum = detail::normalise_sum<TestType>(kernels, left.data(), negative.data(), out.stride(), 0, out.data());
  CHECK_THAT(static_cast<double>(sum), WithinRel(clipped.sum(), tolerance<TestType>));
  check_close(out, by_rows(clipped));
  CHECK(detail::normalise_sum<TestType>(kernels, negative.data(), negative.data(), out.stride(), 1, out.data()) == 0);

  detail::multiply_and_sum(kernels, left.data(), right.data(), 5, out.stride(), out.data());
  check_close(left, a.cwiseProduct(b));
  check_close(out, a.cwiseProduct(b).colwise().sum());
}

TEST_CASE("kernels work with one lane, as compilers without vector types build them", "[core]") {
  using OneLane = detail::Simd<float, 1>;
  const RowCase<float> c(40, 20);
  const detail::PickedRows<float> rows(c.matrix, c.ids);
  PaddedMatrix<float> dots(1, 20);
  PaddedMatrix<float> sum(Matrix<double>::Ones(1, 40));
  detail::OverStrips<detail::DotStep>::run<OneLane>(&rows, c.x.data(), dots.data());
  detail::OverStrips<detail::AddStep>::run<OneLane>(&rows, c.weights.data(), sum.data());
  check_close(dots, c.dots);
  check_close(sum, c.weighted_sum);

  PaddedMatrix<float> out(1, 40);
  const detail::Product<float> product{c.weights.data(), 0, 1, c.matrix.data(), out.data(), 1, 20, out.stride()};
  detail::ProductKernel::run<OneLane>(&product);
  check_close(out, c.weights.unpadded().template cast<double>().lazyProduct(c.matrix.unpadded().cast<double>()));
}

TEMPLATE_TEST_CASE("a padded matrix copies any layout", "[core]", float, double) {
  const Dense source = random_matrix(5, 19, 1);
  const Eigen::MatrixXd by_columns = source;
  check_close(PaddedMatrix<TestType>(by_columns), source);
  check_close(PaddedMatrix<TestType>(source.transpose()), source.transpose());
  check_close(PaddedMatrix<TestType>(source).transposed(), source.transpose());
  check_close(PaddedMatrix<TestType>(source.block(1, 2, 3, 4)), source.block(1, 2, 3, 4));
  check_close(PaddedMatrix<TestType>(source.col(3)), source.col(3));
  check_close(PaddedMatrix<TestType>(by_columns.row(3)), source.row(3));
  check_close(PaddedMatrix<TestType>(2 * source), 2 * source);
}

TEMPLATE_TEST_CASE("dense kernels match plain loops", "[core]", float, double) {
  const Execution execution{.kernels = GENERATE(from_range(supported_kernels()))};
  const Index rows = GENERATE(1, 7, 301);
  const Index depth = GENERATE(1, 37);
  const Index width = GENERATE(3, 20, 33, 64, 100, 150);
  CAPTURE(to_string(execution.kernels), rows, depth, width);
  const Matrix<double> left = random_matrix(rows, depth, 1);
  const Matrix<double> right = random_matrix(depth, width, 2);
  const Matrix<double> tall = random_matrix(rows, width, 3);
  const PaddedMatrix<TestType> padded_left(left);

  PaddedMatrix<TestType> out(tall);
  multiply(execution, padded_left, PaddedMatrix<TestType>(right), out);
  check_close(out, left.lazyProduct(right));
  check_close(PaddedMatrix<TestType>(inner_products(execution, padded_left, PaddedMatrix<TestType>(tall))),
              left.transpose().lazyProduct(tall));
}

TEMPLATE_TEST_CASE("the likelihood kernel matches std::log, and floors and counts zeros", "[core]", float, double) {
  const Kernels kernels = GENERATE(from_range(supported_kernels()));
  const std::size_t size = GENERATE(as<std::size_t>{}, 1, 16, 37, 1500);
  detail::Random random(size);
  std::vector<TestType> counts(size);
  std::vector<TestType> probabilities(size);
  detail::Likelihood expected;
  for (std::size_t i = 0; i < size; ++i) {
    counts[i] = static_cast<TestType>(1 + random.below(5));
    probabilities[i] = i % 11 == 5 ? 0 : static_cast<TestType>(std::exp(-30 * random.uniform()));
    const auto count = static_cast<double>(counts[i]);
    const double floored = std::max(static_cast<double>(probabilities[i]), probability_floor);
    expected += {count * std::log(floored), count, i % 11 == 5 ? 1 : 0};
  }
  const auto found = detail::likelihood_of<TestType>(kernels, counts, probabilities.data());
  CHECK_THAT(found.log, WithinRel(expected.log, tolerance<TestType> / 20));
  CHECK(found.tokens == expected.tokens);
  CHECK(found.zeros == expected.zeros);
}

namespace {

struct ExpAndLargest {
  template <class Simd>
  KEDGE_INLINE static void run(float* row, Index width, float* largest) {
    for (Index k = 0; k < width; k += Simd::lanes) {
      detail::vector_exp<float>(Simd::at(row + k));
      *largest = std::max(*largest, Simd::largest(Simd::at(row + k)));
    }
  }
};

}  // namespace

TEST_CASE("the vector exponential is good to a few units in the last place", "[kernels]") {
  const Kernels kernels = GENERATE(from_range(supported_kernels()));
  const Matrix<> powers = (random_matrix(1, 4096, 1).array() * 160 - 80).cast<float>();
  detail::PaddedMatrix<float> row(powers);
  float largest = 0;
  detail::dispatch<ExpAndLargest, float>(kernels, row.data(), row.stride(), &largest);
  CHECK(distance(row.view().cast<double>() / powers.cast<double>().array().exp(), Dense::Ones(1, 4096)) < 4e-7);
  CHECK(largest == row.view().maxCoeff());
}

TEST_CASE("products by an upper triangle equal the full ones", "[kernels]") {
  const Execution execution{.kernels = GENERATE(from_range(supported_kernels()))};
  const Index width = GENERATE(1, 17, 100);
  const detail::PaddedMatrix<float> tall(random_matrix(300, width, 1));
  const detail::PaddedMatrix<float> upper(Dense(random_matrix(width, width, 2).triangularView<Eigen::Upper>()));
  CHECK(inner_products(execution, tall, tall, detail::Shape::upper) == inner_products(execution, tall, tall));
  detail::PaddedMatrix<float> full(300, width);
  detail::PaddedMatrix<float> halved(300, width);
  multiply(execution, tall, upper, full);
  multiply(execution, tall, upper, halved, detail::Shape::upper);
  CHECK(halved.unpadded() == full.unpadded());
}

TEST_CASE("dense products go through deep matrices in layers", "[core]") {
  const Execution execution{.kernels = GENERATE(from_range(supported_kernels()))};
  const Dense left = random_matrix(13, 530, 1);
  const Dense right = random_matrix(530, 530, 2).triangularView<Eigen::Upper>();
  PaddedMatrix<double> out(13, 530);
  detail::multiply(execution, PaddedMatrix<double>(left), PaddedMatrix<double>(right), out,
                   GENERATE(detail::Shape::full, detail::Shape::upper));
  CHECK(distance(out.view(), left.lazyProduct(right)) < 1e-10);
}

}  // namespace kedge::test
