#include "kedge/artm/artm.hpp"
#include "kedge/regularizers/decorrelation.hpp"
#include "kedge/regularizers/prior.hpp"
#include "support/files.hpp"

namespace kedge::test {
namespace {

template <class... Functors>
void check_textbook(const std::string& name, const Functors&... functors) {
  for (const Kernels kernels : supported_kernels()) {
    CAPTURE(name, to_string(kernels));
    const ArtmState<double> start{.phi = golden("phi0"), .theta = golden("theta0").transpose()};
    Artm em(golden("counts"), start, {.execution = {.kernels = kernels}}, functors...);
    for (const auto& [passes, total] : {std::pair{1, "1"}, std::pair{9, "10"}}) {
      em.run(passes);
      CHECK(distance(em.phi(), golden(name + ".phi." + total)) < 1e-12);
      CHECK(distance(em.theta().transpose(), golden(name + ".theta." + total)) < 1e-12);
    }
  }
}

template <class Scalar, class... Functors>
void check_bigartm(const std::string& name, const Functors&... functors) {
  CAPTURE(name);
  Artm<Scalar> em(golden("counts"), golden("bigartm_phi0"), ArtmOptions::bigartm(), functors...);
  em.run(1);
  CHECK(distance(em.phi(), golden("bigartm_" + name + ".phi.1")) < 1e-5);
  em.run(9);
  CHECK(distance(em.phi(), golden("bigartm_" + name + ".phi.10")) < 1e-5);
}

}  // namespace

TEST_CASE("the textbook iteration matches python_artm", "[artm][golden]") {
  check_textbook("plsa");
  check_textbook("smooth", SmoothPhi{.tau = 0.5}, SmoothTheta{.tau = 0.1});
  check_textbook("sparse", SparsePhi{.tau = 0.5}, SparseTheta{.tau = 0.3});
  check_textbook("decor_standard", Decorrelation{.tau = 200});
  check_textbook("loss_identity", FastLoss{});
}

TEST_CASE("a pass reports python_artm's likelihood of the state before it", "[artm][golden]") {
  Artm em(golden("counts"), ArtmState<double>{.phi = golden("phi0"), .theta = golden("theta0").transpose()});
  em.run(11);
  CHECK_THAT(em.history()[1].log_likelihood, WithinAbs(-4952.8109292855343, 1e-9));
  CHECK_THAT(em.history()[10].log_likelihood, WithinAbs(-4626.0925662872978, 1e-9));
  CHECK_THAT(em.history()[10].perplexity, WithinRel(std::exp(4626.0925662872978 / 1870), 1e-12));
}

TEMPLATE_TEST_CASE("BigARTM's settings match BigARTM", "[artm][golden]", float, double) {
  check_bigartm<TestType>("plsa");
  check_bigartm<TestType>("smooth", SmoothPhi{.tau = 0.5}, SmoothTheta{.tau = 0.1});
  check_bigartm<TestType>("sparse", SparsePhi{.tau = 0.5}, SparseTheta{.tau = 0.3});
  check_bigartm<TestType>("decor", Decorrelation{.tau = 200});
}

}  // namespace kedge::test
