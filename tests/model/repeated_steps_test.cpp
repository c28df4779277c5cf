#include "kedge/inference/repeated_steps.hpp"

#include "kedge/model/model.hpp"
#include "support/testing.hpp"

namespace kedge::test {

TEMPLATE_TEST_CASE("inference is plain EM for any numbers of topics and words", "[model]", float, double) {
  const Kernels kernels = GENERATE(from_range(supported_kernels()));
  const Index topics = GENERATE(1, 5, 16, 37);
  const double prior = GENERATE(0.0, 0.3, -0.01, -1000.0);
  Dense phi = random_matrix(70, topics, 1).array().cube();
  phi.row(2).setZero();
  phi = by_columns(phi);
  // Row d has its first d words.
  const Dense counts = Dense(random_matrix(70, 70, 2).array() * 3 + 1).template triangularView<Eigen::StrictlyLower>();

  Dense theta = Dense::Constant(69, topics, 1 / static_cast<double>(topics));
  for (int step = 0; step < 9; ++step) {
    const Dense ratios = counts.bottomRows(69).array() / (theta * phi.transpose()).array().max(1e-200);
    theta = by_rows(((ratios * phi).array() * theta.array() + (prior < -1 ? 0 : prior)).max(0));
  }
  const Model<TestType> model(phi, {}, {.steps = 9, .prior = std::vector(detail::to_size(topics), prior)});
  const Matrix<TestType> found = model.transform(counts, {.execution = {.kernels = kernels}});
  CHECK(distance(found.bottomRows(69), theta) < (std::same_as<TestType, float> ? 1e-5 : 1e-12));
}

// No test machine need have the widest vectors, whose shuffles the compiler can build from narrower ones.
TEMPLATE_TEST_CASE_SIG("vectors of any width are summed side by side", "[core]", ((std::size_t Lanes), Lanes), 1, 4, 8,
                       16) {
  using Wide = detail::Simd<float, Lanes>;
  const Dense numbers = (random_matrix(Lanes, Lanes, 1) * 100).array().floor();
  detail::PaddedMatrix<float> vectors(Eigen::Map<const Dense>(numbers.data(), 1, numbers.size()));
  detail::PaddedMatrix<float> sums(1, Lanes);
  Wide::drain_sums(vectors.data(), Wide::at(sums.data()));
  CHECK(distance(sums.view().transpose(), numbers.rowwise().sum()) == 0);
  CHECK(vectors.view().isZero(0));
}

}  // namespace kedge::test
