#include <exception>
#include <kedge/mpi/mpi.hpp>

#include "support.hpp"

namespace release_1_0 {

static_assert(std::derived_from<kedge::mpi::SharedError, kedge::Error>);
static_assert(std::same_as<decltype(kedge::mpi::fit<double>(MPI_COMM_WORLD, some<Blocks>(), {.topics = 2})),
                           kedge::Model<double>>);

// Hidden, since it needs a launcher. It is here to be compiled and linked.
TEST_CASE("1.0: ranks fit together", "[.][1.0-mpi]") {
  int granted = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &granted);
  const kedge::Model<float> model = kedge::mpi::together(MPI_COMM_WORLD, [] {
    return kedge::mpi::fit(MPI_COMM_WORLD, three_themes(), {.topics = 3}, kedge::SmoothPhi{.tau = 0.01},
                           [](const kedge::PassReport& /*pass*/) {});
  });
  CHECK(finds_themes(model.phi()));
  kedge::mpi::together(MPI_COMM_WORLD, [] {});
  MPI_Finalize();
}

TEST_CASE("1.0: a shared error tells its rank and cause", "[1.0]") {
  const kedge::mpi::SharedError error("failed", 2, std::make_exception_ptr(kedge::Error("cause")));
  CHECK(error.rank() == 2);
  CHECK_THROWS_AS(std::rethrow_exception(error.cause()), kedge::Error);
}

}  // namespace release_1_0
