// Fit one model to the documents of all ranks. Start it with mpirun.

#include <kedge/kedge.hpp>
#include <kedge/mpi/mpi.hpp>

#include <cstdint>
#include <iostream>

int main() {
  int granted = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &granted);
  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);

  const auto planted = kedge::plant_topics({.words = 200, .topics = 4});
  const auto seed = static_cast<std::uint64_t>(rank);
  const auto share = kedge::sample_corpus(planted, {.documents = 250, .seed = seed}).counts;
  const auto model = kedge::mpi::fit(MPI_COMM_WORLD, share, {.topics = 4});

  if (rank == 0) {
    std::cout << "the model has seen " << model.report().documents << " documents\n";
  }
  MPI_Finalize();
}
